/* Drawing a 2D game's world, in which effects are still three-dimensional. */
#ifndef LOFX_SCENE_FLAT_H
#define LOFX_SCENE_FLAT_H

#include <lofx/environment.h>

/* Gives a 2D game's camera room in z, and from the top its slant. The plane z = 0 shows where it
   did. False, and nothing changes, unless the world is flat and the camera faces it squarely. */
bool lofx_flatten_camera(const lofx_environment *environment, lofx_camera *camera);

/* Turns off the depth test of the commands from `first` on, but for those that write depth. */
void lofx_flatten_commands(lofx_draw_list *list, int first);

#endif
