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

static void destroy_entry(const lofx_chain *chain, lofx_chain_entry *entry) {
    if (entry == chain->entries || entry->fused != entry[-1].fused) {
        lofx_fused_destroy(entry->fused);
    }
    if (entry->type->custom) {
        lofx_free(chain->ctx, (void *)entry->type);
    }
    lofx_pass_destroy(entry->pass);
    lofx_free(chain->ctx, entry->recorded);
    lofx_free(chain->ctx, entry->uniforms);
    lofx_free(chain->ctx, entry->state);
    *entry = (lofx_chain_entry){0};
}

void lofx_chain_destroy(lofx_chain *chain) {
    if (!chain) {
        return;
    }
    while (chain->count > 0) {
        destroy_entry(chain, &chain->entries[--chain->count]);
    }
    lofx_fused_programs_destroy(chain->ctx, &chain->programs);
    lofx_chain_set_input(chain, NULL);
    lofx_pass_destroy(chain->input_pass);
    if (chain->cache) {
        lofx_texture_destroy(chain->cache->frame);
    }
    lofx_free(chain->ctx, chain->cache);
    lofx_free(chain->ctx, chain);
}

static bool join_fused(lofx_chain *chain, lofx_chain_entry *entry) {
    const lofx_post_type *types[LOFX_MAX_POST_EFFECTS];
    for (int i = 0; i <= chain->count; i++) {
        types[i] = chain->entries[i].type;
    }
    const lofx_post_type *type = entry->type;
    const bool follows = chain->count > 0 && role_follows(type->role, entry[-1].type->role) &&
                         !lofx_overflows_color_run(types, chain->count);
    entry->fused = follows ? entry[-1].fused : NULL;
    if (!entry->fused && !type->blends) {
        entry->fused = lofx_fused_create(chain->ctx, type->role == LOFX_ROLE_BLUR);
        if (!entry->fused) {
            return false;
        }
    }
    return lofx_fused_programs_replace(chain->ctx, &chain->programs, types, chain->count + 1);
}

static bool create_entry(lofx_chain *chain, lofx_chain_entry *entry, const lofx_post_type *type) {
    entry->type = type;
    entry->state = lofx_alloc(chain->ctx, 1, type->state_size);
    entry->uniforms =
        lofx_alloc(chain->ctx, 1, type->uniforms_size + sizeof(float[LOFX_UNIFORM_FLOATS]));
    entry->recorded = lofx_alloc(chain->ctx, 1, sizeof *entry->recorded + type->uniforms_size);
    if (!entry->state || !entry->uniforms || !entry->recorded) {
        return false;
    }
    lofx_params_reset(type->about.params, entry->state);
    if (type->draw || type->make_overlay) {
        entry->pass = lofx_pass_create(chain->ctx, &type->needs);
        if (!entry->pass) {
            return false;
        }
    }
    return type->role == LOFX_ROLE_PASS || join_fused(chain, entry);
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
    lofx_chain_entry *entry = &chain->entries[chain->count];
    if (!create_entry(chain, entry, type)) {
        destroy_entry(chain, entry);
        return NULL;
    }
    chain->count++;
    return entry->state;
}

void *lofx_chain_find(lofx_chain *chain, const lofx_post_type *type) {
    for (int i = 0; i < chain->count; i++) {
        if (chain->entries[i].type == type) {
            return chain->entries[i].state;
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
        if (chain->entries[i].type->update) {
            chain->entries[i].type->update(chain->entries[i].state, dt);
        }
    }
}

lofx_chain_stats lofx_chain_get_stats(const lofx_chain *chain) { return chain->cache->stats; }

bool lofx_chain_project(const lofx_camera *camera, lofx_anchor anchor, lofx_vec3 position,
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
