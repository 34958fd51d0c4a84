/* The built-in texture: four white shapes side by side. Each is a function that says how much of
   it there is at a point, where x runs from -1 to 1 to the right, and y likewise forward. */
#include "marks/model.h"

#include "core/random.h"

enum { SIDE = 64, WIDTH = SIDE * LOFX_BUILT_IN_SHAPES };

static const uint64_t shapes_key = 0x6d61726b73686170; /* "markshap" */

/* Softens an edge over about a texel, from the distance inside it. */
static float inside(float distance) { return f_clamp(0.5f + distance * SIDE / 2.5f, 0, 1); }

static float in_disc(float x, float y, float radius) { return radius - sqrtf(x * x + y * y); }

/* Rises from 0 at whole numbers to 0.5 between them. */
static float zigzag(float x) { return fabsf(x - floorf(x + 0.5f)); }

/* Ribs with slanting cuts, which repeat along the trail. */
static float tread(float x, float y) {
    const float ribs = inside((zigzag(x * 2.2f) - 0.1f) / 2.2f);
    const float blocks = inside((zigzag(y * 2 + fabsf(x) * 0.9f) - 0.12f) / 2);
    const float shoulders = f_clamp((0.92f - fabsf(x)) * 7, 0, 1);
    return shoulders * (0.45f + 0.55f * ribs * (0.6f + 0.4f * blocks));
}

/* A right boot: a ridged sole, and a heel. */
static float footprint(float x, float y) {
    const float sole = in_disc((x + 0.2f * y - 0.08f) * 0.75f, y - 0.32f, 0.6f);
    const float heel = f_min(in_disc(x * 0.62f, y + 0.55f, 0.38f), -0.38f - y);
    const float ridges = inside((zigzag(y * 4.5f) - 0.12f) / 4.5f);
    return f_max(inside(f_min(sole, y + 0.2f)) * (0.6f + 0.4f * ridges), inside(heel));
}

/* Drops that merge into a pool, and fly smaller the farther they go. */
static float splat(float x, float y) {
    float field = 0.085f / (x * x + y * y + 1e-6f);
    field *= field;
    lofx_vec3 way = {1, 0, 0};
    for (uint32_t arm = 0; arm < 13; arm++) {
        /* Turns by the golden angle. */
        way = v3(-0.7374f * way.x - 0.6755f * way.y, 0.6755f * way.x - 0.7374f * way.y, 0);
        const float reach = 0.45f + 0.4f * random_unit(7, arm);
        for (uint32_t drop = 0; drop < 3; drop++) {
            const lofx_vec3 offset =
                v3_add_scaled(v3(x, y, 0), way, reach * (0.22f * (float)drop - 1));
            const float radius = 0.035f + 0.05f * random_unit(arm, drop);
            const float pull = radius * radius / (v3_dot(offset, offset) + 1e-6f);
            field += pull * pull;
        }
    }
    return f_clamp((sqrtf(field) - 0.7f) * 1.6f, 0, 1);
}

static float blot(float x, float y) { return f_ease(1 - (x * x + y * y) / 0.9f); }

lofx_texture *lofx_marks_shapes(lofx_context *ctx) {
    static float (*const shapes[LOFX_BUILT_IN_SHAPES])(float, float) = {tread, footprint, splat,
                                                                        blot};
    lofx_texture *texture = lofx_texture_find(ctx, shapes_key);
    uint8_t *pixels = texture ? NULL : lofx_alloc(ctx, (size_t)WIDTH * SIDE, 4);
    if (!pixels) {
        return texture;
    }
    uint8_t *texel = pixels;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < WIDTH; column++, texel += 4) {
            const float x = (float)(2 * (column % SIDE) + 1) / SIDE - 1;
            const float y = 1 - (float)(2 * row + 1) / SIDE;
            memset(texel, (int)lrintf(shapes[column / SIDE](x, y) * 255), 4);
        }
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = WIDTH;
    desc.height = SIDE;
    desc.pixels = pixels;
    desc.premultiplied = true;
    desc.key = shapes_key;
    texture = lofx_texture_create(ctx, &desc);
    lofx_free(ctx, pixels);
    return texture;
}
