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

/* An effect in a chain. The game holds a pointer to its state. */
typedef struct lofx_chain_entry {
    lofx_context *ctx;
    const lofx_post_type *type;
    void *own_type; /* `type`, if it was made for a game's own effect and goes with the entry */
    int index;
    uint32_t layers;
    void *uniforms;
    lofx_recorded *recorded;
    lofx_pass *pass;   /* NULL for a warp, and for a game's own effect */
    lofx_fused *fused; /* shared by neighbours that can be drawn as one */
    _Alignas(max_align_t) char state[];
} lofx_chain_entry;

/* The chain's fused passes: about 2 MB each, so a new order takes over those that it can. */
typedef struct lofx_fused_pool {
    lofx_fused *passes[LOFX_MAX_POST_EFFECTS];
    int count;
} lofx_fused_pool;

struct lofx_chain {
    lofx_context *ctx;
    lofx_chain_entry *entries[LOFX_MAX_POST_EFFECTS];
    int count;
    lofx_fused_pool fused;
    lofx_fused_programs programs;
    const lofx_texture *input;
    lofx_pass *input_pass; /* puts `input` on the screen, if no fused pass does */
    lofx_chain_cache *cache;
};

static inline const lofx_chain_entry *entry_of(const void *state) {
    return (const void *)((const char *)state - offsetof(lofx_chain_entry, state));
}

/* Whether an effect can come after another in one fused pass. */
static inline bool role_follows(lofx_post_role role, lofx_post_role before) {
    return before != LOFX_ROLE_PASS &&
           (role > before || (role == before && role >= LOFX_ROLE_WARP));
}

#endif
