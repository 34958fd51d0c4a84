/* Boxes, poses, triangles and capsules. After Ericson, "Real-Time Collision Detection" (2005). */
#ifndef LOFX_LEVEL_SHAPES_H
#define LOFX_LEVEL_SHAPES_H

#include "core/vector.h"

#include <lofx/level.h>

typedef struct lofx_triangle {
    lofx_vec3 a, b, c;
    lofx_vec3 normal;
} lofx_triangle;

/* All that lies within `radius` of the line from `a` to `b`. */
typedef struct lofx_capsule {
    lofx_vec3 a, b;
    float radius;
} lofx_capsule;

static inline lofx_box box_empty(void) {
    return (lofx_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}
static inline lofx_box box_between(lofx_vec3 a, lofx_vec3 b) {
    return (lofx_box){v3_min(a, b), v3_max(a, b)};
}
static inline lofx_box box_union(lofx_box a, lofx_box b) {
    return (lofx_box){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}
static inline lofx_box box_grown(lofx_box box, float by) {
    return (lofx_box){v3_sub(box.min, v3(by, by, by)), v3_add(box.max, v3(by, by, by))};
}
static inline lofx_box box_moved(lofx_box box, lofx_vec3 by) {
    return (lofx_box){v3_add(box.min, by), v3_add(box.max, by)};
}
static inline lofx_vec3 box_middle(lofx_box box) {
    return v3_scale(v3_add(box.min, box.max), 0.5f);
}
static inline lofx_vec3 box_half(lofx_box box) { return v3_scale(v3_sub(box.max, box.min), 0.5f); }
static inline bool boxes_touch(lofx_box a, lofx_box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline float v3_largest(lofx_vec3 a) {
    return f_max(f_max(fabsf(a.x), fabsf(a.y)), fabsf(a.z));
}

/* A length that covers the rounding of a few sums and products of such coordinates. */
static inline float box_rounding(lofx_box box) {
    return 1e-6f * f_max(v3_largest(box.min), v3_largest(box.max));
}

static inline lofx_vec3 pose_apply(lofx_pose pose, lofx_vec3 point) {
    return v3_add(quat_rotate(pose.orientation, point), pose.position);
}
static inline lofx_vec3 pose_undo(lofx_pose pose, lofx_vec3 point) {
    return quat_rotate(quat_inverse(pose.orientation), v3_sub(point, pose.position));
}
static inline lofx_pose pose_inverse(lofx_pose pose) {
    return (lofx_pose){pose_undo(pose, v3(0, 0, 0)), quat_inverse(pose.orientation)};
}
static inline bool pose_equal(lofx_pose a, lofx_pose b) {
    return v3_equal(a.position, b.position) && quat_equal(a.orientation, b.orientation);
}

static inline lofx_box triangle_bounds(const lofx_triangle *t) {
    return box_union(box_between(t->a, t->b), (lofx_box){t->c, t->c});
}

/* The bounds of a box that has been put in that pose. */
lofx_box lofx_box_posed(lofx_box box, lofx_pose pose);

/* False if it has no area, and so no normal. */
bool lofx_triangle_make(lofx_vec3 a, lofx_vec3 b, lofx_vec3 c, lofx_triangle *triangle);

/* The nearest point to `point`. */
lofx_vec3 lofx_line_nearest(lofx_vec3 a, lofx_vec3 b, lofx_vec3 point);
lofx_vec3 lofx_triangle_nearest(const lofx_triangle *triangle, lofx_vec3 point);

/* The fraction of `path` at which a point meets the shape, which is above 1 if it does not. No path
   slips between two triangles that share an edge. A capsule is met only from outside. */
float lofx_triangle_cast(const lofx_triangle *triangle, lofx_vec3 from, lofx_vec3 path);
float lofx_capsule_cast(const lofx_capsule *capsule, lofx_vec3 from, lofx_vec3 path);

#endif
