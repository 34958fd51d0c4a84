/* JSON Schema, draft 7, which most editors read. Each function returns a new reference. */
#include "reference.h"

#include <lofx/io.h>
#include <lofx/particles.h>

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

static json_t *path(void) {
    return json_pack("{s[ss] si}", "type", "string", "null", "minLength", 1);
}

static json_t *inline_model(void) {
    enum { MOST = LOFX_MAX_MODEL_VERTICES };
    json_t *floats = array(number("number", -1e6f, 1e6f), 6, 3 * MOST);
    json_t *model =
        object(json_pack("{sO sO so so so}", "positions", floats, "normals", floats, "uvs", floats,
                         "colors", array(number("integer", 0, 255), 9, 3 * MOST), "indices",
                         array(number("integer", 0, MOST - 1), 3, 3 * LOFX_MAX_MODEL_TRIANGLES)));
    json_object_set_new(model, "required", json_pack("[s]", "positions"));
    return model;
}

static json_t *properties(const lofx_param_table *table);

static json_t *value_schema(const lofx_param *param);

/* An item that has only one member may be written as that member's value. */
static json_t *item_schema(const lofx_param_table *table) {
    json_t *whole = object(properties(table));
    return table->count == 1 ? json_pack("{s[oo]}", "anyOf", value_schema(table->params), whole)
                             : whole;
}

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
    case LOFX_PARAM_EFFECT: return path();
    case LOFX_PARAM_MODEL: return either(path(), inline_model());
    case LOFX_PARAM_GROUP: return object(properties(param->table));
    case LOFX_PARAM_LIST: return array(item_schema(param->table), 0, (int)max);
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

static json_t *emitter_list(void) {
    return array(object(properties(lofx_emitter_params())), 1, LOFX_MAX_EMITTERS);
}

/* A whole file needs its version and its list. */
static json_t *file_schema(const char *title, const char *version_key, int version,
                           const char *list_key, json_t *list, json_t *other_keys) {
    json_t *keys = json_pack("{s{ss} so so}", "$schema", "type", "string", version_key,
                             number("integer", 1, (float)version), list_key, list);
    json_object_update_new(keys, other_keys);
    json_t *schema =
        json_pack("{ss ss s[ss]}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                  title, "required", version_key, list_key);
    json_object_update_new(schema, object(keys));
    return schema;
}

json_t *effect_schema(void) {
    return file_schema("lofx effect", "lofx", LOFX_FILE_VERSION, "emitters", emitter_list(),
                       properties(lofx_effect_params()));
}

static json_t *described(const char *description, json_t *schema) {
    json_t *whole = json_pack("{ss}", "description", description);
    json_object_update_new(whole, schema);
    return whole;
}

/* What every effect has, whatever its kind. A game's own kind is any other text. */
static json_t *entry_keys(void) {
    json_t *kinds = json_array();
    const lofx_kind *kind = NULL;
    for (int i = 0; (kind = lofx_kind_at(NULL, i)); i++) {
        json_array_append_new(
            kinds, json_pack("{ss ss}", "const", kind->name, "description", kind->summary));
    }
    json_array_append_new(kinds, json_pack("{ss}", "type", "string"));
    json_t *name = json_pack("{ss ss si}", "type", "string", "pattern", "^[^.]+$", "maxLength",
                             LOFX_NAME_SIZE - 1);
    return json_pack("{so so so so so}", "name",
                     described("What the game calls it; the default is its kind", name), "kind",
                     json_pack("{so}", "anyOf", kinds), "enabled",
                     described("False turns it off", json_pack("{ss}", "type", "boolean")),
                     "layers",
                     described("The layers that it is on; the default is all",
                               array(number("integer", 1, 32), 0, 32)),
                     "set",
                     described("Changes to a particle effect, such as \"rate\" or \"EMITTER.rate\"",
                               json_pack("{ss}", "type", "object")));
}

/* The keys that an effect may have if it is of this kind. */
static json_t *kind_rule(const lofx_kind *kind, json_t *shared) {
    json_t *keys = properties(kind->params);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(shared, key, value) { json_object_set_new(keys, key, json_true()); }
    json_t *rule = object(keys);
    if (kind == lofx_particles_kind()) {
        json_object_set_new(rule, "required", json_pack("[s]", "effect"));
    }
    return json_pack("{s{s{s{ss}} s[s]} so}", "if", "properties", "kind", "const", kind->name,
                     "required", "kind", "then", rule);
}

json_t *scene_schema(void) {
    json_t *shared = entry_keys();
    json_t *rules = json_array();
    const lofx_kind *kind = NULL;
    for (int i = 0; (kind = lofx_kind_at(NULL, i)); i++) {
        json_array_append_new(rules, kind_rule(kind, shared));
    }
    json_t *entry = json_pack("{ss s[s] so so}", "type", "object", "required", "kind", "properties",
                              shared, "allOf", rules);
    const lofx_param *preview = lofx_params_find(lofx_effect_params(), "preview");
    json_t *groups = json_pack(
        "{so so}", "environment",
        described("What the effects share", object(properties(lofx_environment_params()))),
        "preview", described(preview->help, value_schema(preview)));
    return file_schema("lofx scene", "lofx_scene", LOFX_SCENE_FILE_VERSION, "effects",
                       array(entry, 0, LOFX_MAX_SCENE_EFFECTS), groups);
}
