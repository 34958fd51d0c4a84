/* A coarse grid over a level's fixed triangles, which spares most particles a search of the tree.
   Each cell says that the space round it is empty, that it is cut by one plane with nothing else on
   one side or both, or that it is cluttered. Floors and walls are planes however finely they are
   divided, so the cost hardly follows the number of triangles. */
#ifndef LOFX_LEVEL_GRID_H
#define LOFX_LEVEL_GRID_H

#include "level/tree.h"

/* How far a cell's word holds, from its middle along each axis, in cells. */
#define LOFX_CELL_REACH 0.85f

/* A cell is the number of its plane, and a bit for each side of that where there is more. */
enum {
    LOFX_CELL_PLANE = 0x3fff,
    LOFX_CELL_FRONT = 0x4000,
    LOFX_CELL_BACK = 0x8000,
    LOFX_CELL_CLUTTERED = LOFX_CELL_FRONT | LOFX_CELL_BACK,
};

typedef struct lofx_facet {
    lofx_vec3 normal;
    float level; /* of the plane, along its normal */
} lofx_facet;

typedef struct lofx_level_grid {
    lofx_box focus;  /* where most of the triangles are */
    lofx_vec3 first; /* the middle of the first cell */
    float side;
    int counts[3];
    uint16_t *cells;    /* x runs fastest; NULL if there are no triangles */
    lofx_facet *planes; /* the first, which empty cells have, is far behind everything */
} lofx_level_grid;

lofx_result lofx_level_grid_build(lofx_context *ctx, const lofx_tree *tree, lofx_level_grid *grid);
void lofx_level_grid_free(lofx_context *ctx, lofx_level_grid *grid);

#endif
