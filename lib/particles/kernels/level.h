/* Particles in a level. Its grid clears most of a block, or gives them a plane, a vector at a time.
   The rest are swept one by one. Each touch becomes a plane for contact.h, and whatever that moved
   is swept again from where it touched, so no particle ends beyond a surface. */
#ifndef LOFX_PARTICLES_KERNELS_LEVEL_H
#define LOFX_PARTICLES_KERNELS_LEVEL_H

#include "particles/kernels/collide.h"
#include "particles/kernels/stick.h"

/* A block's way through the level in one step. */
typedef struct passage {
    LANES_ALIGNED lofx_lanes safe[3]; /* the latest place that each is known to have reached */
    lofx_lanes left;                  /* the seconds from then to the end of the step */
    lofx_lanes depths, normals[3];
    lofx_lanes cells[3];                       /* the one that each began in */
    lofx_lanes surface_velocities[3];          /* only of the lanes that are `on_movers` */
    const lofx_body_state *bodies[LOFX_BLOCK]; /* that they touched last */
    uint64_t on_movers, on_bodies, on_fixed;   /* on_fixed: at any time in the step */
    uint64_t began_still;
    bool are_newborn;
} passage;

/* ---- Rest ----
   A particle that friction has held still for a whole step stays so until something changes. The x
   of its velocity is then -0, which no step gives, and it is not swept. */

WIDE_SHARED uint64_t find_still(const lofx_lanes *velocities, int count, bool only_resting) {
    uint64_t lanes = 0;
    WIDE_EACH (i, count) {
        const w3 velocity = LOAD3(velocities, i);
        const wi is_marked = wf_less(wf_from_int(wf_bits(velocity.x)), wf_set(-2.147e9f));
        const wi is_still = wf_less(w3_dot(velocity, velocity), wf_set(1e-30f));
        lanes |= lane_bits(only_resting ? wi_and(is_marked, is_still) : is_still, i);
    }
    return lanes & first_lanes(count);
}

static inline void keep_resting(const impact *c, uint64_t lanes) {
    for (; lanes; lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        for (int axis = 0; axis < 3; axis++) {
            c->block->position[axis][lane] = c->before->position[axis][lane];
            c->block->velocity[axis][lane] = c->before->velocity[axis][lane];
        }
    }
}

/* ---- Sorting out the lanes that need no sweep ---- */

WIDE_INLINE wf w3_largest(w3 a) { return wf_max(wf_max(wf_abs(a.x), wf_abs(a.y)), wf_abs(a.z)); }

/* How far a particle may be from a surface that it touches. */
static inline float touching_distance(const impact *c, lofx_box where) {
    return c->radius + 2 * (c->motion->level_step.skin + 2 * box_rounding(where));
}

/* The lanes whose paths come near a box, which is in the level's frame. */
WIDE_SHARED uint64_t find_near(const impact *c, const passage *p, lofx_box box) {
    box = box_moved(box_grown(box, touching_distance(c, box)),
                    v3_scale(c->motion->level_step.offset, -1));
    const w3 low = w3_set(box.min);
    const w3 high = w3_set(box.max);
    uint64_t lanes = 0;
    WIDE_EACH (i, c->count) {
        const w3 a = LOAD3(p->safe, i);
        const w3 b = LOAD3(c->block->position, i);
        const wi x = wi_and(wf_less(low.x, wf_max(a.x, b.x)), wf_less(wf_min(a.x, b.x), high.x));
        const wi y = wi_and(wf_less(low.y, wf_max(a.y, b.y)), wf_less(wf_min(a.y, b.y), high.y));
        const wi z = wi_and(wf_less(low.z, wf_max(a.z, b.z)), wf_less(wf_min(a.z, b.z), high.z));
        lanes |= lane_bits(wi_and(wi_and(x, y), z), i);
    }
    return lanes & first_lanes(c->count);
}

/* Round all of a block's paths, and perhaps more, in the level's frame. */
static inline lofx_box find_block_bounds(const impact *c, const passage *p) {
    float ends[2][3];
    for (int axis = 0; axis < 3; axis++) {
        wf low = wf_set(INFINITY);
        wf high = wf_set(-INFINITY);
        WIDE_EACH (i, c->count) {
            const wf a = wf_load(p->safe[axis] + i);
            const wf b = wf_load(c->block->position[axis] + i);
            low = wf_min(wf_min(a, b), low);
            high = wf_max(wf_max(a, b), high);
        }
        float lanes[2][WIDE_LANES];
        wf_store(lanes[0], low);
        wf_store(lanes[1], high);
        for (int i = 1; i < WIDE_LANES; i++) {
            lanes[0][0] = f_min(lanes[0][0], lanes[0][i]);
            lanes[1][0] = f_max(lanes[1][0], lanes[1][i]);
        }
        ends[0][axis] = lanes[0][0];
        ends[1][axis] = lanes[1][0];
    }
    return box_moved(
        (lofx_box){{ends[0][0], ends[0][1], ends[0][2]}, {ends[1][0], ends[1][1], ends[1][2]}},
        c->motion->level_step.offset);
}

WIDE_SHARED uint64_t find_near_bodies(const impact *c, const passage *p, bool only_moving) {
    const lofx_level *level = c->motion->level;
    if (level->body_count == 0) {
        return 0;
    }
    const lofx_box paths = find_block_bounds(c, p);
    uint64_t lanes = 0;
    for (const lofx_body_state *body = level->bodies; body < level->bodies + level->body_count;
         body++) {
        if (body->generation && (body->is_moving || !only_moving) &&
            boxes_touch(box_grown(body->swept, 2 * touching_distance(c, body->swept)), paths)) {
            lanes |= find_near(c, p, body->swept);
        }
    }
    return lanes;
}

/* Positions in cells, and how far from a cell's middle a particle is wholly within its reach. */
typedef struct cell_space {
    w3 shift;
    wf scale, reach;
} cell_space;

WIDE_INLINE cell_space make_cell_space(const impact *c) {
    const lofx_level_grid *grid = &c->motion->level->grid;
    return (cell_space){w3_set(v3_sub(c->motion->level_step.offset, grid->first)),
                        wf_set(1 / grid->side),
                        wf_set(LOFX_CELL_REACH - touching_distance(c, grid->focus) / grid->side)};
}

WIDE_INLINE w3 in_cells(const cell_space *space, w3 position) {
    return w3_scale(w3_add(position, space->shift), space->scale);
}

WIDE_INLINE wi is_in_cell(const cell_space *space, w3 position, w3 cell) {
    return wf_less(w3_largest(w3_sub(in_cells(space, position), cell)), space->reach);
}

WIDE_INLINE wf nearest_cell(wf place, int count) {
    return wf_round(wf_min(wf_max(place, wf_set(0)), wf_set((float)(count - 1))));
}

/* Gives each lane the cell in the middle of its path, with that cell's plane and its `words`. */
static inline void look_up_cells(const impact *c, passage *p, uint32_t *words) {
    const lofx_level_grid *grid = &c->motion->level->grid;
    const cell_space space = make_cell_space(c);
    const int *counts = grid->counts;
    WIDE_EACH (i, c->count) {
        const w3 middle =
            w3_scale(w3_add(LOAD3(p->safe, i), LOAD3(c->block->position, i)), wf_set(0.5f));
        const w3 place = in_cells(&space, middle);
        const w3 cell = {nearest_cell(place.x, counts[0]), nearest_cell(place.y, counts[1]),
                         nearest_cell(place.z, counts[2])};
        const wf row = wf_add(wf_scale(cell.z, (float)counts[1]), cell.y);
        const wf index = wf_add(wf_scale(row, (float)counts[0]), cell.x);
        store3(p->cells, i, cell);
        wi_store(words + i, wi_and(wf_round_to_low_bits(index), wi_set(0x3fffff)));
    }
    const uint16_t *cells = grid->cells;
    const lofx_facet *planes = grid->planes;
    WIDE_EACH (i, c->count) {
        WIDE_UNROLL
        for (int lane = i; lane < i + WIDE_LANES; lane++) {
            const uint32_t word = cells[words[lane]];
            const lofx_facet *plane = &planes[word & LOFX_CELL_PLANE];
            words[lane] = word;
            p->normals[0][lane] = plane->normal.x;
            p->normals[1][lane] = plane->normal.y;
            p->normals[2][lane] = plane->normal.z;
            p->depths[lane] = plane->level;
        }
    }
}

/* Finds the depths of the lanes that the grid can answer for, and returns the others. */
WIDE_SHARED uint64_t meet_grid(const impact *c, passage *p) {
    LANES_ALIGNED uint32_t words[LOFX_BLOCK];
    look_up_cells(c, p, words);
    const lofx_level_step *step = &c->motion->level_step;
    const cell_space space = make_cell_space(c);
    const w3 offset = w3_set(step->offset);
    uint64_t answered = 0;
    WIDE_EACH (i, c->count) {
        const w3 from = LOAD3(p->safe, i);
        const w3 to = LOAD3(c->block->position, i);
        const w3 normal = LOAD3(p->normals, i);
        const w3 start = w3_add(from, offset);
        const wf skin = wf_offset(wf_scale(w3_largest(start), LOFX_SKIN), step->skin);
        const wf height = wf_sub(w3_dot(start, normal), wf_load(p->depths + i));
        const wi is_behind = wf_less(height, wf_set(0));
        const wf side = wf_select(is_behind, wf_set(-1), wf_set(1));
        const wf fall = wf_mul(w3_dot(w3_sub(from, to), normal), side);
        const wf depth = wf_add(wf_sub(wf_max(wf_set(c->radius), skin), wf_abs(height)), fall);
        const wi more = wi_add(wi_set(LOFX_CELL_FRONT),
                               wi_and(is_behind, wi_set(LOFX_CELL_BACK - LOFX_CELL_FRONT)));
        const wi is_clear =
            wi_and(wf_less(wf_from_int(wi_and(wi_load(words + i), more)), wf_set(1)),
                   wf_less(wf_scale(skin, 0.25f), wf_abs(height)));
        const wi is_answered = wi_and(is_clear, wi_and(is_in_cell(&space, from, LOAD3(p->cells, i)),
                                                       is_in_cell(&space, to, LOAD3(p->cells, i))));
        const wi touches =
            wi_and(is_answered, wi_and(wf_less(wf_set(0), fall), wf_less(wf_set(0), depth)));
        wf_store(p->depths + i, wf_keep(touches, depth));
        store3(p->normals, i, w3_scale(normal, side));
        answered |= lane_bits(is_answered, i);
    }
    return ~answered & find_near(c, p, c->motion->level->fixed.bounds);
}

/* Of those that the grid's planes have moved, the ones that it can no longer answer for. One that
   a surface would stop, but that was already leaving it, has not been moved at all. */
WIDE_SHARED uint64_t find_strays(const impact *c, const passage *p) {
    const cell_space space = make_cell_space(c);
    uint64_t touched = 0;
    uint64_t strays = 0;
    WIDE_EACH (i, c->count) {
        touched |= lane_bits(wf_less(wf_set(0), wf_load(p->depths + i)), i);
        strays |= lane_bits(
            wi_not(is_in_cell(&space, LOAD3(c->block->position, i), LOAD3(p->cells, i))), i);
    }
    const bool bounces = c->motion->emitter->desc->collision.response == LOFX_RESPONSE_BOUNCE;
    return touched & (bounces ? strays : strays | ~c->result->hit) & first_lanes(c->count);
}

/* ---- Sweeping ---- */

static inline float moment_before(const lofx_motion *motion, float seconds) {
    const lofx_range moments = motion->level_step.moments;
    return seconds < motion->dt ? f_mix(moments.max, moments.min, seconds / motion->dt)
                                : moments.min;
}

static inline void set_touch(passage *p, int lane, lofx_vec3 normal, float depth,
                             lofx_vec3 velocity) {
    const uint64_t bit = (uint64_t)1 << lane;
    p->depths[lane] = f_max(depth, 1e-12f);
    set_lane(p->normals, lane, normal);
    set_lane(p->surface_velocities, lane, velocity);
    p->on_movers = v3_is_zero(velocity) ? p->on_movers & ~bit : p->on_movers | bit;
}

static inline lofx_vec3 velocity_of(const lofx_motion *motion, const lofx_touch *touch) {
    if (!touch->body || !touch->body->is_moving) {
        return v3(0, 0, 0);
    }
    const lofx_range moments = motion->level_step.moments;
    return v3_scale(v3_sub(pose_apply(lofx_body_pose_at(touch->body, moments.max), touch->place),
                           pose_apply(lofx_body_pose_at(touch->body, moments.min), touch->place)),
                    1 / motion->dt);
}

/* A caster's surfaces are already where they will be this long after the step. */
static inline float time_after(const lofx_motion *motion) {
    const lofx_range moments = motion->level_step.moments;
    return moments.max > moments.min ? motion->dt * (1 - moments.max) / (moments.max - moments.min)
                                     : 0;
}

/* A downward one starts high enough to find a lift that rises as fast as a half second's fall. */
static inline lofx_ray caster_ray(const impact *c, const passage *p, int lane, bool is_downward,
                                  float *radius) {
    const lofx_motion *motion = c->motion;
    const lofx_vec3 from = v3_add(LANE(p->safe, lane), motion->origin);
    const lofx_vec3 to = v3_add(LANE(c->block->position, lane), motion->origin);
    const lofx_vec3 down = v3_unit_or(motion->gravity, v3_scale(motion->surfaces->up, -1));
    *radius = f_max(c->radius, motion->level_step.skin + LOFX_SKIN * v3_largest(from));
    const float rise = (motion->dt + time_after(motion)) / 2;
    return is_downward
               ? (lofx_ray){v3_add_scaled(to, motion->gravity, -rise),
                            v3_add_scaled(to, down, *radius)}
               : (lofx_ray){from, v3_add_scaled(to, v3_unit_or(v3_sub(to, from), down), *radius)};
}

/* False if the lane does not reach the surface, or began the step on its other side. */
static inline bool take_hit(const impact *c, passage *p, int lane, lofx_ray ray,
                            const lofx_ray_hit *hit, float radius) {
    const lofx_motion *motion = c->motion;
    const lofx_vec3 velocity = v3_scale(hit->velocity, motion->level_step.pace);
    const lofx_vec3 point =
        v3_add_scaled(v3_mix(ray.from, ray.to, hit->fraction), velocity, -time_after(motion));
    const lofx_vec3 start = LANE(p->safe, lane);
    const lofx_vec3 end = v3_add(LANE(c->block->position, lane), motion->origin);
    const float slack = LOFX_SKIN / 4 * (v3_largest(end) + radius);
    const float depth = radius - v3_dot(v3_sub(end, point), hit->normal);
    const float height = v3_dot(v3_sub(v3_add(start, motion->origin), point), hit->normal);
    if (depth <= slack || height + v3_dot(velocity, hit->normal) * p->left[lane] < -slack) {
        return false;
    }
    if (height < -slack) { /* the surface has come past where it began */
        set_lane(p->safe, lane, v3_add_scaled(start, hit->normal, radius - height));
    }
    set_touch(p, lane, hit->normal, depth, velocity);
    return true;
}

/* A ray is thinner than a particle, so one goes on a radius past the end of each path. If that hits
   nothing, another finds the floor that it may be sliding on. Returns the lanes that hit. */
WIDE_SHARED uint64_t ask_caster(const impact *c, passage *p, uint64_t lanes, bool is_downward,
                                float *fractions) {
    lofx_ray rays[LOFX_BLOCK];
    lofx_ray_hit hits[LOFX_BLOCK];
    float radii[LOFX_BLOCK];
    if (!lanes) {
        return 0;
    }
    int count = 0;
    for (uint64_t left = lanes; left; left &= left - 1, count++) {
        rays[count] = caster_ray(c, p, lowest_lane(left), is_downward, &radii[count]);
    }
    lofx_level_ask_caster(c->motion->level, rays, hits, count);
    uint64_t touched = 0;
    for (int i = 0; i < count; i++, lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        if (hits[i].hit && take_hit(c, p, lane, rays[i], &hits[i], radii[i])) {
            fractions[lane] = is_downward ? 1 : hits[i].fraction;
            touched |= (uint64_t)1 << lane;
        }
    }
    return touched;
}

/* Takes the lane's first touch, unless it has one sooner than `latest`. */
WIDE_SHARED bool sweep_lane(const impact *c, passage *p, int lane, bool is_retry, float latest) {
    const lofx_motion *motion = c->motion;
    const lofx_level_step *step = &motion->level_step;
    const lofx_vec3 safe = LANE(p->safe, lane);
    const lofx_vec3 end = LANE(c->block->position, lane);
    const lofx_vec3 from = v3_add(safe, step->offset);
    const lofx_sweep sweep = {.from = from,
                              .to = v3_add(end, step->offset),
                              .moments = {moment_before(motion, p->left[lane]), step->moments.max},
                              .radius = c->radius,
                              .skin = step->skin + LOFX_SKIN * v3_largest(from),
                              .is_retry = is_retry,
                              .away = p->are_newborn ? step->launch : v3(0, 0, 0)};
    lofx_touch touch;
    if (!lofx_level_sweep(motion->level, &sweep, &touch) || touch.fraction > latest) {
        return false;
    }
    const uint64_t bit = (uint64_t)1 << lane;
    set_touch(p, lane, touch.normal, touch.depth, velocity_of(motion, &touch));
    lofx_vec3 center;
    const bool is_placed =
        touch.body && lofx_level_place_on_turning_body(motion->level, &sweep, &touch, &center);
    set_lane(p->safe, lane,
             is_placed ? v3_sub(center, step->offset) : v3_mix(safe, end, touch.fraction));
    p->left[lane] *= 1 - touch.fraction;
    p->bodies[lane] = touch.body;
    p->on_bodies = touch.body ? p->on_bodies | bit : p->on_bodies & ~bit;
    p->on_fixed |= touch.body ? 0 : bit;
    return true;
}

/* Gives these lanes the depths of their first touches, and returns those that have one. */
WIDE_SHARED uint64_t sweep_lanes(const impact *c, passage *p, uint64_t lanes, bool is_retry) {
    lofx_lanes fractions;
    uint64_t touched = 0;
    for (uint64_t left = lanes; left; left &= left - 1) {
        p->depths[lowest_lane(left)] = 0;
    }
    if (c->motion->level->caster.cast) {
        touched = ask_caster(c, p, lanes, false, fractions);
        touched |= ask_caster(c, p, lanes & ~touched, true, fractions);
        p->on_bodies &= ~touched;
    }
    for (; lanes; lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        const float latest = touched >> lane & 1 ? fractions[lane] : 1;
        touched |= (uint64_t)sweep_lane(c, p, lane, is_retry, latest) << lane;
    }
    return touched;
}

/* A moving surface is met as a still one, by an observer who goes with it and is at rest in the
   world's place at the end of the step. A `sign` of 1 comes back from there. */
WIDE_SHARED void change_observer(const impact *c, const passage *p, uint64_t lanes, float sign,
                                 uint64_t described) {
    for (; lanes; lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        for (int axis = 0; axis < 3; axis++) {
            const float change = sign * p->surface_velocities[axis][lane];
            c->block->velocity[axis][lane] += change;
            c->before->velocity[axis][lane] += change;
            c->before->position[axis][lane] -= change * c->before->span[lane];
            if (described >> lane & 1) {
                c->result->velocity[axis][lane] += change;
            }
        }
    }
}

static inline void respond_to_touches(impact *c, passage *p, uint64_t swept) {
    const lofx_emitter *emitter = c->motion->emitter;
    const uint64_t earlier_hits = c->result->hit;
    c->result->hit = c->bounced = 0;
    change_observer(c, p, swept & p->on_movers, -1, 0);
    meet_flat(c, p->depths, p->normals);
    change_observer(c, p, swept & p->on_movers, 1, emitter->triggers ? c->result->hit : 0);
    c->result->hit |= earlier_hits;
}

/* The two sides of a groove would only hand a sliding particle back and forth, so it is sent along
   the line where they meet. */
WIDE_SHARED void follow_grooves(const impact *c, passage *p, uint64_t lanes,
                                lofx_lanes *earlier_normals) {
    for (; lanes; lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        const lofx_vec3 normal = LANE(p->normals, lane);
        const lofx_vec3 earlier = LANE(earlier_normals, lane);
        if (v3_dot(normal, earlier) < 0) {
            const lofx_vec3 line = v3_unit_or(v3_cross(normal, earlier), v3(0, 0, 0));
            const lofx_vec3 safe = LANE(p->safe, lane);
            const float way = v3_dot(v3_sub(LANE(c->block->position, lane), safe), line);
            set_lane(c->block->position, lane, v3_add_scaled(safe, line, way));
            set_lane(c->block->velocity, lane,
                     v3_scale(line, v3_dot(LANE(c->block->velocity, lane), line)));
            p->depths[lane] = 0;
        }
    }
}

/* Those that are wedged, or that bounce more often than a step can follow, wait where they last
   touched. One that has touched nothing but a body goes on with that. */
WIDE_SHARED void stop_short(const impact *c, const passage *p, uint64_t lanes) {
    const lofx_level_step *step = &c->motion->level_step;
    for (; lanes; lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        lofx_vec3 place = LANE(p->safe, lane);
        if ((p->on_bodies & ~p->on_fixed) >> lane & 1) {
            const lofx_body_state *body = p->bodies[lane];
            const lofx_pose then = lofx_body_pose_at(body, moment_before(c->motion, p->left[lane]));
            const lofx_vec3 own = pose_undo(then, v3_add(place, step->offset));
            place =
                v3_sub(pose_apply(lofx_body_pose_at(body, step->moments.max), own), step->offset);
        }
        set_lane(c->block->position, lane, place);
        if (!(c->bounced >> lane & 1)) {
            set_lane(c->block->velocity, lane, LANE(p->surface_velocities, lane));
        }
    }
}

/* Follows the lanes that a surface has moved, until they touch nothing more. */
static inline void sweep_again(impact *c, passage *p, uint64_t lanes) {
    enum { FIRST_IN_GROOVE = 3, MOST_ROUNDS = 7 };
    const bool slides = c->motion->emitter->desc->collision.response == LOFX_RESPONSE_BOUNCE;
    lofx_lanes earlier_normals[3];
    for (int round = 1; lanes; round++) {
        const bool seeks_grooves = slides && round >= FIRST_IN_GROOVE;
        if (seeks_grooves) {
            memcpy(earlier_normals, p->normals, sizeof earlier_normals);
        }
        memset(p->depths, 0, sizeof p->depths);
        lanes = sweep_lanes(c, p, lanes, true);
        if (round == MOST_ROUNDS) {
            stop_short(c, p, lanes);
            return;
        }
        if (seeks_grooves) {
            follow_grooves(c, p, lanes & ~c->bounced & ~p->on_movers, earlier_normals);
        }
        if (lanes) {
            respond_to_touches(c, p, lanes);
        }
    }
}

/* ---- A step ---- */

/* Sparks that are played on a sinking lift would otherwise be born under it. */
WIDE_SHARED void rewind_births(const impact *c, passage *p) {
    const lofx_level_step *step = &c->motion->level_step;
    for (uint64_t lanes = find_near_bodies(c, p, true); lanes; lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        const lofx_vec3 birth = v3_add(LANE(p->safe, lane), step->offset);
        lofx_vec3 place = birth;
        if (lofx_level_rewind(c->motion->level, moment_before(c->motion, p->left[lane]),
                              step->skin + LOFX_SKIN * v3_largest(birth), step->launch, &place)) {
            const lofx_vec3 change = v3_sub(place, birth);
            set_lane(p->safe, lane, v3_add(LANE(p->safe, lane), change));
            set_lane(c->before->position, lane, LANE(p->safe, lane));
            set_lane(c->block->position, lane, v3_add(LANE(c->block->position, lane), change));
        }
    }
}

/* Comes before any other surface changes the tracks. Returns the lanes that are resting. */
static inline uint64_t begin_passage(const impact *c, passage *p, bool are_newborn) {
    memcpy(p->safe, c->before->position, sizeof p->safe);
    memcpy(p->left, c->before->span, sizeof p->left);
    p->on_movers = p->on_bodies = p->on_fixed = p->began_still = 0;
    p->are_newborn = are_newborn;
    if (are_newborn) {
        rewind_births(c, p);
    }
    if (are_newborn || !c->motion->level_step.can_rest) {
        return 0;
    }
    const track *before = c->before;
    p->began_still = find_still(before->velocity, c->count, false);
    uint64_t resting = p->began_still ? find_still(before->velocity, c->count, true) : 0;
    resting &= resting ? ~find_near_bodies(c, p, true) : 0;
    keep_resting(c, resting);
    return resting;
}

/* `held` lanes have not moved, and are left alone. */
static inline void meet_level(impact *c, passage *p, uint64_t held) {
    const lofx_level *level = c->motion->level;
    const bool has_grid =
        level->grid.cells && !level->tiles && !level->lines.count && !level->caster.cast;
    uint64_t lanes = first_lanes(c->count);
    if (has_grid) {
        lanes = meet_grid(c, p) | find_near_bodies(c, p, false);
    } else {
        memset(p->depths, 0, sizeof p->depths);
        fill3(p->normals, c->count, v3(0, 0, 0));
        lanes = level->tiles || level->lines.count || level->caster.cast
                    ? lanes
                    : find_near_bodies(c, p, false);
    }
    const uint64_t swept = sweep_lanes(c, p, lanes & ~held, false);
    respond_to_touches(c, p, swept);
    lanes = swept | (has_grid ? find_strays(c, p) & ~held : 0);
    lanes |= c->bounced & first_lanes(c->count) ? c->bounced & find_near_bodies(c, p, false) : 0;
    sweep_again(c, p, lanes);
    const lofx_block *block = c->block;
    lanes = swept & p->began_still & ~p->on_movers;
    for (lanes &= lanes ? find_still(block->velocity, c->count, false) : 0; lanes;
         lanes &= lanes - 1) {
        c->block->velocity[0][lowest_lane(lanes)] = -0.0f;
    }
}

/* All of collide(), for particles that are in a level or that stick. */
WIDE_SHARED void collide_fully(impact *c, bool are_newborn) {
    const bool sticks = c->motion->emitter->desc->collision.response == LOFX_RESPONSE_STICK;
    const lofx_block *block = c->block;
    passage p;
    LANES_ALIGNED lofx_lanes spans;
    memcpy(spans, c->before->span, sizeof spans);
    const uint64_t stuck = sticks ? hold_stuck(c) : 0;
    const bool in_level = level_exists(c->motion->level);
    uint64_t resting = in_level ? begin_passage(c, &p, are_newborn) : 0;
    collide(c);
    if (in_level) {
        resting &= resting ? find_still(block->velocity, c->count, true) : 0;
        meet_level(c, &p, stuck | resting);
    }
    if (sticks && c->result->hit) {
        stick(c, spans, in_level ? p.on_bodies : 0);
    }
}

#endif
