/* Making a level from a game's arrays, and what is done to the whole of one. */
#include "level/level.h"

#include "core/mistakes.h"
#include "core/snapshot.h"
#include "draw/geometry.h"

enum { DEFAULT_BODIES = 64, MOST_CORNERS = 3 * LOFX_MAX_LEVEL_TRIANGLES };

static lofx_result check_count(lofx_context *ctx, const char *name, int count, int multiple,
                               int most) {
    if (count < 0 || count > most) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "level.%s: %d is out of range; it must be from 0 to %d", name, count,
                         most);
    }
    return count % multiple == 0
               ? LOFX_OK
               : lofx_fail(ctx, LOFX_ERROR_INVALID, "level.%s: %d is not a multiple of %d", name,
                           count, multiple);
}

/* Points of two or three floats. */
static inline lofx_vec3 read_point(lofx_array array, int index, size_t size) {
    lofx_vec3 point = {0};
    memcpy(&point, array_item(array, index, size), size);
    return v3_is_sane(point) ? v3_flush(point) : point;
}

static lofx_result check_points(lofx_context *ctx, const char *name, lofx_array array, int count,
                                size_t size) {
    if (count > 0 && !array.first) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "level.%s: they are missing", name);
    }
    if (array.stride != 0 && array.stride < size) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "level.%s: a stride is in bytes, and must be 0 or at least %d", name,
                         (int)size);
    }
    for (int i = 0; i < count; i++) {
        if (!v3_is_sane(read_point(array, i, size))) {
            return lofx_fail(ctx, LOFX_ERROR_INVALID,
                             "level.%s[%d]: a number is not finite, or is beyond 1e9", name, i);
        }
    }
    return LOFX_OK;
}

/* Meshes */

static bool has_indices(const lofx_level_mesh *mesh) { return mesh->indices || mesh->indices32; }

static uint32_t index_at(const lofx_level_mesh *mesh, int i) {
    return mesh->indices ? mesh->indices[i] : mesh->indices32 ? mesh->indices32[i] : (uint32_t)i;
}

static lofx_result check_mesh(lofx_context *ctx, const lofx_level_mesh *mesh) {
    const char *fault = mesh->indices && mesh->indices32 ? "give `indices` or `indices32`, not both"
                        : mesh->index_count && !has_indices(mesh) ? "its indices are missing"
                        : mesh->vertex_count && has_indices(mesh) && !mesh->index_count
                            ? "it has indices, but its index_count is 0"
                            : NULL;
    if (fault) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "level.mesh: %s", fault);
    }
    if (check_count(ctx, "mesh.vertex_count", mesh->vertex_count, has_indices(mesh) ? 1 : 3,
                    MOST_CORNERS) != LOFX_OK ||
        check_count(ctx, "mesh.index_count", mesh->index_count, 3, MOST_CORNERS) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    for (int i = 0; i < mesh->index_count; i++) {
        if (index_at(mesh, i) >= (uint32_t)mesh->vertex_count) {
            return lofx_fail(ctx, LOFX_ERROR_INVALID,
                             "level.mesh.%s[%d]: there is no vertex %lu among %d",
                             mesh->indices ? "indices" : "indices32", i,
                             (unsigned long)index_at(mesh, i), mesh->vertex_count);
        }
    }
    return check_points(ctx, "mesh.positions", mesh->positions, mesh->vertex_count,
                        sizeof(lofx_vec3));
}

static bool reserve_triangles(lofx_context *ctx, lofx_tree *tree, int count) {
    tree->triangles = count ? lofx_alloc(ctx, (size_t)count, sizeof *tree->triangles) : NULL;
    return count == 0 || tree->triangles;
}

static bool take_mesh(lofx_context *ctx, const lofx_level_mesh *mesh, lofx_tree *tree) {
    const int corners = has_indices(mesh) ? mesh->index_count : mesh->vertex_count;
    if (check_mesh(ctx, mesh) != LOFX_OK || !reserve_triangles(ctx, tree, corners / 3)) {
        return false;
    }
    for (int i = 0; i < corners; i += 3) {
        lofx_vec3 p[3];
        for (int k = 0; k < 3; k++) {
            p[k] = read_point(mesh->positions, (int)index_at(mesh, i + k), sizeof(lofx_vec3));
        }
        tree->count += lofx_triangle_make(p[0], p[1], p[2], &tree->triangles[tree->count]);
    }
    return lofx_tree_build(ctx, tree) == LOFX_OK;
}

int lofx_level_add_mesh(lofx_level *level, const lofx_level_mesh *mesh) {
    if (level->mesh_count == LOFX_MAX_LEVEL_MESHES) {
        lofx_fail(level->ctx, LOFX_ERROR_INVALID, "a level holds %d meshes at most",
                  LOFX_MAX_LEVEL_MESHES);
        return 0;
    }
    lofx_tree tree = {0};
    lofx_faces faces = {0};
    if (!take_mesh(level->ctx, mesh, &tree) ||
        lofx_faces_build(level->ctx, &tree, &faces) != LOFX_OK) {
        lofx_faces_free(level->ctx, &faces);
        lofx_tree_free(level->ctx, &tree);
        return 0;
    }
    level->meshes[level->mesh_count] = tree;
    level->mesh_faces[level->mesh_count] = faces;
    return ++level->mesh_count;
}

/* Lines and tiles */

static bool take_lines(lofx_context *ctx, const lofx_level_lines *lines, lofx_tree *tree) {
    const size_t size = 2 * sizeof(float);
    const int count = lines->point_count;
    if (check_count(ctx, "lines.point_count", count, 2, 2 * LOFX_MAX_LEVEL_TRIANGLES) != LOFX_OK ||
        check_points(ctx, "lines.points", lines->points, count, size) != LOFX_OK ||
        !reserve_triangles(ctx, tree, count / 2)) {
        return false;
    }
    for (int i = 0; i < count; i += 2) {
        const lofx_vec3 a = read_point(lines->points, i, size);
        const lofx_vec3 b = read_point(lines->points, i + 1, size);
        tree->count += lofx_triangle_make(a, b, v3(b.x, b.y, 1), &tree->triangles[tree->count]);
    }
    return lofx_tree_build(ctx, tree) == LOFX_OK;
}

static size_t tile_count(const lofx_tile_map *map) {
    return (size_t)map->columns * (size_t)map->rows;
}

static lofx_result check_tile_map(lofx_context *ctx, const lofx_tile_map *map) {
    if (map->columns < 1 || map->rows < 1 || map->columns > LOFX_MAX_LEVEL_TRIANGLES / map->rows) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "level.tile_map: it is %d by %d; it must have from 1 to %d tiles",
                         map->columns, map->rows, LOFX_MAX_LEVEL_TRIANGLES);
    }
    const lofx_vec3 corner = v3(map->x, map->y, 0);
    const lofx_vec3 sides = v3(map->width * (float)map->columns, map->height * (float)map->rows, 0);
    const char *fault = !v3_is_sane(corner) || !v3_is_sane(v3_add(corner, sides))
                            ? "a number is not finite, or it reaches beyond 1e9"
                        : f_min(fabsf(map->width), fabsf(map->height)) < 1e-6f
                            ? "its tiles need a width and a height"
                            : NULL;
    return fault ? lofx_fail(ctx, LOFX_ERROR_INVALID, "level.tile_map: %s", fault) : LOFX_OK;
}

static bool take_tile_map(lofx_level *level, const lofx_tile_map *map) {
    if (!map->tiles && map->columns == 0 && map->rows == 0) {
        return true;
    }
    if (check_tile_map(level->ctx, map) == LOFX_OK) {
        level->tiles = lofx_alloc(level->ctx, tile_count(map), 1);
    }
    if (level->tiles && map->tiles) {
        memcpy(level->tiles, map->tiles, tile_count(map));
    }
    level->tile_map = *map;
    level->tile_map.tiles = level->tiles;
    return level->tiles != NULL;
}

void lofx_level_set_tile(lofx_level *level, int column, int row, uint8_t tile) {
    const lofx_tile_map *map = &level->tile_map;
    if (column < 0 || column >= map->columns || row < 0 || row >= map->rows) {
        lofx_mistake(level->ctx, __func__, "the level's tile map has no such tile");
        return;
    }
    uint8_t *held = &level->tiles[row * map->columns + column];
    level->edits += !*held != !tile;
    level->upheavals += !*held != !tile;
    *held = tile;
}

/* The whole level */

lofx_level_desc lofx_level_defaults(void) {
    return (lofx_level_desc){.max_bodies = DEFAULT_BODIES};
}

static bool fill(lofx_level *level, const lofx_level_desc *desc) {
    lofx_context *ctx = level->ctx;
    if (check_count(ctx, "max_bodies", desc->max_bodies, 1, LOFX_MAX_LEVEL_BODIES) != LOFX_OK ||
        check_count(ctx, "occlusion", (int)desc->occlusion, 1, LOFX_OCCLUSION_NONE) != LOFX_OK) {
        return false;
    }
    level->occlusion = desc->occlusion;
    level->caster = desc->caster;
    level->max_bodies = desc->max_bodies;
    level->bodies = lofx_alloc(ctx, (size_t)i_max(desc->max_bodies, 1), sizeof *level->bodies);
    return level->bodies && take_tile_map(level, &desc->tile_map) &&
           take_lines(ctx, &desc->lines, &level->lines) &&
           take_mesh(ctx, &desc->mesh, &level->fixed) &&
           lofx_faces_build(ctx, &level->fixed, &level->faces) == LOFX_OK &&
           lofx_level_grid_build(ctx, &level->fixed, &level->grid) == LOFX_OK;
}

lofx_level *lofx_level_create(lofx_context *ctx, const lofx_level_desc *desc) {
    const lofx_level_desc chosen = desc ? *desc : lofx_level_defaults();
    lofx_level *level = lofx_alloc(ctx, 1, sizeof *level);
    if (!level) {
        return NULL;
    }
    level->ctx = ctx;
    level->id = ++ctx->last_resource_id;
    level->last_generation = level->id << 20; /* so that another level's ids are stale here */
    if (!fill(level, &chosen)) {
        lofx_level_destroy(level);
        return NULL;
    }
    return level;
}

void lofx_level_destroy(lofx_level *level) {
    if (!level) {
        return;
    }
    lofx_context *ctx = level->ctx;
    for (int i = 0; i < level->mesh_count; i++) {
        lofx_tree_free(ctx, &level->meshes[i]);
        lofx_faces_free(ctx, &level->mesh_faces[i]);
    }
    lofx_tree_free(ctx, &level->fixed);
    lofx_faces_free(ctx, &level->faces);
    lofx_level_grid_free(ctx, &level->grid);
    lofx_tree_free(ctx, &level->lines);
    lofx_free(ctx, level->tiles);
    lofx_free(ctx, level->bodies);
    lofx_free(ctx, level);
}

void lofx_level_shift(lofx_level *level, lofx_vec3 offset) {
    if (check_shift(level->ctx, __func__, level->origin, offset)) {
        level->origin = v3_add(level->origin, offset);
    }
}

void lofx_level_snapshot(lofx_level *level, lofx_archive *archive) {
    ARCHIVE_VALUE(archive, level->origin);
    ARCHIVE_VALUE(archive, level->upheavals);
    ARCHIVE_VALUE(archive, level->last_generation);
    ARCHIVE_VALUE(archive, level->body_count);
    lofx_archive_copy(archive, level->bodies, (size_t)level->body_count * sizeof *level->bodies);
    if (level->tiles) {
        level->edits += archive_changed(archive, level->tiles, tile_count(&level->tile_map));
    }
}

bool lofx_level_has_caster(const lofx_level *level) { return level && level->caster.cast; }
