/* Reading particles back one by one, for tools and tests. */
#include "particles/walk.h"

typedef struct inspector {
    const lofx_particle_kernels *kernels;
    lofx_particle *particles; /* room for one emitter's */
    void (*visit)(void *user, const lofx_particle *particle);
    void *user;
} inspector;

static void inspect_emitter(void *user, lofx_draw_item *item, lofx_reader *reader,
                            const uint32_t *ranks) {
    const inspector *in = user;
    uint32_t count = 0;
    while (reader_advance(reader)) {
        lofx_sprite_data details[2];
        const lofx_sprite_data *own = &details[0];
        const lofx_sprite_data *drawn = &details[1];
        in->kernels->describe(item, reader->block, reader->count, &details[0]);
        details[1] = details[0];
        in->kernels->apply_view(item, reader->block, reader->count, &details[1]);
        for (int i = 0; i < reader->count; i++, count++) {
            in->particles[ranks ? ranks[count] : count] = (lofx_particle){
                .emitter = item->emitter->desc->name,
                .age = reader->block->age[i],
                .position = lane_vector(drawn->center, i),
                .velocity = lane_vector(own->velocity, i),
                .size = 2 * own->half_width[i],
                .color = {own->color[0][i], own->color[1][i], own->color[2][i], own->color[3][i]},
            };
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        in->visit(in->user, &in->particles[i]);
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
    uint32_t *scratch = lofx_alloc(world->ctx, sort_scratch_words(room), sizeof *scratch);
    inspector in = {world->kernels, lofx_alloc(world->ctx, (size_t)room, sizeof(lofx_particle)),
                    visit, user};
    const bool has_memory = scratch && in.particles;
    if (has_memory) {
        lofx_walk_world(&(lofx_walk){world, &view, scratch, room, inspect_emitter, &in, false, 0});
    }
    lofx_free(world->ctx, in.particles);
    lofx_free(world->ctx, scratch);
    return has_memory ? LOFX_OK : LOFX_ERROR_MEMORY;
}
