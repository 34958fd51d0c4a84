/* Trails. A trail's emitter has no births of its own. Its particles are the points that another
   emitter's particles, its leaders, drop as they go, and each has the seed of its leader. */
#ifndef LOFX_PARTICLES_TRAIL_H
#define LOFX_PARTICLES_TRAIL_H

#include "particles/spine.h"
#include "particles/step.h"

/* One step of a block of leaders. */
typedef struct lofx_leaders {
    const lofx_emitter *emitter;
    const lofx_block *before, *after;
    int count;
    const float *times; /* since each was born, or NULL if they are not new */
    const lofx_move_result *result;
} lofx_leaders;

/* Takes new points, each with the seconds from its birth to the end of the step. */
typedef void lofx_point_taker(lofx_step *step, int index, lofx_block *points, int count,
                              const float *times);

/* Finds the points that they drop for the trail at `index`. */
void lofx_trail_drop_points(lofx_step *step, int index, const lofx_leaders *leaders,
                            lofx_point_taker *take);

/* Whether it is a trail that stays in the world, behind particles that move with the effect. */
static inline bool is_left_behind(const lofx_effect *effect, const lofx_emitter *trail) {
    return trail->leader != LOFX_NO_EMITTER && !moves_with_effect(trail->desc) &&
           moves_with_effect(&effect->descs[trail->leader]);
}

/* Clears such trails, which would otherwise reach all the way to where the effect has jumped. */
void lofx_trails_jump(lofx_world *world, const lofx_effect_instance *instance);

void lofx_draw_trails(lofx_strip_builder *builder);

/* Grows a box to hold the heads of an emitter's trails. Returns the most that their leaders' size
   multiplies their width by. */
float lofx_trail_measure_leaders(const lofx_world *world, const lofx_effect_instance *instance,
                                 const lofx_emitter_instance *em, lofx_box *box);

/* The seconds for which an emitter's trails may last after its particles. */
float lofx_trails_outlast(const lofx_effect *effect, const lofx_emitter *leader);

/* Refuses a trail that names no emitter which it can follow. */
lofx_result lofx_trails_check(lofx_context *ctx, const lofx_effect_desc *desc);

/* Joins each trail of an effect to the emitter that it follows. */
void lofx_trails_link(lofx_effect *effect);

#endif
