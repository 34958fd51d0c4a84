#include "level/sweep.h"

#include "level/search.h"

lofx_pose lofx_body_pose_at(const lofx_body_state *body, float moment) {
    if (moment >= 1 || !body->is_moving) {
        return body->to;
    }
    if (moment <= 0) {
        return body->from;
    }
    const lofx_quat a = body->from.orientation;
    const lofx_quat b =
        quat_scale(body->to.orientation, quat_dot(a, body->to.orientation) < 0 ? -1 : 1);
    const lofx_vec3 axis = v3_mix(quat_axis(a), quat_axis(b), moment);
    return (lofx_pose){v3_mix(body->from.position, body->to.position, moment),
                       quat_unit((lofx_quat){axis.x, axis.y, axis.z, f_mix(a.w, b.w, moment)})};
}

typedef struct ball_search {
    lofx_search search;
    const lofx_sweep *sweep;
    lofx_vec3 away; /* in the frame that is being searched */
    float order;    /* the best touch's fraction, or below 0 by how much it began overlapped */
    lofx_touch *touch;
} ball_search;

/* Touches a plane `clearance` from where the ball starts, unless something else comes first. */
static void offer(ball_search *ball, float order, lofx_vec3 normal, float clearance) {
    lofx_search *search = &ball->search;
    if (order < ball->order) {
        const float fraction = f_max(order, 0);
        ball->order = order;
        search->limit = fraction;
        *ball->touch = (lofx_touch){
            fraction, normal, -clearance - v3_dot(search->probe.path, normal), search->body,
            v3_add_scaled(search->probe.from, search->probe.path, fraction)};
    }
}

/* It is met `slop` late, so that a ball slides over the seam between two triangles. */
static void meet_edge(ball_search *ball, lofx_vec3 a, lofx_vec3 b, float radius, float slop) {
    const lofx_probe *probe = &ball->search.probe;
    const lofx_vec3 gap = v3_sub(probe->from, lofx_line_nearest(a, b, probe->from));
    if (v3_dot(gap, probe->path) >= 0) {
        return;
    }
    const lofx_capsule edge = {a, b, radius - slop};
    const bool overlaps = v3_dot(gap, gap) < edge.radius * edge.radius;
    const float fraction = overlaps ? 0 : lofx_capsule_cast(&edge, probe->from, probe->path);
    if (fraction <= ball->search.limit) {
        const lofx_vec3 center = v3_add_scaled(probe->from, probe->path, fraction);
        const lofx_vec3 nearest = lofx_line_nearest(a, b, center);
        const lofx_vec3 normal = v3_unit_or(v3_sub(center, nearest), v3_unit_or(gap, v3(0, 1, 0)));
        const float clearance = v3_dot(v3_sub(probe->from, nearest), normal) - radius;
        offer(ball, overlaps ? clearance : fraction, normal, clearance);
    }
}

static void meet_capsule(lofx_search *search, const lofx_capsule *capsule) {
    ball_search *ball = (ball_search *)search;
    const lofx_sweep *sweep = ball->sweep;
    const lofx_vec3 from = search->probe.from;
    const float radius = f_max(sweep->radius, sweep->skin);
    if (v3_length(v3_sub(from, lofx_line_nearest(capsule->a, capsule->b, from))) >
        capsule->radius - radius / 4) {
        meet_edge(ball, capsule->a, capsule->b, capsule->radius + radius, sweep->skin / 2);
    }
}

/* 1 in front of a triangle, -1 behind it, or 0 behind one that has only a front. */
static float side_of(const ball_search *ball, lofx_vec3 normal, float height, float radius) {
    if (!ball->search.two_sided) {
        return height > -radius / 4 ? 1 : 0;
    }
    if (fabsf(height) < ball->sweep->skin / 4 && !v3_is_zero(ball->away)) {
        const float aim = v3_dot(ball->away, normal);
        height = fabsf(aim) > 0.1f ? aim : v3_dot(ball->search.probe.path, normal);
    }
    return height < 0 ? -1 : 1;
}

static void meet_triangle(lofx_search *search, const lofx_triangle *t) {
    ball_search *ball = (ball_search *)search;
    const lofx_probe *probe = &search->probe;
    const lofx_vec3 start = v3_sub(probe->from, t->a);
    const float skin = ball->sweep->skin + LOFX_SKIN / 4 * v3_dot(v3_abs(start), v3_abs(t->normal));
    const float radius = f_max(ball->sweep->radius, skin);
    const float slop = skin / 2;
    const float height = v3_dot(start, t->normal);
    const float side = side_of(ball, t->normal, height, radius);
    const float clearance = side * height - radius;
    const float fall = -side * v3_dot(probe->path, t->normal);
    if (side == 0 || clearance - f_max(fall, 0) >= (ball->sweep->is_retry ? -slop : 0)) {
        return;
    }
    const float fraction = clearance > 0 ? clearance / fall : 0;
    const lofx_vec3 corners[4] = {t->a, t->b, t->c, t->a};
    const float seam = slop / 4 + LOFX_SKIN / 4 * v3_largest(probe->path);
    unsigned near_edges = 0;
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        const lofx_vec3 outward = v3_cross(v3_sub(corners[i + 1], corners[i]), t->normal);
        const float length = v3_length(outward);
        const float first = v3_dot(v3_sub(probe->from, corners[i]), outward);
        const float change = v3_dot(probe->path, outward);
        if (first + f_min(change, 0) > radius * length) {
            return;
        }
        is_over &= first + change * fraction <= seam * length;
        near_edges |= (unsigned)(first + f_max(change, 0) > 0) << i;
    }
    if (is_over && fall > 0) {
        offer(ball, clearance > 0 ? fraction : clearance, v3_scale(t->normal, side), clearance);
    }
    for (int i = 0; i < 3 && !is_over && clearance - f_max(fall, 0) < -slop; i++) {
        if (near_edges >> i & 1) {
            meet_edge(ball, corners[i], corners[i + 1], radius, slop);
        }
    }
}

static lofx_probe probe_between(lofx_vec3 from, lofx_vec3 to, float reach) {
    return (lofx_probe){from, v3_sub(to, from), {reach, reach, reach}};
}

static float reach_of(const lofx_sweep *sweep) { return sweep->radius + 2 * sweep->skin; }

static inline ball_search sweep_fixed(const lofx_level *level, const lofx_sweep *sweep,
                                      lofx_touch *touch) {
    const float reach = reach_of(sweep);
    ball_search ball = {.search = {.meet = meet_triangle,
                                   .meet_capsule = meet_capsule,
                                   .limit = 1,
                                   .probe = probe_between(sweep->from, sweep->to, reach)},
                        .sweep = sweep,
                        .away = sweep->away,
                        .order = INFINITY,
                        .touch = touch};
    const lofx_box bounds = box_grown(box_between(sweep->from, sweep->to), reach);
    if (v3_largest(ball.search.probe.path) < 4 * level->grid.side) {
        lofx_search_fixed_within(level, bounds, &ball.search);
    } else {
        lofx_search_fixed(level, &ball.search);
    }
    lofx_search_flat(level, &ball.search);
    return ball;
}

bool lofx_level_sweep(const lofx_level *level, const lofx_sweep *sweep, lofx_touch *touch) {
    const float reach = reach_of(sweep);
    const lofx_box bounds = box_grown(box_between(sweep->from, sweep->to), reach);
    ball_search ball = sweep_fixed(level, sweep, touch);
    for (int i = 0; i < level->body_count; i++) {
        const lofx_body_state *body = &level->bodies[i];
        if (boxes_touch(body->swept, bounds)) {
            const lofx_pose first = lofx_body_pose_at(body, sweep->moments.min);
            const lofx_pose last = lofx_body_pose_at(body, sweep->moments.max);
            ball.search.probe =
                probe_between(pose_undo(first, sweep->from), pose_undo(last, sweep->to), reach);
            ball.away = quat_rotate(quat_inverse(first.orientation), sweep->away);
            lofx_search_body(level, body, &ball.search);
        }
    }
    const bool touches = ball.order < INFINITY;
    if (touches && touch->body) {
        const lofx_pose last = lofx_body_pose_at(touch->body, sweep->moments.max);
        touch->normal = quat_rotate(last.orientation, touch->normal);
    }
    return touches;
}

/* Whether nothing but bodies is in the way of this sweep's ball between two other places. */
static bool is_open(const lofx_level *level, lofx_sweep sweep, lofx_vec3 from, lofx_vec3 to) {
    lofx_ray_hit hit = {0};
    if (level->caster.cast) {
        const lofx_ray ray = {v3_add(from, level->origin), v3_add(to, level->origin)};
        lofx_level_ask_caster(level, &ray, &hit, 1);
    }
    sweep.from = from;
    sweep.to = to;
    sweep.is_retry = true;
    lofx_touch touch;
    return !hit.hit && sweep_fixed(level, &sweep, &touch).order == INFINITY;
}

bool lofx_level_place_on_turning_body(const lofx_level *level, const lofx_sweep *sweep,
                                      const lofx_touch *touch, lofx_vec3 *center) {
    const lofx_body_state *body = touch->body;
    if (!body || quat_equal(body->from.orientation, body->to.orientation)) {
        return false;
    }
    const float moment = f_mix(sweep->moments.min, sweep->moments.max, touch->fraction);
    *center = pose_apply(lofx_body_pose_at(body, moment), touch->place);
    return is_open(level, *sweep, v3_mix(sweep->from, sweep->to, touch->fraction), *center);
}

bool lofx_level_rewind(const lofx_level *level, float moment, float skin, lofx_vec3 away,
                       lofx_vec3 *point) {
    const lofx_sweep wait = {
        .from = *point, .to = *point, .moments = {moment, 1}, .skin = skin, .away = away};
    lofx_touch touch;
    if (!lofx_level_sweep(level, &wait, &touch) || !touch.body ||
        v3_dot(touch.normal, away) > -0.1f) {
        return false;
    }
    *point = pose_apply(lofx_body_pose_at(touch.body, moment), pose_undo(touch.body->to, *point));
    return is_open(level, wait, wait.from, *point);
}

/* Carrying */

typedef struct hold_search {
    lofx_search search;
    float distance;
    const lofx_body_state *body;
} hold_search;

static void offer_hold(lofx_search *search, float distance) {
    hold_search *hold = (hold_search *)search;
    if (distance < hold->distance) {
        hold->distance = distance;
        hold->body = search->body;
    }
}

static void hold_triangle(lofx_search *search, const lofx_triangle *triangle) {
    const lofx_vec3 from = search->probe.from;
    offer_hold(search, v3_length(v3_sub(from, lofx_triangle_nearest(triangle, from))));
}

static void hold_capsule(lofx_search *search, const lofx_capsule *capsule) {
    const lofx_vec3 from = search->probe.from;
    const lofx_vec3 core = lofx_line_nearest(capsule->a, capsule->b, from);
    offer_hold(search, fabsf(v3_length(v3_sub(from, core)) - capsule->radius));
}

bool lofx_level_carry(const lofx_level *level, lofx_range moments, float radius, lofx_vec3 *point) {
    hold_search hold = {.search = {.meet = hold_triangle, .meet_capsule = hold_capsule, .limit = 1},
                        .distance = radius};
    for (int i = 0; i < level->body_count; i++) {
        const lofx_body_state *body = &level->bodies[i];
        if (boxes_touch(body->swept, box_grown((lofx_box){*point, *point}, radius))) {
            const lofx_vec3 own = pose_undo(lofx_body_pose_at(body, moments.min), *point);
            hold.search.probe = probe_between(own, own, radius);
            lofx_search_body(level, body, &hold.search);
        }
    }
    if (hold.body && hold.body->is_moving) {
        *point = pose_apply(lofx_body_pose_at(hold.body, moments.max),
                            pose_undo(lofx_body_pose_at(hold.body, moments.min), *point));
    }
    return hold.body != NULL;
}
