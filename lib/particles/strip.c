#include "particles/strip.h"

/* ---- Rungs ---- */

/* The texels that a pixel spans at the current joint, or 0 if the strip has no area there.
   `length` is from the joint before to the one after, as the eye sees it. */
static float minification(const lofx_strip_builder *s, const lofx_joint *after, float length,
                          lofx_point texels) {
    const lofx_view *view = s->item->view;
    const lofx_joint *j = &s->current;
    const float pixel =
        (view->span_at_eye + view->span_per_depth * view_depth(view, j->center)) / view->height;
    if (!(pixel > 0 && j->half_width > 0 && length > 0)) {
        return 0;
    }
    const float across = texels.x / (2 * j->half_width);
    const float along = texels.y * fabsf(after->v - s->before.v) / length;
    return f_max(across, along) * pixel;
}

/* The part of the strip's width, from -1 to 1, in which its texture can change a pixel. */
static lofx_range trimmed_width(const lofx_strip_builder *s, const lofx_joint *after,
                                float length) {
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

/* The emitter's region, kept back from any seams. A beam is often only a few pixels wide, and
   keeping back from sides that are clear would leave just its middle. */
static lofx_rect region_at(const lofx_strip_builder *s, const lofx_joint *after, float length) {
    const lofx_emitter *emitter = s->item->emitter;
    const lofx_seams *seams = &emitter->seams;
    const lofx_rect all = emitter->desc->region;
    if (seams->least == 0) {
        return all;
    }
    const float inset =
        f_max(seams->per_pixel * minification(s, after, length, seams->texels), seams->least);
    const bool keeps_sides = seams->has_clear_sides && is_strip(emitter->desc);
    const float x = keeps_sides ? 0 : all.width * f_min(inset / seams->texels.x, LOFX_MOST_INSET);
    const float y = all.height * f_min(inset / seams->texels.y, LOFX_MOST_INSET);
    return (lofx_rect){all.x + x, all.y + y, all.width - 2 * x, all.height - 2 * y};
}

static lofx_rung make_rung(lofx_strip_builder *s, const lofx_joint *after) {
    const lofx_view *view = s->item->view;
    const lofx_joint *j = &s->current;
    lofx_vec3 sight = view->orthographic ? view->forward : v3_sub(j->center, view->eye);
    lofx_vec3 along = v3_sub(after->guide, s->before.guide);
    if (view->orthographic && is_strip(s->item->emitter->desc)) {
        /* A three-quarter view is sheared. Only in the picture's plane is a width not stretched. */
        const lofx_vec3 normal = v3_cross(view->right, view->up);
        const float facing = v3_dot(normal, sight);
        along = v3_add_scaled(along, sight, -v3_dot(along, normal) / facing);
        sight = v3_scale(normal, facing);
    }
    const lofx_vec3 across = v3_cross(sight, along);
    const float length = v3_length(across) / v3_length(sight);
    const lofx_range width = trimmed_width(s, after, length);
    const lofx_rect region = region_at(s, after, length);
    s->side =
        v3_is_zero(j->side) ? v3_unit_or(v3_scale(across, s->item->handedness), s->side) : j->side;
    return (lofx_rung){{v3_add_scaled(j->center, s->side, j->half_width * width.min), j->color},
                       {v3_add_scaled(j->center, s->side, j->half_width * width.max), j->color},
                       f_min(region.x + region.width * (width.min + 1) / 2, 1),
                       f_min(region.x + region.width * (width.max + 1) / 2, 1),
                       region.y,
                       region.height,
                       j->v};
}

static uint8_t byte_between(uint8_t a, uint8_t b, float t) {
    return (uint8_t)(f_mix(a, b, t) + 0.5f);
}

static lofx_vertex vertex_between(lofx_vertex a, lofx_vertex b, float t) {
    return (lofx_vertex){
        v3_mix(a.position, b.position, t),
        {byte_between(a.color.r, b.color.r, t), byte_between(a.color.g, b.color.g, t),
         byte_between(a.color.b, b.color.b, t), byte_between(a.color.a, b.color.a, t)}};
}

/* Where the texture reaches `v`, on the way from one rung to the next. */
static lofx_rung rung_at(const lofx_rung *a, const lofx_rung *b, float v) {
    const float t = (v - a->v) / (b->v - a->v);
    return (lofx_rung){vertex_between(a->left, b->left, t),
                       vertex_between(a->right, b->right, t),
                       f_mix(a->left_u, b->left_u, t),
                       f_mix(a->right_u, b->right_u, t),
                       f_mix(a->top, b->top, t),
                       f_mix(a->height, b->height, t),
                       v};
}

/* One of so many equal parts of a rung's width. */
static lofx_rung column_of(const lofx_rung *whole, int column, int columns) {
    const float left = (float)column / (float)columns;
    const float right = (float)(column + 1) / (float)columns;
    lofx_rung part = *whole;
    if (columns > 1) {
        part.left.position = v3_mix(whole->left.position, whole->right.position, left);
        part.right.position = v3_mix(whole->left.position, whole->right.position, right);
        part.left_u = f_mix(whole->left_u, whole->right_u, left);
        part.right_u = f_min(f_mix(whole->left_u, whole->right_u, right), 1);
    }
    return part;
}

/* ---- Quads ---- */

/* A corner outside the picture is moved to its edge, and one behind the eye is far outside. */
static float screens_covered(const lofx_view *view, const lofx_vertex corners[4]) {
    lofx_point at[4];
    for (int i = 0; i < 4; i++) {
        const float *m = view->transform;
        const lofx_vec3 p = corners[i].position;
        const float w = f_max(v3_dot(v3(m[3], m[7], m[11]), p) + m[15], 1e-6f);
        at[i] = (lofx_point){f_clamp((v3_dot(v3(m[0], m[4], m[8]), p) + m[12]) / w, -1, 1),
                             f_clamp((v3_dot(v3(m[1], m[5], m[9]), p) + m[13]) / w, -1, 1)};
    }
    return fabsf((at[2].x - at[0].x) * (at[3].y - at[1].y) -
                 (at[2].y - at[0].y) * (at[3].x - at[1].x)) /
           8;
}

/* Both rungs lie in the repeat of the texture that begins at `repeat`. */
static void add_quad(lofx_strip_builder *s, lofx_rung a, lofx_rung b, float repeat) {
    const float a_v = f_clamp(a.top + a.height * (a.v - repeat), 0, 1);
    const float b_v = f_clamp(b.top + b.height * (b.v - repeat), 0, 1);
    const lofx_vertex corners[4] = {a.left, a.right, b.right, b.left};
    const lofx_uv uvs[4] = {{a.left_u, a_v}, {a.right_u, a_v}, {b.right_u, b_v}, {b.left_u, b_v}};
    const lofx_painter *p = s->painter;
    if (!p->list) {
        s->screens += screens_covered(s->item->view, corners);
        return;
    }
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

/* A texture bends at the diagonal of a trapezoid, by less the narrower that is. So a swept trail,
   which is a fan of wide ones, is cut into columns. */
static void add_columns(lofx_strip_builder *s, const lofx_rung *a, const lofx_rung *b,
                        float repeat) {
    const int columns = is_sweep(s->item->emitter->desc) ? LOFX_SWEEP_COLUMNS : 1;
    for (int i = 0; i < columns; i++) {
        add_quad(s, column_of(a, i, columns), column_of(b, i, columns), repeat);
    }
}

/* Texture coordinates must stay within the region, so a segment is cut wherever that repeats. */
static void add_segment(lofx_strip_builder *s, const lofx_rung *a, const lofx_rung *b) {
    const bool premultiplied = s->item->premultiplied;
    if (!color_strength(a->left.color, premultiplied) &&
        !color_strength(b->left.color, premultiplied)) {
        return;
    }
    lofx_rung from = *a;
    int repeat = 0;
    if (tiles_texture(s->item->emitter->desc)) {
        for (repeat = (int)a->v; (float)(repeat + 1) < b->v; repeat++) {
            const lofx_rung cut = rung_at(a, b, (float)(repeat + 1));
            add_columns(s, &from, &cut, (float)repeat);
            from = cut;
        }
    }
    add_columns(s, &from, b, (float)repeat);
}

/* With snapped colours, a segment keeps the colour of its start. */
static void finish_current(lofx_strip_builder *s, const lofx_joint *after) {
    const lofx_rung rung = make_rung(s, after);
    if (s->joints > 1) {
        lofx_rung end = rung;
        if (s->item->emitter->desc->snap.color) {
            end.left.color = end.right.color = s->previous.left.color;
        }
        add_segment(s, &s->previous, &end);
    }
    s->previous = rung;
}

void lofx_strip_join(lofx_strip_builder *s, const lofx_joint *next) {
    if (s->joints > 0) {
        finish_current(s, next);
    }
    s->before = s->joints > 0 ? s->current : *next;
    s->current = *next;
    s->joints++;
}

void lofx_strip_end(lofx_strip_builder *s) {
    if (s->joints > 1) {
        finish_current(s, &s->current);
    }
    s->joints = 0;
}
