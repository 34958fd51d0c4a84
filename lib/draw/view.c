#include "draw/view.h"

#include "draw/geometry.h"

#include <string.h>

/* Takes an eye-space vector back to the world, by Cramer's rule: the view may hold a zoom. */
static lofx_vec3 to_world(const float view[16], lofx_vec3 vector) {
    const lofx_vec3 x = matrix_column(view, 0);
    const lofx_vec3 y = matrix_column(view, 1);
    const lofx_vec3 z = matrix_column(view, 2);
    const lofx_vec3 solved = v3(v3_dot(vector, v3_cross(y, z)), v3_dot(vector, v3_cross(z, x)),
                                v3_dot(vector, v3_cross(x, y)));
    return v3_scale(solved, 1 / v3_dot(x, v3_cross(y, z)));
}

static bool is_finite(const float matrix[16]) {
    bool finite = true;
    for (int i = 0; i < 16; i++) {
        finite = finite && isfinite(matrix[i]);
    }
    return finite;
}

/* The eye-space vector that moves a point by (x, y) in clip space. A handheld with a turned
   screen has that turn in its projection, so this inverts the whole 2x2 corner. */
static lofx_vec3 from_clip(const float p[16], float x, float y) {
    const float determinant = p[0] * p[5] - p[4] * p[1];
    return v3((p[5] * x - p[4] * y) / determinant, (p[0] * y - p[1] * x) / determinant, 0);
}

/* An orthographic projection with y down looks just like a flipped one with y up, so it is never
   guessed to be flipped. */
static bool is_flipped(const lofx_camera *camera) {
    const float *p = camera->projection;
    return camera->flip == LOFX_FLIP_AUTO ? p[11] != 0 && p[0] > 0 && p[5] < 0
                                          : camera->flip == LOFX_FLIP_YES;
}

bool lofx_view_from_camera(lofx_view *view, const lofx_camera *camera) {
    const float *p = camera->projection;
    const bool orthographic = p[11] == 0;
    const lofx_vec3 none = {0};
    const lofx_vec3 center = orthographic ? from_clip(p, -p[12], -p[13]) : none;
    const bool flipped = is_flipped(camera);
    const bool reversed = camera_reverses_depth(camera);
    const bool toward_z = orthographic ? (p[10] > 0) != reversed : p[11] > 0;
    const lofx_vec3 half_height = to_world(camera->view, from_clip(p, 0, flipped ? -1 : 1));
    const lofx_vec3 ahead = to_world(camera->view, v3(0, 0, toward_z ? 1 : -1));
    const float span = 2 * v3_length(half_height);
    *view = (lofx_view){
        .eye = to_world(camera->view, v3_sub(center, matrix_column(camera->view, 3))),
        .right = v3_unit_or(to_world(camera->view, from_clip(p, 1, 0)), none),
        .up = v3_unit_or(half_height, none),
        .forward = v3_unit_or(ahead, none),
        .orthographic = orthographic,
        .span_at_eye = orthographic ? span * fabsf(p[15]) : 0,
        .span_per_depth = span * fabsf(p[11]) / v3_length(ahead),
        .width = (float)camera->width,
        .height = (float)camera->height,
        .layers = camera->layers,
        .fog = camera->fog,
        .flipped = flipped,
        .mirrored = camera->mirrored,
        .clipped = !v3_is_zero(camera->clip_plane.normal),
        .see_through = camera->see_through,
        .reversed_depth = reversed,
        .clip_depth = camera->clip_depth,
    };
    lofx_camera_transform(camera, view->transform);
    return camera->width > 0 && camera->height > 0 && is_finite(view->transform) &&
           v3_is_sane(view->eye) && !v3_is_zero(view->up) && !v3_is_zero(view->forward);
}

void lofx_view_stand_upright(lofx_view *view, lofx_vec3 world_up) {
    if (view->mirrored) {
        lofx_vec3 *axis = v3_dot(view->up, world_up) < -1e-3f ? &view->up : &view->right;
        *axis = v3_scale(*axis, -1);
    }
}

void lofx_view_place(const lofx_view *view, lofx_draw_state *state) {
    memcpy(state->transform, view->transform, sizeof view->transform);
    state->clip_depth = view->clip_depth;
    state->reversed_depth = view->reversed_depth;
}

/* The clip plane `sign` * axis <= `reach` * w, at the box's corner that is farthest inside it. */
static bool reaches_inside(const float m[16], lofx_box box, int axis, float sign, float reach) {
    const lofx_vec3 inward = v3_sub(v3_scale(v3(m[3], m[7], m[11]), reach),
                                    v3_scale(v3(m[axis], m[4 + axis], m[8 + axis]), sign));
    const lofx_vec3 corner = {inward.x > 0 ? box.max.x : box.min.x,
                              inward.y > 0 ? box.max.y : box.min.y,
                              inward.z > 0 ? box.max.z : box.min.z};
    return !(v3_dot(inward, corner) + reach * m[15] - sign * m[12 + axis] < 0);
}

bool lofx_view_may_show(const lofx_view *view, lofx_box box) {
    const float widest_sprite = 64; /* in pixels: one may be widened after its box is taken */
    const float reach[3] = {1 + widest_sprite / view->width, 1 + widest_sprite / view->height, 1};
    bool inside = true;
    for (int axis = 0; inside && axis < 3; axis++) {
        inside = reaches_inside(view->transform, box, axis, 1, reach[axis]) &&
                 reaches_inside(view->transform, box, axis, -1, reach[axis]);
    }
    return inside;
}

bool lofx_view_to_draw(lofx_context *ctx, lofx_view *view, const lofx_camera *camera) {
    const bool is_usable = lofx_view_from_camera(view, camera);
    if (!is_usable) {
        lofx_mistake(
            ctx, "a camera",
            "it shows nothing: it has no pixels, or a matrix that is singular or not finite");
    }
    return is_usable;
}

bool lofx_camera_shows(lofx_context *ctx, const lofx_camera *camera, uint32_t layers,
                       const char *name) {
    if (camera->layers == 0) {
        lofx_mistake(ctx, "a camera",
                     "its layers are 0, so it shows nothing; start from a lofx_camera_ function");
    } else if (layers == 0) {
        lofx_mistake(ctx, name, "its layers are 0, so no camera shows it");
    }
    return (camera->layers & layers) != 0;
}

/* ---- Mirrors ---- */

/* Positive if the eye is on the side that the normal points to. An orthographic eye is far off. */
static float side_of_eye(const lofx_camera *camera, lofx_plane plane) {
    lofx_view view;
    lofx_view_from_camera(&view, camera);
    const float ahead = v3_dot(plane.normal, view.forward);
    return view.orthographic ? -ahead : v3_dot(plane.normal, view.eye) + plane.offset;
}

lofx_camera lofx_camera_mirror(const lofx_camera *camera, lofx_plane plane) {
    lofx_camera mirror = *camera;
    if (!v3_has_direction(plane.normal)) {
        return mirror;
    }
    const float scale = (side_of_eye(camera, plane) < 0 ? -1.0f : 1.0f) / v3_length(plane.normal);
    const lofx_vec3 normal = v3_scale(plane.normal, scale);
    const lofx_vec3 turned =
        v3_add_scaled(v3_add_scaled(v3_scale(matrix_column(camera->view, 0), normal.x),
                                    matrix_column(camera->view, 1), normal.y),
                      matrix_column(camera->view, 2), normal.z);
    const float terms[4] = {normal.x, normal.y, normal.z, plane.offset * scale};
    for (size_t i = 0; i < 4; i++) {
        const lofx_vec3 column =
            v3_add_scaled(matrix_column(camera->view, i), turned, -2 * terms[i]);
        memcpy(mirror.view + 4 * i, &column, sizeof column);
    }
    mirror.depth_texture = NULL;
    mirror.mirrored = !camera->mirrored;
    mirror.clip_plane = (lofx_plane){normal, terms[3]};
    return mirror;
}
