/* Trails. A trail's emitter has no births of its own. Its particles are the points that another
   emitter's particles, its leaders, drop as they go, and each has the seed of its leader. */
#ifndef LOFX_PARTICLES_TRAIL_H
#define LOFX_PARTICLES_TRAIL_H

#include "particles/spine.h"
#include "particles/step.h"

/* Moves a block, and has it leave its trails. */
void lofx_move_leaders(lofx_step *step, const lofx_motion *motion, lofx_block *block, int count,
                       const float *times, lofx_move_result *result);

/* Moves a block of any emitter. */
static inline void move_block(lofx_step *step, const lofx_motion *motion, lofx_block *block,
                              int count, const float *times, lofx_move_result *result) {
    if (motion->emitter->trails) {
        lofx_move_leaders(step, motion, block, count, times, result);
    } else {
        step->world->kernels->move(motion, block, count, times, NULL, result);
    }
}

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

#endif
