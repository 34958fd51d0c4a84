/* One world whose big emitters are shared between two threads, for ThreadSanitizer to watch.
   tests/unit/particles/parallel.c checks the results. */
#include "support/second_thread.h"

#include <lofx/lofx.h>
#include <stdio.h>

enum { EMITTERS = 3, EACH = 5000, FRAMES = 6 };

/* Deferred, colliding, and sorted with frames. */
static lofx_effect *create_effect(lofx_context *ctx) {
    lofx_emitter_desc e[EMITTERS] = {lofx_emitter_defaults()};
    e[0].capacity = EACH;
    e[0].burst_count = 1;
    e[0].bursts[0].count = (lofx_range){EACH, EACH};
    e[0].lifetime = (lofx_range){0, 2};
    e[0].spread = (lofx_range){180, 180};
    e[1] = e[0];
    e[1].collision.response = LOFX_RESPONSE_BOUNCE;
    e[2] = e[0];
    e[2].sort = true;
    e[2].flipbook.columns = 4;
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = e;
    desc.emitter_count = EMITTERS;
    return lofx_effect_create(ctx, &desc);
}

int main(void) {
    second_thread *thread = second_thread_start();
    lofx_context *ctx = lofx_context_create(NULL);
    if (!thread || !ctx) {
        return 1;
    }
    lofx_world_desc desc = lofx_world_defaults();
    desc.parallel = second_thread_parallel(thread);
    desc.ground = lofx_water_get_ground(lofx_water_create(ctx, NULL));
    lofx_world *world = lofx_world_create(ctx, &desc);
    const lofx_camera camera = lofx_camera_perspective(64, 64, &(lofx_look_at){.eye = {0, 1, 5}});
    lofx_play(world, create_effect(ctx), (lofx_vec3){0, 0, 0});
    for (int frame = 0; frame < FRAMES; frame++) {
        const lofx_draw_list_desc list = lofx_draw_list_defaults((lofx_caps){.shaders = frame % 2});
        lofx_world_update(world, 1.0f / 60);
        lofx_world_draw(world, &camera, lofx_draw_list_create(ctx, &list));
    }
    const int particles = lofx_world_get_stats(world).particles;
    printf("%d particles on two threads\n", particles);
    second_thread_stop(thread);
    lofx_context_destroy(ctx);
    return particles > EMITTERS * EACH * 9 / 10 ? 0 : 1;
}
