/* The graph that triggers make among an effect's emitters and sub-effects. */
#include "core/vector.h"
#include "particles/effect.h"

#include <string.h>

enum { UNSEEN = 0, VISITING = -1 };

typedef struct linker {
    lofx_effect *effect;
    int levels[LOFX_MAX_EMITTERS]; /* the longest chain of triggers from each, itself included */
    int ordered;
} linker;

/* A trigger, for messages: "emitters[2].on_hit". */
#define AT "emitters[%d].%s"

static bool find_target(lofx_effect *effect, int index, int type) {
    lofx_context *ctx = effect->resource.ctx;
    const char *name = emitter_trigger(&effect->descs[index], type)->emitter;
    int *target = &effect->emitters[index].targets[type];
    const char *nearest = effect->descs[0].name;
    int matches = 0;
    *target = LOFX_NO_EMITTER;
    for (int i = 0; *name && i < effect->desc.emitter_count; i++) {
        const char *other = effect->descs[i].name;
        if (strcmp(other, name) == 0) {
            *target = i;
            matches++;
        }
        if (!*nearest ||
            (*other && lofx_name_distance(name, other) < lofx_name_distance(name, nearest))) {
            nearest = other;
        }
    }
    if (matches > 1) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, AT ".emitter: %d emitters are called \"%s\"", index,
                  trigger_name(type), matches, name);
    } else if (*name && !matches) {
        lofx_fail(ctx, LOFX_ERROR_INVALID,
                  AT ".emitter: none is called \"%s\"; the nearest is \"%s\"", index,
                  trigger_name(type), name, nearest);
    }
    return !*name || matches == 1;
}

static bool ends_by_itself(const lofx_effect *effect) {
    bool ends = true;
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        const lofx_emitter_desc *desc = &effect->descs[i];
        ends = ends && (desc->duration.max > 0 ? !desc->loop : !emits_steadily(desc));
    }
    return ends;
}

/* The game has no id with which to stop a sub-effect, so an endless one would play for ever. */
static bool check_sub_effect(lofx_effect *effect, int index, int type) {
    lofx_context *ctx = effect->resource.ctx;
    const lofx_effect *sub = emitter_trigger(&effect->descs[index], type)->effect;
    if (sub && !ends_by_itself(sub)) {
        lofx_fail(ctx, LOFX_ERROR_INVALID,
                  AT ".effect: a sub-effect must end; give its emitters a duration and no loop",
                  index, trigger_name(type));
        return false;
    }
    if (sub && sub->nesting >= LOFX_MAX_NESTING) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, AT ".effect: sub-effects nest more than %d deep", index,
                  trigger_name(type), LOFX_MAX_NESTING);
        return false;
    }
    effect->nesting = i_max(effect->nesting, sub ? sub->nesting + 1 : 0);
    return true;
}

/* Depth first, so an emitter takes its place in the order after all those that it triggers. */
static bool order_emitter(linker *l, int index) {
    lofx_context *ctx = l->effect->resource.ctx;
    int below = 0;
    l->levels[index] = VISITING;
    for (int type = 0; type < LOFX_TRIGGERS; type++) {
        const int target = l->effect->emitters[index].targets[type];
        if (target == LOFX_NO_EMITTER) {
            continue;
        }
        if (l->levels[target] == VISITING) {
            lofx_fail(ctx, LOFX_ERROR_INVALID,
                      AT ".emitter: a cycle: \"%s\" leads back to this emitter", index,
                      trigger_name(type), l->effect->descs[target].name);
            return false;
        }
        if (l->levels[target] == UNSEEN && !order_emitter(l, target)) {
            return false;
        }
        below = i_max(below, l->levels[target]);
        if (below > LOFX_MAX_NESTING) {
            lofx_fail(ctx, LOFX_ERROR_INVALID, AT ".emitter: sub-emitters nest more than %d deep",
                      index, trigger_name(type), LOFX_MAX_NESTING);
            return false;
        }
    }
    l->levels[index] = below + 1;
    l->effect->step_order[l->ordered++] = (uint8_t)index;
    return true;
}

lofx_result link_effect(lofx_effect *effect) {
    linker l = {.effect = effect};
    bool ok = true;
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        for (int type = 0; ok && type < LOFX_TRIGGERS; type++) {
            ok = find_target(effect, i, type) && check_sub_effect(effect, i, type);
        }
    }
    for (int i = 0; ok && i < effect->desc.emitter_count; i++) {
        ok = l.levels[i] != UNSEEN || order_emitter(&l, i);
    }
    if (ok) {
        find_timing(effect);
    }
    return ok ? LOFX_OK : LOFX_ERROR_INVALID;
}
