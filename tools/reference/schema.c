/* JSON Schema, draft 7, which most editors read. Each function returns a new reference. */
#include "reference.h"

#include <lofx/io.h>

static json_t *number(const char *type, float min, float max) {
    return json_pack("{ss so so}", "type", type, "minimum", number_json(min), "maximum",
                     number_json(max));
}

/* `items` is one schema for all, or a list with one for each place. */
static json_t *array(json_t *items, int fewest, int most) {
    return json_pack("{ss so si si}", "type", "array", "items", items, "minItems", fewest,
                     "maxItems", most);
}

static json_t *either(json_t *a, json_t *b) { return json_pack("{s[oo]}", "anyOf", a, b); }

static json_t *object(json_t *properties) {
    return json_pack("{ss so sb}", "type", "object", "properties", properties,
                     "additionalProperties", false);
}

static json_t *one_or_pair(json_t *one) { return either(json_incref(one), array(one, 2, 2)); }

static json_t *color(const lofx_param *param) {
    return either(json_pack("{ss ss}", "type", "string", "pattern", "^#([0-9a-fA-F]{2}){3,4}$"),
                  array(number("number", param->min, param->max), 4, 4));
}

static json_t *over_life(json_t *value, bool has_from) {
    json_t *key = array(json_pack("[oO]", number("number", 0, 1), value), 2, 2);
    json_t *keyed = object(json_pack("{sO* sO so}", "from", has_from ? value : NULL, "value", value,
                                     "over_life", array(key, 0, LOFX_MAX_KEYS)));
    json_object_set_new(keyed, "minProperties", json_integer(1));
    return either(value, keyed);
}

static json_t *choice(const lofx_param *param) {
    json_t *names = json_array();
    for (const char *const *name = param->choices; *name; name++) {
        json_array_append_new(names, json_string(*name));
    }
    return json_pack("{so}", "enum", names);
}

static json_t *properties(const lofx_param_table *table);

static json_t *value_schema(const lofx_param *param) {
    const float min = param->min;
    const float max = param->max;
    switch (param->type) {
    case LOFX_PARAM_BOOL: return json_pack("{ss}", "type", "boolean");
    case LOFX_PARAM_INT: return number("integer", min, max);
    case LOFX_PARAM_ENUM: return choice(param);
    case LOFX_PARAM_FLOAT: return number("number", min, max);
    case LOFX_PARAM_RANGE: return one_or_pair(number("number", min, max));
    case LOFX_PARAM_VEC3: return array(number("number", min, max), 3, 3);
    case LOFX_PARAM_RECT: return array(number("number", min, max), 4, 4);
    case LOFX_PARAM_COLOR: return color(param);
    case LOFX_PARAM_CURVE: return over_life(one_or_pair(number("number", min, max)), true);
    case LOFX_PARAM_GRADIENT: return over_life(one_or_pair(color(param)), false);
    case LOFX_PARAM_NAME:
        return json_pack("{ss si}", "type", "string", "maxLength", LOFX_NAME_SIZE - 1);
    case LOFX_PARAM_TEXTURE:
    case LOFX_PARAM_EFFECT: return json_pack("{ss si}", "type", "string", "minLength", 1);
    case LOFX_PARAM_GROUP: return object(properties(param->table));
    case LOFX_PARAM_LIST: return array(object(properties(param->table)), 0, (int)max);
    }
    return NULL;
}

static json_t *properties(const lofx_param_table *table) {
    json_t *all = json_object();
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        json_t *schema =
            json_pack("{ss so*}", "description", param->help, "default", default_json(param));
        json_object_update_new(schema, value_schema(param));
        json_object_set_new(all, param->name, schema);
    }
    return all;
}

json_t *effect_schema(void) {
    json_t *emitters = array(object(properties(lofx_emitter_params())), 1, LOFX_MAX_EMITTERS);
    json_t *keys = json_pack("{s{ss} so so}", "$schema", "type", "string", "lofx",
                             number("integer", 1, LOFX_FILE_VERSION), "emitters", emitters);
    json_object_update_new(keys, properties(lofx_effect_params()));
    json_t *schema =
        json_pack("{ss ss s[ss]}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                  "lofx effect", "required", "lofx", "emitters");
    json_object_update_new(schema, object(keys));
    return schema;
}
