/* Spells and glints. Most are sharp lines in a faint halo, which reads as glowing with no bloom. */
#include "paint.h"

#include <stdbool.h>

static float to_segment(float x, float y, float from_x, float from_y, float to_x, float to_y) {
    const float dx = to_x - from_x;
    const float dy = to_y - from_y;
    const float along = saturate(((x - from_x) * dx + (y - from_y) * dy) / (dx * dx + dy * dy));
    return hypotf(x - from_x - along * dx, y - from_y - along * dy);
}

/* The distance to a made-up letter, one unit in half-height: a stem, a bar, and a loop or a hook.
 */
static float to_rune(float x, float y, int letter) {
    const float u = letter & 1 ? x : -x;
    const float v = letter & 2 ? y : -y;
    const float stem = letter % 3 ? -0.6f : 0.6f;
    const float bar = letter % 5 < 2 ? -1 : -0.55f;
    const bool open = letter % 7 < 4 && u * stem < 0 && v < 0.4f;
    const float loop = open ? 9 : fabsf(hypotf(u, v - 0.4f) - 0.6f);
    return fminf(loop, fminf(to_segment(u, v, stem, -1, stem, 0.4f),
                             to_segment(u, v, -0.7f, bar, 0.7f, bar)));
}

/* A band of letters between rings, round three squares that make a twelve-pointed star. */
texel paint_runes(float x, float y, int frame) {
    (void)frame;
    const float radius = hypotf(x, y);
    const float angle = atan2f(y, x) + PI;
    const float step = 2 * PI / 20;
    const float along = (fmodf(angle, step) - step / 2) * radius;
    float line = 0.062f * to_rune(along / 0.062f, (radius - 0.8f) / 0.062f, (int)(angle / step));
    line = fminf(line, fabsf(radius - 0.93f) - 0.006f);
    line = fminf(line, fminf(fabsf(radius - 0.67f), fabsf(radius - 0.3f)));
    for (int square = 0; square < 3 && radius < 0.67f; square++) {
        const float to_side = remainderf(angle + (float)square * PI / 6, PI / 2);
        line = fminf(line, fabsf(radius * cosf(to_side) - 0.67f * sqrtf(0.5f)) + 0.003f);
    }
    return white((ramp(0.017f, 0.006f, line) + 0.25f * bell(line, 0.04f)) * ramp(1, 0.96f, radius));
}

/* Spiral arms, which seem to draw inward when the sprite spins counter-clockwise. */
texel paint_swirl(float x, float y, int frame) {
    (void)frame;
    const float radius = hypotf(x, y);
    const float wound = atan2f(y, x) - 2.3f * logf(radius + 0.08f);
    const float strands = fractal(2.4f * cosf(wound), 2.4f * sinf(wound), radius * 1.4f, 3);
    const float arms = ramp(-0.55f, 1.15f, 0.75f * sinf(3 * wound) + 0.85f * strands);
    return white(mix(0.08f, 1, arms) * ramp(1, 0.62f, radius) * ramp(0, 0.3f, radius));
}

/* A thin ring with a streaked wake inside it. */
texel paint_shock(float x, float y, int frame) {
    (void)frame;
    const float radius = hypotf(x, y);
    const float angle = atan2f(y, x);
    const float rays = fractal(6 * cosf(angle), 6 * sinf(angle), radius, 2);
    const float wake = ramp(0.45f, 1, radius + 0.08f * rays);
    return white((0.5f * wake * wake + bell(radius - 0.92f, 0.035f)) * ramp(0.99f, 0.93f, radius));
}

static float spike(float along, float across) {
    const float left = saturate(1 - fabsf(along));
    return bell(across, 0.025f + 0.15f * left * left * left) * ramp(0, 0.5f, left);
}

/* A star with four points, and one with four shorter ones between them. */
texel paint_twinkle(float x, float y, int frame) {
    const float cross = fmaxf(spike(x, y), spike(y, x));
    const float u = 1.25f * (x + y);
    const float v = 1.25f * (x - y);
    const float between = (float)frame * fmaxf(spike(u, v), spike(v, u));
    const float radius = hypotf(x, y);
    return white(fmaxf(cross, between) + 0.6f * bell(radius, 0.2f) + 0.2f * ramp(0.75f, 0, radius));
}

/* Its darker rim keeps it legible against a bright sky. */
texel paint_plus(float x, float y, int frame) {
    (void)frame;
    const float along = fmaxf(fmaxf(fabsf(x), fabsf(y)) - 0.6f, 0);
    const float across = fmaxf(fminf(fabsf(x), fabsf(y)) - 0.12f, 0);
    const float out = hypotf(along, across);
    return (texel){mix(1, 0.62f, ramp(0.06f, 0.12f, out)),
                   mix(0.3f * ramp(0.4f, 0.1f, out), 1, ramp(0.19f, 0.15f, out))};
}

/* A shaft of light that stands on the bottom. */
texel paint_ray(float x, float y, int frame) {
    (void)frame;
    return white(bell(x, 0.5f) * ramp(1, 0.7f, fabsf(x)) * ramp(1, -0.8f, y) * ramp(-1, -0.85f, y));
}
