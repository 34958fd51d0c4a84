/* Drops, splats and bubbles. */
#include "paint.h"

/* One blob of a liquid. Blobs add up, and the liquid's edge is where the sum is a half. */
static float blob(float x, float y, float radius) { return bell(hypotf(x, y), 1.2f * radius); }

/* A pool, with fingers that end in beads, and stray spots beyond. */
static float splat_depth(float x, float y, int frame) {
    float depth = 1.6f * blob(x, y, 0.3f);
    for (int i = 0; i < 11; i++) {
        const float angle = ((float)i + random_at(frame, i, 9)) * 2 * PI / 11;
        const float along = x * cosf(angle) + y * sinf(angle);
        const float across = y * cosf(angle) - x * sinf(angle);
        const float chance = random_at(frame, i, 10);
        const float reach = mix(0.36f, 0.82f, chance * chance);
        depth += 0.75f * blob((along - 0.55f * reach) * 0.16f / reach, across, 0.055f);
        depth += blob(along - reach, across, mix(0.1f, 0.055f, chance));
        if (i % 2) {
            depth += blob(along - 0.8f + 0.1f * chance, across - 0.2f, 0.035f);
        }
    }
    return depth;
}

texel paint_splat(float x, float y, int frame) {
    const float depth = splat_depth(x, y, frame);
    const float mottle = fractal(x * 2.5f, y * 2.5f, (float)frame * 3.1f, 2);
    return (texel){mix(1, 0.72f, ramp(0.5f, 1.7f, depth + 0.4f * mottle)),
                   ramp(0.42f, 0.56f, depth)};
}

/* A thick drop in flight, with its tail below it. The second is breaking into beads. */
texel paint_drop(float x, float y, int frame) {
    const float head = 0.52f - 0.1f * (float)frame;
    float depth = blob(x, y - 0.4f, head);
    if (frame == 0) {
        depth += 0.7f * blob(x, (y + 0.35f) * 0.35f, 0.22f);
    } else {
        depth +=
            0.8f * blob(x - 0.05f, (y + 0.2f) * 0.6f, 0.17f) + blob(x + 0.06f, y + 0.75f, 0.16f);
    }
    const float highlight = bell(hypotf(x + 0.18f, y - 0.55f), 0.25f);
    return (texel){0.74f - 0.14f * x + 0.3f * highlight, ramp(0.42f, 0.56f, depth)};
}

/* A film that shows most at its rim, with a window reflected in its front and in its back. The
   rim's outside is dark, so that it shows against a bright sky. */
texel paint_bubble(float x, float y, int frame) {
    (void)frame;
    const float radius = hypotf(x, y);
    const float angle = atan2f(y, x);
    const float film = 0.07f + 0.75f * powf(saturate(radius / 0.92f), 7);
    const float front = ramp(0.13f, 0.07f, hypotf(radius - 0.62f, 0.24f * (angle - 2.25f)));
    const float back = 0.55f * ramp(0.08f, 0.02f, hypotf(radius - 0.7f, 0.1f * (angle + 0.85f)));
    return (texel){mix(1, 0.5f, ramp(0.84f, 0.94f, radius)),
                   (film + front + back) * ramp(0.98f, 0.93f, radius)};
}

/* The rim tears into arcs, which fly out as specks. It starts at 0.6 of the frame's width. */
texel paint_pop(float x, float y, int frame) {
    const float age = (float)frame / (POP_FRAMES - 1);
    const float radius = hypotf(x, y);
    const float turns = (atan2f(y, x) + PI) * 11 / (2 * PI);
    const float chance = random_at((int)turns % 11, 0, 11);
    const float across = (turns - floorf(turns) - 0.5f) * radius * 2 * PI / 11;
    const float out = radius - mix(0.6f, 0.78f + 0.14f * chance, sqrtf(age));
    const float half_arc = 0.15f * (1 - age) * (1 - age) * mix(0.6f, 1, chance);
    const float distance = hypotf(fmaxf(fabsf(across) - half_arc, 0), out * mix(1, 0.6f, age));
    return (texel){mix(1, 0.6f, ramp(0, 0.05f, out)), ramp(0.06f - 0.015f * age, 0.02f, distance)};
}
