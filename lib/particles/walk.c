#include "particles/walk.h"

#include "particles/weather.h"

#include <float.h>

/* Weather's part is left unset for other emitters: zeroing it would cost more than the rest. */
static void look_at(lofx_look *look, const lofx_walk *walk, const lofx_playing *playing,
                    const lofx_source *source) {
    const lofx_emitter *emitter = source->emitter;
    const lofx_boost boost = source_boost(source);
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_view *view = walk->view;
    look->effect = playing->effect;
    look->emitter = emitter;
    look->view = view;
    look->playing = playing;
    look->source = source;
    look->owed = source_owed(source);
    look->origin = playing->origin;
    look->scale = playing->scale * boost.size;
    look->tint = playing->tint;
    look->tint.a *= boost.opacity;
    look->premultiplied = false;
    look->lighting = desc->lit && walk->world->has_light ? &walk->world->lighting : NULL;
    look->shown = 1 - walk->world->hidden_shares[playing->effect->desc.priority];
    look->depends_on_depth = look->shown < 1 || emitter->depends_on_depth || look->lighting ||
                             view->fog.mode != LOFX_FOG_NONE;
    look->near_fade = f_flush(desc->near_fade * playing->scale);
    look->coarseness = 1;
    look->handedness = playing_handedness(playing);
    look->right = v3_scale(view->right, look->handedness);
    look->up = view->up;
    if (emitter->turns_sprites) {
        lofx_look_turn(look, walk->world, playing);
    }
}

static uint32_t *rank_particles(const lofx_walk *walk, const lofx_look *look, lofx_reader reader) {
    uint32_t *keys = walk->scratch + 2 * (size_t)walk->room;
    const int count = reader.left;
    walk->world->kernels->find_sort_keys(look, &reader, keys);
    lofx_rank(keys, count);
    return keys;
}

static inline void visit_particles(const lofx_walk *walk, lofx_look *look, lofx_reader reader) {
    const lofx_emitter_desc *desc = look->emitter->desc;
    const bool sorted = desc->sort && !walk->unsorted && desc->facing != LOFX_FACING_RIBBON &&
                        reader.left <= walk->room;
    walk->visit(walk->user, look, &reader, sorted ? rank_particles(walk, look, reader) : NULL);
}

/* Copies that would not all fit have fewer particles each, so that they still fill the picture. */
static void visit_weather(const lofx_walk *walk, lofx_look *look, const lofx_playing *playing,
                          lofx_reader reader) {
    const float spare = 0.75f * (float)walk->max_sprites / (float)walk->world->pool.particle_count;
    const int sprites = walk->max_sprites > 0 ? (int)((float)reader.left * f_max(spare, 1)) : 1;
    const lofx_weather_tiles tiles = lofx_weather_place(look, walk->world, playing, sprites);
    const int count = tiles.counts[0] * tiles.counts[1];
    int shown = 0;
    for (int i = 0; i < count; i++) {
        shown += lofx_weather_select(look, &tiles, i);
    }
    reader.left = shown > 1 ? i_min(reader.left, sprites / shown) : reader.left;
    for (int i = 0; i < count; i++) {
        if (lofx_weather_select(look, &tiles, i)) {
            visit_particles(walk, look, reader);
        }
    }
}

static void visit_playing(const lofx_walk *walk, const lofx_playing *playing) {
    for (const lofx_source *source = playing->sources; source; source = source->next) {
        if (source->chain.count == 0) {
            continue;
        }
        lofx_look look;
        look_at(&look, walk, playing, source);
        const lofx_reader reader = chain_reader(&walk->world->pool, &source->chain);
        if (source->emitter->is_weather) {
            visit_weather(walk, &look, playing, reader);
        } else {
            visit_particles(walk, &look, reader);
        }
    }
}

/* Lists the slots of the effects to draw, from far to near. Returns how many wanted a place. */
static int order_effects(const lofx_walk *walk, uint32_t *order) {
    const lofx_world *world = walk->world;
    uint32_t *slots = order + walk->room;
    uint32_t *keys = slots + walk->room;
    int shown = 0;
    for (int i = 0; i < world->playing_count; i++) {
        const lofx_playing *playing = world_playing(world, i);
        if (lofx_playing_is_in_view(world, playing, walk->view) && playing_has_particles(playing) &&
            shown++ < walk->room) {
            /* Weather surrounds the camera, so it goes on top. */
            const float depth = playing->effect->has_weather
                                    ? -FLT_MAX
                                    : lofx_playing_depth(world, playing, walk->view);
            slots[shown - 1] = playing->id.index;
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
        visit_playing(walk, &walk->world->slots[order[i]]);
    }
    return shown - count;
}
