/* Pixel art: every texel is solid or clear, and one of three greys. */
#include "paint.h"

/* The middle of the texel that a point is in. */
static float snap(float at, float side) { return (floorf(at * side / 2) + 0.5f) * 2 / side; }

/* Balls round the centre, which swell, part, and are then eaten away from the inside. */
static texel burst(float x, float y, int frame, int balls, float size) {
    static const float spreads[PIXEL_FRAMES] = {0.1f,  0.27f, 0.4f,  0.47f,
                                                0.53f, 0.6f,  0.67f, 0.74f};
    static const float radii[PIXEL_FRAMES] = {0.26f, 0.36f, 0.42f, 0.4f, 0.35f, 0.27f, 0.18f, 0.1f};
    static const float holes[PIXEL_FRAMES] = {0, 0, 0, 0, 0.3f, 0.5f, 0.62f, 0.66f};
    texel result = {0, 0};
    for (int i = 0; i <= balls; i++) {
        const float angle = ((float)i + 0.6f * random_at(balls, i, 12)) * 2 * PI / (float)balls;
        const float out = i < balls ? spreads[frame] : 0;
        const float radius = size * radii[frame] * mix(0.72f, 1.05f, random_at(balls, i, 13));
        const float u = (x - out * cosf(angle)) / radius;
        const float v = (y - out * sinf(angle)) / radius;
        if (hypotf(u, v) < 1 && (i < balls || frame < 4)) {
            const float from_light = hypotf(u + 0.22f, v - 0.3f) + 0.06f * (float)(frame - 2);
            result = (texel){from_light < 0.68f ? 1 : from_light < 1.05f ? 0.8f : 0.55f, 1};
        }
    }
    return hypotf(x, y + 0.06f) < holes[frame] ? (texel){0, 0} : result;
}

texel paint_pixel_blast(float x, float y, int frame) {
    return burst(snap(x, PIXEL_BLAST_SIDE), snap(y, PIXEL_BLAST_SIDE), frame, 7, 1.1f);
}

texel paint_pixel_puff(float x, float y, int frame) {
    return burst(snap(x, PIXEL_PUFF_SIDE) * 1.1f, snap(y, PIXEL_PUFF_SIDE) * 1.1f, frame, 4, 1.35f);
}

texel paint_solid(float x, float y, int frame) {
    (void)x;
    (void)y;
    (void)frame;
    return white(1);
}
