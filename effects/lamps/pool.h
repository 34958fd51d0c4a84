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

    /* Positions and boxes are from the bulb. A vertex's colour holds its normal. */
    lofx_mesh *mesh;
    lofx_vertex *vertices;
    pool_light *lights;
    uint16_t *traced; /* the indices before they are sorted by pass, which so has no history */
    int vertex_count, index_count;
    int pass_counts[MOST_PASSES + 1]; /* how many of the indices each pass needs */
    int rival;                        /* its place among the pools */
    lofx_beam_cache cache;
    lofx_box bounds, watched;
    uint64_t version; /* of the level in `watched` */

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
} pool_setting;

bool lofx_lamp_pool_create(lofx_context *ctx, lamp_pool *pool, int max_vertices);

/* Finds the surfaces that it lights, by way of `scratch`, and sets `needs_lighting` if they have
   changed. False if they did not all fit. */
bool lofx_lamp_pool_trace(lamp_pool *pool, const pool_setting *setting, lofx_beam_tracer *tracer,
                          lofx_beam_mesh *scratch);

/* Works out what else shines on `pools[index]`, and so how many passes each triangle needs. */
void lofx_lamp_pool_light(lamp_pool *pools, int index, const pool_setting *setting);

static inline bool pools_meet(const lamp_pool *a, const lamp_pool *b) {
    const float margin = 1e-3f * a->spot.reach;
    return a->index_count > 0 && b->index_count > 0 &&
           boxes_touch(box_grown(box_moved(a->bounds, a->spot.position), margin),
                       box_moved(b->bounds, b->spot.position));
}

#endif
