/* Reading particles back: one by one for tools, and as a bounding box. */
#include "particles/walk.h"

typedef struct inspector {
    const lofx_particle_kernels *kernels;
    void (*visit)(void *user, const lofx_particle *particle);
    void *user;
} inspector;

static void inspect_emitter(void *user, lofx_look *look, lofx_reader *reader) {
    const inspector *in = user;
    lofx_details filled;
    const lofx_details *d = &filled;
    while (lofx_reader_advance(reader)) {
        in->kernels->detail(look, reader->block, reader->count, &filled);
        for (int i = 0; i < reader->count; i++) {
            const lofx_particle particle = {
                .emitter = look->emitter->desc->name,
                .age = reader->block->age[i],
                .position = lane_vector(d->center, i),
                .velocity = lane_vector(d->velocity, i),
                .size = d->size[i],
                .color = {d->color[0][i], d->color[1][i], d->color[2][i], d->color[3][i]},
            };
            in->visit(in->user, &particle);
        }
    }
}

lofx_result lofx_world_inspect(const lofx_world *world, const lofx_camera *camera,
                               void (*visit)(void *user, const lofx_particle *particle),
                               void *user) {
    lofx_view view;
    if (!lofx_view_from_camera(&view, camera)) {
        return lofx_fail(world->ctx, LOFX_ERROR_INVALID,
                         "the camera has no pixels, or a matrix that is singular or not finite");
    }
    const int room = world->pool.particle_count;
    lofx_sort_item *scratch = lofx_alloc(world->ctx, (size_t)room, 4 * sizeof *scratch);
    if (!scratch) {
        return LOFX_ERROR_MEMORY;
    }
    inspector in = {world->kernels, visit, user};
    lofx_walk_world(&(lofx_walk){world, &view, scratch, room, inspect_emitter, &in});
    lofx_free(world->ctx, scratch);
    return LOFX_OK;
}

static void include_ball(lofx_box *box, lofx_vec3 center, float radius) {
    const lofx_vec3 reach = {radius, radius, radius};
    *box = (lofx_box){v3_min(box->min, v3_sub(center, reach)),
                      v3_max(box->max, v3_add(center, reach))};
}

static void include_source(lofx_box *box, const lofx_world *world, const lofx_playing *playing,
                           const lofx_source *source) {
    const lofx_emitter_desc *desc = source->emitter->desc;
    const lofx_look look = {.emitter = source->emitter, .scale = playing->scale};
    const float rounding = 1.001f;
    const float corner = rounding * sqrtf(1 + desc->aspect * desc->aspect) / 2;
    lofx_details filled;
    const lofx_details *d = &filled;
    lofx_reader reader = chain_reader(&world->pool, &source->chain);
    while (lofx_reader_advance(&reader)) {
        world->kernels->detail(&look, reader.block, reader.count, &filled);
        for (int i = 0; i < reader.count; i++) {
            const lofx_vec3 head = lane_vector(reader.block->position, i);
            const lofx_vec3 trail =
                desc->facing == LOFX_FACING_VELOCITY ? lane_vector(d->trail, i) : v3(0, 0, 0);
            const float radius = d->size[i] * corner + v3_length(trail) * (rounding - 1);
            include_ball(box, head, radius);
            include_ball(box, v3_sub(head, trail), radius);
        }
    }
    if (source->emitter->is_weather) {
        const lofx_vec3 sides = world_weather(world, source->emitter, 1);
        const lofx_vec3 endless = {sides.x > 0 ? INFINITY : 0, sides.y > 0 ? INFINITY : 0,
                                   sides.z > 0 ? INFINITY : 0};
        *box = (lofx_box){v3_sub(box->min, endless), v3_add(box->max, endless)};
    }
}

bool lofx_get_bounds(const lofx_world *world, lofx_instance id, lofx_box *bounds) {
    const lofx_playing *playing = lofx_world_find(world, id);
    lofx_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    bool found = false;
    for (const lofx_source *source = playing ? playing->sources : NULL; source;
         source = source->next) {
        if (source->chain.count > 0) {
            include_source(&box, world, playing, source);
            found = true;
        }
    }
    if (found) {
        *bounds = box;
    }
    return found;
}
