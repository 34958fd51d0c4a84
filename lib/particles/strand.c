/* Where a ribbon's strands end. Its particles are its joints, and the youngest may be a whole
   interval behind the emitter, so a strand is drawn on from there to where the next would be. */
#include "particles/world.h"

static bool is_fed_steadily(const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    return (desc->rate.max > 0 || desc->rate_per_distance > 0) && !emitter->is_weather &&
           !emitter->is_tracer;
}

static bool bear_next(const lofx_world *world, const lofx_playing *playing,
                      const lofx_source *source, lofx_pose pose, lofx_block *head) {
    if (!source->is_strand_open || source->chain.count == 0 || !is_fed_steadily(source->emitter)) {
        return false;
    }
    pose = source->emitter->desc->space == LOFX_SPACE_LOCAL ? playing->pose : pose;
    const lofx_births next = {.emitter = source->emitter,
                              .seed = source->seed,
                              .first_index = source->births,
                              .strand = source->strand,
                              .position = v3_sub(pose.position, playing->origin),
                              .orientation = pose.orientation,
                              .scale = playing->scale,
                              .mirror = playing->mirror,
                              .shares = source->schedule.shares};
    lofx_lanes times;
    world->kernels->spawn(&next, head, 1, times);
    return true;
}

bool lofx_strand_head(const lofx_world *world, const lofx_playing *playing,
                      const lofx_source *source, lofx_block *head) {
    return source->schedule.emitting && bear_next(world, playing, source, playing->stepped, head);
}

void lofx_strand_end(const lofx_world *world, const lofx_playing *playing, lofx_source *source,
                     lofx_pose pose) {
    lofx_block head;
    if (!source->is_strand_open) {
        return;
    }
    source->tip = v3(0, 0, 0);
    if (bear_next(world, playing, source, pose, &head)) {
        const lofx_block *last = &world->pool.blocks[source->chain.last];
        const lofx_vec3 youngest =
            drifted_position(source_owed(source), last, (source->chain.count - 1) % LOFX_BLOCK);
        const lofx_block *next = &head;
        source->tip = v3_sub(lane_vector(next->position, 0), youngest);
    }
    source->strand++;
    source->is_strand_open = false;
}

void lofx_playing_jump(const lofx_world *world, lofx_playing *playing) {
    for (lofx_source *source = playing->sources; source; source = source->next) {
        if (source->emitter->desc->space == LOFX_SPACE_WORLD) {
            lofx_strand_end(world, playing, source, playing->stepped);
        }
    }
    playing->stepped = playing->pose;
}
