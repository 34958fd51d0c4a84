#include "demos/backdrop.h"

#include "demos/demo.h"
#include "demos/sky.h"
#include "maths.h"
#include "report.h"

#include <stdlib.h>

enum { GROUND_CELLS = 48, TILES_ACROSS = 32, TILE_TEXELS = 128 };

static lofx_color shade(lofx_color color, float gain, float lift) {
    return (lofx_color){color.r * gain + lift, color.g * gain + lift, color.b * gain + lift, 1};
}

/* Clear, with a line round its edge. Mipmaps let the lines fade out instead of shimmering. */
static lofx_texture *create_tile(lofx_context *ctx) {
    uint8_t pixels[TILE_TEXELS][TILE_TEXELS][4];
    memset(pixels, 255, sizeof pixels);
    for (int y = 1; y < TILE_TEXELS - 1; y++) {
        for (int x = 1; x < TILE_TEXELS - 1; x++) {
            pixels[y][x][3] = 0;
        }
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = desc.height = TILE_TEXELS;
    desc.pixels = &pixels[0][0][0];
    return lofx_texture_create(ctx, &desc);
}

static float distance_across(lofx_vec3 a, lofx_vec3 b) { return hypotf(a.x - b.x, a.z - b.z); }

/* The grid is stretched toward its edge, so that it is fine where the effect is and still reaches
   the horizon. */
static void build_ground(backdrop *stage, lofx_vec3 center, float scale, lofx_color background) {
    mesh_add_grid(&stage->ground, (shape){.size = {2, 0, 2}, .detail = GROUND_CELLS}, NULL);
    const vec3s lit = rgb_of(shade(background, 1.15f, 0.035f));
    const vec3s dim = rgb_of(shade(background, 0.85f, 0.01f));
    for (int i = 0; i < stage->ground.vertex_count; i++) {
        lofx_vec3 *point = &stage->ground.vertices[i].position;
        *point = (lofx_vec3){center.x + scale * sinhf(point->x * 5) / 3, center.y,
                             center.z + scale * sinhf(point->z * 5) / 3};
        const float away = distance_across(*point, center) / scale;
        const vec3s near = glms_vec3_lerp(dim, lit, 1 / (1 + 6 * away * away));
        const float haze = fminf(1.005f * away * away / (away * away + 3), 1);
        stage->ground.vertices[i].color =
            to_rgba8(glms_vec3_lerp(near, rgb_of(stage->horizon), haze), 1);
    }
}

/* A tile's side is a round number, so that it tells how large the effect is. */
static bool build_tiles(backdrop *stage, lofx_vec3 center, float scale) {
    const float decade = powf(10, floorf(log10f(scale / 3)));
    const float side = scale / 3 >= 5 * decade ? 5 * decade : decade;
    for (int i = 0; i < TILES_ACROSS * TILES_ACROSS; i++) {
        const int column = i % TILES_ACROSS - TILES_ACROSS / 2;
        const int row = i / TILES_ACROSS - TILES_ACROSS / 2;
        const lofx_vec3 at = {side * (roundf(center.x / side) + (float)column + 0.5f), center.y,
                              side * (roundf(center.z / side) + (float)row + 0.5f)};
        mesh_add_grid(&stage->tiles, (shape){.at = at, .size = {side, 0, side}}, NULL);
    }
    stage->tile_uvs = calloc((size_t)TILES_ACROSS * TILES_ACROSS, 4 * sizeof(lofx_uv));
    if (!stage->tile_uvs) {
        report("out of memory for the backdrop");
        return false;
    }
    static const lofx_uv corners[4] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    for (int i = 0; i < stage->tiles.vertex_count; i++) {
        lofx_vertex *vertex = &stage->tiles.vertices[i];
        const float away = distance_across(vertex->position, center) / scale;
        const float alpha = 0.07f * (1 - glm_smoothstep(0.1f, 1.4f, away));
        vertex->color = to_rgba8(xyz(alpha, alpha, alpha), alpha);
        stage->tile_uvs[i] = corners[i % 4];
    }
    return !stage->tiles.failed;
}

bool backdrop_create(backdrop *stage, lofx_context *ctx, const lofx_preview *hint, float height) {
    *stage = (backdrop){.horizon = shade(hint->background, 1.25f, 0.015f),
                        .zenith = shade(hint->background, 0.6f, 0),
                        .tile = create_tile(ctx)};
    const float scale =
        fmaxf(glms_vec3_distance(from_lofx(hint->eye), from_lofx(hint->target)), 1e-3f);
    /* Just under that height, so that sprites which lie on the ground win the depth test. */
    const lofx_vec3 center = {hint->target.x, height - scale / 1000, hint->target.z};
    build_ground(stage, center, scale, hint->background);
    return stage->tile && !stage->ground.failed && build_tiles(stage, center, scale);
}

void backdrop_destroy(backdrop *stage) {
    mesh_destroy(&stage->ground);
    mesh_destroy(&stage->tiles);
    free(stage->tile_uvs);
    lofx_texture_destroy(stage->tile);
}

void backdrop_draw(const backdrop *stage, const lofx_camera *camera, lofx_draw_list *list) {
    sky_draw(stage->horizon, stage->zenith, camera, list);
    lofx_command ground = mesh_command(&stage->ground, camera, DEMO_OPAQUE);
    ground.state.depth = stage->solid ? LOFX_DEPTH_WRITE : LOFX_DEPTH_OFF;
    lofx_draw_list_add(list, &ground);
    lofx_command tiles = mesh_command(&stage->tiles, camera, DEMO_OPAQUE);
    tiles.state.texture = stage->tile;
    tiles.state.blend = LOFX_BLEND_PREMULTIPLIED;
    tiles.state.depth = LOFX_DEPTH_OFF;
    tiles.as.triangles.uvs = stage->tile_uvs;
    lofx_draw_list_add(list, &tiles);
}

void backdrop_draw_picture(const lofx_texture *image, const lofx_camera *camera,
                           lofx_draw_list *list) {
    static const lofx_uv uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const lofx_texture_info *info = lofx_texture_get_info(image);
    const float wider =
        (float)info->width * (float)camera->height / ((float)info->height * (float)camera->width);
    lofx_vertex *vertices = lofx_draw_list_reserve(list, 4 * sizeof *vertices);
    if (!vertices) {
        return;
    }
    for (int k = 0; k < 4; k++) {
        vertices[k] = (lofx_vertex){{2 * uvs[k].u - 1, 1 - 2 * uvs[k].v, 0}, {255, 255, 255, 255}};
    }
    const lofx_command command = {
        .stage = LOFX_STAGE_GROUND,
        .state = {.texture = image,
                  .blend = LOFX_BLEND_PREMULTIPLIED,
                  .transform = {[0] = fmaxf(wider, 1), [5] = fmaxf(1 / wider, 1), [15] = 1}},
        .as.triangles = {vertices, uvs, indices, .vertex_count = 4, .index_count = 6}};
    lofx_draw_list_add(list, &command);
}
