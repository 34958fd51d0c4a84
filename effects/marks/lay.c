/* Turns marks and trails into quads. */
#include "marks/model.h"

/* A move shorter than this share of a piece has no direction worth following. */
#define LEAST_MOVE (1.0f / 64)

lofx_mark lofx_mark_defaults(void) {
    return (lofx_mark){.normal = {0, 1, 0},
                       .width = 0.25f,
                       .length = 0.5f,
                       .color = {0.05f, 0.05f, 0.05f, 0.8f},
                       .shape = LOFX_MARK_TREAD};
}

static bool is_valid(const lofx_marks *marks, const lofx_mark *mark) {
    const lofx_color c = mark->color;
    return v3_is_sane(mark->position) && v3_has_direction(mark->normal) &&
           v3_is_sane(mark->forward) && v3_is_sane(v3(c.r, c.g, c.b)) &&
           v3_is_sane(v3(mark->width, mark->length, c.a)) && mark->width != 0 && mark->length > 0 &&
           mark->shape >= 0 && mark->shape < marks->desc.shapes;
}

/* The unit vector in the ground that points to the right of `forward`. */
static lofx_vec3 right_of(lofx_vec3 forward, lofx_vec3 normal) {
    return v3_unit_or(v3_cross(forward, normal), v3_perpendicular(normal));
}

/* A mark that points nowhere along its surface points toward -z on a floor, and up a wall. */
static lofx_vec3 forward_of(const lofx_mark *mark, lofx_vec3 normal) {
    const lofx_vec3 given = v3_unit_or(mark->forward, normal);
    const lofx_vec3 level = v3_cross(normal, v3_perpendicular(normal));
    return v3_length(v3_cross(given, normal)) > 1e-4f ? mark->forward
                                                      : v3_top_on(normal, v3(0, 1, 0), level);
}

bool lofx_marks_add(lofx_marks *marks, const lofx_mark *mark) {
    if (!is_valid(marks, mark)) {
        return false;
    }
    const lofx_vec3 normal = v3_unit_or(mark->normal, v3(0, 1, 0));
    const lofx_vec3 right = right_of(forward_of(mark, normal), normal);
    const lofx_vec3 ahead = v3_scale(v3_cross(normal, right), mark->length / 2);
    const lofx_vec3 side = v3_scale(right, mark->width / 2);
    const lofx_mark_edge back = {v3_sub(mark->position, ahead), side, mark->color, marks->time};
    const lofx_mark_edge front = {v3_add(mark->position, ahead), side, mark->color, marks->time};
    lofx_marks_lay(marks, lofx_marks_claim(marks), &back, &front, mark->shape, 1);
    return true;
}

static lofx_color mix_colors(lofx_color a, lofx_color b, float t) {
    return (lofx_color){f_mix(a.r, b.r, t), f_mix(a.g, b.g, t), f_mix(a.b, b.b, t),
                        f_mix(a.a, b.a, t)};
}

/* Stretches the trail's newest piece toward `point`. A piece that reaches its whole length is
   finished, and the next starts from its very edge: no gap, no overlap, and the same pattern at
   any frame rate. Returns whether there is farther to go. */
static bool stretch(lofx_marks *marks, lofx_trail *trail, const lofx_mark *point) {
    const lofx_vec3 way = v3_sub(point->position, trail->center);
    const float distance = v3_length(way);
    if (distance < point->length * LEAST_MOVE) {
        return false;
    }
    const lofx_vec3 normal = v3_unit_or(point->normal, v3(0, 1, 0));
    lofx_vec3 side = v3_scale(right_of(way, normal), point->width / 2);
    if (v3_is_zero(trail->side)) {
        trail->side = side;
    } else if (v3_dot(side, trail->side) < 0) { /* reversing must not twist the quad */
        side = v3_scale(side, -1);
    }
    const float reached = f_min(point->length / distance, 1);
    const lofx_mark_edge back = {trail->center, trail->side, trail->color, trail->time};
    const lofx_mark_edge front = {v3_add_scaled(trail->center, way, reached), side,
                                  mix_colors(trail->color, point->color, reached), marks->time};
    if (trail->piece < marks->oldest || trail->piece >= marks->next) {
        trail->piece = lofx_marks_claim(marks);
    }
    lofx_marks_lay(marks, trail->piece, &back, &front, point->shape,
                   f_min(distance / point->length, 1));
    if (distance < point->length) {
        return false;
    }
    *trail = (lofx_trail){true, trail->wheel, front.center, front.side, front.color, front.time, 0};
    return true;
}

bool lofx_marks_extend(lofx_marks *marks, lofx_trail *trail, const lofx_mark *point) {
    if (!is_valid(marks, point)) {
        *trail = (lofx_trail){0};
        return false;
    }
    /* A jump longer than the whole ring starts afresh too, which bounds the work. */
    const float moved = v3_length(v3_sub(point->position, trail->wheel));
    const float longest = f_min(marks->desc.max_gap, point->length * (float)marks->desc.capacity);
    if (!trail->down || !(moved <= longest)) {
        *trail = (lofx_trail){.down = true,
                              .wheel = point->position,
                              .center = point->position,
                              .color = point->color,
                              .time = marks->time};
    } else if (moved >= point->length * LEAST_MOVE) { /* a parked wheel's trail goes on fading */
        trail->wheel = point->position;
        int pieces_left = (int)(moved / point->length) + 2;
        while (pieces_left > 0 && stretch(marks, trail, point)) {
            pieces_left--;
        }
    }
    return true;
}
