/* The rules of the game, and the effects that they set off. It is 2D, but in metres with y up, as
   the presets are. The shore is at y = 0. Nothing here calls GL. */
#ifndef METEORS_GAME_H
#define METEORS_GAME_H

#include "common.h"

enum { METEORS = 3, TOWERS = 20 };

#define VIEW_WIDTH 32.0f
#define VIEW_HEIGHT 18.0f
#define BAY_DEPTH 4.5f /* how much of the view lies below the shore */
#define TOWER_WIDTH (VIEW_WIDTH / TOWERS)

typedef struct meteor {
    lofx_vec3 position, velocity;
    lofx_instance trail;
} meteor;

typedef struct game {
    meteor meteors[METEORS]; /* they hang still until the first is shot */
    int floors[TOWERS];
    lofx_instance fires[TOWERS];
    int score, launched;
    lofx_scene *fx; /* from meteors.json */
} game;

/* The context owns all that this makes. */
bool game_create(game *g, lofx_context *ctx);
void game_shoot(game *g, lofx_vec3 aim);
void game_update(game *g, float dt);

float tower_left(int tower);
float floor_height(int floors);

#endif
