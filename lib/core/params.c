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
