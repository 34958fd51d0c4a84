#include "particles/own_colors.h"

static void multiply(lofx_lanes *colors, int lane, lofx_color by) {
    const float channels[4] = {by.r, by.g, by.b, by.a};
    for (int c = 0; c < 4; c++) {
        colors[c][lane] = f_flush(colors[c][lane] * channels[c]);
    }
}

void lofx_apply_own_colors(const lofx_emitter *emitter, const lofx_block *block, int count,
                           lofx_lanes *colors) {
    const lofx_emitter_desc *desc = emitter->desc;
    const uint32_t stream = random_stream(RANDOM_PALETTE);
    for (int i = 0; desc->palette_count > 0 && i < count; i++) {
        const uint32_t random = block->seed[i] * stream >> 8;
        multiply(colors, i, desc->palette[random * (uint32_t)desc->palette_count >> 24].color);
    }
    for (int i = 0; emitter->pixels && i < count; i++) {
        const lofx_rgba8 c = pixel_of_seed(emitter->pixels, block->seed[i])->color;
        multiply(
            colors, i,
            (lofx_color){(float)c.r / 255, (float)c.g / 255, (float)c.b / 255, (float)c.a / 255});
    }
}
