/* The game's own GLES2 renderer: one program, and one array of coloured boxes. */
#ifndef METEORS_CITY_H
#define METEORS_CITY_H

#include "game.h"

/* Sets the GL state, once: lofx puts back whatever it changes. */
bool city_set_up(const lofx_camera *camera);

/* Draws the sky and the towers, and their mirror image in the bay. */
void city_draw(const game *g);

#endif
