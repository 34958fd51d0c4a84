/* All that the chain knows of an effect. Each frame an effect boils its parameters, its state and
   the camera down to a "look": plain numbers on the screen. It draws from the look alone, so while
   that stays the same, the chain replays what it drew before. */
#ifndef LOFX_CHAIN_EFFECT_H
#define LOFX_CHAIN_EFFECT_H

#include "chain/pass.h"
#include "core/params.h"

#include <lofx/chain.h>

/* In picture heights from the centre, with y down. */
typedef struct lofx_point {
    float x, y;
} lofx_point;

/* A warp's look is two vec4s, and begins with a strength that is zero when it is idle. */
enum { LOFX_WARP_FLOATS = 8 };

/* A warp only says where each pixel comes from, so that neighbours can share one resampling. */
typedef struct lofx_warp_type {
    /* `channel` is 1 for red, 2/3 for green and 1/3 for blue. */
    lofx_point (*map)(const void *look, lofx_point p, float channel);
    const char *glsl; /* the same map, as vec2 NAME(vec2 p, float channel, vec4 a, vec4 b) */
    bool by_channel;  /* whether `channel` matters */

    /* For a local warp: a rectangle outside which it moves nothing. It gets a finer grid. */
    lofx_rect (*bounds)(const void *look);
} lofx_warp_type;

typedef struct lofx_post_type {
    lofx_post_effect about;
    size_t state_size; /* the state begins with the parameters, and the rest starts as zeros */
    size_t look_size;
    void (*update)(void *state, float dt); /* optional */

    /* Fills a zeroed look. False if the effect would change no pixel. */
    bool (*look)(const void *state, const lofx_camera *camera, void *look);

    /* An effect is either a warp, or has a pass of its own. */
    lofx_warp_type warp;
    void (*draw)(const void *look, lofx_pass *pass);
    lofx_pass_needs needs;
} lofx_post_type;

/* The state of the chain's first effect of this type, or NULL. */
void *lofx_chain_find(lofx_chain *chain, const lofx_post_type *type);

/* Where a position shows, and how many picture heights one of its units spans there. False if it
   is behind the camera. */
bool lofx_chain_place(const lofx_camera *camera, lofx_anchor anchor, lofx_vec3 position,
                      lofx_point *at, float *scale);

static inline float camera_aspect(const lofx_camera *camera) {
    return (float)camera->width / (float)camera->height;
}

#endif
