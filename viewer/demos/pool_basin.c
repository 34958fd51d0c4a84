/* The mosaic floor and walls, and the shadows on them. */
#include "demos/pool_set.h"

#include "demos/demo.h"
#include "maths.h"
#include "report.h"

#include <stdlib.h>

enum { TILES_X = 32, TILES_Z = 20, MOSAIC_WIDTH = 1024, MOSAIC_HEIGHT = 512, FLOOR_CELLS = 64 };

static vec3s tile_color(int column, int row) {
    const int from_rim = (int)fminf(fminf((float)column, (float)(TILES_X - 1 - column)),
                                    fminf((float)row, (float)(TILES_Z - 1 - row)));
    const int from_motif = abs(column - 11) + abs(row - 9);
    const bool dark = from_rim == 2 || from_motif == 5 || from_motif == 3 || from_motif <= 1;
    const float glaze = fmodf(fabsf(sinf((float)(column * 37 + row * 101))) * 97, 1);
    return dark ? glms_vec3_lerp(xyz(0.24f, 0.52f, 0.86f), xyz(0.34f, 0.64f, 0.92f), glaze)
                : glms_vec3_lerp(xyz(0.76f, 0.93f, 0.98f), xyz(0.92f, 0.99f, 1), glaze);
}

/* Painting it takes longer than all the rest of the demo, which every edit makes again. */
static lofx_texture *create_mosaic(lofx_context *ctx) {
    const uint64_t key = 0x6d6f73616963; /* "mosaic" */
    lofx_texture *painted = lofx_texture_find(ctx, key);
    if (painted) {
        return painted;
    }
    lofx_rgba8 *texels = calloc((size_t)MOSAIC_WIDTH * MOSAIC_HEIGHT, sizeof *texels);
    if (!texels) {
        report("out of memory for the pool's tiles");
        return NULL;
    }
    for (int row = 0; row < MOSAIC_HEIGHT; row++) {
        for (int column = 0; column < MOSAIC_WIDTH; column++) {
            const float x = ((float)column + 0.5f) * TILES_X / MOSAIC_WIDTH;
            const float z = ((float)row + 0.5f) * TILES_Z / MOSAIC_HEIGHT;
            const float from_joint = fminf(fabsf(x - roundf(x)), fabsf(z - roundf(z)));
            const vec3s color = glms_vec3_lerp(xyz(0.45f, 0.68f, 0.8f), tile_color((int)x, (int)z),
                                               glm_smoothstep(0.02f, 0.07f, from_joint));
            texels[row * MOSAIC_WIDTH + column] = to_rgba8(color, 1);
        }
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = MOSAIC_WIDTH;
    desc.height = MOSAIC_HEIGHT;
    desc.pixels = &texels->r;
    desc.key = key;
    lofx_texture *mosaic = lofx_texture_create(ctx, &desc);
    free(texels);
    return mosaic;
}

/* Over the deep end. */
static float floor_height(float x, float z) {
    (void)z;
    return (POOL_DEPTH - 0.45f) * (1 - glm_smoothstep(-4.5f, 3, x));
}

static void add_floor(mesh *model, int cells) {
    mesh_add_grid(model,
                  (shape){{0, -POOL_DEPTH, 0}, {POOL_WIDTH, 0, POOL_LENGTH}, .detail = cells},
                  floor_height);
}

/* This island is a little narrower than the one that is drawn, which then hides the grid's steps.
 */
void pool_build_level(mesh *solid) {
    const float side = 2 * ISLAND_RADIUS - 0.08f;
    add_floor(solid, FLOOR_CELLS / 2);
    mesh_add_cylinder(
        solid,
        (shape){{ISLAND_X, -POOL_DEPTH, ISLAND_Z}, {side, POOL_DEPTH + 0.2f, side}, .detail = 32});
}

static void add_walls(mesh *shell) {
    const float tall = POOL_DEPTH + 0.1f;
    const float y = tall / 2 - POOL_DEPTH;
    for (int side = -1; side <= 1; side += 2) {
        const float sign = (float)side;
        mesh_add_grid(shell,
                      (shape){{0, y, sign * POOL_LENGTH / 2},
                              {POOL_WIDTH, 0, tall},
                              {-90 * sign, 0, 0},
                              .color = side < 0 ? 0xa8c4d4 : 0xe0ecf0},
                      NULL);
        mesh_add_grid(shell,
                      (shape){{sign * POOL_WIDTH / 2, y, 0},
                              {tall, 0, POOL_LENGTH},
                              {0, 0, 90 * sign},
                              .color = side > 0 ? 0x94b4c8 : 0xe0ecf0},
                      NULL);
    }
}

/* Each wall shows the edge of the floor's pattern, folded up. */
static lofx_uv mosaic_uv(lofx_vec3 point, lofx_vec3 normal) {
    const float climb = point.y + POOL_DEPTH;
    return (lofx_uv){glm_clamp_zo((point.x + normal.x * climb) / POOL_WIDTH + 0.5f),
                     glm_clamp_zo((point.z + normal.z * climb) / POOL_LENGTH + 0.5f)};
}

bool basin_create(pool_basin *basin, lofx_context *ctx) {
    mesh *shell = &basin->shell;
    add_floor(shell, FLOOR_CELLS);
    basin->floor_vertex_count = shell->vertex_count;
    add_walls(shell);
    basin->uvs = calloc((size_t)shell->vertex_count, sizeof *basin->uvs);
    if (shell->failed || !basin->uvs) {
        report("out of memory for the pool");
        return false;
    }
    for (int i = 0; i < shell->vertex_count; i++) {
        basin->uvs[i] =
            mosaic_uv(shell->vertices[i].position,
                      i < basin->floor_vertex_count ? (lofx_vec3){0} : shell->normals[i]);
    }
    basin->mosaic = create_mosaic(ctx);
    return basin->mosaic != NULL;
}

void basin_destroy(pool_basin *basin) {
    mesh_destroy(&basin->shell);
    free(basin->uvs);
    lofx_texture_destroy(basin->mosaic);
}

static float outside_disc(lofx_vec3 at, float x, float z, float radius) {
    return glm_smoothstep(radius - 0.15f, radius + 0.1f, hypotf(at.x - x, at.z - z));
}

static vec3s floor_light(lofx_vec3 point, const lofx_vec3 *floaters, int floater_count) {
    /* Where the sunbeam that ends here entered the water. */
    const lofx_vec3 entry = {point.x - 0.45f * point.y, 0, point.z + 0.5f * point.y};
    float sun =
        glm_smoothstep(0, 0.15f, fminf(POOL_WIDTH / 2 - entry.x, POOL_LENGTH / 2 + entry.z));
    sun *= outside_disc(entry, ISLAND_X, ISLAND_Z, ISLAND_RADIUS + 0.1f);
    for (int i = 0; i < floater_count; i++) {
        sun *= outside_disc(entry, floaters[i].x, floaters[i].z, 0.35f);
    }
    return glms_vec3_lerp(xyz(0.5f, 0.58f, 0.66f), xyz(0.74f, 0.78f, 0.78f), sun);
}

void basin_draw(const pool_basin *basin, const lofx_vec3 *floaters, int floater_count,
                const lofx_camera *camera, lofx_draw_list *list) {
    const size_t bytes = (size_t)basin->shell.vertex_count * sizeof(lofx_vertex);
    lofx_vertex *vertices = lofx_draw_list_reserve(list, bytes);
    if (!vertices) {
        return;
    }
    memcpy(vertices, basin->shell.vertices, bytes);
    for (lofx_vertex *each = vertices; each < vertices + basin->floor_vertex_count; each++) {
        each->color = to_rgba8(floor_light(each->position, floaters, floater_count), 1);
    }
    lofx_command command = mesh_command(&basin->shell, camera, DEMO_OPAQUE);
    command.state.texture = basin->mosaic;
    command.as.triangles.vertices = vertices;
    command.as.triangles.uvs = basin->uvs;
    lofx_draw_list_add(list, &command);
}
