/* A camera as effects need it: in world terms, whatever its handedness or projection. */
#ifndef LOFX_DRAW_VIEW_H
#define LOFX_DRAW_VIEW_H

#include "core/context.h"
#include "core/vector.h"

#include <lofx/draw.h>

typedef struct lofx_view {
    float transform[16];
    lofx_vec3 eye;                /* if orthographic, a point at the middle of the picture */
    lofx_vec3 right, up, forward; /* unit vectors, as they appear in the upright picture */
    bool orthographic;
    float span_at_eye, span_per_depth; /* the world height that the picture covers at a depth */
    float width, height;               /* in pixels */
    uint32_t layers;
    lofx_fog fog;
    bool flipped;  /* the transform turns that picture upside down, and so reverses windings */
    bool mirrored; /* it holds a reflection, which reverses them too */
    bool clipped;  /* its near or far plane is the camera's clip plane */
    bool see_through;
    bool reversed_depth;
    lofx_clip_depth clip_depth;
} lofx_view;

/* In perspective, z / w is a constant plus projection[14] / w. */
static inline bool camera_reverses_depth(const lofx_camera *camera) {
    return camera->projection[11] == 0 ? camera->reversed_depth : camera->projection[14] > 0;
}

bool lofx_cameras_are_same(const lofx_camera *a, const lofx_camera *b);

/* The same but for their layers and fog, which a game may change from one draw to the next. */
bool lofx_views_are_same(const lofx_camera *a, const lofx_camera *b);

/* False if the camera shows nothing: no pixels, or matrices that are singular or not finite. */
bool lofx_view_from_camera(lofx_view *view, const lofx_camera *camera);

/* The same, but it names the mistake. */
bool lofx_view_to_draw(lofx_context *ctx, lofx_view *view, const lofx_camera *camera);

/* Whether it shares any of the `layers` of the thing so named. Having none is named as a mistake.
 */
bool lofx_camera_shows(lofx_context *ctx, const lofx_camera *camera, uint32_t layers,
                       const char *name);

/* A mirror shows a billboard as an eye behind it would: upright in the world, and so upside down
   in a floor, and reversed in a wall. This turns `right` or `up` to suit. */
void lofx_view_stand_upright(lofx_view *view, lofx_vec3 world_up);

static inline bool view_reverses_winding(const lofx_view *view) {
    return view->flipped != view->mirrored;
}

/* What to cull to leave triangles whose corners run anticlockwise about a normal that faces the
   eye, whatever the view's handedness. */
static inline lofx_cull view_far_side(const lofx_view *view) {
    const float *m = view->transform;
    const lofx_vec3 toward = v3_cross(v3(m[0], m[4], m[8]), v3(m[1], m[5], m[9]));
    return v3_dot(toward, view->forward) < 0 ? LOFX_CULL_BACK : LOFX_CULL_FRONT;
}

/* Gives a state the view's transform, and says how to read its depth. */
void lofx_view_place(const lofx_view *view, lofx_draw_state *state);

/* False only if the box lies well outside the picture. */
bool lofx_view_may_show(const lofx_view *view, lofx_box box);

/* product = a * b. It may be either of them. */
void lofx_matrix_multiply(const float a[16], const float b[16], float product[16]);

/* The world width that an orthographic picture covers. Its pixels need not be square. */
static inline float view_width(const lofx_view *view) {
    const float *m = view->transform;
    return 2 * fabsf(m[15]) / v3_length(v3(m[0], m[4], m[8]));
}

/* An orthographic view's line of sight, for one unit of depth. A sheared one does not look straight
   ahead. */
static inline lofx_vec3 view_parallel_sight(const lofx_view *view) {
    const float *m = view->transform;
    const lofx_vec3 along = v3_cross(v3_unit_or(v3(m[0], m[4], m[8]), view->right),
                                     v3_unit_or(v3(m[1], m[5], m[9]), view->up));
    return v3_scale(along, 1 / v3_dot(along, view->forward));
}

static inline float view_depth(const lofx_view *view, lofx_vec3 point) {
    return v3_dot(v3_sub(point, view->eye), view->forward);
}

#endif
