/* Small solid things, seen face on. */
#include "paint.h"

/* How far inside a leaf's blade a point is, and how far from a vein. */
typedef struct blade {
    float inside, vein;
} blade;

/* One pointed blade, from the origin up to `length`. Its outline waves by `teeth`. */
static blade blade_at(float x, float y, float length, float width, float teeth) {
    const float t = y / length;
    if (t <= 0 || t >= 1) {
        return (blade){-1, 1};
    }
    const float ribs = (y - 0.9f * fabsf(x)) * 3.6f;
    const float half = width * sinf(PI * powf(t, 0.8f)) * (1 + teeth * cosf(2 * PI * ribs));
    return (blade){half - fabsf(x), fminf(fabsf(x), 0.012f + fabsf(remainderf(ribs, 1)) / 4.8f)};
}

/* Five blades, fanned out from the stalk. */
static blade maple_at(float x, float y) {
    blade best = {-1, 1};
    for (int i = -2; i <= 2; i++) {
        const float angle = 0.72f * (float)i;
        const float length = 1.35f - 0.23f * fabsf((float)i);
        const blade one = blade_at(x * cosf(angle) - y * sinf(angle),
                                   x * sinf(angle) + y * cosf(angle), length, 0.25f * length, 0.1f);
        best = one.inside > best.inside ? one : best;
    }
    return best;
}

/* Beech, maple, chestnut and willow, with their stalks down. */
texel paint_leaf(float x, float y, int frame) {
    static const float widths[] = {0.55f, 0, 0.46f, 0.3f};
    static const float teeth[] = {0.03f, 0, 0.24f, 0};
    const float bent = x + (frame == 3 ? 0.2f : 0.07f) * (y * y - 0.4f);
    const blade leaf = frame == 1 ? maple_at(bent, y + 0.4f)
                                  : blade_at(bent, y + 0.7f, 1.68f, widths[frame], teeth[frame]);
    const float cover = ramp(-0.015f, 0.015f, leaf.inside);
    const float stalk =
        ramp(0.05f, 0.025f, fabsf(bent)) * ramp(-0.98f, -0.94f, y) * ramp(0, -0.1f, y);
    const float mottle = fractal(x * 2, y * 2, 3 * (float)frame, 2);
    const float shade = 0.9f + 0.07f * ramp(0.03f, -0.03f, bent) + 0.1f * mottle -
                        0.24f * bell(leaf.vein, 0.028f) - 0.14f * ramp(0.1f, 0, leaf.inside);
    return (texel){mix(0.55f, shade, cover), fmaxf(cover, stalk)};
}

/* Confetti: an oblong, a disc, a curled streamer and a star. */
texel paint_paper(float x, float y, int frame) {
    const float to_point = fabsf(remainderf(atan2f(x, y), 2 * PI / 5));
    const float outside[] = {
        fmaxf(fabsf(x) - 0.58f, fabsf(y) - 0.95f),
        hypotf(x, y) - 0.75f,
        fmaxf(fabsf(x - 0.3f * sinf(4.5f * y)) - 0.3f, fabsf(y) - 0.95f),
        hypotf(x, y) * cosf(to_point - 1.13f) - 0.41f,
    };
    const float curl = frame == 2 ? 0.14f * cosf(4.5f * y) : 0.05f * y;
    return (texel){0.93f + curl, ramp(0.04f, -0.04f, outside[frame])};
}

/* A raised rim and a raised star. */
static float coin_height(float x, float y) {
    const float radius = hypotf(x, y);
    const float star = radius * cosf(fabsf(remainderf(atan2f(x, y), 2 * PI / 5)) - 1.15f);
    return ramp(0.72f, 0.8f, radius) * ramp(1.02f, 0.9f, radius) +
           1.8f * saturate(1 - star / 0.245f);
}

texel paint_coin(float x, float y, int frame) {
    (void)frame;
    const float height = coin_height(x, y);
    const float lit = height - coin_height(x - 0.02f, y + 0.03f);
    const float grey = 0.76f + 0.16f * saturate(4 * height) + 0.55f * lit + 0.07f * (y - x);
    return (texel){grey, ramp(1, 0.97f, hypotf(x, y))};
}
