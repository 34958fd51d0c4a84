#include "particles/spine.h"

static bool is_same_place(const lofx_spine_point *a, const lofx_spine_point *b) {
    const float rounding = 2e-6f * v3_length(a->position);
    return v3_length(v3_sub(a->position, b->position)) <= rounding && v3_equal(a->blade, b->blade);
}

bool lofx_spine_extend(lofx_spine *spine, lofx_spine_point point) {
    const bool is_over = point.progress >= 1;
    if (spine->count > 0) {
        const lofx_spine_point *last = &spine->points[spine->count - 1];
        if (is_over) {
            const float t = (1 - last->progress) / (point.progress - last->progress);
            point.position = v3_mix(last->position, point.position, t);
            point.blade = v3_mix(last->blade, point.blade, t);
            point.inherited = f_mix(last->inherited, point.inherited, t);
            point.progress = 1;
        }
        spine->count -= is_same_place(last, &point);
    }
    point.guide = point.position;
    point.width = 1;
    spine->points[spine->count++] = point;
    return !is_over && spine->count < LOFX_MOST_SPINE_POINTS;
}

lofx_vec3 lofx_strip_far_end(const lofx_effect_instance *instance, const lofx_emitter *emitter,
                             lofx_vec3 start) {
    if (instance->has_target) {
        return v3_sub(instance->target, instance->origin);
    }
    return v3_add_scaled(start,
                         own_to_world(instance, instance->pose.orientation, emitter->direction),
                         emitter->desc->strip.length * instance->scale);
}

/* With a `from`, a curve may rise past both that and its peak. */
static float most_of(const lofx_curve *curve) { return lofx_curve_peak(curve) + curve->from.max; }

float lofx_largest_size(const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    return (most_of(&desc->size) + f_max(desc->variance.start_size, desc->variance.end_size) *
                                       f_max(desc->size.value.max, 1)) *
           most_of(&desc->by_speed.size);
}

float lofx_strip_half_width(const lofx_emitter *emitter) {
    return most_of(&emitter->desc->strip.width) *
           (is_sweep(emitter->desc) ? 1 : lofx_largest_size(emitter) / 2);
}

int lofx_strip_quads(const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    const int cuts = tiles_texture(desc) ? LOFX_MOST_REPEATS + 1 : 0;
    if (is_beam(desc)) {
        return i_min(likely_count(emitter), 1 << 16) * beam_quads(desc, cuts);
    }
    if (is_sweep(desc)) {
        return LOFX_SWEEP_COLUMNS * (LOFX_MOST_SPINE_POINTS + cuts);
    }
    return cuts > 0 ? desc->capacity : 0;
}

/* ---- Drawing ----
   A spine's points go through the kernels as particles do, a block at a time. So a strip has the
   same tint, light, fog and limits on its width as a sprite. */

typedef struct stretch {
    const lofx_spine_point *points;
    int count;
    lofx_block block;
    lofx_sprite_data details;
} stretch;

/* Of the particle or the blade's tip as it passed, by the points on either side. */
static float speed_at(const lofx_spine *spine, const lofx_spine_point *point) {
    const lofx_spine_point *newer = point - (point > spine->points);
    const lofx_spine_point *older = point + (point + 1 < spine->points + spine->count);
    const float way = v3_length(v3_sub(newer->position, point->position)) +
                      v3_length(v3_sub(point->position, older->position));
    const float seconds = (older->progress - newer->progress) * spine->seconds;
    return seconds > 1e-9f ? f_flush(f_min(way / seconds, 1e9f)) : 0;
}

static bool goes_by_speed(const lofx_emitter *emitter) {
    return emitter->has_size_by_speed || emitter->has_color_by_speed;
}

/* Kernels work on whole vectors, so the last point is repeated to the end of one. */
static void load_block(stretch *s, const lofx_spine *spine, const lofx_draw_item *item) {
    const int leader = item->emitter->leader;
    const bool needs_speeds =
        goes_by_speed(item->emitter) ||
        (leader != LOFX_NO_EMITTER && goes_by_speed(&item->effect->emitters[leader]));
    for (int i = 0; i < (s->count + LOFX_BATCH_SLACK - 1) / LOFX_BATCH_SLACK * LOFX_BATCH_SLACK;
         i++) {
        const lofx_spine_point *point = &s->points[i_min(i, s->count - 1)];
        set_lane(s->block.position, i, point->position);
        set_lane(s->block.velocity, i, v3(needs_speeds ? speed_at(spine, point) : 0, 0, 0));
        s->block.age[i] = f_flush(point->progress);
        s->block.inverse_life[i] = 1;
        s->block.seed[i] = spine->seed;
    }
}

/* Multiplies in the size or the colour that a trail's particle had as it passed. */
static void inherit(const lofx_particle_kernels *kernels, const lofx_draw_item *item, stretch *s) {
    const lofx_particle_trail *trail = &item->emitter->desc->trail;
    const lofx_emitter *emitter = &item->effect->emitters[item->emitter->leader];
    const lofx_multipliers mapped = emitter_multipliers(item->instance, emitter);
    const lofx_draw_item leader = {.effect = item->effect,
                                   .instance = item->instance,
                                   .emitter = emitter,
                                   .scale = mapped.size,
                                   .tint = mapped.color,
                                   .has_true_velocities = true};
    lofx_block block = s->block;
    lofx_sprite_data theirs;
    for (int i = 0; i < s->count; i++) {
        block.age[i] = s->points[i].inherited;
    }
    kernels->describe(&leader, &block, s->count, &theirs);
    for (int i = 0; i < s->count; i++) {
        float *half_width = &s->details.half_width[i];
        *half_width = f_flush(*half_width * (trail->inherit_size ? 2 * theirs.half_width[i] : 1));
        for (int c = 0; trail->inherit_color && c < 4; c++) {
            s->details.color[c][i] = f_flush(s->details.color[c][i] * theirs.color[c][i]);
        }
    }
}

static void color_core(const lofx_draw_item *item, stretch *s) {
    const lofx_color core = item->emitter->desc->beam.core_color;
    for (int i = 0; i < s->count; i++) {
        s->details.color[0][i] = f_flush(core.r * item->tint.r);
        s->details.color[1][i] = f_flush(core.g * item->tint.g);
        s->details.color[2][i] = f_flush(core.b * item->tint.b);
        s->details.color[3][i] = f_flush(core.a * s->details.color[3][i]);
    }
}

/* Recolouring waits until all the colours have been multiplied together. */
static void shade(const lofx_strip_builder *builder, const lofx_spine *spine, const float *along,
                  stretch *s) {
    const lofx_particle_kernels *kernels = builder->painter->world->kernels;
    const lofx_emitter_desc *desc = builder->item->emitter->desc;
    lofx_draw_item item = *builder->item;
    item.deferred = NULL;
    item.is_recolored = false;
    item.has_true_velocities = true;
    load_block(s, spine, &item);
    kernels->describe(&item, &s->block, s->count, &s->details);
    for (int i = 0; i < s->count; i++) {
        float *half_width = &s->details.half_width[i];
        *half_width = f_flush(is_sweep(desc) ? v3_length(s->points[i].blade) / 2
                                             : *half_width * s->points[i].width);
    }
    if (item.emitter->leader != LOFX_NO_EMITTER &&
        (desc->trail.inherit_color || desc->trail.inherit_size)) {
        inherit(kernels, &item, s);
    }
    if (spine->is_core) {
        color_core(&item, s);
    }
    kernels->shade_along(builder->item, &s->block, s->count, along, &s->details);
    kernels->apply_view(&item, &s->block, s->count, &s->details);
}

/* Writes how far along the spine each point is, from 0 to 1, and returns its length. */
static float measure_along(const lofx_spine *spine, float *along) {
    float length = 0;
    for (int i = 1; i < spine->count; i++) {
        length += v3_length(v3_sub(spine->points[i].guide, spine->points[i - 1].guide));
        along[i] = length;
    }
    for (int i = 1; i < spine->count; i++) {
        along[i] = length > 0 ? f_flush(along[i] / length) : (float)i / (float)(spine->count - 1);
    }
    return length;
}

/* The texture coordinate at the head, and at the tail. */
static lofx_range texture_span(const lofx_draw_item *item, float length) {
    const lofx_strip *strip = &item->emitter->desc->strip;
    const double back = -item->instance->age * (double)strip->scroll;
    const float head = (float)(back - floor(back));
    const float tile = strip->tile_length * item->instance->scale;
    return (lofx_range){head, head + (tile > 0 ? f_min(length / tile, LOFX_MOST_REPEATS) : 1)};
}

void lofx_spine_draw(lofx_strip_builder *builder, const lofx_spine *spine) {
    if (spine->count < 2) {
        return;
    }
    float along[LOFX_MOST_SPINE_POINTS] = {0};
    const lofx_range v = texture_span(builder->item, measure_along(spine, along));
    stretch s;
    for (int first = 0; first < spine->count; first += LOFX_BLOCK) {
        s.points = spine->points + first;
        s.count = i_min(spine->count - first, LOFX_BLOCK);
        shade(builder, spine, along + first, &s);
        for (int i = 0; i < s.count; i++) {
            lofx_joint joint = strip_joint(&s.details, i);
            joint.guide = s.points[i].guide;
            joint.v = f_mix(v.min, v.max, along[first + i]);
            if (!v3_is_zero(s.points[i].blade)) { /* it narrows toward the tip */
                joint.side = v3_unit_or(s.points[i].blade, v3(1, 0, 0));
                joint.center = v3_add_scaled(joint.center, joint.side, -joint.half_width);
            }
            lofx_strip_join(builder, &joint);
        }
    }
    lofx_strip_end(builder);
}
