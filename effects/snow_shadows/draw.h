/* What the three methods and the two paths share while one camera is drawn. */
#ifndef LOFX_SNOW_SHADOWS_DRAW_H
#define LOFX_SNOW_SHADOWS_DRAW_H

#include "draw/list.h"
#include "draw/surface.h"
#include "snow_shadows/model.h"

/* One lamp as one camera sees it. */
typedef struct visible_lamp {
    const lofx_snow_shadows *shadows;
    const snow_pool *pool;
    lofx_draw_list *list;
    snow_moment moment;
    lofx_command ground; /* multiplies the pool's mesh over the picture, with no texture yet */
    float visibility;    /* what the fog and the flicker leave of it */
    struct snow_scraps *scraps; /* while its sprites are written, if some may have to be cut */
    lofx_rect extent;           /* of the pool within the viewport, from -1 to 1 with y up */
} visible_lamp;

/* The baked frames either side of the moment, and how far it is from the first to the second. */
typedef struct frame_pair {
    const lofx_texture *first, *second;
    float blend;
} frame_pair;

/* Each path's way to draw a texture on the pool. `map` takes x and y of the viewport, from -1 to 1,
   to the buffer's texture coordinates. */
void lofx_snow_draw_baked_shader(const visible_lamp *lamp, frame_pair frames);
void lofx_snow_draw_buffer_shader(const visible_lamp *lamp, lofx_uv_map map);
void lofx_snow_draw_baked_fallback(const visible_lamp *lamp, frame_pair frames);
void lofx_snow_draw_buffer_fallback(const visible_lamp *lamp, lofx_uv_map map);

lofx_program *lofx_snow_program_create(lofx_context *ctx, lofx_snow_shadows_method method);

#endif
