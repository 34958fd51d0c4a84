#include "particles/trail.h"

#include "core/random.h"
#include "particles/births.h"
#include "particles/motion.h"
#include "particles/trail_links.h"

/* ---- What a point holds ----
   The last bits of its inverse lifetime hold its leader's progress. */

enum { PROGRESS_BITS = 1023 };

static float with_progress(float inverse_life, float progress) {
    uint32_t bits;
    memcpy(&bits, &inverse_life, sizeof bits);
    bits = (bits & ~(uint32_t)PROGRESS_BITS) | (uint32_t)(progress * PROGRESS_BITS + 0.5f);
    memcpy(&inverse_life, &bits, sizeof bits);
    return inverse_life;
}

static float progress_in(float inverse_life) {
    uint32_t bits;
    memcpy(&bits, &inverse_life, sizeof bits);
    return (float)(bits & PROGRESS_BITS) / PROGRESS_BITS;
}

/* A tracer's curves do not begin until it arrives. */
static float leader_progress(const lofx_emitter *leader, float age, float inverse_life) {
    return leader->is_tracer ? 0 : f_clamp(age * inverse_life, 0, 1);
}

static float lifetime_of(const lofx_emitter_desc *desc, uint32_t seed) {
    return f_max(random_in(desc->lifetime, seed, RANDOM_LIFE), 1e-3f);
}

/* ---- Dropping points ----
   A leader drops one at birth, at even intervals of its own age, at each hit, and at death. None of
   those moments depends on the frame rate. */

typedef struct moment {
    float age;
    lofx_vec3 position, velocity;
} moment;

/* One step of a block of leaders. */
typedef struct leader_block {
    const lofx_emitter *emitter;
    const lofx_block *before, *after;
    int count;
    const float *times; /* since each was born, or NULL if they are not new */
    const lofx_move_result *result;
} leader_block;

typedef struct dropping {
    lofx_step *step;
    int index;
    const lofx_emitter *trail;
    const leader_block *leaders;
    /* Leaders that move with the effect are already where the game has put that. These take a point
       back to the end of the step, and then each second before it. */
    lofx_vec3 shift, travel;

    int lane;
    float age_now;  /* of the leader in that lane, had it gone on to the end of the step */
    float lifetime; /* of its trail */

    int count;
    lofx_block points;
    lofx_lanes times;
} dropping;

/* The points that have been gathered live the rest of the step, and join the trail's chain. */
static void add_points(dropping *d) {
    lofx_step *step = d->step;
    lofx_emitter_instance *em = step->emitters[d->index];
    const int allowed = allow_births(step->world, i_min(d->count, step->births_left[d->index]));
    count_dropped(step, em, d->count - i_max(allowed, 0));
    if (allowed > 0) {
        lofx_motion motion;
        lofx_move_result result;
        step->births_left[d->index] -= allowed;
        lofx_motion_prepare(&motion, step, em->emitter);
        step->world->kernels->move(&motion, &d->points, allowed, d->times, NULL, &result);
        lofx_keep_newborns(step, em, &d->points, allowed, result.dead);
    }
    d->count = 0;
}

static void drop(dropping *d, moment at) {
    const lofx_emitter_desc *desc = d->trail->desc;
    const lofx_block *leaders = d->leaders->after;
    const uint32_t seed = leaders->seed[d->lane];
    const float ago = f_flush(f_max(d->age_now - at.age, 0));
    const int i = d->count++;
    set_lane(d->points.position, i, v3_add_scaled(v3_add(at.position, d->shift), d->travel, -ago));
    set_lane(d->points.velocity, i,
             v3_scale(at.velocity, random_in(desc->inherit_velocity, seed, RANDOM_INHERIT)));
    d->points.age[i] = 0;
    d->points.inverse_life[i] =
        with_progress(1 / (d->lifetime * trail_overtime(desc)),
                      leader_progress(d->leaders->emitter, at.age, leaders->inverse_life[d->lane]));
    d->points.seed[i] = seed;
    d->times[i] = ago;
    if (d->count == LOFX_BLOCK) {
        add_points(d);
    }
}

/* Along the cubic that has both velocities. A path that ends in a bounce has no use for the second,
   and is a parabola. A speed curve or a tracer's arrival makes both misleading. */
static moment moment_between(const lofx_emitter *leader, moment a, moment b, bool bounces,
                             float age) {
    const float seconds = b.age - a.age;
    const float t = f_clamp((age - a.age) / seconds, 0, 1);
    const lofx_vec3 chord = v3_sub(b.position, a.position);
    const lofx_vec3 first = v3_add_scaled(chord, a.velocity, -seconds);
    const lofx_vec3 last = bounces ? first : v3_sub(v3_scale(b.velocity, seconds), chord);
    const float bow = leader->has_speed_curve || leader->is_tracer ? 0 : t * (t - 1);
    return (moment){age,
                    v3_add_scaled(v3_add_scaled(a.position, chord, t), v3_mix(first, last, t), bow),
                    bounces ? a.velocity : v3_mix(a.velocity, b.velocity, t)};
}

/* Of a step that is longer than the trail, only the end is left. */
static void drop_between(dropping *d, moment a, moment b, bool bounces) {
    const int segments = d->trail->desc->strip.segments;
    const float interval = d->lifetime / (float)segments;
    const float last = floorf(b.age / interval);
    const int count = (int)f_clamp(last - floorf(a.age / interval), 0, (float)segments + 2);
    for (int back = count - 1; back >= 0; back--) {
        drop(d,
             moment_between(d->leaders->emitter, a, b, bounces, (last - (float)back) * interval));
    }
}

static moment moment_of(const lofx_block *block, int lane) {
    return (moment){block->age[lane], lane_vector(block->position, lane),
                    lane_vector(block->velocity, lane)};
}

static void follow_leader(dropping *d, int lane) {
    const leader_block *l = d->leaders;
    const bool dies = l->result->dead >> lane & 1;
    moment from = moment_of(l->before, lane);
    moment to = moment_of(l->after, lane);
    to.age = f_max(f_min(to.age, 1 / l->after->inverse_life[lane]), from.age);
    if (dies && l->result->arrived >> lane & 1) {
        to.age = f_max(to.age - l->result->since_arrival[lane], from.age);
    }
    d->lane = lane;
    d->age_now = from.age + (l->times ? l->times[lane] : d->step->dt);
    d->lifetime = lifetime_of(d->trail->desc, l->after->seed[lane]);
    if (l->times) {
        drop(d, from);
    }
    if (l->result->hit >> lane & 1) {
        const float since = l->emitter->is_tracer ? 0 : l->result->since_hit[lane];
        const moment hit = {f_clamp(to.age - since, from.age, to.age),
                            lane_vector(l->result->position, lane),
                            lane_vector(l->result->velocity, lane)};
        drop_between(d, from, hit, true);
        drop(d, hit);
        if (dies && l->emitter->desc->collision.response == LOFX_RESPONSE_DIE) {
            return;
        }
        from = hit;
    }
    drop_between(d, from, to, false);
    if (dies) {
        drop(d, to);
    }
}

static void drop_points(lofx_step *step, int index, const leader_block *leaders) {
    dropping d = {
        .step = step, .index = index, .trail = step->emitters[index]->emitter, .leaders = leaders};
    if (is_left_behind(step->instance->effect, d.trail)) {
        d.travel = v3_scale(v3_sub(step->to.position, step->from.position), 1 / step->dt);
        d.shift = v3_sub(step->to.position, step->instance->pose.position);
    }
    for (int lane = 0; lane < leaders->count; lane++) {
        follow_leader(&d, lane);
    }
    if (d.count > 0) {
        add_points(&d);
    }
}

void lofx_move_leaders(lofx_step *step, const lofx_motion *motion, lofx_block *block, int count,
                       const float *times, lofx_move_result *result) {
    const lofx_block before = *block;
    const leader_block leaders = {motion->emitter, &before, block, count, times, result};
    step->world->kernels->move(motion, block, count, times, NULL, result);
    for (uint64_t left = motion->emitter->trails; left; left &= left - 1) {
        const int trail = lowest_lane(left);
        if (step->births_left[trail] > 0 && step->world->allowance.births > 0) {
            drop_points(step, trail, &leaders);
        }
    }
}

void lofx_trails_jump(lofx_world *world, const lofx_effect_instance *instance) {
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (is_left_behind(instance->effect, em->emitter)) {
            lofx_pool_truncate(&world->pool, &em->chain, 0);
        }
    }
}

/* ---- Drawing ----
   The points of all an emitter's trails lie in one chain, oldest first. A stable sort by seed, with
   the leaders after them, puts each trail together. */

/* A particle's place in the pool, and whether it is a leader or has been drawn. */
enum { PLACE_BITS = (1 << 29) - 1, IS_LEADER = 1 << 29, IS_DRAWN = 1 << 30 };

static const lofx_block_chain *leaders_of(const lofx_effect_instance *instance,
                                          const lofx_emitter *trail) {
    static const lofx_block_chain none = {0};
    const lofx_emitter_instance *em = instance->emitters;
    for (int i = 0; i < trail->leader; i++) {
        em = em->next;
    }
    return trail->leader == LOFX_NO_EMITTER ? &none : &em->chain;
}

typedef struct sorting {
    const lofx_pool *pool;
    uint32_t *keys, *places;
    int count, room;
} sorting;

static void add_chain(sorting *s, const lofx_block_chain *chain, uint32_t flags) {
    lofx_reader r = chain_reader(s->pool, chain);
    r.left = i_min(r.left, s->room - s->count);
    for (int at = r.at; reader_advance(&r); at = r.at) {
        for (int lane = 0; lane < r.count; lane++) {
            s->keys[s->count] = r.block->seed[lane];
            s->places[s->count++] = (uint32_t)(at * LOFX_BLOCK + lane) | flags;
        }
    }
}

static const lofx_block *block_of(const lofx_pool *pool, uint32_t place) {
    return &pool->blocks[(place & PLACE_BITS) / LOFX_BLOCK];
}

static uint32_t seed_of(const lofx_pool *pool, uint32_t place) {
    return block_of(pool, place)->seed[place % LOFX_BLOCK];
}

static lofx_spine_point point_of(const lofx_draw_item *item, const lofx_pool *pool,
                                 uint32_t place) {
    const lofx_block *block = block_of(pool, place);
    const int lane = (int)(place % LOFX_BLOCK);
    const float age = block->age[lane];
    const float inverse_life = block->inverse_life[lane];
    if (place & IS_LEADER) {
        const lofx_emitter *leader = &item->effect->emitters[item->emitter->leader];
        return (lofx_spine_point){.position = lane_vector(block->position, lane),
                                  .inherited = leader_progress(leader, age, inverse_life)};
    }
    return (lofx_spine_point){.position = drifted_position(item->deferred, block, lane),
                              .progress = age / lifetime_of(item->emitter->desc, block->seed[lane]),
                              .inherited = progress_in(inverse_life)};
}

/* The sort ignores the last bits of a seed, so now and then two trails are mixed together. */
static void draw_trail(lofx_strip_builder *builder, uint32_t *order, int head) {
    const lofx_pool *pool = &builder->painter->world->pool;
    lofx_spine spine;
    spine.seed = seed_of(pool, order[head]);
    spine.is_core = false;
    spine.seconds = lifetime_of(builder->item->emitter->desc, spine.seed);
    spine.count = 0;
    bool goes_on = true;
    for (int i = head; i >= 0 && (seed_of(pool, order[i]) ^ spine.seed) >> 8 == 0; i--) {
        if (seed_of(pool, order[i]) == spine.seed) {
            goes_on = goes_on && lofx_spine_extend(&spine, point_of(builder->item, pool, order[i]));
            order[i] |= IS_DRAWN;
        }
    }
    lofx_spine_draw(builder, &spine);
}

void lofx_draw_trails(lofx_strip_builder *builder) {
    const lofx_draw_item *item = builder->item;
    lofx_draw_list *list = builder->painter->list;
    const int room = list->desc.max_quads;
    uint32_t *places = list->sort_scratch + room; /* the walk keeps its order before that */
    sorting s = {&builder->painter->world->pool, places + room, places, 0, room};
    add_chain(&s, &item->em->chain, 0);
    lofx_draw_list_drop(list, item->em->chain.count - s.count);
    add_chain(&s, leaders_of(item->instance, item->emitter), IS_LEADER);
    lofx_rank(s.keys, s.count);
    uint32_t *order = s.keys + s.count;
    for (int i = 0; i < s.count; i++) {
        order[s.keys[i]] = s.places[i];
    }
    for (int i = s.count - 1; i >= 0; i--) {
        if (!(order[i] & IS_DRAWN)) {
            draw_trail(builder, order, i);
        }
    }
}

float lofx_trail_measure_leaders(const lofx_world *world, const lofx_effect_instance *instance,
                                 const lofx_emitter_instance *em, lofx_box *box) {
    const lofx_emitter *trail = em->emitter;
    for (lofx_reader r = chain_reader(&world->pool, leaders_of(instance, trail));
         reader_advance(&r);) {
        for (int lane = 0; lane < r.count; lane++) {
            const lofx_vec3 head = v3_add(LANE(r.block->position, lane), instance->origin);
            *box = box_union(*box, box_between(head, head));
        }
    }
    if (!trail->desc->trail.inherit_size || trail->leader == LOFX_NO_EMITTER) {
        return 1;
    }
    const lofx_emitter *leader = &instance->effect->emitters[trail->leader];
    return lofx_largest_size(leader) * emitter_multipliers(instance, leader).size;
}
