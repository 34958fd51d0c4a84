#include "plan.h"

#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

plan *plan_create(void) {
    plan *self = calloc(1, sizeof *self);
    if (!self) {
        report("out of memory for a scene");
        return NULL;
    }
    const lofx_scene_desc defaults = lofx_scene_defaults();
    self->environment = defaults.environment;
    self->preview = defaults.preview;
    return self;
}

static void for_each_struct(const plan_effect *effect,
                            void (*visit)(const lofx_param_table *table, const void *desc)) {
    visit(effect->kind->params, effect->desc);
    for (int i = 0; effect->particles && i < effect->particles->emitter_count; i++) {
        visit(lofx_emitter_params(), &effect->emitters[i]);
    }
}

static void free_structs(plan_effect *effect) {
    free(effect->desc);
    free(effect->particles);
    free(effect->emitters);
}

void plan_destroy(plan *self) {
    for (int i = 0; self && i < self->count; i++) {
        for_each_struct(&self->effects[i], lofx_params_release);
        free_structs(&self->effects[i]);
    }
    free(self);
}

static void *copy_of(const void *data, size_t size) {
    void *copy = malloc(size);
    return copy ? memcpy(copy, data, size) : NULL;
}

static bool copy_particles(plan_effect *effect) {
    lofx_particles_desc *desc = effect->desc;
    const lofx_effect_desc *source =
        desc->changed ? desc->changed : lofx_effect_get_desc(desc->effect);
    effect->particles = copy_of(source, sizeof *source);
    effect->emitters =
        copy_of(source->emitters, (size_t)source->emitter_count * sizeof *source->emitters);
    if (!effect->particles || !effect->emitters) {
        return false;
    }
    effect->particles->emitters = effect->emitters;
    desc->changed = effect->particles;
    return true;
}

plan_effect *plan_add(plan *self, const lofx_scene_entry *entry) {
    if (self->count == LOFX_MAX_SCENE_EFFECTS) {
        report("no room for %s: a scene holds %d effects at most", entry->name,
               LOFX_MAX_SCENE_EFFECTS);
        return NULL;
    }
    const size_t size = entry->kind->params->size;
    plan_effect *effect = &self->effects[self->count];
    *effect = (plan_effect){.kind = entry->kind,
                            .desc = entry->desc ? copy_of(entry->desc, size) : calloc(1, size),
                            .disabled = entry->disabled,
                            .hidden_layers = entry->hidden_layers};
    snprintf(effect->name, sizeof effect->name, "%s", entry->name);
    if (effect->desc && !entry->desc) {
        lofx_scene_get_defaults(&self->environment, entry->kind, effect->desc);
    }
    if (!effect->desc || (entry->kind == lofx_particles_kind() && !copy_particles(effect))) {
        report("out of memory for %s", entry->name);
        free_structs(effect);
        return NULL;
    }
    for_each_struct(effect, lofx_params_retain);
    self->count++;
    return effect;
}

plan_effect *plan_add_post_effect(plan *self, const char *name) {
    suggestion search = {.typed = name};
    for (int i = 0; lofx_kind_at(NULL, i); i++) {
        const lofx_kind *kind = lofx_kind_at(NULL, i);
        if (kind->post && strcmp(name, kind->name) == 0) {
            char place[LOFX_NAME_SIZE];
            snprintf(place, sizeof place, "%s[%d]", name, self->count);
            return plan_add(self, &(lofx_scene_entry){.name = place, .kind = kind});
        }
        if (kind->post) {
            suggestion_offer(&search, kind->name);
        }
    }
    report_unknown("post-effect", &search);
    return NULL;
}

plan *plan_from_scene(lofx_scene *scene) {
    plan *self = scene ? plan_create() : NULL;
    if (self) {
        const lofx_scene_desc *desc = lofx_scene_get_desc(scene);
        self->environment = desc->environment;
        self->preview = desc->preview;
        for (int i = 0; self && i < desc->effect_count; i++) {
            if (!plan_add(self, &desc->effects[i])) {
                plan_destroy(self);
                self = NULL;
            }
        }
    }
    lofx_scene_destroy(scene);
    return self;
}

/* "effects/big.fire.json" is called "big.fire". */
static void name_after(char name[PLAN_NAME_SIZE], const char *path) {
    const char *slash = strrchr(path, '/');
    snprintf(name, PLAN_NAME_SIZE, "%s", slash ? slash + 1 : path);
    char *dot = strrchr(name, '.');
    if (dot) {
        *dot = 0;
    }
}

plan *plan_from_effect(lofx_effect *effect, const char *path) {
    char name[PLAN_NAME_SIZE];
    name_after(name, path);
    const lofx_particles_desc particles = {.effect = effect, .instances = 1};
    const lofx_scene_entry entry = {
        .name = name, .kind = lofx_particles_kind(), .desc = &particles};
    plan *self = effect ? plan_create() : NULL;
    if (self && plan_add(self, &entry)) {
        self->lone = self->environment.floor.solid = true;
    } else {
        plan_destroy(self);
        self = NULL;
    }
    lofx_effect_destroy(effect);
    return self;
}

const plan_effect *plan_find(const plan *self, const char *name) {
    for (int i = 0; i < self->count; i++) {
        if (strcmp(self->effects[i].name, name) == 0) {
            return &self->effects[i];
        }
    }
    return NULL;
}

const char *plan_scene_name(const plan *self, const plan_effect *effect) {
    return self->lone && effect == self->effects ? PLAN_LONE_EFFECT : effect->name;
}

lofx_scene_desc plan_describe(const plan *self, lofx_scene_entry entries[LOFX_MAX_SCENE_EFFECTS]) {
    for (int i = 0; i < self->count; i++) {
        const plan_effect *effect = &self->effects[i];
        entries[i] = (lofx_scene_entry){.name = plan_scene_name(self, effect),
                                        .kind = effect->kind,
                                        .desc = effect->desc,
                                        .disabled = effect->disabled,
                                        .hidden_layers = effect->hidden_layers};
    }
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.environment = self->environment;
    desc.preview = self->preview;
    desc.effects = entries;
    desc.effect_count = self->count;
    return desc;
}

lofx_scene *plan_create_scene(lofx_context *ctx, const plan *self) {
    lofx_scene_entry entries[LOFX_MAX_SCENE_EFFECTS];
    const lofx_scene_desc desc = plan_describe(self, entries);
    return lofx_scene_create(ctx, &desc);
}

lofx_cue_desc plan_preview_cue(const char *name, const lofx_preview *preview) {
    lofx_cue_desc cue;
    lofx_params_reset(lofx_cue_kind()->params, &cue);
    snprintf(cue.play, sizeof cue.play, "%.*s", LOFX_NAME_SIZE - 1, name);
    cue.position = preview->position;
    cue.aim = preview->aim;
    cue.repeat = preview->repeat;
    cue.has_target = preview->has_target;
    cue.target = preview->target_position;
    cue.movement = preview->movement;
    cue.target_movement = preview->target_movement;
    return cue;
}

const lofx_param_table *plan_preview_params(void) {
    return lofx_params_find(lofx_effect_params(), "preview")->table;
}
