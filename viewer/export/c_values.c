#include "export/c_values.h"

#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 256 };

/* With as few digits as give back the same bits. */
static void write_float(FILE *out, float value) {
    char text[32];
    int digits = 6;
    do {
        snprintf(text, sizeof text, "%.*g", digits++, value);
    } while (digits <= 9 && strtof(text, NULL) != value);
    fprintf(out, "%s%sf", text, strpbrk(text, ".e") ? "" : ".0");
}

/* A shape is an initialiser with a # for each float. */
static void write_floats(FILE *out, const char *shape, const void *floats) {
    for (const float *next = floats; *shape; shape++) {
        if (*shape == '#') {
            write_float(out, *next++);
        } else {
            fputc(*shape, out);
        }
    }
}

void c_write_float_array(FILE *out, const void *floats, int count) {
    for (int i = 0; i < count; i++) {
        fputs(i % 9 ? " " : "\n    ", out);
        write_floats(out, "#,", (const float *)floats + i);
    }
}

/* An octal escape, unlike a hexadecimal one, cannot swallow the character after it. */
void c_write_string(FILE *out, const char *text) {
    fputc('"', out);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c > '~' || strchr("\"\\?", *c)) { /* question marks make trigraphs */
            fprintf(out, "\\%03o", *c);
        } else {
            fputc(*c, out);
        }
    }
    fputc('"', out);
}

static void write_name(FILE *out, const char *path, const char *name) {
    fprintf(out, "    strcpy(%s, ", path);
    c_write_string(out, name);
    fputs(");\n", out);
}

#define RANGE "{#, #}"
#define COLORS "{{#, #, #, #}, {#, #, #, #}}"

static const char *const shapes[] = {
    [LOFX_PARAM_FLOAT] = "#",
    [LOFX_PARAM_RANGE] = ("(lofx_range)" RANGE),
    [LOFX_PARAM_VEC3] = "(lofx_vec3){#, #, #}",
    [LOFX_PARAM_RECT] = "(lofx_rect){#, #, #, #}",
    [LOFX_PARAM_COLOR] = "(lofx_color){#, #, #, #}",
};

static void assign_floats(FILE *out, const char *path, const char *field, const char *shape,
                          const void *floats) {
    fprintf(out, "    %s%s = ", path, field);
    write_floats(out, shape, floats);
    fputs(";\n", out);
}

static void assign_keys(FILE *out, const char *path, const char *shape, const void *keys,
                        size_t key_size, int count) {
    if (count > 0) {
        fprintf(out, "    %s.key_count = %d;\n", path, count);
    }
    for (int i = 0; i < count; i++) {
        char field[32];
        snprintf(field, sizeof field, ".keys[%d]", i);
        assign_floats(out, path, field, shape, (const char *)keys + (size_t)i * key_size);
    }
}

static void assign_curve(FILE *out, const char *path, const lofx_curve *curve) {
    assign_floats(out, path, ".value", "(lofx_range)" RANGE, &curve->value);
    assign_keys(out, path, "(lofx_curve_key){#, " RANGE "}", curve->keys, sizeof *curve->keys,
                curve->key_count);
    if (curve->from.min != 0 || curve->from.max != 0) {
        assign_floats(out, path, ".from", "(lofx_range)" RANGE, &curve->from);
    }
}

static void assign_gradient(FILE *out, const char *path, const lofx_gradient *gradient) {
    assign_floats(out, path, ".value", "(lofx_color_range)" COLORS, &gradient->value);
    assign_keys(out, path, "(lofx_gradient_key){#, " COLORS "}", gradient->keys,
                sizeof *gradient->keys, gradient->key_count);
}

static void assign(const c_writer *writer, const char *path, const lofx_param *param,
                   const void *value) {
    FILE *out = writer->out;
    const int *whole = value;
    switch (param->type) {
    case LOFX_PARAM_BOOL:
        fprintf(out, "    %s = %s;\n", path, *(const bool *)value ? "true" : "false");
        break;
    case LOFX_PARAM_INT: fprintf(out, "    %s = %d;\n", path, *whole); break;
    case LOFX_PARAM_ENUM:
        fprintf(out, "    %s = %d; /* %s */\n", path, *whole, param->choices[*whole]);
        break;
    case LOFX_PARAM_CURVE: assign_curve(out, path, value); break;
    case LOFX_PARAM_GRADIENT: assign_gradient(out, path, value); break;
    case LOFX_PARAM_NAME: write_name(out, path, value); break;
    case LOFX_PARAM_TEXTURE:
    case LOFX_PARAM_EFFECT:
        fprintf(out, "    %s = made->%s[%d];\n", path,
                param->type == LOFX_PARAM_TEXTURE ? "textures" : "effects",
                writer->index_of(writer->user, *(void *const *)value));
        break;
    case LOFX_PARAM_MODEL:
        fprintf(out, "    %s = made->models[%d];\n", path,
                writer->index_of(writer->user, *(void *const *)value));
        break;
    default: assign_floats(out, path, "", shapes[param->type], value); break;
    }
}

/* The count of a list called "bursts" is in "burst_count", and that of "palette" in
 * "palette_count". */
static void write_list(const c_writer *writer, const char *prefix, const lofx_param *list,
                       const char *desc, const char *defaults) {
    const int count = *(const int *)(desc + list->count_offset);
    if (count != *(const int *)(defaults + list->count_offset)) {
        const int length = (int)strlen(list->name);
        fprintf(writer->out, "    %s%.*s_count = %d;\n", prefix,
                length - (list->name[length - 1] == 's'), list->name, count);
    }
    for (int i = 0; i < count; i++) {
        const size_t offset = list->offset + (size_t)i * list->table->size;
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s%s[%d].", prefix, list->name, i);
        c_write_fields(writer, path, list->table, desc + offset, defaults + offset);
    }
}

void c_write_fields(const c_writer *writer, const char *prefix, const lofx_param_table *table,
                    const char *desc, const char *defaults) {
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        const char *value = desc + param->offset;
        const char *initial = defaults + param->offset;
        const bool is_group = param->type == LOFX_PARAM_GROUP;
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s%s%s", prefix, param->name, is_group ? "." : "");
        if (is_group) {
            c_write_fields(writer, path, param->table, value, initial);
        } else if (param->type == LOFX_PARAM_LIST) {
            write_list(writer, prefix, param, desc, defaults);
        } else if (memcmp(value, initial, lofx_param_get_size(param)) != 0) {
            assign(writer, path, param, value);
        }
    }
}
