#include "particles/sweep.h"

/* ---- Keys ----
   They fit in one block. */

enum { MOST_INTERVALS = 48 };

static float lifetime_of(const lofx_emitter_instance *em) {
    return f_max(em->emitter->desc->lifetime.max, 1e-3f);
}

static lofx_block *keys_of(const lofx_world *world, const lofx_emitter_instance *em) {
    return &world->pool.blocks[em->chain.first];
}

static void remove_keys(lofx_world *world, lofx_emitter_instance *em, uint64_t keys) {
    const int left = lofx_block_pack(keys_of(world, em), em->chain.count, keys);
    lofx_pool_truncate(&world->pool, &em->chain, left);
}

/* A key shapes the trail for as long as the next one shows, and the latest awaits its next. */
void lofx_sweep_age(lofx_world *world, lofx_emitter_instance *em, float dt) {
    lofx_block *keys = keys_of(world, em);
    const int count = em->chain.count;
    uint64_t spent = 0;
    for (int i = count - 1; i >= 0; i--) {
        const bool has_next = i + 1 < count && keys->seed[i + 1] == keys->seed[i];
        const bool waits = i + 1 == count && em->is_strand_open;
        keys->age[i] += dt;
        spent |= (uint64_t)(!waits && keys->age[i + has_next] >= lifetime_of(em)) << i;
    }
    remove_keys(world, em, spent);
}

/* At a high frame rate, the latest key slides along until it is a whole interval from the last. */
static void make_way(lofx_world *world, lofx_emitter_instance *em) {
    const lofx_emitter_desc *desc = em->emitter->desc;
    const lofx_block *keys = keys_of(world, em);
    const int count = em->chain.count;
    const float interval = lifetime_of(em) / (float)i_min(desc->strip.segments, MOST_INTERVALS);
    if (count >= 2 && keys->seed[count - 2] == em->strand &&
        keys->age[count - 2] - keys->age[count - 1] < interval) {
        remove_keys(world, em, (uint64_t)1 << (count - 1));
    } else if (count >= i_min(desc->capacity, LOFX_BLOCK)) {
        remove_keys(world, em, 1);
    }
}

typedef struct blade {
    lofx_vec3 base, to_tip;
} blade;

static blade blade_now(const lofx_effect_instance *instance, const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_vec3 start = v3_add_scaled(
        v3_sub(instance->pose.position, instance->origin),
        own_to_world(instance, instance->pose.orientation, desc->shape.offset), instance->scale);
    const lofx_vec3 line = v3_sub(lofx_strip_far_end(instance, emitter, start), start);
    return (blade){v3_flush(v3_add_scaled(start, line, desc->strip.span.min)),
                   v3_flush(v3_scale(line, desc->strip.span.max - desc->strip.span.min))};
}

static blade blade_of(const lofx_block *keys, int key) {
    return (blade){lane_vector(keys->position, key), lane_vector(keys->velocity, key)};
}

static bool are_same(blade a, blade b) {
    return v3_equal(a.base, b.base) && v3_equal(a.to_tip, b.to_tip);
}

static void add_key(lofx_world *world, const lofx_effect_instance *instance,
                    lofx_emitter_instance *em) {
    const blade now = blade_now(instance, em->emitter);
    lofx_block key;
    set_lane(key.position, 0, now.base);
    set_lane(key.velocity, 0, now.to_tip);
    key.age[0] = 0;
    key.inverse_life[0] = 1 / lifetime_of(em);
    key.seed[0] = em->strand;
    make_way(world, em);
    if (world->pool.particle_count < world->pool.max_particles) {
        lofx_pool_append(&world->pool, &em->chain, &key, 1);
    } else {
        world->dropped_particles++;
    }
}

/* One that has just been turned off takes a last key, so that no part of a swing is lost. */
static void record(lofx_world *world, const lofx_effect_instance *instance,
                   lofx_emitter_instance *em) {
    const bool is_on = em->schedule.emitting && em->schedule.time >= 0 &&
                       instance->rate * emitter_multipliers(instance, em->emitter).rate > 0;
    if (is_on || em->is_strand_open) {
        add_key(world, instance, em);
    }
    em->strand += em->is_strand_open && !is_on;
    em->is_strand_open = is_on;
}

void lofx_sweeps_record(lofx_world *world, const lofx_effect_instance *instance) {
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (is_sweep(em->emitter->desc) && !instance_is_waiting(instance)) {
            record(world, instance, em);
        }
    }
}

void lofx_sweeps_jump(lofx_world *world, const lofx_effect_instance *instance) {
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (is_sweep(em->emitter->desc) && em->is_strand_open && em->chain.count > 0 &&
            !are_same(blade_of(keys_of(world, em), em->chain.count - 1),
                      blade_now(instance, em->emitter))) {
            em->strand++;
            em->is_strand_open = false;
            record(world, instance, em);
        }
    }
}

/* ---- Arcs between keys ----
   The base and the blade's direction each leave a key along the circle through that key and its two
   neighbours, and the blade's length changes evenly. So a swing round any axis keeps its arc, and a
   straight move stays straight. */

/* Where the blade stayed, from one progress through the trail's life to another. */
typedef struct pose {
    lofx_vec3 track[2]; /* its base, and its unit direction */
    float length;
    lofx_range progress;
} pose;

/* The unit tangent at `at`, toward `to`. Zero at a corner: the path turns back there, or one step
   is too short beside the other to say where that goes. */
static lofx_vec3 tangent_at(lofx_vec3 from, lofx_vec3 at, lofx_vec3 to) {
    const lofx_vec3 none = {0};
    const float before = v3_length(v3_sub(at, from));
    const float after = v3_length(v3_sub(to, at));
    const lofx_vec3 in = v3_unit_or(v3_sub(at, from), none);
    const lofx_vec3 out = v3_unit_or(v3_sub(to, at), none);
    if (v3_dot(in, out) < -0.6f || 16 * before <= after) {
        return none;
    }
    return v3_unit_or(v3_add_scaled(v3_scale(in, after), out, before), none);
}

typedef struct bezier {
    lofx_vec3 points[4];
} bezier;

/* The handles are as long as those of a circle's arc. An end with no tangent mirrors the other. */
static bezier arc_between(lofx_vec3 before, lofx_vec3 a, lofx_vec3 b, lofx_vec3 after) {
    const lofx_vec3 chord = v3_unit_or(v3_sub(b, a), v3(0, 0, 0));
    lofx_vec3 ends[2] = {tangent_at(before, a, b), v3_scale(tangent_at(after, b, a), -1)};
    lofx_vec3 handles[2];
    for (int i = 0; i < 2; i++) {
        if (v3_is_zero(ends[i])) {
            const lofx_vec3 other = v3_is_zero(ends[1 - i]) ? chord : ends[1 - i];
            ends[i] = v3_sub(v3_scale(chord, 2 * v3_dot(other, chord)), other);
        }
        const float cosine = f_max(v3_dot(ends[i], chord), 0);
        handles[i] = v3_scale(ends[i], 2 * v3_length(v3_sub(b, a)) / (3 * (1 + cosine)));
    }
    return (bezier){{a, v3_add(a, handles[0]), v3_sub(b, handles[1]), b}};
}

static lofx_vec3 bezier_at(const bezier *curve, float t) {
    const lofx_vec3 *p = curve->points;
    const lofx_vec3 middle = v3_mix(p[1], p[2], t);
    return v3_mix(v3_mix(v3_mix(p[0], p[1], t), middle, t),
                  v3_mix(middle, v3_mix(p[2], p[3], t), t), t);
}

static bool add_blade(lofx_spine *spine, lofx_vec3 base, lofx_vec3 to_tip, float progress) {
    return lofx_spine_extend(spine, (lofx_spine_point){.position = v3_add(base, to_tip),
                                                       .blade = to_tip,
                                                       .progress = progress});
}

/* From `poses[at]` to the next. A piece turns through 6 degrees at most. */
static bool add_arc(lofx_spine *spine, const pose *poses, int count, int at, int segments) {
    const pose *a = &poses[at];
    const pose *b = a + 1;
    bezier tracks[2];
    for (int i = 0; i < 2; i++) {
        tracks[i] = arc_between(poses[i_max(at - 1, 0)].track[i], a->track[i], b->track[i],
                                poses[i_min(at + 2, count - 1)].track[i]);
    }
    const float span = b->progress.min - a->progress.max;
    const float end = span > 0 ? f_min((1 - a->progress.max) / span, 1) : 1;
    const float turn = v3_length(v3_sub(b->track[1], a->track[1]));
    const int pieces = (int)f_clamp(ceilf(f_max(span * (float)segments, 14 * turn)), 1, 1e4f);
    bool goes_on = true;
    for (int i = 1; goes_on && i <= pieces; i++) {
        const float t = f_min((float)i / (float)pieces, end);
        const lofx_vec3 direction = v3_unit_or(bezier_at(&tracks[1], t), b->track[1]);
        goes_on = add_blade(spine, bezier_at(&tracks[0], t),
                            v3_scale(direction, f_mix(a->length, b->length, t)),
                            t == end && end < 1 ? 1 : a->progress.max + span * t);
    }
    return goes_on;
}

/* Finds the spine of the strand whose youngest key is at `*key`, and moves that on to the next. */
static void find_spine(const lofx_world *world, const lofx_emitter_instance *em, int *key,
                       lofx_spine *spine) {
    const lofx_block *keys = keys_of(world, em);
    pose poses[LOFX_BLOCK];
    int count = 0;
    for (const int first = *key; *key >= 0 && keys->seed[*key] == keys->seed[first]; --*key) {
        const blade held = blade_of(keys, *key);
        const float progress = keys->age[*key] / lifetime_of(em);
        const pose now = {{held.base, v3_unit_or(held.to_tip, v3(0, 0, 0))},
                          v3_length(held.to_tip),
                          {progress, progress}};
        if (count > 0 && are_same(held, blade_of(keys, *key + 1))) {
            poses[count - 1].progress.max = progress;
        } else {
            poses[count++] = now;
        }
    }
    spine->seed = em->seed;
    spine->is_core = false;
    spine->seconds = lifetime_of(em);
    spine->count = 0;
    for (int i = 0; i + 1 < count; i++) {
        const pose *p = &poses[i];
        if ((i == 0 &&
             !add_blade(spine, p->track[0], v3_scale(p->track[1], p->length), p->progress.max)) ||
            p->progress.max >= 1 ||
            !add_arc(spine, poses, count, i, em->emitter->desc->strip.segments)) {
            return;
        }
    }
}

void lofx_draw_sweep(lofx_strip_builder *builder) {
    lofx_spine spine;
    for (int key = builder->item->em->chain.count - 1; key >= 0;) {
        find_spine(builder->painter->world, builder->item->em, &key, &spine);
        lofx_spine_draw(builder, &spine);
    }
}

void lofx_sweep_measure(const lofx_world *world, const lofx_effect_instance *instance,
                        const lofx_emitter_instance *em, lofx_box *box) {
    const float widest = 1.001f * lofx_strip_half_width(em->emitter);
    lofx_spine spine;
    *box = box_union(*box, box_between(instance->pose.position, instance->pose.position));
    for (int key = em->chain.count - 1; key >= 0;) {
        find_spine(world, em, &key, &spine);
        for (const lofx_spine_point *p = spine.points; p < spine.points + spine.count; p++) {
            const lofx_vec3 tip = v3_add(p->position, instance->origin);
            *box = box_union(*box, box_between(tip, v3_add_scaled(tip, p->blade, -widest)));
        }
    }
}
