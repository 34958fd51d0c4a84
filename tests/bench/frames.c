/* Whole frames of the games in games.c: up to the draw list, or on to the screen. The baseline is
   lofx too, at the same quality, but drawing every sprite as a whole quad at full size. */
#include "bench/bench.h"
#include "bench/games.h"
#include "bench/screen.h"

#include <stdlib.h>

typedef struct frame_setting {
    const game_script *script;
    float quality;
    lofx_path path;
    bool rendered;
    lofx_gl_profile profile;
} frame_setting;

typedef struct player {
    const frame_setting *setting;
    lofx_context *ctx;
    lofx_gl *gl;
    lofx_draw_list *list;
    lofx_texture *soil;
    game game;
} player;

static lofx_texture *create_soil(lofx_context *ctx) {
    enum { SIDE = 256 };
    static lofx_rgba8 texels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int grain = (i % SIDE ^ i / SIDE) % 32;
        texels[i] = (lofx_rgba8){(uint8_t)(70 + grain), (uint8_t)(80 + grain), 50, 255};
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = desc.height = SIDE;
    desc.pixels = &texels[0].r;
    return lofx_texture_create(ctx, &desc);
}

/* The game's own drawing: it clears to a sky, and lays a textured ground that hides what is under
   it. That comes after the prepare stage, and before the particles. */
static void draw_level(const player *p) {
    static const lofx_vertex corners[4] = {{{-80, -0.01f, 80}, {255, 255, 255, 255}},
                                           {{80, -0.01f, 80}, {255, 255, 255, 255}},
                                           {{80, -0.01f, -80}, {255, 255, 255, 255}},
                                           {{-80, -0.01f, -80}, {255, 255, 255, 255}}};
    static const lofx_uv uvs[4] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint16_t indices[6] = {0, 1, 2, 0, 2, 3};
    const lofx_command sky = {.type = LOFX_COMMAND_CLEAR,
                              .stage = LOFX_STAGE_GROUND,
                              .as.clear = {true, true, {0.24f, 0.34f, 0.45f, 1}}};
    lofx_command ground = {.stage = LOFX_STAGE_GROUND,
                           .state = {.texture = p->soil, .depth = LOFX_DEPTH_WRITE},
                           .as.triangles = {corners, uvs, indices, 4, 6}};
    lofx_camera_transform(&p->game.camera, ground.state.transform);
    lofx_draw_list_add(p->list, &sky);
    lofx_draw_list_add(p->list, &ground);
}

static double play_frame(void *state) {
    player *p = state;
    game_update(&p->game);
    lofx_draw_list_reset(p->list);
    draw_level(p);
    lofx_world_draw(p->game.world, &p->game.camera, p->list);
    bool whole = lofx_draw_list_get_dropped(p->list) == 0;
    if (p->gl) {
        whole = lofx_gl_render(p->gl, p->list) == LOFX_OK && whole;
        screen_finish();
    }
    return whole;
}

static void destroy(void *state) {
    player *p = state;
    if (p->setting->rendered) {
        screen_close(p->gl);
    }
    lofx_context_destroy(p->ctx);
    free(p);
}

static bool start(player *p, bool whole_quads) {
    const frame_setting *setting = p->setting;
    lofx_draw_list_desc desc = lofx_draw_list_defaults(
        p->gl ? lofx_gl_get_info(p->gl)->caps : bench_caps(setting->path == LOFX_PATH_SHADER));
    desc.max_large_sprites = whole_quads ? 0 : desc.max_large_sprites;
    desc.prepares_first = true;
    lofx_context_set_quality(p->ctx, setting->quality);
    p->list = lofx_draw_list_create(p->ctx, &desc);
    p->soil = create_soil(p->ctx);
    return p->list && p->soil && game_start(&p->game, setting->script, p->ctx) && play_frame(p) > 0;
}

static void *create_player(const frame_setting *setting, bool whole_quads) {
    player *p = malloc(sizeof *p);
    if (!p) {
        return NULL;
    }
    *p = (player){.setting = setting, .ctx = bench_context()};
    if (setting->rendered) {
        p->gl = screen_open(p->ctx, setting->profile, setting->path);
    }
    if (!p->ctx || (setting->rendered && !p->gl) || !start(p, whole_quads)) {
        destroy(p);
        return NULL;
    }
    return p;
}

static void *create(const void *setting) { return create_player(setting, false); }

static void *create_plain(const void *setting) { return create_player(setting, true); }

static const contender usual = {create, play_frame, destroy};
static const contender whole_quads = {create_plain, play_frame, destroy};

#define FRAMES(turn, ...)                                                                          \
    "frame", &(const frame_setting){__VA_ARGS__}, &usual, "whole quads", {&whole_quads}, turn
#define LISTED(script, path) FRAMES(30, &(script), 1, path)
#define SHADER(script, quality) FRAMES(2, &(script), quality, LOFX_PATH_SHADER, true)
#define FALLBACK(script, quality) FRAMES(2, &(script), quality, LOFX_PATH_FALLBACK, true)
#define NO_FBO(script, quality) FRAMES(2, &(script), quality, LOFX_PATH_FALLBACK, true, LOFX_GL_GL1)

const bench_case frame_cases[] = {
    {"frame_wall_shader_q100", SHADER(wall_script, 1)},
    {"frame_wall_shader_q75", SHADER(wall_script, 0.75f)},
    {"frame_wall_shader_q0", SHADER(wall_script, 0)},
    {"frame_wall_fallback_q100", FALLBACK(wall_script, 1)},
    {"frame_wall_fallback_q75", FALLBACK(wall_script, 0.75f)},
    {"frame_wall_fallback_q0", FALLBACK(wall_script, 0)},
    {"frame_wall_gl1_q100", NO_FBO(wall_script, 1)},
    {"frame_wall_gl1_q75", NO_FBO(wall_script, 0.75f)},
    {"frame_wall_gl1_q0", NO_FBO(wall_script, 0)},
    {"frame_battle_shader_q100", SHADER(battle_script, 1)},
    {"frame_battle_shader_q75", SHADER(battle_script, 0.75f)},
    {"frame_battle_fallback_q100", FALLBACK(battle_script, 1)},
    {"frame_battle_fallback_q75", FALLBACK(battle_script, 0.75f)},
    {"frame_storm_shader_q100", SHADER(storm_script, 1)},
    {"frame_storm_fallback_q100", FALLBACK(storm_script, 1)},
    {"cpu_wall_shader", LISTED(wall_script, LOFX_PATH_SHADER)},
    {"cpu_wall_fallback", LISTED(wall_script, LOFX_PATH_FALLBACK)},
    {"cpu_battle_shader", LISTED(battle_script, LOFX_PATH_SHADER)},
    {"cpu_battle_fallback", LISTED(battle_script, LOFX_PATH_FALLBACK)},
    {"cpu_storm_shader", LISTED(storm_script, LOFX_PATH_SHADER)},
    {"cpu_storm_fallback", LISTED(storm_script, LOFX_PATH_FALLBACK)},
    {0},
};
