/* A plan is the program's own copy of a scene's description. Options and edits change it freely,
   and the library checks the whole when a scene is made from it. Failures are reported. */
#ifndef VIEWER_PLAN_H
#define VIEWER_PLAN_H

#include <lofx/cue.h>
#include <lofx/particles.h>
#include <lofx/scene.h>

enum { PLAN_NAME_SIZE = 4 * LOFX_NAME_SIZE };

/* A lone effect's name in its scene, since the name of a file may be too long or have a dot. */
#define PLAN_LONE_EFFECT "effect"

typedef struct plan_effect {
    char name[PLAN_NAME_SIZE];
    const lofx_kind *kind;
    void *desc; /* what the kind's table describes */
    bool disabled;
    uint32_t hidden_layers;

    /* NULL unless it is particles. These are what `desc` points to as `changed`. */
    lofx_effect_desc *particles;
    lofx_emitter_desc *emitters;
} plan_effect;

typedef struct plan {
    lofx_environment environment;
    lofx_preview preview;
    bool lone; /* its first effect is a preset or an effect file, shown by itself */
    int count;
    plan_effect effects[LOFX_MAX_SCENE_EFFECTS];
} plan;

/* The defaults, with no effects. */
plan *plan_create(void);
void plan_destroy(plan *self);

/* These two destroy what they are given, and pass on a NULL. The effect is named after `path`. */
plan *plan_from_scene(lofx_scene *scene);
plan *plan_from_effect(lofx_effect *effect, const char *path);

/* Appends a copy, which keeps its textures and effects alive. */
plan_effect *plan_add(plan *self, const lofx_scene_entry *entry);

/* Appends a post-effect of the kind called `name`. It goes by its place, so a kind may repeat. */
plan_effect *plan_add_post_effect(plan *self, const char *name);

/* NULL if there is none. */
const plan_effect *plan_find(const plan *self, const char *name);

/* The name that the effect has in a scene made from the plan. */
const char *plan_scene_name(const plan *self, const plan_effect *effect);

/* The result points into `entries` and the plan. */
lofx_scene_desc plan_describe(const plan *self, lofx_scene_entry entries[LOFX_MAX_SCENE_EFFECTS]);

/* The scene that it describes. */
lofx_scene *plan_create_scene(lofx_context *ctx, const plan *self);

/* A cue that plays the effect called `name` as its preview asks. */
lofx_cue_desc plan_preview_cue(const char *name, const lofx_preview *preview);

const lofx_param_table *plan_preview_params(void);

#endif
