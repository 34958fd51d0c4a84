/* Making a chain, and moving it through time. */
#include "chain/chain.h"

lofx_chain *lofx_chain_create(lofx_context *ctx) {
    lofx_chain *chain = lofx_alloc(ctx, 1, sizeof *chain);
    if (!chain) {
        return NULL;
    }
    chain->ctx = ctx;
    chain->cache = lofx_alloc(ctx, 1, sizeof *chain->cache);
    if (chain->cache) {
        chain->cache->frame = lofx_surface_create(ctx);
    }
    if (!chain->cache || !chain->cache->frame) {
        lofx_chain_destroy(chain);
        return NULL;
    }
    return chain;
}

static lofx_warp *warp_before(const lofx_chain *chain, const lofx_link *link) {
    return link > chain->links ? link[-1].warp : NULL;
}

static void destroy_link(const lofx_chain *chain, lofx_link *link) {
    if (link->warp != warp_before(chain, link)) {
        lofx_warp_destroy(link->warp);
    }
    lofx_pass_destroy(link->pass);
    lofx_free(chain->ctx, link->drawn_look);
    lofx_free(chain->ctx, link->look);
    lofx_free(chain->ctx, link->state);
    *link = (lofx_link){0};
}

void lofx_chain_destroy(lofx_chain *chain) {
    if (!chain) {
        return;
    }
    while (chain->count > 0) {
        destroy_link(chain, &chain->links[--chain->count]);
    }
    lofx_warp_programs_destroy(chain->ctx, &chain->warp_programs);
    if (chain->cache) {
        lofx_texture_destroy(chain->cache->frame);
    }
    lofx_free(chain->ctx, chain->cache);
    lofx_free(chain->ctx, chain);
}

static bool create_warp(lofx_chain *chain, lofx_link *link) {
    const lofx_post_type *types[LOFX_MAX_POST_EFFECTS];
    for (int i = 0; i <= chain->count; i++) {
        types[i] = chain->links[i].type;
    }
    lofx_warp *shared = warp_before(chain, link);
    link->warp = shared ? shared : lofx_warp_create(chain->ctx);
    return link->warp &&
           lofx_warp_programs_replace(chain->ctx, &chain->warp_programs, types, chain->count + 1);
}

static bool create_link(lofx_chain *chain, lofx_link *link, const lofx_post_type *type) {
    link->type = type;
    link->state = lofx_alloc(chain->ctx, 1, type->state_size);
    link->look = lofx_alloc(chain->ctx, 1, type->look_size);
    link->drawn_look = lofx_alloc(chain->ctx, 1, type->look_size);
    if (!link->state || !link->look || !link->drawn_look) {
        return false;
    }
    lofx_params_reset(type->about.params, link->state);
    if (type->warp.map) {
        return create_warp(chain, link);
    }
    link->pass = lofx_pass_create(chain->ctx, &type->needs);
    return link->pass != NULL;
}

void *lofx_chain_add(lofx_chain *chain, const lofx_post_effect *effect) {
    if (!effect || chain->count == LOFX_MAX_POST_EFFECTS) {
        lofx_fail(chain->ctx, LOFX_ERROR_INVALID,
                  effect ? "a chain holds %d effects at most" : "there is no such post-effect",
                  LOFX_MAX_POST_EFFECTS);
        return NULL;
    }
    lofx_link *link = &chain->links[chain->count];
    if (!create_link(chain, link, (const lofx_post_type *)effect)) {
        destroy_link(chain, link);
        return NULL;
    }
    chain->count++;
    return link->state;
}

void *lofx_chain_find(lofx_chain *chain, const lofx_post_type *type) {
    for (int i = 0; i < chain->count; i++) {
        if (chain->links[i].type == type) {
            return chain->links[i].state;
        }
    }
    return NULL;
}

void lofx_chain_update(lofx_chain *chain, float dt) {
    for (int i = 0; dt > 0 && isfinite(dt) && i < chain->count; i++) {
        if (chain->links[i].type->update) {
            chain->links[i].type->update(chain->links[i].state, dt);
        }
    }
}

lofx_chain_stats lofx_chain_get_stats(const lofx_chain *chain) { return chain->cache->stats; }
