/* Paints the atlases that the presets share, and prints each sprite's region. */
#include "paint.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

enum { SIDE = 512, CHANNELS = 2, SAMPLES = 2 };

/* A grid of frames. Each frame is `width` by `height` texels, of which `padding` at every edge
   stay clear, so that mipmaps mix no neighbours. Streaks are padded outside their regions.
   A padding below 0 paints that far above and below the region, so that a strip's ends are solid.
 */
typedef struct sprite {
    const char *name;
    painter *paint;
    int left, top, width, height, columns, rows, padding;
} sprite;

/* clang-format off */
static const sprite first[] = {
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
    {0},
};

static const sprite second[] = {
    {"runes",       paint_runes,         0,   0, 192, 192, 1, 1, 4},
    {"dust",        paint_dust,        192,   0,  96,  96, 2, 2, 4},
    {"swirl",       paint_swirl,       384,   0, 128, 128, 1, 1, 4},
    {"glow",        paint_glow,        384, 128,  64,  64, 1, 1, 2},
    {"coin",        paint_coin,        448, 128,  64,  64, 1, 1, 2},
    {"splat",       paint_splat,         0, 192,  64,  64, 2, 2, 2},
    {"shock",       paint_shock,       128, 192, 128, 128, 1, 1, 4},
    {"fog",         paint_fog,         256, 192, 128,  64, 1, 2, 2},
    {"leaf",        paint_leaf,        384, 192,  64,  64, 2, 2, 2},
    {"paper",       paint_paper,         0, 320,  32,  32, 4, 1, 3},
    {"drop",        paint_drop,        128, 320,  32,  32, 2, 1, 2},
    {"dot",         paint_dot,         192, 320,  32,  32, 1, 1, 2},
    {"spark",       paint_spark,       232, 328,  16,  48, 1, 1, 0},
    {"pop",         paint_pop,         256, 320,  64,  64, POP_FRAMES, 1, 2},
    {"beam",        paint_beam,          0, 368,  32, 128, 1, 1, -8},
    {"bolt",        paint_bolt,         32, 368,  32, 128, 1, 1, -8},
    {"plasma",      paint_plasma,       64, 368,  32, 128, 1, 1, -8},
    {"vapor",       paint_vapor,        96, 368,  32, 128, 1, 1, -8},
    {"slash",       paint_slash,       128, 368,  64, 128, 1, 1, -8},
    {"trail",       paint_trail,       192, 368,  32, 128, 1, 1, -8},
    {"solid",       paint_solid,       232, 400,  16,  16, 1, 1, -8},
    {"ray",         paint_ray,         224, 448,  32,  64, 1, 1, 2},
    {"bubble",      paint_bubble,      256, 384,  64,  64, 1, 1, 2},
    {"twinkle",     paint_twinkle,     320, 384,  64,  64, 2, 1, 2},
    {"plus",        paint_plus,        448, 384,  64,  64, 1, 1, 2},
    {"pixel_blast", paint_pixel_blast, 256, 448, PIXEL_BLAST_SIDE, PIXEL_BLAST_SIDE, PIXEL_FRAMES, 1, 0},
    {"pixel_puff",  paint_pixel_puff,  256, 488, PIXEL_PUFF_SIDE, PIXEL_PUFF_SIDE, PIXEL_FRAMES, 1, 0},
    {"chip",        paint_chip,        384, 480,  32,  32, 4, 1, 2},
    {0},
};
/* clang-format on */

static uint8_t to_byte(float value) { return (uint8_t)lroundf(255 * value); }

/* Where sample `index` of texel `at` lies, from -1 to 1 across `size` texels. */
static float sample_position(int at, int index, int size) {
    return ((float)at + ((float)index + 0.5f) / SAMPLES) * 2 / (float)size - 1;
}

static int inset(const sprite *s) { return s->padding > 0 ? s->padding : 0; }

static void paint_texel(const sprite *s, int frame, int x, int y, uint8_t *out) {
    float light = 0;
    float cover = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        const texel sample =
            s->paint(sample_position(x, i % SAMPLES, s->width - 2 * inset(s)),
                     -sample_position(y, i / SAMPLES, s->height - 2 * inset(s)), frame);
        light += saturate(sample.grey) * saturate(sample.alpha);
        cover += saturate(sample.alpha);
    }
    out[1] = to_byte(cover / (SAMPLES * SAMPLES));
    out[0] = out[1] ? to_byte(light / cover) : 0;
}

static void paint_frame(const sprite *s, int frame, uint8_t atlas[SIDE][SIDE][CHANNELS]) {
    const int left = s->left + frame % s->columns * s->width + inset(s);
    const int top = s->top + frame / s->columns * s->height + inset(s);
    const int overrun = inset(s) - s->padding;
    for (int y = -overrun; y < s->height - 2 * inset(s) + overrun; y++) {
        for (int x = 0; x < s->width - 2 * inset(s); x++) {
            paint_texel(s, frame, x, y, atlas[top + y][left + x]);
        }
    }
}

static bool save(const char *folder, const char *name, int side, int channels, const void *pixels) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (!stbi_write_png(path, side, side, channels, pixels, 0)) {
        perror(path);
        return false;
    }
    return true;
}

static bool paint_atlas(const sprite *sprites, const char *folder, const char *name) {
    static uint8_t atlas[SIDE][SIDE][CHANNELS];
    memset(atlas, 0, sizeof atlas);
    puts(name);
    for (const sprite *s = sprites; s->name; s++) {
        for (int frame = 0; frame < s->columns * s->rows; frame++) {
            paint_frame(s, frame, atlas);
        }
        printf("  %-11s [%.9g, %.9g, %.9g, %.9g], %d by %d\n", s->name, (double)s->left / SIDE,
               (double)s->top / SIDE, (double)(s->width * s->columns) / SIDE,
               (double)(s->height * s->rows) / SIDE, s->columns, s->rows);
    }
    return save(folder, name, SIDE, CHANNELS, atlas);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: lofx-atlas FOLDER\n", stderr);
        return 2;
    }
    static uint8_t pixel_art[PIXEL_ART_SIDE][PIXEL_ART_SIDE][4];
    paint_pixel_art(pixel_art);
    const bool painted = paint_atlas(first, argv[1], "atlas.png") &&
                         paint_atlas(second, argv[1], "atlas2.png") &&
                         save(argv[1], "pixel_art.png", PIXEL_ART_SIDE, 4, pixel_art);
    return painted ? 0 : 1;
}
