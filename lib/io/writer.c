/* The shortest way to write each type of parameter that values.c reads back to the same bits. */
#include "io/writer.h"

#include "draw/model.h"
#include "io/file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Not ==, to which 0 and -0 are the same. */
static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

json_t *lofx_with_item(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

json_t *lofx_with_member(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static json_t *write_float(float value) {
    const bool whole = value == floorf(value) && (value != 0 || !signbit(value));
    return whole ? json_integer((json_int_t)value) : json_real((double)value);
}

static json_t *write_floats(const void *values, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        list = lofx_with_item(list, write_float(((const float *)values)[i]));
    }
    return list;
}

static json_t *write_range(const lofx_range *range) {
    return same_bits(&range->min, &range->max, sizeof(float)) ? write_float(range->min)
                                                              : write_floats(range, 2);
}

static json_t *write_color(const lofx_color *color) {
    const float channels[] = {color->r, color->g, color->b, color->a};
    unsigned long rgba = 0;
    for (int i = 0; i < 4; i++) {
        const unsigned long byte = (unsigned long)lrintf(channels[i] * 255);
        if (byte > 255 || !same_bits(&channels[i], &(float){(float)byte / 255}, sizeof(float))) {
            return write_floats(color, 4);
        }
        rgba = rgba << 8 | byte;
    }
    return color->a == 1 ? json_sprintf("#%06lx", rgba >> 8) : json_sprintf("#%08lx", rgba);
}

static json_t *write_color_range(const lofx_color_range *range) {
    return same_bits(&range->from, &range->to, sizeof range->to)
               ? write_color(&range->from)
               : json_pack("[oo]", write_color(&range->from), write_color(&range->to));
}

/* Beside keys, a value of 1 or white goes without saying. */
static json_t *write_keyed(json_t *value, bool is_one, json_t *keys) {
    if (is_one) {
        json_decref(value);
        return json_pack("{so}", "over_life", keys);
    }
    return json_pack("{soso}", "value", value, "over_life", keys);
}

static bool has_from(const lofx_curve *curve) {
    return !same_bits(&curve->from, &(lofx_range){0}, sizeof curve->from);
}

static json_t *write_curve(const lofx_curve *curve) {
    if (curve->key_count == 0 && !has_from(curve)) {
        return write_range(&curve->value);
    }
    json_t *keys = json_array();
    for (const lofx_curve_key *key = curve->keys; key < curve->keys + curve->key_count; key++) {
        keys = lofx_with_item(keys,
                              json_pack("[oo]", write_float(key->time), write_range(&key->value)));
    }
    if (has_from(curve)) {
        return json_pack("{sososo}", "from", write_range(&curve->from), "value",
                         write_range(&curve->value), "over_life", keys);
    }
    return write_keyed(write_range(&curve->value), curve->value.min == 1 && curve->value.max == 1,
                       keys);
}

static json_t *write_gradient(const lofx_gradient *gradient) {
    if (gradient->key_count == 0) {
        return write_color_range(&gradient->value);
    }
    json_t *keys = json_array();
    for (int k = 0; k < gradient->key_count; k++) {
        const lofx_gradient_key *key = &gradient->keys[k];
        keys = lofx_with_item(
            keys, json_pack("[oo]", write_float(key->time), write_color_range(&key->value)));
    }
    const lofx_color_range white = {{1, 1, 1, 1}, {1, 1, 1, 1}};
    return write_keyed(write_color_range(&gradient->value),
                       same_bits(&gradient->value, &white, sizeof white), keys);
}

static json_t *write_text(const lofx_reader *place, const char *text) {
    json_t *json = json_string(text);
    if (!json) {
        lofx_reader_refuse(place, "it is not UTF-8");
    }
    return json;
}

static json_t *write_path(const lofx_reader *place, const char *holder, const void *field) {
    const lofx_resource *resource = NULL;
    memcpy(&resource, field, sizeof(void *));
    if (!resource) {
        return json_null();
    }
    if (!resource->path) {
        lofx_reader_refuse(place, "it was not loaded from a file, so it has no name to save");
        return NULL;
    }
    if (!holder) {
        return write_text(place, resource->path);
    }
    char *name = lofx_path_relative(place->ctx, holder, resource->path);
    json_t *json = name ? write_text(place, name) : NULL;
    lofx_free(place->ctx, name);
    return json;
}

/* One that came from no file is written as its arrays. */
static json_t *write_model(const lofx_reader *place, const char *holder, lofx_model *const *field) {
    const lofx_model *model = *field;
    if (!model || model->resource.path) {
        return write_path(place, holder, field);
    }
    const int vertices = model->geometry.vertex_count;
    json_t *json = json_pack("{so}", "positions", write_floats(model->positions, 3 * vertices));
    if (model->normals) {
        json = lofx_with_member(json, "normals", write_floats(model->normals, 3 * vertices));
    }
    if (model->uvs) {
        json = lofx_with_member(json, "uvs", write_floats(model->uvs, 2 * vertices));
    }
    if (model->colors) {
        json_t *colors = json_array();
        for (int i = 0; i < 3 * vertices; i++) {
            const uint8_t *channels = (const uint8_t *)&model->colors[i / 3];
            colors = lofx_with_item(colors, json_integer(channels[i % 3]));
        }
        json = lofx_with_member(json, "colors", colors);
    }
    json_t *indices = json_array();
    for (int i = 0; i < model->geometry.index_count; i++) {
        indices = lofx_with_item(indices, json_integer(model->geometry.indices[i]));
    }
    return lofx_with_member(json, "indices", indices);
}

static int list_count(const lofx_param *param, const char *desc) {
    return *(const int *)(const void *)(desc + param->count_offset);
}

json_t *lofx_write_param(const lofx_reader *place, const char *path, const lofx_param *param,
                         const char *desc) {
    const void *value = desc + param->offset;
    switch (param->type) {
    case LOFX_PARAM_BOOL: return json_boolean(*(const bool *)value);
    case LOFX_PARAM_INT: return json_integer(*(const int *)value);
    case LOFX_PARAM_ENUM: return json_string(param->choices[*(const int *)value]);
    case LOFX_PARAM_FLOAT: return write_float(*(const float *)value);
    case LOFX_PARAM_RANGE: return write_range(value);
    case LOFX_PARAM_VEC3: return write_floats(value, 3);
    case LOFX_PARAM_RECT: return write_floats(value, 4);
    case LOFX_PARAM_COLOR: return write_color(value);
    case LOFX_PARAM_CURVE: return write_curve(value);
    case LOFX_PARAM_GRADIENT: return write_gradient(value);
    case LOFX_PARAM_NAME: return write_text(place, value);
    case LOFX_PARAM_TEXTURE:
    case LOFX_PARAM_EFFECT: return write_path(place, path, value);
    case LOFX_PARAM_MODEL: return write_model(place, path, value);
    case LOFX_PARAM_GROUP: return lofx_write_object(place, path, param->table, value);
    case LOFX_PARAM_LIST:
        return lofx_write_array(place, path, param->table, value, list_count(param, desc));
    }
    return NULL;
}

static bool same_curves(const lofx_curve *a, const lofx_curve *b) {
    return same_bits(a, b, offsetof(lofx_curve, keys) + (size_t)a->key_count * sizeof *a->keys) &&
           same_bits(&a->from, &b->from, sizeof a->from);
}

static bool same_gradients(const lofx_gradient *a, const lofx_gradient *b) {
    return same_bits(a, b, offsetof(lofx_gradient, keys) + (size_t)a->key_count * sizeof *a->keys);
}

static bool same_structs(const lofx_param_table *table, const char *a, const char *b, int count) {
    bool same = true;
    for (int item = 0; same && item < count; item++, a += table->size, b += table->size) {
        for (int i = 0; same && i < table->count; i++) {
            same = lofx_same_param(&table->params[i], a, b);
        }
    }
    return same;
}

bool lofx_same_param(const lofx_param *param, const void *a, const void *b) {
    const void *in_a = (const char *)a + param->offset;
    const void *in_b = (const char *)b + param->offset;
    switch (param->type) {
    case LOFX_PARAM_CURVE: return same_curves(in_a, in_b);
    case LOFX_PARAM_GRADIENT: return same_gradients(in_a, in_b);
    case LOFX_PARAM_NAME: return strcmp(in_a, in_b) == 0;
    case LOFX_PARAM_GROUP: return same_structs(param->table, in_a, in_b, 1);
    case LOFX_PARAM_LIST:
        return list_count(param, a) == list_count(param, b) &&
               same_structs(param->table, in_a, in_b, list_count(param, a));
    default: return same_bits(in_a, in_b, lofx_param_get_size(param));
    }
}

json_t *lofx_write_change(const lofx_reader *place, const char *path, const lofx_param *param,
                          const char *desc, const char *base) {
    if (param->type != LOFX_PARAM_GROUP) {
        return lofx_write_param(place, path, param, desc);
    }
    return lofx_write_changes(place, path, param->table, desc + param->offset,
                              base ? base + param->offset : NULL);
}

json_t *lofx_write_changes(const lofx_reader *place, const char *path,
                           const lofx_param_table *table, const void *desc, const void *base) {
    json_t *object = json_object();
    for (int i = 0; object && i < table->count; i++) {
        const lofx_param *param = &table->params[i];
        if (!base || !lofx_same_param(param, desc, base)) {
            const lofx_reader member = lofx_reader_member(place, param->name);
            object = lofx_with_member(object, param->name,
                                      lofx_write_change(&member, path, param, desc, base));
        }
    }
    return object;
}

json_t *lofx_write_object(const lofx_reader *place, const char *path, const lofx_param_table *table,
                          const void *desc) {
    char *defaults = lofx_alloc(place->ctx, 1, table->size);
    if (!defaults) {
        return NULL;
    }
    lofx_params_reset(table, defaults);
    json_t *object = lofx_write_changes(place, path, table, desc, defaults);
    lofx_free(place->ctx, defaults);
    return object;
}

json_t *lofx_write_array(const lofx_reader *place, const char *path, const lofx_param_table *table,
                         const void *items, int count) {
    const lofx_param_type type = table->count == 1 ? table->params->type : LOFX_PARAM_GROUP;
    const bool is_bare = type == LOFX_PARAM_VEC3 || type == LOFX_PARAM_COLOR;
    json_t *list = json_array();
    for (size_t i = 0; list && i < (size_t)count; i++) {
        const lofx_reader item = lofx_reader_item(place, i);
        const char *each = (const char *)items + i * table->size;
        list = lofx_with_item(list, is_bare ? lofx_write_param(&item, path, table->params, each)
                                            : lofx_write_object(&item, path, table, each));
    }
    return list;
}
