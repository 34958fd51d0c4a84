/* The parameters, and the blur that they ask for at each distance. */
#include "blur/blur.h"
#include "chain/effect.h"
#include "chain/polygon.h"
#include "tilt_shift/tilt_shift.h"

#define LOFX_OWNER lofx_tilt_shift_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, center, -2, 3, "The middle of the sharp part, in heights from the top",
                 0.5f),
    LOFX_NUMBERS(FLOAT, angle, -360, 360, "The band's angle, in degrees clockwise", 0),
    LOFX_NUMBERS(FLOAT, band, 0, 4, "How far from its middle the picture stays sharp, in heights",
                 0.08f),
    LOFX_NUMBERS(FLOAT, falloff, 0, 4, "How much farther the blur takes to reach its most", 0.37f),
    LOFX_NUMBERS(FLOAT, blur, 0, 0.1f, "The Gaussian's largest sigma, in heights", 0.011f),
    LOFX_CHOICE(focus, "The shape of the sharp part", "band", "round"),
    LOFX_NUMBERS(FLOAT, center_x, -2, 3, "The middle of the sharp part, in widths from the left",
                 0.5f),
    LOFX_NUMBERS(FLOAT, saturation, 0, 1, "How much colours deepen, over the whole picture", 0),
    LOFX_CHOICE(anchor, "Whether `center` places the sharp part, or `position` does", "screen",
                "world"),
    LOFX_NUMBERS(VEC3, position, -LOFX_FAR, LOFX_FAR, "The point in the world that stays sharp", 0,
                 0, 0),
};
static const lofx_param_table table = LOFX_TABLE(rows);

/* While the point is behind the camera, `center` stands in for it. */
static bool look_at(const void *state, const lofx_camera *camera, void *look) {
    lofx_tilt_shift_desc *desc = look;
    *desc = *(const lofx_tilt_shift_desc *)state;
    lofx_vec2 at;
    float scale = 0;
    if (desc->anchor == LOFX_ANCHOR_WORLD &&
        lofx_chain_place(camera, desc->anchor, desc->position, &at, &scale)) {
        const bool level = desc->focus == LOFX_FOCUS_BAND && desc->angle == 0;
        desc->center = f_clamp(at.y + 0.5f, -2, 3);
        desc->center_x = level ? 0.5f : f_clamp(at.x / camera_aspect(camera) + 0.5f, -2, 3);
    }
    desc->position = v3(0, 0, 0);
    return desc->blur * (float)camera->height > LOFX_LEAST_SIGMA || desc->saturation > 0;
}

static lofx_defocus defocus_of(const lofx_tilt_shift_desc *desc, const lofx_pass *pass) {
    const lofx_layer *screen = &pass->screen;
    const float height = screen->height;
    const float angle = desc->angle * LOFX_PI / 180;
    const bool round = desc->focus == LOFX_FOCUS_ROUND;
    const lofx_zone_shape shape = {round, desc->center_x * screen->width, desc->center * height,
                                   round ? 1 : -sinf(angle), round ? 1 : cosf(angle)};
    return (lofx_defocus){shape,
                          desc->band * height,
                          desc->falloff * height,
                          desc->blur * height,
                          fabsf(shape.x) + fabsf(shape.y) + 2 * (screen->width + height),
                          .coarse = pass->view.caps.coarse_targets};
}

/* How far through the falloff the blur reaches `sigma`: the inverse of f_ease(). */
static float share_at(const lofx_defocus *focus, float sigma) {
    return 0.5f - sinf(asinf(1 - 2 * f_clamp(sigma / focus->sigma, 0, 1)) / 3);
}

void lofx_defocus_contours(const lofx_defocus *focus, lofx_zone *zone, float from, float to,
                           int steps) {
    if (from >= focus->sigma) {
        return;
    }
    const float first = share_at(focus, from);
    const float last = share_at(focus, to);
    for (int i = zone->count > 0; i <= steps; i++) {
        const float share = f_mix(first, last, (float)i / (float)steps);
        zone->contours[zone->count++] =
            (lofx_contour){focus->band + focus->falloff * share, 1, focus->sigma * f_ease(share)};
    }
    if (to >= focus->sigma) {
        zone->contours[zone->count++] = (lofx_contour){focus->far, 1, focus->sigma};
    }
}

/* Blending cannot mix channels, so both paths multiply each by itself: x (1 + amount (x - pivot)).
   That widens the ratio between any colour's channels, and leaves a grey grey. */
static void deepen_colors(float amount, lofx_pass *pass) {
    const float pivot = 0.6f;
    const uint8_t gain = unit_to_byte(amount);
    lofx_pass_capture(pass);
    lofx_pass_cover(pass, &(lofx_brush){&pass->frame, &pass->screen, .blend = LOFX_BLEND_MULTIPLY,
                                        .color = {gain, gain, gain, unit_to_byte(amount * pivot)}});
}

static void draw(const void *look, lofx_pass *pass) {
    const lofx_tilt_shift_desc *desc = look;
    const lofx_defocus focus = defocus_of(desc, pass);
    if (focus.sigma > LOFX_LEAST_SIGMA) {
        lofx_defocus_draw(&focus, pass);
    }
    if (desc->saturation > 0) {
        deepen_colors(desc->saturation, pass);
    }
}

/* A composite mixes the sharp picture with the blur at its grid's vertices, so the way from one to
   the other must be about half a cell long at least. */
static bool can_reduce(const void *look, const lofx_camera *camera) {
    const lofx_tilt_shift_desc *desc = look;
    const lofx_defocus focus = {.sigma = desc->blur * (float)camera->height};
    const float way = share_at(&focus, LOFX_HALF_SIGMA) - share_at(&focus, LOFX_LEAST_SIGMA);
    return desc->saturation == 0 && focus.sigma > LOFX_HALF_SIGMA && way * desc->falloff > 0.0125f;
}

static void reduce(const void *look, lofx_pass *pass, const lofx_coat *under, lofx_coat *coat) {
    (void)under;
    lofx_defocus focus = defocus_of(look, pass);
    const bool thrifty = view_is_thrifty(&pass->view);
    focus.direct = focus.sigma > LOFX_QUARTER_SIGMA && (thrifty || !pass->shaded);
    focus.small = focus.direct && thrifty;
    coat->layer = *lofx_defocus_reduce(&focus, pass);
    coat->shape = focus.shape;
    coat->from = focus.band + focus.falloff * share_at(&focus, LOFX_LEAST_SIGMA);
    coat->to = focus.band +
               focus.falloff * share_at(&focus, focus.small ? LOFX_QUARTER_SIGMA : LOFX_HALF_SIGMA);
}

const lofx_post_type lofx_tilt_shift_type = {
    .about = {"tilt_shift", "a sharp band or disc, with blur growing away from it", &table},
    .role = LOFX_ROLE_BLUR,
    .state_size = sizeof(lofx_tilt_shift_desc),
    .look_size = sizeof(lofx_tilt_shift_desc),
    .look = look_at,
    .draw = draw,
    .needs = {.capture = true,
              .layers = LOFX_PASS_LAYERS,
              .commands = 160,
              .vertices = 80000,
              .programs = {LOFX_BLUR_PROGRAMS}},
    .reduce = reduce,
    .can_reduce = can_reduce,
};

lofx_tilt_shift_desc *lofx_tilt_shift_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &lofx_tilt_shift_type);
}
