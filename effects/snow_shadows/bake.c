/* Paints shadows into textures that span the disc. They are white, with the shadow as alpha. */
#include "snow_shadows/model.h"

#include "core/random.h"
#include "draw/texture.h"

#include <string.h>

enum { BLOT_TEXELS = 32 };

/* How much of the light a shadow stops, given the square of the distance from its middle over its
   radius. */
static float blot_profile(float square) {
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
            const float stopped = f_mix(texel[3], 255, opacity * blot_profile(dx * dx + dy * dy));
            memset(texel, (uint8_t)lrintf(stopped), 4);
        }
    }
}

bool lofx_snow_paint_blot(lofx_snow_shadows *shadows) {
    shadows->blot = lofx_texture_create_blank(shadows->ctx, BLOT_TEXELS, BLOT_TEXELS);
    if (shadows->blot) {
        stamp(shadows->blot, (disc_point){0, 0}, 1 - 1.0f / BLOT_TEXELS, 1);
    }
    return shadows->blot != NULL;
}

static void bake_frame(const lofx_snow_shadows *shadows, int frame) {
    const lofx_snow_shadows_desc *desc = &shadows->desc;
    const snow_moment moment = {.desc = desc,
                                .seed = hash_pair(desc->seed, 0),
                                .phase = (float)frame / (float)desc->baked_frames,
                                .loops = true,
                                .thinning = lofx_snow_thinning(desc, 1)};
    for (int first = 0; first < desc->count; first += BLOT_BLOCK) {
        blot_block blots;
        shadows->motion->find(&moment, first, &blots);
        for (int i = 0; i < i_min(desc->count - first, BLOT_BLOCK); i++) {
            stamp(shadows->frames[frame], (disc_point){blots.x[i], blots.y[i]}, blots.radius[i],
                  blots.opacity[i]);
        }
    }
}

bool lofx_snow_bake(lofx_snow_shadows *shadows) {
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
