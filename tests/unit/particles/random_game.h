/* A seeded game that makes random calls on the rig's world, and hashes all that it sees. A copy of
   the struct carries on from the same point. */
#ifndef TESTS_PARTICLES_RANDOM_GAME_H
#define TESTS_PARTICLES_RANDOM_GAME_H

#include "determinism/tally.h"

#include <lofx/lofx.h>

enum { GAME_EFFECTS = 4, GAME_IDS = 8 };

typedef struct random_game {
    uint32_t state;
    /* The first has a sub-effect. */
    lofx_effect *effects[GAME_EFFECTS]; /* each has two emitters and a value, "level" */
    lofx_instance ids[GAME_IDS];
    tally seen; /* ids, events, counts and draw lists */
} random_game;

/* It gives the rig a new world and list. A NULL `world` means the defaults. */
random_game game_open(uint32_t seed, bool extreme, const lofx_world_desc *world);
void game_close(const random_game *game);

int game_roll(random_game *game, int sides);

/* Each frame makes a few calls, updates, draws into rig.list, and polls some of the events. */
void game_run(random_game *game, int frames);

#endif
