/* Paints the atlas that the presets share, and prints each sprite's region. */
#include "paint.h"

#include <stdint.h>
#include <stdio.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

enum { SIDE = 512, CHANNELS = 2, SAMPLES = 2 };

/* A grid of frames. Each frame is `width` by `height` texels, of which `padding` at every edge
   stay clear, so that mipmaps mix no neighbours. Streaks are padded outside their regions. */
typedef struct sprite {
    const char *name;
    painter *paint;
    int left, top, width, height, columns, rows, padding;
} sprite;

/* clang-format off */
static const sprite sprites[] = {
    {"smoke",     paint_smoke,       0,   0, 128, 128, 2, 2, 4},
    {"flame",     paint_flame,     256,   0,  64,  64, FLIPBOOK_SIDE, FLIPBOOK_SIDE, 2},
    {"fireball",  paint_fireball,    0, 256,  64,  64, FLIPBOOK_SIDE, FLIPBOOK_SIDE, 2},
    {"star",      paint_star,      256, 256,  64,  64, 2, 1, 2},
    {"glow",      paint_glow,      384, 256,  64,  64, 1, 1, 2},
    {"ring",      paint_ring,      448, 256,  64,  64, 1, 1, 2},
    {"jet",       paint_jet,       256, 320,  64,  96, 2, 1, 2},
    {"spray",     paint_spray,     384, 320,  64,  96, 2, 1, 2},
    {"snowflake", paint_snowflake, 256, 432,  32,  32, 2, 2, 2},
    {"chip",      paint_chip,      336, 432,  32,  32, 2, 2, 2},
    {"dot",       paint_dot,       416, 432,  16,  16, 1, 1, 1},
    {"droplet",   paint_droplet,   464, 432,  16,  16, 1, 1, 1},
    {"spark",     paint_spark,     416, 464,   8,  32, 1, 1, 0},
    {"tracer",    paint_tracer,    448, 464,   8,  32, 1, 1, 0},
    {"rain",      paint_rain,      480, 464,   8,  32, 1, 1, 0},
};
/* clang-format on */

static uint8_t to_byte(float value) { return (uint8_t)lroundf(255 * value); }

/* Where sample `index` of texel `at` lies, from -1 to 1 across `size` texels. */
static float sample_position(int at, int index, int size) {
    return ((float)at + ((float)index + 0.5f) / SAMPLES) * 2 / (float)size - 1;
}

static void paint_texel(const sprite *s, int frame, int x, int y, uint8_t *out) {
    float light = 0;
    float cover = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        const texel sample =
            s->paint(sample_position(x, i % SAMPLES, s->width - 2 * s->padding),
                     -sample_position(y, i / SAMPLES, s->height - 2 * s->padding), frame);
        light += saturate(sample.grey) * saturate(sample.alpha);
        cover += saturate(sample.alpha);
    }
    out[1] = to_byte(cover / (SAMPLES * SAMPLES));
    out[0] = out[1] ? to_byte(light / cover) : 0;
}

static void paint_frame(const sprite *s, int frame, uint8_t atlas[SIDE][SIDE][CHANNELS]) {
    const int left = s->left + frame % s->columns * s->width + s->padding;
    const int top = s->top + frame / s->columns * s->height + s->padding;
    for (int y = 0; y < s->height - 2 * s->padding; y++) {
        for (int x = 0; x < s->width - 2 * s->padding; x++) {
            paint_texel(s, frame, x, y, atlas[top + y][left + x]);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: lofx-atlas OUT.png\n", stderr);
        return 2;
    }
    static uint8_t atlas[SIDE][SIDE][CHANNELS];
    for (const sprite *s = sprites; s < sprites + sizeof sprites / sizeof *sprites; s++) {
        for (int frame = 0; frame < s->columns * s->rows; frame++) {
            paint_frame(s, frame, atlas);
        }
        printf("%-10s [%g, %g, %g, %g], %d by %d\n", s->name, (double)s->left / SIDE,
               (double)s->top / SIDE, (double)(s->width * s->columns) / SIDE,
               (double)(s->height * s->rows) / SIDE, s->columns, s->rows);
    }
    if (!stbi_write_png(argv[1], SIDE, SIDE, CHANNELS, atlas, 0)) {
        perror(argv[1]);
        return 1;
    }
    return 0;
}
