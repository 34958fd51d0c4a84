/* A patch is those cells of the grid that have something to show, such as foam or a highlight. */
#ifndef LOFX_WATER_PATCH_H
#define LOFX_WATER_PATCH_H

#include "water/field.h"

#include <lofx/draw.h>

enum { MOST_PATCH_VERTICES = 65534 };

typedef struct lofx_water_patch {
    const lofx_water_field *field;
    const uint8_t *codes; /* for each point. A cell is left out if its corners all share a bit */
    size_t spare_bytes;   /* of the list, to leave for what must be drawn */
    void (*write)(const void *user, int column, int row, lofx_vertex *vertex, lofx_uv *uv);
    const void *user;
} lofx_water_patch;

/* False, and nothing is reserved or counted as dropped, if it is too large for itself or the list.
 */
bool lofx_water_patch_build(const lofx_water_patch *patch, lofx_draw_list *list,
                            lofx_triangles *triangles);

/* Rows share no vertices, so twice the points is all of the grid. */
static inline int most_patch_vertices(size_t points) {
    return points < MOST_PATCH_VERTICES / 2 ? 2 * (int)points : MOST_PATCH_VERTICES;
}

static inline size_t patch_bytes(int vertices) {
    return (size_t)vertices * (sizeof(lofx_vertex) + sizeof(lofx_uv) + 3 * sizeof(uint16_t));
}

#endif
