/* Whatever hides a box also lies on the line from its middle to the eye. So that one ray chooses
   the few faces and bodies to try, and nothing is prepared for a view. */
#include "level/occlusion.h"

#include "level/search.h"

/* Lines of sight */

static lofx_plane front_plane(const lofx_view *view) {
    const float *m = view->transform;
    /* Where the range is not stated, the farther of the two costs a plain perspective little. */
    const bool from_zero = view->clip_depth == LOFX_CLIP_DEPTH_AUTO
                               ? !view->orthographic && !view->clipped
                               : view->clip_depth == LOFX_CLIP_DEPTH_ZERO_TO_ONE;
    const float z = view->reversed_depth ? -1 : 1;
    const float w = view->reversed_depth || !from_zero ? 1 : 0;
    return (lofx_plane){v3(z * m[2] + w * m[3], z * m[6] + w * m[7], z * m[10] + w * m[11]),
                        z * m[14] + w * m[15]};
}

/* A mirror is itself part of the level. A clip plane says where that is, near enough; a reflection
   without one may be looking through any wall. */
bool lofx_sight_of(const lofx_level *level, const lofx_view *view, lofx_sight *sight) {
    if (!level || level->occlusion == LOFX_OCCLUSION_NONE || level->tiles ||
        level->lines.count > 0 || view->see_through || (view->mirrored && !view->clipped)) {
        return false;
    }
    const lofx_plane front = front_plane(view);
    *sight = (lofx_sight){.eye = view->orthographic ? v3_scale(view_parallel_sight(view), -1)
                                                    : v3_sub(view->eye, level->origin),
                          .convergence = view->orthographic ? 0 : 1,
                          .front = {front.normal, plane_height(front, level->origin)},
                          .clearance = view->clipped ? 0.05f : 1e-4f,
                          .culls_backs = level->occlusion == LOFX_OCCLUSION_FRONTS};
    return v3_is_sane(sight->eye) && !v3_is_zero(front.normal);
}

lofx_sight lofx_sight_in(const lofx_sight *sight, lofx_pose pose) {
    const lofx_quat back = quat_inverse(pose.orientation);
    lofx_sight own = *sight;
    own.eye = quat_rotate(back, v3_add_scaled(sight->eye, pose.position, -sight->convergence));
    own.front = (lofx_plane){quat_rotate(back, sight->front.normal),
                             plane_height(sight->front, pose.position)};
    return own;
}

static lofx_vec3 toward_eye(const lofx_sight *sight, lofx_vec3 point) {
    return v3_add_scaled(sight->eye, point, -sight->convergence);
}

/* Whether the game draws a surface at `wall`, which is on the way from `point` to the eye. */
static bool is_drawn(const lofx_sight *sight, lofx_vec3 wall, lofx_vec3 point) {
    return plane_height(sight->front, wall) >
           sight->clearance * fabsf(plane_height(sight->front, point));
}

/* Faces */

bool lofx_face_hides(const lofx_face *face, const lofx_sight *sight, const lofx_vec3 *points,
                     int count) {
    const float height = eye_height(sight, face->plane);
    const unsigned facing = height > 0 ? LOFX_FACES_FRONT : LOFX_FACES_BACK;
    if (fabsf(height) <= sight->convergence * face->thickness ||
        (sight->culls_backs && face->facings != facing)) {
        return false;
    }
    lofx_point shadow[LOFX_MOST_HIDDEN_POINTS] = {{0}};
    float margin = 0;
    for (int i = 0; i < count; i++) {
        const lofx_vec3 way = toward_eye(sight, points[i]);
        const float climb = v3_dot(face->plane.normal, way);
        if (!(fabsf(climb) > 1e-4f * v3_largest(way)) || (climb > 0) != (height > 0)) {
            return false;
        }
        const lofx_vec3 wall =
            v3_add_scaled(points[i], way, -plane_height(face->plane, points[i]) / climb);
        if (!is_drawn(sight, wall, points[i])) {
            return false;
        }
        const float doubt = face->thickness + 1e-6f * v3_largest(points[i]);
        margin = f_max(margin, doubt * v3_largest(way) / fabsf(climb));
        shadow[i] = face_flatten(face, wall);
    }
    return lofx_face_covers(face, shadow, count, margin);
}

/* A box or a point, in the frame of what is being searched. */
typedef struct hunt {
    lofx_search search;
    const lofx_faces *faces;
    lofx_sight sight;
    int count;
    lofx_vec3 corners[8];
} hunt;

static void try_face(lofx_search *search, const lofx_triangle *bounds) {
    const hunt *h = (hunt *)search;
    const lofx_face *face = face_of(h->faces, bounds);
    const float side = eye_height(&h->sight, face->plane) > 0 ? 1 : -1;
    for (int i = 0; i < h->count; i++) {
        const float doubt = face->thickness + 1e-6f * v3_largest(h->corners[i]);
        if (side * plane_height(face->plane, h->corners[i]) >= -doubt) {
            return;
        }
    }
    search->limit = lofx_face_hides(face, &h->sight, h->corners, h->count) ? -1 : 1;
}

static bool faces_hide(hunt *h, const lofx_faces *faces) {
    h->faces = faces;
    lofx_search_tree(&faces->tree, &h->search);
    return h->search.limit < 0;
}

/* Boxes */

/* The part of a line that is within a box, and a number for the side by which it leaves. */
static lofx_range pass_through(lofx_vec3 half, lofx_vec3 from, lofx_vec3 way, int *side) {
    const float halves[3] = {half.x, half.y, half.z};
    const float starts[3] = {from.x, from.y, from.z};
    const float steps[3] = {way.x, way.y, way.z};
    lofx_range span = {-INFINITY, INFINITY};
    for (int i = 0; i < 3; i++) {
        if (fabsf(steps[i]) > 1e-18f) {
            const float edge = copysignf(halves[i], steps[i]);
            const float leaving = (edge - starts[i]) / steps[i];
            *side = leaving < span.max ? 2 * i + (steps[i] > 0) : *side;
            span = (lofx_range){f_max(span.min, (-edge - starts[i]) / steps[i]),
                                f_min(span.max, leaving)};
        } else if (fabsf(starts[i]) >= halves[i]) {
            span.min = INFINITY;
        }
    }
    return span;
}

/* What a box hides is convex, so the corners settle it. An edge may poke through the near plane
   between two of its sides, though, and then only one side at a time can be trusted. */
static bool box_hides(const hunt *h, lofx_vec3 half) {
    const lofx_sight *sight = &h->sight;
    const bool is_whole = sight->front.offset > v3_dot(v3_abs(sight->front.normal), half);
    for (int i = 0, first_side = 0; i < h->count; i++) {
        const lofx_vec3 way = toward_eye(sight, h->corners[i]);
        int side = 0;
        const lofx_range span = pass_through(half, h->corners[i], way, &side);
        first_side = i == 0 ? side : first_side;
        if (!(span.min > 0 && span.min <= span.max && span.max * sight->convergence < 1) ||
            !(is_whole || side == first_side) ||
            !is_drawn(sight, v3_add_scaled(h->corners[i], way, span.max), h->corners[i])) {
            return false;
        }
    }
    return true;
}

static bool body_hides(const lofx_level *level, const lofx_body_state *body, const hunt *h) {
    const lofx_probe *ray = &h->search.probe;
    int side = 0;
    const lofx_range span = pass_through(
        box_half(body->bounds), v3_sub(ray->from, box_middle(body->bounds)), ray->path, &side);
    if (f_max(span.min, 0) > f_min(span.max, 1)) {
        return false;
    }
    hunt own = *h;
    own.sight = lofx_sight_in(&h->sight, body->pose);
    own.search.probe.from = pose_undo(body->pose, ray->from);
    own.search.probe.path = quat_rotate(quat_inverse(body->pose.orientation), ray->path);
    for (int i = 0; i < h->count; i++) {
        own.corners[i] = pose_undo(body->pose, h->corners[i]);
    }
    return body->shape == LOFX_BODY_BOX ? box_hides(&own, body->half)
                                        : faces_hide(&own, &level->mesh_faces[body->mesh - 1]);
}

static lofx_vec3 corner_of(lofx_box box, int i) {
    return v3(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
              i & 4 ? box.max.z : box.min.z);
}

static bool is_opaque(const lofx_body_state *body) {
    return body->generation && body->shape != LOFX_BODY_CAPSULE && !body->see_through;
}

/* Trimming. An effect's box usually dips into the floor, and so under the wall that stands there.
   What the floor hides is cut off first. */

typedef struct trimming {
    lofx_search search;
    const lofx_faces *faces;
    lofx_sight sight; /* in the frame of what is being searched, */
    lofx_pose pose;   /* which is here */
    lofx_box box;
    bool is_smaller;
} trimming;

static void trim_by(trimming *t, const lofx_face *face) {
    const float side = eye_height(&t->sight, face->plane) > 0 ? 1 : -1;
    lofx_vec3 behind[LOFX_MOST_HIDDEN_POINTS];
    lofx_box left = box_empty();
    float heights[8];
    int count = 0;
    for (int i = 0; i < 8; i++) {
        const lofx_vec3 corner = corner_of(t->box, i);
        behind[count] = pose_undo(t->pose, corner);
        heights[i] = side * plane_height(face->plane, behind[count]) + face->thickness;
        left = heights[i] < 0 ? left : box_union(left, (lofx_box){corner, corner});
        count += heights[i] < 0;
    }
    if (count == 0 || count == 8) {
        return;
    }
    for (int edge = 0; edge < 24 && count < LOFX_MOST_HIDDEN_POINTS; edge++) {
        const int from = edge / 3;
        const int to = from ^ 1 << edge % 3;
        if (heights[from] < 0 && heights[to] >= 0) {
            const lofx_vec3 crossing = v3_mix(corner_of(t->box, from), corner_of(t->box, to),
                                              heights[from] / (heights[from] - heights[to]));
            behind[count++] = pose_undo(t->pose, crossing);
            left = box_union(left, (lofx_box){crossing, crossing});
        }
    }
    if (lofx_face_hides(face, &t->sight, behind, count)) {
        t->box = left;
        t->is_smaller = true;
    }
}

/* A face that is much smaller than every side of the box could take no more than a corner. */
static void trim_by_face(lofx_search *search, const lofx_triangle *bounds) {
    trimming *t = (trimming *)search;
    const lofx_face *face = face_of(t->faces, bounds);
    const lofx_vec3 half = box_half(t->box);
    if (face->area >= 2 * f_min(half.x * half.y, half.z * f_min(half.x, half.y))) {
        trim_by(t, face);
    }
}

/* By the three sides of a box that the eye may see. */
static void trim_by_box(trimming *t, lofx_vec3 half) {
    for (int axis = 0; axis < 3; axis++) {
        const lofx_vec3 along = v3_unit(axis);
        const lofx_vec3 normal = v3_scale(along, v3_dot(along, t->sight.eye) > 0 ? 1 : -1);
        lofx_face side = {.plane = {normal, -v3_dot(along, half)},
                          .axis = axis,
                          .facings = LOFX_FACES_FRONT,
                          .edge_count = 4};
        const lofx_point h = face_flatten(&side, half);
        const lofx_edge edges[4] = {{{-h.x, -h.y}, {h.x, -h.y}},
                                    {{h.x, -h.y}, h},
                                    {h, {-h.x, h.y}},
                                    {{-h.x, h.y}, {-h.x, -h.y}}};
        side.edges = edges;
        if (eye_height(&t->sight, side.plane) > 0) {
            trim_by(t, &side);
        }
    }
}

/* False if it leaves the box as it was. */
static bool trim(const lofx_level *level, const lofx_sight *sight, lofx_box *box) {
    trimming t = {.search = {.meet = trim_by_face,
                             .limit = 1,
                             .probe = {.from = box_middle(*box), .half = box_half(*box)}},
                  .faces = &level->faces,
                  .sight = *sight,
                  .pose.orientation.w = 1,
                  .box = *box};
    lofx_search_tree(&level->faces.tree, &t.search);
    for (const lofx_body_state *b = level->bodies; b < level->bodies + level->body_count; b++) {
        if (b->shape == LOFX_BODY_BOX && is_opaque(b) && boxes_touch(b->bounds, t.box)) {
            t.pose = b->pose;
            t.sight = lofx_sight_in(sight, b->pose);
            trim_by_box(&t, b->half);
        }
    }
    *box = t.box;
    return t.is_smaller;
}

/* The level */

static bool hides(const lofx_level *level, const lofx_sight *sight, lofx_box box, int corners) {
    hunt h;
    h.sight = *sight;
    h.count = corners;
    for (int i = 0; i < corners; i++) {
        h.corners[i] = corner_of(box, i);
    }
    const lofx_vec3 middle = box_middle(box);
    const lofx_vec3 way = toward_eye(&h.sight, middle);
    const float to_front = -plane_height(h.sight.front, middle) / v3_dot(h.sight.front.normal, way);
    const float length = sight->convergence == 0 ? f_clamp(to_front, 0, LOFX_FAR) : 1;
    h.search =
        (lofx_search){.meet = try_face, .limit = 1, .probe = {middle, v3_scale(way, length), {0}}};
    if (faces_hide(&h, &level->faces)) {
        return true;
    }
    for (const lofx_body_state *b = level->bodies; b < level->bodies + level->body_count; b++) {
        if (is_opaque(b) && body_hides(level, b, &h)) {
            return true;
        }
    }
    return false;
}

/* Trimming is dear, and cannot help a box with a corner in plain sight. That is most often one of
   those toward the eye, so they come first. */
static bool shows_a_corner(const lofx_level *level, const lofx_sight *sight, lofx_box box) {
    const lofx_vec3 way = toward_eye(sight, box_middle(box));
    const int nearest = (way.x > 0) | (way.y > 0) << 1 | (way.z > 0) << 2;
    static const int order[8] = {0, 4, 1, 2, 5, 3, 6, 7};
    for (int i = 0; i < 8; i++) {
        const lofx_vec3 corner = corner_of(box, nearest ^ order[i]);
        if (!hides(level, sight, (lofx_box){corner, corner}, 1)) {
            return true;
        }
    }
    return false;
}

bool lofx_level_hides_point(const lofx_level *level, const lofx_view *view, lofx_vec3 point) {
    lofx_sight sight;
    return lofx_sight_of(level, view, &sight) &&
           hides(level, &sight, box_moved((lofx_box){point, point}, v3_scale(level->origin, -1)),
                 1);
}

bool lofx_level_hides_box(const lofx_level *level, const lofx_view *view, lofx_box box,
                          float pixels) {
    lofx_sight sight;
    if (!lofx_sight_of(level, view, &sight) || !v3_is_sane(box.min) || !v3_is_sane(box.max) ||
        !boxes_touch(box, box)) {
        return false;
    }
    const float farthest =
        view_depth(view, box_middle(box)) + v3_dot(box_half(box), v3_abs(view->forward));
    const float pixel = (view->span_at_eye + view->span_per_depth * farthest) / view->height;
    box = box_moved(box_grown(box, pixels * pixel), v3_scale(level->origin, -1));
    return pixel > 0 && (hides(level, &sight, box, 8) ||
                         (!shows_a_corner(level, &sight, box) && trim(level, &sight, &box) &&
                          hides(level, &sight, box, 8)));
}

bool lofx_level_hides(const lofx_level *level, const lofx_camera *camera, lofx_box box) {
    lofx_view view;
    return level && lofx_view_from_camera(&view, camera) &&
           lofx_level_hides_box(level, &view, box, 1);
}
