#include "particles/pool.h"

#include "core/vector.h"

#include <string.h>

enum { WORD = 4, STREAM = LOFX_BLOCK * WORD };

static int blocks_for(int particles) { return (particles + LOFX_BLOCK - 1) / LOFX_BLOCK; }

bool lofx_pool_create(lofx_context *ctx, lofx_pool *pool, int max_particles, int max_chains) {
    /* Every chain may end in a block that is nearly empty. */
    const int count = i_min(blocks_for(max_particles) + max_chains, max_particles);
    *pool = (lofx_pool){.blocks = lofx_alloc(ctx, (size_t)count, sizeof(lofx_block)),
                        .links = lofx_alloc(ctx, (size_t)count, sizeof(lofx_link)),
                        .max_particles = max_particles};
    for (int i = 0; pool->links && i < count; i++) {
        pool->links[i].next = i + 1;
    }
    return pool->blocks && pool->links;
}

void lofx_pool_destroy(lofx_context *ctx, lofx_pool *pool) {
    lofx_free(ctx, pool->blocks);
    lofx_free(ctx, pool->links);
}

void lofx_block_copy(lofx_block *to, int to_lane, const lofx_block *from, int from_lane,
                     int count) {
    char *target = (char *)to + (size_t)to_lane * WORD;
    const char *source = (const char *)from + (size_t)from_lane * WORD;
    if (count == 1) { /* the common case, which needs no call */
        for (size_t at = 0; at < sizeof(lofx_block); at += STREAM) {
            memmove(target + at, source + at, WORD);
        }
    } else if (count > 0 && target != source) {
        for (size_t at = 0; at < sizeof(lofx_block); at += STREAM) {
            memmove(target + at, source + at, (size_t)count * WORD);
        }
    }
}

int lofx_block_pack(lofx_block *block, int count, uint64_t dead) {
    int kept = 0;
    for (int lane = 0; lane < count; dead &= dead - 1) {
        const int end = dead ? lowest_lane(dead) : count;
        lofx_block_copy(block, kept, block, lane, end - lane);
        kept += end - lane;
        lane = end + 1;
    }
    return kept;
}

static void add_block(lofx_pool *pool, lofx_chain *chain) {
    const int block = pool->first_free;
    pool->first_free = pool->links[block].next;
    pool->links[block].previous = chain->last;
    *(chain->count ? &pool->links[chain->last].next : &chain->first) = block;
    chain->last = block;
}

void lofx_chain_append(lofx_pool *pool, lofx_chain *chain, const lofx_block *from, int count) {
    for (int done = 0; done < count;) {
        const int lane = chain->count % LOFX_BLOCK;
        const int run = i_min(count - done, LOFX_BLOCK - lane);
        if (lane == 0) {
            add_block(pool, chain);
        }
        lofx_block_copy(&pool->blocks[chain->last], lane, from, done, run);
        chain->count += run;
        done += run;
    }
    pool->particle_count += count;
}

void lofx_chain_truncate(lofx_pool *pool, lofx_chain *chain, int count) {
    for (int spare = blocks_for(chain->count) - blocks_for(count); spare > 0; spare--) {
        lofx_link *link = &pool->links[chain->last];
        link->next = pool->first_free;
        pool->first_free = chain->last;
        chain->last = link->previous;
    }
    pool->particle_count -= chain->count - count;
    chain->count = count;
}

void lofx_chain_swap_out(lofx_pool *pool, lofx_chain *chain, lofx_block *block, uint64_t dead) {
    while (dead) {
        const int lane = highest_lane(dead);
        dead ^= (uint64_t)1 << lane;
        lofx_block_copy(block, lane, &pool->blocks[chain->last], (chain->count - 1) % LOFX_BLOCK,
                        1);
        lofx_chain_truncate(pool, chain, chain->count - 1);
    }
}

void lofx_chain_write(lofx_pool *pool, lofx_chain_writer *writer, const lofx_block *from,
                      int count) {
    for (int done = 0; done < count;) {
        const int lane = writer->count % LOFX_BLOCK;
        const int run = i_min(count - done, LOFX_BLOCK - lane);
        if (lane == 0 && writer->count > 0) {
            writer->block = pool->links[writer->block].next;
        }
        lofx_block_copy(&pool->blocks[writer->block], lane, from, done, run);
        writer->count += run;
        done += run;
    }
}
