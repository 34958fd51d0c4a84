/* One lamp's or flash's light, and the pool that it makes on the surfaces that it can see. */
#ifndef LOFX_LAMPS_POOL_H
#define LOFX_LAMPS_POOL_H

#include "core/light.h"
#include "lamps/tracer.h"

#include <lofx/lamps.h>

enum { MOST_PASSES = 4, NO_RIVAL = -1 };

/* The least light that a picture is taken to hold, so that a gain is finite. */
#define DARKEST 0.002f

/* What shines on a vertex of a pool. */
typedef struct pool_light {
    lofx_vec3 before; /* the sky, and the steady lamps that are drawn before this one */
    float own;        /* the share of the bulb's colour that arrives */
    float rival;      /* the same for the one earlier light whose brightness varies */
} pool_light;

/* Triangles as they are drawn. Those that need the most passes come first, and so do their
   vertices, so each pass takes only the start of every array. */
typedef struct pool_part {
    lofx_vertex *vertices;
    pool_light *lights;
    uint16_t *indices;
    int index_counts[MOST_PASSES + 1], vertex_counts[MOST_PASSES + 1];
    lofx_mesh *mesh; /* that holds the vertices, or NULL */
} pool_part;

/* All that a pool is worked out from. */
typedef struct lamp_source {
    bool is_on;
    lofx_lamp lamp;
    uint32_t layers;
    float age, seconds; /* of a flash; a lamp has no `seconds` */
} lamp_source;

typedef struct lamp_pool {
    lamp_source source;
    lofx_spot spot;
    bool needs_tracing, needs_lighting;
    bool follows_change; /* in an earlier pool, so it needs lighting but has not changed itself */
    bool meets_earlier;

    /* Positions and boxes are from the bulb. */
    lofx_beam_cache cache;
    pool_light *lights; /* at the cache's vertices */
    int rival;          /* its place among the pools */
    pool_part fixed;    /* the cache's triangles */
    int *sources;       /* which of those each of that part's is */
    pool_part unshaded; /* the same, less those that a body's shadow falls on */
    pool_part overlay;  /* what is left of those, and the bodies' own faces */
    bool has_bodies;    /* or else `fixed` is drawn in place of those two */
    lofx_box bounds;

    /* The visible cone: where each ray round its rim ends, and the ground that it stands on. */
    int spokes;
    lofx_vec3 rim[BEAM_COLUMNS];
    lofx_plane floor; /* or zero */
} lamp_pool;

/* What all the pools are worked out with. */
typedef struct pool_setting {
    lofx_terrain terrain;
    lofx_ambient ambient;
    float strength, range, clearance;
    int columns;
    bool flashes_cast_shadows;
} pool_setting;

/* Scratch memory for `max_vertices`. */
typedef struct pool_scratch {
    lofx_beam_tracer tracer;
    pool_light *lights;
    uint8_t *passes;  /* that each vertex needs */
    uint16_t *places; /* where each vertex went, plus 1 */
    int *sources;
} pool_scratch;

bool lofx_lamp_pool_create(lofx_context *ctx, lamp_pool *pool, int max_vertices);
void lofx_lamp_pool_free(lofx_context *ctx, lamp_pool *pool);

/* Finds the fixed surfaces that it lights. False if they did not all fit. */
bool lofx_lamp_pool_trace(lamp_pool *pool, const pool_setting *setting, pool_scratch *scratch);

/* Works out what else shines on those of `pools[index]`, and so how many passes each needs. */
void lofx_lamp_pool_light(lamp_pool *pools, int index, const pool_setting *setting,
                          pool_scratch *scratch);

/* Traces and lights the bodies in it, once the rest is lit. False if they did not fit. */
bool lofx_lamp_pool_add_bodies(lamp_pool *pools, int index, const pool_setting *setting,
                               pool_scratch *scratch);

static inline bool pools_meet(const lamp_pool *a, const lamp_pool *b) {
    const float margin = 1e-3f * a->spot.reach;
    return a->source.is_on && b->source.is_on &&
           boxes_touch(box_grown(box_moved(a->cache.mesh.watched, a->spot.position), margin),
                       box_moved(b->cache.mesh.watched, b->spot.position));
}

#endif
