/* Exposure, tint and contrast come to a gain and an offset, which blending can apply. Saturation
   mixes in, or takes away, a grey copy of the picture. */
#include "chain/effect.h"
#include "lofx_shaders.h"

#include <lofx/color_grade.h>

#define LOFX_OWNER lofx_color_grade_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, exposure, -4, 4, "The brightness, in stops: 1 doubles every channel", 0),
    LOFX_NUMBERS(FLOAT, contrast, 0, 4, "Multiplies each channel's distance from mid grey", 1),
    LOFX_NUMBERS(FLOAT, saturation, 0, 4,
                 "How vivid colours are: 0 is greyscale, and 1 is unchanged", 1),
    LOFX_NUMBERS(COLOR, tint, 0, 1, "Multiplies the screen. Its alpha is the tint's strength", 1, 1,
                 1, 1),
};
static const lofx_param_table table = LOFX_TABLE(rows);

/* The factors are less 1, so that zeros change nothing. */
typedef struct grade {
    float offset;
    lofx_vec3 gain;
    float saturation;
} grade;

static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    (void)camera;
    const lofx_color_grade_desc *desc = state;
    const lofx_vec3 white = v3(1, 1, 1);
    const lofx_vec3 tint =
        v3_mix(white, v3(desc->tint.r, desc->tint.g, desc->tint.b), desc->tint.a);
    grade *own = uniforms;
    *own = (grade){(1 - desc->contrast) / 2,
                   v3_sub(v3_scale(tint, exp2f(desc->exposure) * desc->contrast), white),
                   desc->saturation - 1};
    return own->offset != 0 || !v3_is_zero(own->gain) || own->saturation != 0;
}

/* A tint, a capture, the grey, the gain and the offset. */
enum { MOST_COMMANDS = LOFX_MOST_MULTIPLIES + 4 };

static bool captures(const void *uniforms, lofx_caps caps) {
    const grade *own = uniforms;
    return own->saturation != 0 && caps.capture && (caps.combine || caps.grey_capture);
}

/* Blends in `share` of the screen's own grey. */
static void blend_grey(lofx_pass *pass, lofx_blend blend, float share, uint8_t alpha) {
    const uint8_t level = unit_to_byte(share);
    lofx_draw_call call = {&pass->frame, &pass->screen, blend,
                           .color = {level, level, level, alpha}};
    if (pass->view.caps.combine) {
        /* Green makes up for the rounding of the others, so that a grey stays as it is. */
        const uint8_t red = unit_to_byte(0.5f + share * 0.299f / 2);
        const uint8_t blue = unit_to_byte(0.5f + share * 0.114f / 2);
        const uint8_t green = unit_to_byte(1.5f + share / 2 - (float)(red + blue) / 255);
        call.color = (lofx_rgba8){red, green, blue, alpha};
        call.combine = LOFX_COMBINE_DOT;
        lofx_pass_capture(pass);
    } else {
        lofx_pass_capture_grey(pass);
    }
    lofx_pass_fill(pass, &call);
}

/* Applies the tint and the saturation in such a way that nothing passes white, and gives the gain
   that is then left. */
static lofx_vec3 saturate(lofx_pass *pass, lofx_vec3 gain, float saturation) {
    const float most = f_max(f_max(gain.x, gain.y), f_max(gain.z, 1e-3f));
    lofx_pass_multiply(pass, &pass->screen, v3_scale(gain, 1 / most));
    if (saturation < 1) {
        blend_grey(pass, LOFX_BLEND_ALPHA, 1, unit_to_byte(1 - saturation));
    } else {
        blend_grey(pass, LOFX_BLEND_SUBTRACT, 1 - 1 / saturation, 0);
    }
    const float left = most * f_max(saturation, 1);
    return v3(left, left, left);
}

/* Each blend clamps, so what is to be taken away goes before the gain, and what is to be added
   after it. */
static void draw(const void *uniforms, lofx_pass *pass) {
    const grade *own = uniforms;
    const lofx_pass_image *screen = &pass->screen;
    lofx_vec3 gain = v3_add(own->gain, v3(1, 1, 1));
    if (captures(own, pass->view.caps)) {
        gain = saturate(pass, gain, own->saturation + 1);
    } else if (own->saturation != 0) {
        lofx_warn(pass->ctx,
                  "color_grade.saturation is left out: this renderer cannot mix channels");
    }
    if (own->offset < 0) {
        const lofx_rgba8 less = {unit_to_byte(-own->offset / f_max(gain.x, 1e-3f)),
                                 unit_to_byte(-own->offset / f_max(gain.y, 1e-3f)),
                                 unit_to_byte(-own->offset / f_max(gain.z, 1e-3f)), 0};
        lofx_pass_fill(pass, &(lofx_draw_call){NULL, screen, LOFX_BLEND_SUBTRACT, .color = less});
    }
    lofx_pass_multiply(pass, screen, gain);
    if (own->offset > 0) {
        const lofx_rgba8 more = {255, 255, 255, unit_to_byte(own->offset)};
        lofx_pass_fill(pass, &(lofx_draw_call){NULL, screen, LOFX_BLEND_ADDITIVE, .color = more});
    }
}

static const lofx_post_type type;

static void *create(const lofx_host *host, const void *desc) {
    return lofx_chain_append(host->chain, &type, desc);
}

static const lofx_post_type type = {
    .kind = {LOFX_POST_KIND("color_grade", 1090, lofx_color_grade_desc,
                            "exposure, contrast, saturation and tint")},
    .role = LOFX_ROLE_COLOR,
    .uniforms_size = sizeof(grade),
    .get_uniforms = get_uniforms,
    .draw = draw,
    .needs = {.commands = MOST_COMMANDS, .vertices = 16 * MOST_COMMANDS},
    .captures = captures,
    .glsl = lofx_shaders_color_grade_color_glsl,
    .instructions = 8,
};

const lofx_kind *lofx_color_grade_kind(void) { return &type.kind; }

lofx_color_grade_desc *lofx_color_grade_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &type, NULL);
}
