/* The part of the picture that a pond needs, so that no more is captured. */
#include "draw/clip.h"
#include "water/look.h"

/* A Mali-400 must load a tile before it can copy over only a part of it. */
enum { TILE = 16 };

static float highest(const lofx_water *water) {
    lofx_water_assets *assets = water->assets;
    if (!water->desc.flat && assets->measured_version != water->version) {
        assets->measured_version = water->version;
        assets->highest = water->kernels->highest(&water->field);
    }
    return assets->highest;
}

typedef struct span {
    int from, to;
} span;

/* From -1..1 to whole tiles of pixels, with a pixel more on each side for filtering. */
static span to_tiles(float least, float most, int pixels) {
    const float half = (float)pixels / 2;
    const int from = (int)((f_clamp(least, -1, 1) + 1) * half) - 1;
    const int to = (int)((f_clamp(most, -1, 1) + 1) * half) + 2;
    return (span){i_max(from, 0) / TILE * TILE, i_min((to + TILE - 1) / TILE * TILE, pixels)};
}

/* The surface lies in a box, whose corners bound it on screen unless one is behind the eye. */
lofx_area lofx_water_footprint(const lofx_water *water, const float transform[16],
                               const lofx_camera *camera) {
    const lofx_water_desc *desc = &water->desc;
    const float height = highest(water);
    const float bend = desc->refraction * 128 / WATER_SLOPE_SCALE;
    const lofx_vec3 shift = {bend * (fabsf(transform[0]) + fabsf(transform[8])),
                             bend * (fabsf(transform[1]) + fabsf(transform[9])), 0};
    lofx_vec3 least = {1, 1, 0};
    lofx_vec3 most = {-1, -1, 0};
    unsigned all_outside = ~0U;
    int behind = 0;
    for (int i = 0; i < 8; i++) {
        const clip_point p =
            to_clip(transform, v3(i & 1 ? desc->width : 0, i & 2 ? height : -height,
                                  i & 4 ? desc->length : 0));
        all_outside &= clip_code(p, 4);
        behind += !(p.w > 1e-9f);
        const float per_w = 1 / f_max(p.w, 1e-9f);
        least = v3_min(least, v3_scale(v3_sub(v3(p.x, p.y, 0), shift), per_w));
        most = v3_max(most, v3_scale(v3_add(v3(p.x, p.y, 0), shift), per_w));
    }
    if (all_outside || behind == 8) {
        return (lofx_area){0};
    }
    if (behind) {
        return (lofx_area){0, 0, camera->width, camera->height};
    }
    const span across = to_tiles(least.x, most.x, camera->width);
    const span up = to_tiles(least.y, most.y, camera->height);
    return (lofx_area){across.from, camera->height - up.to, across.to - across.from,
                       up.to - up.from};
}
