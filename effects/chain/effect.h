/* All that the chain knows of an effect. Each frame an effect boils its parameters, its state and
   the camera down to a "look": plain numbers on the screen. It draws from the look alone, so while
   that stays the same, the chain replays what it drew before. */
#ifndef LOFX_CHAIN_EFFECT_H
#define LOFX_CHAIN_EFFECT_H

#include "chain/shapes.h"
#include "core/params.h"

#include <lofx/custom.h>

/* What an effect does. Neighbours that come in this order are drawn as one composite. */
typedef enum lofx_post_role {
    LOFX_ROLE_PASS,  /* it always draws by itself */
    LOFX_ROLE_BLUR,  /* it makes a small picture, to mix with the sharp one */
    LOFX_ROLE_GLOW,  /* it makes a small picture, to add */
    LOFX_ROLE_WARP,  /* it says where each pixel comes from */
    LOFX_ROLE_COLOR, /* it changes each pixel's colour */
} lofx_post_role;

/* The look of a warp or a colour begins with two vec4s, the first number of which is a strength
   that is zero when it is idle. */
enum { LOFX_LOOK_FLOATS = 8 };

/* The small picture of a blur or a glow. With no surface, there is none. */
typedef struct lofx_coat {
    lofx_layer layer;
    float strength;        /* of a glow */
    lofx_zone_shape shape; /* a blur fades in with the distance from this, in pixels */
    float from, to;
} lofx_coat;

typedef struct lofx_warp_type {
    /* `channel` is 1 for red, 2/3 for green and 1/3 for blue. */
    lofx_vec2 (*map)(const void *look, lofx_vec2 p, float channel);
    bool by_channel; /* whether `channel` matters */

    /* For a local warp: a rectangle outside which it moves nothing. It gets a finer grid. Its
       strength is the farthest that it moves anything. */
    lofx_rect (*bounds)(const void *look);
} lofx_warp_type;

typedef struct lofx_post_type {
    lofx_post_effect about;
    lofx_post_role role;
    size_t state_size; /* the state begins with the parameters, and the rest starts as zeros */
    size_t look_size;
    void (*update)(void *state, float dt); /* optional */

    /* Fills a zeroed look. False if the effect would change no pixel. */
    bool (*look)(const void *state, const lofx_camera *camera, void *look);

    /* Draws it by itself. For a colour, that is the fallback. */
    void (*draw)(const void *look, lofx_pass *pass);
    lofx_pass_needs needs;

    /* Of a blur or a glow: makes its coat. A glow may lie over a blur, which is `under`. */
    void (*reduce)(const void *look, lofx_pass *pass, const lofx_coat *under, lofx_coat *coat);
    bool (*can_reduce)(const void *look, const lofx_camera *camera); /* optional */

    lofx_warp_type warp;

    /* Of a warp:   vec2 NAME(vec2 p, float channel, vec4 a, vec4 b)
       Of a colour: vec3 NAME(vec3 color, vec2 p, vec4 a, vec4 b) */
    const char *glsl;
    int instructions; /* that it takes, on a GPU with four-wide vectors */
    bool blends;      /* a colour whose `draw` is exact, and cheaper than a capture */

    const lofx_custom_desc *custom; /* of a game's own effect */
} lofx_post_type;

/* Appends an effect, and gives its state, or NULL. */
void *lofx_chain_append(lofx_chain *chain, const lofx_post_type *type);

/* The state of the chain's first effect of this type, or NULL. */
void *lofx_chain_find(lofx_chain *chain, const lofx_post_type *type);

/* Where a position shows, and how many picture heights one of its units spans there. False if it
   is behind the camera. */
bool lofx_chain_place(const lofx_camera *camera, lofx_anchor anchor, lofx_vec3 position,
                      lofx_vec2 *at, float *scale);

static inline float camera_aspect(const lofx_camera *camera) {
    return (float)camera->width / (float)camera->height;
}

#endif
