/* A world's memory, events and counts. */
#include "particles/world.h"

#include "draw/list.h"

enum { MOST_OBJECTS = 1 << 20 };

lofx_world_desc lofx_world_defaults(void) {
    return (lofx_world_desc){.max_particles = 16384,
                             .max_instances = 256,
                             .max_emitters = 1024,
                             .max_events = 256,
                             .up = {0, 1, 0}};
}

static lofx_result check_desc(lofx_context *ctx, const lofx_world_desc *desc) {
    const struct {
        const char *name;
        int value, least, most;
    } counts[] = {
        {"max_particles", desc->max_particles, 1, LOFX_MAX_CAPACITY},
        {"max_instances", desc->max_instances, 1, MOST_OBJECTS},
        {"max_emitters", desc->max_emitters, 1, MOST_OBJECTS},
        {"max_events", desc->max_events, 0, MOST_OBJECTS},
    };
    for (int i = 0; i < LOFX_COUNT(counts); i++) {
        if (counts[i].value < counts[i].least || counts[i].value > counts[i].most) {
            return lofx_fail(ctx, LOFX_ERROR_INVALID,
                             "a world's %s is %d; it must be from %d to %d", counts[i].name,
                             counts[i].value, counts[i].least, counts[i].most);
        }
    }
    if (!v3_has_direction(desc->up)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "a world's up must be finite and not zero");
    }
    return LOFX_OK;
}

static bool allocate_storage(lofx_world *world) {
    lofx_context *ctx = world->ctx;
    const lofx_world_desc *desc = &world->desc;
    world->slots = lofx_alloc(ctx, (size_t)desc->max_instances, sizeof *world->slots);
    world->order = lofx_alloc(ctx, (size_t)desc->max_instances, sizeof *world->order);
    world->emitters = lofx_alloc(ctx, (size_t)desc->max_emitters, sizeof *world->emitters);
    world->events = lofx_alloc(ctx, (size_t)desc->max_events, sizeof *world->events);
    world->walk_scratch =
        lofx_alloc(ctx, sort_scratch_words(desc->max_instances), sizeof *world->walk_scratch);
    return world->walk_scratch && world->slots && world->order && world->emitters &&
           world->events &&
           lofx_pool_create(ctx, &world->pool, desc->max_particles, desc->max_emitters);
}

static void free_all_slots(lofx_world *world) {
    for (uint32_t i = 0; i < (uint32_t)world->desc.max_instances; i++) {
        world->order[i] = world->slots[i].id.index = i;
    }
    for (int i = 1; i < world->desc.max_emitters; i++) {
        world->emitters[i - 1].next = &world->emitters[i];
    }
    world->free_emitters = world->emitters;
    world->free_emitter_count = world->desc.max_emitters;
}

lofx_world *lofx_world_create(lofx_context *ctx, const lofx_world_desc *desc) {
    const lofx_world_desc chosen = desc ? *desc : lofx_world_defaults();
    lofx_world *world =
        check_desc(ctx, &chosen) == LOFX_OK ? lofx_alloc(ctx, 1, sizeof *world) : NULL;
    if (!world) {
        return NULL;
    }
    world->ctx = ctx;
    world->desc = chosen;
    world->kernels = LOFX_WIDE_PICK(ctx->desc.simd, lofx_kernels);
    world->plain_kernels = LOFX_WIDE_PICK(ctx->desc.simd, lofx_fast_kernels);
    world->surfaces.up = v3_unit_or(chosen.up, v3(0, 1, 0));
    world->surfaces.ground = chosen.ground;
    world->upright = quat_between(v3(0, 1, 0), world->surfaces.up);
    if (!allocate_storage(world)) {
        lofx_world_destroy(world);
        return NULL;
    }
    free_all_slots(world);
    return world;
}

void lofx_world_destroy(lofx_world *world) {
    if (!world) {
        return;
    }
    for (int i = 0; i < world->instance_count; i++) {
        lofx_effect_destroy(world_instance(world, i)->effect);
    }
    lofx_pool_destroy(world->ctx, &world->pool);
    lofx_free(world->ctx, world->walk_scratch);
    lofx_free(world->ctx, world->events);
    lofx_free(world->ctx, world->emitters);
    lofx_free(world->ctx, world->order);
    lofx_free(world->ctx, world->slots);
    lofx_free(world->ctx, world);
}

bool lofx_world_poll(lofx_world *world, lofx_event *event) {
    if (world->events_polled == world->event_count) {
        return false;
    }
    *event = world->events[world->events_polled++];
    return true;
}

lofx_world_stats lofx_world_get_stats(const lofx_world *world) {
    return (lofx_world_stats){world->instance_count,    world->pool.particle_count,
                              world->dropped_instances, world->dropped_particles,
                              world->dropped_events,    world->sleeping_count};
}
