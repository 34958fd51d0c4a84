/* Making scenes, and listing their effects and parameters. */
#include "host.h"

#include <lofx/particles.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_SIZE = 256 };

/* A `max_particles` of 0 keeps the default. */
EXPORT lofx_scene *js_scene_load(const char *path, uint32_t seed, int max_particles,
                                 bool ignores_cameras) {
    lofx_scene_desc settings = lofx_scene_defaults();
    settings.seed = seed;
    settings.max_particles = max_particles ? max_particles : settings.max_particles;
    settings.ignores_cameras = ignores_cameras;
    return lofx_scene_load_with(host.ctx, path, &settings);
}

EXPORT lofx_result js_scene_add(lofx_scene *scene, const char *name, const char *kind_name) {
    const lofx_kind *kind = lofx_kind_find(host.ctx, kind_name);
    return kind ? lofx_scene_add(scene, name, kind, NULL) : LOFX_ERROR_INVALID;
}

/* A negative `instances` keeps the default. */
EXPORT lofx_result js_scene_add_particles(lofx_scene *scene, const char *name, const char *path,
                                          int instances) {
    lofx_particles_desc desc = {0};
    lofx_params_reset(lofx_particles_kind()->params, &desc);
    desc.instances = instances < 0 ? desc.instances : instances;
    desc.effect = lofx_effect_load(host.ctx, path);
    const lofx_result result = desc.effect
                                   ? lofx_scene_add(scene, name, lofx_particles_kind(), &desc)
                                   : lofx_last_result(host.ctx);
    lofx_effect_destroy(desc.effect);
    return result;
}

static const lofx_scene_entry *entry_at(lofx_scene *scene, int index) {
    return &lofx_scene_get_desc(scene)->effects[index];
}

/* NULL unless the effect is particles. */
static const lofx_effect_desc *particles_at(lofx_scene *scene, int index) {
    const lofx_scene_entry *entry = entry_at(scene, index);
    if (entry->kind != lofx_particles_kind()) {
        return NULL;
    }
    return lofx_effect_get_desc(
        lofx_particles_get_effect(lofx_scene_get_object(scene, entry->name, entry->kind)));
}

EXPORT int js_effect_count(lofx_scene *scene) { return lofx_scene_get_desc(scene)->effect_count; }

EXPORT const char *js_effect_name(lofx_scene *scene, int index) {
    return entry_at(scene, index)->name;
}

EXPORT const char *js_effect_kind(lofx_scene *scene, int index) {
    return entry_at(scene, index)->kind->name;
}

EXPORT bool js_effect_is_enabled(lofx_scene *scene, int index) {
    return !entry_at(scene, index)->disabled;
}

/* NULL after the last. */
EXPORT const char *js_emitter_name(lofx_scene *scene, int index, int emitter) {
    const lofx_effect_desc *effect = particles_at(scene, index);
    return effect && emitter < effect->emitter_count ? effect->emitters[emitter].name : NULL;
}

EXPORT size_t js_effect_to_text(lofx_scene *scene, int index, const char *path, char *text,
                                size_t size) {
    const lofx_effect_desc *effect = particles_at(scene, index);
    if (!effect) {
        lofx_set_error(host.ctx, LOFX_ERROR_INVALID, "only particles have an effect file");
        return 0;
    }
    return lofx_effect_to_text(host.ctx, effect, path, text, size);
}

/* Parameters */

static const char *type_name(lofx_param_type type) {
    switch (type) {
    case LOFX_PARAM_BOOL: return "boolean";
    case LOFX_PARAM_INT: return "integer";
    case LOFX_PARAM_ENUM: return "choice";
    case LOFX_PARAM_FLOAT: return "number";
    case LOFX_PARAM_RANGE: return "range";
    case LOFX_PARAM_VEC3: return "vector";
    case LOFX_PARAM_RECT: return "rectangle";
    case LOFX_PARAM_COLOR: return "color";
    case LOFX_PARAM_CURVE: return "curve";
    case LOFX_PARAM_GRADIENT: return "gradient";
    case LOFX_PARAM_NAME: return "name";
    default: return "resource";
    }
}

static void list_struct(const char *prefix, const lofx_param_table *table, const char *desc);

static void list_param(const char *key, const lofx_param *param, const char *desc,
                       const char *defaults) {
    const char *value = desc + param->offset;
    if (param->type == LOFX_PARAM_GROUP) {
        list_struct(key, param->table, value);
    } else if (param->type == LOFX_PARAM_LIST) {
        int count = 0;
        memcpy(&count, desc + param->count_offset, sizeof count);
        for (int i = 0; i < count; i++) {
            char item[KEY_SIZE];
            snprintf(item, sizeof item, "%.200s[%d]", key, i);
            list_struct(item, param->table, value + (size_t)i * param->table->size);
        }
    } else {
        const bool changed =
            defaults && memcmp(value, defaults + param->offset, lofx_param_get_size(param)) != 0;
        host_parameter(key, type_name(param->type), param->min, param->max, param->choices,
                       param->fixed, changed);
    }
}

static void list_struct(const char *prefix, const lofx_param_table *table, const char *desc) {
    char *defaults = calloc(1, table->size + 1);
    if (defaults) {
        lofx_params_reset(table, defaults);
    }
    for (int i = 0; i < table->count; i++) {
        char key[KEY_SIZE];
        snprintf(key, sizeof key, "%.180s.%.63s", prefix, table->params[i].name);
        list_param(key, &table->params[i], desc, defaults);
    }
    free(defaults);
}

/* Tells host_parameter() of each parameter of an effect, or with -1 of the environment. */
EXPORT void js_list_parameters(lofx_scene *scene, int index) {
    if (index < 0) {
        list_struct("scene", lofx_environment_params(),
                    (const char *)lofx_scene_get_environment(scene));
        return;
    }
    const lofx_effect_desc *effect = particles_at(scene, index);
    const lofx_scene_entry *entry = entry_at(scene, index);
    list_struct(entry->name, entry->kind->params, entry->desc);
    for (int i = 0; effect && i < effect->emitter_count; i++) {
        char prefix[KEY_SIZE];
        snprintf(prefix, sizeof prefix, "%.63s.emitters[%d]", entry->name, i);
        list_struct(prefix, lofx_emitter_params(), (const char *)&effect->emitters[i]);
    }
}
