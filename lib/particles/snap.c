#include "particles/snap.h"

#include "core/sine.h"

/* Halves go up, so that a steady motion takes steady steps across 0. */
static float nearest_whole(float x) { return floorf(x + 0.5f); }

float lofx_snap_pixel_size(const lofx_world *world, const lofx_effect_instance *instance,
                           const lofx_emitter *emitter) {
    const float size = emitter->desc->snap.pixel_size * instance->scale;
    if (world->is_flat) {
        return f_max(nearest_whole(size), 1);
    }
    return size > 1e-9f ? size : 0;
}

/* ---- Angles ---- */

static float snapped(const lofx_emitter *emitter, float degrees) {
    const float step = emitter->desc->snap.angle;
    return step > 1e-3f ? nearest_whole(degrees / step) * step : degrees;
}

void lofx_snap_angles(const lofx_emitter *emitter, int count, float *degrees) {
    for (int i = 0; i < count; i++) {
        degrees[i] = snapped(emitter, degrees[i]);
    }
}

/* atan2() in degrees, within a tenth of one. The C library's differs between platforms. */
static float angle_of(float x, float y) {
    const float slope = f_min(fabsf(x), fabsf(y)) / f_max(f_max(fabsf(x), fabsf(y)), 1e-30f);
    const float least = slope * (45 + (1 - slope) * (14.02f + 3.8f * slope));
    const float acute = fabsf(y) > fabsf(x) ? 90 - least : least;
    return copysignf(x < 0 ? 180 - acute : acute, y);
}

/* A sprite's corners are center +- right +- up. */
typedef struct quad {
    lofx_vec3 center, right, up;
} quad;

/* Turns it in the picture's plane. It keeps its width, its height as seen, and its mirroring. */
static void snap_angle(const lofx_draw_item *item, quad *q) {
    const lofx_view *view = item->view;
    const float x = v3_dot(q->up, view->right);
    const float y = v3_dot(q->up, view->up);
    const float turns = snapped(item->emitter, angle_of(y, -x)) / 360;
    const float cosine = f_cos_turns(turns);
    const float sine = f_sin_turns(turns);
    const float winding = v3_dot(q->right, view->right) * y - v3_dot(q->right, view->up) * x;
    q->right = v3_scale(v3_add_scaled(v3_scale(view->right, cosine), view->up, sine),
                        copysignf(v3_length(q->right), winding));
    q->up = v3_scale(v3_add_scaled(v3_scale(view->up, cosine), view->right, -sine),
                     sqrtf(x * x + y * y));
}

/* ---- The grid ---- */

/* One of the picture's two directions. A point is dot(measure, point) + offset along it. */
typedef struct grid_axis {
    lofx_vec3 way, measure;
    float offset;
} grid_axis;

/* A grid with a size is fixed in the world, so that it scrolls with the game's own art. It measures
   as an orthographic camera does, whose view may be sheared. */
static grid_axis world_axis(const lofx_view *view, int row, lofx_vec3 way) {
    const float *m = view->transform + row;
    const lofx_vec3 measure = view->orthographic ? v3(m[0], m[4], m[8]) : way;
    return (grid_axis){way, v3_scale(measure, 1 / v3_dot(measure, way)), 0};
}

/* The picture's own grid starts at its edge, and widens with depth as the picture does. */
static grid_axis picture_axis(const lofx_view *view, int row, lofx_vec3 way, lofx_vec3 point) {
    const float *m = view->transform + row;
    const float *last = view->transform + 3;
    const lofx_vec3 measure = v3(m[0], m[4], m[8]);
    const float w = v3_dot(v3(last[0], last[4], last[8]), point) + last[12];
    const float scale = 1 / v3_dot(measure, way);
    return (grid_axis){way, v3_scale(measure, scale), (m[12] + w) * scale};
}

static lofx_vec3 with_whole_cells(lofx_vec3 half, float cell) {
    const float cells = 2 * v3_length(half) / cell;
    return cells > 1e-6f ? v3_scale(half, f_max(nearest_whole(cells), 1) / cells) : half;
}

/* It is the edges that must meet the grid, so a sprite an odd number of cells wide is centred on a
   cell. One that spins keeps to its longer reach that way, and so does not wobble. */
static void snap_position(const grid_axis *axis, float cell, quad *q) {
    const float right = v3_length(q->right);
    const float up = v3_length(q->up);
    const bool is_right =
        fabsf(v3_dot(q->right, axis->measure)) * up >= fabsf(v3_dot(q->up, axis->measure)) * right;
    const float half = f_max(nearest_whole(2 * (is_right ? right : up) / cell), 1) / 2;
    const float at = (v3_dot(axis->measure, q->center) + axis->offset) / cell;
    /* The nudge settles a sprite that stands exactly between two places. */
    const float wanted = nearest_whole(at - half + 1.0f / 64) + half;
    q->center = v3_add_scaled(q->center, axis->way, (wanted - at) * cell);
}

/* From its centre. */
static lofx_vec3 pivot_of(const quad *q, lofx_vec3 pivot) {
    return v3_add_scaled(v3_scale(q->right, 2 * pivot.x), q->up, 2 * pivot.y);
}

/* It turns and grows about its pivot. */
static void snap_quad(const lofx_draw_item *item, quad *q) {
    const lofx_view *view = item->view;
    const lofx_emitter_desc *desc = item->emitter->desc;
    const bool is_fixed = item->pixel_size > 0;
    const float span = view->span_at_eye + view->span_per_depth * view_depth(view, q->center);
    const float cell = is_fixed ? item->pixel_size : span / view->height;
    const lofx_vec3 pivot = pivot_of(q, desc->pivot);
    if (desc->snap.angle > 0 && (item->emitter->tumbles || desc->facing == LOFX_FACING_CAMERA ||
                                 desc->facing == LOFX_FACING_VELOCITY)) {
        snap_angle(item, q);
    }
    if (!(cell > 1e-9f)) { /* it is behind the eye */
        return;
    }
    if (desc->snap.size) {
        q->right = with_whole_cells(q->right, cell);
        q->up = with_whole_cells(q->up, cell);
    }
    q->center = v3_add(q->center, v3_sub(pivot, pivot_of(q, desc->pivot)));
    for (int row = 0; desc->snap.position && row < 2; row++) {
        const lofx_vec3 way = row ? view->up : view->right;
        const grid_axis axis =
            is_fixed ? world_axis(view, row, way) : picture_axis(view, row, way, q->center);
        snap_position(&axis, cell, q);
    }
}

void lofx_snap_sprites(const lofx_draw_item *item, int count, lofx_lanes *centers,
                       lofx_lanes *rights, lofx_lanes *ups, float *radii) {
    for (int i = 0; i < count; i++) {
        quad q = {LANE(centers, i), v3_scale(LANE(rights, i), radii[i]),
                  v3_scale(LANE(ups, i), radii[i])};
        if (v3_length(q.right) < 1e-10f || v3_length(q.up) < 1e-10f) { /* it does not show */
            continue;
        }
        snap_quad(item, &q);
        radii[i] = f_max(f_max(v3_length(q.right), v3_length(q.up)), 1e-12f);
        set_lane(centers, i, q.center);
        set_lane(rights, i, v3_scale(q.right, 1 / radii[i]));
        set_lane(ups, i, v3_scale(q.up, 1 / radii[i]));
    }
}
