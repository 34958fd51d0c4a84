#include "particles/storage.h"

#include "draw/list.h"

#include <string.h>

enum { MOST_OBJECTS = 1 << 20 };

lofx_result lofx_storage_check(lofx_context *ctx, const lofx_world_desc *desc) {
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
    return LOFX_OK;
}

enum { SLOTS, ORDER, WALK_SCRATCH, EMITTERS, EVENTS, BLOCKS, LINKS, ARRAYS };

typedef struct array {
    void *items;
    size_t count, item_size;
} array;

typedef struct storage {
    array arrays[ARRAYS];
} storage;

static int blocks_in(const lofx_world_desc *desc) {
    return lofx_pool_blocks_needed(desc->max_particles, desc->max_emitters);
}

/* The world's arrays, with the counts that `desc` needs. */
static storage storage_of(const lofx_world *w, const lofx_world_desc *desc) {
    const size_t instances = (size_t)desc->max_instances;
    const size_t words = instances ? sort_scratch_words(desc->max_instances) : 0;
    return (storage){{
        [SLOTS] = {w->slots, instances, sizeof *w->slots},
        [ORDER] = {w->order, instances, sizeof *w->order},
        [WALK_SCRATCH] = {w->walk_scratch, words, sizeof *w->walk_scratch},
        [EMITTERS] = {w->emitters, (size_t)desc->max_emitters, sizeof *w->emitters},
        [EVENTS] = {w->events, (size_t)desc->max_events, sizeof *w->events},
        [BLOCKS] = {w->pool.blocks, (size_t)blocks_in(desc), sizeof *w->pool.blocks},
        [LINKS] = {w->pool.links, (size_t)blocks_in(desc), sizeof *w->pool.links},
    }};
}

static void free_all_but(lofx_context *ctx, const storage *freed, const storage *kept) {
    for (int i = 0; i < ARRAYS; i++) {
        if (freed->arrays[i].items != kept->arrays[i].items) {
            lofx_free(ctx, freed->arrays[i].items);
        }
    }
}

/* Gives `grown` a copy of each array that has to be larger. */
static bool copy_arrays(lofx_context *ctx, storage *grown, const storage *old) {
    for (int i = 0; i < ARRAYS; i++) {
        array *to = &grown->arrays[i];
        const array *from = &old->arrays[i];
        if (to->count == from->count) {
            continue;
        }
        to->items = lofx_alloc(ctx, to->count, to->item_size);
        if (!to->items) {
            free_all_but(ctx, grown, old);
            return false;
        }
        if (from->items) {
            memcpy(to->items, from->items, from->count * from->item_size);
        }
    }
    return true;
}

static void move_link(lofx_emitter_instance **link, const lofx_emitter_instance *from,
                      lofx_emitter_instance *to) {
    *link = *link ? to + (*link - from) : NULL;
}

/* Points the lists of emitters into the new array, and adds the rest of that to the free list. */
static void move_emitters(lofx_world *world, lofx_emitter_instance *to, int count) {
    const int old_count = world->desc.max_emitters;
    for (int i = 0; i < old_count; i++) {
        move_link(&to[i].next, world->emitters, to);
    }
    for (int i = 0; i < world->instance_count; i++) {
        move_link(&world_instance(world, i)->emitters, world->emitters, to);
    }
    move_link(&world->free_emitters, world->emitters, to);
    for (int i = count - 1; i >= old_count; i--) {
        to[i].next = world->free_emitters;
        world->free_emitters = &to[i];
    }
    world->free_emitter_count += count - old_count;
    world->emitters = to;
}

bool lofx_storage_grow(lofx_world *world, const lofx_world_desc *desc) {
    const storage old = storage_of(world, &world->desc);
    storage grown = storage_of(world, desc);
    if (!copy_arrays(world->ctx, &grown, &old)) {
        return false;
    }
    world->slots = grown.arrays[SLOTS].items;
    world->order = grown.arrays[ORDER].items;
    world->walk_scratch = grown.arrays[WALK_SCRATCH].items;
    world->events = grown.arrays[EVENTS].items;
    world->pool.blocks = grown.arrays[BLOCKS].items;
    world->pool.links = grown.arrays[LINKS].items;
    world->pool.max_particles = desc->max_particles;
    lofx_pool_add_blocks(&world->pool, blocks_in(&world->desc), blocks_in(desc));
    if (desc->max_emitters > world->desc.max_emitters) {
        move_emitters(world, grown.arrays[EMITTERS].items, desc->max_emitters);
    }
    world->desc = *desc;
    free_all_but(world->ctx, &old, &grown);
    return true;
}

void lofx_storage_free(const lofx_world *world) {
    const storage all = storage_of(world, &world->desc);
    free_all_but(world->ctx, &all, &(storage){0});
}

lofx_result lofx_world_reserve(lofx_world *world, const lofx_world_desc *desc) {
    lofx_world_desc grown = world->desc;
    grown.max_particles = i_max(grown.max_particles, desc->max_particles);
    grown.max_instances = i_max(grown.max_instances, desc->max_instances);
    grown.max_emitters = i_max(grown.max_emitters, desc->max_emitters);
    grown.max_events = i_max(grown.max_events, desc->max_events);
    if (lofx_storage_check(world->ctx, &grown) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    return lofx_storage_grow(world, &grown) ? LOFX_OK : LOFX_ERROR_MEMORY;
}
