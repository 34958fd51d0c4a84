/* Traces beams through a level's triangles, or with rays where it cannot. */
#ifndef LOFX_LAMPS_TRACER_H
#define LOFX_LAMPS_TRACER_H

#include "lamps/bodies.h"

/* Scratch memory. `faces` is NULL until there is a level. */
typedef struct lofx_beam_tracer {
    lofx_welder welder;
    struct lofx_faces *faces;
    lofx_overlay overlay;
} lofx_beam_tracer;

typedef enum beam_method { BY_RAYS, BY_CELLS, BY_FLOOD } beam_method;

/* A beam, and what it finds. Where it can, it leaves the bodies out, and so lasts while they move.
 */
typedef struct lofx_beam_cache {
    lofx_beam beam;
    lofx_beam_mesh mesh;
    beam_method method;
    bool holds_bodies;
    bool is_crowded; /* their overlay did not fit, so the next trace must hold them */
    uint64_t version, body_version; /* of the level, where the mesh watches */
} lofx_beam_cache;

/* Allocates what tracing triangles needs, unless it has that. The welder must exist. */
bool lofx_tracer_expect_level(lofx_context *ctx, lofx_beam_tracer *tracer);
void lofx_tracer_free(lofx_context *ctx, lofx_beam_tracer *tracer);

/* Traces the cache's beam. False if the level's triangles did not fit, so it had to use rays. */
bool lofx_beam_trace(lofx_beam_cache *cache, const lofx_terrain *terrain, bool has_shadows,
                     lofx_beam_tracer *tracer);

/* Whether it must be traced again, and whether its bodies must. */
bool lofx_beam_is_stale(const lofx_beam_cache *cache, const lofx_level *level);
bool lofx_beam_bodies_moved(const lofx_beam_cache *cache, const lofx_level *level);

/* Fills the tracer's overlay. False if that does not fit: then trace the beam again. */
bool lofx_beam_trace_bodies(lofx_beam_cache *cache, const lofx_terrain *terrain,
                            lofx_beam_tracer *tracer);

#endif
