/* Lays a level's bodies over a beam that has been traced without them. */
#ifndef LOFX_LAMPS_BODIES_H
#define LOFX_LAMPS_BODIES_H

#include "lamps/beam.h"

/* What the bodies change in the mesh of the fixed surfaces. */
typedef struct lofx_overlay {
    lofx_beam_mesh mesh; /* their lit faces, and what their shadows leave of triangles */
    int *parents;        /* for each vertex: 1 + that triangle's first index, or NO_PARENT */
    bool *is_cut;        /* for each fixed triangle: a shadow falls on it, so leave it out */
    uint32_t rows[BEAM_COLUMNS]; /* a bit for each cell that a body is in */
    struct lofx_body_faces *faces;
} lofx_overlay;

enum { NO_PARENT = 0 };

/* Free it even if that fails. */
bool lofx_overlay_create(lofx_context *ctx, lofx_overlay *overlay, int max_vertices);
void lofx_overlay_free(lofx_context *ctx, lofx_overlay *overlay);

/* Empties it, and has the welder build in its mesh. */
void lofx_overlay_begin(lofx_overlay *overlay, const lofx_beam *beam, const lofx_beam_mesh *fixed,
                        lofx_welder *welder);

/* After a beginning. It sets the mesh's `is_full` if something does not fit. */
void lofx_overlay_trace(lofx_overlay *overlay, const lofx_beam *beam, const lofx_terrain *terrain,
                        const lofx_beam_mesh *fixed, lofx_welder *welder);

#endif
