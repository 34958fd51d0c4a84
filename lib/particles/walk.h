/* Goes through a world's particles in the order in which they are drawn. */
#ifndef LOFX_PARTICLES_WALK_H
#define LOFX_PARTICLES_WALK_H

#include "draw/list.h"
#include "particles/world.h"

typedef struct lofx_walk {
    const lofx_world *world;
    const lofx_view *view;
    uint32_t *scratch; /* sort_scratch_words() for `room` */
    int room;          /* the most effects, or particles of one emitter, that are sorted */
    /* `ranks` has each particle's place in the order, or is NULL for the order of the chain. */
    void (*visit)(void *user, lofx_draw_item *item, lofx_reader *reader, const uint32_t *ranks);
    void *user;
    bool unsorted;   /* particles come in the order of their chain, whatever their emitter asks */
    int max_sprites; /* weather is repeated only while it fits in this many */
} lofx_walk;

/* Visits each emitter that has particles, and each copy of weather. Returns how many effects there
   was no room for. */
int lofx_walk_world(const lofx_walk *walk);

#endif
