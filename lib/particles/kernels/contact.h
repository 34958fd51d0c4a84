/* What a flat surface does to particles that have gone into it. Each meets it at its own moment
   within the step, so no frame rate changes a bounce. */
#ifndef LOFX_PARTICLES_KERNELS_CONTACT_H
#define LOFX_PARTICLES_KERNELS_CONTACT_H

#include "particles/kernels/drag.h"
#include "particles/kernels/settle.h"

/* Where a block was, `span` seconds before the state that it now holds. */
typedef struct track {
    LANES_ALIGNED lofx_lanes position[3];
    lofx_lanes velocity[3], span;
} track;

/* A block that has just moved. */
typedef struct impact {
    const lofx_motion *motion;
    lofx_block *block;
    int count;
    track *before;
    float radius;
    lofx_move_result *result;
    uint64_t bounced; /* the lanes that have, since this was cleared */
} impact;

/* One vector's way into a surface. Speeds are toward it. */
typedef struct descent {
    w3 normal;
    w3 outward; /* the way that a velocity must point, to take a particle out */
    wf speed_scale;
    wf depth, fall; /* the distance that it came nearer */
    wf first, last, approach_squared;
    wi crossed; /* the rest began on the surface, or inside */
} descent;

/* The path is taken for a parabola, along which the square of the speed grows evenly with the
   depth. This is that square at the surface. */
WIDE_INLINE wf approach_squared(const descent *d) {
    const wf beyond = wf_saturate(wf_divide(d->depth, wf_max(d->fall, wf_set(1e-12f))));
    const wf first = wf_select(d->crossed, d->first, wf_max(d->first, wf_set(0)));
    return wf_mix(wf_mul(d->last, d->last), wf_mul(first, first),
                  wf_select(d->crossed, beyond, wf_set(1)));
}

WIDE_INLINE wf speed_scale_now(const impact *c, int i) {
    const lofx_emitter *emitter = c->motion->emitter;
    const particles p = load_particles(c->block, i);
    return emitter->has_speed_curve
               ? ramp_at(&emitter->speed_scale, wf_mul(p.age, p.inverse_life), p.seed)
               : wf_set(1);
}

/* A particle flies against its velocity while its speed curve is below 0. */
WIDE_INLINE descent find_descent(const impact *c, int i, wf depth, w3 normal) {
    const wf speed_scale = speed_scale_now(c, i);
    const w3 outward =
        w3_scale(normal, wf_select(wf_less(speed_scale, wf_set(0)), wf_set(-1), wf_set(1)));
    const w3 back = w3_sub(LOAD3(c->before->position, i), LOAD3(c->block->position, i));
    const wf fall = w3_dot(back, normal);
    const wf first = wf_sub(wf_set(0), w3_dot(LOAD3(c->before->velocity, i), outward));
    const wf last = wf_sub(wf_set(0), w3_dot(LOAD3(c->block->velocity, i), outward));
    descent d = {.normal = normal,
                 .outward = outward,
                 .speed_scale = speed_scale,
                 .depth = depth,
                 .fall = fall,
                 .first = first,
                 .last = last,
                 .crossed = wi_and(wf_less(depth, fall), wf_less(wf_set(0), last))};
    d.approach_squared = approach_squared(&d);
    return d;
}

/* The moment at which one vector's particles met a surface. */
typedef struct contact {
    w3 normal, point, velocity;
    wf ago, approach, speed_scale;
    wi is_alive; /* then */
} contact;

WIDE_INLINE contact find_contact(const impact *c, int i, const descent *d) {
    const particles p = load_particles(c->block, i);
    const wf approach = wf_flush(wf_exact_root(wf_max(d->approach_squared, wf_set(0))));
    /* Each part of a parabola takes its length over its mean speed. */
    const wf late = wf_divide(wf_mul(d->depth, wf_add(d->first, d->last)),
                              wf_max(wf_mul(d->fall, wf_add(d->last, approach)), wf_set(1e-20f)));
    const wf fraction = wf_select(d->crossed, wf_flush(wf_saturate(late)), wf_set(1));
    const wf ago = wf_mul(fraction, wf_load(c->before->span + i));

    const w3 back = w3_sub(LOAD3(c->before->position, i), p.position);
    const w3 change = w3_sub(LOAD3(c->before->velocity, i), p.velocity);
    const wf bow = wf_mul(wf_scale(wf_mul(ago, wf_complement(fraction)), 0.5f), d->speed_scale);
    const w3 along = w3_across(w3_add_scaled(w3_scale(back, fraction), change, bow), d->normal);
    const w3 sliding = w3_across(w3_add_scaled(p.velocity, change, fraction), d->normal);
    return (contact){.normal = d->normal,
                     .point = w3_add(p.position, w3_add_scaled(along, d->normal, d->depth)),
                     .velocity = w3_sub_scaled(w3_flush(sliding), d->outward, approach),
                     .ago = ago,
                     .approach = approach,
                     .speed_scale = d->speed_scale,
                     .is_alive = wf_less(wf_mul(wf_sub(p.age, ago), p.inverse_life), wf_set(1))};
}

WIDE_INLINE void store3_where(lofx_lanes *streams, int i, wi lanes, w3 value) {
    store3(streams, i, w3_select(lanes, w3_flush(value), LOAD3(streams, i)));
}

WIDE_INLINE void store_where(float *stream, wi lanes, wf value) {
    wf_store(stream, wf_select(lanes, value, wf_load(stream)));
}

WIDE_SHARED void describe_hit(lofx_move_result *result, int i, wi hit, const contact *at,
                              wf since) {
    store3_where(result->position, i, hit, at->point);
    store3_where(result->velocity, i, hit, at->velocity);
    store3_where(result->normal, i, hit, at->normal);
    store_where(result->since_hit + i, hit, since);
}

/* Ends the path there, so that another surface can only take a particle sooner. One that was born
   inside and is on its way out is spared, as it would be by a step long enough to get it out. */
WIDE_SHARED void end_path(const impact *c, int i, wf depth, w3 normal) {
    const descent d = find_descent(c, i, depth, normal);
    const contact at = find_contact(c, i, &d);
    wi hit =
        wi_and(wi_and(wf_less(wf_set(0), depth), at.is_alive), wi_not(wf_less(d.last, wf_set(0))));
    if (c->motion->emitter->desc->collision.response == LOFX_RESPONSE_STICK) {
        hit = wi_and(hit, wf_less(wf_set(0), wf_load(c->before->span + i))); /* not stuck already */
    } else {
        c->result->dead |= lane_bits(hit, i);
    }
    c->result->hit |= lane_bits(hit, i);
    if (c->motion->emitter->triggers) {
        describe_hit(c->result, i, hit, &at, wf_add(wf_load(c->result->since_hit + i), at.ago));
    }
    store3_where(c->block->position, i, hit, at.point);
    store3_where(c->block->velocity, i, hit, at.velocity);
    store_where(c->before->span + i, hit, wf_sub(wf_load(c->before->span + i), at.ago));
}

/* Friction takes sliding speed in proportion to the impulse, as Coulomb's does. */
WIDE_INLINE w3 rebound(const contact *at, w3 outward, float friction, wf rise) {
    const w3 slide = w3_flush(w3_add_scaled(at->velocity, outward, at->approach));
    const wf loss = wf_scale(wf_add(at->approach, rise), friction);
    const wf speed = wf_exact_root(wf_max(w3_dot(slide, slide), wf_set(1e-30f)));
    const wf kept = wf_max(wf_complement(wf_divide(loss, speed)), wf_set(0));
    return w3_add_scaled(w3_scale(slide, kept), outward, rise);
}

/* The track begins anew at the contact. But after a hop off a plane it becomes the mirror image of
   the path so far, so that the other plane of a corner can still be met sooner. */
WIDE_INLINE void retrace(track *before, int i, wi hit, wi mirrored, const contact *at, w3 kick) {
    const wf span = wf_load(before->span + i);
    const w3 image = w3_sub_scaled(LOAD3(before->position, i), kick,
                                   wf_mul(wf_sub(span, at->ago), at->speed_scale));
    const w3 velocity = w3_select(mirrored, LOAD3(before->velocity, i), at->velocity);
    store3_where(before->position, i, hit, w3_select(mirrored, image, at->point));
    store3_where(before->velocity, i, hit, w3_add(velocity, kick));
    store_where(before->span + i, hit, wf_select(mirrored, span, at->ago));
}

/* Motion is linear, so the kick's own path is added to the step that was taken without it. A hop
   that is shorter than the longest step is not taken, so none lands within the step that began it.
   Returns the depth that is left. */
WIDE_SHARED wf bounce(impact *c, int i, wi hit, const descent *d, bool is_flat) {
    const lofx_emitter_desc *desc = c->motion->emitter->desc;
    const particles p = load_particles(c->block, i);
    contact at = find_contact(c, i, d);
    hit = wi_and(hit, at.is_alive);
    const wf drag = seed_random_in(desc->drag, p.seed, RANDOM_DRAG);
    const wf span = wf_load(c->before->span + i);
    const wf rise = wf_scale(at.approach, f_flush(desc->collision.bounce));
    const wf pulled = wf_mul_add(wf_mul(drag, at.approach), span, wf_sub(d->last, d->first));
    const wi hops = wf_less(wf_scale(pulled, LOFX_LONGEST_STEP / 2), wf_mul(rise, span));
    const w3 after = rebound(&at, d->outward, desc->collision.friction, wf_keep(hops, rise));
    const w3 kick = w3_sub(after, at.velocity);
    const wide_terms terms = solve_drag(drag, at.ago, desc->drag.max * c->motion->dt);
    const w3 offset = w3_scale(kick, wf_mul(terms.reach, at.speed_scale));
    store3_where(c->block->position, i, hit, w3_add(p.position, offset));
    store3_where(c->block->velocity, i, hit, w3_add_scaled(p.velocity, kick, terms.decay));
    retrace(c->before, i, hit, is_flat ? hops : wi_set(0), &at, kick);
    c->bounced |= lane_bits(hit, i);
    c->result->hit |= lane_bits(hit, i);
    if (c->motion->emitter->triggers) {
        at.velocity = after;
        describe_hit(c->result, i, hit, &at, at.ago);
    }
    return wf_sub(d->depth, wf_keep(hit, w3_dot(offset, d->normal)));
}

/* Friction was more than enough, by `spare`, so they stopped part of the way along the track. */
WIDE_INLINE w3 stop(const impact *c, int i, wi stopped, w3 normal, wf spare, wf half) {
    const track *before = c->before;
    const w3 entry = w3_flush(w3_across(LOAD3(before->velocity, i), normal));
    const wf square = w3_dot(entry, entry);
    wf moving = wf_set(0);
    if (wi_mask_bits(wi_and(stopped, wf_less(wf_set(0), square)))) {
        const wf speed = wf_exact_root(square);
        moving = wf_divide(speed, wf_max(wf_add(speed, spare), wf_set(1e-12f)));
    }
    if (c->motion->emitter->can_settle) {
        settle(c->motion->emitter, c->block, i, stopped,
               wf_mul(wf_load(before->span + i), wf_complement(moving)));
    }
    const w3 back = w3_sub(LOAD3(before->position, i), LOAD3(c->block->position, i));
    return w3_add_scaled(w3_across(back, normal), entry, wf_mul(half, moving));
}

/* Holds up the lanes that are still inside, and takes back the way that friction would not have
   let them slide. */
WIDE_INLINE void slide(const impact *c, int i, wi inside, wf depth, const descent *d) {
    const w3 velocity = LOAD3(c->block->velocity, i);
    const wf rise = w3_dot(velocity, d->outward);
    const wf press = wf_max(wf_sub(wf_set(0), rise), wf_set(0));
    const w3 sliding = w3_flush(w3_sub_scaled(velocity, d->outward, rise));
    const wf speed = wf_exact_root(w3_dot(sliding, sliding));
    const wf loss = wf_scale(press, f_flush(c->motion->emitter->desc->collision.friction));
    const wf spare = wf_sub(loss, speed);
    const wi stopped = wi_and(inside, wf_less(wf_set(0), spare));
    const wf half = wf_mul(wf_scale(wf_load(c->before->span + i), 0.5f), d->speed_scale);
    const w3 lost =
        w3_scale(sliding, wf_divide(wf_min(loss, speed), wf_max(speed, wf_set(1e-15f))));
    w3 undone = w3_scale(lost, wf_sub(wf_set(0), half));
    w3 after = w3_sub(w3_add_scaled(velocity, d->outward, press), lost);
    if (wi_mask_bits(stopped)) {
        undone = w3_select(stopped, stop(c, i, stopped, d->normal, spare, half), undone);
        after = w3_select(stopped, w3_set(v3(0, 0, 0)), after);
    }
    store3_where(c->block->position, i, inside,
                 w3_add(LOAD3(c->block->position, i), w3_add_scaled(undone, d->normal, depth)));
    store3_where(c->block->velocity, i, inside, after);
}

/* For the lanes of one vector whose depth is above 0. Only an approach faster than any hop that is
   not taken is a hit, so resting reports none. */
WIDE_SHARED void respond(impact *c, int i, const float *depths, lofx_lanes *normals, bool is_flat) {
    const w3 normal = LOAD3(normals, i);
    if (c->motion->emitter->desc->collision.response != LOFX_RESPONSE_BOUNCE) {
        end_path(c, i, wf_load(depths + i), normal);
        return;
    }
    const descent d = find_descent(c, i, wf_load(depths + i), normal);
    const wf span = wf_load(c->before->span + i);
    const wf gentle = wf_scale(wf_max(wf_sub(d.last, d.first), wf_set(0)), LOFX_LONGEST_STEP / 2);
    const wi touching = wf_less(wf_set(0), d.depth);
    const wi hit = wi_and(touching, wf_less(wf_offset(wf_mul(gentle, gentle), 1e-24f),
                                            wf_mul(d.approach_squared, wf_mul(span, span))));
    const wf depth = wi_mask_bits(hit) ? bounce(c, i, hit, &d, is_flat) : d.depth;
    const wi inside = wi_and(touching, wf_less(wf_set(0), depth));
    if (wi_mask_bits(inside)) {
        slide(c, i, inside, depth, &d);
    }
}

#endif
