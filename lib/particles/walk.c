#include "particles/walk.h"

#include <float.h>

bool lofx_reader_advance(lofx_reader *reader) {
    const lofx_pool *pool = reader->pool;
    reader->count = i_min(reader->left, LOFX_BLOCK);
    reader->left -= reader->count;
    if (reader->sorted) {
        for (int i = 0; i < reader->count; i++) {
            const uint32_t index = reader->sorted++->index;
            lofx_block_copy(reader->gathered, i, &pool->blocks[index / LOFX_BLOCK],
                            (int)(index % LOFX_BLOCK), 1);
        }
        reader->block = reader->next = reader->gathered;
    } else if (reader->count > 0) {
        reader->block = &pool->blocks[reader->at];
        reader->next = reader->after;
        if (reader->left > 0) {
            reader->at = pool->links[reader->at].next;
            reader->next = &pool->blocks[reader->at];
        }
    }
    return reader->count > 0;
}

/* The volume sits ahead of the eye, because what is behind it is wasted. An orthographic eye could
   be anywhere along its line of sight, so there the volume takes the effect's own depth. */
static void place_weather(lofx_look *look, const lofx_world *world, const lofx_playing *playing) {
    const lofx_view *view = look->view;
    const lofx_vec3 sides = world_weather(world, look->emitter, playing->scale);
    const lofx_vec3 ahead =
        v3(view->forward.x * sides.x, view->forward.y * sides.y, view->forward.z * sides.z);
    look->weather = sides;
    look->weather_center =
        view->orthographic
            ? v3_add_scaled(view->eye, view->forward, view_depth(view, playing->pose.position))
            : v3_add_scaled(view->eye, ahead, 0.35f);
    look->shelters = world->shelters;
    look->shelter_count = world->shelter_count;
}

static lofx_look look_at(const lofx_walk *walk, const lofx_playing *playing,
                         const lofx_source *source) {
    const lofx_emitter *emitter = source->emitter;
    const lofx_boost boost = lofx_source_boost(source);
    const lofx_emitter_desc *desc = emitter->desc;
    const lofx_view *view = walk->view;
    lofx_look
        look; /* not zeroed, which would cost more than the rest: weather's part is optional */
    look.emitter = emitter;
    look.view = view;
    look.owed = source_owed(source);
    look.scale = playing->scale * boost.size;
    look.tint = playing->tint;
    look.tint.a *= boost.opacity;
    look.premultiplied = false;
    look.lighting = desc->lit && walk->world->has_light ? &walk->world->lighting : NULL;
    look.depends_on_depth = look.lighting || emitter->is_weather || emitter->min_pixels > 0 ||
                            desc->near_fade > 0 || desc->max_screen_size > 0 ||
                            view->fog.mode != LOFX_FOG_NONE;
    look.right = view->right;
    look.up = view->up;
    if (desc->facing == LOFX_FACING_AXIS || desc->facing == LOFX_FACING_FLAT) {
        const lofx_quat turn = playing->pose.orientation;
        const lofx_vec3 axis = v3_unit_or(desc->axis, v3(0, 1, 0));
        const lofx_vec3 side = v3_perpendicular(axis);
        look.right = quat_rotate(turn, side);
        look.up = quat_rotate(turn, desc->facing == LOFX_FACING_FLAT ? v3_cross(axis, side) : axis);
    }
    if (emitter->is_weather) {
        place_weather(&look, walk->world, playing);
    }
    return look;
}

static void visit_sorted(const lofx_walk *walk, lofx_look *look, const lofx_chain *chain) {
    const lofx_pool *pool = &walk->world->pool;
    lofx_sort_item *items = walk->scratch + 2 * (size_t)walk->room;
    lofx_sort_item *item = items;
    lofx_reader reader = chain_reader(pool, chain);
    while (lofx_reader_advance(&reader)) {
        const uint32_t first = (uint32_t)(reader.block - pool->blocks) * LOFX_BLOCK;
        float depths[LOFX_BLOCK];
        walk->world->kernels->find_depths(look, reader.block, reader.count, depths);
        for (int i = 0; i < reader.count; i++) {
            *item++ = (lofx_sort_item){sort_key(depths[i]), first + (uint32_t)i};
        }
    }
    lofx_block gathered = {0};
    reader = chain_reader(pool, chain);
    reader.sorted = lofx_sort(items, chain->count);
    reader.gathered = &gathered;
    walk->visit(walk->user, look, &reader);
}

static void visit_playing(const lofx_walk *walk, const lofx_playing *playing,
                          const lofx_block *next_effect) {
    for (const lofx_source *source = playing->sources; source; source = source->next) {
        const lofx_emitter_desc *desc = source->emitter->desc;
        if (source->chain.count == 0) {
            continue;
        }
        lofx_look look = look_at(walk, playing, source);
        if (desc->sort && desc->facing != LOFX_FACING_RIBBON && source->chain.count <= walk->room) {
            visit_sorted(walk, &look, &source->chain);
        } else {
            lofx_reader reader = chain_reader(&walk->world->pool, &source->chain);
            reader.after = block_after(reader.pool, source, next_effect);
            walk->visit(walk->user, &look, &reader);
        }
    }
}

int lofx_walk_world(const lofx_walk *walk) {
    const lofx_world *world = walk->world;
    int shown = 0;
    for (int i = 0; i < world->playing_count; i++) {
        const lofx_playing *playing = world_playing(world, i);
        if (lofx_playing_is_in_view(playing, walk->view) && playing_has_particles(playing) &&
            shown++ < walk->room) {
            /* Weather surrounds the camera, so it goes on top. */
            const float depth = playing->effect->has_weather
                                    ? -FLT_MAX
                                    : view_depth(walk->view, playing->pose.position);
            walk->scratch[shown - 1] =
                (lofx_sort_item){sort_key(f_flush(depth)), playing->id.index};
        }
    }
    const int count = i_min(shown, walk->room);
    const lofx_sort_item *sorted = lofx_sort(walk->scratch, count);
    for (int i = 0; i < count; i++) {
        const int last = count - 1;
        visit_playing(walk, &world->slots[sorted[i].index],
                      world_look_ahead(world, sorted[i_min(i + 1, last)].index,
                                       sorted[i_min(i + 2, last)].index,
                                       sorted[i_min(i + 4, last)].index));
    }
    return shown - count;
}
