#ifndef LOFX_CHAIN_CHAIN_H
#define LOFX_CHAIN_CHAIN_H

#include "chain/fused.h"

/* What drawing keeps from frame to frame. None of it feeds back into an effect's state. */
typedef struct lofx_chain_cache {
    lofx_texture *frame; /* every pass captures into this */
    lofx_chain_stats stats;
} lofx_chain_cache;

/* What an effect's pass was made from, and what came of it. */
typedef struct lofx_recorded {
    bool makes_overlay; /* the pass makes `overlay`, and does not draw on the screen */
    lofx_overlay under, overlay;
    _Alignas(max_align_t) char uniforms[];
} lofx_recorded;

typedef struct lofx_chain_entry {
    const lofx_post_type *type;
    void *state, *uniforms;
    lofx_recorded *recorded;
    lofx_pass *pass;   /* NULL for a warp, and for a game's own effect */
    lofx_fused *fused; /* shared by neighbours that can be drawn as one */
} lofx_chain_entry;

struct lofx_chain {
    lofx_context *ctx;
    lofx_chain_entry entries[LOFX_MAX_POST_EFFECTS];
    int count;
    lofx_fused_programs programs;
    const lofx_texture *input;
    lofx_pass *input_pass; /* puts `input` on the screen, if no fused pass does */
    lofx_chain_cache *cache;
};

/* Leaves an error if it has none. */
bool lofx_chain_has_room(lofx_chain *chain);

/* Whether an effect can come after another in one fused pass. */
static inline bool role_follows(lofx_post_role role, lofx_post_role before) {
    return before != LOFX_ROLE_PASS &&
           (role > before || (role == before && role >= LOFX_ROLE_WARP));
}

#endif
