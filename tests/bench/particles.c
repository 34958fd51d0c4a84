/* lofx's side of the particle cases, through the public interface. */
#include "bench/fountain.h"

#include <lofx/lofx.h>
#include <stdlib.h>

typedef struct scene {
    const fountain_setting *setting;
    lofx_context *ctx;
    lofx_effect *effect;
    lofx_world *world;
    lofx_draw_list *list;
    lofx_camera camera;
    float owed;
    unsigned played;
} scene;

static lofx_color_range one_color(float r, float g, float b, float a) {
    const lofx_color color = {r / 255, g / 255, b / 255, a / 255};
    return (lofx_color_range){color, color};
}

static lofx_effect *create_effect(lofx_context *ctx, const fountain_setting *setting) {
    lofx_emitter_desc e = lofx_emitter_defaults();
    e.capacity = fountain_capacity(setting);
    e.rate.min = e.rate.max = setting->burst ? 0 : (float)setting->live / MEAN_LIFE;
    e.burst_count = setting->burst > 0;
    e.bursts[0].count.min = e.bursts[0].count.max = (float)setting->burst;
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
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &e;
    desc.emitter_count = 1;
    return lofx_effect_create(ctx, &desc);
}

static void play_bursts(scene *s) {
    s->owed += bursts_a_frame(s->setting);
    while (s->owed >= 1) {
        const unsigned spot = s->played++ * 7919;
        lofx_play(s->world, s->effect, (lofx_vec3){(float)(spot % 41), 0, -(float)(spot % 97)});
        s->owed--;
    }
}

static double frame(void *state) {
    scene *s = state;
    if (s->setting->burst) {
        play_bursts(s);
    }
    lofx_world_update(s->world, FRAME_SECONDS);
    if (s->setting->output != OUTPUT_NONE) {
        lofx_draw_list_reset(s->list);
        lofx_world_draw(s->world, &s->camera, s->list);
    }
    return lofx_world_get_stats(s->world).particles;
}

static void destroy(void *state) {
    lofx_context_destroy(((scene *)state)->ctx);
    free(state);
}

static bool create_objects(scene *s) {
    const fountain_setting *setting = s->setting;
    lofx_world_desc world = lofx_world_defaults();
    lofx_draw_list_desc list = lofx_draw_list_defaults(
        (lofx_caps){.shaders = setting->output == OUTPUT_SPRITES, .premultiplied = true});
    world.max_particles = list.max_quads = fountain_capacity(setting);
    if (setting->burst) {
        world.max_instances = world.max_emitters = world.max_particles / setting->burst;
    }
    s->effect = create_effect(s->ctx, setting);
    s->world = lofx_world_create(s->ctx, &world);
    s->list = lofx_draw_list_create(s->ctx, &list);
    return s->effect && s->world && s->list;
}

static void *create(const void *setting) {
    scene *s = malloc(sizeof *s);
    if (!s) {
        return NULL;
    }
    *s = (scene){.setting = setting,
                 .ctx = bench_context(),
                 .camera = lofx_camera_perspective(1280, 720, &(lofx_look_at){.eye = {6, 2, 8}})};
    if (!s->ctx || !create_objects(s)) {
        destroy(s);
        return NULL;
    }
    if (!s->setting->burst) {
        lofx_play(s->world, s->effect, (lofx_vec3){0, 0, 0});
    }
    for (int i = 0; i < WARM_UP_FRAMES; i++) {
        frame(s);
    }
    return s;
}

static const contender with_lofx = {create, frame, destroy};

#define PARTICLE_CASE(name, live, burst, output)                                                   \
    {                                                                                              \
        name, "particle", &(const fountain_setting){live, burst, output}, &with_lofx,              \
            "array of structs", BOTH_BUILDS(plain_fountain)                                        \
    }

const bench_case particle_cases[] = {
    PARTICLE_CASE("fountain_update_10k", 10000, 0, OUTPUT_NONE),
    PARTICLE_CASE("fountain_quads_10k", 10000, 0, OUTPUT_QUADS),
    PARTICLE_CASE("fountain_sprites_10k", 10000, 0, OUTPUT_SPRITES),
    PARTICLE_CASE("fountain_update_100k", 100000, 0, OUTPUT_NONE),
    PARTICLE_CASE("fountain_quads_100k", 100000, 0, OUTPUT_QUADS),
    PARTICLE_CASE("fountain_sprites_100k", 100000, 0, OUTPUT_SPRITES),
    PARTICLE_CASE("fountain_quads_1m", 1000000, 0, OUTPUT_QUADS),
    PARTICLE_CASE("small_effects_update_2000", 100000, 50, OUTPUT_NONE),
    PARTICLE_CASE("small_effects_quads_2000", 100000, 50, OUTPUT_QUADS),
    {0},
};
