/* The shadows' parameters, the textures that are painted from them, and creating and
   changing the effect. */
#include "snow_shadows/draw.h"

#include "core/params.h"
#include "core/random.h"
#include "core/snapshot.h"
#include "draw/texture.h"
#include "snow_shadows/drape.h"

#include <string.h>

/* ---- Parameters ---- */

#define LOFX_OWNER lofx_sky_light
static const lofx_param light_rows[] = {
    LOFX_NUMBERS(COLOR, sky, 0, 1000, "The light on surfaces that face up", 0, 0, 0, 1),
    LOFX_NUMBERS(COLOR, ground, 0, 1000, "The light on surfaces that face down", 0, 0, 0, 1),
    LOFX_NUMBERS(VEC3, up, -LOFX_FAR, LOFX_FAR,
                 "The direction toward the sky. Zero uses the world's up axis", 0),
};
static const lofx_param_table light_table = LOFX_TABLE(light_rows);
#undef LOFX_OWNER

static const char *const methods[] = {"sprites", "buffer", "baked", NULL};

#define LOFX_OWNER lofx_snow_shadows_desc
static const lofx_param rows[] = {
    {LOFX_FIELD(ENUM, method), .help = "How the shadows are drawn", .choices = methods,
     .fixed = true},
    LOFX_NUMBERS(INT, count, 1, LOFX_MAX_COMMAND_QUADS, "The most shadows under one lamp", 400),
    LOFX_FIXED(INT, max_lamps, 1, 256, "The most lamps that can have shadows", 8),
    LOFX_NUMBERS(RANGE, lifetime, 0.1f, 60, "The seconds that a shadow lasts", 1.4f, 2),
    LOFX_NUMBERS(
        RANGE, start, 0, 1,
        "How far from the centre a shadow appears, as a fraction of the light cone's radius", 0.8f,
        1),
    LOFX_NUMBERS(
        FLOAT, center, 0, 0.5f,
        "The radius of the area that shadows run toward, as a fraction of the cone's radius",
        0.22f),
    LOFX_NUMBERS(FLOAT, wander, 0, 1,
                 "How far a shadow strays sideways, as a fraction of its path's length", 0.14f),
    LOFX_NUMBERS(FLOAT, surge, 0, 1,
                 "How far a shadow runs ahead or drops back, as a fraction of its path's length",
                 0.15f),
    LOFX_NUMBERS(INT, turns, 1, 64, "The number of segments in a shadow's path", 7),
    LOFX_NUMBERS(RANGE, radius, 0.001f, 0.2f,
                 "A shadow's initial radius, as a fraction of the cone's", 0.014f, 0.03f),
    LOFX_NUMBERS(FLOAT, growth, 1, 8, "A shadow's final radius divided by its initial radius",
                 2.6f),
    LOFX_NUMBERS(RANGE, opacity, 0, 1,
                 "The largest fraction of the lamp's light that a shadow blocks", 0.25f, 0.55f),
    LOFX_NUMBERS(FLOAT, drift, 0, 60, "Wind moves the centre area by this many seconds of travel",
                 0.4f),
    LOFX_NUMBERS(FLOAT, buffer_scale, 0.05f, 1,
                 "For the buffer method: the render target's size, as a fraction of the viewport's",
                 0.5f),
    LOFX_FIXED(INT, baked_size, 16, 512,
               "For the baked method: a frame's width and height, which must be a power of two",
               128),
    LOFX_FIXED(INT, baked_frames, 2, 256,
               "For the baked method: the frames in the loop, which lasts for the longest lifetime",
               64),
    LOFX_NUMBERS(VEC3, up, -LOFX_FAR, LOFX_FAR, "The world's up axis", 0, 1, 0),
    LOFX_NUMBERS(FLOAT, ground_height, -LOFX_FAR, LOFX_FAR,
                 "The height of the ground, if there is no level or ground callback", 0),
    LOFX_NUMBERS(FLOAT, lift, 0, 1000, "How far above the ground the shadows are drawn", 0.02f),
    LOFX_GROUP(light, light_table, "The ambient light on the ground, which shadows do not block"),
    LOFX_NUMBERS(
        FLOAT, range, 0.5f, 10,
        "In a level: the distance at which the light ends, as a multiple of the lamp's reach", 4),
    LOFX_NUMBERS(FLOAT, clearance, 0, 1000,
                 "In a level: geometry this close to a bulb blocks no light", 0),
    LOFX_FIXED(INT, max_vertices, 1024, 32768, "In a level: the most vertices under one lamp",
               4096),
};
const lofx_param_table lofx_snow_shadows_table = LOFX_TABLE(rows);

const lofx_param_table *lofx_snow_shadows_params(void) { return &lofx_snow_shadows_table; }

lofx_snow_shadows_desc lofx_snow_shadows_defaults(void) {
    lofx_snow_shadows_desc desc;
    lofx_params_reset(&lofx_snow_shadows_table, &desc);
    desc.layers = 1;
    return desc;
}

/* ---- Baking ---- */

/* These textures span the disc. They are white, with the shadow as alpha. */

enum { BLOB_TEXELS = 32 };

/* How much of the light a shadow stops, given the square of the distance from its middle over its
   radius. */
static float blob_profile(float square) {
    const float inside = f_max(1 - square, 0);
    return inside * inside * (2 - inside);
}

/* Each shadow takes its part of the light that the others leave, so a heap never takes more than
   all of it. */
static void stamp(lofx_texture *texture, disc_point at, float radius, float opacity) {
    const int size = texture->info.width;
    const float half = (float)size / 2;
    const float x = (at.x + 1) * half - 0.5f;
    const float y = (at.y + 1) * half - 0.5f;
    radius *= half;
    for (int row = i_max((int)(y - radius), 0); row <= i_min((int)(y + radius), size - 1); row++) {
        for (int column = i_max((int)(x - radius), 0); column <= i_min((int)(x + radius), size - 1);
             column++) {
            const float dx = ((float)column - x) / radius;
            const float dy = ((float)row - y) / radius;
            uint8_t *texel = &texture->pixels[4 * (size_t)(row * size + column)];
            const float stopped = f_mix(texel[3], 255, opacity * blob_profile(dx * dx + dy * dy));
            memset(texel, (uint8_t)lrintf(stopped), 4);
        }
    }
}

static bool create_blob(lofx_snow_shadows *shadows) {
    shadows->blob = lofx_texture_create_blank(shadows->ctx, BLOB_TEXELS, BLOB_TEXELS);
    if (shadows->blob) {
        stamp(shadows->blob, (disc_point){0, 0}, 1 - 1.0f / BLOB_TEXELS, 1);
    }
    return shadows->blob != NULL;
}

static void bake_frame(const lofx_snow_shadows *shadows, int frame) {
    const lofx_snow_shadows_desc *desc = &shadows->desc;
    const snow_moment moment = {.desc = desc,
                                .seed = hash_pair(desc->seed, 0),
                                .phase = (float)frame / (float)desc->baked_frames,
                                .loops = true,
                                .lod = lofx_snow_lod(desc, 1)};
    memset(lofx_texture_edit(shadows->frames[frame]), 0,
           4 * (size_t)desc->baked_size * (size_t)desc->baked_size);
    for (int first = 0; first < desc->count; first += BLOB_BLOCK) {
        blob_block blobs;
        shadows->motion->find(&moment, first, &blobs);
        for (int i = 0; i < i_min(desc->count - first, BLOB_BLOCK); i++) {
            stamp(shadows->frames[frame], (disc_point){blobs.x[i], blobs.y[i]}, blobs.radius[i],
                  blobs.opacity[i]);
        }
    }
}

static bool create_frames(lofx_snow_shadows *shadows) {
    const lofx_snow_shadows_desc *desc = &shadows->desc;
    shadows->node_uvs = lofx_alloc(shadows->ctx, POOL_NODES, sizeof(lofx_uv));
    shadows->frames = lofx_alloc(shadows->ctx, (size_t)desc->baked_frames, sizeof(lofx_texture *));
    if (!shadows->node_uvs || !shadows->frames) {
        return false;
    }
    for (int i = 0; i < POOL_NODES; i++) {
        shadows->node_uvs[i] = frame_uv(pool_node(i));
    }
    for (int i = 0; i < desc->baked_frames; i++) {
        shadows->frames[i] =
            lofx_texture_create_blank(shadows->ctx, desc->baked_size, desc->baked_size);
        if (!shadows->frames[i]) {
            return false;
        }
        bake_frame(shadows, i);
    }
    return true;
}

static bool same_range(lofx_range a, lofx_range b) { return a.min == b.min && a.max == b.max; }

static bool bakes_alike(const lofx_snow_shadows_desc *a, const lofx_snow_shadows_desc *b) {
    return a->count == b->count && same_range(a->lifetime, b->lifetime) &&
           same_range(a->start, b->start) && a->center == b->center && a->wander == b->wander &&
           a->surge == b->surge && a->turns == b->turns && same_range(a->radius, b->radius) &&
           a->growth == b->growth && same_range(a->opacity, b->opacity) && a->seed == b->seed;
}

/* ---- Creation ---- */

/* `old` is what it would replace, or itself. */
static lofx_result check_desc(lofx_context *ctx, const lofx_snow_shadows_desc *old,
                              const lofx_snow_shadows_desc *desc) {
    if (lofx_params_check_change(ctx, &lofx_snow_shadows_table, old, desc, "snow_shadows") !=
        LOFX_OK) {
        return LOFX_ERROR_INVALID;
    }
    if (!v3_has_direction(desc->up)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID, "snow_shadows.up: it must not be zero");
    }
    if (desc->baked_size != power_of_two_from(desc->baked_size)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "snow_shadows.baked_size: %d is not a power of two", desc->baked_size);
    }
    return LOFX_OK;
}

static bool create_pools(lofx_snow_shadows *shadows) {
    shadows->pools = lofx_alloc(shadows->ctx, (size_t)shadows->desc.max_lamps, sizeof(snow_pool));
    bool made = shadows->pools != NULL;
    for (int i = 0; made && i < shadows->desc.max_lamps; i++) {
        shadows->pools[i].mesh =
            lofx_mesh_create(shadows->ctx, sizeof(lofx_vertex[POOL_NODES]), POOL_INDICES);
        made = shadows->pools[i].mesh != NULL;
    }
    return made;
}

static bool create_sprites(lofx_snow_shadows *shadows) {
    const int count = shadows->desc.count;
    shadows->quad_indices = lofx_alloc(shadows->ctx, (size_t)count, sizeof(uint16_t[6]));
    if (!shadows->quad_indices) {
        return false;
    }
    lofx_quad_indices(count, shadows->quad_indices);
    shadows->indexed_quads = count;
    return create_blob(shadows);
}

static bool create_method(lofx_snow_shadows *shadows) {
    const lofx_snow_shadows_method method = shadows->desc.method;
    if (method == LOFX_SNOW_SHADOWS_SPRITES) {
        return create_sprites(shadows);
    }
    shadows->program = lofx_snow_program_create(shadows->ctx, method);
    if (!shadows->program) {
        return false;
    }
    if (method == LOFX_SNOW_SHADOWS_BAKED) {
        return create_frames(shadows);
    }
    shadows->buffer = lofx_surface_create(shadows->ctx);
    return shadows->buffer && create_sprites(shadows);
}

lofx_snow_shadows *lofx_snow_shadows_create(lofx_context *ctx, const lofx_snow_shadows_desc *desc) {
    const lofx_snow_shadows_desc chosen = desc ? *desc : lofx_snow_shadows_defaults();
    lofx_snow_shadows *shadows =
        check_desc(ctx, &chosen, &chosen) == LOFX_OK ? lofx_alloc(ctx, 1, sizeof *shadows) : NULL;
    if (!shadows) {
        return NULL;
    }
    shadows->ctx = ctx;
    shadows->desc = chosen;
    shadows->quality = ctx->quality;
    shadows->clock = &shadows->seconds;
    lofx_snow_follow_desc(shadows);
    shadows->motion = LOFX_WIDE_PICK(ctx->desc.simd, lofx_snow_kernels);
    if (!create_pools(shadows) || !create_method(shadows)) {
        lofx_snow_shadows_destroy(shadows);
        return NULL;
    }
    return shadows;
}

static void free_drapes(lofx_snow_shadows *shadows) {
    for (int i = 0; shadows->drapes && i < shadows->desc.max_lamps; i++) {
        lofx_snow_drape_free(shadows->ctx, &shadows->drapes[i]);
    }
    lofx_free(shadows->ctx, shadows->drapes);
    lofx_tracer_free(shadows->ctx, &shadows->tracer);
    shadows->drapes = NULL;
    shadows->tracer = (lofx_beam_tracer){0};
}

static bool create_drapes(lofx_snow_shadows *shadows) {
    lofx_context *ctx = shadows->ctx;
    const lofx_snow_shadows_desc *desc = &shadows->desc;
    shadows->drapes = lofx_alloc(ctx, (size_t)desc->max_lamps, sizeof(snow_drape));
    bool made = shadows->drapes &&
                lofx_welder_create(ctx, &shadows->tracer.welder, desc->max_vertices) &&
                lofx_tracer_expect_level(ctx, &shadows->tracer);
    for (int i = 0; made && i < desc->max_lamps; i++) {
        made = lofx_snow_drape_create(ctx, &shadows->drapes[i], desc->max_vertices);
    }
    if (!made) {
        free_drapes(shadows);
    }
    return made;
}

lofx_result lofx_snow_shadows_set_level(lofx_snow_shadows *shadows, const lofx_level *level) {
    if (level && !shadows->drapes && !create_drapes(shadows)) {
        return lofx_last_result(shadows->ctx);
    }
    if (level != shadows->terrain.level) {
        shadows->terrain.level = level;
        for (int i = 0; i < shadows->desc.max_lamps; i++) {
            shadows->pools[i].drape = level ? &shadows->drapes[i] : NULL;
        }
        lofx_snow_shadows_ground_changed(shadows);
    }
    return LOFX_OK;
}

void lofx_snow_shadows_destroy(lofx_snow_shadows *shadows) {
    if (!shadows) {
        return;
    }
    free_drapes(shadows);
    for (int i = 0; shadows->pools && i < shadows->desc.max_lamps; i++) {
        lofx_mesh_destroy(shadows->pools[i].mesh);
    }
    for (int i = 0; shadows->frames && i < shadows->desc.baked_frames; i++) {
        lofx_texture_destroy(shadows->frames[i]);
    }
    lofx_texture_destroy(shadows->blob);
    lofx_texture_destroy(shadows->buffer);
    lofx_program_destroy(shadows->program);
    lofx_free(shadows->ctx, shadows->frames);
    lofx_free(shadows->ctx, shadows->node_uvs);
    lofx_free(shadows->ctx, shadows->quad_indices);
    lofx_free(shadows->ctx, shadows->pools);
    lofx_free(shadows->ctx, shadows);
}

/* ---- New parameters and snapshots ---- */

const lofx_snow_shadows_desc *lofx_snow_shadows_get_desc(const lofx_snow_shadows *shadows) {
    return &shadows->desc;
}

static void apply(lofx_snow_shadows *shadows, const lofx_snow_shadows_desc *desc) {
    const bool bakes = shadows->frames && !bakes_alike(&shadows->desc, desc);
    const bool respans = shadows->terrain.level && (desc->range != shadows->desc.range ||
                                                    desc->clearance != shadows->desc.clearance);
    shadows->desc = *desc;
    for (int i = 0; bakes && i < desc->baked_frames; i++) {
        bake_frame(shadows, i);
    }
    if (lofx_snow_follow_desc(shadows) || respans) {
        lofx_snow_shadows_ground_changed(shadows);
    } else {
        lofx_snow_relight(shadows);
    }
}

lofx_result lofx_snow_shadows_set(lofx_snow_shadows *shadows, const lofx_snow_shadows_desc *desc) {
    const lofx_result result = check_desc(shadows->ctx, &shadows->desc, desc);
    if (result == LOFX_OK) {
        apply(shadows, desc);
    }
    return result;
}

void lofx_snow_shadows_snapshot(lofx_snow_shadows *shadows, lofx_archive *archive) {
    lofx_snow_shadows_desc desc = shadows->desc;
    ARCHIVE_VALUE(archive, desc);
    if (archive->restoring) {
        shadows->pool_count = 0; /* the pools follow whole, so none need be raycast */
        apply(shadows, &desc);
    }
    if (!archive->restoring) {
        lofx_snow_follow_level(shadows); /* so that what is saved does not depend on drawing */
    }
    ARCHIVE_VALUE(archive, shadows->cycles);
    ARCHIVE_VALUE(archive, shadows->seconds);
    ARCHIVE_VALUE(archive, shadows->quality);
    ARCHIVE_VALUE(archive, shadows->wind);
    ARCHIVE_VALUE(archive, shadows->smoothed_wind);
    ARCHIVE_VALUE(archive, shadows->pool_count);
    for (int i = 0; i < shadows->pool_count; i++) {
        snow_pool *pool = &shadows->pools[i];
        if (lofx_snow_pool_snapshot(pool, archive) && pool->drape) {
            pool->drape->cache.version = 0; /* like no level's */
        }
    }
    if (archive->restoring) {
        lofx_snow_follow_level(shadows);
    }
}
