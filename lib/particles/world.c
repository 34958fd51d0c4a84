/* A world's creation, events and counts, and what the game tells it of its surroundings. */
#include "particles/world.h"

#include "particles/storage.h"
#include "particles/update.h"

lofx_world_desc lofx_world_defaults(void) {
    return (lofx_world_desc){.max_particles = 16384,
                             .max_instances = 256,
                             .max_emitters = 1024,
                             .max_events = 256,
                             .up = {0, 1, 0}};
}

static lofx_result check_desc(lofx_context *ctx, const lofx_world_desc *desc) {
    if (lofx_storage_check(ctx, desc) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    if (!v3_has_direction(desc->up)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "a world's up must be finite and not zero");
    }
    return LOFX_OK;
}

lofx_world *lofx_world_create(lofx_context *ctx, const lofx_world_desc *desc) {
    const lofx_world_desc chosen = desc ? *desc : lofx_world_defaults();
    lofx_world *world =
        check_desc(ctx, &chosen) == LOFX_OK ? lofx_alloc(ctx, 1, sizeof *world) : NULL;
    if (!world) {
        return NULL;
    }
    world->ctx = ctx;
    world->kernels = LOFX_WIDE_PICK(ctx->desc.simd, lofx_kernels);
    world->plain_kernels = LOFX_WIDE_PICK(ctx->desc.simd, lofx_fast_kernels);
    world->surfaces.up = v3_unit_or(chosen.up, v3(0, 1, 0));
    world->surfaces.ground = chosen.ground;
    world->gravity = v3_scale(world->surfaces.up, -LOFX_EARTH_GRAVITY);
    world->upright = quat_between(v3(0, 1, 0), world->surfaces.up);
    if (!lofx_storage_grow(world, &chosen)) {
        lofx_free(ctx, world);
        return NULL;
    }
    world->next = ctx->worlds;
    ctx->worlds = world;
    return world;
}

void lofx_world_destroy(lofx_world *world) {
    if (!world) {
        return;
    }
    lofx_world **link = &world->ctx->worlds;
    while (*link != world) {
        link = &(*link)->next;
    }
    *link = world->next;
    lofx_instances_free_from(world, 0);
    lofx_storage_free(world);
    lofx_roofs_free(world->ctx, &world->roofs);
    lofx_free(world->ctx, world);
}

bool lofx_world_poll(lofx_world *world, lofx_event *event) {
    if (world->events_polled == world->event_count) {
        return false;
    }
    const lofx_queued_event *queued = &world->events[world->events_polled++];
    *event = queued->event;
    event->play = queued->play[0] ? queued->play : NULL;
    return true;
}

lofx_world_stats lofx_world_get_stats(const lofx_world *world) {
    return (lofx_world_stats){.instances = world->instance_count,
                              .particles = world->pool.particle_count,
                              .dropped_instances = world->dropped_instances,
                              .dropped_particles = world->dropped_particles,
                              .dropped_events = world->dropped_events,
                              .dozing = world->sleeping_count,
                              .sleeping = world->sleeping_count};
}

/* ---- Wind, gravity, colliders, shelters, light and origin ---- */

void lofx_world_set_wind(lofx_world *world, lofx_vec3 wind) {
    if (v3_is_sane(wind)) {
        world->wind = wind;
    } else {
        lofx_mistake(world->ctx, __func__, "the wind is not finite, or is beyond 1e9");
    }
}

void lofx_world_set_ground(lofx_world *world, lofx_ground ground) {
    world->surfaces.ground = world->desc.ground = ground;
}

lofx_result lofx_world_set_level(lofx_world *world, const lofx_level *level) {
    lofx_roofs roofs;
    if (lofx_roofs_build(world->ctx, level, world->upright, &roofs) != LOFX_OK) {
        return lofx_last_result(world->ctx);
    }
    for (int i = 0; i < world->instance_count; i++) {
        lofx_instance_wake(world, world_instance(world, i));
    }
    lofx_roofs_free(world->ctx, &world->roofs);
    world->roofs = roofs;
    world->progress = 1;
    return LOFX_OK;
}

/* Sleeping instances must take the steps that they have skipped under the gravity of that time. */
static void wake_for_gravity(lofx_world *world) {
    for (int i = 0; i < world->instance_count; i++) {
        lofx_effect_instance *instance = world_instance(world, i);
        if (instance->effect->timing.world_gravity > 0) {
            lofx_instance_wake(world, instance);
        }
    }
}

void lofx_world_set_gravity(lofx_world *world, lofx_vec3 gravity) {
    if (!v3_is_sane(gravity)) {
        lofx_mistake(world->ctx, __func__, "the gravity is not finite, or is beyond 1e9");
    } else if (!v3_equal(v3_flush(gravity), world->gravity)) {
        wake_for_gravity(world);
        world->gravity = v3_flush(gravity);
    }
}

void lofx_world_set_gravity_center(lofx_world *world, const lofx_vec3 *center) {
    const bool has_center = center != NULL;
    const lofx_vec3 point = has_center ? *center : world->gravity_center;
    if (has_center && !v3_is_sane(point)) {
        lofx_mistake(world->ctx, __func__, "the centre is not finite, or is beyond 1e9");
    } else if (has_center != world->has_gravity_center || !v3_equal(point, world->gravity_center)) {
        wake_for_gravity(world);
        world->has_gravity_center = has_center;
        world->gravity_center = point;
    }
}

static bool collider_is_sane(const lofx_collider *collider) {
    const bool has_normal = v3_has_direction(collider->normal);
    const bool has_radius = collider->radius >= 0 && collider->radius <= LOFX_FAR;
    return v3_is_sane(collider->position) &&
           ((collider->type == LOFX_COLLIDER_PLANE && has_normal) ||
            (collider->type == LOFX_COLLIDER_SPHERE && has_radius));
}

static bool collider_equal(const lofx_collider *a, const lofx_collider *b) {
    return a->type == b->type && a->radius == b->radius && v3_equal(a->position, b->position) &&
           v3_equal(a->normal, b->normal);
}

static bool effect_collides(const lofx_effect *effect) {
    bool collides = false;
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        collides |= effect->desc.emitters[i].collision.response != LOFX_RESPONSE_NONE;
    }
    return collides;
}

/* Sleeping instances must take the steps that they have skipped among the colliders of that time.
 */
static void wake_for_colliders(lofx_world *world) {
    for (int i = 0; i < world->instance_count; i++) {
        lofx_effect_instance *instance = world_instance(world, i);
        if (instance->slept > 0 && effect_collides(instance->effect)) {
            lofx_instance_wake(world, instance);
        }
    }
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
    lofx_collider next[LOFX_MAX_WORLD_COLLIDERS];
    bool changes = count != world->surfaces.collider_count;
    for (int i = 0; i < count; i++) {
        next[i] = colliders[i];
        next[i].normal = v3_unit_or(colliders[i].normal, world->surfaces.up);
        changes |= !collider_equal(&next[i], &world->surfaces.colliders[i]);
    }
    if (changes) {
        wake_for_colliders(world);
    }
    for (int i = 0; i < count; i++) {
        world->surfaces.colliders[i] = next[i];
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
    world->gravity_center = v3_add(world->gravity_center, offset);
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
        world->events[i].event.position = v3_add(world->events[i].event.position, offset);
    }
}
