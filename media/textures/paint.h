/* Each sprite is a function of a point in its cell: x runs right and y up, both from -1 to 1. */
#ifndef MEDIA_PAINT_H
#define MEDIA_PAINT_H

#include <math.h>
#include <stdint.h>

#define PI 3.14159265f

/* Sprites are grey, because a particle's colour multiplies them. */
typedef struct texel {
    float grey, alpha;
} texel;

typedef texel painter(float x, float y, int frame);

painter paint_glow, paint_dot, paint_ring, paint_droplet, paint_snowflake, paint_chip;
painter paint_spark, paint_tracer, paint_rain, paint_star, paint_jet, paint_spray;
painter paint_smoke, paint_fireball, paint_flame, paint_dust, paint_fog;
painter paint_beam, paint_bolt, paint_plasma, paint_vapor, paint_slash, paint_trail;
painter paint_runes, paint_swirl, paint_shock, paint_twinkle, paint_plus, paint_ray;
painter paint_splat, paint_drop, paint_bubble, paint_pop;
painter paint_leaf, paint_paper, paint_coin;
painter paint_pixel_blast, paint_pixel_puff, paint_solid;

enum { POP_FRAMES = 4, PIXEL_FRAMES = 8, PIXEL_BLAST_SIDE = 32, PIXEL_PUFF_SIDE = 16 };

enum { FLIPBOOK_SIDE = 4, FLIPBOOK_FRAMES = FLIPBOOK_SIDE * FLIPBOOK_SIDE };

enum { PIXEL_ART_SIDE = 256 };

/* Fills in the opaque pixels of a clear RGBA image. */
void paint_pixel_art(uint8_t image[PIXEL_ART_SIDE][PIXEL_ART_SIDE][4]);

/* From 0 to 1, and always the same for the same arguments. */
float random_at(int a, int b, int c);

/* Smooth noise, from about -1 to 1, with features one unit wide. */
float noise(float x, float y, float z);

/* Octaves of noise, each half as wide and half as strong as the last. */
float fractal(float x, float y, float z, int octaves);

/* The same, folded so that it has round bumps and sharp creases; from 0 to about 1. */
float billows(float x, float y, float z, int octaves);

static inline texel white(float alpha) { return (texel){1, alpha}; }

static inline float saturate(float value) { return fminf(fmaxf(value, 0), 1); }

static inline float mix(float from, float to, float share) { return from + (to - from) * share; }

/* Eases from 0 at `from` to 1 at `to`, which may be the smaller. */
static inline float ramp(float from, float to, float value) {
    const float t = saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static inline float bell(float distance, float width) {
    return expf(-distance * distance / (width * width));
}

#endif
