#include "chain/effect.h"
#include "chain/instance.h"
#include "lofx_shaders.h"

#include <lofx/flash.h>

#define LOFX_OWNER lofx_flash_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, strength, 0, 1, "The current opacity", 0.5f),
    LOFX_NUMBERS(COLOR, color, 0, 1, "The colour that covers the screen", 1, 1, 1, 1),
    LOFX_NUMBERS(FLOAT, target, 0, 1, "Each update moves `strength` toward this", 0),
    LOFX_NUMBERS(FLOAT, duration, 0, 3600,
                 "The seconds that `strength` takes to change by 1. With 0 it does not change, and "
                 "a played flash lasts 0.3",
                 0),
};
static const lofx_param_table table = LOFX_TABLE(rows);

typedef struct flash {
    lofx_flash_desc desc;
    lofx_post_instance played;
} flash;

typedef struct flash_uniforms {
    float opacity, red, green, blue;
} flash_uniforms;

static float play_duration(const lofx_flash_desc *desc) {
    return desc->duration > 0 ? desc->duration : 0.3f;
}

static void update(void *state, float dt) {
    flash *own = state;
    lofx_flash_desc *desc = &own->desc;
    if (desc->duration > 0) {
        const float step = dt / desc->duration;
        desc->strength = f_clamp(desc->target, desc->strength - step, desc->strength + step);
    }
    lofx_post_instance_update(&own->played, dt, play_duration(desc));
}

/* A flash that was played lies over any fade, and the two come to one colour and one opacity. */
static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    (void)camera;
    const flash *own = state;
    const lofx_color color = own->desc.color;
    const lofx_color tint = own->played.tint;
    const float left = f_max(1 - own->played.age / play_duration(&own->desc), 0);
    const float over = post_instance_shows(&own->played)
                           ? left * f_min(own->played.scale, 1) * color.a * tint.a
                           : 0;
    const float opacity = over + own->desc.strength * color.a * (1 - over);
    const float tinted = over > 0 ? over / opacity : 0;
    *(flash_uniforms *)uniforms =
        (flash_uniforms){opacity, color.r * f_mix(1, tint.r, tinted),
                         color.g * f_mix(1, tint.g, tinted), color.b * f_mix(1, tint.b, tinted)};
    return unit_to_byte(opacity) > 0;
}

static void draw(const void *uniforms, lofx_pass *pass) {
    const flash_uniforms *own = uniforms;
    const lofx_rgba8 color = {unit_to_byte(own->red), unit_to_byte(own->green),
                              unit_to_byte(own->blue), unit_to_byte(own->opacity)};
    lofx_pass_fill(pass, &(lofx_draw_call){NULL, &pass->screen, LOFX_BLEND_ALPHA, .color = color});
}

static lofx_instance play(void *state, const lofx_play_desc *how) {
    return lofx_post_instance_start(&((flash *)state)->played, how);
}

static bool control(void *state, lofx_instance id, const lofx_control *change) {
    return lofx_post_instance_control(&((flash *)state)->played, id, change);
}

static const lofx_post_type type;

static void *create(const lofx_host *host, const void *desc) {
    return lofx_chain_append(host->chain, &type, desc);
}

static const lofx_post_type type = {
    .kind = {LOFX_POST_KIND("flash", 1100, flash, "a screen flash, or a fade to a colour"),
             .update = update, .play = play, .control = control},
    .role = LOFX_ROLE_COLOR,
    .uniforms_size = sizeof(flash_uniforms),
    .get_uniforms = get_uniforms,
    .draw = draw,
    .needs = {.commands = 1, .vertices = 4},
    .glsl = lofx_shaders_flash_color_glsl,
    .instructions = 3,
    .blends = true,
};

const lofx_kind *lofx_flash_kind(void) { return &type.kind; }

lofx_flash_desc *lofx_flash_add(lofx_chain *chain) { return lofx_chain_append(chain, &type, NULL); }
