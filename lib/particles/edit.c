/* Live editing: changes an effect while it plays, or swaps it for another. */
#include "core/params.h"
#include "particles/adapt.h"
#include "particles/births.h"
#include "particles/step.h"
#include "particles/update.h"
#include "particles/visibility.h"

/* ---- Holders ----
   The effects that play this one as a sub-effect, directly or through others. */

enum { NOT_A_HOLDER = -1 };

/* The first effect from `resource` on, or NULL. */
static lofx_effect *effect_from(lofx_resource *resource) {
    while (resource && resource->kind != LOFX_RESOURCE_EFFECT) {
        resource = resource->next;
    }
    return (lofx_effect *)(void *)resource;
}

static int level_above_sub_effects(const lofx_effect *effect) {
    int level = effect->holder_level;
    for (int i = 0; effect->nesting > 0 && i < effect->desc.emitter_count; i++) {
        for (int type = 0; type < LOFX_TRIGGERS; type++) {
            const lofx_effect *sub = emitter_trigger(&effect->descs[i], type)->effect;
            if (sub && sub->holder_level != NOT_A_HOLDER) {
                level = i_max(level, sub->holder_level + 1);
            }
        }
    }
    return level;
}

/* Gives every effect of the context its `holder_level` above `held`, and returns the highest. */
static int find_holders(lofx_effect *held) {
    lofx_effect *first = effect_from(held->resource.ctx->resources);
    int top = 0;
    for (lofx_effect *e = first; e; e = effect_from(e->resource.next)) {
        e->holder_level = e == held ? 0 : NOT_A_HOLDER;
    }
    for (bool has_risen = true; has_risen;) {
        has_risen = false;
        for (lofx_effect *e = first; e; e = effect_from(e->resource.next)) {
            const int level = level_above_sub_effects(e);
            has_risen |= level != e->holder_level;
            e->holder_level = level;
            top = i_max(top, level);
        }
    }
    return top;
}

/* What the holders checked when they were created must stay true. */
static lofx_result check_holders(lofx_context *ctx, const lofx_effect_desc *desc, int top) {
    for (int i = 0; i < desc->emitter_count; i++) {
        for (int type = 0; type < LOFX_TRIGGERS; type++) {
            const lofx_effect *sub = emitter_trigger(&desc->emitters[i], type)->effect;
            if (sub && sub->holder_level != NOT_A_HOLDER) {
                return lofx_fail(ctx, LOFX_ERROR_INVALID,
                                 "emitters[%d].%s.effect: a cycle: it leads back to this effect", i,
                                 trigger_name(type));
            }
            if (sub && top + sub->nesting >= LOFX_MAX_NESTING) {
                return lofx_fail(ctx, LOFX_ERROR_INVALID,
                                 "emitters[%d].%s.effect: with the effects that play this one, "
                                 "sub-effects nest more than %d deep",
                                 i, trigger_name(type), LOFX_MAX_NESTING);
            }
        }
        if (top > 0 && !ends_by_itself(&desc->emitters[i])) {
            return lofx_fail(ctx, LOFX_ERROR_INVALID,
                             "emitters[%d]: this is a sub-effect of another, so it must end; give "
                             "it a duration and no loop",
                             i);
        }
    }
    return LOFX_OK;
}

static void update_holders(lofx_context *ctx, int top) {
    for (int level = 1; level <= top; level++) {
        for (lofx_effect *e = effect_from(ctx->resources); e; e = effect_from(e->resource.next)) {
            if (e->holder_level == level) {
                lofx_effect_measure_run(e);
            }
        }
    }
}

/* ---- Setting a description ---- */

/* Sets of emitters have a bit for each. */
typedef struct edit {
    lofx_effect *effect;
    const lofx_effect_desc *desc;
    uint64_t changed;
    uint64_t recolored; /* those of them in which nothing else has */
    lofx_links links;
    lofx_emitter_assets assets[LOFX_MAX_EMITTERS]; /* the new, and once they are in use, the old */
} edit;

/* Goes through the instances of one effect, in every world. */
typedef struct instance_search {
    const lofx_effect *effect;
    lofx_world *world;
    int place;
    lofx_effect_instance *found;
} instance_search;

static instance_search instances_of(const lofx_effect *effect) {
    return (instance_search){.effect = effect, .world = effect->resource.ctx->worlds};
}

static bool find_next(instance_search *s) {
    for (; s->world; s->world = s->world->next, s->place = 0) {
        while (s->place < s->world->instance_count) {
            s->found = world_instance(s->world, s->place++);
            if (s->found->effect == s->effect) {
                return true;
            }
        }
    }
    return false;
}

static bool has_same_values(const lofx_effect_desc *old, const lofx_effect_desc *desc) {
    bool same = old->value_count == desc->value_count;
    for (int i = 0; same && i < old->value_count; i++) {
        same = strncmp(old->values[i].name, desc->values[i].name, LOFX_NAME_SIZE) == 0 &&
               old->values[i].initial == desc->values[i].initial;
    }
    return same;
}

static bool has_same_trails(const lofx_effect_desc *old, const lofx_effect_desc *desc) {
    bool has_any = false;
    bool same = true;
    for (int i = 0; i < old->emitter_count; i++) {
        const lofx_emitter_desc *a = &old->emitters[i];
        const lofx_emitter_desc *b = &desc->emitters[i];
        has_any |= is_trail(a);
        same &= a->facing == b->facing && strncmp(a->name, b->name, LOFX_NAME_SIZE) == 0 &&
                strncmp(a->trail.follows, b->trail.follows, LOFX_NAME_SIZE) == 0;
    }
    return same || !has_any;
}

static void find_changes(edit *e) {
    e->changed = e->recolored = 0;
    /* Any emitter may map the values, or be followed. */
    if (!has_same_values(&e->effect->desc, e->desc) ||
        !has_same_trails(&e->effect->desc, e->desc)) {
        e->changed = first_lanes(e->desc->emitter_count);
        return;
    }
    for (int i = 0; i < e->desc->emitter_count; i++) {
        const lofx_emitter_desc *old = &e->effect->descs[i];
        if (!lofx_params_equal(lofx_emitter_params(), old, &e->desc->emitters[i])) {
            lofx_emitter_desc uncolored = e->desc->emitters[i];
            uncolored.color = old->color;
            e->changed |= (uint64_t)1 << i;
            e->recolored |= (uint64_t)lofx_params_equal(lofx_emitter_params(), old, &uncolored)
                            << i;
        }
    }
}

static void release_assets(const edit *e, uint64_t emitters) {
    for (; emitters; emitters &= emitters - 1) {
        lofx_assets_release(&e->assets[lowest_lane(emitters)]);
    }
}

/* All are taken before any old ones are given up, which may be the last references to them. */
static bool take_assets(edit *e) {
    for (uint64_t left = e->changed; left; left &= left - 1) {
        const int i = lowest_lane(left);
        if (!lofx_assets_take(e->effect->resource.ctx, &e->assets[i], &e->desc->emitters[i],
                              &e->effect->emitters[i])) {
            release_assets(e, e->changed & first_lanes(i + 1));
            return false;
        }
    }
    return true;
}

static void change_emitter(edit *e, int index) {
    const lofx_emitter_desc old_desc = e->effect->descs[index];
    lofx_emitter old = e->effect->emitters[index];
    old.desc = &old_desc;
    lofx_effect_set_emitter(e->effect, index, &e->desc->emitters[index], &e->assets[index]);
    e->assets[index] = lofx_assets_of(&old);
    if (e->recolored >> index & 1) {
        return;
    }
    for (instance_search s = instances_of(e->effect); find_next(&s);) {
        lofx_emitter_instance *em = s.found->emitters;
        for (int i = 0; i < index; i++) {
            em = em->next;
        }
        lofx_emitter_instance_adapt(s.world, s.found, em, &old);
    }
}

/* The game has no id with which to stop a sub-effect, even after its holder has let it go. */
static bool would_never_end(const lofx_effect_instance *instance, const lofx_effect *effect) {
    return instance->is_sub_effect && effect->longest_run == INFINITY;
}

static bool stands_upright(const lofx_effect *effect) {
    return effect->has_decals && !effect->has_planar;
}

/* Nothing can fail from here on. A colour moves no particle, so it wakes no instance. */
static void change_emitters(edit *e) {
    lofx_effect *effect = e->effect;
    const bool stood_upright = stands_upright(effect);
    const bool had_opaque_meshes = effect->has_opaque_meshes;
    for (instance_search s = instances_of(effect); e->changed != e->recolored && find_next(&s);) {
        lofx_instance_wake(s.world, s.found);
        s.found->stopped |= instance_is_finished(s.found); /* it must not come back to life */
        lofx_instance_remap_values(s.found, e->desc);
    }
    effect->desc.value_count = e->desc->value_count;
    memmove(effect->desc.values, e->desc->values, sizeof effect->desc.values);
    for (uint64_t left = e->changed; left; left &= left - 1) {
        change_emitter(e, lowest_lane(left));
    }
    lofx_effect_link(effect, &e->links);
    for (instance_search s = instances_of(effect); find_next(&s);) {
        if (s.found->emitters) {
            s.world->opaque_mesh_count += effect->has_opaque_meshes - had_opaque_meshes;
        }
        if (would_never_end(s.found, effect)) {
            lofx_stop(s.world, s.found->id);
        }
        if (stands_upright(effect) != stood_upright) {
            lofx_turn(s.world, s.found->id, s.found->aim);
        }
        if (s.found->bounds_state != BOUNDS_UNKNOWN) {
            lofx_instance_update_bounds(s.world, s.found);
        }
    }
}

lofx_result lofx_effect_set(lofx_effect *effect, const lofx_effect_desc *desc) {
    lofx_context *ctx = effect->resource.ctx;
    const int count = desc->emitters ? desc->emitter_count : 0;
    if (count == 0 || count != effect->desc.emitter_count) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "emitters: there are %d, but the effect has %d; to add or remove one, "
                         "create another effect",
                         count, effect->desc.emitter_count);
    }
    edit e;
    e.effect = effect;
    e.desc = desc;
    find_changes(&e);
    const int top = e.changed ? find_holders(effect) : 0;
    if (lofx_effect_check(ctx, desc, e.changed, &e.links) != LOFX_OK ||
        (e.changed && check_holders(ctx, desc, top) != LOFX_OK)) {
        return LOFX_ERROR_INVALID;
    }
    if (!take_assets(&e)) {
        return LOFX_ERROR_MEMORY;
    }
    if (e.changed) {
        change_emitters(&e);
        update_holders(ctx, top);
    }
    effect->desc = *desc;
    effect->desc.emitters = effect->descs;
    release_assets(&e, e.changed); /* last, because `desc` may be an old sub-effect's */
    return LOFX_OK;
}

/* ---- Replacing an effect ---- */

void lofx_world_replace_effect(lofx_world *world, const lofx_effect *old, lofx_effect *with) {
    if (!with) {
        lofx_mistake(world->ctx, __func__, "the new effect is NULL; did it fail to load?");
        return;
    }
    /* All of them first, to make room. One that has ended, or been told to, must not start again.
     */
    for (int i = 0; i < world->instance_count; i++) {
        lofx_effect_instance *instance = world_instance(world, i);
        if (instance->effect == old) {
            instance->stopped |= instance_is_finished(instance) || would_never_end(instance, with);
            lofx_instance_free_emitters(world, instance);
        }
    }
    lofx_allowance_reset(world, LOFX_MOST_STEPS);
    for (int i = 0; i < world->instance_count; i++) {
        lofx_effect_instance *instance = world_instance(world, i);
        if (!instance->emitters && !instance->stopped &&
            lofx_instance_reset(world, instance, with)) {
            lofx_instance_begin(world, instance);
        }
    }
    lofx_instances_free_empty(world);
}
