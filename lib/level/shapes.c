#include "level/shapes.h"

lofx_box lofx_box_posed(lofx_box box, lofx_pose pose) {
    const lofx_vec3 half = box_half(box);
    const lofx_vec3 x = v3_abs(quat_rotate(pose.orientation, v3(half.x, 0, 0)));
    const lofx_vec3 y = v3_abs(quat_rotate(pose.orientation, v3(0, half.y, 0)));
    const lofx_vec3 z = v3_abs(quat_rotate(pose.orientation, v3(0, 0, half.z)));
    const lofx_vec3 reach = v3_add(v3_add(x, y), z);
    const lofx_vec3 middle = pose_apply(pose, box_middle(box));
    const lofx_box posed = {v3_sub(middle, reach), v3_add(middle, reach)};
    return box_grown(posed, box_rounding(posed) + box_rounding(box));
}

/* In doubles, since a sliver's normal is the small difference of large products. */
bool lofx_triangle_make(lofx_vec3 a, lofx_vec3 b, lofx_vec3 c, lofx_triangle *triangle) {
    const double u[3] = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    const double v[3] = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    const double x = u[1] * v[2] - u[2] * v[1];
    const double y = u[2] * v[0] - u[0] * v[2];
    const double z = u[0] * v[1] - u[1] * v[0];
    const double length = sqrt(x * x + y * y + z * z);
    if (!(length > 1e-18)) {
        return false;
    }
    const lofx_vec3 normal = v3((float)(x / length), (float)(y / length), (float)(z / length));
    *triangle = (lofx_triangle){a, b, c, v3_flush(normal)};
    return true;
}

lofx_vec3 lofx_line_nearest(lofx_vec3 a, lofx_vec3 b, lofx_vec3 point) {
    const lofx_vec3 line = v3_sub(b, a);
    const float along = v3_dot(v3_sub(point, a), line);
    const float whole = v3_dot(line, line);
    return along <= 0 ? a : along >= whole ? b : v3_add_scaled(a, line, along / whole);
}

lofx_vec3 lofx_triangle_nearest(const lofx_triangle *t, lofx_vec3 point) {
    const lofx_vec3 corners[4] = {t->a, t->b, t->c, t->a};
    lofx_vec3 best = v3_add_scaled(point, t->normal, v3_dot(v3_sub(t->a, point), t->normal));
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        const lofx_vec3 outward = v3_cross(v3_sub(corners[i + 1], corners[i]), t->normal);
        if (v3_dot(v3_sub(point, corners[i]), outward) > 0) {
            const lofx_vec3 on_edge = lofx_line_nearest(corners[i], corners[i + 1], point);
            const lofx_vec3 gap = v3_sub(point, on_edge);
            if (v3_dot(gap, gap) < least) {
                least = v3_dot(gap, gap);
                best = on_edge;
            }
        }
    }
    return best;
}

/* Which way a path passes an edge, whose ends are measured from its start. With the ends swapped,
   the answer is exactly the opposite. */
static float side_of(lofx_vec3 a, lofx_vec3 b, lofx_vec3 path) {
    return v3_dot(v3_cross(v3_add(a, b), v3_sub(b, a)), path);
}

float lofx_triangle_cast(const lofx_triangle *t, lofx_vec3 from, lofx_vec3 path) {
    const lofx_vec3 a = v3_sub(t->a, from);
    const float fraction = v3_dot(a, t->normal) / v3_dot(path, t->normal);
    if (!(fraction >= 0 && fraction <= 1)) {
        return INFINITY;
    }
    const lofx_vec3 b = v3_sub(t->b, from);
    const lofx_vec3 c = v3_sub(t->c, from);
    const float u = side_of(a, b, path);
    const float v = side_of(b, c, path);
    const float w = side_of(c, a, path);
    return (u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0) ? fraction : INFINITY;
}

/* Where a point first comes within `radius` of the origin. */
static float cast_at_origin(lofx_vec3 from, lofx_vec3 path, float radius) {
    const float square = v3_dot(path, path);
    const float closest = -v3_dot(from, path) / square;
    const lofx_vec3 miss = v3_add_scaled(from, path, closest);
    const float inside = radius * radius - v3_dot(miss, miss);
    return closest > 0 && inside >= 0 ? f_max(closest - sqrtf(inside / square), 0) : INFINITY;
}

float lofx_capsule_cast(const lofx_capsule *capsule, lofx_vec3 from, lofx_vec3 path) {
    const lofx_vec3 gap = v3_sub(from, lofx_line_nearest(capsule->a, capsule->b, from));
    if (v3_dot(gap, gap) < capsule->radius * capsule->radius) {
        return INFINITY;
    }
    const lofx_vec3 line = v3_sub(capsule->b, capsule->a);
    const lofx_vec3 axis = v3_unit_or(line, v3(0, 1, 0));
    const lofx_vec3 start = v3_sub(from, capsule->a);
    const float height = v3_dot(start, axis);
    const float climb = v3_dot(path, axis);
    const float side = cast_at_origin(v3_add_scaled(start, axis, -height),
                                      v3_add_scaled(path, axis, -climb), capsule->radius);
    const float along = height + climb * side;
    if (along >= 0 && along <= v3_dot(line, axis)) {
        return side;
    }
    return f_min(cast_at_origin(start, path, capsule->radius),
                 cast_at_origin(v3_sub(from, capsule->b), path, capsule->radius));
}
