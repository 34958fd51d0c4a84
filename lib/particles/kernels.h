/* The work done for each particle. kernels/ has it once, over wide floats; these are its inputs.
   A kernel handles the first `count` particles of a block, or all of a reader's, rounded up to
   whole vectors. */
#ifndef LOFX_PARTICLES_KERNELS_H
#define LOFX_PARTICLES_KERNELS_H

#include "core/light.h"
#include "core/simd.h"
#include "draw/view.h"
#include "level/roofs.h"
#include "particles/drift.h"
#include "particles/emitter.h"
#include "particles/pool.h"

/* An emitter's envelope at one moment. */
typedef struct lofx_envelope_values {
    float rate, lifetime, width, height;
} lofx_envelope_values;

/* A run of births, evenly spaced in time, from an emitter that moves and turns steadily. Here and
   in a motion, positions are from the instance's origin, as particles' are. */
typedef struct lofx_births {
    const lofx_emitter *emitter;
    uint32_t seed, first_index, strand;
    uint32_t burst_first, burst_count; /* the indices of their whole burst; a rate has none */
    uint32_t normal;                   /* packed by surface.h, or 0 */
    float first_age, age_step; /* at the end of the step; each is younger than the one before */
    lofx_vec3 position;        /* at the end of the step */
    lofx_vec3 travel;          /* per second */
    lofx_quat orientation;     /* at the end of the step */
    lofx_quat turn;            /* per second */
    lofx_vec3 velocity;        /* for particles to inherit */
    float scale;
    float speed_scale; /* of the launch: that scale, times what named values make of it */
    lofx_vec3 mirror;
    lofx_envelope_values envelope;
    lofx_vec3 weather;       /* the volume's sides along the world's axes */
    const lofx_vec3 *target; /* of tracers, or NULL */
} lofx_births;

/* Under dv/dt = a - k v, a step gives v' = decay v + reach a, and x' = x + reach v + push a. */
typedef struct lofx_drag_terms {
    float decay, reach, push;
} lofx_drag_terms;

/* Turbulence and flutter are noise, and may be read at any fixed delay. With this one, at 60 Hz
   they are read at the start of each step, which is how effects have been tuned. */
#define LOFX_NOISE_DELAY (1.0f / 120)

/* Where the forces beyond gravity and drag lie in the world, halfway through a step. */
typedef struct lofx_force_field {
    lofx_vec3 side, depth; /* the world's level axes; `depth` is the normal of a planar effect */
    lofx_vec3 center, swirl_axis; /* of radial and tangential acceleration */
    lofx_vec3 attractor, vortex, vortex_axis;
    lofx_vec3 eddy_center, eddy_axes[3];
    bool are_eddies_turned; /* otherwise their axes are the world's */
    float phase;            /* of turbulence, in turns */
} lofx_force_field;

static inline bool has_vortex(const lofx_emitter_desc *desc) {
    return desc->vortex.strength != 0 || desc->vortex.pull != 0;
}

static inline bool has_radial_forces(const lofx_emitter_desc *desc) {
    return !range_is_zero(desc->radial_acceleration) ||
           !range_is_zero(desc->tangential_acceleration);
}

/* All that particles can hit, in world coordinates with unit normals. */
typedef struct lofx_surfaces {
    lofx_vec3 up;
    lofx_ground ground;
    int collider_count;
    lofx_collider colliders[LOFX_MAX_WORLD_COLLIDERS];
} lofx_surfaces;

/* How one emitter's step lies in the level. */
typedef struct lofx_level_step {
    lofx_vec3 offset;   /* from its positions to the level's */
    lofx_range moments; /* of the level's latest update, from 0 to 1, that the step spans */
    float pace;         /* the level's seconds in one of the effect's */
    float skin;         /* the least distance that its particles keep from a surface */
    lofx_vec3 launch;   /* the way that it is aimed */
    bool can_rest;      /* particles that were held still in the last step would be again */
} lofx_level_step;

/* One emitter's step. Parts for features that it does not use are left unset. */
typedef struct lofx_motion {
    const lofx_emitter *emitter;
    float dt, scale;
    lofx_vec3 gravity, wind;
    lofx_drag_terms terms;
    lofx_drift drift;     /* of a ballistic emitter */
    bool falls_to_center; /* so that it is not ballistic in this step */
    lofx_vec3 gravity_center;
    float central_gravity; /* the acceleration toward that */

    lofx_vec3 center; /* of its weather */
    lofx_quat orientation;
    lofx_vec3 mirror;
    lofx_vec3 weather;
    const lofx_vec3 *target; /* NULL, or the next field */
    lofx_vec3 target_place;
    lofx_vec3 origin; /* in the world, where `surfaces` are */
    lofx_force_field field;
    const lofx_surfaces *surfaces;
    lofx_collider own_colliders[LOFX_MAX_COLLIDERS];
    bool has_spheres;        /* among those, or the world's */
    const lofx_level *level; /* or NULL */
    lofx_level_step level_step;
    lofx_vec3 home; /* where homing particles fly to */
} lofx_motion;

/* What a step did to a block. */
typedef struct lofx_move_result {
    uint64_t dead, hit;
    /* Of each hit, if the emitter has triggers. `since_hit` runs until the particle stops moving.
     */
    lofx_lanes position[3], velocity[3], normal[3], since_hit;
    uint64_t arrived; /* by homing; these are among the dead */
    lofx_lanes since_arrival;
} lofx_move_result;

/* An emitter before and after lofx_effect_set(), and the transform of one of its instances. */
typedef struct lofx_emitter_change {
    const lofx_emitter *old, *now;
    lofx_quat orientation;
    lofx_vec3 mirror;
    float scale;
    bool script_differs;  /* its orbit or course */
    bool retimes_tracers; /* it has become a tracer, or is one with a new lifetime */
} lofx_emitter_change;

/* What shines on lit particles. */
typedef struct lofx_lighting {
    lofx_ambient ambient;
    int spot_count;
    lofx_spot spots[LOFX_MAX_WORLD_LAMPS];
    double seconds; /* since the world was made: the clock that lamps flicker by */
} lofx_lighting;

/* A colour is taken apart into white, a secondary colour such as yellow, and a primary such as red:
   its least channel, the step from that to the middle one, and the step to the greatest. These are
   what each part becomes, and what is kept of the whole. They include the tint. */
typedef struct lofx_palette {
    lofx_vec3 white, secondary, primary, kept;
} lofx_palette;

/* One emitter as one camera sees it. */
typedef struct lofx_draw_item {
    const lofx_world *world;
    const lofx_effect *effect;
    const lofx_emitter *emitter;
    const lofx_view *view;
    const struct lofx_effect_instance *instance;
    const struct lofx_emitter_instance *em;
    const lofx_drift *deferred; /* to its particles, or NULL */
    lofx_vec3 origin;           /* of their positions */
    float scale;
    lofx_color tint;
    bool is_recolored; /* otherwise the palette is unset */
    lofx_palette palette;
    float shown;                   /* the fraction of its sprites that a cap on fill leaves */
    const lofx_lighting *lighting; /* NULL if it is unlit */
    bool premultiplied;
    bool depends_on_depth;
    bool has_true_velocities; /* so the speed curve is in them already */
    bool stays_bright;        /* when it is widened */
    lofx_vec3 right, up;      /* the unit axes before rotation; an axis sprite has only `up` */
    float handedness;         /* -1 mirrors the sprites that have no `right` until they are drawn */
    const struct lofx_world *normals_in; /* NULL unless some have a normal; see surface.h */
    float near_fade;
    float pixel_size; /* of the grid that it snaps to; 0 is the picture's own */
    float coarseness; /* the side, in pixels, of those that its sprites are drawn in */
    lofx_vec3 weather, weather_center;
    lofx_vec3 weather_fade; /* the sides toward which it fades; the others are 0 */
    const lofx_box *shelters;
    int shelter_count;
    const lofx_roofs *roofs; /* of the level that weather is in, or NULL */
    bool is_splash;          /* there, it is a layer with no height */
    bool has_floor;          /* and the world has more to land on than the level */
} lofx_draw_item;

/* Where particles are written: as quads or as sprites. Without `uvs` or `forms`, they share one. */
typedef struct lofx_output {
    lofx_vertex *vertices;
    lofx_uv *uvs;
    lofx_sprite *sprites;
    lofx_sprite_form *forms;
} lofx_output;

static inline lofx_output output_from(lofx_output out, int first) {
    const size_t corner = 4 * (size_t)first;
    return (lofx_output){
        out.vertices ? out.vertices + corner : NULL, out.uvs ? out.uvs + corner : NULL,
        out.sprites ? out.sprites + first : NULL, out.forms ? out.forms + first : NULL};
}

/* A block on its way to the screen. Each stage of kernels/ fills in or alters some of it. */
typedef struct lofx_sprite_data {
    _Alignas(LOFX_CACHE_LINE) lofx_lanes center[3];
    lofx_lanes progress; /* through its lifetime, from 0 to 1 */
    lofx_lanes half_width;
    lofx_lanes by_speed;    /* what speed multiplies the size by, if it does */
    lofx_lanes color[4];    /* with straight alpha */
    lofx_lanes velocity[3]; /* with its speed curve */
    lofx_lanes trail[3];    /* from a velocity sprite's tail to its head */
    lofx_lanes normal[3];   /* of the roof that a splash is on */
    uint32_t packed_color[LOFX_BLOCK];
    lofx_output out; /* where it is going, for the stages to fetch while they calculate */
} lofx_sprite_data;

typedef struct lofx_extent {
    lofx_box box;
    float speed; /* the greatest */
} lofx_extent;

typedef void lofx_write_kernel(const lofx_draw_item *item, lofx_reader *reader,
                               const lofx_output *out);

typedef struct lofx_particle_kernels {
    /* Writes newborns at age 0, and how long each has until the end of the step. */
    void (*spawn)(const lofx_births *births, lofx_block *block, int count, float *times);
    lofx_drag_terms (*drag_terms)(float drag, float dt);
    /* Moves each newborn by its own time, or others by the motion's if `times` is NULL. `next` is
       the block to fetch into the cache meanwhile, or NULL. */
    void (*move)(const lofx_motion *motion, lofx_block *block, int count, const float *times,
                 const lofx_block *next, lofx_move_result *result);
    void (*drift)(lofx_block *block, int count, const lofx_drift *drift);
    void (*adapt)(const lofx_emitter_change *change, lofx_block *block, int count);

    lofx_write_kernel *write;
    void (*find_sort_keys)(const lofx_draw_item *item, lofx_reader *reader, uint32_t *keys);
    int (*count_within)(const lofx_draw_item *item, const lofx_block *block, int count,
                        lofx_range depths);

    /* For code that is not vectorised: particles whatever the camera, and then as drawn. */
    void (*describe)(const lofx_draw_item *item, const lofx_block *block, int count,
                     lofx_sprite_data *d);
    /* Between the two, for a strip: multiplies in its curves `along` its length, and recolours. */
    void (*shade_along)(const lofx_draw_item *item, const lofx_block *block, int count,
                        const float *along, lofx_sprite_data *d);
    void (*apply_view)(const lofx_draw_item *item, const lofx_block *block, int count,
                       lofx_sprite_data *d);

    /* Grows `extent` to hold them. Of the draw item, it needs only the emitter, `deferred`, the
     * origin and the scale. */
    void (*measure)(const lofx_draw_item *item, lofx_reader *reader, lofx_extent *extent);
} lofx_particle_kernels;

typedef struct lofx_plain_kernels {
    /* A deferred step. It notes the dead in the pool's links. */
    void (*age_particles)(lofx_reader *reader, float dt);
    lofx_write_kernel *write; /* for a plain emitter whose look does not depend on depth */
} lofx_plain_kernels;

LOFX_WIDE_DECLARE(lofx_particle_kernels, lofx_kernels);
LOFX_WIDE_DECLARE(lofx_plain_kernels, lofx_fast_kernels);

#endif
