/* The shadows' parameters, the textures that are painted from them, and creation. */
#include "snow_shadows/draw.h"

#include "core/params.h"
#include "core/random.h"
#include "draw/texture.h"

#include <string.h>

/* ---- Parameters ---- */

#define LOFX_OWNER lofx_snow_shadows_desc
static const lofx_param rows[] = {
    LOFX_CHOICE(method, "How the shadows reach the ground", "sprites", "buffer", "baked"),
    LOFX_NUMBERS(INT, count, 1, LOFX_MAX_COMMAND_QUADS, "The most shadows under one lamp", 400),
    LOFX_NUMBERS(INT, max_lamps, 1, 256, "The most lamps", 8),
    LOFX_NUMBERS(RANGE, lifetime, 0.1f, 60, "Seconds that a shadow lives", 1.4f, 2),
    LOFX_NUMBERS(RANGE, start, 0, 1, "How far out it is born, over the cone's radius", 0.8f, 1),
    LOFX_NUMBERS(FLOAT, center, 0, 0.5f,
                 "The radius of the area in which it ends, over the cone's radius", 0.22f),
    LOFX_NUMBERS(FLOAT, wander, 0, 1, "How far it strays sideways, over its journey's length",
                 0.14f),
    LOFX_NUMBERS(FLOAT, surge, 0, 1, "How far it runs ahead or drops back, likewise", 0.15f),
    LOFX_NUMBERS(INT, turns, 1, 64, "The pieces of its spline", 7),
    LOFX_NUMBERS(RANGE, radius, 0.001f, 0.2f, "Its radius at birth, over the cone's", 0.014f,
                 0.03f),
    LOFX_NUMBERS(FLOAT, growth, 1, 8, "Its last radius over its first", 2.6f),
    LOFX_NUMBERS(RANGE, opacity, 0, 1, "The most of the lamp's light that it takes", 0.25f, 0.55f),
    LOFX_NUMBERS(FLOAT, drift, 0, 60, "Seconds of wind by which the centre area moves", 0.4f),
    LOFX_NUMBERS(FLOAT, buffer_scale, 0.05f, 1, "The buffer's sides over the viewport's", 0.5f),
    LOFX_NUMBERS(INT, baked_size, 16, 512, "The side of a baked frame, a power of two", 128),
    LOFX_NUMBERS(INT, baked_frames, 2, 256, "Frames in the loop, which is the longest lifetime",
                 64),
    LOFX_NUMBERS(VEC3, up, -LOFX_FAR, LOFX_FAR, "The world's up axis", 0, 1, 0),
    LOFX_NUMBERS(FLOAT, ground_height, -LOFX_FAR, LOFX_FAR,
                 "The height of a level ground, when the game gives no callback", 0),
    LOFX_NUMBERS(FLOAT, lift, 0, 1000, "How far above the ground the shadows are drawn", 0.02f),
};
static const lofx_param_table table = LOFX_TABLE(rows);

const lofx_param_table *lofx_snow_shadows_params(void) { return &table; }

lofx_snow_shadows_desc lofx_snow_shadows_defaults(void) {
    lofx_snow_shadows_desc desc;
    lofx_params_reset(&table, &desc);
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

/* ---- Creation ---- */

static lofx_result check_desc(lofx_context *ctx, const lofx_snow_shadows_desc *desc) {
    if (lofx_params_check(ctx, lofx_snow_shadows_params(), desc, "snow_shadows") != LOFX_OK) {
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
        check_desc(ctx, &chosen) == LOFX_OK ? lofx_alloc(ctx, 1, sizeof *shadows) : NULL;
    if (!shadows) {
        return NULL;
    }
    shadows->ctx = ctx;
    shadows->desc = chosen;
    shadows->quality = ctx->quality;
    shadows->desc.up = v3_unit_or(chosen.up, v3(0, 1, 0));
    shadows->motion = LOFX_WIDE_PICK(ctx->desc.simd, lofx_snow_kernels);
    if (!create_pools(shadows) || !create_method(shadows)) {
        lofx_snow_shadows_destroy(shadows);
        return NULL;
    }
    return shadows;
}

void lofx_snow_shadows_destroy(lofx_snow_shadows *shadows) {
    if (!shadows) {
        return;
    }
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
