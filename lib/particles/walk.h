/* Goes through a world's particles in the order in which they are drawn. */
#ifndef LOFX_PARTICLES_WALK_H
#define LOFX_PARTICLES_WALK_H

#include "draw/sort.h"
#include "particles/world.h"

/* Hands out one emitter's particles a block at a time. */
typedef struct lofx_reader {
    const lofx_pool *pool;
    int at, left;
    const lofx_sort_item *sorted; /* or NULL for the order of the chain */
    lofx_block *gathered;         /* room to copy sorted particles into */
    const lofx_block *block, *next;
    int count;               /* in `block` */
    const lofx_block *after; /* what `next` is at the end of the chain */
} lofx_reader;

/* Moves on to the next block. False at the end. */
bool lofx_reader_advance(lofx_reader *reader);

static inline lofx_reader chain_reader(const lofx_pool *pool, const lofx_chain *chain) {
    return (lofx_reader){
        .pool = pool, .at = chain->first, .left = chain->count, .after = pool->blocks};
}

typedef struct lofx_walk {
    const lofx_world *world;
    const lofx_view *view;
    lofx_sort_item *scratch; /* 4 * `room` items */
    int room;                /* the most effects, or particles of one emitter, that are sorted */
    void (*visit)(void *user, lofx_look *look, lofx_reader *reader);
    void *user;
} lofx_walk;

/* Visits each emitter that has particles. Returns how many effects there was no room for. */
int lofx_walk_world(const lofx_walk *walk);

#endif
