/* What stepping needs to know of an effect, from its description alone. */
#include "core/vector.h"
#include "particles/effect.h"

/* A tracer's flight depends on its target, and a top-up on every death before it. */
static float longest_memory(const lofx_effect *effect) {
    float memories[LOFX_MAX_EMITTERS];
    float longest = 0;
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        const int index = effect->step_order[i];
        const lofx_emitter *emitter = &effect->emitters[index];
        float below = 0;
        for (int type = 0; type < LOFX_TRIGGERS; type++) {
            const int target = emitter->targets[type];
            below = target == LOFX_NO_EMITTER ? below : f_max(below, memories[target]);
        }
        const bool is_endless = emitter->is_tracer || emitter->desc->min_count > 0;
        memories[index] = is_endless ? INFINITY : emitter->desc->lifetime.max + below;
        longest = f_max(longest, memories[index]);
    }
    return longest;
}

lofx_timing lofx_effect_timing(const lofx_effect *effect) {
    return (lofx_timing){.memory = longest_memory(effect)};
}
