/* A step that is saved up (see drift.h) only makes its particles older. */
#ifndef LOFX_PARTICLES_KERNELS_AGE_H
#define LOFX_PARTICLES_KERNELS_AGE_H

#include "particles/kernels/fetch.h"
#include "particles/kernels/lanes.h"

/* Returns the lanes that die. */
WIDE_INLINE uint64_t age_block(lofx_block *block, int count, float dt) {
    uint64_t alive = 0;
    WIDE_UNROLL
    for (int i = 0; i < LOFX_BLOCK; i += WIDE_LANES) {
        if (i >= count) {
            break;
        }
        particles p = load_particles(block, i);
        p.age = wf_offset(p.age, dt);
        wf_store(block->age + i, p.age);
        alive |= alive_bits(&p, i);
    }
    return ~alive & first_lanes(count);
}

/* So little is done to a block that one block ahead would be too late to fetch. */
static inline void age_particles(lofx_reader *reader, float dt) {
    enum { BLOCKS_AHEAD = 4 };
    lofx_link *links = reader->pool->links;
    lofx_block *blocks = reader->pool->blocks;
    int ahead = reader->at;
    int left_ahead = reader->left;
    for (int i = 0; i < BLOCKS_AHEAD && left_ahead > 2 * LOFX_BLOCK;
         i++, left_ahead -= LOFX_BLOCK) {
        ahead = links[ahead].next;
    }
    for (int at = reader->at, left = reader->left; left > 0;
         at = links[at].next, left -= LOFX_BLOCK) {
        left_ahead -= LOFX_BLOCK;
        ahead = left_ahead > 0 ? links[ahead].next : ahead;
        WIDE_UNROLL
        for (int i = 0; i < LOFX_BLOCK; i += SLICE_LANES) {
            prefetch_slice(blocks[ahead].age, 2 * sizeof(lofx_lanes), i);
        }
        links[at].dead = age_block(&blocks[at], left, dt);
    }
}

#endif
