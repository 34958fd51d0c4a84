/* An emitter's description, with all that can be worked out once instead of every frame. */
#ifndef LOFX_PARTICLES_EMITTER_H
#define LOFX_PARTICLES_EMITTER_H

#include "core/ramp.h"
#include "core/random.h"
#include "draw/batch.h"
#include "draw/outline.h"
#include "particles/flipbook.h"
#include "particles/path.h"
#include "particles/pixel_table.h"
#include "particles/strip_types.h"

#include <lofx/world.h>
#include <string.h>

/* Each use of a particle's seed draws from its own random stream. */
enum {
    RANDOM_LIFE = 1,
    RANDOM_SHAPE_X,
    RANDOM_SHAPE_Y,
    RANDOM_SHAPE_Z,
    RANDOM_WEATHER_X,
    RANDOM_WEATHER_Y,
    RANDOM_WEATHER_Z,
    RANDOM_SPREAD,
    RANDOM_TILT,
    RANDOM_HEADING,
    RANDOM_SPEED,
    RANDOM_INHERIT,
    RANDOM_DRAG,
    RANDOM_FLUTTER_STRENGTH,
    RANDOM_FLUTTER_FREQUENCY,
    RANDOM_FLUTTER_PHASE,
    RANDOM_RADIAL,
    RANDOM_TANGENTIAL,
    RANDOM_SPEED_SCALE,
    RANDOM_SIZE,
    RANDOM_ROTATION,
    RANDOM_SPIN,
    RANDOM_COLOR,
    RANDOM_FRAME,
    RANDOM_ORBIT_RADIUS,
    RANDOM_ORBIT_ANGLE,
    RANDOM_ORBIT_SPEED,
    RANDOM_COURSE_SPEED,
    RANDOM_COURSE_ANGLE,
    RANDOM_COURSE_TURN,
    RANDOM_COURSE_X,
    RANDOM_COURSE_Y,
    RANDOM_HEIGHT,
    RANDOM_TURN,
    RANDOM_GLOW,
    RANDOM_SIZE_VARIANCE,
    RANDOM_COLOR_VARIANCE,
    RANDOM_SHOWN,
    RANDOM_PALETTE,
    RANDOM_HOMING_DELAY,
    RANDOM_SIZE_BY_SPEED,
    RANDOM_COLOR_BY_SPEED,
    RANDOM_TUMBLE_SPEED,
    RANDOM_TUMBLE_ANGLE,
    RANDOM_RESTING_HEIGHT,
    RANDOM_STRIP_WIDTH,
    RANDOM_STRIP_COLOR,
};

/* A ribbon joins neighbours whose seeds agree in these bits. */
enum { LOFX_STRAND_BITS = 15 };

/* In seconds. A longer frame is cut into steps. */
#define LOFX_LONGEST_STEP 0.07f

/* In metres a second squared. */
#define LOFX_EARTH_GRAVITY 9.81f

/* Of one mapping, and of all an emitter's together. */
#define LOFX_MAX_MULTIPLIER 100

/* Two for each line of the five curves of an orbit and a course, and of the speed curve. */
enum { LOFX_MOST_CORNERS = 6 * 2 * (LOFX_MAX_KEYS - 1) };

enum { LOFX_TRIGGERS = LOFX_EVENT_ARRIVAL + 1, LOFX_NO_EMITTER = -1 };

/* Where the frames of a flipbook, or the regions of an atlas, meet. Filtering reaches across such
   a seam, so a sprite whose seams are not clear has to keep its texture coordinates back.
   In texels, a sprite keeps back by `least`, or by `per_pixel` times those that a pixel spans. */
typedef struct lofx_seams {
    float least; /* 0 if there is no need */
    float per_pixel;
    lofx_point texels;    /* across one frame */
    bool has_clear_sides; /* the seams are only at its top and bottom */
} lofx_seams;

/* Short of half, so that a frame's corner still says which frame it is. */
#define LOFX_MOST_INSET 0.48f

typedef struct lofx_emitter {
    const lofx_emitter_desc *desc;
    lofx_vec3 direction, side, third; /* unit vectors at right angles */

    /* The features in use. The rest cost nothing. */
    bool is_tracer, is_weather;
    bool has_forces;      /* beyond gravity and drag */
    bool has_speed_curve; /* a speed curve */
    bool is_ballistic;    /* every particle takes the same step under gravity and drag alone */
    bool can_defer;       /* that, and nothing in a step needs to know where they are */
    bool can_settle;      /* it spins, and a surface can stop that */
    bool keeps_order;     /* the picture depends on the order of its particles */
    bool has_orbit, has_course, has_envelope;
    bool has_homing, has_speed_limit;
    bool has_own_places; /* placement.c finds them, and not the kernel */
    bool has_own_colors; /* from a palette or an image */
    bool has_size_by_speed, has_color_by_speed;
    bool snaps;        /* its positions, sizes or angles */
    bool is_pixel_art; /* so nothing may blur, fade or resize it to save time */
    bool has_rotation, has_frames, has_height, has_turn, has_glow;
    bool has_own_regions;   /* its sprites show different parts of the texture */
    bool turns_sprites;     /* their axes follow the instance's */
    bool is_decal;          /* they lie flat across the effect's y */
    bool stands_on_hits;    /* they are flat or on an axis, and a hit spawns some */
    bool has_other_births;  /* than those of hits */
    bool may_touch_surface; /* they lie flat, and no offset lifts them */
    bool depends_on_depth;  /* even with no light or fog */
    bool has_one_form;      /* all its sprites have the same axes and texture region */
    bool is_plain;          /* that, and no random keys in its size or colour */
    bool tumbles, has_pivot;
    bool is_posed;      /* it tumbles, or is a mesh: see pose.h */
    bool can_be_opaque; /* it is a mesh, which hides what is behind it until its colour fades */
    unsigned triggers;  /* a bit for each lofx_event_type that sets something off */

    int targets[LOFX_TRIGGERS];           /* the emitter that each trigger names */
    int mapped_values[LOFX_MAX_MAPPINGS]; /* the value that each mapping names, or -1 */
    float last_burst_time;
    float longest_step; /* that follows its motion closely */
    /* Rough figures to plan with: its live particles, how far they get, and their size. */
    float usual_count, reach, birth_radius;
    float usual_width, widest; /* of a square as large as a sprite, without its trail */
    float peak_opacity;
    float min_pixels;
    lofx_texture *texture;      /* never NULL */
    lofx_outlines *outlines;    /* NULL if its texture has none */
    lofx_program *soft_program; /* NULL if its edges are hard */
    lofx_model *model;          /* NULL unless its particles are meshes */
    lofx_model *held_model;     /* that, even if its facing makes no use of it */
    lofx_region region;
    lofx_reel reel;
    lofx_vec3 own_x, own_y; /* of a posed particle, before it turns */
    float reach_factor;     /* how much further than a plain sprite its corners reach */
    lofx_seams seams;
    lofx_model *surface;      /* that a mesh shape spawns on */
    lofx_pixel_table *pixels; /* of an image shape, or NULL */
    lofx_path path;           /* of a path, or of an ellipse's edge that is evenly spaced */
    lofx_ramp size_by_speed, color_by_speed;
    float most_by_speed;               /* the most that speed multiplies its size by */
    lofx_vec3 sprite_right, sprite_up; /* of a flat sprite; an axis sprite has only the second */
    lofx_ramp size, color, spin, speed_scale;
    lofx_ramp height, turn, glow, orbit_radius, course_speed, course_turn, course_x, course_y;
    lofx_ramp strip_width, strip_color;
    int leader;      /* the emitter that its trails follow, or LOFX_NO_EMITTER */
    uint64_t trails; /* a bit for each emitter that follows it */
    int script_corner_count;
    float script_corners[LOFX_MOST_CORNERS]; /* in order: times just before and after its jumps */
} lofx_emitter;

/* Fills in everything but `targets`, `mapped_values` and its assets. */
void lofx_emitter_prepare(lofx_emitter *emitter, const lofx_emitter_desc *desc);

/* The greatest key of a curve that is never negative, or its `from` if that is greater. */
float lofx_curve_peak(const lofx_curve *curve);

lofx_seams lofx_find_seams(const lofx_frames *frames);

/* Gives it the seams that its texture has. */
void lofx_emitter_set_seams(lofx_emitter *emitter, lofx_seams seams);

/* Refuses values that are out of range, or that contradict each other. */
lofx_result lofx_emitter_check(lofx_context *ctx, const lofx_emitter_desc *desc, const char *path);

static inline const lofx_trigger *emitter_trigger(const lofx_emitter_desc *desc, int type) {
    const lofx_trigger *const triggers[LOFX_TRIGGERS] = {&desc->on_birth, &desc->on_hit,
                                                         &desc->on_death, &desc->on_arrival};
    return triggers[type];
}

static inline bool trigger_queues_event(const lofx_trigger *trigger) {
    return trigger->event || trigger->play[0];
}

static inline const char *trigger_name(int type) {
    static const char *const names[LOFX_TRIGGERS] = {"on_birth", "on_hit", "on_death",
                                                     "on_arrival"};
    return names[type];
}

/* A particle's `name`th random number, from 0 up to 1, as the kernels draw it. */
static inline float particle_random(uint32_t seed, uint32_t name) {
    return (float)(seed * random_stream(name) >> 8) * 0x1p-24f;
}

static inline float particle_random_in(lofx_range range, uint32_t seed, uint32_t name) {
    return f_mix(range.min, range.max, particle_random(seed, name));
}

static inline bool range_is_zero(lofx_range range) { return range.min == 0 && range.max == 0; }

static inline bool curve_is_zero(const lofx_curve *curve) {
    return range_is_zero(curve->value) && range_is_zero(curve->from);
}

static inline bool draws_meshes(const lofx_emitter_desc *desc) {
    return (desc->model || desc->mesh != LOFX_MESH_NONE) && desc->facing < LOFX_FACING_RIBBON;
}

/* The live particles to make room for. Most emitters keep the default capacity, which is far more
   than they use, so this goes by their usual count where that can be known. */
static inline int likely_count(const lofx_emitter *emitter) {
    const float usual = emitter->usual_count > 0 ? 1.5f * emitter->usual_count + 4 : 64;
    return i_min((int)usual, emitter->desc->capacity);
}

static inline bool emits_steadily(const lofx_emitter_desc *desc) {
    return has_births(desc)
               ? desc->rate.max > 0 || desc->rate_per_distance > 0 || desc->min_count > 0
               : is_sweep(desc);
}

static inline bool ends_by_itself(const lofx_emitter_desc *desc) {
    return is_trail(desc) || (desc->duration.max > 0 ? !desc->loop : !emits_steadily(desc));
}

static inline bool bytes_differ(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) != 0;
}

/* Whether a field may differ between two descriptions. */
#define DESC_DIFFERS(a, b, field) bytes_differ(&(a)->field, &(b)->field, sizeof((a)->field))

#endif
