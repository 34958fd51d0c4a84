/* The light that the air scatters toward the eye: a spot's cone, and the halo round any bulb. */
#ifndef LOFX_LAMPS_GLOW_H
#define LOFX_LAMPS_GLOW_H

#include "draw/fog_planes.h"
#include "lamps/model.h"

enum { GLOW_RINGS = 14, HALO_SPOKES = 16 };

/* One lamp as one camera sees it. The state's transform and the fog take points from the bulb. */
typedef struct lamp_view {
    const lofx_view *view;
    lofx_draw_list *list;
    lofx_plane clip_plane;
    lofx_draw_state state;
    lofx_fog_planes fog;
} lamp_view;

/* What a cone or a halo takes from a list. */
static inline size_t glow_bytes(int spokes) {
    return (size_t)spokes * (sizeof(lofx_vertex[GLOW_RINGS + 1]) + sizeof(uint16_t[GLOW_RINGS][6]));
}

void lofx_lamp_draw_glow(const lofx_lamps *lamps, int index, const lamp_view *seen);

#endif
