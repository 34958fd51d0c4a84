#ifndef LOFX_SNOW_SHADOWS_MODEL_H
#define LOFX_SNOW_SHADOWS_MODEL_H

#include "snow_shadows/pool.h"

struct lofx_snow_shadows {
    lofx_context *ctx;
    lofx_snow_shadows_desc desc; /* with `up` at unit length */
    const lofx_snow_motion *motion;

    double cycles; /* since creation */
    float quality; /* follows the context's slowly, so that no change is seen to happen */
    lofx_vec3 wind, smoothed_wind;
    lofx_ambient ambient;
    snow_pool *pools;
    int pool_count;

    /* What the method draws with; the rest is NULL. */
    lofx_texture *blob, *buffer, **frames;
    uint16_t *quad_indices;
    lofx_uv *node_uvs; /* each node's place in a baked frame, with no wind */
    lofx_program *program;
};

static inline lofx_uv frame_uv(disc_point point) {
    return (lofx_uv){f_clamp((point.x + 1) / 2, 0, 1), f_clamp((point.y + 1) / 2, 0, 1)};
}

snow_moment lofx_snow_moment(const lofx_snow_shadows *shadows, int lamp);

#endif
