/* The rules of the game, and the effects that they set off. Nothing here calls GL. */
#ifndef LAKE_GAME_H
#define LAKE_GAME_H

#include "models.h"

enum { MINES = 4 };

typedef struct controls {
    float throttle, rudder; /* from -1 to 1; a positive rudder turns left */
    bool fire;
} controls;

typedef struct floater {
    lofx_vec3 position;
    float heading; /* in radians, counter-clockwise from x as seen from above */
    lofx_hemisphere *lit;
} floater;

typedef struct game {
    floater boat, mines[MINES];
    float speed, reload;
    int score, mines_laid;
    lofx_scene *fx; /* from lake.json */
    lofx_water *water;
} game;

/* The context owns all that this makes. */
bool game_create(game *g, lofx_context *ctx, const models *art);
void game_update(game *g, controls input, float dt);

#endif
