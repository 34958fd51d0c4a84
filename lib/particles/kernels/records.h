/* Turning lanes into the draw list's records. */
#ifndef LOFX_PARTICLES_KERNELS_RECORDS_H
#define LOFX_PARTICLES_KERNELS_RECORDS_H

#include "core/wide.h"

#include <lofx/draw.h>

enum { QUAD_BYTES = 4 * sizeof(lofx_vertex), QUAD_UV_BYTES = 4 * sizeof(lofx_uv) };

/* `rising` and `falling` run from the centre to the top right and bottom right corners. */
WIDE_INLINE void store_corners(lofx_vertex *quads, w3 center, w3 rising, w3 falling, wi color) {
    w3_store_vertices(quads + 0, QUAD_BYTES, w3_sub(center, rising), color);
    w3_store_vertices(quads + 1, QUAD_BYTES, w3_add(center, falling), color);
    w3_store_vertices(quads + 2, QUAD_BYTES, w3_add(center, rising), color);
    w3_store_vertices(quads + 3, QUAD_BYTES, w3_sub(center, falling), color);
}

/* Both kinds of sprite record are five words long. The rows cover what the column spoils. */
WIDE_INLINE void store_records(void *records, wi a, wi b, wi c, wi d, wi e) {
    enum { RECORD = 5 * sizeof(uint32_t) };
    _Static_assert(sizeof(lofx_sprite) == RECORD && sizeof(lofx_sprite_form) == RECORD, "packed");
    wi_store_column((char *)records + 4 * sizeof(uint32_t), RECORD, e);
    wi_store_rows(records, RECORD, a, b, c, d);
}

#endif
