#include "core/vector.h"
#include "draw/geometry.h"
#include "draw/view.h"

#include <string.h>

lofx_camera lofx_camera_defaults(int width, int height) {
    lofx_camera camera = {.width = width, .height = height, .layers = UINT32_MAX};
    for (int i = 0; i < 16; i += 5) {
        camera.view[i] = camera.projection[i] = 1;
    }
    return camera;
}

static void set_row(float matrix[16], int row, lofx_vec3 axis, lofx_vec3 origin) {
    matrix[row] = axis.x;
    matrix[row + 4] = axis.y;
    matrix[row + 8] = axis.z;
    matrix[row + 12] = -v3_dot(axis, origin);
}

static float positive_or(float value, float otherwise) { return value > 0 ? value : otherwise; }

lofx_camera lofx_camera_perspective(int width, int height, const lofx_look_at *look) {
    lofx_camera camera = lofx_camera_defaults(width, height);
    const lofx_vec3 back = v3_unit_or(v3_sub(look->eye, look->target), v3(0, 0, 1));
    const lofx_vec3 up = v3_unit_or(look->up, v3(0, 1, 0));
    const lofx_vec3 right = v3_unit_or(v3_cross(up, back), v3_perpendicular(back));
    set_row(camera.view, 0, right, look->eye);
    set_row(camera.view, 1, v3_cross(back, right), look->eye);
    set_row(camera.view, 2, back, look->eye);

    const float focal = 1 / tanf(positive_or(look->fov, 45) * LOFX_PI / 360);
    const float nearest = positive_or(look->near_plane, 0.1f);
    const float farthest = positive_or(look->far_plane, 1000);
    camera.projection[0] = focal * (float)i_max(height, 1) / (float)i_max(width, 1);
    camera.projection[5] = focal;
    camera.projection[10] = (nearest + farthest) / (nearest - farthest);
    camera.projection[11] = -1;
    camera.projection[14] = 2 * nearest * farthest / (nearest - farthest);
    camera.projection[15] = 0;
    return camera;
}

lofx_camera lofx_camera_pixels(int width, int height) {
    const float depth_range = 1e5f; /* deep enough that a 3D effect is not clipped */
    lofx_camera camera = lofx_camera_defaults(width, height);
    camera.projection[0] = 2 / (float)i_max(width, 1);
    camera.projection[5] = -2 / (float)i_max(height, 1);
    camera.projection[10] = 1 / depth_range;
    camera.projection[12] = -1;
    camera.projection[13] = 1;
    camera.clip_depth = LOFX_CLIP_DEPTH_MINUS_ONE_TO_ONE;
    return camera;
}

void lofx_matrix_multiply(const float a[16], const float b[16], float product[16]) {
    float result[16] = {0};
    for (int i = 0; i < 16; i++) {
        for (int k = 0; k < 4; k++) {
            result[i] += a[k * 4 + i % 4] * b[i - i % 4 + k];
        }
    }
    memcpy(product, result, sizeof result);
}

/* ---- Clip planes ---- */

static double determinant(const double m[16]) {
    static const size_t splits[6][4] = {{0, 1, 2, 3}, {2, 0, 1, 3}, {0, 3, 1, 2},
                                        {1, 2, 0, 3}, {3, 1, 0, 2}, {2, 3, 0, 1}};
    double sum = 0;
    for (int i = 0; i < 6; i++) {
        const size_t *r = splits[i];
        sum += (m[r[0]] * m[4 + r[1]] - m[r[1]] * m[4 + r[0]]) *
               (m[8 + r[2]] * m[12 + r[3]] - m[8 + r[3]] * m[12 + r[2]]);
    }
    return sum;
}

/* The determinant of `matrix` with `plane` in place of a row, if there is such a row. */
static double determinant_with(const float matrix[16], const double plane[4], int row) {
    double m[16];
    for (int i = 0; i < 16; i++) {
        m[i] = i % 4 == row ? plane[i / 4] : matrix[i];
    }
    return determinant(m);
}

/* Takes a plane to the space that `matrix` takes points to, by Cramer's rule. */
static void transform_plane(const float matrix[16], double plane[4]) {
    const double old[4] = {plane[0], plane[1], plane[2], plane[3]};
    const double whole = determinant_with(matrix, old, -1);
    for (int row = 0; row < 4; row++) {
        plane[row] = determinant_with(matrix, old, row) / whole;
    }
}

/* Clip z becomes the distance from the plane, scaled so that the other end of the depth range just
   clears the view (Lengyel, "Oblique View Frustum Depth Projection and Clipping", 2005). Only the
   z row changes, so every pixel stays where it was. */
static void make_oblique(float projection[16], double plane[4], double near_z, double far_z) {
    /* A plane seen edge-on would leave no depth at all. This tilts it by under a pixel. */
    const double sideways = fabs(plane[0]) + fabs(plane[1]);
    plane[2] = copysign(fmax(fabs(plane[2]), sideways / 2048), plane[2]);
    const double at_near = plane[2] * near_z + plane[3];
    const double at_far = plane[2] * far_z + plane[3];
    if (fmin(at_near, at_far) >= sideways) {
        return; /* it cuts nothing that shows */
    }
    const double most = fmax(sideways + fmax(at_near, at_far), fabs(plane[2]) / 2048);
    const double from = at_far > at_near ? near_z : far_z;
    const double to = at_far > at_near ? far_z : near_z;
    for (float *column = projection; column < projection + 16; column += 4) {
        const double distance = plane[0] * column[0] + plane[1] * column[1] + plane[2] * column[2] +
                                plane[3] * column[3];
        column[2] = (float)(from * column[3] + (to - from) * distance / most);
    }
}

void lofx_camera_projection(const lofx_camera *camera, float projection[16]) {
    const lofx_plane clip = camera->clip_plane;
    const bool reversed = camera_reverses_depth(camera);
    memmove(projection, camera->projection, sizeof camera->projection);
    if (v3_is_zero(clip.normal)) {
        return;
    }
    if (projection[10] == 0 && projection[11] == 0) {
        projection[10] = reversed ? 1e-6f : -1e-6f; /* a 2D game's may ignore z */
    }
    const bool from_zero = camera->clip_depth == LOFX_CLIP_DEPTH_AUTO
                               ? reversed
                               : camera->clip_depth == LOFX_CLIP_DEPTH_ZERO_TO_ONE;
    const double least = from_zero ? 0 : -1;
    double plane[4] = {clip.normal.x, clip.normal.y, clip.normal.z, clip.offset};
    transform_plane(camera->view, plane);
    transform_plane(projection, plane);
    make_oblique(projection, plane, reversed ? 1 : least, reversed ? least : 1);
}

void lofx_camera_transform(const lofx_camera *camera, float transform[16]) {
    float projection[16];
    lofx_camera_projection(camera, projection);
    lofx_matrix_multiply(projection, camera->view, transform);
}

bool lofx_cameras_are_same(const lofx_camera *a, const lofx_camera *b) {
    /* NOLINTNEXTLINE(*-suspicious-memory-comparison): a false alarm costs only a second draw */
    return memcmp(a, b, offsetof(lofx_camera, reversed_depth)) == 0 &&
           a->reversed_depth == b->reversed_depth && a->mirrored == b->mirrored &&
           v3_equal(a->clip_plane.normal, b->clip_plane.normal) &&
           a->clip_plane.offset == b->clip_plane.offset;
}

bool lofx_views_are_same(const lofx_camera *a, const lofx_camera *b) {
    lofx_camera view = *a;
    view.layers = b->layers;
    view.fog = b->fog;
    return lofx_cameras_are_same(&view, b);
}
