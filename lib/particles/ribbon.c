/* Ends a ribbon's strands, and builds its strip. */
#include "particles/ribbon.h"

/* ---- Strand ends ----
   Where a ribbon's strands end. Its particles are its joints, and the youngest may be a whole
   interval behind the emitter, so a strand is drawn on from there to where the next would be. */

static bool is_fed_steadily(const lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    return (desc->rate.max > 0 || desc->rate_per_distance > 0) && !emitter->is_weather &&
           !emitter->is_tracer;
}

static bool spawn_next_joint(const lofx_world *world, const lofx_effect_instance *instance,
                             const lofx_emitter_instance *em, lofx_pose pose, lofx_block *head) {
    if (!em->is_strand_open || em->chain.count == 0 || !is_fed_steadily(em->emitter)) {
        return false;
    }
    pose = em->emitter->desc->space == LOFX_SPACE_LOCAL ? instance->pose : pose;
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

typedef struct joint {
    lofx_vec3 center;
    lofx_vec3 place; /* from the origin, where short steps along the strip are still exact */
    float half_width, progress;
    lofx_rgba8 color;
    uint32_t strand;
} joint;

/* The strip's two vertices at a joint. */
typedef struct rung {
    lofx_vertex left, right;
    float left_u, right_u, v;
} rung;

/* A joint's rung depends on both its neighbours, so the strip is built one joint behind. */
typedef struct strip {
    const lofx_draw_item *item;
    const lofx_painter *painter;
    const lofx_outlines *outlines; /* NULL leaves it untrimmed */
    int joints;                    /* in this strand so far */
    joint before, current;
    rung previous;
    lofx_vec3 side;
} strip;

/* The texels that a pixel spans at the current joint, or 0 if the strip has no area there.
   `length` is from the joint before to the one after, as the eye sees it. */
static float minification(const strip *s, const joint *after, float length, lofx_point texels) {
    const lofx_view *view = s->item->view;
    const joint *j = &s->current;
    const float pixel =
        (view->span_at_eye + view->span_per_depth * view_depth(view, j->center)) / view->height;
    if (!(pixel > 0 && j->half_width > 0 && length > 0)) {
        return 0;
    }
    const float across = texels.x / (2 * j->half_width);
    const float along = texels.y * fabsf(after->progress - s->before.progress) / length;
    return f_max(across, along) * pixel;
}

/* The part of the strip's width, from -1 to 1, in which its texture can change a pixel. */
static lofx_range trimmed_width(const strip *s, const joint *after, float length) {
    const bool premultiplied = s->item->premultiplied;
    const float minified = s->outlines ? minification(s, after, length, s->outlines->texels) : 0;
    if (minified == 0) {
        return (lofx_range){-1, 1};
    }
    const int strength = i_max(i_max(color_strength(s->before.color, premultiplied),
                                     color_strength(after->color, premultiplied)),
                               i_max(color_strength(s->current.color, premultiplied), 1));
    const float least =
        weakest_texel(trimming_severity(s->painter->large.quality, 1), (float)strength / 255);
    const lofx_octagon shape = lofx_outline(s->outlines, 0, least, minified);
    return octagon_size(&shape).x > 0
               ? (lofx_range){-shape.reach[SIDE_MINUS_X], shape.reach[SIDE_X]}
               : (lofx_range){0, 0};
}

/* The emitter's region, kept back from any seams. */
static lofx_rect region_at(const strip *s, const joint *after, float length) {
    const lofx_seams *seams = &s->item->emitter->seams;
    const lofx_rect all = s->item->emitter->desc->region;
    if (seams->least == 0) {
        return all;
    }
    const float inset =
        f_max(seams->per_pixel * minification(s, after, length, seams->texels), seams->least);
    const float x = all.width * f_min(inset / seams->texels.x, LOFX_MOST_INSET);
    const float y = all.height * f_min(inset / seams->texels.y, LOFX_MOST_INSET);
    return (lofx_rect){all.x + x, all.y + y, all.width - 2 * x, all.height - 2 * y};
}

static rung make_rung(strip *s, const joint *after) {
    const lofx_view *view = s->item->view;
    const joint *j = &s->current;
    const lofx_vec3 sight = view->orthographic ? view->forward : v3_sub(j->center, view->eye);
    const lofx_vec3 across = v3_cross(sight, v3_sub(after->place, s->before.place));
    const float length = v3_length(across) / v3_length(sight);
    const lofx_range width = trimmed_width(s, after, length);
    const lofx_rect region = region_at(s, after, length);
    s->side = v3_unit_or(v3_scale(across, s->item->handedness), s->side);
    return (rung){{v3_add_scaled(j->center, s->side, j->half_width * width.min), j->color},
                  {v3_add_scaled(j->center, s->side, j->half_width * width.max), j->color},
                  f_min(region.x + region.width * (width.min + 1) / 2, 1),
                  f_min(region.x + region.width * (width.max + 1) / 2, 1),
                  f_clamp(region.y + region.height * j->progress, 0, 1)};
}

static void add_quad(const strip *s, const rung *older, const rung *younger) {
    const bool premultiplied = s->item->premultiplied;
    if (!color_strength(older->left.color, premultiplied) &&
        !color_strength(younger->left.color, premultiplied)) {
        return;
    }
    const lofx_vertex corners[4] = {older->left, older->right, younger->right, younger->left};
    const lofx_uv uvs[4] = {{older->left_u, older->v},
                            {older->right_u, older->v},
                            {younger->right_u, younger->v},
                            {younger->left_u, younger->v}};
    const lofx_painter *p = s->painter;
    if (p->soft.softness == SOFT_VERTICES &&
        lofx_soft_write_quad(&p->soft, corners, uvs, &p->state)) {
        return;
    }
    const lofx_quad_span span = lofx_batch_quads(p->list, &p->state, 1, NULL);
    if (span.count == 1) {
        memcpy(span.vertices, corners, sizeof corners);
        memcpy(span.uvs, uvs, sizeof uvs);
    }
}

static void finish_current(strip *s, const joint *after) {
    const rung r = make_rung(s, after);
    if (s->joints > 1) {
        add_quad(s, &s->previous, &r);
    }
    s->previous = r;
}

static void join(strip *s, const joint *next) {
    if (s->joints > 0) {
        finish_current(s, next);
    }
    s->before = s->joints > 0 ? s->current : *next;
    s->current = *next;
    s->joints++;
}

/* The strand that ended last runs on to where its emitter then was. */
static void end_strand(strip *s) {
    const lofx_emitter_instance *em = s->item->em;
    if (s->joints > 0 && s->current.strand == ((em->strand - 1) & LOFX_STRAND_BITS) &&
        !v3_is_zero(em->tip)) {
        joint tip = s->current;
        tip.center = v3_add(tip.center, em->tip);
        tip.place = v3_add(tip.place, em->tip);
        join(s, &tip);
    }
    if (s->joints > 1) {
        finish_current(s, &s->current);
    }
    s->joints = 0;
}

static void add_joints(strip *s, const lofx_draw_item *item, const lofx_block *block, int count) {
    const lofx_particle_kernels *kernels = s->painter->world->kernels;
    lofx_sprite_data filled;
    const lofx_sprite_data *details = &filled;
    kernels->describe(item, block, count, &filled);
    kernels->apply_view(item, block, count, &filled);
    for (int i = 0; i < count; i++) {
        joint j = {.center = lane_vector(details->center, i),
                   .half_width = details->half_width[i],
                   .progress = details->progress[i],
                   .strand = block->seed[i] & LOFX_STRAND_BITS};
        j.place = item->emitter->is_weather ? j.center : drifted_position(item->deferred, block, i);
        memcpy(&j.color, &details->packed_color[i], sizeof j.color);
        if (j.strand != s->current.strand) {
            end_strand(s);
        }
        join(s, &j);
    }
}

void lofx_draw_ribbon(const lofx_painter *painter, const lofx_draw_item *item, lofx_reader *reader,
                      const lofx_outlines *outlines) {
    strip s = {.item = item, .painter = painter, .outlines = outlines, .side = item->right};
    while (reader_advance(reader)) {
        add_joints(&s, item, reader->block, reader->count);
    }
    lofx_block head;
    if (lofx_strand_head(painter->world, item->instance, item->em, &head)) {
        lofx_draw_item now = *item;
        now.deferred = NULL;
        add_joints(&s, &now, &head, 1);
    }
    end_strand(&s);
}
