/* The statue demo's geometry. */
#ifndef VIEWER_DEMOS_STATUE_H
#define VIEWER_DEMOS_STATUE_H

#include "demos/mesh.h"

/* A mesh, and how much light is kept from each of its vertices. */
typedef struct occluded_mesh {
    mesh model;
    float *occlusion;
} occluded_mesh;

/* The knot is centred on its own origin, and stands at this height. */
#define STATUE_KNOT_HEIGHT 2.93f
#define STATUE_KNOT_STRETCH 1.15f

/* The braziers' rims are at plus and minus x. */
#define STATUE_BRAZIER ((lofx_vec3){3.5f, 1.32f, 0.4f})

/* Destroy both whether or not this succeeds. */
bool statue_build(occluded_mesh *knot, occluded_mesh *court);
void occluded_mesh_destroy(occluded_mesh *baked);

#endif
