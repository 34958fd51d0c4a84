/* What the game tells a world of its surroundings: wind, colliders, shelters, light and origin. */
#include "particles/world.h"

void lofx_world_set_wind(lofx_world *world, lofx_vec3 wind) {
    if (v3_is_sane(wind)) {
        world->wind = wind;
    } else {
        lofx_mistake(world->ctx, __func__, "the wind is not finite, or is beyond 1e9");
    }
}

static bool collider_is_sane(const lofx_collider *collider) {
    const bool has_normal = v3_has_direction(collider->normal);
    const bool has_radius = collider->radius >= 0 && collider->radius <= LOFX_FAR;
    return v3_is_sane(collider->position) &&
           ((collider->type == LOFX_COLLIDER_PLANE && has_normal) ||
            (collider->type == LOFX_COLLIDER_SPHERE && has_radius));
}

lofx_result lofx_world_set_colliders(lofx_world *world, const lofx_collider *colliders, int count) {
    if (count < 0 || count > LOFX_MAX_WORLD_COLLIDERS) {
        return lofx_fail(world->ctx, LOFX_ERROR_INVALID, "%d colliders; a world holds up to %d",
                         count, LOFX_MAX_WORLD_COLLIDERS);
    }
    for (int i = 0; i < count; i++) {
        if (!collider_is_sane(&colliders[i])) {
            return lofx_fail(world->ctx, LOFX_ERROR_INVALID,
                             "colliders[%d]: it needs a finite position, and a plane's normal or a "
                             "sphere's radius",
                             i);
        }
    }
    for (int i = 0; i < count; i++) {
        world->surfaces.colliders[i] = colliders[i];
        world->surfaces.colliders[i].normal = v3_unit_or(colliders[i].normal, world->surfaces.up);
    }
    world->surfaces.collider_count = count;
    return LOFX_OK;
}

lofx_result lofx_world_set_shelters(lofx_world *world, const lofx_box *boxes, int count) {
    if (count < 0 || count > LOFX_MAX_SHELTERS) {
        return lofx_fail(world->ctx, LOFX_ERROR_INVALID, "%d shelters; a world holds up to %d",
                         count, LOFX_MAX_SHELTERS);
    }
    for (int i = 0; i < count; i++) {
        world->shelters[i] = boxes[i];
    }
    world->shelter_count = count;
    return LOFX_OK;
}

lofx_result lofx_world_set_light(lofx_world *world, const lofx_sky_light *sky,
                                 const lofx_lamp *lamps, int count) {
    if (lofx_light_check(world->ctx, sky, lamps, count, LOFX_MAX_WORLD_LAMPS) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    world->has_light = sky || count > 0;
    world->lighting.ambient = lofx_ambient_from(sky);
    world->lighting.spot_count = count;
    for (int i = 0; i < count; i++) {
        world->lighting.spots[i] = lofx_spot_from(&lamps[i]);
    }
    return LOFX_OK;
}

/* Its particles go with its origin, so their paths do not change by one bit. */
static void shift_instance(lofx_effect_instance *instance, lofx_vec3 offset) {
    instance->origin = v3_add(instance->origin, offset);
    instance->pose.position = v3_add(instance->pose.position, offset);
    instance->stepped.position = v3_add(instance->stepped.position, offset);
    instance->spawn_center = v3_add(instance->spawn_center, offset);
    instance->target = v3_add(instance->target, offset);
    instance->bounds_state = BOUNDS_UNKNOWN;
}

void lofx_world_shift(lofx_world *world, lofx_vec3 offset) {
    if (!v3_is_sane(offset)) {
        lofx_mistake(world->ctx, __func__, "the offset is not finite, or is beyond 1e9");
        return;
    }
    world->shifted = v3_add(world->shifted, offset);
    for (int i = 0; i < world->instance_count; i++) {
        shift_instance(world_instance(world, i), offset);
    }
    for (int i = 0; i < world->surfaces.collider_count; i++) {
        world->surfaces.colliders[i].position =
            v3_add(world->surfaces.colliders[i].position, offset);
    }
    for (int i = 0; i < world->shelter_count; i++) {
        world->shelters[i] = (lofx_box){v3_add(world->shelters[i].min, offset),
                                        v3_add(world->shelters[i].max, offset)};
    }
    for (int i = 0; i < world->lighting.spot_count; i++) {
        world->lighting.spots[i].position = v3_add(world->lighting.spots[i].position, offset);
    }
    for (int i = 0; i < world->event_count; i++) {
        world->events[i].position = v3_add(world->events[i].position, offset);
    }
}
