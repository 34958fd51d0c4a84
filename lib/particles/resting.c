#include "particles/resting.h"

typedef struct search {
    lofx_vec3 point, up;
    float radius;    /* the distance that a particle keeps from a surface */
    float tolerance; /* in that */
    lofx_vec3 normal;
    float least_error;
} search;

/* In a corner it touches two surfaces, and lies on the more level one. */
static void consider(search *s, lofx_vec3 normal, float distance) {
    const float error =
        fabsf(distance - s->radius) + s->tolerance / 4 * (1 - v3_dot(normal, s->up));
    if (error < s->least_error && v3_has_direction(normal)) {
        s->least_error = error;
        s->normal = v3_unit_or(normal, s->up);
    }
}

static void consider_collider(search *s, lofx_collider c) {
    const lofx_vec3 away = v3_sub(s->point, c.position);
    if (c.type == LOFX_COLLIDER_PLANE) {
        consider(s, c.normal, v3_dot(away, c.normal));
    } else {
        consider(s, v3_unit_or(away, s->up), v3_length(away) - c.radius);
    }
}

static void consider_solids(search *s, const lofx_draw_item *item) {
    const lofx_world *world = item->world;
    const lofx_effect_instance *instance = item->instance;
    const lofx_collision *collision = &item->emitter->desc->collision;
    const lofx_pose pose = instance->pose;
    for (int i = 0; i < world->surfaces.collider_count; i++) {
        consider_collider(s, world->surfaces.colliders[i]);
    }
    for (int i = 0; i < collision->collider_count; i++) {
        lofx_collider c = collision->colliders[i];
        c.position = v3_add_scaled(
            pose.position, own_to_world(instance, pose.orientation, c.position), instance->scale);
        c.normal = own_to_world(instance, pose.orientation, v3_unit_or(c.normal, s->up));
        c.radius *= instance->scale;
        consider_collider(s, c);
    }
    lofx_nearest nearest;
    if (level_exists(world->roofs.level) &&
        lofx_level_find_nearest(world->roofs.level, s->point, s->radius + s->tolerance, &nearest)) {
        consider(s, nearest.normal, nearest.distance);
    }
}

void lofx_find_resting_normals(const lofx_draw_item *item, uint64_t lanes, int count,
                               const lofx_sprite_data *d, lofx_vec3 normals[LOFX_BLOCK]) {
    const lofx_surfaces *surfaces = &item->world->surfaces;
    const float scale = item->instance->scale;
    const float radius = item->emitter->desc->collision.radius * scale;
    const float tolerance = radius / 2 + item->emitter->widest * scale / 2;
    lofx_lanes heights;
    lofx_lanes slopes[3];
    for (int i = 0; i < LOFX_BLOCK; i++) {
        heights[i] = -INFINITY;
        set_lane(slopes, i, surfaces->up);
    }
    if (surfaces->ground.query) {
        const lofx_ground_query query = {count,   d->center[0], d->center[1], d->center[2],
                                         heights, slopes[0],    slopes[1],    slopes[2]};
        surfaces->ground.query(surfaces->ground.user, &query);
    }
    for (; lanes; lanes &= lanes - 1) {
        const int i = lowest_lane(lanes);
        const lofx_vec3 slope = LANE(slopes, i);
        search s = {LANE(d->center, i), surfaces->up, radius, tolerance, surfaces->up, tolerance};
        consider(&s, slope, (v3_dot(s.point, s.up) - heights[i]) * v3_dot(slope, s.up));
        consider_solids(&s, item);
        normals[i] = s.normal;
    }
}
