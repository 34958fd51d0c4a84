/* A colour is blended over the picture's rim, with no capture. The fallback fades it from ring to
   ring, and the shader path for each pixel, within a fused pass if there is one. */
#include "chain/effect.h"
#include "lofx_shaders.h"

#include <lofx/vignette.h>

#define LOFX_OWNER lofx_vignette_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, strength, 0, 1, "The opacity where the fade is complete", 0.6f),
    LOFX_NUMBERS(FLOAT, start, 0, 1,
                 "Where the fade starts: 0 is the screen's centre, and 1 is a corner", 0.4f),
    LOFX_NUMBERS(FLOAT, falloff, 0, 2, "The further distance over which the fade becomes complete",
                 0.65f),
    LOFX_NUMBERS(COLOR, color, 0, 1, "The colour that the corners fade to", 0, 0, 0, 1),
};
static const lofx_param_table table = LOFX_TABLE(rows);

enum { RINGS = 12 };

static const lofx_program_desc program = {.name = "vignette",
                                          .vertex = lofx_shaders_vignette_fade_vert,
                                          .fragment = lofx_shaders_vignette_fade_frag,
                                          .uniforms = {{"u_ramp", 2, 1}}};

typedef struct vignette_uniforms {
    float opacity, start, per_falloff, per_width;
    lofx_color color;
} vignette_uniforms;

static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    const lofx_vignette_desc *desc = state;
    const float opacity = desc->start < 1 ? desc->strength * desc->color.a : 0;
    *(vignette_uniforms *)uniforms =
        (vignette_uniforms){opacity, desc->start, 1 / f_max(desc->falloff, 0.01f),
                            1 / camera_aspect(camera), desc->color};
    return unit_to_byte(opacity) > 0;
}

static void draw(const void *uniforms, lofx_pass *pass) {
    const vignette_uniforms *desc = uniforms;
    const lofx_pass_image *screen = &pass->screen;
    const float to_corner = sqrtf(0.5f);
    const float falloff = 1 / desc->per_falloff;
    lofx_region region = {.shape = {true, screen->width / 2, screen->height / 2,
                                    screen->width * to_corner, screen->height * to_corner},
                          .area = image_area(screen)};
    const int rings = pass->shaded ? 1 : RINGS;
    for (int i = 0; i <= rings; i++) {
        const float fraction = (float)i / (float)rings;
        region.contours[region.count++] = (lofx_contour){desc->start + falloff * fraction,
                                                         pass->shaded ? 1 : f_ease(fraction), 0};
    }
    region.contours[region.count++] = (lofx_contour){4, 1, 0};
    const lofx_color color = desc->color;
    lofx_step *step = lofx_pass_draw_call(
        pass, &(lofx_draw_call){.target = screen,
                                .blend = LOFX_BLEND_ALPHA,
                                .color = {unit_to_byte(color.r), unit_to_byte(color.g),
                                          unit_to_byte(color.b), unit_to_byte(desc->opacity)},
                                .program = pass->shaded ? pass->programs[0] : NULL});
    step->uniforms[0] = desc->start;
    step->uniforms[1] = desc->start + falloff;
    lofx_pass_region(pass, &region, 0, 0);
}

static const lofx_post_type type;

static void *create(const lofx_host *host, const void *desc) {
    return lofx_chain_append(host->chain, &type, desc);
}

static const lofx_post_type type = {
    .kind = {LOFX_POST_KIND("vignette", 1070, lofx_vignette_desc, "darker corners")},
    .role = LOFX_ROLE_COLOR,
    .uniforms_size = sizeof(vignette_uniforms),
    .get_uniforms = get_uniforms,
    .draw = draw,
    .needs = {.commands = 1,
              .vertices = (RINGS + 1) * LOFX_REGION_SECTORS * 5,
              .programs = {&program}},
    .glsl = lofx_shaders_vignette_color_glsl,
    .instructions = 14,
    .blends = true,
};

const lofx_kind *lofx_vignette_kind(void) { return &type.kind; }

lofx_vignette_desc *lofx_vignette_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &type, NULL);
}
