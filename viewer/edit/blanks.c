#include "edit/blanks.h"

#include "edit/emitters.h"

plan *blank_plan(lofx_context *ctx, blank sort, const char *name) {
    if (sort == BLANK_SCENE) {
        return plan_create();
    }
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.preview.flat = sort == BLANK_FLAT_EFFECT;
    desc.preview.eye = desc.preview.flat ? (lofx_vec3){0, 0.5f, 5} : (lofx_vec3){0, 1.8f, 5};
    desc.preview.target = (lofx_vec3){0, desc.preview.flat ? 0.5f : 1, 0};
    const lofx_emitter_desc fountain = emitter_plain(&desc.preview);
    desc.emitters = &fountain;
    desc.emitter_count = 1;
    return plan_from_effect(lofx_effect_create(ctx, &desc), name);
}
