/* All that the chain knows of an effect. Each frame an effect boils its parameters, its state and
   the camera down to uniforms: plain numbers on the screen. It draws from the uniforms alone, so
   while they stay the same, the chain replays what it drew before. */
#ifndef LOFX_CHAIN_EFFECT_H
#define LOFX_CHAIN_EFFECT_H

#include "chain/shapes.h"
#include "core/params.h"

#include <lofx/custom.h>

/* What an effect does. Neighbours that come in this order are drawn as one fused pass. */
typedef enum lofx_post_role {
    LOFX_ROLE_PASS,  /* it always draws by itself */
    LOFX_ROLE_BLUR,  /* it makes a small picture, to mix with the sharp one */
    LOFX_ROLE_GLOW,  /* it makes a small picture, to add */
    LOFX_ROLE_WARP,  /* it says where each pixel comes from */
    LOFX_ROLE_COLOR, /* it changes each pixel's colour */
} lofx_post_role;

/* The uniforms of a warp or a colour begin with two vec4s, the first number of which is a strength
   that is zero when it is idle. */
enum { LOFX_UNIFORM_FLOATS = 8 };

/* The small picture of a blur or a glow. With no surface, there is none. */
typedef struct lofx_overlay {
    lofx_pass_image image;
    float strength;          /* of a glow */
    lofx_region_shape shape; /* a blur fades in with the distance from this, in pixels */
    float from, to;
} lofx_overlay;

typedef struct lofx_warp_type {
    /* `channel` is 1 for red, 2/3 for green and 1/3 for blue. */
    lofx_vec2 (*map)(const void *uniforms, lofx_vec2 p, float channel);
    bool by_channel; /* whether `channel` matters */

    /* For a local warp: a rectangle outside which it moves nothing. It gets a finer grid. Its
       strength is the farthest that it moves anything. */
    lofx_rect (*bounds)(const void *uniforms);
} lofx_warp_type;

typedef struct lofx_post_type {
    /* Its state is `kind.size` bytes of plain data: the parameters, and then zeros at first. */
    union {
        lofx_kind kind;
        lofx_post_effect about; /* the kind's first three fields */
    };
    lofx_post_role role;
    size_t uniforms_size;

    /* Fills zeroed uniforms. False if the effect would change no pixel. */
    bool (*get_uniforms)(const void *state, const lofx_camera *camera, void *uniforms);

    /* Draws it by itself. For a colour, that is the fallback. */
    void (*draw)(const void *uniforms, lofx_pass *pass);
    lofx_pass_needs needs;
    bool (*captures)(const void *uniforms, lofx_caps caps); /* if that is only at some settings */

    /* Of a blur or a glow: makes its overlay. A glow may lie over a blur, which is `under`. */
    void (*make_overlay)(const void *uniforms, lofx_pass *pass, const lofx_overlay *under,
                         lofx_overlay *overlay);
    bool (*can_fuse)(const void *uniforms, const lofx_camera *camera); /* optional */

    lofx_warp_type warp;

    /* Of a warp:   vec2 NAME(vec2 p, float channel, vec4 a, vec4 b)
       Of a colour: vec3 NAME(vec3 color, vec2 p, vec4 a, vec4 b) */
    const char *glsl;
    int instructions; /* that it takes, on a GPU with four-wide vectors */
    bool blends;      /* a colour whose `draw` is exact, and cheaper than a capture */

    const lofx_custom_desc *custom; /* of a game's own effect */
} lofx_post_type;

/* The fields that every post-effect's kind fills in the same way. Its file defines `table` and
   `create`. */
#define LOFX_POST_KIND(title, place, state, text)                                                  \
    .name = (title), .summary = (text), .params = &table, .rank = (place), .post = true,           \
    .size = sizeof(state), .create = create, .reserve = lofx_post_reserve

/* Appends an effect, and gives its state, or NULL. A NULL `desc` means the defaults. */
void *lofx_chain_append(lofx_chain *chain, const lofx_post_type *type, const void *desc);

/* Adds the commands that an effect can write. Its triangles are in memory of its own. */
void lofx_post_reserve(const void *state, lofx_room *room);

lofx_context *lofx_chain_get_context(const lofx_chain *chain);

/* The state of the chain's first effect of this type, or NULL. */
void *lofx_chain_find(lofx_chain *chain, const lofx_post_type *type);

/* Where a position of an effect shows, and how many picture heights one of its units spans there.
   False if it is behind the camera. */
bool lofx_post_project(const void *state, const lofx_camera *camera, lofx_anchor anchor,
                       lofx_vec3 position, lofx_vec2 *at, float *scale);

/* A position after a shift of the origin, kept within the range of its parameter. */
static inline lofx_vec3 position_shifted(lofx_vec3 position, lofx_vec3 offset) {
    const lofx_vec3 far = v3(LOFX_FAR, LOFX_FAR, LOFX_FAR);
    return v3_max(v3_min(v3_add(position, offset), far), v3_scale(far, -1));
}

static inline float camera_aspect(const lofx_camera *camera) {
    return (float)camera->width / (float)camera->height;
}

#endif
