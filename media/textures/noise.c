#include "paint.h"

#include <stdint.h>

static uint32_t hash(int a, int b, int c) {
    uint32_t h = (uint32_t)a * 0x9e3779b1u + (uint32_t)b * 0x85ebca77u + (uint32_t)c * 0xc2b2ae3du;
    h = (h ^ h >> 15 ^ 0x5bd1e995u) * 0x2c1b3c6du;
    h = (h ^ h >> 12) * 0x297a2d39u;
    return h ^ h >> 15;
}

float random_at(int a, int b, int c) { return (float)(hash(a, b, c) >> 8) / (1 << 24); }

/* Each lattice point has a random slope, and the eight round a point are blended. */
float noise(float x, float y, float z) {
    const float point[3] = {x, y, z};
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int lattice[3];
        for (int axis = 0; axis < 3; axis++) {
            lattice[axis] = (int)floorf(point[axis]) + (corner >> axis & 1);
        }
        const uint32_t slopes = hash(lattice[0], lattice[1], lattice[2]);
        float height = 0;
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            const float offset = point[axis] - (float)lattice[axis];
            const float near = 1 - fabsf(offset);
            height += offset * ((float)(slopes >> 8 * axis & 255) / 64 - 2);
            weight *= near * near * (3 - 2 * near);
        }
        sum += height * weight;
    }
    return sum;
}

/* Each octave is shifted, or all of them would be zero at the same lattice points. */
static float octave(float x, float y, float z, int index) {
    const float scale = (float)(1 << index);
    const float shift = 7.37f * (float)(index + 1);
    return noise(x * scale + shift, y * scale - shift, z * scale + shift) / scale;
}

float fractal(float x, float y, float z, int octaves) {
    float sum = 0;
    for (int i = 0; i < octaves; i++) {
        sum += octave(x, y, z, i);
    }
    return sum;
}

float billows(float x, float y, float z, int octaves) {
    float sum = 0;
    for (int i = 0; i < octaves; i++) {
        sum += fabsf(octave(x, y, z, i));
    }
    return sum;
}
