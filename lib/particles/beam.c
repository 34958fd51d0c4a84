#include "particles/beam.h"

#include "core/random.h"
#include "core/sine.h"

enum {
    RANDOM_ACROSS,
    RANDOM_DEEP,
    RANDOM_END,
    RANDOM_FORK,
    RANDOM_REACH,
    RANDOM_LEAN,
    RANDOM_ROLL,
    RANDOM_BRANCHES
};

/* The trunk of a beam, or a branch. */
typedef struct limb {
    lofx_vec3 from, to, arch;
    float jitter;
    lofx_range width; /* at its start and its end */
    int segments;
    int forks; /* its branches, each of which has one more of its own if this is the trunk */
    bool is_trunk;
    uint32_t seed;
} limb;

typedef struct bolt {
    lofx_strip_builder *builder;
    const lofx_beam_shape *desc;
    lofx_vec3 depth; /* the effect's z axis, which a planar beam does not stray along */
    bool is_planar;
    float progress;
    lofx_spine spine;
} bolt;

static float random_either_way(uint32_t seed, uint32_t index) {
    return 2 * random_unit(seed, index) - 1;
}

/* Midpoint displacement: the middle strays by up to `reach`, then the middle of each half by 0.6 of
   that, and so on. Altogether a point strays by less than 2.5 times the first. */
static void displace(float *offsets, int first, int last, float reach, uint32_t seed) {
    const int middle = (first + last) / 2;
    if (middle > first) {
        const float t = (float)(middle - first) / (float)(last - first);
        offsets[middle] = f_mix(offsets[first], offsets[last], t) +
                          reach * random_either_way(seed, (uint32_t)middle);
        displace(offsets, first, middle, 0.6f * reach, seed);
        displace(offsets, middle, last, 0.6f * reach, seed);
    }
}

/* Two unit vectors across a line. The second is zero for a planar beam. */
static void axes_across(const bolt *b, lofx_vec3 line, lofx_vec3 axes[2]) {
    const lofx_vec3 along = v3_unit_or(line, v3(0, 1, 0));
    axes[0] = v3_unit_or(v3_cross(along, b->depth), v3_perpendicular(along));
    axes[1] = v3_scale(v3_cross(axes[0], along), b->is_planar ? 0 : 1);
}

/* The guide leaves out the jitter. So a wide glow is sheared at each kink, and never folds over. */
static void trace(bolt *b, const limb *l, float width) {
    float offsets[2][LOFX_MAX_STRIP_SEGMENTS + 1] = {{0}};
    lofx_vec3 axes[2];
    axes_across(b, v3_sub(l->to, l->from), axes);
    if (l->jitter > 0) {
        displace(offsets[0], 0, l->segments, l->jitter, hash_pair(l->seed, RANDOM_ACROSS));
        displace(offsets[1], 0, l->segments, l->jitter, hash_pair(l->seed, RANDOM_DEEP));
    }
    b->spine.count = l->segments + 1;
    for (int i = 0; i <= l->segments; i++) {
        const float t = (float)i / (float)l->segments;
        const lofx_vec3 guide = v3_add_scaled(v3_mix(l->from, l->to, t), l->arch, 4 * t * (1 - t));
        b->spine.points[i] = (lofx_spine_point){
            .position =
                v3_add_scaled(v3_add_scaled(guide, axes[0], offsets[0][i]), axes[1], offsets[1][i]),
            .guide = guide,
            .progress = b->progress,
            .width = width * f_mix(l->width.min, l->width.max, t)};
    }
}

/* It leaves from a joint in the first two thirds of the limb that has just been traced. */
static limb branch_of(const bolt *b, const limb *l, int index) {
    const uint32_t seed = hash_pair(l->seed, RANDOM_BRANCHES + (uint32_t)index);
    const float t = 0.1f + 0.6f * ((float)index + random_unit(seed, RANDOM_FORK)) / (float)l->forks;
    const lofx_vec3 from = b->spine.points[(int)(t * (float)l->segments + 0.5f)].position;
    const lofx_vec3 line = v3_sub(l->to, l->from);
    const float reach = random_in(b->desc->branch_length, seed, RANDOM_REACH);
    const float lean = random_in(b->desc->branch_angle, seed, RANDOM_LEAN) / 360;
    /* Each turns about half way round from the one before, so that they spread to both sides. */
    const float roll = (float)index / 2 + random_unit(l->seed, RANDOM_ROLL) +
                       random_either_way(seed, RANDOM_ROLL) / 5;
    lofx_vec3 axes[2];
    axes_across(b, line, axes);
    const lofx_vec3 aside = v3_unit_or(
        v3_add_scaled(v3_scale(axes[0], f_cos_turns(roll)), axes[1], f_sin_turns(roll)), axes[0]);
    const lofx_vec3 way = v3_add_scaled(v3_scale(line, f_cos_turns(lean)), aside,
                                        v3_length(line) * f_sin_turns(lean));
    return (limb){.from = from,
                  .to = v3_add_scaled(from, way, reach),
                  .jitter = l->jitter * reach,
                  .width = {f_mix(l->width.min, l->width.max, t) * b->desc->branch_width, 0},
                  .segments = (l->segments + 1) / 2,
                  .forks = l->is_trunk,
                  .seed = seed};
}

static void draw_limb(bolt *b, const limb *l, float width) {
    limb branches[LOFX_MAX_BRANCHES];
    trace(b, l, width);
    lofx_spine_draw(b->builder, &b->spine);
    for (int i = 0; i < l->forks; i++) {
        branches[i] = branch_of(b, l, i);
    }
    for (int i = 0; i < l->forks; i++) {
        draw_limb(b, &branches[i], width);
    }
}

/* Like gravity, an arch is mirrored with the effect, but does not turn with it. */
static limb trunk_of(const lofx_world *world, const lofx_effect_instance *instance,
                     const lofx_emitter *emitter, lofx_vec3 place) {
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_vec3 end = lofx_strip_far_end(instance, emitter, place);
    return (limb){
        .from = v3_mix(place, end, desc->strip.span.min),
        .to = v3_mix(place, end, desc->strip.span.max),
        .arch = v3_scale(own_to_world(instance, world->upright, desc->beam.arch), instance->scale),
        .jitter = desc->beam.jitter * instance->scale,
        .width = {1, 1},
        .segments = desc->strip.segments,
        .forks = desc->beam.branches,
        .is_trunk = true};
}

static void scatter_end(const bolt *b, limb *trunk, float radius) {
    const uint32_t seed = hash_pair(trunk->seed, RANDOM_END);
    const float distance = radius * sqrtf(random_unit(seed, 0));
    const float turns = random_unit(seed, 1);
    lofx_vec3 axes[2];
    axes_across(b, v3_sub(trunk->to, trunk->from), axes);
    trunk->to = v3_add_scaled(v3_add_scaled(trunk->to, axes[0], distance * f_cos_turns(turns)),
                              axes[1], distance * f_sin_turns(turns));
}

static void draw_beam(bolt *b, const lofx_block *block, int lane) {
    const lofx_draw_item *item = b->builder->item;
    limb trunk = trunk_of(b->builder->painter->world, item->instance, item->emitter,
                          drifted_position(item->deferred, block, lane));
    trunk.seed = hash_pair(block->seed[lane], (uint32_t)(block->age[lane] * b->desc->frequency));
    scatter_end(b, &trunk, b->desc->scatter * item->instance->scale);
    b->progress = f_min(block->age[lane] * block->inverse_life[lane], 1);
    b->spine.seed = block->seed[lane];
    b->spine.is_core = false;
    draw_limb(b, &trunk, 1);
    if (b->desc->core_width > 0) {
        b->spine.is_core = true;
        draw_limb(b, &trunk, b->desc->core_width);
    }
}

void lofx_draw_beams(lofx_strip_builder *builder, lofx_reader *reader, int64_t *faces_left) {
    const lofx_draw_item *item = builder->item;
    lofx_draw_list *list = builder->painter->list;
    bolt b;
    b.builder = builder;
    b.spine.seconds = 0;
    b.desc = &item->emitter->desc->beam;
    b.depth = own_to_world(item->instance, item->instance->pose.orientation, v3(0, 0, 1));
    b.is_planar = item->emitter->desc->planar;
    while (reader_advance(reader)) {
        for (int lane = 0; lane < reader->count; lane++) {
            if (list && (list_room(list) == 0 || *faces_left <= 0)) {
                lofx_draw_list_drop(list, item->emitter->desc->strip.segments);
            } else {
                *faces_left -= beam_quads(item->emitter->desc, 0);
                draw_beam(&b, reader->block, lane);
            }
        }
    }
}

void lofx_beams_measure(const lofx_world *world, const lofx_effect_instance *instance,
                        const lofx_emitter_instance *em, lofx_box *box) {
    const lofx_beam_shape *beam = &em->emitter->desc->beam;
    const float scatter = beam->scatter * instance->scale;
    const float share =
        beam->branches ? beam->branch_length.max * (1 + beam->branch_length.max) : 0;
    for (lofx_reader r = chain_reader(&world->pool, &em->chain); reader_advance(&r);) {
        for (int lane = 0; lane < r.count; lane++) {
            const limb l = trunk_of(world, instance, em->emitter,
                                    drifted_position(deferred_drift(em), r.block, lane));
            const float length = v3_length(v3_sub(l.to, l.from)) + scatter;
            const float reach = scatter + 3.6f * l.jitter * (1 + share) + share * length;
            const lofx_vec3 apex = v3_add_scaled(v3_mix(l.from, l.to, 0.5f), l.arch, 2);
            const lofx_box hull = box_union(box_between(l.from, l.to), box_between(apex, apex));
            *box = box_union(*box, box_moved(box_grown(hull, reach), instance->origin));
        }
    }
}
