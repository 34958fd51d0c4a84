#include "particles/effect.h"

#include "core/vector.h"

#include <stdio.h>

static lofx_result check_desc(lofx_context *ctx, const lofx_effect_desc *desc) {
    if (!desc->emitters || desc->emitter_count < 1 || desc->emitter_count > LOFX_MAX_EMITTERS) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "emitters: there are %d; there must be from 1 to %d",
                         desc->emitters ? desc->emitter_count : 0, LOFX_MAX_EMITTERS);
    }
    lofx_result result = lofx_params_check(ctx, lofx_effect_params(), desc, "");
    for (int i = 0; result == LOFX_OK && i < desc->emitter_count; i++) {
        char path[32];
        snprintf(path, sizeof path, "emitters[%d]", i);
        result = lofx_emitter_check(ctx, &desc->emitters[i], path);
    }
    return result;
}

/* A ribbon shows its whole region, whatever the flipbook. One with seams is not trimmed. */
static bool study_texture(lofx_context *ctx, lofx_emitter *emitter) {
    const lofx_emitter_desc *desc = emitter->desc;
    const bool is_ribbon = desc->facing == LOFX_FACING_RIBBON;
    const lofx_frames frames = {emitter->texture, desc->region,
                                is_ribbon ? 1 : desc->flipbook.columns,
                                is_ribbon ? 1 : desc->flipbook.rows};
    lofx_emitter_set_seams(emitter, lofx_find_seams(&frames));
    if (!lofx_can_outline(&frames) || (is_ribbon && emitter->seams.least > 0)) {
        return true;
    }
    emitter->outlines = lofx_outlines_share(ctx, &frames);
    return emitter->outlines != NULL;
}

/* False if there is no memory for its look. The references are taken either way. */
static bool add_emitter(lofx_effect *effect, const lofx_emitter_desc *desc) {
    const int index = effect->desc.emitter_count++;
    lofx_emitter *emitter = &effect->emitters[index];
    effect->descs[index] = *desc;
    lofx_emitter_prepare(emitter, &effect->descs[index]);
    effect->has_local |= desc->space == LOFX_SPACE_LOCAL;
    effect->has_planar |= desc->planar;
    effect->has_decals |= emitter->is_decal;
    effect->has_weather |= emitter->is_weather;
    effect->cannot_sleep |= emitter->is_tracer;
    effect->reach = f_max(effect->reach, emitter->reach);
    effect->birth_radius = f_max(effect->birth_radius, emitter->birth_radius);
    for (int type = 0; type < LOFX_TRIGGERS; type++) {
        const lofx_trigger *trigger = emitter_trigger(desc, type);
        effect->cannot_sleep |= trigger->event || trigger->effect;
        lofx_resource_retain(trigger->effect);
    }
    lofx_resource_retain(desc->texture);
    emitter->texture = desc->texture ? desc->texture : soft_dot(effect->resource.ctx);
    return emitter->texture && study_texture(effect->resource.ctx, emitter);
}

lofx_effect *lofx_effect_create(lofx_context *ctx, const lofx_effect_desc *desc) {
    if (check_desc(ctx, desc) != LOFX_OK) {
        return NULL;
    }
    const size_t count = (size_t)desc->emitter_count;
    lofx_effect *effect = lofx_resource_create(ctx, sizeof *effect + count * sizeof(lofx_emitter));
    if (!effect) {
        return NULL;
    }
    effect->descs = lofx_alloc(ctx, count, sizeof(lofx_emitter_desc));
    effect->desc = *desc;
    effect->desc.emitters = effect->descs;
    effect->desc.emitter_count = 0;
    bool ok = effect->descs != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_emitter(effect, &desc->emitters[i]);
    }
    if (!ok || link_effect(effect) != LOFX_OK) {
        lofx_effect_destroy(effect);
        return NULL;
    }
    return effect;
}

void lofx_effect_destroy(lofx_effect *effect) {
    if (effect && effect->resource.references == 1) {
        for (int i = 0; i < effect->desc.emitter_count; i++) {
            lofx_resource_release(effect->emitters[i].outlines);
            lofx_texture_destroy(effect->emitters[i].texture);
            for (int type = 0; type < LOFX_TRIGGERS; type++) {
                lofx_effect_destroy(emitter_trigger(&effect->descs[i], type)->effect);
            }
        }
        lofx_free(effect->resource.ctx, effect->descs);
    }
    lofx_resource_release(effect);
}

const lofx_effect_desc *lofx_effect_get_desc(const lofx_effect *effect) { return &effect->desc; }
