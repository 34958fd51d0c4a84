/* Surfaces, for effects that capture the picture or draw into a smaller one. Effects work in
   picture fractions, 0 to 1 from the top left, and these helpers hide how a renderer pads and
   turns the texture. lofx_texture_destroy() frees a surface. */
#ifndef LOFX_DRAW_SURFACE_H
#define LOFX_DRAW_SURFACE_H

#include "core/vector.h"
#include "draw/texture.h"

#include <lofx/draw.h>

/* u = origin.u + scale.u x, and likewise v. Its four floats can be a shader's vec4. */
typedef struct lofx_uv_map {
    lofx_uv origin, scale;
} lofx_uv_map;

/* Free if the size is the same. Do it before writing the commands that use the surface. On failure
   the surface is as it was. */
LOFX_API lofx_result lofx_surface_resize(lofx_texture *surface, lofx_caps caps, int width,
                                         int height);

LOFX_API lofx_uv_map lofx_surface_map(const lofx_texture *surface);

/* A point outside the picture takes its nearest edge. */
static inline lofx_uv uv_at(lofx_uv_map map, float x, float y) {
    return (lofx_uv){map.origin.u + map.scale.u * f_clamp(x, 0, 1),
                     map.origin.v + map.scale.v * f_clamp(y, 0, 1)};
}

/* The plainest state, with positions in picture fractions. */
LOFX_API lofx_draw_state lofx_picture_state(void);

/* Appends a capture from (x, y) in the viewport. Both are false if the list is full. */
bool lofx_draw_capture(lofx_draw_list *list, lofx_stage stage, const lofx_texture *surface, int x,
                       int y);

/* Appends a quad from (0, 0) to (1, 1) that shows the state's texture, which is a surface. */
bool lofx_draw_surface(lofx_draw_list *list, lofx_stage stage, const lofx_draw_state *state,
                       lofx_rgba8 color);

/* Says that the prepare stage now holds new commands for it, which a renderer must not miss. */
static inline void surface_redraw(lofx_texture *surface) {
    surface->drawing = surface->drawing % UINT32_MAX + 1;
}

/* Of its picture, without the padding. */
static inline float surface_pixels(const lofx_texture *surface) {
    const lofx_area picture = lofx_texture_get_info(surface)->picture;
    return (float)picture.width * (float)picture.height;
}

#endif
