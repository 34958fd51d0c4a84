/* lofx's side of the particle cases, through the public interface. */
#include "bench/fountain.h"

#include "support/second_thread.h"

#include <lofx/lofx.h>
#include <stdlib.h>

typedef struct scene {
    const fountain_setting *setting;
    lofx_context *ctx;
    lofx_effect *effect;
    lofx_world *world;
    lofx_draw_list *list;
    lofx_camera camera;
    second_thread *helper;
} scene;

static lofx_color_range one_color(float r, float g, float b, float a) {
    const lofx_color color = {r / 255, g / 255, b / 255, a / 255};
    return (lofx_color_range){color, color};
}

static void enrich(lofx_emitter_desc *e) {
    e->size =
        (lofx_curve){{1, 1}, 3, {{0, {0.05f, 0.05f}}, {0.2f, {0.3f, 0.3f}}, {1, {0.1f, 0.1f}}}};
    e->color.key_count = 4;
    e->color.keys[0] = (lofx_gradient_key){0, one_color(255, 255, 255, 0)};
    e->color.keys[1] = (lofx_gradient_key){0.1f, one_color(255, 208, 128, 255)};
    e->color.keys[2] = (lofx_gradient_key){0.5f, one_color(255, 96, 0, 192)};
    e->color.keys[3] = (lofx_gradient_key){1, one_color(64, 0, 0, 0)};
    e->rotation = (lofx_range){0, 360};
    e->spin.value = (lofx_range){-180, 180};
    e->turbulence = (lofx_turbulence){.strength = 3, .size = 1, .frequency = 1};
    e->flipbook.columns = e->flipbook.rows = 4;
    e->flipbook.mode = LOFX_FLIPBOOK_LIFE;
    e->collision.response = LOFX_RESPONSE_BOUNCE;
    e->collision.bounce = 0.5f;
    e->collision.friction = 0.2f;
    e->collision.collider_count = 1;
    e->collision.colliders[0] = (lofx_collider){.type = LOFX_COLLIDER_PLANE, .normal = {0, 1, 0}};
}

static lofx_effect *create_effect(lofx_context *ctx, const fountain_setting *setting) {
    lofx_emitter_desc e = lofx_emitter_defaults();
    e.capacity = fountain_capacity(setting);
    e.rate.min = e.rate.max = (float)setting->live / MEAN_LIFE;
    e.lifetime = (lofx_range){1, 2};
    e.spread = (lofx_range){15, 15};
    e.speed.value = (lofx_range){4, 6};
    e.gravity.y = -9.81f;
    e.drag = (lofx_range){0.5f, 0.5f};
    e.size = (lofx_curve){{1, 1}, 2, {{0, {0.1f, 0.1f}}, {1, {0.3f, 0.3f}}}};
    e.color.key_count = 2;
    e.color.keys[0] = (lofx_gradient_key){0, one_color(255, 208, 128, 255)};
    e.color.keys[1] = (lofx_gradient_key){1, one_color(255, 32, 0, 0)};
    e.blend = LOFX_PARTICLE_ADDITIVE;
    e.sort = setting->sorted;
    if (setting->rich) {
        enrich(&e);
    }
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &e;
    desc.emitter_count = 1;
    return lofx_effect_create(ctx, &desc);
}

static double frame(void *state) {
    scene *s = state;
    lofx_world_update(s->world, FRAME_SECONDS);
    lofx_draw_list_reset(s->list);
    lofx_world_draw(s->world, &s->camera, s->list);
    return lofx_world_get_stats(s->world).particles;
}

static void destroy(void *state) {
    scene *s = state;
    second_thread_stop(s->helper);
    lofx_context_destroy(s->ctx);
    free(s);
}

static bool create_objects(scene *s) {
    const fountain_setting *setting = s->setting;
    lofx_world_desc world = lofx_world_defaults();
    lofx_draw_list_desc list = lofx_draw_list_defaults(
        (lofx_caps){.shaders = setting->output == OUTPUT_SPRITES, .premultiplied = true});
    world.max_particles = list.max_quads = fountain_capacity(setting);
    if (s->helper) {
        world.parallel = second_thread_parallel(s->helper);
    }
    s->effect = create_effect(s->ctx, setting);
    s->world = lofx_world_create(s->ctx, &world);
    s->list = lofx_draw_list_create(s->ctx, &list);
    return s->effect && s->world && s->list;
}

static lofx_context *context_for(const fountain_setting *setting) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.simd = setting->simd;
    return setting->simd == LOFX_SIMD_AUTO ? bench_context() : lofx_context_create(&desc);
}

static void *create_with(const fountain_setting *setting, bool threaded) {
    scene *s = malloc(sizeof *s);
    if (!s) {
        return NULL;
    }
    *s = (scene){.setting = setting,
                 .ctx = context_for(setting),
                 .helper = threaded ? second_thread_start() : NULL,
                 .camera = lofx_camera_perspective(1280, 720, &(lofx_look_at){.eye = {6, 2, 8}})};
    if (!s->ctx || (threaded && !s->helper) || !create_objects(s)) {
        destroy(s);
        return NULL;
    }
    lofx_play(s->world, s->effect, (lofx_vec3){0, 0, 0});
    for (int i = 0; i < WARM_UP_FRAMES; i++) {
        lofx_world_update(s->world, FRAME_SECONDS);
    }
    return s;
}

static void *create(const void *setting) { return create_with(setting, false); }

static void *create_threaded(const void *setting) { return create_with(setting, true); }

static const contender with_lofx = {create, frame, destroy};
static const contender on_two_threads = {create_threaded, frame, destroy};

#define SETTING(...) "particle", (&(const fountain_setting){__VA_ARGS__})
#define PLAIN(name) &with_lofx, "array of structs", BOTH_BUILDS(name)

const bench_case particle_cases[] = {
    {"fountain_quads_10k", SETTING(10000, OUTPUT_QUADS), PLAIN(plain_fountain)},
    {"fountain_sprites_10k", SETTING(10000, OUTPUT_SPRITES), PLAIN(plain_fountain)},
    {"fountain_quads_100k", SETTING(100000, OUTPUT_QUADS), PLAIN(plain_fountain)},
    {"fountain_sprites_100k", SETTING(100000, OUTPUT_SPRITES), PLAIN(plain_fountain)},
    {"fountain_quads_1m", SETTING(1000000, OUTPUT_QUADS), PLAIN(plain_fountain)},
#ifdef __SSE2__
    {"fountain_quads_100k_sse2", SETTING(100000, OUTPUT_QUADS, .simd = LOFX_SIMD_SSE2),
     PLAIN(plain_fountain)},
#endif
    {"sorted_quads_100k", SETTING(100000, OUTPUT_QUADS, .sorted = true), &with_lofx,
     "array of structs and qsort", BOTH_BUILDS(plain_fountain)},
    {"rich_quads_100k", SETTING(100000, OUTPUT_QUADS, .rich = true), PLAIN(plain_rich)},
    {"rich_quads_100k_threads",
     SETTING(100000, OUTPUT_QUADS, .rich = true),
     &on_two_threads,
     "one thread",
     {&with_lofx}},
    {0},
};
