/* Picks out the bright parts. A channel x gives ramp(x) x^(power - 1), where the ramp rises from
   the threshold to 1. That curve is applied to each pixel before any are averaged: the other way
   round, a thin line would glow eight times as much within a texel as between two. */
#include "chain/polygon.h"
#include "glow/glow.h"
#include "lofx_shaders.h"

#define PROGRAM(title, options)                                                                    \
    {                                                                                              \
        .name = (title), .common = (options), .vertex = lofx_shaders_glow_bright_vert,             \
        .fragment = lofx_shaders_glow_bright_frag,                                                 \
        .uniforms = {{"u_shift", 2, 1}, {"u_curve", 4, 3}},                                        \
    }

const lofx_program_desc lofx_bright_programs[] = {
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

const lofx_layer *lofx_glow_pick(const lofx_glow_desc *desc, lofx_pass *pass,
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
