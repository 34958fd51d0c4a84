/* The opaque pixels of an image shape. A particle has no room for a colour, so its seed says which
   pixel it came from: the seeds are shared out among the pixels in equal runs. */
#ifndef LOFX_PARTICLES_PIXEL_TABLE_H
#define LOFX_PARTICLES_PIXEL_TABLE_H

#include "core/resource.h"

#include <lofx/draw.h>
#include <lofx/effect.h>

typedef struct lofx_pixel {
    uint16_t x, y;    /* from the top left of the region */
    lofx_rgba8 color; /* with straight alpha */
} lofx_pixel;

typedef struct lofx_pixel_table {
    lofx_resource resource;
    uint32_t image_id, image_version; /* with the next two, what it was made from */
    lofx_area area;
    int least_alpha;
    int stride; /* each entry stands for a square this many pixels wide */
    int count;
    lofx_pixel pixels[]; /* row by row, from the top */
} lofx_pixel_table;

/* What is wrong with an image shape, or NULL. */
const char *lofx_pixel_table_fault(const lofx_shape *shape);

/* Gives `table` a new reference, for lofx_resource_release(), or NULL if the shape needs none. It
   shares `old` if that still fits. False if there is no memory. */
bool lofx_pixel_table_take(lofx_context *ctx, lofx_pixel_table **table, const lofx_shape *shape,
                           lofx_pixel_table *old);

/* The width and height of an image shape. */
lofx_vec3 lofx_image_shape_size(const lofx_shape *shape);

static inline const lofx_pixel *pixel_of_seed(const lofx_pixel_table *table, uint32_t seed) {
    return &table->pixels[(uint64_t)seed * (uint32_t)table->count >> 32];
}

/* A seed that belongs to the pixel at `index`, and keeps the low byte of the one given. */
static inline uint32_t seed_of_pixel(const lofx_pixel_table *table, uint32_t index, uint32_t seed) {
    const uint32_t count = (uint32_t)table->count;
    const uint32_t first = (uint32_t)(((uint64_t)index << 24) / count) + 1;
    return (first + (seed >> 8) % ((1U << 24) / count - 1)) << 8 | (seed & 255);
}

#endif
