/* Smoke and fire. Smoke is a lit volume, which a ray crosses from front to back. */
#include "paint.h"

enum { RAY_STEPS = 28, SHADOW_STEPS = 4 };
#define RAY_STEP (2.0f / RAY_STEPS)

static float length3(float x, float y, float z) { return sqrtf(x * x + y * y + z * z); }

static float smoke_density(float x, float y, float z, int variant) {
    const float radius = length3(x, y, z);
    if (radius > 1) {
        return 0;
    }
    const float bumps = billows(x * 1.5f, y * 1.5f, z * 1.5f + 11 * (float)variant, 4);
    return 4.5f * ramp(0, 0.3f, 0.6f + 0.55f * bumps - radius) * ramp(1, 0.75f, radius);
}

/* The share of the light from above, and a little in front, that reaches a point. */
static float smoke_light(float x, float y, float z, int variant) {
    float depth = 0;
    for (int i = 1; i <= SHADOW_STEPS; i++) {
        const float along = 0.075f * (float)i;
        depth +=
            0.075f * smoke_density(x - 0.3f * along, y + 0.85f * along, z + 0.4f * along, variant);
    }
    return expf(-2.2f * depth);
}

texel paint_smoke(float x, float y, int frame) {
    float clear = 1;
    float light = 0;
    for (int i = 0; i < RAY_STEPS && clear > 0.01f; i++) {
        const float z = 1 - ((float)i + 0.5f) * RAY_STEP;
        const float absorbed = clear * (1 - expf(-smoke_density(x, y, z, frame) * RAY_STEP));
        if (absorbed > 0) {
            light += absorbed * mix(0.38f, 1.25f, smoke_light(x, y, z, frame));
            clear -= absorbed;
        }
    }
    const float alpha = 1 - clear;
    /* A frayed edge hides the sprite's outline when it is drawn faint and large. */
    const float wisps = fractal(x * 2.2f, y * 2.2f, 5 * (float)frame, 4);
    const float edge = ramp(1.02f, 0.3f, hypotf(x, y) + 0.22f * wisps);
    return (texel){alpha > 0 ? light / alpha : 1, alpha * edge};
}

/* A ball of rolling flame, which burns away to rags as the frames go by. */
texel paint_fireball(float x, float y, int frame) {
    const float age = (float)frame / (FLIPBOOK_FRAMES - 1);
    const float radius = hypotf(x, y);
    /* The pattern crowds toward the rim, as it would on a sphere, and spreads with age. */
    const float scale = mix(1.9f, 1.5f, age) * (1 + 0.15f * radius * radius);
    const float u = x * scale + 0.2f * noise(x * 2.2f, y * 2.2f, 3.5f + age);
    const float v = y * scale + 0.2f * noise(x * 2.2f, y * 2.2f, 9.5f + age);
    const float bumps = billows(u, v, 6.1f + 0.7f * age, 4);
    const float body = ramp(0, 0.35f, 0.78f + 0.3f * bumps - radius) * ramp(1, 0.85f, radius);
    const float unburnt = ramp(0, 0.6f, bumps + 0.6f - 1.05f * age);
    const float heat = 0.3f + 0.8f * bumps - 0.4f * radius * radius;
    return (texel){mix(0.35f, 1, heat), body * unburnt};
}

/* Noise that rises with `phase` and repeats when it reaches 1: two copies, cross-faded. */
static float rising_noise(float x, float y, float z, float phase) {
    const float rise = 2.4f;
    const float older = fractal(x, y - rise * phase, z, 3);
    const float newer = fractal(x, y - rise * (phase - 1), z, 3);
    return mix(older, newer, phase) / hypotf(phase, 1 - phase);
}

/* A teardrop, bent and torn more toward its tip. The frames loop. */
texel paint_flame(float x, float y, int frame) {
    const float phase = (float)frame / FLIPBOOK_FRAMES;
    const float height = (y + 1) / 2;
    const float bent = x + (0.08f + 0.42f * height) * rising_noise(x * 1.3f, y * 1.2f, 0.5f, phase);
    const float width = 0.95f * sqrtf(ramp(0, 0.35f, height)) * (1.02f - 0.85f * height);
    const float tears = rising_noise(bent * 2.8f, y * 1.1f, 5.5f, phase);
    const float fuel =
        1 - fabsf(bent) / fmaxf(width, 0.01f) + (0.9f * tears - 0.55f * height) * height;
    const float alpha = ramp(0, 0.22f, fuel) * mix(0.55f, 1, ramp(0.1f, 0.8f, fuel + 0.4f * tears));
    return (texel){1, alpha * ramp(0, 0.35f, height) * ramp(1, 0.8f, height)};
}

/* A heap of lobes, each lit from above, which frays at its edge. It is paler than smoke. */
texel paint_dust(float x, float y, int frame) {
    const float seed = 7.7f * (float)frame;
    const float fine = billows(x * 2.4f, y * 2.4f, seed, 4);
    const float slope = fine - billows(x * 2.4f - 0.05f, y * 2.4f + 0.14f, seed, 4);
    float cover = 0;
    float light = 0;
    for (int i = 0; i < 12; i++) {
        const float out = 0.5f * sqrtf(1 - (float)i / 12);
        const float angle = 2.4f * (float)i + seed + random_at(frame, i, 4);
        const float radius = mix(0.3f, 0.46f, random_at(frame, i, 5));
        const float u = (x - out * cosf(angle)) / radius;
        const float v = (y - out * sinf(angle)) / radius;
        const float lobe = 0.8f * ramp(1, 0.45f, hypotf(u, v) - 0.45f * (fine - 0.4f));
        light = mix(light, 0.8f + 0.2f * v - 0.07f * u, lobe);
        cover = mix(cover, 1, lobe);
    }
    const float grey = cover > 0 ? light / cover + 0.22f * slope + 0.1f * y + 0.04f : 1;
    return (texel){grey, cover * ramp(1.05f, 0.5f, hypotf(x, y) - 0.25f * (fine - 0.4f)) *
                             ramp(1, 0.9f, hypotf(x, y))};
}

/* A bank of mist, twice as wide as it is high, drawn out into strands by the wind. */
texel paint_fog(float x, float y, int frame) {
    const float seed = 9.3f * (float)frame + 2;
    const float v = y + 0.3f * noise(x * 2.2f, y * 1.2f, seed);
    const float strands = fractal(x * 1.7f + 0.5f * v, v * 2.1f, seed + 4.5f, 4);
    const float body = ramp(1, 0.1f, hypotf(x, v) - 0.22f * strands) * ramp(1, 0.7f, hypotf(x, y));
    return (texel){0.93f + 0.1f * y + 0.05f * strands, body * (0.75f + 0.4f * strands)};
}
