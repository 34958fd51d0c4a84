/* The mesh, its light and its ripple. */
#include "hemisphere/model.h"

#include "core/light.h"
#include "core/mistakes.h"
#include "core/params.h"
#include "core/snapshot.h"
#include "draw/repeat.h"

/* ---- Parameters ---- */

#define BIG 1e6f

#define LOFX_OWNER lofx_ripple
static const lofx_param ripple_rows[] = {
    LOFX_NUMBERS(FLOAT, amplitude, 0, 1e4f,
                 "How far the surface moves each way. 0 turns the ripple off", 0),
    LOFX_NUMBERS(FLOAT, wavelength, 1e-3f, BIG, "The distance from one crest to the next", 1),
    LOFX_NUMBERS(FLOAT, speed, -BIG, BIG, "The speed of the crests", 1),
    LOFX_NUMBERS(VEC3, direction, -BIG, BIG, "The direction in which the crests travel", 0, 1, 0),
};
static const lofx_param_table ripple_table = LOFX_TABLE(ripple_rows);
#undef LOFX_OWNER

#define LOFX_OWNER lofx_hemisphere_desc
static const lofx_param desc_rows[] = {
    LOFX_GROUP(light, lofx_sky_light_table,
               "The colours of the sky and the ground, and which way is up"),
    LOFX_NUMBERS(COLOR, albedo, 0, 1, "Multiplies the mesh's vertex colours", 1, 1, 1, 1),
    LOFX_GROUP(ripple, ripple_table,
               "A wave that moves vertices along their normals, in the mesh's local space"),
    LOFX_CHOICE(cull, "Which faces to cull. Front faces wind counter-clockwise", "none", "back",
                "front"),
    LOFX_PLAIN(TEXTURE, texture, "An image that multiplies the albedo. The mesh must have uvs"),
    LOFX_PLAIN(BOOL, repeat, "Tiles the texture where uvs are outside 0..1"),
};
const lofx_param_table lofx_hemisphere_table = LOFX_TABLE(desc_rows);

const lofx_param_table *lofx_hemisphere_params(void) { return &lofx_hemisphere_table; }

lofx_hemisphere_desc lofx_hemisphere_defaults(void) {
    lofx_hemisphere_desc desc = {0};
    lofx_params_reset(&lofx_hemisphere_table, &desc);
    return desc;
}

static lofx_result check_params(lofx_context *ctx, const lofx_hemisphere_desc *desc) {
    const lofx_result result = lofx_params_check(ctx, &lofx_hemisphere_table, desc, "hemisphere");
    if (result != LOFX_OK) {
        return result;
    }
    if (!v3_has_direction(desc->light.up)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "hemisphere.light.up: it must not be zero");
    }
    if (!v3_has_direction(desc->ripple.direction)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "hemisphere.ripple.direction: it must not be zero");
    }
    return LOFX_OK;
}

/* ---- The mesh ---- */

static lofx_result check_geometry(lofx_context *ctx, const lofx_geometry *geometry, bool textured,
                                  int most_vertices, int most_indices) {
    const lofx_result result =
        lofx_geometry_check(ctx, geometry, "hemisphere", most_vertices, most_indices);
    if (result != LOFX_OK) {
        return result;
    }
    if (!geometry->normals.first) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "hemisphere.geometry: it needs normals");
    }
    if (textured && !geometry->uvs.first) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "hemisphere.geometry: a texture needs uvs");
    }
    return LOFX_OK;
}

static void block_set(float rows[3][LOFX_LIT_BLOCK], int vertex, lofx_vec3 value) {
    const int lane = vertex % LOFX_LIT_BLOCK;
    rows[0][lane] = value.x;
    rows[1][lane] = value.y;
    rows[2][lane] = value.z;
}

static lofx_vec3 read_albedo(const lofx_geometry *geometry, int vertex) {
    lofx_vec3 albedo = {255, 255, 255};
    float occlusion = 0;
    if (geometry->albedos.first) {
        const uint8_t *bytes = array_item(geometry->albedos, vertex, sizeof(lofx_rgba8));
        albedo = v3(bytes[0], bytes[1], bytes[2]);
    }
    if (geometry->occlusion.first) {
        memcpy(&occlusion, array_item(geometry->occlusion, vertex, sizeof(float)), sizeof(float));
    }
    return v3_scale(albedo, 1 - f_clamp(occlusion, 0, 1));
}

static lofx_uv read_uv(const lofx_geometry *geometry, int vertex) {
    lofx_uv uv;
    memcpy(&uv, array_item(geometry->uvs, vertex, sizeof uv), sizeof uv);
    return (lofx_uv){isnan(uv.u) ? 0 : f_clamp(uv.u, -BIG, BIG),
                     isnan(uv.v) ? 0 : f_clamp(uv.v, -BIG, BIG)};
}

static void forget_caches(lofx_hemisphere *lit) {
    lit->for_shader->current = lit->for_fallback->current = false;
    const lofx_triangles mapped = {
        .uvs = lit->uvs, .indices = lit->indices, .index_count = lit->index_count};
    lit->repeat_bytes = lit->desc.repeat && lit->has_uvs ? lofx_repeat_bytes(&mapped) : 0;
}

/* Rearranging and cleaning the vertices once lets each frame's kernel run with no checks. */
static void read_geometry(lofx_hemisphere *lit, const lofx_geometry *geometry) {
    lit->has_uvs = lit->uvs && geometry->uvs.first;
    lit->bounds = (lofx_box){{LOFX_FAR, LOFX_FAR, LOFX_FAR}, {-LOFX_FAR, -LOFX_FAR, -LOFX_FAR}};
    for (int i = 0; i < geometry->vertex_count; i++) {
        lofx_lit_block *block = &lit->blocks[i / LOFX_LIT_BLOCK];
        const lofx_vec3 given = array_vec3(geometry->positions, i);
        const lofx_vec3 position = v3_is_sane(given) ? v3_flush(given) : v3(0, 0, 0);
        const lofx_vec3 normal = v3_unit_or(array_vec3(geometry->normals, i), v3(0, 1, 0));
        block_set(block->position, i, position);
        block_set(block->normal, i, v3_flush(normal));
        block_set(block->albedo, i, read_albedo(geometry, i));
        lit->bounds =
            (lofx_box){v3_min(lit->bounds.min, position), v3_max(lit->bounds.max, position)};
        if (lit->has_uvs) {
            lit->uvs[i] = read_uv(geometry, i);
        }
    }
    lit->vertex_count = geometry->vertex_count;
    lit->index_count = lofx_geometry_sane_triangles(geometry, lit->indices);
    forget_caches(lit);
}

static lofx_lit_cache *create_cache(const lofx_hemisphere *lit, size_t normal_size) {
    const lofx_geometry *limits = &lit->desc.geometry;
    const size_t size = sizeof(lofx_vertex) + (lit->uvs ? sizeof(lofx_uv) : 0) + normal_size;
    lofx_lit_cache *cache = lofx_alloc(lit->ctx, 1, sizeof *cache);
    if (cache) {
        cache->mesh = lofx_mesh_create(lit->ctx, padded_count(limits->vertex_count) * size,
                                       limits->index_count);
    }
    return cache;
}

static void destroy_cache(lofx_context *ctx, lofx_lit_cache *cache) {
    if (cache) {
        lofx_mesh_destroy(cache->mesh);
        lofx_free(ctx, cache);
    }
}

static void free_geometry(lofx_hemisphere *lit) {
    destroy_cache(lit->ctx, lit->for_fallback);
    destroy_cache(lit->ctx, lit->for_shader);
    lofx_free(lit->ctx, lit->uvs);
    lofx_free(lit->ctx, lit->indices);
    lofx_free(lit->ctx, lit->blocks);
}

/* Makes room for a mesh like this one. A failure changes nothing. */
static bool allocate_geometry(lofx_hemisphere *lit, const lofx_geometry *geometry) {
    lofx_hemisphere sized = *lit;
    const size_t vertices = padded_count(geometry->vertex_count);
    sized.desc.geometry = (lofx_geometry){.vertex_count = geometry->vertex_count,
                                          .index_count = geometry_index_count(geometry)};
    sized.blocks = lofx_alloc(lit->ctx, vertices / LOFX_LIT_BLOCK, sizeof *lit->blocks);
    sized.indices =
        lofx_alloc(lit->ctx, (size_t)geometry_index_count(geometry), sizeof *lit->indices);
    sized.uvs = geometry->uvs.first ? lofx_alloc(lit->ctx, vertices, sizeof *lit->uvs) : NULL;
    sized.for_shader = create_cache(&sized, sizeof(lofx_vec3));
    sized.for_fallback = create_cache(&sized, 0);
    if (!sized.blocks || !sized.indices || (geometry->uvs.first && !sized.uvs) ||
        !sized.for_shader || !sized.for_shader->mesh || !sized.for_fallback ||
        !sized.for_fallback->mesh) {
        free_geometry(&sized);
        return false;
    }
    *lit = sized;
    return true;
}

lofx_result lofx_hemisphere_set_geometry(lofx_hemisphere *lit, const lofx_geometry *geometry) {
    const lofx_geometry *limits = &lit->desc.geometry;
    const bool is_first = !lit->blocks;
    const lofx_result result =
        check_geometry(lit->ctx, geometry, lit->desc.texture != NULL,
                       is_first ? LOFX_MAX_HEMISPHERE_VERTICES : limits->vertex_count,
                       is_first ? LOFX_MAX_GEOMETRY_INDICES : limits->index_count);
    if (result != LOFX_OK) {
        return result;
    }
    if (is_first && !allocate_geometry(lit, geometry)) {
        return LOFX_ERROR_MEMORY;
    }
    read_geometry(lit, geometry);
    return LOFX_OK;
}

/* ---- The effect ---- */

lofx_hemisphere *lofx_hemisphere_create(lofx_context *ctx, const lofx_hemisphere_desc *desc) {
    const lofx_hemisphere_desc chosen = desc ? *desc : lofx_hemisphere_defaults();
    lofx_hemisphere *lit =
        check_params(ctx, &chosen) == LOFX_OK ? lofx_alloc(ctx, 1, sizeof *lit) : NULL;
    if (!lit) {
        return NULL;
    }
    lit->ctx = ctx;
    lit->desc = chosen;
    lit->desc.geometry = (lofx_geometry){0};
    lofx_resource_retain(chosen.texture);
    lit->program = lofx_hemisphere_program(ctx);
    lit->fog_ramp = lit->program ? lofx_fog_ramp_create(ctx) : NULL;
    if (!lit->fog_ramp || !lofx_models_create(ctx, &lit->models) ||
        (!geometry_is_absent(&chosen.geometry) &&
         lofx_hemisphere_set_geometry(lit, &chosen.geometry) != LOFX_OK)) {
        lofx_hemisphere_destroy(lit);
        return NULL;
    }
    return lit;
}

void lofx_hemisphere_destroy(lofx_hemisphere *lit) {
    if (lit) {
        free_geometry(lit);
        lofx_program_destroy(lit->program);
        lofx_texture_destroy(lit->fog_ramp);
        lofx_texture_destroy(lit->desc.texture);
        lofx_free(lit->ctx, lit->models.matrices);
        lofx_free(lit->ctx, lit);
    }
}

/* The phase wraps, so the ripple is as smooth after a day as after a second. */
void lofx_hemisphere_update(lofx_hemisphere *lit, float dt) {
    if (check_dt(lit->ctx, __func__, dt)) {
        const lofx_ripple *ripple = &lit->desc.ripple;
        lit->phase -= (double)dt * (double)ripple->speed / (double)ripple->wavelength;
        lit->phase -= floor(lit->phase);
    }
}

void lofx_hemisphere_set_model(lofx_hemisphere *lit, const float *model) {
    lofx_models_set_one(lit->ctx, __func__, &lit->models, model);
}

void lofx_hemisphere_follow(lofx_hemisphere *lit, lofx_body body) { lit->body = body; }

lofx_result lofx_hemisphere_set_models(lofx_hemisphere *lit, const float *models, int count) {
    return lofx_models_set(lit->ctx, "hemisphere", &lit->models, models, count);
}

void lofx_hemisphere_shift(lofx_hemisphere *lit, lofx_vec3 offset) {
    lofx_models_shift(lit->ctx, __func__, &lit->models, offset);
}

const lofx_hemisphere_desc *lofx_hemisphere_get_desc(const lofx_hemisphere *lit) {
    return &lit->desc;
}

static bool can_be_textured(const lofx_hemisphere *lit) { return !lit->blocks || lit->has_uvs; }

static void apply(lofx_hemisphere *lit, lofx_hemisphere_desc desc) {
    desc.geometry = lit->desc.geometry;
    lofx_resource_retain(desc.texture);
    lofx_texture_destroy(lit->desc.texture);
    const bool has_new_uvs = lit->blocks && desc.repeat != lit->desc.repeat;
    lit->desc = desc;
    if (has_new_uvs) {
        forget_caches(lit);
    }
}

lofx_result lofx_hemisphere_set(lofx_hemisphere *lit, const lofx_hemisphere_desc *desc) {
    if (check_params(lit->ctx, desc) != LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    if (desc->texture && !can_be_textured(lit)) {
        return lofx_fail(lit->ctx, LOFX_ERROR_INVALID,
                         "hemisphere.texture: it needs a geometry that has had uvs from the first");
    }
    apply(lit, *desc);
    return LOFX_OK;
}

lofx_result lofx_hemisphere_set_light(lofx_hemisphere *lit, const lofx_sky_light *light) {
    lofx_hemisphere_desc desc = lit->desc;
    desc.light = *light;
    return lofx_hemisphere_set(lit, &desc);
}

lofx_result lofx_hemisphere_set_ripple(lofx_hemisphere *lit, const lofx_ripple *ripple) {
    lofx_hemisphere_desc desc = lit->desc;
    desc.ripple = *ripple;
    return lofx_hemisphere_set(lit, &desc);
}

lofx_result lofx_hemisphere_set_texture(lofx_hemisphere *lit, lofx_texture *texture) {
    lofx_hemisphere_desc desc = lit->desc;
    desc.texture = texture;
    return lofx_hemisphere_set(lit, &desc);
}

/* The geometry is the game's own, and is left as it is. */
void lofx_hemisphere_snapshot(lofx_hemisphere *lit, lofx_archive *archive) {
    lofx_hemisphere_desc desc = lit->desc;
    ARCHIVE_VALUE(archive, desc);
    lofx_texture *texture = archive_resource(archive, lit->ctx, lit->desc.texture);
    lofx_models_snapshot(&lit->models, archive);
    ARCHIVE_VALUE(archive, lit->phase);
    if (archive->restoring) {
        desc.texture = can_be_textured(lit) ? texture : NULL;
        apply(lit, desc);
    }
}
