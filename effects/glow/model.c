/* The bright parts of the picture are blurred into a tight halo and a wide one, which a composite
   adds back. */
#include "chain/polygon.h"
#include "glow/glow.h"

enum { MAX_POWER = 8 };

#define LOFX_OWNER lofx_glow_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, strength, 0, 1, "How much light is added", 0.4f),
    LOFX_NUMBERS(FLOAT, radius, 0.005f, 0.2f, "The wide halo's sigma, in heights", 0.035f),
    LOFX_NUMBERS(INT, power, 1, MAX_POWER, "The higher, the less a dim colour glows", 4),
    LOFX_NUMBERS(FLOAT, threshold, 0, 0.95f, "A channel below this adds no light", 0),
    LOFX_NUMBERS(FLOAT, knee, 0, 0.5f,
                 "How far to either side of `threshold` the light takes to set in", 0.1f),
};
static const lofx_param_table table = LOFX_TABLE(rows);

static bool look_at(const void *state, const lofx_camera *camera, void *look) {
    (void)camera;
    const lofx_glow_desc *desc = state;
    *(lofx_glow_desc *)look = *desc;
    return unit_to_byte(desc->strength) > 0;
}

/* Halves a layer until a blur can reach `sigma` there. Each of the two blurs needs a layer too. */
static const lofx_layer *shrink(lofx_pass *pass, const lofx_layer *layer, float sigma) {
    while (pass->layer_count < LOFX_PASS_LAYERS - 2 && sigma > 2.3f * layer->texel) {
        layer = lofx_blur_halve(pass, layer);
    }
    return layer;
}

/* `spent` is the variance that the layer has already, beyond that of plain halving. */
static void blur_evenly(lofx_pass *pass, const lofx_layer *layer, float sigma, float spent,
                        bool lean) {
    lofx_zone zone = zone_all_over(layer, sigma * sigma - layer->texel * layer->texel / 4 - spent);
    lofx_blur_layer(pass, layer, &zone, lean);
}

/* Over a blur, most of what glows is soft already. So there, as at a low quality, the tight halo
   is made at half its usual size, from texels that overlap so that it does not crawl. */
static void reduce(const void *look, lofx_pass *pass, const lofx_coat *under, lofx_coat *coat) {
    const lofx_glow_desc *desc = look;
    const float sigma = desc->radius * pass->screen.height;
    lofx_pass_capture(pass);
    const lofx_layer *tight = shrink(pass, lofx_glow_pick(desc, pass, under), sigma / 4);
    const bool lean =
        (under->layer.surface || view_is_thrifty(&pass->view)) && sigma / 4 > 1.2f * tight->texel;
    const float spent = lean ? tight->texel * tight->texel / 2 : 0;
    tight = lean ? lofx_blur_halve_softly(pass, tight) : tight;
    const lofx_layer *wide = shrink(pass, lofx_blur_halve(pass, tight), sigma);
    blur_evenly(pass, wide, sigma, spent, false);
    blur_evenly(pass, tight, sigma / 4, spent, lean);
    lofx_pass_multiply(pass, tight, v3(0.5f, 0.5f, 0.5f));
    lofx_pass_cover(pass, &(lofx_brush){wide, tight, LOFX_BLEND_ADDITIVE, .color = LOFX_WHITE});
    coat->layer = *tight;
    coat->strength = desc->strength;
}

const lofx_post_type lofx_glow_type = {
    .about = {"glow", "light that spills from bright things", &table},
    .role = LOFX_ROLE_GLOW,
    .state_size = sizeof(lofx_glow_desc),
    .look_size = sizeof(lofx_glow_desc),
    .look = look_at,
    .needs = {.capture = true,
              .layers = LOFX_PASS_LAYERS,
              .commands = 96,
              .vertices = 8192,
              .programs = {LOFX_BLUR_PROGRAMS, &lofx_bright_programs[0], &lofx_bright_programs[1],
                           &lofx_bright_programs[2]}},
    .reduce = reduce,
};

lofx_glow_desc *lofx_glow_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &lofx_glow_type);
}
