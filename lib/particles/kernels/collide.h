/* Bouncing off, or dying on, planes, spheres and the game's ground. */
#ifndef LOFX_PARTICLES_KERNELS_COLLIDE_H
#define LOFX_PARTICLES_KERNELS_COLLIDE_H

#include "particles/kernels/stages.h"

/* A block that has just moved. */
typedef struct impact {
    const lofx_motion *motion;
    lofx_block *block;
    int count;
    lofx_lanes *start; /* the positions before the move, if needs_path() */
    float radius;
    lofx_outcome *outcome;
} impact;

/* Friction takes sliding speed in proportion to the impulse, as Coulomb's does. A fixed share for
   each contact would stop a sliding particle sooner at a higher frame rate. */
WIDE_INLINE w3 bounced(const lofx_collision *collision, w3 velocity, w3 normal, wf approach,
                       wi hard) {
    const w3 slide = w3_flush(w3_across(velocity, normal));
    const wf rebound = wf_keep(hard, wf_scale(approach, collision->bounce));
    const wf loss = wf_scale(wf_add(approach, rebound), collision->friction);
    const wf kept =
        wf_max(wf_complement(wf_mul(loss, wf_inverse_root(w3_dot(slide, slide)))), wf_set(0));
    return w3_flush(w3_add_scaled(w3_scale(slide, kept), normal, rebound));
}

typedef struct contact {
    w3 point, normal;
} contact;

/* Puts the `touching` lanes at the contact. Only a contact faster than gravity gives in a step or
   two is a hit, or a resting particle would hop, and report one, every frame. */
WIDE_SHARED void respond(const impact *c, int i, wi touching, const contact *at) {
    const w3 normal = at->normal;
    const lofx_collision *collision = &c->motion->emitter->desc->collision;
    wi hit = touching;
    store3(c->block->position, i,
           w3_select(touching, w3_flush(at->point), LOAD3(c->block->position, i)));
    if (collision->response == LOFX_RESPONSE_DIE) {
        c->outcome->dead |= lane_bits(touching, i);
    } else {
        const w3 velocity = LOAD3(c->block->velocity, i);
        const wf approach = wf_sub(wf_set(0), w3_dot(velocity, normal));
        const wf resting =
            wf_scale(wf_abs(w3_dot(w3_set(c->motion->gravity), normal)), 2 * c->motion->dt);
        const wi approaching = wi_and(touching, wf_less(wf_set(0), approach));
        hit = wi_and(touching, wf_less(resting, approach));
        store3(
            c->block->velocity, i,
            w3_select(approaching, bounced(collision, velocity, normal, approach, hit), velocity));
    }
    c->outcome->hit |= lane_bits(hit, i);
    if (c->motion->emitter->triggers) {
        store3(c->outcome->normal, i, w3_select(hit, normal, LOAD3(c->outcome->normal, i)));
    }
}

/* For lanes that are `depth` inside a flat surface. One that dies goes back along its path to
   where it crossed; one that bounces keeps its progress along the surface. */
static inline void leave_flat(const impact *c, int i, wf depth, w3 normal) {
    const wi touching = wf_less(wf_set(0), depth);
    w3 position = LOAD3(c->block->position, i);
    if (c->motion->emitter->desc->collision.response == LOFX_RESPONSE_DIE) {
        const w3 back = w3_sub(LOAD3(c->start, i), position);
        const wf rise = w3_dot(back, normal);
        const wf share = wf_saturate(wf_mul(depth, wf_reciprocal(wf_max(rise, wf_set(1e-12f)))));
        position = w3_add_scaled(position, back, share);
        depth = wf_sub(depth, wf_mul(rise, share));
    }
    respond(c, i, touching, &(contact){w3_add_scaled(position, normal, depth), normal});
}

/* Which vectors touch is hard to predict, so they are listed first, without a branch. */
WIDE_SHARED void meet_flat(const impact *c, const float *depths, lofx_lanes *normals) {
    uint8_t touching[LOFX_BLOCK];
    int count = 0;
    WIDE_EACH (i, c->count) {
        touching[count] = (uint8_t)i;
        count += wi_mask_bits(wf_less(wf_set(0), wf_load(depths + i))) != 0;
    }
    for (const uint8_t *i = touching; i < touching + count; i++) {
        leave_flat(c, *i, wf_load(depths + *i), LOAD3(normals, *i));
    }
}

static inline void meet_plane(const impact *c, const lofx_collider *plane) {
    const w3 normal = w3_set(plane->normal);
    const wf level = wf_set(v3_dot(plane->position, plane->normal) + c->radius);
    const lofx_block *block = c->block;
    LANES_ALIGNED lofx_lanes depths;
    LANES_ALIGNED lofx_lanes normals[3];
    WIDE_EACH (i, c->count) {
        wf_store(depths + i, wf_sub(level, w3_dot(LOAD3(block->position, i), normal)));
        store3(normals, i, normal);
    }
    meet_flat(c, depths, normals);
}

/* Tests the whole path, so that a fast particle cannot pass through a small sphere. */
static inline void meet_sphere(const impact *c, const lofx_collider *sphere) {
    const w3 center = w3_set(sphere->position);
    const float radius = sphere->radius + c->radius;
    const wf square = wf_set(radius * radius);
    WIDE_EACH (i, c->count) {
        const w3 start = w3_sub(LOAD3(c->start, i), center);
        const w3 end = w3_sub(LOAD3(c->block->position, i), center);
        const w3 path = w3_flush(w3_sub(end, start));
        const wf inverse = wf_reciprocal(wf_max(w3_dot(path, path), wf_set(1e-20f)));
        const wf closest = wf_mul(wf_sub(wf_set(0), w3_dot(start, path)), inverse);
        const w3 nearest = w3_add_scaled(start, path, wf_saturate(closest));
        const wf inside = wf_sub(square, w3_dot(nearest, nearest));
        const wi leaving = wi_and(wf_less(closest, wf_set(0)), wf_less(square, w3_dot(end, end)));
        const wi touching = wi_and(wf_less(wf_set(0), inside), wi_not(leaving));
        if (wi_mask_bits(touching)) {
            const w3 miss = w3_add_scaled(start, path, closest);
            const wf half_chord =
                wf_root(wf_mul(wf_max(wf_sub(square, w3_dot(miss, miss)), wf_set(0)), inverse));
            const wf entry = wf_sub(closest, half_chord);
            /* One that began on the surface slides on; one at the very centre leaves upward. */
            const wi began_outside = wf_less(wf_scale(square, 1.001f), w3_dot(start, start));
            const w3 point = w3_select(began_outside, w3_add_scaled(start, path, entry), end);
            const w3 normal =
                w3_unit(w3_add_scaled(point, w3_set(c->motion->surfaces->up), wf_set(1e-10f)));
            respond(c, i, touching,
                    &(contact){w3_add_scaled(center, normal, wf_set(radius)), normal});
        }
    }
}

WIDE_SHARED void meet_colliders(const impact *c, const lofx_collider *colliders, int count) {
    for (int i = 0; i < count; i++) {
        (colliders[i].type == LOFX_COLLIDER_PLANE ? meet_plane : meet_sphere)(c, &colliders[i]);
    }
}

static inline void meet_ground(const impact *c, const lofx_surfaces *surfaces) {
    const w3 up = w3_set(surfaces->up);
    LANES_ALIGNED lofx_lanes heights;
    LANES_ALIGNED lofx_lanes normals[3];
    for (int i = 0; i < LOFX_BLOCK; i += WIDE_LANES) {
        wf_store(heights + i, wf_set(-INFINITY));
        store3(normals, i, up);
    }
    const lofx_block *block = c->block;
    const lofx_ground_query query = {
        c->count, block->position[0], block->position[1], block->position[2],
        heights,  normals[0],         normals[1],         normals[2]};
    surfaces->ground.query(surfaces->ground.user, &query);
    WIDE_EACH (i, c->count) {
        /* An answer that is not finite counts as no ground. */
        const w3 normal = LOAD3(normals, i);
        const wf below = wf_sub(wf_load(heights + i), w3_dot(LOAD3(block->position, i), up));
        const wf depth = wf_offset(wf_mul(below, w3_dot(normal, up)), c->radius);
        wf_store(heights + i, wf_keep(wf_less(wf_abs(depth), wf_set(LOFX_FAR)), depth));
    }
    meet_flat(c, heights, normals);
}

static inline bool has_sphere(const lofx_collider *colliders, int count) {
    bool found = false;
    for (int i = 0; i < count; i++) {
        found |= colliders[i].type == LOFX_COLLIDER_SPHERE;
    }
    return found;
}

static inline bool needs_path(const lofx_motion *motion) {
    const lofx_collision *collision = &motion->emitter->desc->collision;
    return collision->response == LOFX_RESPONSE_DIE ||
           has_sphere(collision->colliders, collision->collider_count) ||
           has_sphere(motion->surfaces->colliders, motion->surfaces->collider_count);
}

static inline void collide(const impact *c) {
    const lofx_surfaces *surfaces = c->motion->surfaces;
    if (c->motion->emitter->triggers) {
        memset(c->outcome->normal, 0, sizeof c->outcome->normal);
    }
    meet_colliders(c, c->motion->own_colliders, c->motion->emitter->desc->collision.collider_count);
    meet_colliders(c, surfaces->colliders, surfaces->collider_count);
    if (surfaces->ground.query) {
        meet_ground(c, surfaces);
    }
}

#endif
