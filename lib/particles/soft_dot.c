/* The default sprite: white, fading smoothly to nothing just inside its edge. */
#include "core/vector.h"
#include "particles/effect.h"

#include <string.h>

enum { SIDE = 32 };

static const uint64_t soft_dot_key = 0x736f667420646f74; /* "soft dot" */

lofx_texture *soft_dot(lofx_context *ctx) {
    lofx_texture *existing = lofx_texture_find(ctx, soft_dot_key);
    if (existing) {
        return existing;
    }
    uint8_t pixels[SIDE][SIDE][4];
    const float middle = (SIDE - 1) / 2.0f;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const lofx_vec3 offset = v3((float)x / middle - 1, (float)y / middle - 1, 0);
            const float inside = f_max(1 - v3_dot(offset, offset), 0);
            memset(pixels[y][x], (int)lrintf(inside * inside * 255), 4);
        }
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = desc.height = SIDE;
    desc.pixels = (const uint8_t *)pixels;
    desc.premultiplied = true;
    desc.key = soft_dot_key;
    return lofx_texture_create(ctx, &desc);
}
