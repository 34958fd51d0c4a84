#include "demos/materials.h"

#include "maths.h"
#include "report.h"

#include <stdlib.h>

enum { SIDE = 256 };

/* Blocks laid in rows, each shifted from the last. With no rows, there is only the grain. */
typedef struct pattern {
    float tile;
    int columns, rows;
    float joint; /* in texels */
    float joint_shade, variety, grain;
} pattern;

static const pattern patterns[MATERIALS] = {
    [ASHLAR] = {2.8f, 4, 8, 1.6f, 0.5f, 0.26f, 0.3f},
    [BRICK] = {2.6f, 8, 16, 1.3f, 0.55f, 0.4f, 0.22f},
    [PLANKS] = {2, 1, 8, 1.4f, 0.35f, 0.3f, 0.3f},
    [SNOWFIELD] = {3.7f, .grain = 0.17f},
    [PLAIN] = {.tile = 1},
    [UNLIT] = {.tile = 1},
};

float material_tile(material made_of) { return patterns[made_of].tile; }

/* From 0 to 1. */
static float random_at(int x, int y) {
    uint32_t bits = (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca77U + 1;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (float)(bits >> 8) * 0x1p-24f;
}

/* Value noise in four octaves, which tiles. */
static float grain_at(int x, int y) {
    float sum = 0;
    for (int cell = 32, octave = 0; octave < 4; cell /= 2 + octave % 2 * 2, octave++) {
        float rows[2];
        for (int i = 0; i < 2; i++) {
            const int row = (y / cell + i) % (SIDE / cell) + SIDE * octave;
            rows[i] =
                glm_lerp(random_at(x / cell, row), random_at((x / cell + 1) % (SIDE / cell), row),
                         glm_smooth((float)(x % cell) / (float)cell));
        }
        sum += glm_lerp(rows[0], rows[1], glm_smooth((float)(y % cell) / (float)cell)) / 4;
    }
    return sum;
}

static vec3s texel_at(const pattern *laid, int x, int y) {
    const float grain = 1 - laid->grain * grain_at(x, y);
    if (laid->rows == 0) {
        return xyz(grain, grain, (1 + grain) / 2);
    }
    const int width = SIDE / laid->columns;
    const int height = SIDE / laid->rows;
    const int row = y / height;
    const int along = x + row * width / 2 + (int)(random_at(row, -1) * (float)width / 4);
    const int column = along / width % laid->columns;
    const float across = (float)(along % width) + 0.5f;
    const float down = (float)(y % height) + 0.5f;
    const float inset =
        fminf(fminf(across, (float)width - across), fminf(down, (float)height - down));
    const float block = 1 - laid->variety * random_at(column, row);
    const float bevel = 1.08f - 0.16f * down / (float)height;
    const float shade = grain * glm_lerp(laid->joint_shade, block * bevel,
                                         glm_smoothstep(0.2f, laid->joint, inset));
    const float warmth = 0.1f * (random_at(row, column + SIDE) - 0.5f);
    return glms_vec3_scale(xyz(1 + warmth, 1, 1 - warmth), 1.15f * shade);
}

static lofx_texture *paint(lofx_context *ctx, material made_of) {
    const uint64_t key = 0x6d6174657200 + (uint64_t)made_of; /* "mater" */
    lofx_texture *painted = lofx_texture_find(ctx, key);
    if (painted) {
        return painted;
    }
    lofx_rgba8 *texels = calloc((size_t)SIDE * SIDE, sizeof *texels);
    if (!texels) {
        report("out of memory for a texture");
        return NULL;
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        texels[i] = to_rgba8(texel_at(&patterns[made_of], i % SIDE, i / SIDE), 1);
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = desc.height = SIDE;
    desc.pixels = &texels->r;
    desc.key = key;
    painted = lofx_texture_create(ctx, &desc);
    free(texels);
    return painted;
}

bool materials_create(lofx_context *ctx, lofx_texture *textures[MATERIALS]) {
    for (int i = 0; i < PLAIN; i++) {
        textures[i] = paint(ctx, (material)i);
        if (!textures[i]) {
            return false;
        }
    }
    return true;
}

void materials_destroy(lofx_texture *textures[MATERIALS]) {
    for (int i = 0; i < PLAIN; i++) {
        lofx_texture_destroy(textures[i]);
    }
}
