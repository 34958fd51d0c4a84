/* Particle storage. A world owns one pool of small structure-of-arrays blocks, and each playing
   emitter holds a chain of them, full but for the last. So one emitter of 100,000 particles and
   2,000 emitters of 50 run the same kernels, and the budget never fragments. */
#ifndef LOFX_PARTICLES_POOL_H
#define LOFX_PARTICLES_POOL_H

#include "core/context.h"

/* A uint64_t has one bit for each particle of a block. */
enum { LOFX_BLOCK = 64 };

/* 36 bytes a particle. Size, colour, angle and frame follow from age and seed when drawn. */
typedef struct lofx_block {
    float position[3][LOFX_BLOCK];
    float velocity[3][LOFX_BLOCK];
    float age[LOFX_BLOCK];
    float inverse_life[LOFX_BLOCK];
    uint32_t seed[LOFX_BLOCK];
} lofx_block;

typedef struct lofx_link {
    int previous, next;
} lofx_link;

typedef struct lofx_pool {
    lofx_block *blocks;
    lofx_link *links;
    int first_free;
    int particle_count, max_particles;
} lofx_pool;

/* `first` and `last` are any blocks while `count` is 0. */
typedef struct lofx_chain {
    int first, last, count;
} lofx_chain;

bool lofx_pool_create(lofx_context *ctx, lofx_pool *pool, int max_particles, int max_chains);
void lofx_pool_destroy(lofx_context *ctx, lofx_pool *pool);

/* Copies `count` particles. The two runs may overlap. */
void lofx_block_copy(lofx_block *to, int to_lane, const lofx_block *from, int from_lane, int count);

/* Packs together the first `count` particles that are not `dead`, and says how many remain. */
int lofx_block_pack(lofx_block *block, int count, uint64_t dead);

/* The caller keeps within the pool's budget. */
void lofx_chain_append(lofx_pool *pool, lofx_chain *chain, const lofx_block *from, int count);
void lofx_chain_truncate(lofx_pool *pool, lofx_chain *chain, int count);

/* Fills the places of the `dead` from the chain's end, which must hold only survivors. */
void lofx_chain_swap_out(lofx_pool *pool, lofx_chain *chain, lofx_block *block, uint64_t dead);

/* Writes particles over a chain from its start, to close gaps without changing the order. */
typedef struct lofx_chain_writer {
    int block, count;
} lofx_chain_writer;

void lofx_chain_write(lofx_pool *pool, lofx_chain_writer *writer, const lofx_block *from,
                      int count);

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

static inline int lowest_lane(uint64_t lanes) { return highest_lane(lanes & (~lanes + 1)); }

static inline lofx_vec3 lane_vector(const float (*streams)[LOFX_BLOCK], int lane) {
    return (lofx_vec3){streams[0][lane], streams[1][lane], streams[2][lane]};
}

#endif
