#include "level.h"

#include <math.h>

/* The floor is measured in tiles, from the middle of the pool. */
enum { HALF_COLUMNS = 28, HALF_ROWS = 24, TILES = 4 * HALF_COLUMNS * HALF_ROWS };
enum { POOL_COLUMNS = 9, POOL_ROWS = 5, FIRES = 4 };
#define TILE 0.4f

static const lofx_vec3 fires[FIRES] = {
    {-4.6f, 0, -2.6f}, {4.6f, 0, -2.6f}, {-4.4f, 0, 1.4f}, {4.4f, 0, 1.4f}};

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

/* A game can put its own triangles in a list too. */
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

/* A scene made in C, which plays one effect file as its preview asks. */
static lofx_scene *scene_of(lofx_context *ctx, lofx_effect *effect) {
    const lofx_preview *hint = &lofx_effect_get_desc(effect)->preview;
    const lofx_particles_desc particles = {.effect = effect};
    const lofx_cue_desc cue = {
        "effect",   hint->position, hint->aim,           .repeat = hint->repeat,
        .scale = 1, .rate = 1,      .tint = {1, 1, 1, 1}};
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.environment.floor.solid = true;
    desc.preview = *hint;
    desc.effects =
        (lofx_scene_entry[]){{.name = "effect", .kind = lofx_particles_kind(), .desc = &particles},
                             {.name = "again", .kind = lofx_cue_kind(), .desc = &cue}};
    desc.effect_count = 2;
    return lofx_scene_create(ctx, &desc);
}

static lofx_scene *load(lofx_context *ctx, const char *path) {
    if (lofx_file_is_scene(ctx, path)) {
        return lofx_scene_load(ctx, path);
    }
    lofx_effect *effect = lofx_effect_load(ctx, path);
    return effect ? scene_of(ctx, effect) : NULL;
}

bool level_create(level *self, lofx_context *ctx, lofx_caps caps, const char *path) {
    const lofx_draw_list_desc list_desc = lofx_draw_list_defaults(caps);
    *self = (level){.fx = load(ctx, path ? path : EXAMPLES "sdl_renderer/patio.json"),
                    .backdrop = lofx_draw_list_create(ctx, &list_desc)};
    if (!self->fx || !self->backdrop) {
        return false;
    }
    const lofx_preview *hint = &lofx_scene_get_desc(self->fx)->preview;
    const lofx_look_at look = {hint->eye, hint->target, .fov = hint->fov};
    self->camera = lofx_camera_perspective(WIDTH, HEIGHT, &look);
    const lofx_color night = {32 / 255.0f, 40 / 255.0f, 56 / 255.0f, 1};
    lofx_draw_list_add(self->backdrop, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                                       .stage = LOFX_STAGE_GROUND,
                                                       .as.clear = {true, true, night}});
    if (!path) {
        draw_floor(&self->camera, self->backdrop);
        for (int i = 0; i < FIRES; i++) {
            lofx_scene_play(self->fx, "fire", fires[i]);
        }
    }
    return true;
}

void level_run_to_best_moment(level *self) {
    const float time = lofx_scene_get_desc(self->fx)->preview.time;
    for (long step = lroundf(time / SHOT_STEP); step > 0; step--) {
        lofx_scene_update(self->fx, SHOT_STEP);
    }
}
