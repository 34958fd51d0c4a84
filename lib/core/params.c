/* Defaults and look-up in parameter tables. */
#include "core/params.h"

#include <string.h>

_Static_assert(sizeof(lofx_param_type) == sizeof(int), "tables read every enum as an int");

static void reset_param(const lofx_param *param, void *value) {
    const float *initial = param->initial;
    const lofx_range range = {initial[0], initial[1] != 0 ? initial[1] : initial[0]};
    const lofx_color color = {initial[0], initial[1], initial[2], initial[3]};
    switch (param->type) {
    case LOFX_PARAM_BOOL: *(bool *)value = initial[0] != 0; break;
    case LOFX_PARAM_INT:
    case LOFX_PARAM_ENUM: *(int *)value = (int)initial[0]; break;
    case LOFX_PARAM_FLOAT: *(float *)value = initial[0]; break;
    case LOFX_PARAM_RANGE: *(lofx_range *)value = range; break;
    case LOFX_PARAM_VEC3: memcpy(value, initial, sizeof(lofx_vec3)); break;
    case LOFX_PARAM_RECT: memcpy(value, initial, sizeof(lofx_rect)); break;
    case LOFX_PARAM_COLOR: *(lofx_color *)value = color; break;
    case LOFX_PARAM_CURVE: ((lofx_curve *)value)->value = range; break;
    case LOFX_PARAM_GRADIENT:
        ((lofx_gradient *)value)->value = (lofx_color_range){color, color};
        break;
    case LOFX_PARAM_GROUP: lofx_params_reset(param->table, value); break;
    case LOFX_PARAM_LIST:
        for (size_t i = 0; i < (size_t)param->max; i++) {
            lofx_params_reset(param->table, (char *)value + i * param->table->size);
        }
        break;
    default: break;
    }
}

void lofx_params_reset(const lofx_param_table *table, void *desc) {
    memset(desc, 0, table->size);
    for (int i = 0; i < table->count; i++) {
        reset_param(&table->params[i], (char *)desc + table->params[i].offset);
    }
}

const lofx_param *lofx_params_find(const lofx_param_table *table, const char *name) {
    for (int i = 0; i < table->count; i++) {
        if (strcmp(table->params[i].name, name) == 0) {
            return &table->params[i];
        }
    }
    return NULL;
}

size_t lofx_param_get_size(const lofx_param *param) {
    switch (param->type) {
    case LOFX_PARAM_BOOL: return sizeof(bool);
    case LOFX_PARAM_INT:
    case LOFX_PARAM_ENUM: return sizeof(int);
    case LOFX_PARAM_FLOAT: return sizeof(float);
    case LOFX_PARAM_RANGE: return sizeof(lofx_range);
    case LOFX_PARAM_VEC3: return sizeof(lofx_vec3);
    case LOFX_PARAM_RECT:
    case LOFX_PARAM_COLOR: return 4 * sizeof(float);
    case LOFX_PARAM_CURVE: return sizeof(lofx_curve);
    case LOFX_PARAM_GRADIENT: return sizeof(lofx_gradient);
    case LOFX_PARAM_NAME: return LOFX_NAME_SIZE;
    case LOFX_PARAM_GROUP: return param->table->size;
    case LOFX_PARAM_LIST: return (size_t)param->max * param->table->size;
    default: return sizeof(void *);
    }
}

bool lofx_param_is_file(const lofx_param *param) {
    return param->type == LOFX_PARAM_TEXTURE || param->type == LOFX_PARAM_EFFECT ||
           param->type == LOFX_PARAM_MODEL;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static bool curves_equal(const lofx_curve *a, const lofx_curve *b) {
    return same_bytes(a, b, offsetof(lofx_curve, keys) + (size_t)a->key_count * sizeof *a->keys) &&
           same_bytes(&a->from, &b->from, sizeof a->from);
}

static bool gradients_equal(const lofx_gradient *a, const lofx_gradient *b) {
    return same_bytes(a, b, offsetof(lofx_gradient, keys) + (size_t)a->key_count * sizeof *a->keys);
}

static bool lists_equal(const lofx_param *param, const char *a, const char *b) {
    const void *count = a + param->count_offset;
    bool equal = same_bytes(count, b + param->count_offset, sizeof(int));
    for (int i = 0; equal && i < *(const int *)count; i++) {
        const size_t item = param->offset + (size_t)i * param->table->size;
        equal = lofx_params_equal(param->table, a + item, b + item);
    }
    return equal;
}

static bool param_equal(const lofx_param *param, const char *a, const char *b) {
    const void *in_a = a + param->offset;
    const void *in_b = b + param->offset;
    switch (param->type) {
    case LOFX_PARAM_CURVE: return curves_equal(in_a, in_b);
    case LOFX_PARAM_GRADIENT: return gradients_equal(in_a, in_b);
    case LOFX_PARAM_NAME: return strncmp(in_a, in_b, LOFX_NAME_SIZE) == 0;
    case LOFX_PARAM_GROUP: return lofx_params_equal(param->table, in_a, in_b);
    case LOFX_PARAM_LIST: return lists_equal(param, a, b);
    default: return same_bytes(in_a, in_b, lofx_param_get_size(param));
    }
}

bool lofx_params_equal(const lofx_param_table *table, const void *valid, const void *other) {
    int equal = same_bytes(valid, other, table->size) ? table->count : 0;
    while (equal < table->count && param_equal(&table->params[equal], valid, other)) {
        equal++;
    }
    return equal == table->count;
}

const lofx_param *lofx_params_find_resized(const lofx_param_table *table, const void *a,
                                           const void *b) {
    const lofx_param *found = NULL;
    for (int i = 0; !found && i < table->count; i++) {
        const lofx_param *param = &table->params[i];
        const void *in_a = (const char *)a + param->offset;
        const void *in_b = (const char *)b + param->offset;
        if (param->fixed) {
            found = memcmp(in_a, in_b, lofx_param_get_size(param)) != 0 ? param : NULL;
        } else if (param->type == LOFX_PARAM_GROUP) {
            found = lofx_params_find_resized(param->table, in_a, in_b);
        }
    }
    return found;
}

void lofx_params_visit_resources(const lofx_param_table *table, const void *desc,
                                 lofx_visitor *visit, void *user) {
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        const void *value = (const char *)desc + param->offset;
        const void *count = (const char *)desc + param->count_offset;
        const int structs =
            param->type == LOFX_PARAM_LIST ? *(const int *)count : param->type == LOFX_PARAM_GROUP;
        for (size_t i = 0; i < (size_t)structs; i++) {
            lofx_params_visit_resources(param->table, (const char *)value + i * param->table->size,
                                        visit, user);
        }
        if (lofx_param_is_file(param)) {
            visit(user, param, *(void *const *)value);
        }
    }
}
