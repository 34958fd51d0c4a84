#include "chain/effect.h"
#include "lofx_shaders.h"

#include <lofx/flash.h>

#define LOFX_OWNER lofx_flash_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, strength, 0, 1, "The opacity now", 0.5f),
    LOFX_NUMBERS(COLOR, color, 0, 1, "What covers the picture", 1, 1, 1, 1),
    LOFX_NUMBERS(FLOAT, target, 0, 1, "Where `strength` is heading", 0),
    LOFX_NUMBERS(FLOAT, duration, 0, 3600,
                 "The seconds in which `strength` moves by 1; 0 holds it still", 0),
};
static const lofx_param_table table = LOFX_TABLE(rows);

typedef struct flash_uniforms {
    float opacity, red, green, blue;
} flash_uniforms;

static void update(void *state, float dt) {
    lofx_flash_desc *desc = state;
    if (desc->duration > 0) {
        const float step = dt / desc->duration;
        desc->strength = f_clamp(desc->target, desc->strength - step, desc->strength + step);
    }
}

static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    (void)camera;
    const lofx_flash_desc *desc = state;
    const lofx_color color = desc->color;
    *(flash_uniforms *)uniforms =
        (flash_uniforms){desc->strength * color.a, color.r, color.g, color.b};
    return unit_to_byte(desc->strength * color.a) > 0;
}

static void draw(const void *uniforms, lofx_pass *pass) {
    const flash_uniforms *own = uniforms;
    const lofx_rgba8 color = {unit_to_byte(own->red), unit_to_byte(own->green),
                              unit_to_byte(own->blue), unit_to_byte(own->opacity)};
    lofx_pass_fill(pass, &(lofx_draw_call){NULL, &pass->screen, LOFX_BLEND_ALPHA, .color = color});
}

const lofx_post_type lofx_flash_type = {
    .about = {"flash", "a flash, or a fade to a colour", &table},
    .role = LOFX_ROLE_COLOR,
    .state_size = sizeof(lofx_flash_desc),
    .uniforms_size = sizeof(flash_uniforms),
    .update = update,
    .get_uniforms = get_uniforms,
    .draw = draw,
    .needs = {.commands = 1, .vertices = 4},
    .glsl = lofx_shaders_flash_color_glsl,
    .instructions = 3,
    .blends = true,
};

lofx_flash_desc *lofx_flash_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &lofx_flash_type);
}
