/* The bright parts of the picture are blurred into a tight halo and a wide one, which a composite
   adds back. */
#include "chain/blur.h"
#include "chain/effect.h"
#include "lofx_shaders.h"

#include <lofx/glow.h>

/* ---- The bright pass ---- */

/* Picks out the bright parts. A channel x gives ramp(x) x^(power - 1), where the ramp rises from
   the threshold to 1. That curve is applied to each pixel before any are averaged: the other way
   round, a thin line would glow eight times as much within a texel as between two. */

#define PROGRAM(title, options)                                                                    \
    {                                                                                              \
        .name = (title), .common = (options), .vertex = lofx_shaders_glow_bright_vert,             \
        .fragment = lofx_shaders_glow_bright_frag,                                                 \
        .uniforms = {{"u_shift", 2, 1}, {"u_curve", 4, 3}},                                        \
    }

/* For the default power without a threshold and with one, and for any other. They follow the
   blur's programs in the pass. */
static const lofx_program_desc bright_programs[] = {
    PROGRAM("glow", NULL),
    PROGRAM("glow with a threshold", "#define THRESHOLD\n"),
    PROGRAM("glow of any power", "#define THRESHOLD\n#define ANY_POWER\n"),
};

/* The ramp is the mean of two, which start at `low` and at `high`. */
typedef struct curve {
    float low, high, gain;
    int power;
} curve;

static curve curve_of(const lofx_glow_desc *desc) {
    const float knee = f_min(desc->knee, f_min(desc->threshold, 1 - desc->threshold));
    return (curve){desc->threshold - knee, desc->threshold + knee, 1 / (1 - desc->threshold),
                   desc->power};
}

static void paint(lofx_pass *pass, const lofx_zone *zone, const lofx_brush *brush) {
    lofx_pass_brush(pass, brush);
    lofx_pass_zone(pass, zone, 0, 0);
}

/* Each texel of the target is the mean of the curve of four. */
static void shade(const curve *shape, lofx_pass *pass, const lofx_zone *zone,
                  const lofx_layer *source, const lofx_layer *target) {
    const int variant = shape->power == 4 ? shape->high > 0 : 2;
    lofx_program *program = pass->programs[LOFX_BLUR_PROGRAM_COUNT + variant];
    float *uniforms =
        lofx_pass_brush(pass, &(lofx_brush){source, target, .program = program})->uniforms;
    const float half_texel = source->texel / 2;
    const float gain = shape->gain / 4;
    *uniforms++ = half_texel / source->width * pass->map.scale.u;
    *uniforms++ = half_texel / source->height * pass->map.scale.v;
    *uniforms++ = gain / 2;
    *uniforms++ = -gain / 2 * shape->low;
    *uniforms++ = gain;
    *uniforms++ = -gain / 2 * (shape->low + shape->high);
    for (int bit = 0; bit < 3; bit++) {
        const bool set = (shape->power - 1) >> bit & 1;
        *uniforms++ = set;
        *uniforms++ = set ? 0 : 1;
    }
    lofx_pass_zone(pass, zone, 0, 0);
}

static void subtract(lofx_pass *pass, const lofx_zone *zone, const lofx_layer *target,
                     float level) {
    const uint8_t grey = unit_to_byte(level);
    if (grey > 0) {
        paint(pass, zone,
              &(lofx_brush){NULL, target, LOFX_BLEND_SUBTRACT, .color = {grey, grey, grey, 0}});
    }
}

/* The target shows the source already. The curve's gain is left for a smaller layer. */
static void blend(const curve *shape, lofx_pass *pass, const lofx_zone *zone,
                  const lofx_layer *source, const lofx_layer *target) {
    subtract(pass, zone, target, shape->high);
    if (shape->low < shape->high) {
        paint(pass, zone,
              &(lofx_brush){source, target, LOFX_BLEND_ALPHA, .color = {255, 255, 255, 128}});
        subtract(pass, zone, target, shape->low * 128 / 255);
    }
    for (int i = 1; i < shape->power; i++) {
        paint(pass, zone, &(lofx_brush){source, target, LOFX_BLEND_MULTIPLY, .color = LOFX_WHITE});
    }
}

static void copy_and_blend(const curve *shape, lofx_pass *pass, const lofx_zone *zone,
                           const lofx_layer *source, const lofx_layer *target) {
    paint(pass, zone, &(lofx_brush){source, target, .color = LOFX_WHITE});
    blend(shape, pass, zone, source, target);
}

/* Without framebuffer objects it works on the screen itself, which mostly shows the picture. */
static const lofx_layer *blend_each_pixel(const curve *shape, lofx_pass *pass, lofx_zone zone,
                                          const lofx_coat *under) {
    const lofx_layer *patch = lofx_pass_patch(pass, zone.area, 1);
    if (!pass->view.caps.scratch) {
        copy_and_blend(shape, pass, &zone, &pass->frame, patch);
        return patch;
    }
    lofx_zone missing = zone;
    missing.area = pass->view.shown ? (lofx_rect){0} : zone.area;
    if (pass->view.shown && under->layer.surface) {
        missing.area = layer_scratch(pass, &under->layer);
    }
    paint(pass, &missing, &(lofx_brush){&pass->frame, &pass->screen, .color = LOFX_WHITE});
    blend(shape, pass, &zone, &pass->frame, &pass->screen);
    lofx_pass_capture_patch(pass, patch);
    return patch;
}

/* At half size or, for the fallback at its best, at full size. NULL if nothing is sharp. */
static const lofx_layer *pick_sharp(const curve *shape, lofx_pass *pass, lofx_zone zone,
                                    const lofx_coat *under) {
    zone.contours[1].distance += 4; /* as far as a texel of quarter size reads */
    zone.area = layer_area(&pass->screen);
    zone.area = lofx_pass_pixels(pass, lofx_zone_bounds(&zone));
    if (zone.area.width == 0 || zone.area.height == 0) {
        return NULL;
    }
    if (!pass->shaded && pass->view.economy == 0) {
        return blend_each_pixel(shape, pass, zone, under);
    }
    const lofx_layer *half = lofx_pass_layer_over(pass, zone.area, 2);
    zone.area = layer_area(half);
    (pass->shaded ? shade : copy_and_blend)(shape, pass, &zone, &pass->frame, half);
    return half;
}

/* Gives the bright parts of the picture, or of the blur where that shows, at quarter size. They are
   doubled, which keeps a thin spark from vanishing, while a large fire only saturates. */
static const lofx_layer *bright_pass(const lofx_glow_desc *desc, lofx_pass *pass,
                                     const lofx_coat *under) {
    const curve shape = curve_of(desc);
    const bool blurs = under->layer.surface != NULL;
    const float far = fabsf(under->shape.x) + fabsf(under->shape.y) +
                      2 * (pass->screen.width + pass->screen.height) + 16;
    const float border = blurs ? f_mix(under->from, under->to, 0.25f) : far;
    lofx_zone zone = {blurs ? under->shape : (lofx_zone_shape){.across_y = 1}, .count = 2,
                      .contours = {{0, 1, 1}, {border, 1, 1}}};
    const lofx_layer *sharp = pick_sharp(&shape, pass, zone, under);
    const lofx_layer *quarter = lofx_pass_layer(pass, 4);
    zone.area = layer_area(quarter);
    if (sharp && sharp->texel == 1) {
        lofx_blur(pass, &lofx_hexagon, &zone, sharp, quarter);
    } else if (sharp && pass->shaded) {
        zone.contours[0].spread = zone.contours[1].spread = LOFX_TENT_SPREAD;
        lofx_blur(pass, &lofx_square, &zone, sharp, quarter);
    } else if (sharp) {
        paint(pass, &zone, &(lofx_brush){sharp, quarter, .color = LOFX_WHITE});
    }
    if (blurs) {
        zone.contours[0].distance = sharp ? border : 0;
        zone.contours[1].distance = far;
        (pass->shaded ? shade : copy_and_blend)(&shape, pass, &zone, &under->layer, quarter);
    }
    const float gain = pass->shaded ? 2 : 2 * shape.gain;
    lofx_pass_multiply(pass, quarter, v3(gain, gain, gain));
    return quarter;
}

/* ---- The effect ---- */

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
    const lofx_layer *tight = shrink(pass, bright_pass(desc, pass, under), sigma / 4);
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
              .programs = {LOFX_BLUR_PROGRAMS, &bright_programs[0], &bright_programs[1],
                           &bright_programs[2]}},
    .reduce = reduce,
};

lofx_glow_desc *lofx_glow_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &lofx_glow_type);
}
