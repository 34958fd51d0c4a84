/* The examples' art, which stands for a game's own. */
#ifndef PROPS_H
#define PROPS_H

#include <lofx/level.h>

/* A paved yard at height 0, with steps at the back, among small houses. It clears the window
   first. */
void draw_yard(bool night);

/* The same triangles, for lofx_scene_set_level(). */
lofx_level_mesh yard_mesh(void);

/* A ring 2 m wide, with normals. */
lofx_geometry ring_geometry(void);

/* Writes a model matrix: turned by `angle` radians about y, and moved to `position`. */
void place(float model[16], lofx_vec3 position, float angle);

/* A cube that stands on `at`. */
void draw_cube(lofx_vec3 at, float side, unsigned rgb);

#endif
