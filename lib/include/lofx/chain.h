/* A chain runs post-effects, in order, over what the game has drawn. Adding an effect gives its
   parameters, which last until it is removed and may be changed before any frame. */
#ifndef LOFX_CHAIN_H
#define LOFX_CHAIN_H

#include <lofx/camera.h>
#include <lofx/draw.h>
#include <lofx/kind.h>
#include <lofx/params.h>

#define LOFX_MAX_POST_EFFECTS 16 /* in one chain */

typedef struct lofx_chain lofx_chain;

/* What an effect's position and lengths are measured in. */
typedef enum lofx_anchor {
    LOFX_ANCHOR_SCREEN, /* x and y run from 0 to 1 from the top left; lengths are picture heights */
    LOFX_ANCHOR_WORLD,
} lofx_anchor;

/* The name, summary and table of a post-effect's lofx_kind, for tools that choose by name. */
typedef struct lofx_post_effect {
    const char *name, *summary;
    const lofx_param_table *params;
} lofx_post_effect;

/* What the latest draw asked of the renderer. */
typedef struct lofx_chain_stats {
    int passes;  /* effects that drew; those that share a pass count as one */
    int rebuilt; /* passes whose triangles had to be made again */
    int captures, draw_calls;
    float fill, copied; /* pixels drawn and copied, in screens */
    size_t texture_bytes;
} lofx_chain_stats;

LOFX_API lofx_chain *lofx_chain_create(lofx_context *ctx);
LOFX_API void lofx_chain_destroy(lofx_chain *chain);

/* Each of lofx's post-effects, from index 0; NULL after the last. */
LOFX_API const lofx_post_effect *lofx_post_effect_at(int index);

/* Appends one of those, and gives the struct that its `params` describes, or NULL. Each effect's
 * header has a typed form of this, and <lofx/custom.h> adds the game's own. */
LOFX_API void *lofx_chain_add(lofx_chain *chain, const lofx_post_effect *effect);

/* `effect` is the pointer that adding it gave. These two may allocate, and change nothing if they
   fail. The other effects keep their pointers and their state. */
LOFX_API lofx_result lofx_chain_remove(lofx_chain *chain, void *effect);
LOFX_API lofx_result lofx_chain_move(lofx_chain *chain, void *effect, int index);

/* The effect is drawn only by a camera that shares one of these layers, so 0 hides it. It starts on
   all layers, and then any camera draws it, even one that has none. */
LOFX_API void lofx_chain_set_layers(lofx_chain *chain, void *effect, uint32_t layers);

/* From now on the chain starts from this picture, and not from a copy of the screen, and always
   fills the viewport. It is the game's own texture, or a canvas, of any size. The game's must be
   opaque, filter linearly and clamp to its edge. NULL goes back to copying. */
LOFX_API void lofx_chain_set_input(lofx_chain *chain, const lofx_texture *picture);

/* Moves waves, haze and drops on by `dt` seconds. */
LOFX_API void lofx_chain_update(lofx_chain *chain, float dt);

/* Adds `offset` to every position in the world, for a game that moves its origin. */
LOFX_API void lofx_chain_shift(lofx_chain *chain, lofx_vec3 offset);

/* Appends to the post stage. The commands hold until the chain is next drawn, so render one view
   before drawing another. An effect that cannot run is left out whole, and its error returned. */
LOFX_API lofx_result lofx_chain_draw(const lofx_chain *chain, const lofx_camera *camera,
                                     lofx_draw_list *list);

/* The same, but as if each of lofx's idle or hidden effects were at its defaults. Do not render the
   list: it is for lofx_gl_preload_list(). */
LOFX_API lofx_result lofx_chain_rehearse(lofx_chain *chain, const lofx_camera *camera,
                                         lofx_draw_list *list);

LOFX_API lofx_chain_stats lofx_chain_get_stats(const lofx_chain *chain);

#endif
