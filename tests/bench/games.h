/* The particles of three small games, made of the presets. Each plays the same frames every time.
 */
#ifndef TESTS_BENCH_GAMES_H
#define TESTS_BENCH_GAMES_H

#include <lofx/lofx.h>

enum { GAME_WIDTH = 1280, GAME_HEIGHT = 720, GAME_MOST_PRESETS = 8, GAME_MOST_LASTING = 128 };

typedef struct game_script game_script;

extern const game_script battle_script; /* some 300 mixed effects, which start and end */
extern const game_script storm_script;  /* snow and rain round a walking camera */
extern const game_script wall_script;   /* the viewer's wall: fifteen smokes that fill the screen */

typedef struct game {
    const game_script *script;
    lofx_world *world;
    lofx_effect *presets[GAME_MOST_PRESETS];
    lofx_camera camera;
    int frame;
    uint32_t random;
    struct {
        lofx_instance id;
        int last_frame;
    } lasting[GAME_MOST_LASTING]; /* those that the game has to stop, in a ring */
    int lasting_count;
} game;

/* Plays until the game is as busy as it will get. The context owns all that it makes. */
bool game_start(game *g, const game_script *script, lofx_context *ctx);

/* Moves the camera, starts and stops effects, and updates the world by a sixtieth of a second. */
void game_update(game *g);

#endif
