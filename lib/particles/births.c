#include "particles/births.h"

static lofx_allowance allowance_of(const lofx_world *world, int steps) {
    const int64_t particles = world->desc.max_particles;
    const int64_t base = 256 * (int64_t)world->desc.max_emitters + 4096;
    return (lofx_allowance){.births = steps * (4 * particles + base),
                            .moves = steps * (16 * particles + base)};
}

void lofx_allowance_reset(lofx_world *world, int steps) {
    world->allowance = allowance_of(world, steps);
}

void lofx_world_begin_call(lofx_world *world) {
    if (world->call_depth++ == 0) {
        world->start_allowance = allowance_of(world, LOFX_MOST_STEPS);
    }
}

void lofx_keep_newborns(lofx_step *step, lofx_emitter_instance *em, lofx_block *block, int count,
                        uint64_t dead) {
    lofx_world *world = step->world;
    if (em->deferred_steps) { /* they must not get the steps from before their birth */
        const lofx_drift back = drift_undone(&em->deferred);
        world->kernels->drift(block, count, &back);
    }
    const int alive = lofx_block_pack(block, count, dead);
    const int kept = i_min(alive, room_for(step, em)); /* triggers may have taken some room */
    lofx_pool_append(&world->pool, &em->chain, block, kept);
    count_dropped(step, em, alive - kept);
}
