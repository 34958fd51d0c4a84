/* What limits births: the allowance of work, and the room for particles. */
#ifndef LOFX_PARTICLES_BIRTHS_H
#define LOFX_PARTICLES_BIRTHS_H

#include "particles/step.h"

/* Sets the allowance to that of so many steps. */
void lofx_allowance_reset(lofx_world *world, int steps);

/* Has the call's start allowance pay for what follows, until it is called again. */
static inline void lofx_allowance_swap(lofx_world *world) {
    const lofx_allowance other = world->start_allowance;
    world->start_allowance = world->allowance;
    world->allowance = other;
}

/* Takes from the allowance what a run of up to `count` births costs, and says how many it pays for.
   Setting a run up takes about as long as eight births. */
static inline int allow_births(lofx_world *world, int count) {
    int64_t *left = &world->allowance.births;
    const int allowed = *left < count ? (int)*left : count;
    if (allowed > 0) {
        *left -= allowed + 8;
    }
    return allowed;
}

static inline int room_for(const lofx_step *step, const lofx_emitter_instance *em) {
    const lofx_pool *pool = &step->world->pool;
    return i_min(em->emitter->desc->capacity - em->chain.count,
                 pool->max_particles - pool->particle_count);
}

static inline void count_dropped(const lofx_step *step, const lofx_emitter_instance *em,
                                 int count) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    if (!desc->skip_when_full || em->chain.count < desc->capacity) {
        step->world->dropped_particles += (uint64_t)count;
    }
}

/* Adds to the chain those of a block that have survived their first step, as far as there is room.
 */
void lofx_keep_newborns(lofx_step *step, lofx_emitter_instance *em, lofx_block *block, int count,
                        uint64_t dead);

#endif
