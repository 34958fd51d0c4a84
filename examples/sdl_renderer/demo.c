#include "demo.h"

#include <math.h>

/* The floor is measured in tiles, from the middle of the pool. */
enum { HALF_COLUMNS = 28, HALF_ROWS = 24, TILES = 4 * HALF_COLUMNS * HALF_ROWS };
enum { POOL_COLUMNS = 9, POOL_ROWS = 5, FIRES = 4 };
#define TILE 0.4f

static const lofx_vec3 fires[FIRES] = {
    {-4.6f, 0, -2.6f}, {4.6f, 0, -2.6f}, {-4.4f, 0, 1.4f}, {4.4f, 0, 1.4f}};

static bool create_courtyard(demo *self, lofx_context *ctx) {
    lofx_water_desc pool = lofx_water_defaults();
    pool.width = 2 * POOL_COLUMNS * TILE;
    pool.length = 2 * POOL_ROWS * TILE;
    pool.resolution = 112;
    pool.swell_height = 0.025f;
    pool.damping = 0.3f;
    pool.shading = 1.4f;
    pool.highlight_size = 6;
    self->water = lofx_water_create(ctx, &pool);
    self->chain = lofx_chain_create(ctx);
    lofx_tilt_shift_desc *lens = self->chain ? lofx_tilt_shift_add(self->chain) : NULL;
    lofx_effect *fire = lofx_effect_load(ctx, PRESETS "fire.json");
    if (!self->water || !lens || !fire) {
        return false;
    }
    lens->band = 0.14f;
    for (int i = 0; i < FIRES; i++) {
        lofx_play(self->world, fire, fires[i]);
    }
    self->paved = true;
    self->view =
        (lofx_preview){.eye = {1.6f, 7.2f, 8.6f}, .fov = 32, .aim = {0, 1, 0}, .time = 2.2f};
    return true;
}

bool demo_create(demo *self, lofx_context *ctx, const char *path) {
    *self = (demo){.world = lofx_world_create(ctx, NULL),
                   .effect = lofx_effect_load(ctx, path ? path : PRESETS "splash.json")};
    if (!self->world || !self->effect) {
        return false;
    }
    const lofx_collider ground = {.type = LOFX_COLLIDER_PLANE, .normal = {0, 1, 0}};
    lofx_world_set_colliders(self->world, &ground, 1);
    self->view = lofx_effect_get_desc(self->effect)->preview;
    return path || create_courtyard(self, ctx);
}

static void play_again(demo *self) {
    lofx_play_desc desc = lofx_play_defaults();
    desc.position = self->view.position;
    desc.orientation = lofx_aim(self->world, self->view.aim);
    if (self->water) {
        lofx_water_drop(self->water, desc.position, 0.35f, 0.5f);
        desc.scale = 1.7f;
    }
    self->playing = lofx_play_with(self->world, self->effect, &desc);
}

void demo_update(demo *self, float dt) {
    if (!lofx_is_playing(self->world, self->playing)) {
        play_again(self);
    }
    lofx_world_update(self->world, dt);
    if (self->water) {
        lofx_water_update(self->water, dt);
    }
}

void demo_run_to_best_moment(demo *self) {
    for (long step = lroundf(self->view.time / SHOT_STEP); step > 0; step--) {
        demo_update(self, SHOT_STEP);
    }
}

static lofx_color tile_color(int column, int row) {
    const float beyond_pool =
        fmaxf(fabsf((float)column + 0.5f) - POOL_COLUMNS, fabsf((float)row + 0.5f) - POOL_ROWS);
    const bool odd = (column + row) % 2 != 0;
    if (beyond_pool < 0) {
        return odd ? (lofx_color){0.2f, 0.55f, 0.8f, 1} : (lofx_color){0.6f, 0.9f, 0.95f, 1};
    }
    if (beyond_pool < 1) {
        return (lofx_color){1, 0.95f, 0.85f, 1};
    }
    return odd ? (lofx_color){0.62f, 0.36f, 0.28f, 1} : (lofx_color){0.72f, 0.5f, 0.38f, 1};
}

/* Dusk, and the fires' glow. */
static lofx_rgba8 lit(lofx_color color, lofx_vec3 point, float wear) {
    float glow = 0;
    for (int i = 0; i < FIRES; i++) {
        glow += 1 / (1 + powf(hypotf(point.x - fires[i].x, point.z - fires[i].z), 2) / 2);
    }
    const float full = 255 * wear;
    return (lofx_rgba8){(uint8_t)(full * fminf(color.r * (0.35f + 0.9f * glow), 1)),
                        (uint8_t)(full * fminf(color.g * (0.42f + 0.6f * glow), 1)),
                        (uint8_t)(full * fminf(color.b * (0.62f + 0.15f * glow), 1)), 255};
}

/* A game can put its own triangles in the list too. */
static void draw_floor(const lofx_camera *camera, lofx_draw_list *list) {
    static const float corners[4][2] = {
        {0.04f, 0.96f}, {0.96f, 0.96f}, {0.96f, 0.04f}, {0.04f, 0.04f}};
    lofx_vertex *vertices = lofx_draw_list_reserve(list, sizeof *vertices * 4 * TILES);
    uint16_t *indices = lofx_draw_list_reserve(list, sizeof *indices * 6 * TILES);
    if (!vertices || !indices) {
        return;
    }
    for (int i = 0; i < 4 * TILES; i++) {
        const int column = i / 4 % (2 * HALF_COLUMNS) - HALF_COLUMNS;
        const int row = i / 4 / (2 * HALF_COLUMNS) - HALF_ROWS;
        const lofx_vec3 point = {((float)column + corners[i % 4][0]) * TILE, 0,
                                 ((float)row + corners[i % 4][1]) * TILE};
        const float wear = 0.88f + 0.12f * scatter(i / 4);
        vertices[i] = (lofx_vertex){point, lit(tile_color(column, row), point, wear)};
    }
    lofx_quad_indices(TILES, indices);
    lofx_command command = {.type = LOFX_COMMAND_TRIANGLES,
                            .stage = LOFX_STAGE_GROUND,
                            .as.triangles = {.vertices = vertices,
                                             .indices = indices,
                                             .vertex_count = 4 * TILES,
                                             .index_count = 6 * TILES}};
    lofx_camera_transform(camera, command.state.transform);
    lofx_draw_list_add(list, &command);
}

void demo_draw(const demo *self, lofx_draw_list *list) {
    const lofx_look_at look = {self->view.eye, self->view.target, .fov = self->view.fov};
    const lofx_camera camera = lofx_camera_perspective(WIDTH, HEIGHT, &look);
    const lofx_color night = {32 / 255.0f, 40 / 255.0f, 56 / 255.0f, 1};
    lofx_draw_list_reset(list);
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                             .stage = LOFX_STAGE_GROUND,
                                             .as.clear = {true, true, night}});
    if (self->paved) {
        draw_floor(&camera, list);
    }
    if (self->water) {
        lofx_water_draw(self->water, &camera, list);
    }
    lofx_world_draw(self->world, &camera, list);
    if (self->chain) {
        lofx_chain_draw(self->chain, &camera, list);
    }
}
