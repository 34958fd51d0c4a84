/* A game's crash report must reach the game's own frames from inside lofx. This takes a backtrace
   in a callback, which the particle kernels call. */
#include <lofx/lofx.h>

#include <execinfo.h>

enum { MOST_FRAMES = 64 };

static void *return_to_main;
static bool reached_main;

static void query_ground(void *user, const lofx_ground_query *query) {
    (void)user;
    (void)query;
    void *frames[MOST_FRAMES];
    for (int i = backtrace(frames, MOST_FRAMES) - 1; i >= 0; i--) {
        reached_main = reached_main || frames[i] == return_to_main;
    }
}

__attribute__((noinline)) static void play(lofx_context *ctx) {
    return_to_main = __builtin_return_address(0);
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.rate = (lofx_range){100, 100};
    emitter.collision.response = LOFX_RESPONSE_BOUNCE;
    lofx_effect_desc effect = lofx_effect_defaults();
    effect.emitters = &emitter;
    effect.emitter_count = 1;
    lofx_world_desc desc = lofx_world_defaults();
    desc.ground.query = query_ground;
    lofx_world *world = lofx_world_create(ctx, &desc);
    lofx_play(world, lofx_effect_create(ctx, &effect), (lofx_vec3){0, 0, 0});
    lofx_world_update(world, 0.1f);
}

int main(void) {
    lofx_context *ctx = lofx_context_create(NULL);
    play(ctx);
    lofx_context_destroy(ctx);
    return reached_main ? 0 : 1;
}
