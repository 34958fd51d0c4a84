#ifndef LOFX_SNOW_SHADOWS_MODEL_H
#define LOFX_SNOW_SHADOWS_MODEL_H

#include "snow_shadows/pool.h"

struct lofx_snow_shadows {
    lofx_context *ctx;
    lofx_snow_shadows_desc desc;
    const lofx_snow_motion *motion;

    double cycles; /* since creation */
    float quality; /* follows the context's slowly, so that no change is seen to happen */
    lofx_vec3 wind, smoothed_wind;
    lofx_ambient ambient;
    lofx_terrain terrain;
    snow_pool *pools;
    int pool_count;
    bool has_had_light;
    double seconds;
    const double *clock; /* that lamps flicker by: `seconds`, or that of a scene's particles */

    /* Made for the first level. */
    snow_drape *drapes;
    lofx_beam_tracer tracer;

    /* What the method draws with; the rest is NULL. */
    lofx_texture *blob, *buffer, **frames;
    uint16_t *quad_indices;
    int indexed_quads; /* the count at creation */
    lofx_uv *node_uvs; /* each node's place in a baked frame, with no wind */
    lofx_program *program;
};

extern const lofx_param_table lofx_snow_shadows_table;

void lofx_snow_shadows_snapshot(lofx_snow_shadows *shadows, lofx_archive *archive);

/* Works out `ambient` and `terrain` from the description, and marks the pools whose light changes.
   True if the terrain has. */
bool lofx_snow_follow_desc(lofx_snow_shadows *shadows);

/* Lights the pools that are marked. */
void lofx_snow_relight(lofx_snow_shadows *shadows);

/* Casts again under each lamp where the level has changed. */
void lofx_snow_follow_level(lofx_snow_shadows *shadows);

/* Takes lamps that have been checked. */
void lofx_snow_set_lamps(lofx_snow_shadows *shadows, const lofx_lamp *lamps, int count);

snow_moment lofx_snow_moment(const lofx_snow_shadows *shadows, int lamp);

#endif
