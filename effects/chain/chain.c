/* Making a chain, and moving it through time. */
#include "chain/chain.h"
#include "core/resource.h"
#include "draw/clip.h"
#include "draw/view.h"

static const lofx_pass_needs input_needs = {.commands = 1, .vertices = 32};

lofx_chain *lofx_chain_create(lofx_context *ctx) {
    lofx_chain *chain = lofx_alloc(ctx, 1, sizeof *chain);
    if (!chain) {
        return NULL;
    }
    chain->ctx = ctx;
    chain->input_pass = lofx_pass_create(ctx, &input_needs);
    chain->cache = lofx_alloc(ctx, 1, sizeof *chain->cache);
    if (chain->cache) {
        chain->cache->frame = lofx_surface_create(ctx);
    }
    if (!chain->input_pass || !chain->cache || !chain->cache->frame) {
        lofx_chain_destroy(chain);
        return NULL;
    }
    return chain;
}

static void destroy_link(const lofx_chain *chain, lofx_link *link) {
    if (link == chain->links || link->composite != link[-1].composite) {
        lofx_composite_destroy(link->composite);
    }
    if (link->type->custom) {
        lofx_free(chain->ctx, (void *)link->type);
    }
    lofx_pass_destroy(link->pass);
    lofx_free(chain->ctx, link->drawn);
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
    lofx_composite_programs_destroy(chain->ctx, &chain->programs);
    lofx_chain_set_input(chain, NULL);
    lofx_pass_destroy(chain->input_pass);
    if (chain->cache) {
        lofx_texture_destroy(chain->cache->frame);
    }
    lofx_free(chain->ctx, chain->cache);
    lofx_free(chain->ctx, chain);
}

static bool join_composite(lofx_chain *chain, lofx_link *link) {
    const lofx_post_type *types[LOFX_MAX_POST_EFFECTS];
    for (int i = 0; i <= chain->count; i++) {
        types[i] = chain->links[i].type;
    }
    const lofx_post_type *type = link->type;
    const bool follows = chain->count > 0 && role_follows(type->role, link[-1].type->role) &&
                         !lofx_overflows_palette(types, chain->count);
    link->composite = follows ? link[-1].composite : NULL;
    if (!link->composite && !type->blends) {
        link->composite = lofx_composite_create(chain->ctx, type->role == LOFX_ROLE_BLUR);
        if (!link->composite) {
            return false;
        }
    }
    return lofx_composite_programs_replace(chain->ctx, &chain->programs, types, chain->count + 1);
}

static bool create_link(lofx_chain *chain, lofx_link *link, const lofx_post_type *type) {
    link->type = type;
    link->state = lofx_alloc(chain->ctx, 1, type->state_size);
    link->look = lofx_alloc(chain->ctx, 1, type->look_size + sizeof(float[LOFX_LOOK_FLOATS]));
    link->drawn = lofx_alloc(chain->ctx, 1, sizeof *link->drawn + type->look_size);
    if (!link->state || !link->look || !link->drawn) {
        return false;
    }
    lofx_params_reset(type->about.params, link->state);
    if (type->draw || type->reduce) {
        link->pass = lofx_pass_create(chain->ctx, &type->needs);
        if (!link->pass) {
            return false;
        }
    }
    return type->role == LOFX_ROLE_PASS || join_composite(chain, link);
}

bool lofx_chain_has_room(lofx_chain *chain) {
    if (chain->count == LOFX_MAX_POST_EFFECTS) {
        lofx_fail(chain->ctx, LOFX_ERROR_INVALID, "a chain holds %d effects at most",
                  LOFX_MAX_POST_EFFECTS);
    }
    return chain->count < LOFX_MAX_POST_EFFECTS;
}

void *lofx_chain_append(lofx_chain *chain, const lofx_post_type *type) {
    if (!lofx_chain_has_room(chain)) {
        return NULL;
    }
    lofx_link *link = &chain->links[chain->count];
    if (!create_link(chain, link, type)) {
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

void lofx_chain_set_input(lofx_chain *chain, const lofx_texture *picture) {
    lofx_resource_retain((void *)picture);
    lofx_resource_release((void *)chain->input);
    chain->input = picture;
}

void lofx_chain_update(lofx_chain *chain, float dt) {
    for (int i = 0; dt > 0 && isfinite(dt) && i < chain->count; i++) {
        if (chain->links[i].type->update) {
            chain->links[i].type->update(chain->links[i].state, dt);
        }
    }
}

lofx_chain_stats lofx_chain_get_stats(const lofx_chain *chain) { return chain->cache->stats; }

bool lofx_chain_place(const lofx_camera *camera, lofx_anchor anchor, lofx_vec3 position,
                      lofx_vec2 *at, float *scale) {
    const float aspect = camera_aspect(camera);
    if (anchor == LOFX_ANCHOR_SCREEN) {
        *at = (lofx_vec2){(position.x - 0.5f) * aspect, position.y - 0.5f};
        *scale = 1;
        return true;
    }
    lofx_view view;
    if (!lofx_view_from_camera(&view, camera)) {
        return false;
    }
    const clip_point clip = to_clip(view.transform, position);
    const float span = view.span_at_eye + view.span_per_depth * view_depth(&view, position);
    if (clip.w < 1e-6f || span < 1e-6f) {
        return false;
    }
    *at = (lofx_vec2){clip.x / clip.w * aspect / 2, (view.flipped ? clip.y : -clip.y) / clip.w / 2};
    *scale = 1 / span;
    return true;
}
