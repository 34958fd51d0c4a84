/* Each sigma is drawn from the coarsest layer that can hold it, and neighbours fade into each
   other:

       level 0, the screen     a pinwheel of taps, up to a sigma of about 1
       level 1, half size      a pinwheel, taken while halving
       level 2                 another, and then as the rest
       level 3 and on          a separable Gaussian, up to about 2 of the level's texels

   Halving and enlarging blur too. Variances add, so a level's taps supply only what is missing. */
#include "chain/polygon.h"
#include "tilt_shift/tilt_shift.h"

enum { MAX_LEVELS = LOFX_PASS_LAYERS / 2 + 1 };

/* The sigmas over which a level fades in. */
static lofx_range fade_of(int level) {
    static const lofx_range first[] = {{0, LOFX_LEAST_SIGMA}, {0.8f, 1.25f}, {1.75f, 2.8f}};
    const float texel = (float)(1 << level);
    if (level >= MAX_LEVELS) {
        return (lofx_range){INFINITY, INFINITY};
    }
    return level < 3 ? first[level] : (lofx_range){texel, 1.125f * texel};
}

/* By this sigma, the half-size level is a plain mean of four again. */
#define PLAIN_HALF_SIGMA 3.4f

/* A level's blur must hold until the next is opaque. */
static float last_sigma(int level) { return fade_of(level + 1).max; }

/* What bilinear enlarging adds, in pixels. */
static float enlarging_variance(float texel) { return (2 * texel * texel + 1) / 12; }

/* A narrow Gaussian that is sampled at whole pixels has less than sigma squared. */
static float sampled_variance(float sigma) {
    const float one = expf(-0.5f / (sigma * sigma));
    const float two = one * one * one * one;
    return 2 * (one + 4 * two) / (1 + 2 * (one + two));
}

/* It follows the blur for as long as five taps can, then lets the next level take over. */
static float half_variance(const lofx_defocus *focus, float sigma) {
    const float plain = 0.25f;
    if (focus->coarse) {
        return plain;
    }
    const float widest = fade_of(2).min;
    const float held = f_min(sigma, widest);
    const float release = (sigma - last_sigma(1)) / (PLAIN_HALF_SIGMA - last_sigma(1));
    return f_mix(f_max(held * held - enlarging_variance(2), plain), plain, f_clamp(release, 0, 1));
}

static lofx_zone zone_on(const lofx_defocus *focus, const lofx_layer *layer) {
    return (lofx_zone){.shape = focus->shape, .area = layer_area(layer)};
}

/* Enlarging a layer reads up to a texel and a half beyond the zone that shows it. */
static void add_reach(lofx_zone *zone, const lofx_layer *layer) {
    zone->contours[0].distance = f_max(zone->contours[0].distance - 1.5f * layer->texel, 0);
    zone->contours[zone->count - 1].distance += 1.5f * layer->texel;
}

static void blur_screen(const lofx_defocus *focus, lofx_pass *pass) {
    const float widest = 0.95f;
    lofx_zone zone = zone_on(focus, &pass->screen);
    lofx_defocus_contours(focus, &zone, LOFX_LEAST_SIGMA, last_sigma(0), 6);
    for (lofx_contour *each = zone.contours; each < zone.contours + zone.count; each++) {
        const float variance = sampled_variance(f_min(each->spread, widest));
        each->spread = lofx_kernel_spread(&lofx_pinwheel, variance, 0);
    }
    lofx_blur(pass, &lofx_pinwheel, &zone, &pass->frame, &pass->screen);
}

static void blur_half(const lofx_defocus *focus, lofx_pass *pass, const lofx_layer *half) {
    lofx_zone zone = zone_on(focus, half);
    lofx_defocus_contours(focus, &zone, 1, fade_of(2).min, 3);
    lofx_defocus_contours(focus, &zone, fade_of(2).min, last_sigma(1), 1);
    if (!focus->direct) {
        lofx_defocus_contours(focus, &zone, last_sigma(1), PLAIN_HALF_SIGMA, 2);
    }
    for (lofx_contour *each = zone.contours; each < zone.contours + zone.count; each++) {
        each->spread = lofx_kernel_spread(&lofx_pinwheel, half_variance(focus, each->spread), 0.5f);
    }
    lofx_blur(pass, &lofx_pinwheel, &zone, &pass->frame, half);
}

/* What is still missing once a level has been made by plain halving, and enlarged. */
static float missing_variance(const lofx_defocus *focus, float sigma, float texel) {
    const float halved = focus->direct ? 0.25f : half_variance(focus, sigma);
    return sigma * sigma - halved - (texel * texel - 4) / 12 - enlarging_variance(texel);
}

/* A plain mean of four lets fine detail through as coarse, which would shimmer. So the first of
   the blur is done while halving to quarter size, from where it serves every later level. */
static float smoothing_variance(const lofx_defocus *focus, float sigma) {
    if (focus->direct) {
        return focus->coarse || focus->small ? 0 : 1;
    }
    return focus->coarse ? 0 : f_clamp(missing_variance(focus, sigma, 4), 0, 4);
}

static void smooth_quarter(const lofx_defocus *focus, lofx_pass *pass, const lofx_layer *half,
                           const lofx_layer *quarter) {
    lofx_zone zone = zone_on(focus, quarter);
    lofx_defocus_contours(focus, &zone, last_sigma(1), PLAIN_HALF_SIGMA, 2);
    lofx_defocus_contours(focus, &zone, PLAIN_HALF_SIGMA, INFINITY, 1);
    for (lofx_contour *each = zone.contours; each < zone.contours + zone.count; each++) {
        const float variance = (1 + smoothing_variance(focus, each->spread)) / 4;
        each->spread = lofx_kernel_spread(&lofx_pinwheel, variance, 0.5f);
    }
    lofx_blur(pass, &lofx_pinwheel, &zone, half, quarter);
}

static void blur_level(const lofx_defocus *focus, lofx_pass *pass, const lofx_layer *layer,
                       int level) {
    lofx_zone zone = zone_on(focus, layer);
    lofx_defocus_contours(focus, &zone, fade_of(level).min, last_sigma(level), level == 2 ? 9 : 3);
    for (lofx_contour *each = zone.contours; each < zone.contours + zone.count; each++) {
        each->spread = missing_variance(focus, each->spread, layer->texel) -
                       smoothing_variance(focus, each->spread);
    }
    add_reach(&zone, layer);
    lofx_blur_layer(pass, layer, &zone, focus->direct);
}

static void show_level(const lofx_defocus *focus, lofx_pass *pass, const lofx_layer *layer,
                       int level, const lofx_layer *target) {
    const lofx_range fade = fade_of(level);
    lofx_zone zone = zone_on(focus, target);
    lofx_defocus_contours(focus, &zone, fade.min, fade.max, 2);
    for (lofx_contour *each = zone.contours; each < zone.contours + zone.count; each++) {
        each->alpha = (each->spread - fade.min) / (fade.max - fade.min);
    }
    lofx_defocus_contours(focus, &zone, fade.max, last_sigma(level), 1);
    lofx_pass_brush(pass,
                    &(lofx_brush){layer, target, .blend = LOFX_BLEND_ALPHA, .color = LOFX_WHITE});
    lofx_pass_zone(pass, &zone, 0, 0);
}

/* Copies into an area of the target all that no opaque level above this one will cover. */
static void copy_level(const lofx_defocus *focus, lofx_pass *pass, const lofx_brush *brush,
                       int level, lofx_rect area) {
    lofx_zone zone = {focus->shape, area, 1, {{0, 1, 0}}};
    lofx_defocus_contours(focus, &zone, 0, last_sigma(level), 1);
    lofx_pass_brush(pass, brush);
    lofx_pass_zone(pass, &zone, 0, 0);
}

/* Fills the quarter size straight from the frame: either the part that will be blurred, with all
   that its taps reach, or the rest. */
static void quarter_at_once(const lofx_defocus *focus, lofx_pass *pass, const lofx_layer *quarter,
                            bool blurred) {
    lofx_zone zone = zone_on(focus, quarter);
    lofx_defocus_contours(focus, &zone, fade_of(2).min, INFINITY, 1);
    const float border = zone.contours[0].distance;
    zone.count = 2;
    zone.contours[0] = (lofx_contour){blurred ? f_max(border - 5 * quarter->texel, 0) : 0, 1, 1};
    zone.contours[1] = (lofx_contour){blurred ? focus->far : border, 1, 1};
    lofx_blur(pass, focus->coarse || focus->small ? &lofx_square : &lofx_hexagon, &zone,
              &pass->frame, quarter);
}

/* Gives their number. */
static int make_levels(const lofx_defocus *focus, lofx_pass *pass, const lofx_layer **layers) {
    layers[0] = &pass->frame;
    int levels = 1;
    lofx_pass_capture(pass);
    if (focus->direct) {
        levels = 3;
        layers[2] = lofx_pass_layer(pass, 4);
        quarter_at_once(focus, pass, layers[2], true);
    }
    for (; fade_of(levels).min < focus->sigma; levels++) {
        layers[levels] = lofx_blur_halve(pass, layers[levels - 1]);
        if (levels == 1 && !focus->coarse) {
            blur_half(focus, pass, layers[1]);
        } else if (levels == 2 && !focus->coarse) {
            smooth_quarter(focus, pass, layers[1], layers[2]);
        }
    }
    for (int level = 2; level < levels; level++) {
        blur_level(focus, pass, layers[level], level);
        if (level == 2 && focus->small) { /* a layer keeps nothing when it is drawn into again */
            quarter_at_once(focus, pass, layers[level], false);
        }
    }
    return levels;
}

void lofx_defocus_draw(const lofx_defocus *focus, lofx_pass *pass) {
    const lofx_layer *layers[MAX_LEVELS];
    const int levels = make_levels(focus, pass, layers);
    if (levels > 1 && pass->view.caps.scratch) {
        copy_level(focus, pass, &(lofx_brush){&pass->frame, &pass->screen, .color = LOFX_WHITE}, 0,
                   layer_scratch(pass, layers[1]));
    }
    blur_screen(focus, pass);
    for (int level = 1; level < levels; level++) {
        show_level(focus, pass, layers[level], level, &pass->screen);
    }
}

const lofx_layer *lofx_defocus_reduce(const lofx_defocus *focus, lofx_pass *pass) {
    const lofx_layer *layers[MAX_LEVELS] = {0};
    const int levels = make_levels(focus, pass, layers);
    const int first = focus->small ? 2 : 1;
    if (levels == first + 1) {
        return layers[first];
    }
    const lofx_layer *all = lofx_pass_layer(pass, focus->small ? 4 : 2);
    const lofx_layer *source = layers[first] ? layers[first] : &pass->frame;
    copy_level(focus, pass, &(lofx_brush){source, all, .color = LOFX_WHITE}, first,
               layer_area(all));
    if (!layers[first] && !focus->coarse) {
        blur_half(focus, pass, all);
    }
    for (int level = first + 1; level < levels; level++) {
        show_level(focus, pass, layers[level], level, all);
    }
    return all;
}
