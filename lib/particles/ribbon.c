/* Ends a ribbon's strands, and builds its strip. */
#include "particles/ribbon.h"

#include "particles/strip.h"

/* ---- Strand ends ----
   Where a ribbon's strands end. Its particles are its joints, and the youngest may be a whole
   interval behind the emitter, so a strand is drawn on from there to where the next would be. */

static bool is_fed_steadily(const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    return (desc->rate.max > 0 || desc->rate_per_distance > 0) && !emitter->is_weather &&
           !emitter->is_tracer && !is_sweep(desc);
}

static bool spawn_next_joint(const lofx_world *world, const lofx_effect_instance *instance,
                             const lofx_emitter_instance *em, lofx_pose pose, lofx_block *head) {
    if (!em->is_strand_open || em->chain.count == 0 || !is_fed_steadily(em->emitter)) {
        return false;
    }
    pose = moves_with_effect(em->emitter->desc) ? instance->pose : pose;
    const lofx_births next = {.emitter = em->emitter,
                              .seed = em->seed,
                              .first_index = em->births,
                              .strand = em->strand,
                              .position = v3_sub(pose.position, instance->origin),
                              .orientation = pose.orientation,
                              .scale = instance->scale,
                              .speed_scale = instance->scale *
                                             emitter_multipliers(instance, em->emitter).speed,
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

/* ---- The strip ---- */

typedef struct ribbon {
    lofx_strip_builder strip;
    uint32_t strand; /* of its latest joint */
} ribbon;

/* The strand that ended last runs on to where its emitter then was. */
static void end_strand(ribbon *r) {
    const lofx_emitter_instance *em = r->strip.item->em;
    if (r->strip.joints > 0 && r->strand == ((em->strand - 1) & LOFX_STRAND_BITS) &&
        !v3_is_zero(em->tip)) {
        lofx_joint tip = r->strip.current;
        tip.center = v3_add(tip.center, em->tip);
        tip.guide = v3_add(tip.guide, em->tip);
        lofx_strip_join(&r->strip, &tip);
    }
    lofx_strip_end(&r->strip);
}

static void add_joints(ribbon *r, const lofx_draw_item *item, const lofx_block *block, int count) {
    const lofx_particle_kernels *kernels = r->strip.painter->world->kernels;
    lofx_sprite_data filled;
    const lofx_sprite_data *details = &filled;
    kernels->describe(item, block, count, &filled);
    kernels->apply_view(item, block, count, &filled);
    for (int i = 0; i < count; i++) {
        lofx_joint j = strip_joint(details, i);
        j.v = details->progress[i];
        j.guide = item->emitter->is_weather ? j.center : drifted_position(item->deferred, block, i);
        if ((block->seed[i] & LOFX_STRAND_BITS) != r->strand) {
            end_strand(r);
        }
        r->strand = block->seed[i] & LOFX_STRAND_BITS;
        lofx_strip_join(&r->strip, &j);
    }
}

void lofx_draw_ribbon(const lofx_painter *painter, const lofx_draw_item *item, lofx_reader *reader,
                      const lofx_outlines *outlines) {
    ribbon r = {.strip = strip_builder(painter, item, outlines)};
    while (reader_advance(reader)) {
        add_joints(&r, item, reader->block, reader->count);
    }
    lofx_block head;
    if (lofx_strand_head(painter->world, item->instance, item->em, &head)) {
        lofx_draw_item now = *item;
        now.deferred = NULL;
        add_joints(&r, &now, &head, 1);
    }
    end_strand(&r);
}
