/* Post-processing: a chain runs post-effects, in order, over the frame that your game has drawn.
   Adding an effect returns a pointer to its settings, which you can change before any frame. The
   pointer is valid until the effect is removed. See docs/post-effects.md. */
#ifndef LOFX_CHAIN_H
#define LOFX_CHAIN_H

#include <lofx/camera.h>
#include <lofx/draw.h>
#include <lofx/kind.h>
#include <lofx/params.h>

#define LOFX_MAX_POST_EFFECTS 16 /* The most effects in one chain. */

/* An ordered list of post-effects. */
typedef struct lofx_chain lofx_chain;

/* Whether a post-effect is positioned on the screen or in the world. */
typedef enum lofx_anchor {
    /* x and y run from 0 to 1, from the top left. Lengths are fractions of the viewport's
       height. */
    LOFX_ANCHOR_SCREEN,
    LOFX_ANCHOR_WORLD, /* Positions and lengths are in world units. */
} lofx_anchor;

/* The name, summary and parameter table of a built-in post-effect, for tools that choose one by
   name. */
typedef struct lofx_post_effect {
    const char *name, *summary;     /* Its name in files, and a one-line description. */
    const lofx_param_table *params; /* The table that describes its settings struct. */
} lofx_post_effect;

/* The cost of a chain's last draw. */
typedef struct lofx_chain_stats {
    int passes;  /* The effects that were drawn. Those that share a pass count as one. */
    int rebuilt; /* The passes whose triangles had to be rebuilt. */
    int captures, draw_calls; /* The screen copies and the draw calls. */
    float fill, copied;       /* The pixels drawn and copied, in screens. */
    size_t texture_bytes;     /* The memory of its captures and render targets. */
} lofx_chain_stats;

/* Creates an empty chain, or returns NULL. */
LOFX_API lofx_chain *lofx_chain_create(lofx_context *ctx);

/* Frees a chain and all its effects. */
LOFX_API void lofx_chain_destroy(lofx_chain *chain);

/* Lists the built-in post-effects. It starts at index 0, and returns NULL after the last. */
LOFX_API const lofx_post_effect *lofx_post_effect_at(int index);

/* Appends an effect from lofx_post_effect_at(). It returns the settings struct that the effect's
   `params` describes, or NULL. Each effect's header has a typed version of this, and
   <lofx/custom.h> adds custom effects. */
LOFX_API void *lofx_chain_add(lofx_chain *chain, const lofx_post_effect *effect);

/* Removes an effect. `effect` is the pointer that you got when you added it. The other effects keep
   their pointers and their state. It may allocate, and changes nothing if it fails. */
LOFX_API lofx_result lofx_chain_remove(lofx_chain *chain, void *effect);

/* Moves an effect to position `index` in the chain. Every effect keeps its pointer and its state.
   It may allocate, and changes nothing if it fails. */
LOFX_API lofx_result lofx_chain_move(lofx_chain *chain, void *effect, int index);

/* Shows an effect only to cameras that share one of these layers, so 0 hides it. By default it is
   on all layers, and then every camera draws it, even one with no layers. */
LOFX_API void lofx_chain_set_layers(lofx_chain *chain, void *effect, uint32_t layers);

/* Makes the chain read from a texture instead of copying the screen. The chain then always fills
   the viewport. The texture can be any size, and is either your own or from lofx_gl_end_canvas().
   Your own must be opaque, use linear filtering and clamp to its edge. NULL goes back to copying
   the screen. */
LOFX_API void lofx_chain_set_input(lofx_chain *chain, const lofx_texture *picture);

/* Advances shockwaves, haze, drops, shakes and flashes by `dt` seconds. */
LOFX_API void lofx_chain_update(lofx_chain *chain, float dt);

/* Adds `offset` to every world position, for a game that moves its origin. */
LOFX_API void lofx_chain_shift(lofx_chain *chain, lofx_vec3 offset);

/* Appends the effects to the post stage. Drawing the chain again overwrites these commands, so
   render one view before you draw the next. If an effect cannot run, it is skipped and its error is
   returned. */
LOFX_API lofx_result lofx_chain_draw(const lofx_chain *chain, const lofx_camera *camera,
                                     lofx_draw_list *list);

/* Fills a draw list for lofx_gl_preload_list(). It works like lofx_chain_draw(), but draws idle and
   hidden built-in effects with their default settings. Do not render the list. */
LOFX_API lofx_result lofx_chain_rehearse(lofx_chain *chain, const lofx_camera *camera,
                                         lofx_draw_list *list);

/* Returns the cost of the chain's last draw. */
LOFX_API lofx_chain_stats lofx_chain_get_stats(const lofx_chain *chain);

#endif
