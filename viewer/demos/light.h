/* Bakes light into a mesh's vertex colours. */
#ifndef VIEWER_DEMOS_LIGHT_H
#define VIEWER_DEMOS_LIGHT_H

#include "demos/mesh.h"

enum { MAX_LAMPS = 8 };

typedef struct lamp {
    lofx_vec3 position;
    lofx_color color; /* may exceed 1 */
    float reach;      /* where it has fallen to half; 0 ends the list */
} lamp;

typedef struct lighting {
    lofx_color sky, ground; /* what shines from above and from below */
    lofx_vec3 toward_sun;
    lofx_color sun;
    const lofx_level *casters; /* what stands in the sun's way, or NULL */
    lamp lamps[MAX_LAMPS];

    /* Fades into this colour between two distances from the origin. Unlike fog, that holds for
       every camera, and it hides where the ground ends. An end of 0 means none. */
    lofx_color haze;
    float haze_start, haze_end;
} lighting;

/* Starts from the albedos, so it can be done again as lights move. */
void mesh_light(mesh *model, const lighting *light);

/* The same, with the shadows that the mesh casts on itself in the sun. False after a failure. */
bool mesh_light_with_shadows(mesh *model, lofx_context *ctx, lighting light);

#endif
