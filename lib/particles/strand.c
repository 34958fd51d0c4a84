/* Where a ribbon's strands end. Its particles are its joints, and the youngest may be a whole
   interval behind the emitter, so a strand is drawn on from there to where the next would be. */
#include "particles/world.h"

static bool is_fed_steadily(const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    return (desc->rate.max > 0 || desc->rate_per_distance > 0) && !emitter->is_weather &&
           !emitter->is_tracer;
}

static bool spawn_next_joint(const lofx_world *world, const lofx_effect_instance *instance,
                             const lofx_emitter_instance *em, lofx_pose pose, lofx_block *head) {
    if (!em->is_strand_open || em->chain.count == 0 || !is_fed_steadily(em->emitter)) {
        return false;
    }
    pose = em->emitter->desc->space == LOFX_SPACE_LOCAL ? instance->pose : pose;
    const lofx_births next = {.emitter = em->emitter,
                              .seed = em->seed,
                              .first_index = em->births,
                              .strand = em->strand,
                              .position = v3_sub(pose.position, instance->origin),
                              .orientation = pose.orientation,
                              .scale = instance->scale,
                              .mirror = instance->mirror,
                              .envelope = em->schedule.envelope};
    lofx_lanes times;
    world->kernels->spawn(&next, head, 1, times);
    return true;
}

bool lofx_strand_head(const lofx_world *world, const lofx_effect_instance *instance,
                      const lofx_emitter_instance *em, lofx_block *head) {
    return em->schedule.emitting && spawn_next_joint(world, instance, em, instance->stepped, head);
}

void lofx_strand_end(const lofx_world *world, const lofx_effect_instance *instance,
                     lofx_emitter_instance *em, lofx_pose pose) {
    lofx_block head;
    if (!em->is_strand_open) {
        return;
    }
    em->tip = v3(0, 0, 0);
    if (spawn_next_joint(world, instance, em, pose, &head)) {
        const lofx_block *last = &world->pool.blocks[em->chain.last];
        const lofx_vec3 youngest =
            drifted_position(deferred_drift(em), last, (em->chain.count - 1) % LOFX_BLOCK);
        const lofx_block *next = &head;
        em->tip = v3_sub(lane_vector(next->position, 0), youngest);
    }
    em->strand++;
    em->is_strand_open = false;
}

void lofx_instance_jump(const lofx_world *world, lofx_effect_instance *instance) {
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (em->emitter->desc->space == LOFX_SPACE_WORLD) {
            lofx_strand_end(world, instance, em, instance->stepped);
        }
    }
    instance->stepped = instance->pose;
}
