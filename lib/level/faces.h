/* A face is all of a mesh's triangles that lie in one plane, kept as its outline. So a wall counts
   as one however it is divided, and its doorways stay open. Only the largest faces are kept. */
#ifndef LOFX_LEVEL_FACES_H
#define LOFX_LEVEL_FACES_H

#include "draw/octagon.h"
#include "level/patch.h"
#include "level/tree.h"

/* The face lies on its left. */
typedef struct lofx_edge {
    lofx_point from, to;
} lofx_edge;

/* The part of a face that lies between two of its edges, over a range of x. */
typedef struct lofx_trapezoid {
    lofx_range x;
    uint16_t bottom, top;
} lofx_trapezoid;

enum { LOFX_FACES_FRONT = 1, LOFX_FACES_BACK = 2 };

typedef struct lofx_face {
    lofx_plane plane;
    int axis; /* the one that its outline leaves out, which is nearest to its normal */
    float area;
    float thickness;  /* how far its corners stray from the plane */
    unsigned facings; /* the sides of the plane from which its triangles run anticlockwise */
    int edge_count, piece_count;
    const lofx_edge *edges;
    const lofx_trapezoid *pieces;
} lofx_face;

typedef struct lofx_faces {
    lofx_tree tree; /* has a triangle for each face, whose `a` and `b` span its bounds */
    lofx_face *all;
    lofx_edge *edges;
    lofx_trapezoid *pieces;
    float *areas;     /* for each of the mesh's triangles, of its face; 0 if that was not kept */
    float least_area; /* of those */
} lofx_faces;

/* Free them even if this fails. */
lofx_result lofx_faces_build(lofx_context *ctx, const lofx_tree *mesh, lofx_faces *faces);
void lofx_faces_free(lofx_context *ctx, lofx_faces *faces);

/* Whether a face holds the convex hull of some points, with `margin` to spare. */
bool lofx_face_covers(const lofx_face *face, const lofx_point *points, int count, float margin);

static inline const lofx_face *face_of(const lofx_faces *faces, const lofx_triangle *bounds) {
    return &faces->all[bounds - faces->tree.triangles];
}

/* To the coordinates of its outline. Leaving one out rounds nothing, so shared corners stay equal.
 */
static inline lofx_point face_flatten(const lofx_face *face, lofx_vec3 p) {
    return (lofx_point){face->axis == 0 ? p.z : p.x, face->axis == 1 ? p.z : p.y};
}

/* Of one that is not upright. */
static inline float edge_y_at(const lofx_edge *e, float x) {
    return f_mix(e->from.y, e->to.y, (x - e->from.x) / (e->to.x - e->from.x));
}

#endif
