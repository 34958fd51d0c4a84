/* The bright parts of the picture are blurred into a tight halo and a wide one, which a fused pass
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

/* Whether the fallback can apply the whole curve as it reads a texel. */
static bool can_combine(const curve *shape, const lofx_pass *pass) {
    return pass->view.caps.combine && shape->power == 4 && shape->high == 0;
}

static void draw_region(lofx_pass *pass, const lofx_region *region, const lofx_draw_call *call) {
    lofx_pass_draw_call(pass, call);
    lofx_pass_region(pass, region, 0, 0);
}

/* Each texel of the target is the mean of the curve of four. */
static void shade(const curve *shape, lofx_pass *pass, const lofx_region *region,
                  const lofx_pass_image *source, const lofx_pass_image *target) {
    const int variant = shape->power == 4 ? shape->high > 0 : 2;
    lofx_program *program = pass->programs[LOFX_BLUR_PROGRAM_COUNT + variant];
    float *uniforms =
        lofx_pass_draw_call(pass, &(lofx_draw_call){source, target, .program = program})->uniforms;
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
    lofx_pass_region(pass, region, 0, 0);
}

static void subtract(lofx_pass *pass, const lofx_region *region, const lofx_pass_image *target,
                     float level) {
    const uint8_t grey = unit_to_byte(level);
    if (grey > 0) {
        draw_region(
            pass, region,
            &(lofx_draw_call){NULL, target, LOFX_BLEND_SUBTRACT, .color = {grey, grey, grey, 0}});
    }
}

/* The target shows the source already. The curve's gain is left for a smaller image. */
static void blend(const curve *shape, lofx_pass *pass, const lofx_region *region,
                  const lofx_pass_image *source, const lofx_pass_image *target) {
    subtract(pass, region, target, shape->high);
    if (shape->low < shape->high) {
        draw_region(
            pass, region,
            &(lofx_draw_call){source, target, LOFX_BLEND_ALPHA, .color = {255, 255, 255, 128}});
        subtract(pass, region, target, shape->low * 128 / 255);
    }
    for (int i = 1; i < shape->power; i++) {
        draw_region(pass, region,
                    &(lofx_draw_call){source, target, LOFX_BLEND_MULTIPLY, .color = LOFX_WHITE});
    }
}

static void copy_and_blend(const curve *shape, lofx_pass *pass, const lofx_region *region,
                           const lofx_pass_image *source, const lofx_pass_image *target) {
    lofx_draw_call copy = {source, target, .color = LOFX_WHITE};
    copy.combine = can_combine(shape, pass) ? LOFX_COMBINE_FOURTH_POWER : LOFX_COMBINE_MODULATE;
    draw_region(pass, region, &copy);
    if (!can_combine(shape, pass)) {
        blend(shape, pass, region, source, target);
    }
}

/* Without framebuffer objects it works on the screen itself, which mostly shows the picture. */
static const lofx_pass_image *blend_each_pixel(const curve *shape, lofx_pass *pass,
                                               lofx_region region, const lofx_overlay *under) {
    const lofx_pass_image *patch = lofx_pass_add_patch(pass, region.area, 1);
    if (!pass->view.caps.scratch) {
        copy_and_blend(shape, pass, &region, &pass->frame, patch);
        return patch;
    }
    lofx_region missing = region;
    missing.area = pass->view.on_screen ? (lofx_rect){0} : region.area;
    if (pass->view.on_screen && under->image.surface) {
        missing.area = image_scratch(pass, &under->image);
    }
    draw_region(pass, &missing,
                &(lofx_draw_call){&pass->frame, &pass->screen, .color = LOFX_WHITE});
    blend(shape, pass, &region, &pass->frame, &pass->screen);
    lofx_pass_capture_patch(pass, patch);
    return patch;
}

/* As shade() does, with a draw for each of the four. */
static void combine(lofx_pass *pass, lofx_region region, const lofx_pass_image *source,
                    const lofx_pass_image *target) {
    region.contours[0].spread = region.contours[1].spread = 0.5f;
    lofx_blur_by_blending(pass, &lofx_square, &region,
                          &(lofx_draw_call){source, target, .color = LOFX_WHITE,
                                            .combine = LOFX_COMBINE_FOURTH_POWER});
}

/* At half size or, where only blending can apply the curve, at full size. NULL if nothing is sharp.
 */
static const lofx_pass_image *bright_pass_sharp(const curve *shape, lofx_pass *pass,
                                                lofx_region region, const lofx_overlay *under) {
    region.contours[1].distance += 6; /* as far as a texel of quarter size reads */
    region.area = image_area(&pass->screen);
    region.area = lofx_pass_pixels(pass, lofx_region_bounds(&region));
    if (region.area.width == 0 || region.area.height == 0) {
        return NULL;
    }
    const bool blends = !pass->shaded && !can_combine(shape, pass);
    /* Over a blur, a low quality gives up steadiness, which would take a seventh of its fill. */
    if (blends && !(under->image.surface && view_is_low_quality(&pass->view))) {
        return blend_each_pixel(shape, pass, region, under);
    }
    const lofx_pass_image *half = lofx_pass_add_image_over(pass, region.area, 2);
    region.area = image_area(half);
    if (pass->shaded) {
        shade(shape, pass, &region, &pass->frame, half);
    } else if (blends) {
        copy_and_blend(shape, pass, &region, &pass->frame, half);
    } else {
        combine(pass, region, &pass->frame, half);
    }
    return half;
}

/* These shrink to quarter size, from half size and from full size. Each weighs every pixel alike,
   and keeps a thing's centre wherever it falls, which a plain mean does not. Only the fallback
   takes the second: no program has eight taps. */
static const lofx_kernel from_half = {.count = 5,
                                      .taps = {{-1.75f, -1.75f, 0.125f},
                                               {1.75f, 1.75f, 0.125f},
                                               {1.75f, -1.75f, 0.125f},
                                               {-1.75f, 1.75f, 0.125f},
                                               {0, 0, 0.5f}}};
static const lofx_kernel from_full = {.count = 8,
                                      .taps = {{-4, 4, 0.125f},
                                               {4, -4, 0.125f},
                                               {-2, -2, 0.125f},
                                               {2, 2, 0.125f},
                                               {-2, 0, 0.125f},
                                               {2, 0, 0.125f},
                                               {0, -2, 0.125f},
                                               {0, 2, 0.125f}}};

/* Gives the bright parts of the picture, or of the blur where that shows, at quarter size. They are
   doubled, which keeps a thin spark from vanishing, while a large fire only saturates. Texels
   overlap widely, so that how much of a dot saturates hardly depends on where it falls. */
static const lofx_pass_image *bright_pass(const lofx_glow_desc *desc, lofx_pass *pass,
                                          const lofx_overlay *under) {
    const curve shape = curve_of(desc);
    const bool blurs = under->image.surface != NULL;
    const float far = fabsf(under->shape.x) + fabsf(under->shape.y) +
                      2 * (pass->screen.width + pass->screen.height) + 16;
    const float border = blurs ? f_mix(under->from, under->to, 0.25f) : far;
    lofx_region region = {blurs ? under->shape : (lofx_region_shape){.across_y = 1}, .count = 2,
                          .contours = {{0, 1, 1}, {border, 1, 1}}};
    const lofx_pass_image *sharp = bright_pass_sharp(&shape, pass, region, under);
    const lofx_pass_image *quarter = lofx_pass_add_image(pass, 4);
    region.area = image_area(quarter);
    if (sharp) {
        lofx_blur(pass, sharp->texel == 1 ? &from_full : &from_half, &region, sharp, quarter);
    }
    if (blurs) {
        region.contours[0].distance = sharp ? border : 0;
        region.contours[1].distance = far;
        (pass->shaded ? shade : copy_and_blend)(&shape, pass, &region, &under->image, quarter);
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
    LOFX_NUMBERS(FLOAT, radius, 0.005f, 0.2f,
                 "The blur radius (sigma) of the wide halo, as a fraction of the screen's height",
                 0.035f),
    LOFX_NUMBERS(
        INT, power, 1, MAX_POWER,
        "Each channel is raised to this power, so higher values make dim colours glow less", 4),
    LOFX_NUMBERS(FLOAT, threshold, 0, 0.95f, "A channel below this does not glow", 0),
    LOFX_NUMBERS(FLOAT, knee, 0, 0.5f,
                 "Softens the threshold, over this distance to either side of it", 0.1f),
};
static const lofx_param_table table = LOFX_TABLE(rows);

static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    (void)camera;
    const lofx_glow_desc *desc = state;
    *(lofx_glow_desc *)uniforms = *desc;
    return unit_to_byte(desc->strength) > 0;
}

/* An image, and the variance that it has beyond that of plain halving. */
typedef struct halo {
    const lofx_pass_image *image;
    float spent;
} halo;

/* Its texels overlap, so that the halo does not crawl. */
static halo halve(lofx_pass *pass, halo from) {
    const float texel = from.image->texel;
    return (halo){lofx_blur_halve_softly(pass, from.image), from.spent + texel * texel / 2};
}

/* Halves it until a blur can reach `sigma` there. Each of the two blurs needs an image too. */
static halo shrink(lofx_pass *pass, halo from, float sigma) {
    while (pass->image_count < LOFX_PASS_IMAGES - 2 && sigma > 2.3f * from.image->texel) {
        from = halve(pass, from);
    }
    return from;
}

static const lofx_pass_image *blur_evenly(lofx_pass *pass, halo from, float sigma,
                                          bool fewer_taps) {
    const float texel = from.image->texel;
    lofx_region region =
        region_all_over(from.image, sigma * sigma - texel * texel / 4 - from.spent);
    lofx_blur_image(pass, from.image, &region, fewer_taps);
    return from.image;
}

/* Over a blur, most of what glows is soft already. So there, where fill is dearest, the fallback
   makes the tight halo at half its usual size. */
static bool halves_tight_halo(const lofx_pass *pass, const lofx_overlay *under) {
    return under->image.surface && !pass->shaded &&
           (!pass->view.caps.combine || view_is_low_quality(&pass->view));
}

static void make_overlay(const void *uniforms, lofx_pass *pass, const lofx_overlay *under,
                         lofx_overlay *overlay) {
    const lofx_glow_desc *desc = uniforms;
    const float sigma = desc->radius * pass->screen.height;
    lofx_pass_capture(pass);
    halo near = shrink(pass, (halo){bright_pass(desc, pass, under), 0}, sigma / 4);
    const bool halved = halves_tight_halo(pass, under) && sigma / 4 > 1.2f * near.image->texel;
    near = halved ? halve(pass, near) : near;
    const lofx_pass_image *wide =
        blur_evenly(pass, shrink(pass, halve(pass, near), sigma), sigma, false);
    const lofx_pass_image *tight = blur_evenly(pass, near, sigma / 4, halved);
    lofx_pass_multiply(pass, tight, v3(0.5f, 0.5f, 0.5f));
    lofx_pass_fill(pass, &(lofx_draw_call){wide, tight, LOFX_BLEND_ADDITIVE, .color = LOFX_WHITE});
    overlay->image = *tight;
    overlay->strength = desc->strength;
}

static const lofx_post_type type;

static void *create(const lofx_host *host, const void *desc) {
    return lofx_chain_append(host->chain, &type, desc);
}

static const lofx_post_type type = {
    .kind = {LOFX_POST_KIND("glow", 1030, lofx_glow_desc, "bloom around the brightest pixels")},
    .role = LOFX_ROLE_GLOW,
    .uniforms_size = sizeof(lofx_glow_desc),
    .get_uniforms = get_uniforms,
    .needs = {.capture = true,
              .images = LOFX_PASS_IMAGES,
              .commands = 112,
              .vertices = 8192,
              .programs = {LOFX_BLUR_PROGRAMS, &bright_programs[0], &bright_programs[1],
                           &bright_programs[2]}},
    .make_overlay = make_overlay,
};

const lofx_kind *lofx_glow_kind(void) { return &type.kind; }

lofx_glow_desc *lofx_glow_add(lofx_chain *chain) { return lofx_chain_append(chain, &type, NULL); }
