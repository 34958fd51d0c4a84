#include "core/vector.h"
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

void lofx_camera_transform(const lofx_camera *camera, float transform[16]) {
    lofx_matrix_multiply(camera->projection, camera->view, transform);
}
