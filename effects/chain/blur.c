/* The kernels, how far to spread them, and how each path draws them. */
#include "chain/blur.h"
#include "lofx_shaders.h"

/* Turned off the axes, so that its taps fall in five rows and five columns. */
const lofx_kernel lofx_pinwheel = {
    5,
    {{0, 0, 0.2f}, {1, 0.45f, 0.2f}, {-1, -0.45f, 0.2f}, {-0.45f, 1, 0.2f}, {0.45f, -1, 0.2f}},
    true};

const lofx_kernel lofx_square = {
    .count = 4, .taps = {{-1, -1, 0.25f}, {1, -1, 0.25f}, {-1, 1, 0.25f}, {1, 1, 0.25f}}};

const lofx_kernel lofx_hexagon = {.count = 7,
                                  .taps = {{-2, -2, 0.125f},
                                           {2, 2, 0.125f},
                                           {-2, 0, 0.125f},
                                           {2, 0, 0.125f},
                                           {0, -2, 0.125f},
                                           {0, 2, 0.125f},
                                           {0, 0, 0.25f}}};

/* Gaussians. The heaviest taps come last, where they dilute the fallback's rounding. */
static const lofx_kernel five_taps = {
    .count = 5,
    .taps = {{-2, 0, 0.045f}, {2, 0, 0.045f}, {1, 0, 0.243f}, {-1, 0, 0.243f}, {0, 0, 0.424f}}};
static const lofx_kernel seven_taps = {.count = 7,
                                       .taps = {{-3, 0, 0.015f},
                                                {3, 0, 0.015f},
                                                {2, 0, 0.083f},
                                                {-2, 0, 0.083f},
                                                {-1, 0, 0.236f},
                                                {1, 0, 0.236f},
                                                {0, 0, 0.332f}}};

static const lofx_kernel three_taps = {.count = 3,
                                       .taps = {{-1, 0, 0.27f}, {1, 0, 0.27f}, {0, 0, 0.46f}}};

/* Taps more than about 1.7 texels apart begin to show as ghosts. In a coarse target, the rounding
   of more taps shows sooner. */
static const lofx_kernel *kernel_for(float variance, const lofx_pass_view *view, bool fewer_taps) {
    if (fewer_taps || view->caps.coarse_targets || view_is_low_quality(view)) {
        return variance > 1.6f ? &five_taps : &three_taps;
    }
    return variance > 2.2f ? &seven_taps : &five_taps;
}

/* A bilinear tap between two texels has a variance of its own. */
static float variance_at(const lofx_kernel *kernel, float spread, float phase) {
    float variance = 0;
    for (const lofx_tap *tap = kernel->taps; tap < kernel->taps + kernel->count; tap++) {
        const float offset = tap->x * spread;
        const float between = offset + phase - floorf(offset + phase);
        variance += tap->weight * (offset * offset + between * (1 - between));
    }
    return variance;
}

float lofx_kernel_spread(const lofx_kernel *kernel, float variance, float phase) {
    float spread = 0;
    for (int bit = 0; bit < 10; bit++) {
        const float wider = spread + 2 / (float)(1 << bit);
        spread = variance_at(kernel, wider, phase) < variance ? wider : spread;
    }
    return spread;
}

#define PROGRAM(title, options)                                                                    \
    {                                                                                              \
        .name = (title), .common = (options), .vertex = lofx_shaders_blur_taps_vert,               \
        .fragment = lofx_shaders_blur_taps_frag,                                                   \
        .uniforms = {{"u_shifts", 2, LOFX_MAX_TAPS}, {"u_weights", 1, LOFX_MAX_TAPS}},             \
    }

const lofx_program_desc lofx_blur_programs[] = {
    PROGRAM("three taps", NULL),
    PROGRAM("five taps", "#define FIVE_TAPS\n"),
    PROGRAM("seven taps", "#define FIVE_TAPS\n#define SEVEN_TAPS\n"),
};

static void draw_with_shader(lofx_pass *pass, const lofx_kernel *kernel, const lofx_region *region,
                             lofx_draw_call *call) {
    call->program = pass->programs[(kernel->count - 2) / 2];
    float *shift = lofx_pass_draw_call(pass, call)->uniforms;
    float *weight = shift + (size_t)2 * LOFX_MAX_TAPS;
    const lofx_pass_image *source = call->source;
    for (const lofx_tap *tap = kernel->taps; tap < kernel->taps + LOFX_MAX_TAPS; tap++) {
        *shift++ = tap->x * source->texel / source->width * pass->map.scale.u;
        *shift++ = tap->y * source->texel / source->height * pass->map.scale.v;
        *weight++ = tap->weight;
    }
    lofx_pass_region(pass, region, 0, 0);
}

/* Each tap is blended into a running mean. Adding them up instead would round every small part
   apart, which tints a 16-bit picture; a mean of equal colours stays that colour. */
void lofx_blur_by_blending(lofx_pass *pass, const lofx_kernel *kernel, const lofx_region *region,
                           lofx_draw_call *call) {
    float total = 0;
    for (int i = 0; i < kernel->count; i++) {
        const lofx_tap *tap = &kernel->taps[i];
        total += tap->weight;
        if (i == 0 && kernel->over_centre) {
            continue;
        }
        call->blend = i == 0 ? LOFX_BLEND_NONE : LOFX_BLEND_ALPHA;
        call->color.a = unit_to_byte(tap->weight / total);
        lofx_pass_draw_call(pass, call);
        lofx_pass_region(pass, region, tap->x * call->source->texel, tap->y * call->source->texel);
    }
}

void lofx_blur(lofx_pass *pass, const lofx_kernel *kernel, const lofx_region *region,
               const lofx_pass_image *source, const lofx_pass_image *target) {
    lofx_draw_call call = {source, target, .color = LOFX_WHITE};
    (pass->shaded ? draw_with_shader : lofx_blur_by_blending)(pass, kernel, region, &call);
}

static lofx_kernel turned_down(lofx_kernel kernel) {
    for (lofx_tap *tap = kernel.taps; tap < kernel.taps + kernel.count; tap++) {
        *tap = (lofx_tap){0, tap->x, tap->weight};
    }
    return kernel;
}

/* The second blur reads the first beyond its own region, as far as its outermost taps reach. */
static lofx_region within_reach(const lofx_region *region, float reach, float texel) {
    lofx_region wider = {region->shape, region->area, region->count + 2, {region->contours[0]}};
    lofx_contour *first = &wider.contours[0];
    lofx_contour *last = &wider.contours[region->count + 1];
    *last = region->contours[region->count - 1];
    for (int i = 0; i < region->count; i++) {
        const lofx_contour each = wider.contours[i + 1] = region->contours[i];
        const float pixels = (reach * each.spread + 1.5f) * texel;
        first->distance = f_clamp(each.distance - pixels, 0, first->distance);
        last->distance = f_max(each.distance + pixels, last->distance);
    }
    return wider;
}

void lofx_blur_image(lofx_pass *pass, const lofx_pass_image *image, lofx_region *region,
                     bool fewer_taps) {
    const float texel = image->texel;
    const lofx_contour *widest = &region->contours[region->count - 1];
    const lofx_kernel *across =
        kernel_for(widest->spread / (texel * texel), &pass->view, fewer_taps);
    const lofx_kernel down = turned_down(*across);

    for (lofx_contour *each = region->contours; each <= widest; each++) {
        each->spread = lofx_kernel_spread(across, each->spread / (texel * texel), 0);
    }
    region->area = image_area(image);
    const lofx_region wider = within_reach(region, fabsf(across->taps[0].x), texel);
    const lofx_pass_image *between = lofx_pass_add_image(pass, texel);
    lofx_blur(pass, across, &wider, image, between);
    lofx_blur(pass, &down, region, between, image);
}

const lofx_pass_image *lofx_blur_halve(lofx_pass *pass, const lofx_pass_image *image) {
    const lofx_pass_image *half = lofx_pass_add_image(pass, 2 * image->texel);
    lofx_pass_fill(pass, &(lofx_draw_call){image, half, .color = LOFX_WHITE});
    return half;
}

const lofx_pass_image *lofx_blur_halve_softly(lofx_pass *pass, const lofx_pass_image *image) {
    const lofx_pass_image *half = lofx_pass_add_image(pass, 2 * image->texel);
    const lofx_region region = region_all_over(half, LOFX_TENT_SPREAD);
    lofx_blur(pass, &lofx_square, &region, image, half);
    return half;
}
