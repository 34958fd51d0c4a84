/* Finds the particles that have gone into planes, spheres and the game's ground. */
#ifndef LOFX_PARTICLES_KERNELS_COLLIDE_H
#define LOFX_PARTICLES_KERNELS_COLLIDE_H

#include "particles/kernels/contact.h"
#include "particles/kernels/stages.h"

WIDE_INLINE void begin_track(track *before, int i, const particles *p, wf span) {
    store3(before->position, i, p->position);
    store3(before->velocity, i, p->velocity);
    wf_store(before->span + i, span);
}

/* A few lanes of a block, side by side in one vector. */
typedef struct gathered {
    lofx_block block;
    track before;
    lofx_lanes depths, normals[3];
} gathered;

/* Copies what a contact can change. */
WIDE_INLINE void copy_lane(lofx_block *to, track *to_track, int at, const lofx_block *from,
                           const track *from_track, int lane) {
    WIDE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        to->position[axis][at] = from->position[axis][lane];
        to->velocity[axis][at] = from->velocity[axis][lane];
        to_track->position[axis][at] = from_track->position[axis][lane];
        to_track->velocity[axis][at] = from_track->velocity[axis][lane];
    }
    to->inverse_life[at] = from->inverse_life[lane];
    to_track->span[at] = from_track->span[lane];
}

/* Contacts are long, and usually a lane here and a lane there, so one vector does for several. It
   begins as the block's first, with no depth, so that its spare lanes hold harmless numbers. */
static inline void respond_gathered(impact *c, uint64_t lanes, const float *depths,
                                    lofx_lanes *normals) {
    gathered g;
    lofx_move_result result;
    const particles first = load_particles(c->block, 0);
    store_motion(&g.block, 0, &first);
    wf_store(g.block.inverse_life, first.inverse_life);
    wi_store(g.block.seed, first.seed);
    begin_track(&g.before, 0, &first, wf_load(c->before->span));
    store3(g.normals, 0, LOAD3(normals, 0));
    wf_store(g.depths, wf_set(0));
    int count = 0;
    for (uint64_t left = lanes; left; left &= left - 1, count++) {
        const int lane = lowest_lane(left);
        copy_lane(&g.block, &g.before, count, c->block, c->before, lane);
        g.block.age[count] = c->block->age[lane];
        g.block.seed[count] = c->block->seed[lane];
        g.depths[count] = depths[lane];
        WIDE_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            g.normals[axis][count] = normals[axis][lane];
        }
    }
    result.hit = result.dead = 0;
    impact few = {c->motion, &g.block, count, &g.before, c->radius, &result, 0};
    respond(&few, 0, g.depths, g.normals, true);
    for (int at = 0; lanes; lanes &= lanes - 1, at++) {
        const int lane = lowest_lane(lanes);
        copy_lane(c->block, c->before, lane, &g.block, &g.before, at);
        c->result->hit |= (result.hit >> at & 1) << lane;
        c->result->dead |= (result.dead >> at & 1) << lane;
        c->bounced |= (few.bounced >> at & 1) << lane;
    }
}

/* Which vectors touch is hard to predict, so they are listed first, without a branch. */
WIDE_SHARED void meet_flat(impact *c, const float *depths, lofx_lanes *normals) {
    uint8_t touching[LOFX_BLOCK];
    uint64_t lanes = 0;
    int count = 0;
    WIDE_EACH (i, c->count) {
        const uint64_t inside = lane_bits(wf_less(wf_set(0), wf_load(depths + i)), i);
        touching[count] = (uint8_t)i;
        count += inside != 0;
        lanes |= inside;
    }
    lanes &= first_lanes(c->count);
    if (count > 1 && !c->motion->emitter->triggers && count_lanes(lanes) <= WIDE_LANES) {
        respond_gathered(c, lanes, depths, normals);
        return;
    }
    for (const uint8_t *i = touching; i < touching + count; i++) {
        respond(c, *i, depths, normals, true);
    }
}

static inline void meet_plane(impact *c, const lofx_collider *plane) {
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

/* Tests the whole path, so that a fast particle cannot pass through a small sphere. Where it
   enters, it meets the plane that touches the sphere there. */
static inline void meet_sphere(impact *c, const lofx_collider *sphere) {
    const w3 center = w3_set(sphere->position);
    const float radius = sphere->radius + c->radius;
    const wf square = wf_set(radius * radius);
    LANES_ALIGNED lofx_lanes depths;
    LANES_ALIGNED lofx_lanes normals[3];
    WIDE_EACH (i, c->count) {
        const w3 start = w3_sub(LOAD3(c->before->position, i), center);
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
            const wi goes_through =
                wi_or(wf_less(square, w3_dot(end, end)), wf_less(w3_dot(start, end), wf_set(0)));
            const w3 point = w3_select(began_outside, w3_add_scaled(start, path, entry),
                                       w3_select(goes_through, start, end));
            const w3 normal =
                w3_unit(w3_add_scaled(point, w3_set(c->motion->surfaces->up), wf_set(1e-10f)));
            store3(normals, i, normal);
            wf_store(depths + i, wf_keep(touching, wf_sub(wf_set(radius), w3_dot(end, normal))));
            respond(c, i, depths, normals, false);
        }
    }
}

/* Meets the emitter's colliders of one type, and the world's. Returns how many there are. */
WIDE_SHARED int meet_colliders(impact *c, lofx_collider_type type) {
    const lofx_motion *motion = c->motion;
    const int own = motion->emitter->desc->collision.collider_count;
    int met = 0;
    for (int i = 0; i < own + motion->surfaces->collider_count; i++) {
        const lofx_collider *collider =
            i < own ? &motion->own_colliders[i] : &motion->surfaces->colliders[i - own];
        if (collider->type == type) {
            lofx_collider placed = *collider;
            placed.position = i < own ? placed.position : v3_sub(placed.position, motion->origin);
            (type == LOFX_COLLIDER_PLANE ? meet_plane : meet_sphere)(c, &placed);
            met++;
        }
    }
    return met;
}

static inline void meet_ground(impact *c, const lofx_surfaces *surfaces) {
    const w3 up = w3_set(surfaces->up);
    LANES_ALIGNED lofx_lanes heights;
    LANES_ALIGNED lofx_lanes normals[3];
    for (int i = 0; i < LOFX_BLOCK; i += WIDE_LANES) {
        wf_store(heights + i, wf_set(-INFINITY));
        store3(normals, i, up);
    }
    const lofx_block *block = c->block;
    const lofx_vec3 origin = c->motion->origin;
    LANES_ALIGNED lofx_lanes places[3];
    WIDE_EACH (i, c->count) {
        store3(places, i, w3_add(LOAD3(block->position, i), w3_set(origin)));
    }
    const lofx_ground_query query = {c->count, places[0],  places[1],  places[2],
                                     heights,  normals[0], normals[1], normals[2]};
    surfaces->ground.query(surfaces->ground.user, &query);
    WIDE_EACH (i, c->count) {
        /* An answer that is not finite counts as no ground. */
        const w3 normal = LOAD3(normals, i);
        const wf below = wf_sub(wf_offset(wf_load(heights + i), -v3_dot(origin, surfaces->up)),
                                w3_dot(LOAD3(block->position, i), up));
        const wf depth = wf_offset(wf_mul(below, w3_dot(normal, up)), c->radius);
        wf_store(heights + i, wf_keep(wf_less(wf_abs(depth), wf_set(LOFX_FAR)), depth));
    }
    meet_flat(c, heights, normals);
}

static inline void clear_hits(lofx_move_result *result, int count) {
    fill3(result->position, count, v3(0, 0, 0));
    fill3(result->velocity, count, v3(0, 0, 0));
    fill3(result->normal, count, v3(0, 0, 0));
    memset(result->since_hit, 0, sizeof result->since_hit);
}

/* Spheres come first, because they need the true path. One plane may throw a particle into another
   that it has already passed, so planes are tried again. */
WIDE_SHARED void collide(impact *c) {
    enum { MOST_ROUNDS = 3 };
    if (c->motion->emitter->triggers) {
        clear_hits(c->result, c->count);
    }
    if (c->motion->has_spheres) {
        meet_colliders(c, LOFX_COLLIDER_SPHERE);
    }
    for (int round = 0; round < MOST_ROUNDS; round++) {
        c->bounced = 0;
        if (meet_colliders(c, LOFX_COLLIDER_PLANE) < 2 || !(c->bounced & first_lanes(c->count))) {
            break;
        }
    }
    if (c->motion->surfaces->ground.query) {
        meet_ground(c, c->motion->surfaces);
    }
}

#endif
