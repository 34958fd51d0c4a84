/* Reading particles back one by one, for tools and tests. */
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
