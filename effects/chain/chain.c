/* A chain's list of effects: adding, removing and reordering them, and moving them through time. */
#include "chain/chain.h"
#include "core/resource.h"
#include "draw/clip.h"
#include "draw/view.h"

#include <string.h>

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

static void destroy_entry(lofx_chain_entry *entry) {
    lofx_pass_destroy(entry->pass);
    lofx_free(entry->ctx, entry->recorded);
    lofx_free(entry->ctx, entry->uniforms);
    lofx_free(entry->ctx, entry->own_type);
    lofx_free(entry->ctx, entry);
}

void lofx_chain_destroy(lofx_chain *chain) {
    if (!chain) {
        return;
    }
    for (int i = 0; i < chain->count; i++) {
        destroy_entry(chain->entries[i]);
    }
    for (int i = 0; i < chain->fused.count; i++) {
        lofx_fused_destroy(chain->fused.passes[i]);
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

lofx_context *lofx_chain_get_context(const lofx_chain *chain) { return chain->ctx; }

/* ---- Planning: which effects share a fused pass, and the shaders for them ---- */

static bool pool_has(const lofx_fused_pool *pool, const lofx_fused *fused) {
    bool found = false;
    for (int i = 0; i < pool->count; i++) {
        found = found || pool->passes[i] == fused;
    }
    return found;
}

/* Adds a fused pass to `pool`: one of the chain's that is not there yet, or else a new one. */
static lofx_fused *take_fused(const lofx_chain *chain, lofx_fused_pool *pool, bool with_blur) {
    lofx_fused *taken = NULL;
    for (int i = 0; !taken && i < chain->fused.count; i++) {
        lofx_fused *each = chain->fused.passes[i];
        taken = each->with_blur == with_blur && !pool_has(pool, each) ? each : NULL;
    }
    taken = taken ? taken : lofx_fused_create(chain->ctx, with_blur);
    if (taken) {
        pool->passes[pool->count++] = taken;
    }
    return taken;
}

static void destroy_all_but(const lofx_fused_pool *pool, const lofx_fused_pool *kept) {
    for (int i = 0; i < pool->count; i++) {
        if (!pool_has(kept, pool->passes[i])) {
            lofx_fused_destroy(pool->passes[i]);
        }
    }
}

/* Gives the chain these effects, in this order. If memory runs out, it is left as it was. */
static bool plan(lofx_chain *chain, lofx_chain_entry *const *order, int count) {
    const lofx_post_type *types[LOFX_MAX_POST_EFFECTS] = {0};
    lofx_fused *fused[LOFX_MAX_POST_EFFECTS] = {0};
    lofx_fused_pool pool = {0};
    bool made = true;
    for (int i = 0; made && i < count; i++) {
        const lofx_post_type *type = types[i] = order[i]->type;
        const bool follows = i > 0 && role_follows(type->role, types[i - 1]->role) &&
                             !lofx_overflows_color_run(types, i);
        fused[i] = follows ? fused[i - 1] : NULL;
        if (!fused[i] && type->role != LOFX_ROLE_PASS && !type->blends) {
            fused[i] = take_fused(chain, &pool, type->role == LOFX_ROLE_BLUR);
            made = fused[i] != NULL;
        }
    }
    if (!made || !lofx_fused_programs_replace(chain->ctx, &chain->programs, types, count)) {
        destroy_all_but(&pool, &chain->fused);
        return false;
    }
    destroy_all_but(&chain->fused, &pool);
    chain->fused = pool;
    chain->count = count;
    for (int i = 0; i < count; i++) {
        chain->entries[i] = order[i];
        order[i]->index = i;
        order[i]->fused = fused[i];
    }
    /* A recording knows its warps by address, which a later effect may be given. */
    for (int i = 0; i < pool.count; i++) {
        lofx_pass_forget(pool.passes[i]->pass);
    }
    return true;
}

/* ---- Adding, removing and reordering ---- */

static bool fill_entry(lofx_chain_entry *entry) {
    const lofx_post_type *type = entry->type;
    const bool has_pass = type->draw || type->make_overlay;
    entry->uniforms =
        lofx_alloc(entry->ctx, 1, type->uniforms_size + sizeof(float[LOFX_UNIFORM_FLOATS]));
    entry->recorded = lofx_alloc(entry->ctx, 1, sizeof *entry->recorded + type->uniforms_size);
    entry->pass = has_pass ? lofx_pass_create(entry->ctx, &type->needs) : NULL;
    return entry->uniforms && entry->recorded && (entry->pass || !has_pass);
}

void *lofx_chain_append(lofx_chain *chain, const lofx_post_type *type, const void *desc) {
    if (chain->count == LOFX_MAX_POST_EFFECTS) {
        lofx_fail(chain->ctx, LOFX_ERROR_INVALID, "a chain holds %d effects at most",
                  LOFX_MAX_POST_EFFECTS);
        return NULL;
    }
    lofx_chain_entry *entry = lofx_alloc(chain->ctx, 1, sizeof *entry + type->kind.size);
    if (!entry) {
        return NULL;
    }
    *entry = (lofx_chain_entry){.ctx = chain->ctx, .type = type, .layers = UINT32_MAX};
    chain->entries[chain->count] = entry;
    if (!fill_entry(entry) || !plan(chain, chain->entries, chain->count + 1)) {
        destroy_entry(entry);
        return NULL;
    }
    if (desc) {
        memcpy(entry->state, desc, type->kind.params->size);
    } else {
        lofx_params_reset(type->kind.params, entry->state);
    }
    return entry->state;
}

#define NOT_IN_CHAIN "that is not an effect of this chain: pass the pointer that adding it gave"

/* NULL unless it is this chain's, so a wrong pointer is never followed. */
static lofx_chain_entry *find_entry(const lofx_chain *chain, const void *effect) {
    for (int i = 0; i < chain->count; i++) {
        if (chain->entries[i]->state == effect) {
            return chain->entries[i];
        }
    }
    return NULL;
}

/* Plans the chain's first `count` effects, once `moved` has been put at `index`. */
static lofx_result plan_moved(lofx_chain *chain, lofx_chain_entry *moved, int index, int count) {
    lofx_chain_entry *order[LOFX_MAX_POST_EFFECTS] = {0};
    for (int i = 0, from = 0; i < count; i++) {
        from += from == moved->index;
        order[i] = i == index ? moved : chain->entries[from++];
    }
    return plan(chain, order, count) ? LOFX_OK : LOFX_ERROR_MEMORY;
}

lofx_result lofx_chain_remove(lofx_chain *chain, void *effect) {
    lofx_chain_entry *entry = find_entry(chain, effect);
    if (!entry) {
        return lofx_fail(chain->ctx, LOFX_ERROR_INVALID, "%s: " NOT_IN_CHAIN, __func__);
    }
    const lofx_result result = plan_moved(chain, entry, chain->count - 1, chain->count - 1);
    if (result == LOFX_OK) {
        destroy_entry(entry);
    }
    return result;
}

lofx_result lofx_chain_move(lofx_chain *chain, void *effect, int index) {
    lofx_chain_entry *entry = find_entry(chain, effect);
    if (!entry) {
        return lofx_fail(chain->ctx, LOFX_ERROR_INVALID, "%s: " NOT_IN_CHAIN, __func__);
    }
    if (index < 0 || index >= chain->count) {
        return lofx_fail(chain->ctx, LOFX_ERROR_INVALID,
                         "%s cannot move to index %d: the chain's run from 0 to %d",
                         entry->type->kind.name, index, chain->count - 1);
    }
    return index == entry->index ? LOFX_OK : plan_moved(chain, entry, index, chain->count);
}

void lofx_chain_set_layers(lofx_chain *chain, void *effect, uint32_t layers) {
    lofx_chain_entry *entry = find_entry(chain, effect);
    if (entry) {
        entry->layers = layers;
    } else {
        lofx_mistake(chain->ctx, __func__, NOT_IN_CHAIN);
    }
}

void *lofx_chain_find(lofx_chain *chain, const lofx_post_type *type) {
    for (int i = 0; i < chain->count; i++) {
        if (chain->entries[i]->type == type) {
            return chain->entries[i]->state;
        }
    }
    return NULL;
}

/* One more is for the chain's input, or for the capture before a game's own pass. */
void lofx_post_reserve(const void *state, lofx_room *room) {
    const lofx_chain_entry *entry = entry_of(state);
    room->commands += 1 + entry->type->needs.commands +
                      (entry->type->role == LOFX_ROLE_PASS ? 0 : LOFX_FUSED_COMMANDS);
}

/* ---- Each frame ---- */

void lofx_chain_set_input(lofx_chain *chain, const lofx_texture *picture) {
    lofx_resource_retain((void *)picture);
    lofx_resource_release((void *)chain->input);
    chain->input = picture;
}

void lofx_chain_update(lofx_chain *chain, float dt) {
    if (dt < 0 || !isfinite(dt)) {
        lofx_mistake(chain->ctx, __func__, "dt is negative or not finite");
        return;
    }
    for (int i = 0; dt > 0 && i < chain->count; i++) {
        lofx_chain_entry *entry = chain->entries[i];
        if (entry->type->kind.update) {
            entry->type->kind.update(entry->state, dt);
        }
    }
}

void lofx_chain_shift(lofx_chain *chain, lofx_vec3 offset) {
    if (!v3_is_sane(offset)) {
        lofx_mistake(chain->ctx, __func__, "the offset is not finite, or is beyond 1e9");
        return;
    }
    for (int i = 0; i < chain->count; i++) {
        lofx_chain_entry *entry = chain->entries[i];
        if (entry->type->kind.shift) {
            entry->type->kind.shift(entry->state, offset);
        }
    }
}

lofx_chain_stats lofx_chain_get_stats(const lofx_chain *chain) { return chain->cache->stats; }

bool lofx_post_project(const void *state, const lofx_camera *camera, lofx_anchor anchor,
                       lofx_vec3 position, lofx_vec2 *at, float *scale) {
    const float aspect = camera_aspect(camera);
    if (anchor == LOFX_ANCHOR_SCREEN) {
        *at = (lofx_vec2){(position.x - 0.5f) * aspect, position.y - 0.5f};
        *scale = 1;
        return true;
    }
    lofx_view view;
    if (!lofx_view_to_draw(entry_of(state)->ctx, &view, camera)) {
        return false;
    }
    const clip_point clip = to_clip(view.transform, position);
    const float span = view.span_at_eye + view.span_per_depth * view_depth(&view, position);
    const bool is_cut_off =
        v3_dot(camera->clip_plane.normal, position) < -camera->clip_plane.offset;
    if (clip.w < 1e-6f || span < 1e-6f || (view.clipped && is_cut_off)) {
        return false;
    }
    *at = (lofx_vec2){clip.x / clip.w * aspect / 2, (view.flipped ? clip.y : -clip.y) / clip.w / 2};
    *scale = 1 / span;
    return true;
}
