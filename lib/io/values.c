/* How each type of parameter is written. */
#include "io/reader.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_bool(const lofx_reader *reader, const json_t *json, bool *value) {
    *value = json_is_true(json);
    return json_is_boolean(json) || lofx_reader_expected(reader, "true or false", json);
}

/* `largest` is what the field can hold, not the parameter's range. */
static bool check_number(const lofx_reader *reader, const json_t *json, double largest) {
    if (!json_is_number(json)) {
        return lofx_reader_expected(reader, "a number", json);
    }
    return fabs(json_number_value(json)) <= largest ||
           lofx_reader_refuse(reader, "the number is far out of range");
}

static bool read_int(const lofx_reader *reader, const json_t *json, int *value) {
    if (!check_number(reader, json, INT_MAX)) {
        return false;
    }
    *value = (int)json_number_value(json);
    return *value == json_number_value(json) ||
           lofx_reader_refuse(reader, "expected a whole number, found a fraction");
}

static bool read_float(const lofx_reader *reader, const json_t *json, float *value) {
    if (!check_number(reader, json, FLT_MAX)) {
        return false;
    }
    *value = (float)json_number_value(json);
    return true;
}

/* Reads a list into a struct of `count` floats. */
static bool read_floats(const lofx_reader *reader, const json_t *json, size_t count,
                        const char *wanted, void *value) {
    if (json_array_size(json) != count) {
        return lofx_reader_expected(reader, wanted, json);
    }
    for (size_t i = 0; i < count; i++) {
        const lofx_reader item = lofx_reader_item(reader, i);
        if (!read_float(&item, json_array_get(json, i), (float *)value + i)) {
            return false;
        }
    }
    return true;
}

static bool read_range(const lofx_reader *reader, const json_t *json, void *value) {
    lofx_range *range = value;
    if (json_is_number(json)) {
        return read_float(reader, json, &range->min) && read_float(reader, json, &range->max);
    }
    return read_floats(reader, json, 2, "a number or [min, max]", range);
}

static bool parse_hex_color(const char *text, lofx_color *color) {
    const size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1]) {
        return false;
    }
    const unsigned long written = strtoul(text + 1, NULL, 16);
    const unsigned long rgba = digits == 6 ? written << 8 | 255 : written;
    *color = (lofx_color){(float)(rgba >> 24) / 255, (float)(rgba >> 16 & 255) / 255,
                          (float)(rgba >> 8 & 255) / 255, (float)(rgba & 255) / 255};
    return true;
}

static bool read_color(const lofx_reader *reader, const json_t *json, lofx_color *color) {
    return (json_is_string(json) && parse_hex_color(json_string_value(json), color)) ||
           read_floats(reader, json, 4, "\"#rrggbb\", \"#rrggbbaa\" or [r, g, b, a]", color);
}

static bool read_color_range(const lofx_reader *reader, const json_t *json, void *value) {
    lofx_color_range *range = value;
    if (json_array_size(json) != 2) {
        return read_color(reader, json, &range->from) && read_color(reader, json, &range->to);
    }
    const lofx_reader first = lofx_reader_item(reader, 0);
    const lofx_reader second = lofx_reader_item(reader, 1);
    return read_color(&first, json_array_get(json, 0), &range->from) &&
           read_color(&second, json_array_get(json, 1), &range->to);
}

/* A curve or a gradient: they differ only in the type of their values. */
typedef struct keyed {
    bool (*read_value)(const lofx_reader *reader, const json_t *json, void *value);
    void *value;
    int *key_count;
    float *first_time;
    void *first_value;
    size_t key_size;
    lofx_range *from; /* a gradient has none */
} keyed;

static bool read_keys(const lofx_reader *reader, const json_t *json, const keyed *out) {
    bool ok = lofx_reader_check_array(reader, json, LOFX_MAX_KEYS);
    for (size_t i = 0; ok && i < json_array_size(json); i++) {
        const lofx_reader item = lofx_reader_item(reader, i);
        const json_t *key = json_array_get(json, i);
        if (json_array_size(key) != 2) {
            return lofx_reader_expected(&item, "[time, value]", key);
        }
        const size_t offset = i * out->key_size;
        ok = read_float(&item, json_array_get(key, 0), out->first_time + offset / sizeof(float)) &&
             out->read_value(&item, json_array_get(key, 1), (char *)out->first_value + offset);
        ++*out->key_count;
    }
    return ok;
}

static bool read_keyed(const lofx_reader *reader, json_t *json, const keyed *out) {
    if (!json_is_object(json)) {
        return out->read_value(reader, json, out->value);
    }
    static const char *const members[] = {"from", "value", "over_life", NULL};
    if (!lofx_read_object(reader, json, &(lofx_param_table){0}, members + !out->from, out->value)) {
        return false;
    }
    const json_t *value = json_object_get(json, "value");
    const json_t *keys = json_object_get(json, "over_life");
    if (!value && !keys) {
        return lofx_reader_refuse(reader, "it needs \"value\", \"over_life\" or both");
    }
    const lofx_reader at_value = lofx_reader_member(reader, "value");
    const lofx_reader at_keys = lofx_reader_member(reader, "over_life");
    const lofx_reader at_from = lofx_reader_member(reader, "from");
    const json_t *from = out->from ? json_object_get(json, "from") : NULL;
    return (!value || out->read_value(&at_value, value, out->value)) &&
           (!from || read_range(&at_from, from, out->from)) &&
           (!keys || read_keys(&at_keys, keys, out));
}

static bool read_curve(const lofx_reader *reader, json_t *json, lofx_curve *curve) {
    *curve = (lofx_curve){.value = {1, 1}};
    return read_keyed(reader, json,
                      &(keyed){read_range, &curve->value, &curve->key_count, &curve->keys->time,
                               &curve->keys->value, sizeof *curve->keys, &curve->from});
}

static bool read_gradient(const lofx_reader *reader, json_t *json, lofx_gradient *gradient) {
    *gradient = (lofx_gradient){.value = {{1, 1, 1, 1}, {1, 1, 1, 1}}};
    return read_keyed(reader, json,
                      &(keyed){read_color_range, &gradient->value, &gradient->key_count,
                               &gradient->keys->time, &gradient->keys->value,
                               sizeof *gradient->keys, NULL});
}

static bool read_choice(const lofx_reader *reader, const json_t *json, const char *const *choices,
                        int *value) {
    const char *name = json_string_value(json);
    if (!name) {
        return lofx_reader_expected(reader, "the name of a choice", json);
    }
    for (*value = 0; choices[*value]; ++*value) {
        if (lofx_name_distance(name, choices[*value]) == 0) { /* in any letter case */
            return true;
        }
    }
    return lofx_reader_unknown(reader, "choice", name, NULL, choices);
}

static bool read_name(const lofx_reader *reader, const json_t *json, char *name) {
    if (!json_is_string(json)) {
        return lofx_reader_expected(reader, "a name", json);
    }
    const size_t length = json_string_length(json);
    if (length >= LOFX_NAME_SIZE) {
        return lofx_reader_refuse(reader, "the name has %zu bytes; the limit is %d", length,
                                  LOFX_NAME_SIZE - 1);
    }
    strncpy(name, json_string_value(json), LOFX_NAME_SIZE - 1);
    return true;
}

static bool read_path(const lofx_reader *reader, const json_t *json, lofx_param_type type,
                      void *field) {
    if (json_is_null(json)) {
        memcpy(field, &(void *){NULL}, sizeof(void *));
        return true;
    }
    if (!reader->read_file) {
        return lofx_reader_refuse(reader, "only an effect file can name another file");
    }
    if (json_string_length(json) == 0) {
        return lofx_reader_expected(reader, "a file's path", json);
    }
    return reader->read_file(reader, type, json_string_value(json), field);
}

/* An item that has only one member may be written as that member's value. */
static bool read_list(const lofx_reader *reader, const json_t *json, const lofx_param *param,
                      char *desc) {
    if (!lofx_reader_check_array(reader, json, (int)param->max)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        const lofx_reader item = lofx_reader_item(reader, i);
        void *value = desc + param->offset + i * param->table->size;
        lofx_params_reset(param->table, value);
        json_t *written = json_array_get(json, i);
        const bool is_bare = param->table->count == 1 && !json_is_object(written);
        if (is_bare ? !lofx_read_param(&item, written, param->table->params, value)
                    : !lofx_read_object(&item, written, param->table, NULL, value)) {
            return false;
        }
    }
    *(int *)(void *)(desc + param->count_offset) = (int)json_array_size(json);
    return true;
}

bool lofx_read_param(const lofx_reader *reader, json_t *json, const lofx_param *param, void *desc) {
    void *value = (char *)desc + param->offset;
    switch (param->type) {
    case LOFX_PARAM_BOOL: return read_bool(reader, json, value);
    case LOFX_PARAM_INT: return read_int(reader, json, value);
    case LOFX_PARAM_ENUM: return read_choice(reader, json, param->choices, value);
    case LOFX_PARAM_FLOAT: return read_float(reader, json, value);
    case LOFX_PARAM_RANGE: return read_range(reader, json, value);
    case LOFX_PARAM_VEC3: return read_floats(reader, json, 3, "[x, y, z]", value);
    case LOFX_PARAM_RECT: return read_floats(reader, json, 4, "[left, top, width, height]", value);
    case LOFX_PARAM_COLOR: return read_color(reader, json, value);
    case LOFX_PARAM_CURVE: return read_curve(reader, json, value);
    case LOFX_PARAM_GRADIENT: return read_gradient(reader, json, value);
    case LOFX_PARAM_NAME: return read_name(reader, json, value);
    case LOFX_PARAM_TEXTURE:
    case LOFX_PARAM_EFFECT: return read_path(reader, json, param->type, value);
    case LOFX_PARAM_MODEL:
        return json_is_object(json) && reader->read_model
                   ? reader->read_model(reader, json, value)
                   : read_path(reader, json, param->type, value);
    case LOFX_PARAM_GROUP: return lofx_read_object(reader, json, param->table, NULL, value);
    case LOFX_PARAM_LIST: return read_list(reader, json, param, desc);
    }
    return lofx_reader_refuse(reader, "its table gives it no known type");
}

bool lofx_is_among(const char *name, const char *const *names) {
    while (names && *names && strcmp(*names, name) != 0) {
        names++;
    }
    return names && *names;
}

bool lofx_read_object(const lofx_reader *reader, json_t *json, const lofx_param_table *table,
                      const char *const *others, void *desc) {
    if (!json_is_object(json)) {
        return lofx_reader_expected(reader, "an object", json);
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        if (lofx_is_among(name, others)) {
            continue;
        }
        const lofx_param *param = lofx_params_find(table, name);
        if (!param) {
            return lofx_reader_unknown(reader, "key", name, table, others);
        }
        const lofx_reader member = lofx_reader_member(reader, name);
        if (!lofx_read_param(&member, value, param, desc)) {
            return false;
        }
    }
    return true;
}
