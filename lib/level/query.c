/* What effects ask of a level: rays, triangles in a box, and the nearest surface. */
#include "level/query.h"

#include "level/search.h"

#include <string.h>

enum { FIXED = 1, BODIES = 2 };

/* Searches those parts. The probe is in the level's frame, and its box is a ball's if `is_round`.
 */
static void search_level(const lofx_level *level, unsigned parts, lofx_search *search,
                         bool is_round) {
    if (parts & FIXED) {
        lofx_search_fixed(level, search);
        lofx_search_flat(level, search);
    }
    lofx_probe probe = search->probe;
    lofx_box bounds = probe_bounds(&probe, 0, search->limit);
    for (int i = 0; parts & BODIES && i < level->body_count && search->limit >= 0; i++) {
        const lofx_body_state *body = &level->bodies[i];
        if (body->generation && boxes_touch(body->bounds, bounds)) {
            const lofx_quat back = quat_inverse(body->pose.orientation);
            const lofx_box box = {v3_scale(probe.half, -1), probe.half};
            search->probe = (lofx_probe){
                pose_undo(body->pose, probe.from), quat_rotate(back, probe.path),
                is_round ? probe.half : lofx_box_posed(box, (lofx_pose){.orientation = back}).max};
            lofx_search_body(level, body, search);
            probe.half = is_round ? search->probe.half : probe.half;
            bounds = probe_bounds(&probe, 0, search->limit);
        }
    }
}

static lofx_vec3 direction_from(const lofx_body_state *body, lofx_vec3 direction) {
    return body ? quat_rotate(body->pose.orientation, direction) : direction;
}

static lofx_vec3 point_from(const lofx_level *level, const lofx_body_state *body, lofx_vec3 point) {
    return v3_add(body ? pose_apply(body->pose, point) : point, level->origin);
}

/* Rays */

typedef struct ray_search {
    lofx_search search;
    bool has_hit;
    lofx_vec3 normal;
    const lofx_body_state *body;
} ray_search;

static void take_hit(lofx_search *search, float fraction, lofx_vec3 normal) {
    ray_search *ray = (ray_search *)search;
    search->limit = fraction;
    ray->has_hit = true;
    ray->normal = normal;
    ray->body = search->body;
}

static void cast_at_triangle(lofx_search *search, const lofx_triangle *triangle) {
    const bool is_behind = v3_dot(search->probe.path, triangle->normal) > 0;
    const float fraction = lofx_triangle_cast(triangle, search->probe.from, search->probe.path);
    if (fraction <= search->limit && (search->two_sided || !is_behind)) {
        take_hit(search, fraction, v3_scale(triangle->normal, is_behind ? -1 : 1));
    }
}

static void cast_at_capsule(lofx_search *search, const lofx_capsule *capsule) {
    const float fraction = lofx_capsule_cast(capsule, search->probe.from, search->probe.path);
    if (fraction <= search->limit) {
        const lofx_vec3 point = v3_add_scaled(search->probe.from, search->probe.path, fraction);
        const lofx_vec3 outward = v3_sub(point, lofx_line_nearest(capsule->a, capsule->b, point));
        take_hit(search, fraction, v3_unit_or(outward, v3(0, 1, 0)));
    }
}

/* An answer that is not finite counts as a miss. */
static lofx_ray_hit tidy_answer(const lofx_ray *ray, lofx_ray_hit hit) {
    const lofx_vec3 normal = v3_unit_or(hit.normal, v3(0, 0, 0));
    if (!hit.hit || !(hit.fraction >= 0 && hit.fraction <= 1) || v3_is_zero(normal) ||
        !v3_is_sane(hit.velocity) || !v3_is_sane(ray->from) || !v3_is_sane(ray->to)) {
        return (lofx_ray_hit){.fraction = 1};
    }
    hit.normal = v3_scale(normal, v3_dot(normal, v3_sub(ray->to, ray->from)) > 0 ? -1 : 1);
    return hit;
}

static void cast_ray(const lofx_level *level, unsigned parts, const lofx_ray *ray,
                     lofx_ray_hit *hit) {
    const lofx_probe probe = {.from = v3_sub(ray->from, level->origin),
                              .path = v3_sub(ray->to, ray->from)};
    ray_search found = {.search = {.meet = cast_at_triangle,
                                   .meet_capsule = cast_at_capsule,
                                   .limit = hit->fraction,
                                   .probe = probe}};
    search_level(level, parts, &found.search, true);
    if (found.has_hit) {
        const lofx_vec3 point = v3_add_scaled(probe.from, probe.path, found.search.limit);
        *hit = (lofx_ray_hit){true, found.search.limit, direction_from(found.body, found.normal),
                              found.body ? body_velocity_at(found.body, point) : v3(0, 0, 0),
                              body_id(level, found.body)};
    }
}

void lofx_level_ask_caster(const lofx_level *level, const lofx_ray *rays, lofx_ray_hit *hits,
                           int count) {
    for (int i = 0; i < count; i++) {
        hits[i] = (lofx_ray_hit){.fraction = 1};
    }
    if (count > 0 && lofx_level_has_caster(level)) {
        level->caster.cast(level->caster.user, rays, hits, count);
        for (int i = 0; i < count; i++) {
            hits[i] = tidy_answer(&rays[i], hits[i]);
        }
    }
}

static void cast_at_parts(const lofx_level *level, unsigned parts, const lofx_ray *rays,
                          lofx_ray_hit *hits, int count) {
    lofx_level_ask_caster(level, rays, hits, count);
    for (int i = 0; level && i < count; i++) {
        if (v3_is_sane(rays[i].from) && v3_is_sane(rays[i].to)) {
            cast_ray(level, parts, &rays[i], &hits[i]);
        }
    }
}

void lofx_level_cast(const lofx_level *level, const lofx_ray *rays, lofx_ray_hit *hits, int count) {
    cast_at_parts(level, FIXED | BODIES, rays, hits, count);
}

void lofx_level_cast_fixed(const lofx_level *level, const lofx_ray *rays, lofx_ray_hit *hits,
                           int count) {
    cast_at_parts(level, FIXED, rays, hits, count);
}

/* Triangles in a box */

typedef struct box_search {
    lofx_search search;
    const lofx_level *level;
    lofx_box box;
    lofx_triangle_visitor *visit;
    void *user;
} box_search;

static void offer_triangle(lofx_search *search, const lofx_triangle *own) {
    const box_search *in = (const box_search *)search;
    const lofx_body_state *body = search->body;
    const lofx_triangle t = {
        point_from(in->level, body, own->a), point_from(in->level, body, own->b),
        point_from(in->level, body, own->c), direction_from(body, own->normal)};
    const float reach = v3_dot(box_half(in->box), v3_abs(t.normal)) + box_rounding(in->box);
    if (boxes_touch(triangle_bounds(&t), in->box) &&
        fabsf(v3_dot(v3_sub(box_middle(in->box), t.a), t.normal)) <= reach) {
        const lofx_level_triangle triangle = {
            {t.a, t.b, t.c}, t.normal, search->two_sided, body_id(in->level, body)};
        search->limit = in->visit(in->user, &triangle) ? 1 : -1;
    }
}

static void visit_parts(const lofx_level *level, unsigned parts, lofx_box box,
                        lofx_triangle_visitor *visit, void *user) {
    const lofx_vec3 limit = v3(LOFX_FAR, LOFX_FAR, LOFX_FAR);
    if (!level || !boxes_touch(box, box) ||
        !boxes_touch(box, (lofx_box){v3_scale(limit, -1), limit})) {
        return;
    }
    box = (lofx_box){v3_max(box.min, v3_scale(limit, -1)), v3_min(box.max, limit)};
    const lofx_probe probe = {.from = v3_sub(box_middle(box), level->origin),
                              .half = box_half(box_grown(box, box_rounding(box)))};
    box_search in = {{.meet = offer_triangle, .limit = 1, .probe = probe}, level, box, visit, user};
    search_level(level, parts, &in.search, false);
}

void lofx_level_visit(const lofx_level *level, lofx_box box, lofx_triangle_visitor *visit,
                      void *user) {
    visit_parts(level, FIXED | BODIES, box, visit, user);
}

void lofx_level_visit_fixed(const lofx_level *level, lofx_box box, lofx_triangle_visitor *visit,
                            void *user) {
    visit_parts(level, FIXED, box, visit, user);
}

void lofx_level_visit_bodies(const lofx_level *level, lofx_box box, lofx_triangle_visitor *visit,
                             void *user) {
    visit_parts(level, BODIES, box, visit, user);
}

/* The nearest surface */

typedef struct nearest_search {
    lofx_search search;
    bool has_found;
    lofx_nearest nearest; /* in the frame of its body */
    const lofx_body_state *body;
} nearest_search;

static void offer_point(lofx_search *search, lofx_vec3 point, lofx_vec3 normal) {
    nearest_search *best = (nearest_search *)search;
    const lofx_vec3 gap = v3_sub(search->probe.from, point);
    const float distance = v3_length(gap);
    if (distance <= search->probe.half.x) {
        search->probe.half = v3(distance, distance, distance);
        best->has_found = true;
        best->body = search->body;
        /* A gap as small as the rounding has no direction to trust. */
        const bool is_clear = distance > 1e-5f * v3_largest(point);
        normal = v3_scale(normal, v3_dot(gap, normal) < 0 ? -1 : 1);
        best->nearest =
            (lofx_nearest){point, is_clear ? v3_unit_or(gap, normal) : normal, distance, {0, 0}};
    }
}

static void approach_triangle(lofx_search *search, const lofx_triangle *triangle) {
    offer_point(search, lofx_triangle_nearest(triangle, search->probe.from), triangle->normal);
}

static void approach_capsule(lofx_search *search, const lofx_capsule *capsule) {
    const lofx_vec3 core = lofx_line_nearest(capsule->a, capsule->b, search->probe.from);
    const lofx_vec3 outward = v3_unit_or(v3_sub(search->probe.from, core), v3(1, 0, 0));
    offer_point(search, v3_add_scaled(core, outward, capsule->radius), outward);
}

bool lofx_level_find_nearest(const lofx_level *level, lofx_vec3 point, float reach,
                             lofx_nearest *nearest) {
    if (!level || !v3_is_sane(point) || !(reach >= 0)) {
        return false;
    }
    reach = f_min(reach, 4 * LOFX_FAR);
    const lofx_probe probe = {.from = v3_sub(point, level->origin), .half = {reach, reach, reach}};
    nearest_search best = {.search = {.meet = approach_triangle,
                                      .meet_capsule = approach_capsule,
                                      .limit = 1,
                                      .probe = probe}};
    search_level(level, FIXED | BODIES, &best.search, true);
    if (best.has_found) {
        *nearest = (lofx_nearest){point_from(level, best.body, best.nearest.point),
                                  direction_from(best.body, best.nearest.normal),
                                  best.nearest.distance, body_id(level, best.body)};
    }
    return best.has_found;
}

/* Versions */

static uint64_t mix_words(uint64_t hash, const void *words, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    return hash;
}

uint64_t lofx_level_get_version(const lofx_level *level, const lofx_box *box) {
    if (!level) {
        return 0;
    }
    uint64_t hash =
        mix_words((uint64_t)level->id << 32 | level->edits, &level->origin, sizeof level->origin);
    for (int i = 0; box && i < level->body_count; i++) {
        const lofx_body_state *body = &level->bodies[i];
        if (body->generation && boxes_touch(box_moved(body->bounds, level->origin), *box)) {
            hash = mix_words(hash, &body->generation, sizeof body->generation);
            hash = mix_words(hash, &body->pose, sizeof body->pose);
        }
    }
    return hash | 1;
}
