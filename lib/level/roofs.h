/* The highest surface of a level over each place, which is where weather stops. A map of the fixed
   triangles bounds its height, so that only places near an edge or a slope need a ray. */
#ifndef LOFX_LEVEL_ROOFS_H
#define LOFX_LEVEL_ROOFS_H

#include "level/level.h"

typedef struct lofx_roofs {
    const lofx_level *level;
    lofx_vec3 up, across[2];
    float start[2], side; /* of its cells, along `across`, in the level's frame */
    int counts[2];
    lofx_range *heights; /* NULL if the level has no fixed triangles */
    lofx_range whole;    /* of all the fixed triangles */
} lofx_roofs;

/* `upright` turns y to the world's up. */
lofx_result lofx_roofs_build(lofx_context *ctx, const lofx_level *level, lofx_quat upright,
                             lofx_roofs *roofs);
void lofx_roofs_free(lofx_context *ctx, lofx_roofs *roofs);

/* The highest surface over a point, or under it. */
typedef struct lofx_roof {
    float rise; /* from the point; -INFINITY if there is none */
    lofx_vec3 normal;
} lofx_roof;

enum { LOFX_MOST_ROOF_POINTS = 64 };

/* Finds the roofs of points in the world. With `only_above`, only the sign of each rise is right.
 */
void lofx_roofs_find(const lofx_roofs *roofs, const lofx_vec3 *points, int count, bool only_above,
                     lofx_roof *found);

#endif
