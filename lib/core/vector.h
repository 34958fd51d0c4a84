/* Scalar vector maths. It uses only + - * / and square roots, which round alike everywhere. */
#ifndef LOFX_CORE_VECTOR_H
#define LOFX_CORE_VECTOR_H

#include <lofx/base.h>

#include <math.h>

#define LOFX_PI 3.14159265358979f

/* Positions beyond this are refused, so that their squares stay finite. */
#define LOFX_FAR 1e9f

/* The unit vector along x, y or z, for an `axis` of 0, 1 or 2. */
static inline lofx_vec3 v3_unit(int axis) {
    return (lofx_vec3){axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0};
}

static inline float f_min(float a, float b) { return a < b ? a : b; }
static inline float f_max(float a, float b) { return a > b ? a : b; }
static inline float f_mix(float a, float b, float t) { return a + (b - a) * t; }

/* NaN gives `low`. */
static inline float f_clamp(float x, float low, float high) { return f_min(f_max(x, low), high); }

/* Rises smoothly from 0 to 1 as `t` does. */
static inline float f_ease(float t) {
    t = f_clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

static inline uint8_t unit_to_byte(float x) { return (uint8_t)(f_clamp(x, 0, 1) * 255 + 0.5f); }

/* As wf_flush(), for a number on its way into a wide kernel. */
static inline float f_flush(float x) { return fabsf(x) > 1e-18f ? x : 0; }

static inline int i_min(int a, int b) { return a < b ? a : b; }
static inline int i_max(int a, int b) { return a > b ? a : b; }

static inline lofx_vec3 v3(float x, float y, float z) { return (lofx_vec3){x, y, z}; }
static inline lofx_vec3 v3_add(lofx_vec3 a, lofx_vec3 b) {
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline lofx_vec3 v3_sub(lofx_vec3 a, lofx_vec3 b) {
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline lofx_vec3 v3_scale(lofx_vec3 a, float s) { return v3(a.x * s, a.y * s, a.z * s); }
static inline lofx_vec3 v3_mul(lofx_vec3 a, lofx_vec3 b) {
    return v3(a.x * b.x, a.y * b.y, a.z * b.z);
}
static inline lofx_vec3 v3_add_scaled(lofx_vec3 a, lofx_vec3 b, float s) {
    return v3_add(a, v3_scale(b, s));
}
static inline lofx_vec3 v3_mix(lofx_vec3 a, lofx_vec3 b, float t) {
    return v3_add_scaled(a, v3_sub(b, a), t);
}
static inline float v3_dot(lofx_vec3 a, lofx_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline lofx_vec3 v3_cross(lofx_vec3 a, lofx_vec3 b) {
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline float v3_length(lofx_vec3 a) { return sqrtf(v3_dot(a, a)); }
static inline bool v3_is_zero(lofx_vec3 a) { return a.x == 0 && a.y == 0 && a.z == 0; }

static inline bool v3_equal(lofx_vec3 a, lofx_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline lofx_vec3 v3_flush(lofx_vec3 a) {
    return v3(f_flush(a.x), f_flush(a.y), f_flush(a.z));
}
static inline lofx_vec3 v3_abs(lofx_vec3 a) { return v3(fabsf(a.x), fabsf(a.y), fabsf(a.z)); }
static inline lofx_vec3 v3_min(lofx_vec3 a, lofx_vec3 b) {
    return v3(f_min(a.x, b.x), f_min(a.y, b.y), f_min(a.z, b.z));
}
static inline lofx_vec3 v3_max(lofx_vec3 a, lofx_vec3 b) {
    return v3(f_max(a.x, b.x), f_max(a.y, b.y), f_max(a.z, b.z));
}

/* False for NaN, infinity and anything beyond LOFX_FAR. */
static inline bool v3_is_sane(lofx_vec3 a) {
    return fabsf(a.x) <= LOFX_FAR && fabsf(a.y) <= LOFX_FAR && fabsf(a.z) <= LOFX_FAR;
}

/* `a` at unit length, or `otherwise` if it has no direction. */
static inline lofx_vec3 v3_unit_or(lofx_vec3 a, lofx_vec3 otherwise) {
    const float length = v3_length(a);
    return length > 1e-15f && length < 1e18f ? v3(a.x / length, a.y / length, a.z / length)
                                             : otherwise;
}

static inline bool v3_has_direction(lofx_vec3 a) { return !v3_is_zero(v3_unit_or(a, v3(0, 0, 0))); }

/* A unit vector at right angles to `unit`. For one in the xy plane, it is in that plane too. */
static inline lofx_vec3 v3_perpendicular(lofx_vec3 unit) {
    return v3_unit_or(v3(unit.y, -unit.x, 0), v3(1, 0, 0));
}

/* Where the top of a picture points on a surface with this unit normal: uphill on a wall, and along
   `level` on a floor or a ceiling. It turns from one to the other at slopes of 30 to 60 degrees. */
static inline lofx_vec3 v3_top_on(lofx_vec3 normal, lofx_vec3 up, lofx_vec3 level) {
    const float height = v3_dot(normal, up);
    const float steepness = f_ease((0.866f - fabsf(height)) / 0.366f);
    const lofx_vec3 uphill = v3_unit_or(v3_add_scaled(up, normal, -height), level);
    const lofx_vec3 between = v3_mix(level, uphill, steepness);
    if (steepness == 0) {
        return level;
    }
    return steepness < 1 && v3_length(between) > 1e-3f ? v3_unit_or(between, uphill) : uphill;
}

static inline lofx_vec3 quat_axis(lofx_quat q) { return v3(q.x, q.y, q.z); }
static inline lofx_quat quat_inverse(lofx_quat q) { return (lofx_quat){-q.x, -q.y, -q.z, q.w}; }
static inline float quat_dot(lofx_quat a, lofx_quat b) {
    return v3_dot(quat_axis(a), quat_axis(b)) + a.w * b.w;
}
static inline bool quat_equal(lofx_quat a, lofx_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}
static inline lofx_quat quat_scale(lofx_quat q, float s) {
    return (lofx_quat){q.x * s, q.y * s, q.z * s, q.w * s};
}
static inline lofx_quat quat_unit(lofx_quat q) { return quat_scale(q, 1 / sqrtf(quat_dot(q, q))); }

/* The rotation `b`, then `a`. */
static inline lofx_quat quat_multiply(lofx_quat a, lofx_quat b) {
    lofx_vec3 axis = v3_cross(quat_axis(a), quat_axis(b));
    axis = v3_add_scaled(v3_add_scaled(axis, quat_axis(b), a.w), quat_axis(a), b.w);
    return (lofx_quat){axis.x, axis.y, axis.z, a.w * b.w - v3_dot(quat_axis(a), quat_axis(b))};
}

static inline lofx_vec3 quat_rotate(lofx_quat q, lofx_vec3 v) {
    const lofx_vec3 twice = v3_scale(v3_cross(quat_axis(q), v), 2);
    return v3_add(v3_add_scaled(v, twice, q.w), v3_cross(quat_axis(q), twice));
}

/* The shortest rotation from one unit vector to another. */
static inline lofx_quat quat_between(lofx_vec3 from, lofx_vec3 to) {
    const lofx_vec3 halfway = v3_add(from, to);
    const float w = v3_dot(halfway, halfway) / 2; /* 1 + cos, but exact near a half turn */
    const bool opposite = w < 1e-10f;
    const lofx_vec3 axis = opposite ? v3_perpendicular(from) : v3_cross(from, to);
    return quat_unit((lofx_quat){axis.x, axis.y, axis.z, opposite ? 0 : w});
}

#endif
