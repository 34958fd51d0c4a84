#include "game.h"

#include <math.h>

#define BLAST_RADIUS 1.6f

float tower_left(int tower) { return (float)tower * TOWER_WIDTH - VIEW_WIDTH / 2; }

float floor_height(int floors) { return 0.45f * (float)floors; }

/* Aims at the city, and faster as the score grows. */
static void launch(game *g, meteor *m, lofx_vec3 from) {
    const float goal = (scatter(100 + g->launched++) - 0.5f) * (VIEW_WIDTH - 2);
    const float seconds = 7 / (1 + 0.04f * (float)g->score);
    m->position = from;
    m->velocity = (lofx_vec3){(goal - from.x) / seconds, -from.y / seconds, 0};
    const lofx_vec3 behind = {from.x - m->velocity.x, from.y - m->velocity.y, 0};
    m->trail = lofx_fire(g->world, g->trail, from, behind);
    lofx_set_scale(g->world, m->trail, 0.7f);
}

static void start(game *g) {
    g->score = 0;
    for (int i = 0; i < TOWERS; i++) {
        g->floors[i] = 3 + (int)(7 * scatter(i));
        lofx_stop(g->world, g->fires[i]);
    }
    for (int i = 0; i < METEORS; i++) {
        lofx_stop(g->world, g->meteors[i].trail);
        launch(g, &g->meteors[i], (lofx_vec3){8 * (float)(i - 1), 9 + (float)i, 0});
    }
}

/* Flat water ripples the reflection that the game draws. */
static bool create_bay(game *g, lofx_context *ctx) {
    lofx_water_desc desc = lofx_water_defaults();
    desc.flat = true;
    desc.center = (lofx_vec3){0, -BAY_DEPTH / 2, 0};
    desc.up = (lofx_vec3){0, 0, 1};
    desc.width = VIEW_WIDTH;
    desc.length = BAY_DEPTH;
    desc.resolution = 256;
    desc.edges = LOFX_WATER_ABSORB;
    desc.wave_speed = 2.5f;
    desc.swell_height = 0.07f;
    desc.refraction = 0.9f;
    desc.tint = (lofx_color){0.6f, 0.68f, 0.85f, 1};
    desc.murk.a = desc.reflection = desc.highlights = 0;
    desc.shading = 0.3f;
    g->water = lofx_water_create(ctx, &desc);
    return g->water != NULL;
}

static bool create_lens(game *g, lofx_context *ctx) {
    g->chain = lofx_chain_create(ctx);
    if (!g->chain || !lofx_glow_add(g->chain)) {
        return false;
    }
    g->shockwave = lofx_shockwave_add(g->chain);
    g->jolt = lofx_chromatic_aberration_add(g->chain);
    if (!g->shockwave || !g->jolt) {
        return false;
    }
    g->shockwave->anchor = LOFX_ANCHOR_WORLD;
    g->shockwave->radius = 9;
    g->shockwave->duration = 0.7f;
    g->shockwave->progress = 1;
    g->jolt->strength = 0;
    return true;
}

bool game_create(game *g, lofx_context *ctx) {
    *g = (game){.world = lofx_world_create(ctx, NULL),
                .trail = lofx_effect_load(ctx, PRESETS "flamethrower.json"),
                .explosion = lofx_effect_load(ctx, PRESETS "explosion.json"),
                .sparks = lofx_effect_load(ctx, PRESETS "sparks.json"),
                .fire = lofx_effect_load(ctx, PRESETS "fire.json")};
    const bool made = g->world && g->trail && g->explosion && g->sparks && g->fire &&
                      create_bay(g, ctx) && create_lens(g, ctx);
    if (made) {
        start(g);
    }
    return made;
}

static void explode(game *g, meteor *m) {
    play_scaled(g->world, g->explosion, m->position, 0.8f);
    g->shockwave->position = m->position;
    g->shockwave->progress = 0;
    lofx_stop(g->world, m->trail);
    launch(g, m, (lofx_vec3){(scatter(g->launched) - 0.5f) * VIEW_WIDTH, VIEW_HEIGHT - 3, 0});
}

void game_shoot(game *g, lofx_vec3 aim) {
    play_scaled(g->world, g->sparks, aim, 3);
    lofx_water_drop(g->water, aim, 0.6f, 0.4f);
    for (meteor *m = g->meteors; m < g->meteors + METEORS; m++) {
        if (hypotf(m->position.x - aim.x, m->position.y - aim.y) < BLAST_RADIUS) {
            g->score++;
            explode(g, m);
        }
    }
}

/* A tower that is hit burns. A second hit on it ends the game. */
static void strike(game *g, meteor *m, int tower) {
    lofx_water_drop(g->water, (lofx_vec3){m->position.x, -0.8f, 0}, 0.8f, 0.8f);
    g->jolt->strength = 0.03f;
    explode(g, m);
    if (lofx_is_playing(g->world, g->fires[tower])) {
        start(g);
        return;
    }
    g->floors[tower] /= 2;
    const lofx_vec3 roof = {tower_left(tower) + TOWER_WIDTH / 2, floor_height(g->floors[tower]), 0};
    g->fires[tower] = play_scaled(g->world, g->fire, roof, 2);
}

void game_update(game *g, float dt) {
    for (meteor *m = g->meteors; g->score > 0 && m < g->meteors + METEORS; m++) {
        m->position.x += m->velocity.x * dt;
        m->position.y += m->velocity.y * dt;
        lofx_move(g->world, m->trail, m->position);
        const float along = (m->position.x - tower_left(0)) / TOWER_WIDTH;
        const int tower = (int)fminf(fmaxf(along, 0), TOWERS - 1);
        if (m->position.y < floor_height(g->floors[tower])) {
            strike(g, m, tower);
        }
    }
    g->jolt->strength = fmaxf(g->jolt->strength - 0.06f * dt, 0);
    lofx_world_update(g->world, dt);
    lofx_water_update(g->water, dt);
    lofx_chain_update(g->chain, dt);
}

void game_draw_effects(const game *g, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_draw_list_reset(list);
    lofx_water_draw(g->water, camera, list);
    lofx_world_draw(g->world, camera, list);
    lofx_chain_draw(g->chain, camera, list);
}
