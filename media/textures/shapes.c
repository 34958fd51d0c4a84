/* The flat sprites. Those that point somewhere point up, the way a velocity sprite flies. */
#include "paint.h"

texel paint_glow(float x, float y, int frame) {
    (void)frame;
    const float radius = hypotf(x, y);
    return white((0.45f * bell(radius, 0.22f) + 0.55f * bell(radius, 0.58f)) *
                 ramp(1, 0.6f, radius));
}

texel paint_dot(float x, float y, int frame) {
    (void)frame;
    return white(ramp(0.95f, 0.8f, hypotf(x, y)));
}

/* A sharp crest, with a weaker one following it. */
texel paint_ring(float x, float y, int frame) {
    (void)frame;
    const float radius = hypotf(x, y);
    return white(bell(radius - 0.86f, 0.06f) + 0.35f * bell(radius - 0.62f, 0.06f));
}

/* Water is clear in the middle, bright at its rim, and has one highlight. */
texel paint_droplet(float x, float y, int frame) {
    (void)frame;
    const float radius = hypotf(x / mix(0.55f, 1, ramp(-1, 0.3f, y)), y);
    const float highlight = bell(hypotf(x + 0.25f, y - 0.4f), 0.28f);
    const float body = mix(0.55f, 0.95f, ramp(0.3f, 0.8f, radius));
    return (texel){0.85f + 0.15f * highlight, ramp(0.98f, 0.78f, radius) * (body + highlight)};
}

/* Folds the plane into half of one arm, and draws that arm and its two branches. */
static float crystal(float x, float y) {
    const float radius = hypotf(x, y);
    const float angle = fabsf(remainderf(atan2f(x, y), PI / 3));
    const float along = radius * cosf(angle);
    const float across = radius * sinf(angle);
    const float branches =
        fminf(fabsf(along - 0.3f - 0.6f * across), fabsf(along - 0.58f - 0.6f * across));
    const float lines =
        fmaxf(bell(across, 0.1f), bell(branches, 0.07f) * ramp(0.3f, 0.18f, across));
    return fmaxf(lines, 0.8f * bell(radius, 0.5f)) * ramp(0.98f, 0.8f, radius);
}

/* Most falling snow is loose clumps, so only the last frame is a crystal. */
texel paint_snowflake(float x, float y, int frame) {
    if (frame == 3) {
        return white(crystal(x, y));
    }
    const float lumps = fractal(x * 1.3f, y * 1.3f, 3.3f * (float)frame, 2);
    const float radius = hypotf(x, y);
    return white(ramp(0.9f, 0.3f, radius + 0.3f * lumps) * ramp(1, 0.8f, radius));
}

/* A convex stone: the nearest of six random faces gives both the outline and the shade. */
texel paint_chip(float x, float y, int frame) {
    float outermost = 0;
    float shade = 0;
    for (int face = 0; face < 6; face++) {
        const float angle = ((float)face + 0.7f * random_at(frame, face, 0)) * PI / 3;
        const float reach = mix(0.38f, 0.72f, random_at(frame, face, 1));
        const float out = (x * cosf(angle) + y * sinf(angle)) / reach;
        if (out > outermost) {
            outermost = out;
            shade = 0.65f + 0.35f * sinf(angle);
        }
    }
    return (texel){outermost < 0.45f ? 0.8f : shade, ramp(1.05f, 0.95f, outermost)};
}

texel paint_spark(float x, float y, int frame) {
    (void)frame;
    const float body = ramp(-1.1f, 0.6f, y);
    return white(1.2f * bell(x, mix(0.35f, 0.65f, body)) * body * ramp(1.05f, 0.7f, y));
}

texel paint_tracer(float x, float y, int frame) {
    (void)frame;
    const float height = (y + 1) / 2;
    return white(1.1f * bell(x, 0.6f) * powf(height, 1.5f));
}

texel paint_rain(float x, float y, int frame) {
    (void)frame;
    return white(bell(x, 0.7f) * ramp(-1, 0.2f, y) * ramp(1, 0.6f, y));
}

/* Ragged petals round a hot core, as a muzzle's flash is seen from the front. */
texel paint_star(float x, float y, int frame) {
    const int petals = 5 + frame;
    const float radius = hypotf(x, y);
    const float angle = atan2f(y, x);
    const float rays = fractal(4 * cosf(angle), 4 * sinf(angle), radius * 1.5f + (float)frame, 3);
    float light = bell(radius, 0.27f + 0.08f * rays);
    for (int i = 0; i < petals; i++) {
        const float aim = ((float)i + 0.4f * random_at(frame, i, 2)) * 2 * PI / (float)petals;
        const float along = radius / mix(0.65f, 1, random_at(frame, i, 3));
        const float across = remainderf(angle - aim, 2 * PI);
        light += bell(across, 0.5f * fmaxf(1.02f - along, 0.01f)) * ramp(1.05f, 0.3f, along) *
                 (0.75f + 0.45f * rays);
    }
    return white(light + 0.15f * ramp(0.9f, 0, radius));
}

/* The same flash from the side: it leaves the bottom, swells, and tears into streaks. */
texel paint_jet(float x, float y, int frame) {
    const float height = (y + 1) / 2;
    const float width = 0.1f + 0.75f * ramp(-0.05f, 0.4f, height) * ramp(1.15f, 0.35f, height);
    const float streaks = fractal(x * 2.5f / (0.3f + height), y * 1.6f, 4.4f * (float)frame, 3);
    const float fuel = 1 - fabsf(x) / width + (0.6f * streaks - 0.5f * height) * sqrtf(height);
    return white(ramp(-0.1f, 0.85f, fuel) * ramp(1, 0.75f, height));
}

/* Water thrown up from the bottom: a fan of strands, which break into drops. */
texel paint_spray(float x, float y, int frame) {
    const float height = (y + 1) / 2;
    const float across = x / (0.35f + 0.6f * height);
    const float seed = 6.1f * (float)frame;
    const float strands = fractal(across * 3.5f, y * 1.1f, seed, 3);
    const float drops = noise(x * 9, y * 13, seed + 0.5f);
    const float water =
        0.95f - 0.8f * across * across - height + 0.55f * strands + 0.5f * height * drops;
    const float alpha =
        ramp(0.05f, 0.25f, water) * mix(0.55f, 1, ramp(-0.3f, 0.5f, strands + 0.4f * drops));
    return (texel){0.9f + 0.2f * strands, alpha * ramp(0, 0.15f, height) * ramp(1, 0.9f, height)};
}
