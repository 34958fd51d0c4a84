/* Particle storage. A world owns one pool of small structure-of-arrays blocks, and each playing
   emitter holds a chain of them, full but for the last. So one emitter of 100,000 particles and
   2,000 emitters of 50 run the same kernels, and the budget never fragments. */
#ifndef LOFX_PARTICLES_POOL_H
#define LOFX_PARTICLES_POOL_H

#include "core/context.h"
#include "core/vector.h"

#include <lofx/world.h>

/* A uint64_t has one bit for each particle of a block. */
enum { LOFX_BLOCK = 64 };

/* One number for each particle of a block. */
typedef float lofx_lanes[LOFX_BLOCK];

/* 36 bytes a particle. Size, colour, angle and frame follow from age and seed when drawn. */
typedef struct lofx_block {
    _Alignas(LOFX_CACHE_LINE) lofx_lanes position[3];
    lofx_lanes velocity[3];
    lofx_lanes age;
    lofx_lanes inverse_life;
    uint32_t seed[LOFX_BLOCK];
} lofx_block;

typedef struct lofx_link {
    int previous, next;
    uint64_t dead; /* the lanes that died in the latest move */
} lofx_link;

typedef struct lofx_pool {
    lofx_block *blocks;
    lofx_link *links;
    int first_free;
    int particle_count, max_particles;
} lofx_pool;

/* `first` and `last` are any blocks while `count` is 0. */
typedef struct lofx_block_chain {
    int first, last, count;
} lofx_block_chain;

int lofx_pool_blocks_needed(int max_particles, int max_chains);

/* Puts the blocks from `first` up to `end`, by which its arrays have grown, on the free list. */
void lofx_pool_add_blocks(lofx_pool *pool, int first, int end);

/* Packs together the first `count` particles that are not `dead`, and says how many remain. */
int lofx_block_pack(lofx_block *block, int count, uint64_t dead);

/* The caller keeps within the pool's budget. */
void lofx_pool_append(lofx_pool *pool, lofx_block_chain *chain, const lofx_block *from, int count);
void lofx_pool_truncate(lofx_pool *pool, lofx_block_chain *chain, int count);

/* Gives an empty chain `count` particles, for the caller to write. */
void lofx_pool_fill(lofx_pool *pool, lofx_block_chain *chain, int count);

/* Oldest first. */
void lofx_pool_sort_by_age(const lofx_pool *pool, const lofx_block_chain *chain);

/* Both remove the dead that the links note. The first keeps the survivors' order. The second costs
   one copy for each death: it fills their places from the chain's end. */
void lofx_pool_compact(lofx_pool *pool, lofx_block_chain *chain);
void lofx_pool_swap_remove(lofx_pool *pool, lofx_block_chain *chain);

/* False for what most small effects are in most frames: one block, in which none has died. */
static inline bool chain_may_have_dead(const lofx_pool *pool, const lofx_block_chain *chain) {
    return chain->count > LOFX_BLOCK || pool->links[chain->first].dead;
}

/* Hands out a stretch of a chain a block at a time. A chain jumps about in memory, so the
   processor cannot guess what comes next: kernels fetch `next` while they work on `block`. */
typedef struct lofx_reader {
    const lofx_pool *pool;
    int at, left; /* the block to come, and the particles from there on */
    lofx_block *block;
    const lofx_block *next; /* NULL at the end */
    int count;
} lofx_reader;

static inline lofx_reader chain_reader(const lofx_pool *pool, const lofx_block_chain *chain) {
    return (lofx_reader){.pool = pool, .at = chain->first, .left = chain->count};
}

/* Moves on to the next block. False at the end. */
static inline bool reader_advance(lofx_reader *reader) {
    const lofx_pool *pool = reader->pool;
    if (reader->left == 0) {
        return false;
    }
    reader->block = &pool->blocks[reader->at];
    reader->count = i_min(reader->left, LOFX_BLOCK);
    reader->left -= reader->count;
    if (reader->left > 0) {
        reader->at = pool->links[reader->at].next;
    }
    reader->next = reader->left > 0 ? &pool->blocks[reader->at] : NULL;
    return true;
}

static inline uint64_t first_lanes(int count) {
    return count >= LOFX_BLOCK ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

#ifdef __GNUC__
static inline int highest_lane(uint64_t lanes) { return 63 - __builtin_clzll(lanes); }
#else
static inline int highest_lane(uint64_t lanes) {
    int lane = 0;
    while (lanes >>= 1) {
        lane++;
    }
    return lane;
}
#endif

static inline int count_lanes(uint64_t lanes) {
    int count = 0;
    for (; lanes; lanes &= lanes - 1) {
        count++;
    }
    return count;
}

static inline int lowest_lane(uint64_t lanes) { return highest_lane(lanes & (~lanes + 1)); }

static inline lofx_vec3 lane_vector(const lofx_lanes *streams, int lane) {
    return (lofx_vec3){streams[0][lane], streams[1][lane], streams[2][lane]};
}

/* The same for streams that are not const, which C11 has no one pointer type for. */
#define LANE(streams, lane)                                                                        \
    ((lofx_vec3){(streams)[0][lane], (streams)[1][lane], (streams)[2][lane]})

static inline void set_lane(lofx_lanes *streams, int lane, lofx_vec3 value) {
    streams[0][lane] = f_flush(value.x);
    streams[1][lane] = f_flush(value.y);
    streams[2][lane] = f_flush(value.z);
}

/* ---- Splitting a chain among the game's threads ---- */

/* Fewer particles than this are done before a second thread could start. */
enum { LOFX_PARALLEL_THRESHOLD = 4096 };

/* Works on a stretch that begins `first` particles into the chain. */
typedef void lofx_range_job(const void *data, lofx_reader *reader, int first);

void lofx_run_jobs(const lofx_parallel *parallel, const lofx_reader *whole, lofx_range_job *job,
                   const void *data);

static inline void parallel_for(const lofx_parallel *parallel, lofx_reader *whole,
                                lofx_range_job *job, const void *data) {
    if (parallel->run && whole->left >= LOFX_PARALLEL_THRESHOLD) {
        lofx_run_jobs(parallel, whole, job, data);
    } else {
        job(data, whole, 0);
    }
}

#endif
