/* Adds particles to chains of blocks, removes the dead, and splits chains among threads. */
#include "particles/pool.h"

#include "core/simd.h"

#include <string.h>

enum { WORD = 4, STREAM = LOFX_BLOCK * WORD };

static int blocks_for(int particles) { return (particles + LOFX_BLOCK - 1) / LOFX_BLOCK; }

/* Every chain may end in a block that is nearly empty. */
int lofx_pool_blocks_needed(int max_particles, int max_chains) {
    return i_min(blocks_for(max_particles) + max_chains, max_particles);
}

/* The free list always ends at the block after the last, so it runs on into the new ones. */
void lofx_pool_add_blocks(lofx_pool *pool, int first, int end) {
    for (int i = first; i < end; i++) {
        pool->links[i].next = i + 1;
    }
}

static inline void copy_one(lofx_block *to, int to_lane, const lofx_block *from, int from_lane) {
    for (int axis = 0; axis < 3; axis++) {
        to->position[axis][to_lane] = from->position[axis][from_lane];
        to->velocity[axis][to_lane] = from->velocity[axis][from_lane];
    }
    to->age[to_lane] = from->age[from_lane];
    to->inverse_life[to_lane] = from->inverse_life[from_lane];
    to->seed[to_lane] = from->seed[from_lane];
}

static void copy_run(lofx_block *to, int to_lane, const lofx_block *from, int from_lane,
                     int count) {
    char *target = (char *)to + (size_t)to_lane * WORD;
    const char *source = (const char *)from + (size_t)from_lane * WORD;
    if (count == 1) {
        copy_one(to, to_lane, from, from_lane);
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
        copy_run(block, kept, block, lane, end - lane);
        kept += end - lane;
        lane = end + 1;
    }
    return kept;
}

static void add_block(lofx_pool *pool, lofx_block_chain *chain) {
    const int block = pool->first_free;
    pool->first_free = pool->links[block].next;
    pool->links[block].previous = chain->last;
    *(chain->count ? &pool->links[chain->last].next : &chain->first) = block;
    chain->last = block;
}

void lofx_pool_append(lofx_pool *pool, lofx_block_chain *chain, const lofx_block *from, int count) {
    for (int done = 0; done < count;) {
        const int lane = chain->count % LOFX_BLOCK;
        const int run = i_min(count - done, LOFX_BLOCK - lane);
        if (lane == 0) {
            add_block(pool, chain);
        }
        copy_run(&pool->blocks[chain->last], lane, from, done, run);
        chain->count += run;
        done += run;
    }
    pool->particle_count += count;
}

void lofx_pool_fill(lofx_pool *pool, lofx_block_chain *chain, int count) {
    for (; chain->count < count; chain->count = i_min(chain->count + LOFX_BLOCK, count)) {
        add_block(pool, chain);
    }
    pool->particle_count += count;
}

static void drop_block(lofx_pool *pool, lofx_block_chain *chain) {
    lofx_link *link = &pool->links[chain->last];
    link->next = pool->first_free;
    pool->first_free = chain->last;
    chain->last = link->previous;
}

void lofx_pool_truncate(lofx_pool *pool, lofx_block_chain *chain, int count) {
    for (int spare = blocks_for(chain->count) - blocks_for(count); spare > 0; spare--) {
        drop_block(pool, chain);
    }
    pool->particle_count -= chain->count - count;
    chain->count = count;
}

static void swap_remove_lanes(lofx_pool *pool, lofx_block_chain *chain, lofx_block *block,
                              uint64_t dead) {
    while (dead) {
        const int lane = highest_lane(dead);
        const int last_lane = (chain->count - 1) & (LOFX_BLOCK - 1);
        dead ^= (uint64_t)1 << lane;
        copy_one(block, lane, &pool->blocks[chain->last], last_lane);
        if (last_lane == 0) {
            drop_block(pool, chain);
        }
        chain->count--;
        pool->particle_count--;
    }
}

/* Going from the end means that the particle copied is always alive. Which blocks have deaths is
   hard to predict, so a few are listed at a time without a branch, and fetched together. */
void lofx_pool_swap_remove(lofx_pool *pool, lofx_block_chain *chain) {
    enum { AT_A_TIME = 8 };
    int at = chain->last;
    for (int left = blocks_for(chain->count); left > 0;) {
        int listed[AT_A_TIME];
        int count = 0;
        for (; left > 0 && count < AT_A_TIME; left--, at = pool->links[at].previous) {
            listed[count] = at;
            count += pool->links[at].dead != 0;
        }
        for (int i = 0; i < count; i++) {
            const float *lane =
                pool->blocks[listed[i]].position[0] + highest_lane(pool->links[listed[i]].dead);
            for (size_t stream = 0; stream < sizeof(lofx_block); stream += STREAM) {
                LOFX_PREFETCH((const char *)lane + stream);
            }
        }
        for (int i = 0; i < count; i++) {
            swap_remove_lanes(pool, chain, &pool->blocks[listed[i]], pool->links[listed[i]].dead);
        }
    }
}

/* Writes particles over a chain from its start. */
typedef struct chain_writer {
    int block, count;
} chain_writer;

static void write_run(lofx_pool *pool, chain_writer *writer, const lofx_block *from, int lane,
                      int end) {
    while (lane < end) {
        const int to_lane = writer->count % LOFX_BLOCK;
        const int run = i_min(end - lane, LOFX_BLOCK - to_lane);
        if (to_lane == 0 && writer->count > 0) {
            writer->block = pool->links[writer->block].next;
        }
        copy_run(&pool->blocks[writer->block], to_lane, from, lane, run);
        writer->count += run;
        lane += run;
    }
}

void lofx_pool_compact(lofx_pool *pool, lofx_block_chain *chain) {
    chain_writer writer = {.block = chain->first};
    lofx_reader reader = chain_reader(pool, chain);
    for (int at = reader.at; reader_advance(&reader); at = reader.at) {
        uint64_t dead = pool->links[at].dead;
        for (int lane = 0; lane < reader.count; dead &= dead - 1) {
            const int end = dead ? lowest_lane(dead) : reader.count;
            write_run(pool, &writer, reader.block, lane, end);
            lane = end + 1;
        }
    }
    lofx_pool_truncate(pool, chain, writer.count);
}

typedef struct cursor {
    int block, lane;
} cursor;

static cursor next_particle(const lofx_pool *pool, cursor at) {
    return at.lane + 1 < LOFX_BLOCK ? (cursor){at.block, at.lane + 1}
                                    : (cursor){pool->links[at.block].next, 0};
}

static bool put_older_first(const lofx_pool *pool, cursor a, cursor b) {
    lofx_block *first = &pool->blocks[a.block];
    lofx_block *second = &pool->blocks[b.block];
    const bool swaps = first->age[a.lane] < second->age[b.lane];
    if (swaps) {
        lofx_block spare;
        copy_one(&spare, 0, first, a.lane);
        copy_one(first, a.lane, second, b.lane);
        copy_one(second, b.lane, &spare, 0);
    }
    return swaps;
}

/* Comb sort, because it needs no memory, and only ever walks forward along the chain. */
void lofx_pool_sort_by_age(const lofx_pool *pool, const lofx_block_chain *chain) {
    bool has_swapped = false;
    for (int gap = chain->count; gap > 1 || has_swapped;) {
        gap = i_max(gap * 10 / 13, 1);
        cursor a = {chain->first, 0};
        cursor b = a;
        has_swapped = false;
        for (int i = 0; i < chain->count; i++, b = next_particle(pool, b)) {
            if (i >= gap) {
                has_swapped |= put_older_first(pool, a, b);
                a = next_particle(pool, a);
            }
        }
    }
}

/* ---- Jobs ---- */

/* More jobs than threads, so that a thread that starts late holds nobody up. */
enum { MOST_JOBS = 32, FEWEST_BLOCKS = 16 };

typedef struct job_split {
    const lofx_reader *whole;
    lofx_range_job *job;
    const void *data;
    int each; /* particles, in whole blocks */
    int first_blocks[MOST_JOBS];
} job_split;

static void run_job(void *data, int index) {
    const job_split *s = data;
    lofx_reader reader = *s->whole;
    reader.at = s->first_blocks[index];
    reader.left = i_min(s->each, s->whole->left - index * s->each);
    s->job(s->data, &reader, index * s->each);
}

void lofx_run_jobs(const lofx_parallel *parallel, const lofx_reader *whole, lofx_range_job *job,
                   const void *data) {
    const int blocks = i_max(whole->left / LOFX_BLOCK / MOST_JOBS + 1, FEWEST_BLOCKS);
    job_split s = {whole, job, data, blocks * LOFX_BLOCK, {whole->at}};
    const int count = (whole->left + s.each - 1) / s.each;
    for (int index = 1; index < count; index++) {
        int at = s.first_blocks[index - 1];
        for (int i = 0; i < blocks; i++) {
            at = whole->pool->links[at].next;
        }
        s.first_blocks[index] = at;
    }
    parallel->run(parallel->user, run_job, &s, count);
}
