/* Fits a pool's shadows to a level. */
#ifndef LOFX_SNOW_SHADOWS_DRAPE_H
#define LOFX_SNOW_SHADOWS_DRAPE_H

#include "snow_shadows/pool.h"

typedef struct snow_blob {
    disc_point at;
    float radius, opacity;
} snow_blob;

/* The pieces of the shadows that no one quad can hold. */
typedef struct snow_scraps {
    lofx_vertex *vertices;
    lofx_uv *uvs;
    uint16_t *indices;
    int max_vertices, vertex_count, index_count;
    int dropped;
} snow_scraps;

static inline int scraps_room(int shadows) { return i_min(2048 + 80 * shadows, UINT16_MAX); }

static inline size_t scraps_bytes(int shadows) {
    return (size_t)scraps_room(shadows) *
           (sizeof(lofx_vertex) + sizeof(lofx_uv) + sizeof(uint16_t[3]));
}

/* Free it even if that fails. */
bool lofx_snow_drape_create(lofx_context *ctx, snow_drape *drape, int max_vertices);
void lofx_snow_drape_free(lofx_context *ctx, snow_drape *drape);

/* Casts the pool's rays too. False if the level's triangles did not fit. */
bool lofx_snow_drape_trace(snow_pool *pool, const lofx_terrain *terrain, lofx_range span,
                           lofx_beam_tracer *tracer);

/* Lays the bodies over what was traced. False if they did not fit. */
bool lofx_snow_drape_add_bodies(snow_pool *pool, const lofx_terrain *terrain,
                                lofx_beam_tracer *tracer);

snow_scraps lofx_snow_scraps_reserve(lofx_draw_list *list, int shadows);

/* Adds the pieces of the level under a shadow. False, with none added, if it lies on one smooth
   surface. */
bool lofx_snow_drape_cut(const snow_pool *pool, snow_blob blob, lofx_blend blend,
                         snow_scraps *scraps);

#endif
