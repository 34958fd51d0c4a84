/* The mesh, its light and its plane. */
#include "planar_shadow/model.h"

#include "core/mistakes.h"
#include "core/params.h"
#include "core/snapshot.h"

/* ---- Parameters ---- */

#define LOFX_OWNER lofx_planar_shadow_desc
static const lofx_param rows[] = {
    LOFX_CHOICE(source, "The type of light that casts the shadow", "directional", "point"),
    LOFX_NUMBERS(VEC3, light, -LOFX_FAR, LOFX_FAR,
                 "The direction toward a directional light, or the position of a point light", 0.5f,
                 1, 0.3f),
    LOFX_NUMBERS(VEC3, plane_point, -LOFX_FAR, LOFX_FAR, "Any point on the ground", 0),
    LOFX_NUMBERS(VEC3, plane_normal, -LOFX_FAR, LOFX_FAR, "The ground's normal", 0, 1, 0),
    LOFX_NUMBERS(COLOR, color, 0, 1, "Multiplies the ground. Its alpha is the shadow's strength", 0,
                 0, 0, 0.6f),
    LOFX_NUMBERS(
        FLOAT, lift, 1e-5f, 0.1f,
        "A depth bias that prevents z-fighting, as a fraction of the distance to the camera",
        0.004f),
    LOFX_NUMBERS(
        FLOAT, reach, 0, 1e6f,
        "On a level, how far behind the mesh the shadow can fall. With 0, it uses only the plane",
        10),
};
const lofx_param_table lofx_planar_shadow_table = LOFX_TABLE(rows);

const lofx_param_table *lofx_planar_shadow_params(void) { return &lofx_planar_shadow_table; }

lofx_planar_shadow_desc lofx_planar_shadow_defaults(void) {
    lofx_planar_shadow_desc desc = {0};
    lofx_params_reset(&lofx_planar_shadow_table, &desc);
    return desc;
}

static lofx_result check(lofx_context *ctx, const lofx_planar_shadow_desc *desc) {
    const lofx_result result =
        lofx_params_check(ctx, &lofx_planar_shadow_table, desc, "planar_shadow");
    if (result != LOFX_OK) {
        return result;
    }
    if (!v3_has_direction(desc->plane_normal)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "planar_shadow.plane_normal: it must not be zero");
    }
    if (desc->source == LOFX_PLANAR_SHADOW_DIRECTIONAL && !v3_has_direction(desc->light)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "planar_shadow.light: a direction must not be zero");
    }
    return LOFX_OK;
}

/* ---- The mesh ---- */

static void read_vertices(lofx_planar_shadow *shadow, const lofx_geometry *geometry) {
    lofx_vertex *pair = lofx_mesh_get_info(shadow->mesh)->data;
    const size_t row = padded_count(geometry->vertex_count);
    lofx_box bounds = {{LOFX_FAR, LOFX_FAR, LOFX_FAR}, {-LOFX_FAR, -LOFX_FAR, -LOFX_FAR}};
    for (int i = 0; i < geometry->vertex_count; i++, pair += 2) {
        lofx_vec3 point = array_vec3(geometry->positions, i);
        if (v3_is_sane(point)) {
            point = v3_flush(point);
            bounds = (lofx_box){v3_min(bounds.min, point), v3_max(bounds.max, point)};
        } else {
            point = v3(0, 0, 0);
        }
        float *x = shadow->positions + i;
        x[0] = point.x;
        x[row] = point.y;
        x[2 * row] = point.z;
        pair[0] = (lofx_vertex){point, {0, 0, 0, 255}};
        pair[1] = (lofx_vertex){point, {0, 0, 0, 0}};
    }
    shadow->vertex_count = geometry->vertex_count;
    shadow->bounds = bounds;
}

/* The game's triangles go in the second half, and spread from there into both copies. */
static void read_triangles(lofx_planar_shadow *shadow, const lofx_geometry *geometry) {
    uint16_t *to = lofx_mesh_get_info(shadow->mesh)->indices;
    uint16_t *from = to + geometry_index_count(geometry);
    const int count = lofx_geometry_sane_triangles(geometry, from);
    for (int i = 0; i < count; i += 3, to += 6) {
        const int corners[3] = {from[i], from[i + 1], from[i + 2]};
        for (int k = 0; k < 6; k++) {
            to[k] = (uint16_t)(2 * corners[k % 3] + k / 3);
        }
    }
    shadow->index_count = 2 * count;
}

/* Makes room for a mesh like this one. A failure changes nothing. */
static bool allocate_geometry(lofx_planar_shadow *shadow, const lofx_geometry *geometry) {
    const size_t vertices = padded_count(geometry->vertex_count);
    float *positions = lofx_alloc(shadow->ctx, vertices, sizeof(lofx_vec3));
    lofx_mesh *mesh = lofx_mesh_create(shadow->ctx, 2 * vertices * sizeof(lofx_vertex),
                                       2 * geometry_index_count(geometry));
    if (!positions || !mesh) {
        lofx_mesh_destroy(mesh);
        lofx_free(shadow->ctx, positions);
        return false;
    }
    shadow->positions = positions;
    shadow->mesh = mesh;
    shadow->desc.geometry = (lofx_geometry){.vertex_count = geometry->vertex_count,
                                            .index_count = geometry_index_count(geometry)};
    return true;
}

lofx_result lofx_planar_shadow_set_geometry(lofx_planar_shadow *shadow,
                                            const lofx_geometry *geometry) {
    const lofx_geometry *limits = &shadow->desc.geometry;
    const bool is_first = !shadow->positions;
    const lofx_result result =
        lofx_geometry_check(shadow->ctx, geometry, "planar_shadow",
                            is_first ? LOFX_MAX_PLANAR_SHADOW_VERTICES : limits->vertex_count,
                            is_first ? LOFX_MAX_GEOMETRY_INDICES : limits->index_count);
    if (result != LOFX_OK) {
        return result;
    }
    if (is_first && !allocate_geometry(shadow, geometry)) {
        return LOFX_ERROR_MEMORY;
    }
    read_vertices(shadow, geometry);
    read_triangles(shadow, geometry);
    lofx_mesh_changed(shadow->mesh);
    return LOFX_OK;
}

/* ---- The effect ---- */

lofx_planar_shadow *lofx_planar_shadow_create(lofx_context *ctx,
                                              const lofx_planar_shadow_desc *desc) {
    const lofx_planar_shadow_desc chosen = desc ? *desc : lofx_planar_shadow_defaults();
    lofx_planar_shadow *shadow =
        check(ctx, &chosen) == LOFX_OK ? lofx_alloc(ctx, 1, sizeof *shadow) : NULL;
    if (!shadow) {
        return NULL;
    }
    shadow->ctx = ctx;
    shadow->desc = chosen;
    shadow->desc.geometry = (lofx_geometry){0};
    shadow->program = lofx_planar_shadow_program(ctx);
    if (!shadow->program || !lofx_models_create(ctx, &shadow->models) ||
        (!geometry_is_absent(&chosen.geometry) &&
         lofx_planar_shadow_set_geometry(shadow, &chosen.geometry) != LOFX_OK)) {
        lofx_planar_shadow_destroy(shadow);
        return NULL;
    }
    return shadow;
}

void lofx_planar_shadow_destroy(lofx_planar_shadow *shadow) {
    if (shadow) {
        lofx_program_destroy(shadow->program);
        lofx_mesh_destroy(shadow->mesh);
        lofx_free(shadow->ctx, shadow->positions);
        lofx_free(shadow->ctx, shadow->models.matrices);
        lofx_free(shadow->ctx, shadow);
    }
}

void lofx_planar_shadow_set_model(lofx_planar_shadow *shadow, const float *model) {
    lofx_models_set_one(shadow->ctx, __func__, &shadow->models, model);
}

lofx_result lofx_planar_shadow_set_models(lofx_planar_shadow *shadow, const float *models,
                                          int count) {
    return lofx_models_set(shadow->ctx, "planar_shadow", &shadow->models, models, count);
}

const lofx_planar_shadow_desc *lofx_planar_shadow_get_desc(const lofx_planar_shadow *shadow) {
    return &shadow->desc;
}

static void apply(lofx_planar_shadow *shadow, lofx_planar_shadow_desc desc) {
    desc.geometry = shadow->desc.geometry;
    shadow->desc = desc;
}

lofx_result lofx_planar_shadow_set(lofx_planar_shadow *shadow,
                                   const lofx_planar_shadow_desc *desc) {
    const lofx_result result = check(shadow->ctx, desc);
    if (result == LOFX_OK) {
        apply(shadow, *desc);
    }
    return result;
}

void lofx_planar_shadow_set_level(lofx_planar_shadow *shadow, const lofx_level *level) {
    shadow->level = level;
}

lofx_result lofx_planar_shadow_set_light(lofx_planar_shadow *shadow,
                                         lofx_planar_shadow_source source, lofx_vec3 light) {
    lofx_planar_shadow_desc desc = shadow->desc;
    desc.source = source;
    desc.light = light;
    return lofx_planar_shadow_set(shadow, &desc);
}

lofx_result lofx_planar_shadow_set_plane(lofx_planar_shadow *shadow, lofx_vec3 point,
                                         lofx_vec3 normal) {
    lofx_planar_shadow_desc desc = shadow->desc;
    desc.plane_point = point;
    desc.plane_normal = normal;
    return lofx_planar_shadow_set(shadow, &desc);
}

lofx_result lofx_planar_shadow_set_color(lofx_planar_shadow *shadow, lofx_color color) {
    lofx_planar_shadow_desc desc = shadow->desc;
    desc.color = color;
    return lofx_planar_shadow_set(shadow, &desc);
}

/* The plane moves only along its normal, so that its point stays near the origin. */
void lofx_planar_shadow_shift(lofx_planar_shadow *shadow, lofx_vec3 offset) {
    lofx_planar_shadow_desc *desc = &shadow->desc;
    const lofx_vec3 normal = v3_unit_or(desc->plane_normal, v3(0, 1, 0));
    const lofx_vec3 rise = v3_scale(normal, v3_dot(offset, normal));
    const lofx_vec3 light_move = desc->source == LOFX_PLANAR_SHADOW_POINT ? offset : v3(0, 0, 0);
    if (check_shift(shadow->ctx, __func__, desc->plane_point, rise) &&
        check_shift(shadow->ctx, __func__, desc->light, light_move) &&
        lofx_models_shift(shadow->ctx, __func__, &shadow->models, offset)) {
        desc->plane_point = v3_add(desc->plane_point, rise);
        desc->light = v3_add(desc->light, light_move);
    }
}

/* The geometry is the game's own, and is left as it is. */
void lofx_planar_shadow_snapshot(lofx_planar_shadow *shadow, lofx_archive *archive) {
    lofx_planar_shadow_desc desc = shadow->desc;
    ARCHIVE_VALUE(archive, desc);
    if (shadow->level) {
        ARCHIVE_VALUE(archive, shadow->has_solid_floor);
    }
    lofx_models_snapshot(&shadow->models, archive);
    if (archive->restoring) {
        apply(shadow, desc);
    }
}
