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
