#include "particles/path.h"

#include "core/sine.h"
#include "core/vector.h"

static int count_segments(const lofx_shape *shape) {
    return i_max(shape->closed ? shape->point_count : shape->point_count - 1, 1);
}

/* An open path's ends repeat, and a closed one's points go round. */
static lofx_vec3 point_at(const lofx_shape *shape, int index) {
    const int count = shape->point_count;
    return shape
        ->points[shape->closed ? (index + count) % count : i_max(i_min(index, count - 1), 0)]
        .position;
}

/* A smooth path is a Catmull-Rom spline. */
static lofx_vec3 on_segment(const lofx_shape *shape, int segment, float t) {
    const lofx_vec3 from = point_at(shape, segment);
    const lofx_vec3 to = point_at(shape, segment + 1);
    if (!shape->smooth) {
        return v3_mix(from, to, t);
    }
    const lofx_vec3 leaving = v3_sub(to, point_at(shape, segment - 1));
    const lofx_vec3 arriving = v3_sub(point_at(shape, segment + 2), from);
    const lofx_vec3 bend = v3_add_scaled(v3_scale(leaving, 1 - t), arriving, -t);
    return v3_add_scaled(v3_mix(from, to, f_ease(t)), bend, t * (1 - t) / 2);
}

/* `t` runs from 0 to 1, but not at a steady speed. */
static lofx_vec3 on_curve(const lofx_emitter_desc *desc, float t) {
    const lofx_shape *shape = &desc->shape;
    if (shape->type == LOFX_SHAPE_ELLIPSE_EDGE) {
        const float turns = turns_on_arc(shape, t);
        return v3(f_cos_turns(turns) * shape->size.x / 2, f_sin_turns(turns) * shape->size.y / 2,
                  0);
    }
    if (shape->point_count == 0) {
        return v3(0, 0, 0);
    }
    const int segments = count_segments(shape);
    const int segment = i_min((int)(t * (float)segments), segments - 1);
    const lofx_vec3 place = on_segment(shape, segment, t * (float)segments - (float)segment);
    return v3(place.x, place.y, desc->planar ? 0 : place.z);
}

/* Every segment has as many pieces, so no piece cuts a corner. */
void lofx_path_measure(lofx_path *path, const lofx_emitter_desc *desc) {
    const lofx_shape *shape = &desc->shape;
    const bool is_ellipse = shape->type == LOFX_SHAPE_ELLIPSE_EDGE;
    const int segments = is_ellipse ? 1 : count_segments(shape);
    path->piece_count =
        is_ellipse || shape->smooth ? LOFX_PATH_PIECES / segments * segments : segments;
    path->is_closed = is_ellipse ? !shape_has_arc(shape) || shape->arc.max - shape->arc.min >= 360
                                 : shape->closed;
    lofx_vec3 from = on_curve(desc, 0);
    float length = 0;
    for (int i = 0; i < path->piece_count; i++) {
        const lofx_vec3 to = on_curve(desc, (float)(i + 1) / (float)path->piece_count);
        length += v3_length(v3_sub(to, from));
        path->ends[i] = length;
        from = to;
    }
}

int lofx_pick_part(const float *totals, int count, float fraction, float *within) {
    const float wanted = fraction * totals[count - 1];
    int low = 0;
    for (int high = count - 1; low < high;) {
        const int middle = (low + high) / 2;
        if (totals[middle] > wanted) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    const float start = low > 0 ? totals[low - 1] : 0;
    *within = f_clamp((wanted - start) / f_max(totals[low] - start, 1e-30f), 0, 1);
    return low;
}

lofx_vec3 lofx_path_place(const lofx_path *path, const lofx_emitter_desc *desc, float fraction) {
    float within = 0;
    const int piece = lofx_pick_part(path->ends, path->piece_count, fraction, &within);
    return on_curve(desc, ((float)piece + within) / (float)path->piece_count);
}

/* The sizes of a spline's four weights add up to 1.25 at most. */
float lofx_path_radius(const lofx_shape *shape) {
    float radius = 0;
    for (int i = 0; i < shape->point_count; i++) {
        radius = f_max(radius, v3_length(shape->points[i].position));
    }
    return shape->smooth ? 1.25f * radius : radius;
}
