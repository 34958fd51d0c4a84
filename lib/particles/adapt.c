#include "particles/adapt.h"

#include "particles/schedule.h"

void lofx_emitter_instance_fit(lofx_world *world, lofx_emitter_instance *em) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    lofx_pool_truncate(&world->pool, &em->chain,
                       i_min(em->chain.count,
                             is_sweep(desc) ? i_min(desc->capacity, LOFX_BLOCK) : desc->capacity));
    if (em->deferred_steps && !em->emitter->can_defer) {
        for (lofx_reader r = chain_reader(&world->pool, &em->chain); reader_advance(&r);) {
            world->kernels->drift(r.block, r.count, &em->deferred);
        }
        em->deferred_steps = 0;
    }
    lofx_schedule_fit(em);
}

static bool is_ribbon(const lofx_emitter *emitter) {
    return emitter->desc->facing == LOFX_FACING_RIBBON;
}

/* The particles of a new ribbon become one strand. */
static void adapt_strand(const lofx_pool *pool, lofx_emitter_instance *em) {
    em->is_strand_open = is_ribbon(em->emitter) && em->chain.count > 0;
    em->tip = v3(0, 0, 0);
    for (lofx_reader r = chain_reader(pool, &em->chain);
         em->is_strand_open && reader_advance(&r);) {
        for (int i = 0; i < r.count; i++) {
            r.block->seed[i] ^= (r.block->seed[i] ^ em->strand) & LOFX_STRAND_BITS;
        }
    }
}

static bool script_differs(const lofx_emitter *old, const lofx_emitter *now) {
    return DESC_DIFFERS(old->desc, now->desc, orbit) ||
           DESC_DIFFERS(old->desc, now->desc, course) || old->is_tracer != now->is_tracer ||
           old->desc->planar != now->desc->planar || !v3_equal(old->direction, now->direction);
}

/* Ribbons and tracers rewrite the bits that hold a normal, and each space has its own axes. */
static bool keeps_normals(const lofx_emitter_change *change) {
    return !is_ribbon(change->now) && !change->retimes_tracers &&
           moves_with_effect(change->old->desc) == moves_with_effect(change->now->desc);
}

void lofx_emitter_instance_adapt(lofx_world *world, const lofx_effect_instance *instance,
                                 lofx_emitter_instance *em, const lofx_emitter *old) {
    const lofx_emitter *now = em->emitter;
    const bool is_local = moves_with_effect(now->desc);
    const lofx_emitter_change change = {
        .old = old,
        .now = now,
        .orientation = (is_local ? instance->pose : instance->stepped).orientation,
        .mirror = instance->mirror,
        .scale = instance->scale,
        .script_differs = script_differs(old, now),
        .retimes_tracers =
            now->is_tracer && (!old->is_tracer || DESC_DIFFERS(old->desc, now->desc, lifetime))};
    if (old->desc->facing != now->desc->facing &&
        !(has_births(old->desc) && has_births(now->desc))) {
        lofx_pool_truncate(&world->pool, &em->chain, 0); /* points and particles are not alike */
        em->is_strand_open = false;
    }
    lofx_schedule_adapt(instance, em, old->desc);
    lofx_emitter_instance_fit(world, em);
    for (lofx_reader r = chain_reader(&world->pool, &em->chain); reader_advance(&r);) {
        world->kernels->adapt(&change, r.block, r.count);
    }
    em->has_normals &= keeps_normals(&change);
    if (now->keeps_order && !old->keeps_order) {
        lofx_pool_sort_by_age(&world->pool, &em->chain);
    }
    if (is_ribbon(now) != is_ribbon(old)) {
        adapt_strand(&world->pool, em);
    }
}
