#include "chain/effect.h"
#include "lofx_shaders.h"

#include <lofx/fisheye.h>

#define LOFX_OWNER lofx_fisheye_desc
static const lofx_param rows[] = {
    LOFX_NUMBERS(FLOAT, strength, -1, 1,
                 "Above 0 it gives barrel distortion, and below 0 pincushion distortion", 0.35f),
};
static const lofx_param_table table = LOFX_TABLE(rows);

typedef struct lens {
    float strength, half_diagonal;
} lens;

static bool get_uniforms(const void *state, const lofx_camera *camera, void *uniforms) {
    const lofx_fisheye_desc *desc = state;
    const float aspect = camera_aspect(camera);
    *(lens *)uniforms = (lens){desc->strength, sqrtf(aspect * aspect + 1) / 2};
    return desc->strength != 0;
}

static lofx_vec2 map(const void *uniforms, lofx_vec2 p, float channel) {
    (void)channel;
    const lens *glass = uniforms;
    const float r = sqrtf(p.x * p.x + p.y * p.y) / glass->half_diagonal;
    const float scale = 1 - glass->strength + glass->strength * r;
    return (lofx_vec2){p.x * scale, p.y * scale};
}

static const lofx_post_type type;

static void *create(const lofx_host *host, const void *desc) {
    return lofx_chain_append(host->chain, &type, desc);
}

static const lofx_post_type type = {
    .kind = {LOFX_POST_KIND("fisheye", 1010, lofx_fisheye_desc, "barrel or pincushion distortion")},
    .role = LOFX_ROLE_WARP,
    .uniforms_size = sizeof(lens),
    .get_uniforms = get_uniforms,
    .warp = {.map = map},
    .glsl = lofx_shaders_fisheye_map_glsl,
    .instructions = 12,
};

const lofx_kind *lofx_fisheye_kind(void) { return &type.kind; }

lofx_fisheye_desc *lofx_fisheye_add(lofx_chain *chain) {
    return lofx_chain_append(chain, &type, NULL);
}
