#include "chain/effect.h"
#include "lofx_shaders.h"

#include <lofx/chromatic_aberration.h>

#define LOFX_OWNER lofx_chromatic_aberration_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, strength, -0.5f, 0.5f,
                 "How far red shifts, as a fraction of the distance from the screen's centre",
                 0.01f),
    LOFX_PLAIN(BOOL, radial, "Shifts colours vertically as well as horizontally"),
};
static const lofx_param_table table = LOFX_TABLE(rows);

/* The uniforms are the strength along each axis. */
static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    (void)camera;
    const lofx_chromatic_aberration_desc *desc = state;
    *(lofx_vec2 *)uniforms = (lofx_vec2){desc->strength, desc->radial ? desc->strength : 0};
    return desc->strength != 0;
}

static lofx_vec2 map(const void *uniforms, lofx_vec2 p, float channel) {
    const lofx_vec2 *strength = uniforms;
    return (lofx_vec2){p.x * (1 - strength->x * channel), p.y * (1 - strength->y * channel)};
}

static const lofx_post_type type;

static void *create(const lofx_host *host, const void *desc) {
    return lofx_chain_append(host->chain, &type, desc);
}

static const lofx_post_type type = {
    .kind = {LOFX_POST_KIND("chromatic_aberration", 1020, lofx_chromatic_aberration_desc,
                            "colour fringes toward the edges")},
    .role = LOFX_ROLE_WARP,
    .uniforms_size = sizeof(lofx_vec2),
    .get_uniforms = get_uniforms,
    .warp = {.map = map, .by_channel = true},
    .glsl = lofx_shaders_chromatic_aberration_map_glsl,
    .instructions = 7,
};

const lofx_kind *lofx_chromatic_aberration_kind(void) { return &type.kind; }

lofx_chromatic_aberration_desc *lofx_chromatic_aberration_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &type, NULL);
}
