/* Particles that stay where they hit. They are those that have settled, and the next free bit of
   their `inverse_life` says whether they ride on one of the level's bodies. */
#ifndef LOFX_PARTICLES_KERNELS_STICK_H
#define LOFX_PARTICLES_KERNELS_STICK_H

#include "level/sweep.h"
#include "particles/kernels/contact.h"

enum { RIDING_BIT = 4096 };

static inline uint32_t life_word(const lofx_block *block, int lane) {
    uint32_t word;
    memcpy(&word, block->inverse_life + lane, sizeof word);
    return word;
}

static inline void change_life_word(lofx_block *block, int lane, uint32_t clear, uint32_t set) {
    const uint32_t word = (life_word(block, lane) & ~clear) | set;
    memcpy(block->inverse_life + lane, &word, sizeof word);
}

/* False if its body has gone from under it. */
static inline bool ride(const impact *c, int lane) {
    const lofx_level_step *step = &c->motion->level_step;
    const lofx_vec3 from = v3_add(LANE(c->block->position, lane), step->offset);
    const float reach = 1.5f * c->radius + 32 * (step->skin + LOFX_SKIN * v3_largest(from));
    lofx_vec3 to = from;
    if (!level_exists(c->motion->level) ||
        !lofx_level_carry(c->motion->level, step->moments, reach, &to)) {
        return false;
    }
    set_lane(c->block->position, lane, v3_add(LANE(c->block->position, lane), v3_sub(to, from)));
    return true;
}

/* Takes back the step of those that are stuck, and returns their lanes. */
WIDE_SHARED uint64_t hold_stuck(const impact *c) {
    uint64_t stuck = 0;
    WIDE_EACH (i, c->count) {
        const wi lanes = wf_less(wf_set(0), settled_code(wf_load(c->block->inverse_life + i)));
        store3_where(c->block->position, i, lanes, LOAD3(c->before->position, i));
        store3_where(c->block->velocity, i, lanes, w3_set(v3(0, 0, 0)));
        store_where(c->before->span + i, lanes, wf_set(0));
        stuck |= lane_bits(lanes, i);
    }
    stuck &= first_lanes(c->count);
    for (uint64_t left = stuck; left; left &= left - 1) {
        const int lane = lowest_lane(left);
        if (life_word(c->block, lane) & RIDING_BIT && !ride(c, lane)) {
            change_life_word(c->block, lane, SETTLED_BITS, 0);
        }
    }
    return stuck;
}

/* Sticks those that have hit, whose tracks were `spans` long before that cut them short. */
WIDE_SHARED void stick(const impact *c, const float *spans, uint64_t on_bodies) {
    LANES_ALIGNED lofx_lanes hits = {0};
    for (uint64_t left = c->result->hit & first_lanes(c->count); left; left &= left - 1) {
        const int lane = lowest_lane(left);
        hits[lane] = 1;
        change_life_word(c->block, lane, RIDING_BIT, on_bodies >> lane & 1 ? RIDING_BIT : 0);
    }
    WIDE_EACH (i, c->count) {
        const wi lanes = wf_less(wf_set(0), wf_load(hits + i));
        store3_where(c->block->velocity, i, lanes, w3_set(v3(0, 0, 0)));
        settle(c->motion->emitter, c->block, i, lanes,
               wf_sub(wf_load(spans + i), wf_load(c->before->span + i)));
    }
}

#endif
