/* Textures for beams and trails: x runs across the strip, and its head is at the top. */
#include "paint.h"

/* Noise that is the same at both ends, because it goes round a cylinder. */
static float tiling_noise(float across, float y, float radius, int octaves) {
    return fractal(across, radius * cosf(PI * y), radius * sinf(PI * y), octaves);
}

/* Keeps each side clear of the next strip. */
static float within_sides(float x) { return ramp(0.92f, 0.6f, fabsf(x)); }

/* A solid core in a halo that pulses gently, so that scrolling shows. */
texel paint_beam(float x, float y, int frame) {
    (void)frame;
    const float pulse = tiling_noise(0.5f, y, 0.6f, 2);
    const float core = ramp(0.3f, 0.12f, fabsf(x) - 0.04f * pulse);
    return white(mix((0.62f + 0.18f * pulse) * bell(x, 0.52f), 1, core) * within_sides(x));
}

/* A thin filament that trembles inside a wide, faint halo. */
texel paint_bolt(float x, float y, int frame) {
    (void)frame;
    const float off = x - 0.09f * tiling_noise(3.5f, y, 1.1f, 3);
    return white((bell(off, 0.15f) + 0.42f * bell(x, 0.52f)) * within_sides(x));
}

/* Strands of energy that wind round each other. */
texel paint_plasma(float x, float y, int frame) {
    (void)frame;
    float light = 0.22f * bell(x, 0.55f);
    for (int i = 0; i < 3; i++) {
        const float phase = PI * y * (float)(1 + i % 2) + 2.1f * (float)i;
        const float middle = 0.42f * sinf(phase) + 0.16f * tiling_noise(5 * (float)i, y, 0.8f, 2);
        light += (0.62f + 0.33f * cosf(phase)) * bell(x - middle, 0.12f);
    }
    return white(light * within_sides(x));
}

/* A rope of smoke. */
texel paint_vapor(float x, float y, int frame) {
    (void)frame;
    const float lumps = tiling_noise(x * 1.3f, y, 1.1f, 3);
    return (texel){0.88f + 0.16f * lumps, ramp(0.85f, 0.05f, fabsf(x) - 0.3f * lumps) *
                                              (0.85f + 0.3f * lumps) * within_sides(x)};
}

/* The wake of a blade whose tip is on the right: a bright edge, and streaks that run out. */
texel paint_slash(float x, float y, int frame) {
    (void)frame;
    const float age = saturate((1 - y) / 2);
    const float out = (x + 1) / 2;
    const float streaks = fractal(x * 6.5f, y * 0.35f, 1.5f, 2);
    const float inner = mix(0.02f, 0.82f, powf(age, 0.75f));
    const float body = ramp(inner - 0.1f, inner + 0.42f, out + 0.16f * streaks);
    const float edge = bell(x - 0.82f, 0.08f);
    return white((body * (0.72f + 0.3f * streaks) + 0.7f * edge) * ramp(0.95f, 0.87f, x) *
                 ramp(-0.95f, -0.7f, x) * ramp(1, 0.55f, age));
}

/* A comet's tail: solid at the head, then narrower and fainter. */
texel paint_trail(float x, float y, int frame) {
    (void)frame;
    const float age = saturate((1 - y) / 2);
    const float streaks = fractal(x * 3, y * 1.2f, 6.5f, 2);
    return white(1.25f * bell(x, mix(0.52f, 0.3f, age)) * (1 + 0.6f * age * streaks) *
                 ramp(1, 0.1f, age) * within_sides(x));
}
