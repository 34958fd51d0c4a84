#include "game.h"

#include <math.h>

#define LAKE_WIDTH 18.0f
#define LAKE_LENGTH 12.0f
#define GUN_RANGE 7

static const lofx_sky_light daylight = {{1, 1, 1, 1}, {0.25f, 0.42f, 0.55f, 1}, {0, 1, 0}};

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

static bool light(floater *body, lofx_context *ctx, const model *m) {
    lofx_hemisphere_desc desc = lofx_hemisphere_defaults();
    desc.light = daylight;
    desc.geometry = (lofx_geometry){.positions = {&m->vertices[0].position, sizeof(vertex)},
                                    .normals = {&m->vertices[0].normal, sizeof(vertex)},
                                    .albedos = {&m->vertices[0].color, sizeof(vertex)},
                                    .vertex_count = m->vertex_count,
                                    .indices = m->indices,
                                    .index_count = m->index_count};
    body->lit = lofx_hemisphere_create(ctx, &desc);
    return body->lit != NULL;
}

/* Waves reflect from the shore and the island. */
static bool create_water(game *g, lofx_context *ctx) {
    enum { COLUMNS = 90, ROWS = 60 };
    uint8_t dry[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            dry[row][column] =
                land_height((((float)column + 0.5f) / COLUMNS - 0.5f) * LAKE_WIDTH,
                            (((float)row + 0.5f) / ROWS - 0.5f) * LAKE_LENGTH) > 0.15f;
        }
    }
    lofx_water_desc desc = lofx_water_defaults();
    desc.width = LAKE_WIDTH;
    desc.length = LAKE_LENGTH;
    desc.resolution = 168;
    desc.swell_height = 0.025f;
    desc.tint = (lofx_color){0.75f, 0.95f, 1, 1};
    desc.toward_sun = (lofx_vec3){0.55f, 0.6f, -0.5f};
    desc.highlight_size = 4;
    desc.highlights = 0.5f;
    desc.shading = 1.5f;
    g->water = lofx_water_create(ctx, &desc);
    return g->water && lofx_water_set_obstacles(g->water, dry[0], COLUMNS, ROWS) == LOFX_OK;
}

static bool create_particles(game *g, lofx_context *ctx) {
    lofx_world_desc desc = lofx_world_defaults();
    desc.ground = lofx_water_get_ground(g->water);
    g->world = lofx_world_create(ctx, &desc);
    g->flash = lofx_effect_load(ctx, PRESETS "muzzle_flash.json");
    g->tracer = lofx_effect_load(ctx, PRESETS "tracer.json");
    g->explosion = lofx_effect_load(ctx, PRESETS "explosion.json");
    g->splash = lofx_effect_load(ctx, PRESETS "splash.json");
    lofx_effect *smoke = lofx_effect_load(ctx, PRESETS "smoke.json");
    if (!g->world || !g->flash || !g->tracer || !g->explosion || !g->splash || !smoke) {
        return false;
    }
    lofx_world_set_light(g->world, &daylight, NULL, 0);
    g->smoke = play_scaled(g->world, smoke, g->boat.position, 0.45f);
    lofx_set_rate(g->world, g->smoke, 1.5f);
    return true;
}

static bool create_lens(game *g, lofx_context *ctx) {
    g->chain = lofx_chain_create(ctx);
    g->shockwave = g->chain ? lofx_shockwave_add(g->chain) : NULL;
    lofx_tilt_shift_desc *miniature = g->shockwave ? lofx_tilt_shift_add(g->chain) : NULL;
    if (!miniature || !lofx_vignette_add(g->chain)) {
        return false;
    }
    g->shockwave->anchor = LOFX_ANCHOR_WORLD;
    g->shockwave->radius = 6;
    g->shockwave->strength = 0.6f;
    g->shockwave->duration = 0.8f;
    g->shockwave->progress = 1;
    miniature->band = 0.17f;
    miniature->blur = 0.009f;
    return true;
}

bool game_create(game *g, lofx_context *ctx, const models *art) {
    *g = (game){.boat.position = {-5, 0, 0.6f}, .mines[0].position = {1.6f, 0, 0.6f}};
    bool made = create_water(g, ctx) && create_particles(g, ctx) && create_lens(g, ctx) &&
                light(&g->boat, ctx, &art->boat);
    for (int i = 0; made && i < MINES; i++) {
        made = light(&g->mines[i], ctx, &art->mine);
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
            play_scaled(g->world, g->explosion, mine->position, 0.55f);
            play_scaled(g->world, g->splash, mine->position, 2);
            lofx_water_drop(g->water, mine->position, 0.7f, 0.5f);
            g->shockwave->position = mine->position;
            g->shockwave->progress = 0;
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
    const lofx_vec3 muzzle = ahead_of(&g->boat, 0.9f, 0.37f);
    lofx_fire(g->world, g->flash, muzzle, end);
    lofx_fire(g->world, g->tracer, muzzle, end);
    if (!hit && land_height(end.x, end.z) < 0) {
        lofx_play(g->world, g->splash, end);
        lofx_water_drop(g->water, end, 0.35f, 0.2f);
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
    lofx_move(g->world, g->smoke, ahead_of(boat, -0.2f, 0.8f));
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
    lofx_water_update(g->water, dt);
    lofx_world_update(g->world, dt);
    lofx_chain_update(g->chain, dt);
    bob(&g->boat, g->water);
    for (int i = 0; i < MINES; i++) {
        bob(&g->mines[i], g->water);
    }
}

void game_draw_effects(const game *g, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_draw_list_reset(list);
    lofx_water_draw(g->water, camera, list);
    lofx_hemisphere_draw(g->boat.lit, camera, list);
    for (int i = 0; i < MINES; i++) {
        lofx_hemisphere_draw(g->mines[i].lit, camera, list);
    }
    lofx_world_draw(g->world, camera, list);
    lofx_chain_draw(g->chain, camera, list);
}
