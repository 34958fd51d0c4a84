#include "edit/values.h"

#include "report.h"

#include <lofx/io.h>

#include <stdlib.h>
#include <string.h>

static const void *at(const void *owner, size_t offset) { return (const char *)owner + offset; }

static int item_count(const lofx_param *list, const void *owner) {
    return *(const int *)at(owner, list->count_offset);
}

/* Whatever follows the end of a name does not count, and nor do a gradient's spare keys. */
static size_t bytes_in_use(lofx_param_type type, const void *value) {
    switch (type) {
    case LOFX_PARAM_BOOL: return sizeof(bool);
    case LOFX_PARAM_INT:
    case LOFX_PARAM_ENUM: return sizeof(int);
    case LOFX_PARAM_FLOAT: return sizeof(float);
    case LOFX_PARAM_RANGE: return sizeof(lofx_range);
    case LOFX_PARAM_VEC3: return sizeof(lofx_vec3);
    case LOFX_PARAM_RECT:
    case LOFX_PARAM_COLOR: return 4 * sizeof(float);
    case LOFX_PARAM_CURVE: return sizeof(lofx_curve);
    case LOFX_PARAM_GRADIENT:
        return offsetof(lofx_gradient, keys) +
               (size_t)((const lofx_gradient *)value)->key_count * sizeof(lofx_gradient_key);
    case LOFX_PARAM_NAME: return strlen(value) + 1;
    default: return 0;
    }
}

const char *value_file(lofx_param_type type, const void *value) {
    const char *path = NULL;
    if (type == LOFX_PARAM_TEXTURE && *(lofx_texture *const *)value) {
        path = lofx_texture_get_path(*(lofx_texture *const *)value);
    } else if (type == LOFX_PARAM_EFFECT && *(lofx_effect *const *)value) {
        path = lofx_effect_get_path(*(lofx_effect *const *)value);
    } else if (type == LOFX_PARAM_MODEL && *(lofx_model *const *)value) {
        path = lofx_model_get_path(*(lofx_model *const *)value);
    }
    return path ? path : "";
}

static bool lists_equal(const lofx_param *list, const void *a, const void *b) {
    bool equal = item_count(list, a) == item_count(list, b);
    for (int i = 0; equal && i < item_count(list, a); i++) {
        const size_t item = list->offset + (size_t)i * list->table->size;
        equal = values_equal(list->table, at(a, item), at(b, item));
    }
    return equal;
}

static bool curves_equal(const lofx_curve *a, const lofx_curve *b) {
    const size_t used = offsetof(lofx_curve, keys) + (size_t)a->key_count * sizeof *a->keys;
    return memcmp(a, b, used) == 0 && a->from.min == b->from.min && a->from.max == b->from.max;
}

/* One that is in no file has only its address to go by. */
static bool models_equal(lofx_model *const *a, lofx_model *const *b) {
    const char *path = value_file(LOFX_PARAM_MODEL, a);
    return *a == *b || (*path && strcmp(path, value_file(LOFX_PARAM_MODEL, b)) == 0);
}

bool value_equal(const lofx_param *param, const void *a, const void *b) {
    const void *first = at(a, param->offset);
    const void *second = at(b, param->offset);
    switch (param->type) {
    case LOFX_PARAM_GROUP: return values_equal(param->table, first, second);
    case LOFX_PARAM_LIST: return lists_equal(param, a, b);
    case LOFX_PARAM_CURVE: return curves_equal(first, second);
    case LOFX_PARAM_TEXTURE:
    case LOFX_PARAM_EFFECT:
        return strcmp(value_file(param->type, first), value_file(param->type, second)) == 0;
    case LOFX_PARAM_MODEL: return models_equal(first, second);
    default: return memcmp(first, second, bytes_in_use(param->type, first)) == 0;
    }
}

void value_copy(const lofx_param *param, void *to, const void *from) {
    char *value = (char *)to + param->offset;
    const void *source = at(from, param->offset);
    if (param->type == LOFX_PARAM_GROUP) {
        values_copy(param->table, value, source);
    } else if (param->type == LOFX_PARAM_LIST) {
        memcpy((char *)to + param->count_offset, at(from, param->count_offset), sizeof(int));
        for (int i = 0; i < item_count(param, from); i++) {
            const size_t item = (size_t)i * param->table->size;
            values_copy(param->table, value + item, at(source, item));
        }
    } else {
        memcpy(value, source, bytes_in_use(param->type, source));
    }
}

bool values_equal(const lofx_param_table *table, const void *a, const void *b) {
    bool equal = true;
    for (int i = 0; equal && i < table->count; i++) {
        equal = value_equal(&table->params[i], a, b);
    }
    return equal;
}

void values_copy(const lofx_param_table *table, void *to, const void *from) {
    for (int i = 0; i < table->count; i++) {
        value_copy(&table->params[i], to, from);
    }
}

bool effects_equal(const lofx_effect_desc *a, const lofx_effect_desc *b) {
    bool equal = a->emitter_count == b->emitter_count && values_equal(lofx_effect_params(), a, b);
    for (int i = 0; equal && i < a->emitter_count; i++) {
        equal = values_equal(lofx_emitter_params(), &a->emitters[i], &b->emitters[i]);
    }
    return equal;
}

void values_merge(const lofx_param_table *table, void *to, const void *before, const void *after) {
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        char *value = (char *)to + param->offset;
        const void *edited = at(after, param->offset);
        if (param->type == LOFX_PARAM_GROUP) {
            values_merge(param->table, value, at(before, param->offset), edited);
        } else if (lofx_param_is_file(param) || param->type == LOFX_PARAM_LIST) {
            value_copy(param, to, after);
            memcpy(value, edited, lofx_param_get_size(param));
        } else if (!value_equal(param, before, after)) {
            value_copy(param, to, after);
        }
    }
}

static void follow(const lofx_param_table *table, void *desc, const void *before,
                   const void *after) {
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        if (param->type == LOFX_PARAM_GROUP) {
            follow(param->table, (char *)desc + param->offset, at(before, param->offset),
                   at(after, param->offset));
        } else if (value_equal(param, desc, before)) {
            value_copy(param, desc, after);
        }
    }
}

bool values_inherit(const lofx_kind *kind, void *desc, const lofx_environment *before,
                    const lofx_environment *after) {
    if (!kind->inherit) {
        return true;
    }
    char *defaults = calloc(2, kind->params->size);
    if (!defaults) {
        report("out of memory for %s", kind->name);
        return false;
    }
    lofx_scene_get_defaults(before, kind, defaults);
    lofx_scene_get_defaults(after, kind, defaults + kind->params->size);
    follow(kind->params, desc, defaults, defaults + kind->params->size);
    free(defaults);
    return true;
}

void values_follow_flat(lofx_environment *next, const lofx_environment *before) {
    const lofx_flat_world was = before->flat;
    const lofx_flat_world now = next->flat;
    if (was.view != now.view || was.pixels_per_meter != now.pixels_per_meter) {
        const lofx_environment from = lofx_environment_flat(was.view, was.pixels_per_meter);
        const lofx_environment to = lofx_environment_flat(now.view, now.pixels_per_meter);
        follow(lofx_environment_params(), next, &from, &to);
    }
}

bool values_visit_files(const lofx_param_table *table, const void *desc, file_visitor *visit,
                        void *user) {
    bool going = true;
    for (int i = 0; going && i < table->count; i++) {
        const lofx_param *param = &table->params[i];
        const int items = param->type == LOFX_PARAM_LIST ? item_count(param, desc) : !!param->table;
        for (int k = 0; going && k < items; k++) {
            const void *item = at(desc, param->offset + (size_t)k * param->table->size);
            going = values_visit_files(param->table, item, visit, user);
        }
        void *field = (void *)at(desc, param->offset);
        going = going &&
                (!lofx_param_is_file(param) || !*(void **)field || visit(user, param->type, field));
    }
    return going;
}
