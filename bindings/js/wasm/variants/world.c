/* For the modules that have world effects: the game's level, its meshes, and what it does to water.
 */
#include "host.h"

#include <lofx/hemisphere.h>
#include <lofx/planar_shadow.h>
#include <lofx/water.h>

#include <string.h>

/* Each part may be NULL. The numbers are the tile map's corner, and the size of a tile. */
EXPORT lofx_result js_set_level(lofx_scene *scene, const float *positions, int vertex_count,
                                const uint32_t *indices, int index_count, const float *points,
                                int point_count, const uint8_t *tiles, int columns, int rows) {
    const float *n = host.numbers;
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = (lofx_level_mesh){{positions, 0}, vertex_count, NULL, indices, index_count};
    desc.lines = (lofx_level_lines){{points, 0}, point_count};
    if (tiles) {
        desc.tile_map = (lofx_tile_map){tiles, columns, rows, n[0], n[1], n[2], n[3]};
    }
    return lofx_scene_set_level(scene, &desc);
}

EXPORT lofx_result js_remove_level(lofx_scene *scene) { return lofx_scene_set_level(scene, NULL); }

EXPORT void js_set_tile(lofx_level *level, int column, int row, bool solid) {
    lofx_level_set_tile(level, column, row, solid);
}

/* The numbers are a position, an orientation, and a box's sides or a capsule's radius and height.
   It writes the id. */
EXPORT lofx_result js_add_body(lofx_level *level, lofx_body_shape shape, lofx_body *id) {
    lofx_body_desc desc = lofx_body_defaults();
    desc.shape = shape;
    desc.position = host_vec3(0);
    desc.orientation = host_quat(3);
    if (shape == LOFX_BODY_BOX) {
        desc.size = host_vec3(7);
    } else {
        desc.radius = host.numbers[7];
        desc.height = host.numbers[8];
    }
    *id = lofx_level_add_body(level, &desc);
    return id->generation ? LOFX_OK : lofx_last_result(host.ctx);
}

EXPORT void js_move_body(lofx_level *level, uint32_t index, uint32_t generation) {
    lofx_level_move_body(level, (lofx_body){index, generation}, host_vec3(0), host_quat(3));
}

EXPORT void js_remove_body(lofx_level *level, uint32_t index, uint32_t generation) {
    lofx_level_remove_body(level, (lofx_body){index, generation});
}

/* Meshes, for a planar shadow or a hemisphere */

/* NULL leaves an error, which speaks of hemispheres. */
static void *mesh_effect(lofx_scene *scene, const char *name, bool *shadow) {
    const lofx_scene_desc *desc = lofx_scene_get_desc(scene);
    *shadow = false;
    for (int i = 0; i < desc->effect_count; i++) {
        *shadow |= desc->effects[i].kind == lofx_planar_shadow_kind() &&
                   strcmp(desc->effects[i].name, name) == 0;
    }
    return lofx_scene_get_object(scene, name,
                                 *shadow ? lofx_planar_shadow_kind() : lofx_hemisphere_kind());
}

EXPORT lofx_result js_set_mesh(lofx_scene *scene, const char *name, const float *positions,
                               const float *normals, const float *uvs, int vertex_count,
                               const uint16_t *indices, int index_count) {
    const lofx_geometry geometry = {.positions = {positions, 0},
                                    .normals = {normals, 0},
                                    .uvs = {uvs, 0},
                                    .vertex_count = vertex_count,
                                    .indices = indices,
                                    .index_count = index_count};
    bool shadow = false;
    void *effect = mesh_effect(scene, name, &shadow);
    if (!effect) {
        return LOFX_ERROR_INVALID;
    }
    return shadow ? lofx_planar_shadow_set_geometry(effect, &geometry)
                  : lofx_hemisphere_set_geometry(effect, &geometry);
}

EXPORT lofx_result js_place_mesh(lofx_scene *scene, const char *name, const float *models,
                                 int count) {
    bool shadow = false;
    void *effect = mesh_effect(scene, name, &shadow);
    if (!effect) {
        return LOFX_ERROR_INVALID;
    }
    return shadow ? lofx_planar_shadow_set_models(effect, models, count)
                  : lofx_hemisphere_set_models(effect, models, count);
}

/* Water */

EXPORT lofx_water *js_water(lofx_scene *scene, const char *name) {
    return lofx_scene_get_object(scene, name, lofx_water_kind());
}

/* Whether that place is wet. It writes the normal and the height. */
EXPORT bool js_water_at(const lofx_water *water) {
    const lofx_water_point point = lofx_water_at(water, host_vec3(0));
    host_put_vec3(0, point.normal);
    host.numbers[3] = point.height;
    return point.wet;
}

EXPORT void js_water_swim(lofx_water *water, float radius, float draft) {
    lofx_water_swim(water, host_vec3(0), host_vec3(3), radius, draft);
}
