#include "particles/trail_links.h"

#include "particles/pool.h"

/* The first of that name, from `first` on. */
static int find_leader(const lofx_effect_desc *desc, const lofx_emitter_desc *trail, int first) {
    for (int i = first; is_trail(trail) && trail->trail.follows[0] && i < desc->emitter_count;
         i++) {
        if (strcmp(desc->emitters[i].name, trail->trail.follows) == 0) {
            return i;
        }
    }
    return LOFX_NO_EMITTER;
}

static const char *find_fault(const lofx_effect_desc *desc, const lofx_emitter_desc *trail) {
    const int index = find_leader(desc, trail, 0);
    if (index == LOFX_NO_EMITTER) {
        return "is not the name of an emitter";
    }
    const lofx_emitter_desc *leader = &desc->emitters[index];
    if (find_leader(desc, trail, index + 1) != LOFX_NO_EMITTER) {
        return "is the name of several emitters";
    }
    if (!has_births(leader) || !v3_is_zero(leader->weather)) {
        return "is a trail, a swept trail or weather, which a trail cannot follow";
    }
    return NULL;
}

lofx_result lofx_trails_check(lofx_context *ctx, const lofx_effect_desc *desc) {
    for (int i = 0; i < desc->emitter_count; i++) {
        const lofx_emitter_desc *e = &desc->emitters[i];
        const char *fault = is_trail(e) && e->trail.follows[0] ? find_fault(desc, e) : NULL;
        if (fault) {
            return lofx_fail(ctx, LOFX_ERROR_INVALID, "emitters[%d].trail.follows: \"%s\" %s", i,
                             e->trail.follows, fault);
        }
    }
    return LOFX_OK;
}

/* A leader is moved as if it had triggers, so that a step says where it hit and where it died. */
void lofx_trails_link(lofx_effect *effect) {
    for (int i = 0; i < effect->desc.emitter_count; i++) {
        const int index = find_leader(&effect->desc, &effect->descs[i], 0);
        effect->emitters[i].leader = index;
        if (index != LOFX_NO_EMITTER) {
            lofx_emitter *leader = &effect->emitters[index];
            leader->trails |= (uint64_t)1 << i;
            leader->triggers |= 1U << LOFX_EVENT_HIT | 1U << LOFX_EVENT_DEATH;
            leader->can_defer = false;
        }
    }
}

float lofx_trails_outlast(const lofx_effect *effect, const lofx_emitter *leader) {
    float longest = 0;
    for (uint64_t left = leader->trails; left; left &= left - 1) {
        const lofx_emitter_desc *trail = &effect->descs[lowest_lane(left)];
        longest =
            f_max(longest, f_max(trail->lifetime.max, 1e-3f) * trail_overtime(trail) * 1.001f);
    }
    return longest;
}
