/* cglm does the program's vector maths. These pass values between it and lofx. */
#ifndef VIEWER_MATHS_H
#define VIEWER_MATHS_H

#include <lofx/camera.h>
#include <lofx/draw.h>

#include <cglm/struct.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof(array)[0]))

static inline vec3s xyz(float x, float y, float z) { return (vec3s){{x, y, z}}; }
static inline vec3s from_lofx(lofx_vec3 v) { return xyz(v.x, v.y, v.z); }
static inline lofx_vec3 to_lofx(vec3s v) { return (lofx_vec3){v.x, v.y, v.z}; }

static inline mat4s from_floats(const float numbers[16]) {
    mat4s matrix;
    memcpy(matrix.raw, numbers, sizeof matrix.raw);
    return matrix;
}

/* Red, green and blue, to be mixed as a vector. */
static inline vec3s rgb_of(lofx_color color) { return xyz(color.r, color.g, color.b); }

static inline uint8_t to_byte(float channel) {
    return (uint8_t)lroundf(glm_clamp_zo(channel) * 255);
}

static inline lofx_rgba8 to_rgba8(vec3s rgb, float alpha) {
    return (lofx_rgba8){to_byte(rgb.r), to_byte(rgb.g), to_byte(rgb.b), to_byte(alpha)};
}

/* From an effect's axes, in which y is up, to a world's. Where up is down, as in a game measured in
   pixels, the half turn is about x. */
static inline versors turn_upright(lofx_vec3 world_up) {
    const vec3s up = glms_vec3_normalize(from_lofx(world_up));
    return up.y < -0.9999f ? glms_quat_init(1, 0, 0, 0) : glms_quat_from_vecs(xyz(0, 1, 0), up);
}

/* The unit direction from a perspective camera's eye through a point of its picture, where x and
   y run from -1 at the bottom left to 1 at the top right. */
static inline vec3s camera_ray(const lofx_camera *camera, float x, float y) {
    const mat4s view = from_floats(camera->view);
    const vec3s in_view = xyz(x / camera->projection[0], y / camera->projection[5], -1);
    return glms_vec3_normalize(glms_mat4_mulv3(glms_mat4_transpose(view), in_view, 0));
}

static inline bool camera_is_orthographic(const lofx_camera *camera) {
    return camera->projection[11] == 0;
}

/* What an orthographic camera shows at that point of its picture, at a depth of 0. */
static inline vec3s camera_point(const lofx_camera *camera, float x, float y) {
    const float *lens = camera->projection;
    return glms_mat4_mulv3(glms_mat4_inv(from_floats(camera->view)),
                           xyz((x - lens[12]) / lens[0], (y - lens[13]) / lens[5], 0), 1);
}

#endif
