/* Saves and restores a world. Only what is alive is written. No free list need be: which blocks
   and emitter instances are in use changes no result, and a new instance takes the lowest free
   slot and the world's next generation. */
#include "particles/adapt.h"

#include <string.h>

#define COPY(archive, object) lofx_archive_copy(archive, &(object), sizeof(object))
#define COPY_ITEMS(archive, items, count)                                                          \
    lofx_archive_copy(archive, items, (size_t)(count) * sizeof *(items))

/* Copies a struct's fields from `first` to `last`, between which there must be no padding. A test
   checks that, and that no field is left out. */
#define COPY_FIELDS(archive, type, object, first, last)                                            \
    lofx_archive_copy(archive, (char *)(object) + offsetof(type, first),                           \
                      offsetof(type, last) + sizeof((object)->last) - offsetof(type, first))

/* ---- What comes first, so that it can be checked ---- */

enum { SIZES = 4 };

typedef struct header {
    int sizes[SIZES];
    int instance_count;
} header;

/* One for each instance, oldest first. */
typedef struct entry {
    uint32_t effect, slot;
} entry;

static header header_of(const lofx_world *world) {
    const lofx_world_desc *desc = &world->desc;
    return (header){
        {desc->max_particles, desc->max_instances, desc->max_emitters, desc->max_events},
        world->instance_count};
}

static entry read_entry(lofx_archive *archive) {
    entry read = {0};
    COPY(archive, read);
    return read;
}

/* Many instances share a few effects, so the context's list is seldom searched. */
typedef struct effect_cache {
    lofx_context *ctx;
    lofx_resource *found[256];
} effect_cache;

static lofx_effect *find_effect(effect_cache *cache, uint32_t id) {
    lofx_resource **found = &cache->found[id % LOFX_COUNT(cache->found)];
    if (!*found || (*found)->id != id) {
        *found = lofx_resource_by_id(cache->ctx, id);
    }
    return (lofx_effect *)(void *)*found;
}

lofx_result lofx_world_check_snapshot(const lofx_world *world, const lofx_archive *archive) {
    static const char *const names[SIZES] = {"max_particles", "max_instances", "max_emitters",
                                             "max_events"};
    const header now = header_of(world);
    lofx_archive ahead = {archive->bytes, archive->used, true};
    header saved = now;
    COPY(&ahead, saved);
    for (int i = 0; i < SIZES; i++) {
        if (saved.sizes[i] != now.sizes[i]) {
            return lofx_fail(world->ctx, LOFX_ERROR_INVALID,
                             "the world has grown since the snapshot: its %s was %d, and is %d",
                             names[i], saved.sizes[i], now.sizes[i]);
        }
    }
    effect_cache cache = {.ctx = world->ctx};
    for (int i = 0; i < saved.instance_count; i++) {
        if (!find_effect(&cache, read_entry(&ahead).effect)) {
            return lofx_fail(world->ctx, LOFX_ERROR_INVALID,
                             "an effect that was playing in the snapshot has been freed");
        }
    }
    return LOFX_OK;
}

static void save_entries(const lofx_world *world, lofx_archive *archive) {
    for (int i = 0; i < world->instance_count; i++) {
        entry saved = {world_instance(world, i)->effect->resource.id, world->order[i]};
        COPY(archive, saved);
    }
}

/* The new references come first, because the old instances may hold the last ones. */
static void restore_entries(lofx_world *world, lofx_archive *archive, int count) {
    effect_cache cache = {.ctx = world->ctx};
    lofx_archive ahead = *archive;
    for (int i = 0; i < count; i++) {
        lofx_resource_retain(find_effect(&cache, read_entry(&ahead).effect));
    }
    lofx_instances_free_from(world, 0);
    for (int i = 0; i < count; i++) {
        const entry saved = read_entry(archive);
        lofx_effect_instance *instance = &world->slots[saved.slot];
        world->order[world->instance_count++] = saved.slot;
        instance->effect = find_effect(&cache, saved.effect);
        lofx_instance_take_emitters(world, instance);
    }
}

/* ---- Instances ---- */

static void copy_particles(lofx_archive *archive, lofx_pool *pool, lofx_block_chain *chain) {
    int count = chain->count;
    COPY(archive, count);
    if (archive->restoring) {
        lofx_pool_fill(pool, chain, count);
    }
    for (lofx_reader r = chain_reader(pool, chain); reader_advance(&r);) {
        if (r.count == LOFX_BLOCK) {
            COPY(archive, *r.block);
            continue;
        }
        for (size_t stream = 0; stream < sizeof *r.block; stream += sizeof(lofx_lanes)) {
            lofx_archive_copy(archive, (char *)r.block + stream, (size_t)r.count * sizeof(float));
        }
    }
}

static void copy_instance(lofx_archive *archive, lofx_world *world,
                          lofx_effect_instance *instance) {
    COPY_FIELDS(archive, lofx_effect_instance, instance, age, hidden);
    for (lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        COPY_FIELDS(archive, lofx_schedule, &em->schedule, time, emitting);
        COPY_FIELDS(archive, lofx_emitter_instance, em, seed, is_strand_open);
        copy_particles(archive, &world->pool, &em->chain);
        if (archive->restoring) { /* in case its effect has been set since */
            lofx_emitter_instance_fit(world, em);
        }
    }
}

/* ---- The rest of the world ---- */

static void copy_events(lofx_archive *archive, lofx_world *world) {
    COPY(archive, world->event_count);
    COPY(archive, world->events_polled);
    for (int i = 0; i < world->event_count; i++) {
        lofx_queued_event *queued = &world->events[i];
        int length = archive->restoring ? 0 : (int)strlen(queued->play);
        COPY_FIELDS(archive, lofx_event, &queued->event, type, normal);
        COPY_FIELDS(archive, lofx_event, &queued->event, scale, requested);
        COPY(archive, length);
        COPY_ITEMS(archive, queued->play, length + 1);
    }
}

static void copy_surroundings(lofx_archive *archive, lofx_world *world) {
    COPY_FIELDS(archive, lofx_world, world, shifted, has_gravity_center);
    COPY(archive, world->surfaces.collider_count);
    COPY_ITEMS(archive, world->surfaces.colliders, world->surfaces.collider_count);
    COPY(archive, world->shelter_count);
    COPY_ITEMS(archive, world->shelters, world->shelter_count);
    COPY(archive, world->has_light);
    COPY_FIELDS(archive, lofx_lighting, &world->lighting, ambient, spot_count);
    COPY_ITEMS(archive, world->lighting.spots, world->lighting.spot_count);
    lofx_archive_copy(archive, &world->lighting.seconds, sizeof world->lighting.seconds);
}

static void copy_budget(lofx_archive *archive, lofx_world *world) {
    lofx_draw_list_desc *list = &world->budget_list;
    COPY_FIELDS(archive, lofx_budget, &world->budget, particles, fill);
    COPY_FIELDS(archive, lofx_world, world, cuts, hidden_fractions);
    COPY_FIELDS(archive, lofx_caps, &list->caps, shaders, npot);
    COPY_FIELDS(archive, lofx_caps, &list->caps, max_texture_size, grey_capture);
    COPY_FIELDS(archive, lofx_draw_list_desc, list, max_quads, max_commands);
    COPY_FIELDS(archive, lofx_draw_list_desc, list, geometry_bytes, prepares_first);
    COPY_FIELDS(archive, lofx_world, world, viewer_count, sleeping_count);
    for (lofx_view *view = world->viewers; view < world->viewers + world->viewer_count; view++) {
        COPY_FIELDS(archive, lofx_view, view, transform, orthographic);
        COPY_FIELDS(archive, lofx_view, view, span_at_eye, reversed_depth);
        COPY(archive, view->clip_depth);
    }
}

static void copy_groups(lofx_archive *archive, lofx_world *world) {
    if (archive->restoring) {
        memset(world->hidden_layers, 0, sizeof world->hidden_layers);
        memset(world->paused_groups, 0, sizeof world->paused_groups);
    }
    COPY(archive, world->group_count);
    COPY_ITEMS(archive, world->hidden_layers, world->group_count);
    COPY_ITEMS(archive, world->paused_groups, world->group_count);
}

void lofx_world_snapshot(lofx_world *world, lofx_archive *archive) {
    header counts = header_of(world);
    COPY(archive, counts);
    if (archive->restoring) {
        restore_entries(world, archive, counts.instance_count);
    } else {
        save_entries(world, archive);
    }
    for (int i = 0; i < world->instance_count; i++) {
        copy_instance(archive, world, world_instance(world, i));
    }
    COPY_FIELDS(archive, lofx_world, world, plays, last_generation);
    COPY_FIELDS(archive, lofx_world, world, dropped_instances, dropped_events);
    copy_events(archive, world);
    copy_surroundings(archive, world);
    copy_budget(archive, world);
    copy_groups(archive, world);
}
