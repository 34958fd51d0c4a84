/* Traces beams through a level's triangles, or with rays where it cannot. */
#ifndef LOFX_LAMPS_TRACER_H
#define LOFX_LAMPS_TRACER_H

#include "lamps/beam.h"

/* Scratch memory. `faces` is NULL until there is a level. */
typedef struct lofx_beam_tracer {
    lofx_welder welder;
    struct lofx_faces *faces;
} lofx_beam_tracer;

/* What a beam finds of the level's fixed parts, kept so that a body that moves costs only the cells
   that it is in. Its mesh has as much room as the one that is traced. */
typedef struct lofx_beam_cache {
    lofx_beam beam;
    lofx_terrain terrain;
    uint64_t version;
    lofx_beam_mesh mesh;
} lofx_beam_cache;

/* Allocates what tracing triangles needs, unless it has that. */
bool lofx_tracer_expect_level(lofx_context *ctx, lofx_beam_tracer *tracer);
void lofx_tracer_free(lofx_context *ctx, lofx_beam_tracer *tracer);

/* False if the level's triangles did not fit, so that it had to use rays. */
bool lofx_beam_trace(const lofx_beam *beam, const lofx_terrain *terrain, lofx_beam_tracer *tracer,
                     lofx_beam_cache *cache, lofx_beam_mesh *mesh);

#endif
