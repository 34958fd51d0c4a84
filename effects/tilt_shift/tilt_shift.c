/* Each sigma is drawn from the coarsest image that can hold it, and neighbours fade into each
   other:

       level 0, the screen     a pinwheel of taps, up to a sigma of about 1
       level 1, half size      a pinwheel, taken while halving
       level 2                 another, and then as the rest
       level 3 and on          a separable Gaussian, up to about 2 of the level's texels

   Halving and enlarging blur too. Variances add, so a level's taps supply only what is missing. */
#include "chain/blur.h"
#include "chain/effect.h"

#include <lofx/tilt_shift.h>

/* Where the picture is how blurred. Lengths are pixels. */
typedef struct defocus {
    lofx_region_shape shape;
    float band, falloff, sigma; /* the largest */
    float far;                  /* beyond every pixel */
    bool coarse; /* rounding costs more than a blend gains: see lofx_caps.coarse_targets */
    /* Only for a fused pass: */
    bool direct; /* level 2 is made straight from the frame, and has fewer taps */
    bool small;  /* and the result is of that size too */
} defocus;

/* Blurs this slight move no pixel by more than a level or two. */
#define LEAST_SIGMA 0.3f

/* The blur of the half size and of the quarter size by themselves, once enlarged. */
#define HALF_SIGMA 1.1f
#define QUARTER_SIGMA 2.0f

/* ---- The blur ---- */

enum { MAX_LEVELS = LOFX_PASS_IMAGES / 2 + 1 };

/* How far through the falloff the blur reaches `sigma`: the inverse of f_ease(). */
static float fraction_at(const defocus *focus, float sigma) {
    return 0.5f - sinf(asinf(1 - 2 * f_clamp(sigma / focus->sigma, 0, 1)) / 3);
}

/* Appends contours from one sigma to another, which `spread` holds for now. Where the blur never
   reaches the second, they go on to the picture's end. */
static void add_contours(const defocus *focus, lofx_region *region, float from, float to,
                         int steps) {
    if (from >= focus->sigma) {
        return;
    }
    const float first = fraction_at(focus, from);
    const float last = fraction_at(focus, to);
    for (int i = region->count > 0; i <= steps; i++) {
        const float fraction = f_mix(first, last, (float)i / (float)steps);
        region->contours[region->count++] = (lofx_contour){focus->band + focus->falloff * fraction,
                                                           1, focus->sigma * f_ease(fraction)};
    }
    if (to >= focus->sigma) {
        region->contours[region->count++] = (lofx_contour){focus->far, 1, focus->sigma};
    }
}

/* The sigmas over which a level fades in. */
static lofx_range fade_of(int level) {
    static const lofx_range first[] = {{0, LEAST_SIGMA}, {0.8f, 1.25f}, {1.75f, 2.8f}};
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
static float half_variance(const defocus *focus, float sigma) {
    const float plain = 0.25f;
    if (focus->coarse) {
        return plain;
    }
    const float widest = fade_of(2).min;
    const float held = f_min(sigma, widest);
    const float release = (sigma - last_sigma(1)) / (PLAIN_HALF_SIGMA - last_sigma(1));
    return f_mix(f_max(held * held - enlarging_variance(2), plain), plain, f_clamp(release, 0, 1));
}

static lofx_region region_on(const defocus *focus, const lofx_pass_image *image) {
    return (lofx_region){.shape = focus->shape, .area = image_area(image)};
}

/* Enlarging an image reads up to a texel and a half beyond the region that shows it. */
static void add_reach(lofx_region *region, const lofx_pass_image *image) {
    region->contours[0].distance = f_max(region->contours[0].distance - 1.5f * image->texel, 0);
    region->contours[region->count - 1].distance += 1.5f * image->texel;
}

static void blur_screen(const defocus *focus, lofx_pass *pass) {
    const float widest = 0.95f;
    lofx_region region = region_on(focus, &pass->screen);
    add_contours(focus, &region, LEAST_SIGMA, last_sigma(0), 6);
    for (lofx_contour *each = region.contours; each < region.contours + region.count; each++) {
        const float variance = sampled_variance(f_min(each->spread, widest));
        each->spread = lofx_kernel_spread(&lofx_pinwheel, variance, 0);
    }
    lofx_blur(pass, &lofx_pinwheel, &region, &pass->frame, &pass->screen);
}

static void blur_half(const defocus *focus, lofx_pass *pass, const lofx_pass_image *half) {
    lofx_region region = region_on(focus, half);
    add_contours(focus, &region, 1, fade_of(2).min, 3);
    add_contours(focus, &region, fade_of(2).min, last_sigma(1), 1);
    if (!focus->direct) {
        add_contours(focus, &region, last_sigma(1), PLAIN_HALF_SIGMA, 2);
    }
    for (lofx_contour *each = region.contours; each < region.contours + region.count; each++) {
        each->spread = lofx_kernel_spread(&lofx_pinwheel, half_variance(focus, each->spread), 0.5f);
    }
    lofx_blur(pass, &lofx_pinwheel, &region, &pass->frame, half);
}

/* What is still missing once a level has been made by plain halving, and enlarged. */
static float missing_variance(const defocus *focus, float sigma, float texel) {
    const float halved = focus->direct ? 0.25f : half_variance(focus, sigma);
    return sigma * sigma - halved - (texel * texel - 4) / 12 - enlarging_variance(texel);
}

/* A plain mean of four lets fine detail through as coarse, which would shimmer. So the first of
   the blur is done while halving to quarter size, from where it serves every later level. */
static float smoothing_variance(const defocus *focus, float sigma) {
    if (focus->direct) {
        return focus->coarse || focus->small ? 0 : 1;
    }
    return focus->coarse ? 0 : f_clamp(missing_variance(focus, sigma, 4), 0, 4);
}

static void smooth_quarter(const defocus *focus, lofx_pass *pass, const lofx_pass_image *half,
                           const lofx_pass_image *quarter) {
    lofx_region region = region_on(focus, quarter);
    add_contours(focus, &region, last_sigma(1), PLAIN_HALF_SIGMA, 2);
    add_contours(focus, &region, PLAIN_HALF_SIGMA, INFINITY, 1);
    for (lofx_contour *each = region.contours; each < region.contours + region.count; each++) {
        const float variance = (1 + smoothing_variance(focus, each->spread)) / 4;
        each->spread = lofx_kernel_spread(&lofx_pinwheel, variance, 0.5f);
    }
    lofx_blur(pass, &lofx_pinwheel, &region, half, quarter);
}

static void blur_level(const defocus *focus, lofx_pass *pass, const lofx_pass_image *image,
                       int level) {
    lofx_region region = region_on(focus, image);
    add_contours(focus, &region, fade_of(level).min, last_sigma(level), level == 2 ? 9 : 3);
    for (lofx_contour *each = region.contours; each < region.contours + region.count; each++) {
        each->spread = missing_variance(focus, each->spread, image->texel) -
                       smoothing_variance(focus, each->spread);
    }
    add_reach(&region, image);
    lofx_blur_image(pass, image, &region, focus->direct);
}

static void show_level(const defocus *focus, lofx_pass *pass, const lofx_pass_image *image,
                       int level, const lofx_pass_image *target) {
    const lofx_range fade = fade_of(level);
    lofx_region region = region_on(focus, target);
    add_contours(focus, &region, fade.min, fade.max, 2);
    for (lofx_contour *each = region.contours; each < region.contours + region.count; each++) {
        each->alpha = (each->spread - fade.min) / (fade.max - fade.min);
    }
    add_contours(focus, &region, fade.max, last_sigma(level), 1);
    lofx_pass_draw_call(
        pass, &(lofx_draw_call){image, target, .blend = LOFX_BLEND_ALPHA, .color = LOFX_WHITE});
    lofx_pass_region(pass, &region, 0, 0);
}

/* Copies into an area of the target all that no opaque level above this one will cover. */
static void copy_level(const defocus *focus, lofx_pass *pass, const lofx_draw_call *call, int level,
                       lofx_rect area) {
    lofx_region region = {focus->shape, area, 1, {{0, 1, 0}}};
    add_contours(focus, &region, 0, last_sigma(level), 1);
    lofx_pass_draw_call(pass, call);
    lofx_pass_region(pass, &region, 0, 0);
}

/* Fills the quarter size straight from the frame: either the part that will be blurred, with all
   that its taps reach, or the rest. */
static void quarter_at_once(const defocus *focus, lofx_pass *pass, const lofx_pass_image *quarter,
                            bool blurred) {
    lofx_region region = region_on(focus, quarter);
    add_contours(focus, &region, fade_of(2).min, INFINITY, 1);
    const float border = region.contours[0].distance;
    region.count = 2;
    region.contours[0] = (lofx_contour){blurred ? f_max(border - 5 * quarter->texel, 0) : 0, 1, 1};
    region.contours[1] = (lofx_contour){blurred ? focus->far : border, 1, 1};
    lofx_blur(pass, focus->coarse || focus->small ? &lofx_square : &lofx_hexagon, &region,
              &pass->frame, quarter);
}

/* Gives their number. */
static int make_levels(const defocus *focus, lofx_pass *pass, const lofx_pass_image **images) {
    images[0] = &pass->frame;
    int levels = 1;
    lofx_pass_capture(pass);
    if (focus->direct) {
        levels = 3;
        images[2] = lofx_pass_add_image(pass, 4);
        quarter_at_once(focus, pass, images[2], true);
    }
    for (; fade_of(levels).min < focus->sigma; levels++) {
        images[levels] = lofx_blur_halve(pass, images[levels - 1]);
        if (levels == 1 && !focus->coarse) {
            blur_half(focus, pass, images[1]);
        } else if (levels == 2 && !focus->coarse) {
            smooth_quarter(focus, pass, images[1], images[2]);
        }
    }
    for (int level = 2; level < levels; level++) {
        blur_level(focus, pass, images[level], level);
        if (level == 2 && focus->small) { /* an image keeps nothing when it is drawn into again */
            quarter_at_once(focus, pass, images[level], false);
        }
    }
    return levels;
}

/* With this, all of the screen is drawn again, so a tiled GPU need not load it. */
static void redraw_sharp_part(const defocus *focus, lofx_pass *pass) {
    const float overlap = 1;
    const float end = focus->band + focus->falloff * fraction_at(focus, LEAST_SIGMA) + overlap;
    const lofx_region region = {
        focus->shape, image_area(&pass->screen), 2, {{0, 1, 0}, {end, 1, 0}}};
    lofx_pass_draw_call(pass, &(lofx_draw_call){&pass->frame, &pass->screen, .color = LOFX_WHITE})
        ->command.state.discard = true;
    lofx_pass_region(pass, &region, 0, 0);
}

/* Blurs the screen. */
static void blur_on_screen(const defocus *focus, lofx_pass *pass) {
    const lofx_pass_image *images[MAX_LEVELS];
    const int levels = make_levels(focus, pass, images);
    if (levels > 1 && pass->view.caps.scratch) {
        copy_level(focus, pass, &(lofx_draw_call){&pass->frame, &pass->screen, .color = LOFX_WHITE},
                   0, image_scratch(pass, images[1]));
    }
    if (levels > 1 && pass->shaded && !pass->view.caps.scratch) {
        redraw_sharp_part(focus, pass);
    }
    blur_screen(focus, pass);
    for (int level = 1; level < levels; level++) {
        show_level(focus, pass, images[level], level, &pass->screen);
    }
}

/* Gives the whole picture at half or quarter size, blurred wherever it should be by more. */
static const lofx_pass_image *blur_into_image(const defocus *focus, lofx_pass *pass) {
    const lofx_pass_image *images[MAX_LEVELS] = {0};
    const int levels = make_levels(focus, pass, images);
    const int first = focus->small ? 2 : 1;
    if (levels == first + 1) {
        return images[first];
    }
    const lofx_pass_image *all = lofx_pass_add_image(pass, focus->small ? 4 : 2);
    const lofx_pass_image *source = images[first] ? images[first] : &pass->frame;
    copy_level(focus, pass, &(lofx_draw_call){source, all, .color = LOFX_WHITE}, first,
               image_area(all));
    if (!images[first] && !focus->coarse) {
        blur_half(focus, pass, all);
    }
    for (int level = first + 1; level < levels; level++) {
        show_level(focus, pass, images[level], level, all);
    }
    return all;
}

/* ---- The effect ---- */

#define LOFX_OWNER lofx_tilt_shift_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, center, -2, 3,
                 "The centre of the sharp area, from 0 at the top of the screen to 1 at the bottom",
                 0.5f),
    LOFX_NUMBERS(FLOAT, angle, -360, 360, "The band's angle, in degrees clockwise", 0),
    LOFX_NUMBERS(
        FLOAT, band, 0, 4,
        "How far from its centre the image stays sharp, as a fraction of the screen's height",
        0.08f),
    LOFX_NUMBERS(FLOAT, falloff, 0, 4,
                 "The further distance over which the blur rises to its maximum", 0.37f),
    LOFX_NUMBERS(FLOAT, blur, 0, 0.1f,
                 "The largest blur radius (sigma), as a fraction of the screen's height", 0.011f),
    LOFX_CHOICE(focus, "The shape of the sharp area", "band", "round"),
    LOFX_NUMBERS(FLOAT, center_x, -2, 3,
                 "The centre of the sharp area, from 0 at the left of the screen to 1 at the right",
                 0.5f),
    LOFX_NUMBERS(FLOAT, saturation, 0, 1, "Makes colours more vivid, over the whole screen", 0),
    LOFX_CHOICE(
        anchor,
        "Whether the sharp area is placed on the screen by `center`, or in the world by `position`",
        "screen", "world"),
    LOFX_NUMBERS(VEC3, position, -LOFX_FAR, LOFX_FAR, "The world position to keep in focus", 0, 0,
                 0),
};
static const lofx_param_table table = LOFX_TABLE(rows);

/* While the point is behind the camera, `center` stands in for it. */
static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    lofx_tilt_shift_desc *desc = uniforms;
    *desc = *(const lofx_tilt_shift_desc *)state;
    lofx_vec2 at;
    float scale = 0;
    if (desc->anchor == LOFX_ANCHOR_WORLD &&
        lofx_post_project(state, camera, desc->anchor, desc->position, &at, &scale)) {
        const bool level = desc->focus == LOFX_FOCUS_BAND && desc->angle == 0;
        desc->center = f_clamp(at.y + 0.5f, -2, 3);
        desc->center_x = level ? 0.5f : f_clamp(at.x / camera_aspect(camera) + 0.5f, -2, 3);
    }
    desc->position = v3(0, 0, 0);
    return desc->blur * (float)camera->height > LEAST_SIGMA || desc->saturation > 0;
}

static defocus defocus_of(const lofx_tilt_shift_desc *desc, const lofx_pass *pass) {
    const lofx_pass_image *screen = &pass->screen;
    const float height = screen->height;
    const float angle = desc->angle * LOFX_PI / 180;
    const bool round = desc->focus == LOFX_FOCUS_ROUND;
    const lofx_region_shape shape = {round, desc->center_x * screen->width, desc->center * height,
                                     round ? 1 : -sinf(angle), round ? 1 : cosf(angle)};
    return (defocus){shape,
                     desc->band * height,
                     desc->falloff * height,
                     desc->blur * height,
                     fabsf(shape.x) + fabsf(shape.y) + 2 * (screen->width + height),
                     .coarse = pass->view.caps.coarse_targets};
}

/* Blending cannot mix channels, so both paths multiply each by itself: x (1 + amount (x - pivot)).
   That widens the ratio between any colour's channels, and leaves a grey grey. */
static void deepen_colors(float amount, lofx_pass *pass) {
    const float pivot = 0.6f;
    const uint8_t gain = unit_to_byte(amount);
    lofx_pass_capture(pass);
    lofx_pass_fill(pass,
                   &(lofx_draw_call){&pass->frame, &pass->screen, .blend = LOFX_BLEND_MULTIPLY,
                                     .color = {gain, gain, gain, unit_to_byte(amount * pivot)}});
}

static void draw(const void *uniforms, lofx_pass *pass) {
    const lofx_tilt_shift_desc *desc = uniforms;
    const defocus focus = defocus_of(desc, pass);
    if (focus.sigma > LEAST_SIGMA) {
        blur_on_screen(&focus, pass);
    }
    if (desc->saturation > 0) {
        deepen_colors(desc->saturation, pass);
    }
}

/* A fused pass mixes the sharp picture with the blur at its grid's vertices, so the way from one to
   the other must be about half a cell long at least. */
static bool can_fuse(const void *uniforms, const lofx_camera *camera) {
    const lofx_tilt_shift_desc *desc = uniforms;
    const defocus focus = {.sigma = desc->blur * (float)camera->height};
    const float way = fraction_at(&focus, HALF_SIGMA) - fraction_at(&focus, LEAST_SIGMA);
    return desc->saturation == 0 && focus.sigma > HALF_SIGMA && way * desc->falloff > 0.0125f;
}

static void make_overlay(const void *uniforms, lofx_pass *pass, const lofx_overlay *under,
                         lofx_overlay *overlay) {
    (void)under;
    defocus focus = defocus_of(uniforms, pass);
    const bool low_quality = view_is_low_quality(&pass->view);
    focus.direct = focus.sigma > QUARTER_SIGMA && (low_quality || !pass->shaded);
    focus.small = focus.direct && low_quality;
    overlay->image = *blur_into_image(&focus, pass);
    overlay->shape = focus.shape;
    overlay->from = focus.band + focus.falloff * fraction_at(&focus, LEAST_SIGMA);
    overlay->to =
        focus.band + focus.falloff * fraction_at(&focus, focus.small ? QUARTER_SIGMA : HALF_SIGMA);
}

static void shift(void *state, lofx_vec3 offset) {
    lofx_tilt_shift_desc *desc = state;
    desc->position = position_shifted(desc->position, offset);
}

static const lofx_post_type type;

static void *create(const lofx_host *host, const void *desc) {
    return lofx_chain_append(host->chain, &type, desc);
}

static const lofx_post_type type = {
    .kind = {LOFX_POST_KIND("tilt_shift", 1000, lofx_tilt_shift_desc,
                            "a sharp band or disc, with blur growing away from it"),
             .shift = shift},
    .role = LOFX_ROLE_BLUR,
    .uniforms_size = sizeof(lofx_tilt_shift_desc),
    .get_uniforms = get_uniforms,
    .draw = draw,
    .needs = {.capture = true,
              .images = LOFX_PASS_IMAGES,
              .commands = 160,
              .vertices = 80000,
              .programs = {LOFX_BLUR_PROGRAMS}},
    .make_overlay = make_overlay,
    .can_fuse = can_fuse,
};

const lofx_kind *lofx_tilt_shift_kind(void) { return &type.kind; }

lofx_tilt_shift_desc *lofx_tilt_shift_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &type, NULL);
}
