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
    void (*visit)(void *user, lofx_look *look, lofx_reader *reader, const uint32_t *ranks);
    void *user;
    bool unsorted; /* particles come in the order of their chain, whatever their emitter asks */
} lofx_walk;

/* Visits each emitter that has particles. Returns how many effects there was no room for. */
int lofx_walk_world(const lofx_walk *walk);

/* Fill in a look's weather, and the axes of a sprite that stands on or lies across its own. */
void lofx_look_place_weather(lofx_look *look, const lofx_world *world, const lofx_playing *playing);
void lofx_look_place_axis(lofx_look *look, lofx_quat turn);

#endif
