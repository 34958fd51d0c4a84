#include "particles/walk.h"

#include "particles/weather.h"

#include <float.h>

/* Weather's part is left unset for other emitters: zeroing it would cost more than the rest. */
static void init_draw_item(lofx_draw_item *item, const lofx_walk *walk,
                           const lofx_effect_instance *instance, const lofx_emitter_instance *em) {
    const lofx_emitter *emitter = em->emitter;
    const lofx_boost boost = detail_boost(em);
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_view *view = walk->view;
    item->effect = instance->effect;
    item->emitter = emitter;
    item->view = view;
    item->instance = instance;
    item->em = em;
    item->deferred = deferred_drift(em);
    item->origin = instance->origin;
    item->scale = instance->scale * boost.size;
    item->tint = instance->tint;
    item->tint.a *= boost.opacity;
    item->premultiplied = false;
    item->lighting = desc->lit && walk->world->has_light ? &walk->world->lighting : NULL;
    item->shown = 1 - walk->world->hidden_fractions[instance->effect->desc.priority];
    item->depends_on_depth = item->shown < 1 || emitter->depends_on_depth || item->lighting ||
                             view->fog.mode != LOFX_FOG_NONE;
    item->near_fade = f_flush(desc->near_fade * instance->scale);
    item->coarseness = 1;
    item->handedness = instance_handedness(instance);
    item->right = v3_scale(view->right, item->handedness);
    item->up = view->up;
    if (emitter->turns_sprites) {
        orient_draw_item(item, walk->world, instance);
    }
}

static uint32_t *rank_particles(const lofx_walk *walk, const lofx_draw_item *item,
                                lofx_reader reader) {
    uint32_t *keys = walk->scratch + 2 * (size_t)walk->room;
    const int count = reader.left;
    walk->world->kernels->find_sort_keys(item, &reader, keys);
    lofx_rank(keys, count);
    return keys;
}

static inline void visit_particles(const lofx_walk *walk, lofx_draw_item *item,
                                   lofx_reader reader) {
    const lofx_emitter_desc *desc = item->emitter->desc;
    const bool sorted = desc->sort && !walk->unsorted && desc->facing != LOFX_FACING_RIBBON &&
                        reader.left <= walk->room;
    walk->visit(walk->user, item, &reader, sorted ? rank_particles(walk, item, reader) : NULL);
}

/* Copies that would not all fit have fewer particles each, so that they still fill the picture. */
static void visit_weather(const lofx_walk *walk, lofx_draw_item *item,
                          const lofx_effect_instance *instance, lofx_reader reader) {
    const float spare = 0.75f * (float)walk->max_sprites / (float)walk->world->pool.particle_count;
    const int sprites = walk->max_sprites > 0 ? (int)((float)reader.left * f_max(spare, 1)) : 1;
    const weather_tiles tiles = place_weather(item, walk->world, instance, sprites);
    const int count = tiles.counts[0] * tiles.counts[1];
    int shown = 0;
    for (int i = 0; i < count; i++) {
        shown += select_weather_tile(item, &tiles, i);
    }
    reader.left = shown > 1 ? i_min(reader.left, sprites / shown) : reader.left;
    for (int i = 0; i < count; i++) {
        if (select_weather_tile(item, &tiles, i)) {
            visit_particles(walk, item, reader);
        }
    }
}

static void visit_instance(const lofx_walk *walk, const lofx_effect_instance *instance) {
    for (const lofx_emitter_instance *em = instance->emitters; em; em = em->next) {
        if (em->chain.count == 0) {
            continue;
        }
        lofx_draw_item item;
        init_draw_item(&item, walk, instance, em);
        const lofx_reader reader = chain_reader(&walk->world->pool, &em->chain);
        if (em->emitter->is_weather) {
            visit_weather(walk, &item, instance, reader);
        } else {
            visit_particles(walk, &item, reader);
        }
    }
}

/* Lists the slots of the effects to draw, from far to near. Returns how many wanted a place. */
static int order_effects(const lofx_walk *walk, uint32_t *order) {
    const lofx_world *world = walk->world;
    uint32_t *slots = order + walk->room;
    uint32_t *keys = slots + walk->room;
    int shown = 0;
    for (int i = 0; i < world->instance_count; i++) {
        const lofx_effect_instance *instance = world_instance(world, i);
        if (lofx_instance_is_in_view(world, instance, walk->view) &&
            instance_has_particles(instance) && shown++ < walk->room) {
            /* Weather surrounds the camera, so it goes on top. */
            const float depth = instance->effect->has_weather
                                    ? -FLT_MAX
                                    : instance_depth(world, instance, walk->view);
            slots[shown - 1] = instance->id.index;
            keys[shown - 1] = sort_key(f_flush(depth));
        }
    }
    const int count = i_min(shown, walk->room);
    lofx_rank(keys, count);
    for (int i = 0; i < count; i++) {
        order[keys[i]] = slots[i];
    }
    return shown;
}

int lofx_walk_world(const lofx_walk *walk) {
    uint32_t *order = walk->scratch;
    const int shown = order_effects(walk, order);
    const int count = i_min(shown, walk->room);
    for (int i = 0; i < count; i++) {
        visit_instance(walk, &walk->world->slots[order[i]]);
    }
    return shown - count;
}
