#include "bench/games.h"

#include <lofx/io.h>
#include <math.h>
#include <stdio.h>

enum { FPS = 60, SETTLING_SECONDS = 10 };

struct game_script {
    const char *presets[GAME_MOST_PRESETS];
    lofx_look_at (*direct)(game *g); /* does a frame's starting and stopping, and aims the camera */
};

static float seconds(const game *g) { return (float)g->frame / FPS; }

/* Within `reach` of 0. */
static float scatter(game *g, float reach) {
    g->random = g->random * 1664525 + 1013904223;
    return ((float)(g->random >> 8) / (1 << 23) - 1) * reach;
}

/* The field is 60 m square, and the camera sees about two thirds of it. */
static lofx_vec3 somewhere(game *g, float height) {
    const float x = scatter(g, 30);
    return (lofx_vec3){x, height, scatter(g, 30)};
}

static bool is_due(const game *g, int a_second) { return g->frame * a_second % FPS < a_second; }

static void stop_later(game *g, lofx_instance id, int after_seconds) {
    const int place = g->lasting_count++ % GAME_MOST_LASTING;
    g->lasting[place].id = id;
    g->lasting[place].last_frame = g->frame + after_seconds * FPS;
}

enum { MUZZLE_FLASH, TRACER, EXPLOSION, SPLASH, FIRE, SMOKE, FLAMETHROWER };

static void shoot(game *g) {
    const lofx_vec3 from = somewhere(g, 1.4f);
    const lofx_vec3 to = somewhere(g, 0.2f);
    lofx_fire(g->world, g->presets[MUZZLE_FLASH], from, to);
    lofx_fire(g->world, g->presets[TRACER], from, to); /* which sets off sparks where it hits */
}

static lofx_look_at direct_battle(game *g) {
    shoot(g);
    shoot(g);
    if (is_due(g, 5)) {
        lofx_play(g->world, g->presets[EXPLOSION], somewhere(g, 0));
    }
    if (is_due(g, 10)) {
        lofx_play(g->world, g->presets[SPLASH], somewhere(g, 0));
    }
    if (is_due(g, 2)) {
        const lofx_vec3 nozzle = somewhere(g, 1.1f);
        stop_later(g, lofx_fire(g->world, g->presets[FLAMETHROWER], nozzle, somewhere(g, 1.1f)), 3);
        stop_later(g, lofx_play(g->world, g->presets[FIRE], somewhere(g, 0)), 6);
        stop_later(g, lofx_play(g->world, g->presets[SMOKE], somewhere(g, 0)), 4);
    }
    for (int i = 0; i < GAME_MOST_LASTING; i++) {
        if (g->lasting[i].last_frame == g->frame) {
            lofx_stop(g->world, g->lasting[i].id);
        }
    }
    const float angle = seconds(g) / 10;
    return (lofx_look_at){.eye = {30 * sinf(angle), 5, 30 * cosf(angle)}, .fov = 50};
}

static lofx_look_at direct_storm(game *g) {
    if (g->frame == 0) {
        const lofx_sky_light sky = {{0.4f, 0.45f, 0.6f, 1}, {0.2f, 0.2f, 0.25f, 1}, {0, 1, 0}};
        const lofx_lamp lamp = lofx_lamp_defaults();
        lofx_world_set_light(g->world, &sky, &lamp, 1);
        lofx_world_set_shelters(g->world, &(lofx_box){{-6, 0, -6}, {-2, 3, -2}}, 1);
        lofx_play(g->world, g->presets[0], (lofx_vec3){0, 0, 0});
        lofx_play(g->world, g->presets[1], (lofx_vec3){0, 0, 0});
    }
    const float angle = seconds(g) / 4;
    lofx_world_set_wind(g->world, (lofx_vec3){2 + sinf(seconds(g)), 0, 0.5f});
    return (lofx_look_at){
        .eye = {6 * sinf(angle), 1.7f, 6 * cosf(angle)}, .target = {0, 1.5f, 0}, .fov = 55};
}

static lofx_look_at direct_wall(game *g) {
    for (int row = 0; g->frame == 0 && row < 3; row++) {
        for (int column = -2; column <= 2; column++) {
            lofx_play(g->world, g->presets[0],
                      (lofx_vec3){1.3f * (float)column, 0, 0.8f * (float)row});
        }
    }
    const lofx_preview *preview = &lofx_effect_get_desc(g->presets[0])->preview;
    return (lofx_look_at){.eye = preview->eye, .target = preview->target, .fov = preview->fov};
}

const game_script battle_script = {
    {"muzzle_flash", "tracer", "explosion", "splash", "fire", "smoke", "flamethrower"},
    direct_battle};
const game_script storm_script = {{"snow", "rain"}, direct_storm};
const game_script wall_script = {{"smoke"}, direct_wall};

void game_update(game *g) {
    const lofx_look_at at = g->script->direct(g);
    g->camera = lofx_camera_perspective(GAME_WIDTH, GAME_HEIGHT, &at);
    lofx_world_set_viewers(g->world, &g->camera, 1);
    lofx_world_update(g->world, 1.0f / FPS);
    g->frame++;
}

bool game_start(game *g, const game_script *script, lofx_context *ctx) {
    lofx_world_desc desc = lofx_world_defaults();
    desc.max_instances = 512;
    desc.max_emitters = 4096;
    *g = (game){.script = script, .world = lofx_world_create(ctx, &desc)};
    bool ready = g->world != NULL;
    for (int i = 0; ready && i < GAME_MOST_PRESETS && script->presets[i]; i++) {
        char path[sizeof MEDIA_FOLDER + LOFX_NAME_SIZE];
        snprintf(path, sizeof path, MEDIA_FOLDER "/presets/%s.json", script->presets[i]);
        g->presets[i] = lofx_effect_load(ctx, path);
        ready = g->presets[i] != NULL;
    }
    while (ready && g->frame < SETTLING_SECONDS * FPS) {
        game_update(g);
    }
    return ready;
}
