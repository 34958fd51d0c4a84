/* Takes all the memory, and makes what the chosen method draws with. */
#include "snow_shadows/draw.h"

#include "draw/surface.h"
#include "draw/texture.h"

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
    return lofx_snow_paint_blot(shadows);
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
        return lofx_snow_bake(shadows);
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
    lofx_texture_destroy(shadows->blot);
    lofx_texture_destroy(shadows->buffer);
    lofx_program_destroy(shadows->program);
    lofx_free(shadows->ctx, shadows->frames);
    lofx_free(shadows->ctx, shadows->node_uvs);
    lofx_free(shadows->ctx, shadows->quad_indices);
    lofx_free(shadows->ctx, shadows->pools);
    lofx_free(shadows->ctx, shadows);
}
