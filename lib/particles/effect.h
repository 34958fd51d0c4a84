/* An effect: its emitters, ready to play, and bounds on what they can do. */
#ifndef LOFX_PARTICLES_EFFECT_H
#define LOFX_PARTICLES_EFFECT_H

#include "core/resource.h"
#include "particles/emitter.h"

/* What stepping needs to know of an effect, from its description alone. */
typedef struct lofx_timing {
    float longest_life; /* seconds after which nothing is left of a birth, or of what it set off */
    float longest_step; /* the least of its emitters' */

    /* Bounds over all its emitters, before the instance's scale. */
    float launch_speed; /* with that of the particles which set the launch off */
    float acceleration, wind;
    float inheritance; /* the fraction of a velocity that is passed on */
    float sprite_reach, stretch;
    float world_gravity; /* the multiple of it, which no scale changes */
    bool has_sub_emitters, has_drag, has_min_count;
    bool has_scripts; /* or speed curves, which can speed a particle up long after its launch */
} lofx_timing;

struct lofx_effect {
    lofx_resource resource;
    lofx_effect_desc desc;
    lofx_emitter_desc *descs;
    int nesting;        /* levels of sub-effects below it */
    int holder_level;   /* for lofx_effect_set(): its levels above the effect that is being set */
    double longest_run; /* see lofx_effect_longest_run() */
    bool has_weather, has_planar, has_local, has_sweeps;
    bool has_decals; /* flat sprites, on the surface that it stands on */
    bool has_opaque_meshes;
    bool cannot_sleep; /* it has tracers, beams, events or sub-effects, which must not come late */
    float reach, birth_radius; /* the greatest of its emitters' */
    lofx_timing timing;
    uint8_t step_order[LOFX_MAX_EMITTERS]; /* each emitter before any that triggers it */
    lofx_emitter emitters[];
};

/* The steps of creating an effect, which setting one repeats for the emitters that change. */

/* How a description's triggers join its emitters. */
typedef struct lofx_links {
    int targets[LOFX_MAX_EMITTERS][LOFX_TRIGGERS];
    uint8_t step_order[LOFX_MAX_EMITTERS];
} lofx_links;

/* What an emitter holds references to, and what reading its texture found. */
typedef struct lofx_emitter_assets {
    lofx_texture *texture;
    lofx_outlines *outlines;
    lofx_seams seams;
    lofx_effect *sub_effects[LOFX_TRIGGERS];
    lofx_program *soft_program;
    lofx_texture *given_texture; /* which `texture` may have been made from */
    lofx_model *model;
    bool can_be_opaque;
    lofx_model *surface;      /* of its shape */
    lofx_texture *image;      /* of its shape */
    lofx_pixel_table *pixels; /* the opaque ones of that */
} lofx_emitter_assets;

/* Checks a description, and finds its links. Only the emitters with a bit in `unchecked` can be out
   of range. */
lofx_result lofx_effect_check(lofx_context *ctx, const lofx_effect_desc *desc, uint64_t unchecked,
                              lofx_links *links);

/* Takes new references, which must be released even if it fails for lack of memory. It reads no
   texture that `old`, which may be NULL, has read. */
bool lofx_assets_take(lofx_context *ctx, lofx_emitter_assets *assets, const lofx_emitter_desc *desc,
                      const lofx_emitter *old);
void lofx_assets_release(const lofx_emitter_assets *assets);
lofx_emitter_assets lofx_assets_of(const lofx_emitter *emitter);

/* Overwrites one emitter, which takes over the references in `assets`. */
void lofx_effect_set_emitter(lofx_effect *effect, int index, const lofx_emitter_desc *desc,
                             const lofx_emitter_assets *assets);

/* Works out all that depends on several emitters, once they are set. */
void lofx_effect_link(lofx_effect *effect, const lofx_links *links);

/* The part of that which depends on its sub-effects. */
void lofx_effect_measure_run(lofx_effect *effect);

/* The place of the named value among the effect's, or -1. */
int lofx_find_value(const lofx_effect_desc *desc, const char *name);

/* The table of a lofx_collider, which scenes share. */
extern const lofx_param_table lofx_collider_table, lofx_movement_table;

#endif
