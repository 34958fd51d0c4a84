/* The shortest way to write each type of parameter that values.c reads back to the same bits. */
#include "io/writer.h"

#include "io/file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Not ==, to which 0 and -0 are the same. */
static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

/* These two take over `value`. If it is NULL, so is the result. */
static json_t *with_item(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static json_t *with_member(json_t *object, const char *key, json_t *value) {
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
        list = with_item(list, write_float(((const float *)values)[i]));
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
        if (!same_bits(&channels[i], &(float){(float)byte / 255}, sizeof(float))) {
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
        keys = with_item(keys, json_pack("[oo]", write_float(key->time), write_range(&key->value)));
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
        keys = with_item(keys,
                         json_pack("[oo]", write_float(key->time), write_color_range(&key->value)));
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

static json_t *write_path(const lofx_reader *place, const char *holder, const char *path) {
    if (!path) {
        lofx_reader_refuse(place, "it was not loaded from a file, so it has no name to save");
        return NULL;
    }
    char *name = lofx_path_relative(place->ctx, holder, path);
    json_t *json = name ? write_text(place, name) : NULL;
    lofx_free(place->ctx, name);
    return json;
}

static int list_count(const lofx_param *param, const char *desc) {
    return *(const int *)(const void *)(desc + param->count_offset);
}

static json_t *write_list(const lofx_reader *place, const char *path, const lofx_param *param,
                          const char *desc) {
    json_t *list = json_array();
    for (size_t i = 0; list && i < (size_t)list_count(param, desc); i++) {
        const lofx_reader item = lofx_reader_item(place, i);
        list = with_item(list, lofx_write_object(&item, path, param->table,
                                                 desc + param->offset + i * param->table->size));
    }
    return list;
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
        return write_path(place, path, lofx_texture_get_path(*(lofx_texture *const *)value));
    case LOFX_PARAM_EFFECT:
        return write_path(place, path, lofx_effect_get_path(*(lofx_effect *const *)value));
    case LOFX_PARAM_GROUP: return lofx_write_object(place, path, param->table, value);
    case LOFX_PARAM_LIST: return write_list(place, path, param, desc);
    }
    return NULL;
}

static bool is_default(const lofx_param *param, const char *desc, const char *defaults) {
    /* Unused keys, and letters after a name's end, do not count. */
    static const size_t sizes[] = {
        [LOFX_PARAM_BOOL] = sizeof(bool),
        [LOFX_PARAM_INT] = sizeof(int),
        [LOFX_PARAM_ENUM] = sizeof(int),
        [LOFX_PARAM_FLOAT] = sizeof(float),
        [LOFX_PARAM_RANGE] = sizeof(lofx_range),
        [LOFX_PARAM_VEC3] = sizeof(lofx_vec3),
        [LOFX_PARAM_RECT] = sizeof(lofx_rect),
        [LOFX_PARAM_COLOR] = sizeof(lofx_color),
        [LOFX_PARAM_CURVE] = offsetof(lofx_curve, keys),
        [LOFX_PARAM_GRADIENT] = offsetof(lofx_gradient, keys),
        [LOFX_PARAM_NAME] = 1,
        [LOFX_PARAM_TEXTURE] = sizeof(void *),
        [LOFX_PARAM_EFFECT] = sizeof(void *),
    };
    const size_t at = param->offset;
    if (param->type == LOFX_PARAM_CURVE && has_from((const void *)(desc + at))) {
        return false;
    }
    if (param->type == LOFX_PARAM_GROUP) {
        bool all = true;
        for (int i = 0; all && i < param->table->count; i++) {
            all = is_default(&param->table->params[i], desc + at, defaults + at);
        }
        return all;
    }
    return param->type == LOFX_PARAM_LIST ? list_count(param, desc) == 0
                                          : same_bits(desc + at, defaults + at, sizes[param->type]);
}

json_t *lofx_write_object(const lofx_reader *place, const char *path, const lofx_param_table *table,
                          const void *desc) {
    char *defaults = lofx_alloc(place->ctx, 1, table->size);
    if (!defaults) {
        return NULL;
    }
    lofx_params_reset(table, defaults);
    json_t *object = json_object();
    for (int i = 0; object && i < table->count; i++) {
        const lofx_param *param = &table->params[i];
        if (!is_default(param, desc, defaults)) {
            const lofx_reader member = lofx_reader_member(place, param->name);
            object = with_member(object, param->name, lofx_write_param(&member, path, param, desc));
        }
    }
    lofx_free(place->ctx, defaults);
    return object;
}
