#ifndef LOFX_CHAIN_CHAIN_H
#define LOFX_CHAIN_CHAIN_H

#include "chain/effect.h"
#include "warp/warp.h"

/* What drawing keeps from frame to frame. None of it feeds back into an effect's state. */
typedef struct lofx_chain_cache {
    lofx_texture *frame; /* every pass captures into this */
    lofx_chain_stats stats;
} lofx_chain_cache;

typedef struct lofx_link {
    const lofx_post_type *type;
    void *state;
    void *look, *drawn_look; /* this frame's, and the one that its pass was made from */
    lofx_pass *pass;         /* NULL for a warp */
    lofx_warp *warp;         /* shared by warps that are next to each other */
} lofx_link;

struct lofx_chain {
    lofx_context *ctx;
    lofx_link links[LOFX_MAX_POST_EFFECTS];
    int count;
    lofx_warp_programs warp_programs;
    lofx_chain_cache *cache;
};

#endif
