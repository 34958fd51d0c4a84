#include "chain/effect.h"
#include "lofx_shaders.h"

#include <lofx/heat_haze.h>

#define LOFX_OWNER lofx_heat_haze_desc
static const lofx_param rows[] = {
    LOFX_CHOICE(anchor, "What its position and size are measured in", "screen", "world"),
    LOFX_NUMBERS(VEC3, position, -LOFX_FAR, LOFX_FAR, "Its foot", 0.5f, 0.9f, 0),
    LOFX_NUMBERS(FLOAT, width, 0, 1e6f, "The column's width", 0.6f),
    LOFX_NUMBERS(FLOAT, height, 0, 1e6f, "The column's height", 0.8f),
    LOFX_NUMBERS(FLOAT, strength, 0, 0.1f,
                 "The farthest that it moves the picture, as a fraction of `width`", 0.012f),
    LOFX_NUMBERS(FLOAT, speed, 0, 100, "Ripples a second", 2.5f),
};
static const lofx_param_table table = LOFX_TABLE(rows);

/* Two trains of ripples, whose phases are kept within one turn. */
typedef struct haze {
    lofx_heat_haze_desc desc;
    float turns[2];
} haze;

typedef struct haze_uniforms {
    float sway, frequency;
    lofx_vec2 center, radii;
    float phases[2];
} haze_uniforms;

static void update(void *state, float dt) {
    static const float rates[] = {1, 1.37f};
    haze *air = state;
    for (int i = 0; i < 2; i++) {
        const float turns = air->turns[i] + air->desc.speed * rates[i] * dt;
        air->turns[i] = f_clamp(turns - floorf(turns), 0, 1);
    }
}

static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    const haze *air = state;
    lofx_vec2 foot;
    float scale = 0;
    if (!lofx_chain_project(camera, air->desc.anchor, air->desc.position, &foot, &scale)) {
        return false;
    }
    const lofx_vec2 radii = {air->desc.width * scale / 2, air->desc.height * scale / 2};
    /* Ripples stay several cells of the grid long, and small on the screen. */
    const float wavelength = f_clamp(radii.x / 2, 0.1f, 0.2f);
    const float sway = air->desc.strength * f_min(2 * radii.x, 1);
    *(haze_uniforms *)uniforms =
        (haze_uniforms){sway,
                        2 * LOFX_PI / wavelength,
                        {foot.x, foot.y - radii.y},
                        radii,
                        {2 * LOFX_PI * air->turns[0], 2 * LOFX_PI * air->turns[1]}};
    return sway > 1e-6f && radii.y > 1e-6f;
}

/* Each train bends the other, so that no pattern shows. It dies away toward an ellipse. */
static lofx_vec2 map(const void *uniforms, lofx_vec2 p, float channel) {
    (void)channel;
    const haze_uniforms *air = uniforms;
    const lofx_vec2 from = {p.x - air->center.x, p.y - air->center.y};
    const lofx_vec2 fraction = {from.x / air->radii.x, from.y / air->radii.y};
    const float heat = f_ease(1 - fraction.x * fraction.x - fraction.y * fraction.y);
    if (heat == 0) {
        return p;
    }
    const lofx_vec2 q = {from.x * air->frequency, from.y * air->frequency};
    const float first = sinf(q.y + 0.4f * q.x + air->phases[0]);
    const float second = sinf(0.8f * q.y - 0.7f * q.x + air->phases[1] + first);
    const float sway = air->sway * heat / 2;
    return (lofx_vec2){p.x + sway * (first + second), p.y + sway * first * second};
}

static lofx_rect bounds(const void *uniforms) {
    const haze_uniforms *air = uniforms;
    return (lofx_rect){air->center.x - air->radii.x, air->center.y - air->radii.y, 2 * air->radii.x,
                       2 * air->radii.y};
}

const lofx_post_type lofx_heat_haze_type = {
    .about = {"heat_haze", "a column of shimmering air", &table},
    .role = LOFX_ROLE_WARP,
    .state_size = sizeof(haze),
    .uniforms_size = sizeof(haze_uniforms),
    .update = update,
    .get_uniforms = get_uniforms,
    .warp = {.map = map, .bounds = bounds},
    .glsl = lofx_shaders_heat_haze_map_glsl,
    .instructions = 44,
};

lofx_heat_haze_desc *lofx_heat_haze_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &lofx_heat_haze_type);
}
