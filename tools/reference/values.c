#include "reference.h"

#include <math.h>

json_t *number_json(float number) {
    return number == floorf(number) ? json_integer((json_int_t)number) : json_real((double)number);
}

static json_t *numbers_json(const float *numbers, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(list, number_json(numbers[i]));
    }
    return list;
}

json_t *default_json(const lofx_param *param) {
    switch (param->type) {
    case LOFX_PARAM_BOOL: return json_boolean(param->initial[0] != 0);
    case LOFX_PARAM_ENUM: return json_string(param->choices[(int)param->initial[0]]);
    case LOFX_PARAM_INT:
    case LOFX_PARAM_FLOAT: return number_json(param->initial[0]);
    case LOFX_PARAM_RANGE:
    case LOFX_PARAM_CURVE:
        return param->initial[1] != 0 ? numbers_json(param->initial, 2)
                                      : number_json(param->initial[0]);
    case LOFX_PARAM_VEC3: return numbers_json(param->initial, 3);
    case LOFX_PARAM_RECT:
    case LOFX_PARAM_COLOR:
    case LOFX_PARAM_GRADIENT: return numbers_json(param->initial, 4);
    default: return NULL;
    }
}

static json_t *changed_value(const lofx_param *param) {
    const float initial = param->initial[0];
    const float step = fminf(0.01f, (param->max - param->min) / 100);
    switch (param->type) {
    case LOFX_PARAM_BOOL: return json_boolean(initial == 0);
    case LOFX_PARAM_FLOAT: return number_json(initial + (initial < param->max ? step : -step));
    case LOFX_PARAM_GROUP: return changed_json(param->table);
    case LOFX_PARAM_LIST: return json_pack("[o]", changed_json(param->table));
    default: return NULL;
    }
}

json_t *changed_json(const lofx_param_table *table) {
    json_t *object = json_object();
    for (int i = 0; i < table->count; i++) {
        json_object_set_new(object, table->params[i].name, changed_value(&table->params[i]));
    }
    return object;
}
