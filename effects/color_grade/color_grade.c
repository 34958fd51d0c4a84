/* Exposure, tint and contrast come to a gain and an offset, which blending can apply. */
#include "chain/effect.h"
#include "lofx_shaders.h"

#include <lofx/color_grade.h>

#define LOFX_OWNER lofx_color_grade_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, exposure, -4, 4, "In stops: 1 doubles every channel", 0),
    LOFX_NUMBERS(FLOAT, contrast, 0, 4, "A factor on the distance from mid grey", 1),
    LOFX_NUMBERS(FLOAT, saturation, 0, 4, "0 is grey, and 1 is unchanged; it needs shaders", 1),
    LOFX_NUMBERS(COLOR, tint, 0, 1, "Multiplies the picture, as far as its alpha says", 1, 1, 1, 1),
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

/* Each blend clamps, so what is to be taken away goes before the gain, and what is to be added
   after it. */
static void draw(const void *uniforms, lofx_pass *pass) {
    const grade *own = uniforms;
    const lofx_pass_image *screen = &pass->screen;
    const lofx_vec3 gain = v3_add(own->gain, v3(1, 1, 1));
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
    if (own->saturation != 0) {
        lofx_warn(pass->ctx, "color_grade.saturation is left out: blending cannot mix channels");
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
    .needs = {.commands = LOFX_MOST_MULTIPLIES + 1, .vertices = 4 * (LOFX_MOST_MULTIPLIES + 1)},
    .glsl = lofx_shaders_color_grade_color_glsl,
    .instructions = 8,
};

const lofx_kind *lofx_color_grade_kind(void) { return &type.kind; }

lofx_color_grade_desc *lofx_color_grade_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &type, NULL);
}
