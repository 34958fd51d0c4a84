/* The bright parts of the picture are picked out at half size, blurred into a tight halo and a
   wide one, and added back. Blending can multiply but not subtract, so both paths pick them out
   with a power, and not with a threshold. */
#include "blur/blur.h"
#include "chain/effect.h"
#include "chain/polygon.h"
#include "lofx_shaders.h"

#include <lofx/glow.h>

enum { MAX_POWER = 8, BRIGHT_PROGRAM = LOFX_BLUR_PROGRAM_COUNT };

#define LOFX_OWNER lofx_glow_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, strength, 0, 1, "How much light is added", 0.4f),
    LOFX_NUMBERS(FLOAT, radius, 0.005f, 0.2f, "The wide halo's sigma, in heights", 0.035f),
    LOFX_NUMBERS(INT, power, 1, MAX_POWER, "The higher, the less a dim colour glows", 4),
};
static const lofx_param_table table = LOFX_TABLE(rows);

static const lofx_program_desc bright_program = {.name = "glow",
                                                 .vertex = lofx_shaders_glow_bright_vert,
                                                 .fragment = lofx_shaders_glow_bright_frag,
                                                 .uniforms = {{"u_power", 1, 1}}};

static bool look_at(const void *state, const lofx_camera *camera, void *look) {
    (void)camera;
    const lofx_glow_desc *desc = state;
    *(lofx_glow_desc *)look = *desc;
    return unit_to_byte(desc->strength) > 0;
}

static const lofx_layer *pick_bright(lofx_pass *pass, int power) {
    lofx_brush brush = {&pass->frame, lofx_pass_layer(pass, 2), .color = LOFX_WHITE};
    if (pass->shaded) {
        brush.program = pass->programs[BRIGHT_PROGRAM];
        lofx_pass_cover(pass, &brush)->uniforms[0] = (float)power;
        return brush.target;
    }
    for (int i = 0; i < power; i++) {
        lofx_pass_cover(pass, &brush);
        brush.blend = LOFX_BLEND_MULTIPLY;
    }
    return brush.target;
}

static void add_light(lofx_pass *pass, const lofx_layer *source, const lofx_layer *target,
                      float share) {
    lofx_pass_cover(pass, &(lofx_brush){source, target, LOFX_BLEND_ADDITIVE,
                                        .color = {255, 255, 255, unit_to_byte(share)}});
}

/* Doubling as it halves keeps a thin spark from vanishing, while a large fire only saturates. */
static const lofx_layer *halve_and_double(lofx_pass *pass, const lofx_layer *layer) {
    const lofx_layer *half = lofx_blur_halve(pass, layer);
    add_light(pass, layer, half, 1);
    return half;
}

/* Halves a layer until a blur can reach `sigma` there. Each of the two blurs needs a layer too. */
static const lofx_layer *shrink(lofx_pass *pass, const lofx_layer *layer, float sigma) {
    while (pass->layer_count < LOFX_PASS_LAYERS - 2 && sigma > 2.3f * layer->texel) {
        layer = lofx_blur_halve(pass, layer);
    }
    return layer;
}

static const lofx_layer *blur_evenly(lofx_pass *pass, const lofx_layer *layer, float sigma) {
    const float variance = sigma * sigma - layer->texel * layer->texel / 4;
    lofx_zone everywhere = {.shape = {.across_y = 1},
                            .count = 2,
                            .contours = {{0, 1, variance}, {layer->height, 1, variance}}};
    return lofx_blur_layer(pass, layer, &everywhere);
}

static void draw(const void *look, lofx_pass *pass) {
    const lofx_glow_desc *desc = look;
    const float sigma = desc->radius * pass->screen.height;
    lofx_pass_capture(pass);
    const lofx_layer *bright = pick_bright(pass, desc->power);
    const lofx_layer *tight = shrink(pass, halve_and_double(pass, bright), sigma / 4);
    const lofx_layer *wide = shrink(pass, lofx_blur_halve(pass, tight), sigma);
    blur_evenly(pass, wide, sigma);
    const lofx_layer *both = blur_evenly(pass, tight, sigma / 4);

    lofx_pass_cover(pass, &(lofx_brush){wide, both, .color = LOFX_WHITE});
    add_light(pass, tight, both, 0.5f);
    lofx_pass_restore(pass, bright);
    add_light(pass, both, &pass->screen, desc->strength);
}

const lofx_post_type lofx_glow_type = {
    .about = {"glow", "light that spills from bright things", &table},
    .state_size = sizeof(lofx_glow_desc),
    .look_size = sizeof(lofx_glow_desc),
    .look = look_at,
    .draw = draw,
    .needs = {.capture = true,
              .layers = LOFX_PASS_LAYERS,
              .commands = 64,
              .vertices = 1024,
              .programs = {LOFX_BLUR_PROGRAMS, &bright_program}},
};

lofx_glow_desc *lofx_glow_add(lofx_chain *chain) {
    return lofx_chain_add(chain, &lofx_glow_type.about);
}
