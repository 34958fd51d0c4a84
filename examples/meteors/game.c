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
    lofx_scene_stop(g->fx, m->trail);
    m->trail = lofx_scene_fire(g->fx, "trail", from, behind);
}

static void start(game *g) {
    g->score = 0;
    for (int i = 0; i < TOWERS; i++) {
        g->floors[i] = 3 + (int)(7 * scatter(i));
        lofx_scene_stop(g->fx, g->fires[i]);
    }
    for (int i = 0; i < METEORS; i++) {
        launch(g, &g->meteors[i], (lofx_vec3){8 * (float)(i - 1), 9 + (float)i, 0});
    }
}

bool game_create(game *g, lofx_context *ctx) {
    *g = (game){.fx = lofx_scene_load(ctx, EXAMPLES "meteors/meteors.json")};
    if (g->fx) {
        start(g);
    }
    return g->fx != NULL;
}

static void explode(game *g, meteor *m) {
    lofx_scene_play(g->fx, "blast", m->position);
    launch(g, m, (lofx_vec3){(scatter(g->launched) - 0.5f) * VIEW_WIDTH, VIEW_HEIGHT - 3, 0});
}

void game_shoot(game *g, lofx_vec3 aim) {
    lofx_scene_play(g->fx, "shot", aim);
    for (meteor *m = g->meteors; m < g->meteors + METEORS; m++) {
        if (hypotf(m->position.x - aim.x, m->position.y - aim.y) < BLAST_RADIUS) {
            g->score++;
            explode(g, m);
        }
    }
}

/* A tower that is hit burns. A second hit on it ends the game. */
static void strike(game *g, meteor *m, int tower) {
    lofx_scene_play(g->fx, "impact", (lofx_vec3){m->position.x, 0, 0});
    explode(g, m);
    if (lofx_scene_is_playing(g->fx, g->fires[tower])) {
        start(g);
        return;
    }
    g->floors[tower] /= 2;
    const lofx_vec3 roof = {tower_left(tower) + TOWER_WIDTH / 2, floor_height(g->floors[tower]), 0};
    g->fires[tower] = lofx_scene_play(g->fx, "blaze", roof);
}

void game_update(game *g, float dt) {
    for (meteor *m = g->meteors; g->score > 0 && m < g->meteors + METEORS; m++) {
        m->position.x += m->velocity.x * dt;
        m->position.y += m->velocity.y * dt;
        lofx_scene_move(g->fx, m->trail, m->position);
        const float along = (m->position.x - tower_left(0)) / TOWER_WIDTH;
        const int tower = (int)fminf(fmaxf(along, 0), TOWERS - 1);
        if (m->position.y < floor_height(g->floors[tower])) {
            strike(g, m, tower);
        }
    }
    lofx_scene_update(g->fx, dt);
}
