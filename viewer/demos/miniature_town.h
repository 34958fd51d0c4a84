/* The geometry of the demo `miniature`. Its streets, canal and railway run along x. */
#ifndef VIEWER_DEMOS_MINIATURE_TOWN_H
#define VIEWER_DEMOS_MINIATURE_TOWN_H

#include "demos/mesh.h"

#define TOWN_BLOCK 12.0f /* from one street to the next */
#define TOWN_CANAL_Z 4.6f
#define TOWN_RAILWAY_Z 8.9f

enum { TOWN_BLOCKS = 4 }; /* each way from the middle */

typedef struct town {
    mesh ground, shaded_ground; /* alike but for their light; flat, and painted in order */
    mesh houses, trees;         /* these cast shadows */
    mesh windows;
} town;

void town_build(town *place);

/* Each stands at the origin, and faces along x. */
void town_add_car(mesh *model, lofx_vec3 at, float heading, uint32_t color);
void town_add_boat(mesh *model);
void town_add_train(mesh *model);

#endif
