#include "game.h"

#include <math.h>
#include <stdio.h>

#define GUN_RANGE 7

static lofx_vec3 ahead_of(const floater *body, float distance, float y) {
    return (lofx_vec3){body->position.x + distance * cosf(body->heading), y,
                       body->position.z - distance * sinf(body->heading)};
}

static float apart(lofx_vec3 a, lofx_vec3 b) { return hypotf(a.x - b.x, a.z - b.z); }

static bool is_deep(lofx_vec3 place) { return land_height(place.x, place.z) < -0.35f; }

static void lay_mine(game *g, floater *mine) {
    do {
        const int seed = 2 * g->mines_laid++;
        mine->position = (lofx_vec3){scatter(seed) * 14 - 7, 0, scatter(seed + 1) * 8 - 4};
    } while (!is_deep(mine->position) || apart(mine->position, g->boat.position) < 3);
}

/* A file holds no meshes, so the game adds these. They take the scene's light. */
static bool add_mesh(game *g, floater *body, const char *name, const model *m) {
    const lofx_geometry geometry = {.positions = {&m->vertices[0].position, sizeof(vertex)},
                                    .normals = {&m->vertices[0].normal, sizeof(vertex)},
                                    .albedos = {&m->vertices[0].color, sizeof(vertex)},
                                    .vertex_count = m->vertex_count,
                                    .indices = m->indices,
                                    .index_count = m->index_count};
    lofx_scene_add(g->fx, name, lofx_hemisphere_kind(), NULL);
    body->lit = lofx_scene_get_object(g->fx, name, lofx_hemisphere_kind());
    return body->lit && lofx_hemisphere_set_geometry(body->lit, &geometry) == LOFX_OK;
}

/* Waves reflect from the shore and the island. */
static bool add_shore(lofx_water *water) {
    enum { COLUMNS = 90, ROWS = 60 };
    const lofx_water_desc *lake = lofx_water_get_desc(water);
    uint8_t dry[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            dry[row][column] =
                land_height((((float)column + 0.5f) / COLUMNS - 0.5f) * lake->width,
                            (((float)row + 0.5f) / ROWS - 0.5f) * lake->length) > 0.15f;
        }
    }
    return lofx_water_set_obstacles(water, dry[0], COLUMNS, ROWS) == LOFX_OK;
}

bool game_create(game *g, lofx_context *ctx, const models *art) {
    *g = (game){.boat.position = {-5, 0, 0.6f}, .mines[0].position = {1.6f, 0, 0.6f}};
    g->fx = lofx_scene_load(ctx, EXAMPLES "lake/lake.json");
    g->water = g->fx ? lofx_scene_get_object(g->fx, "water", lofx_water_kind()) : NULL;
    bool made = g->water && add_shore(g->water) && add_mesh(g, &g->boat, "boat", &art->boat);
    for (int i = 0; made && i < MINES; i++) {
        char name[LOFX_NAME_SIZE];
        snprintf(name, sizeof name, "mine_%d", i);
        made = add_mesh(g, &g->mines[i], name, &art->mine);
        if (i > 0) { /* the first lies dead ahead */
            lay_mine(g, &g->mines[i]);
        }
    }
    return made;
}

/* Blows up the mine within `reach` of `place`, if there is one. */
static bool set_off(game *g, lofx_vec3 place, float reach) {
    for (floater *mine = g->mines; mine < g->mines + MINES; mine++) {
        if (apart(mine->position, place) < reach) {
            lofx_scene_play(g->fx, "blast", mine->position);
            lay_mine(g, mine);
            return true;
        }
    }
    return false;
}

static void fire(game *g) {
    lofx_vec3 end = g->boat.position;
    bool hit = false;
    for (int step = 10; !hit && step <= 10 * GUN_RANGE && land_height(end.x, end.z) < 0; step++) {
        end = ahead_of(&g->boat, (float)step / 10, 0);
        hit = set_off(g, end, 0.55f);
    }
    lofx_scene_fire(g->fx, "gun", ahead_of(&g->boat, 0.9f, 0.37f), end);
    if (!hit && land_height(end.x, end.z) < 0) {
        lofx_scene_play(g->fx, "miss", end);
    }
    g->score += hit;
    g->reload = 0.5f;
}

static void sail(game *g, controls input, float dt) {
    floater *boat = &g->boat;
    boat->heading += 1.9f * input.rudder * dt;
    g->speed += (2.4f * input.throttle - g->speed) * (1 - expf(-2 * dt));
    const lofx_vec3 next = ahead_of(boat, g->speed * dt, 0);
    if (is_deep(next)) {
        lofx_water_swim(g->water, boat->position, next, 0.45f, 0.2f);
        boat->position = next;
    } else {
        g->speed *= -0.5f;
    }
    const lofx_vec3 funnel = ahead_of(boat, -0.2f, 0.8f);
    lofx_scene_set_floats(g->fx, "funnel.position", (float[]){funnel.x, funnel.y, funnel.z}, 3);
}

/* Places a mesh on the waves, leaning with them. */
static void bob(const floater *body, const lofx_water *water) {
    const lofx_water_point surface = lofx_water_at(water, body->position);
    const lofx_vec3 n = surface.normal;
    const float c = cosf(body->heading);
    const float s = sinf(body->heading);
    const float matrix[4][4] = {{c, (s * n.z - c * n.x) / 2, -s, 0},
                                {n.x / 2, 1, n.z / 2, 0},
                                {s, -(s * n.x + c * n.z) / 2, c, 0},
                                {body->position.x, surface.height / 2, body->position.z, 1}};
    lofx_hemisphere_set_model(body->lit, (const float *)matrix);
}

void game_update(game *g, controls input, float dt) {
    sail(g, input, dt);
    g->reload -= dt;
    if (input.fire && g->reload <= 0) {
        fire(g);
    }
    if (set_off(g, g->boat.position, 0.8f)) {
        g->score = 0;
        g->speed *= -1;
    }
    lofx_scene_update(g->fx, dt);
    bob(&g->boat, g->water);
    for (int i = 0; i < MINES; i++) {
        bob(&g->mines[i], g->water);
    }
}
