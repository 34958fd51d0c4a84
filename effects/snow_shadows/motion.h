/* Where each shadow is, in the cone's cross-section: a disc of radius 1. A shadow keeps no state.
   It is a function of its slot and the time, and each slot spawns one shadow a cycle. */
#ifndef LOFX_SNOW_SHADOWS_MOTION_H
#define LOFX_SNOW_SHADOWS_MOTION_H

#include "core/simd.h"

#include <lofx/snow_shadows.h>

enum { BLOB_BLOCK = 64 };

typedef struct disc_point {
    float x, y;
} disc_point;

/* What the quality leaves: the first `count` slots, made bolder to keep the ground as dark. A slot
   swells from nothing as `edge` passes it. */
typedef struct snow_lod {
    int count;
    float edge, growth_rate; /* in slots, and the fraction of its area for each slot behind that */
    float size, opacity;
} snow_lod;

snow_lod lofx_snow_lod(const lofx_snow_shadows_desc *desc, float quality);

/* A slot's cycle is ahead by the fraction of its number times this. The golden ratio spreads the
   spawns evenly, however many of the slots are in use. */
#define SNOW_STAGGER 0.618034f

/* One lamp's shadows at one moment. */
typedef struct snow_moment {
    const lofx_snow_shadows_desc *desc;
    uint32_t seed;
    uint32_t cycle;         /* which lasts for the longest lifetime */
    float phase;            /* within it, from 0 to 1 */
    bool loops;             /* every cycle is the same */
    disc_point wind_offset; /* moves each point p by this times 1 - |p|^2 */
    snow_lod lod;
} snow_moment;

typedef struct blob_block {
    float x[BLOB_BLOCK], y[BLOB_BLOCK];
    float radius[BLOB_BLOCK], opacity[BLOB_BLOCK], age[BLOB_BLOCK];
} blob_block;

typedef struct lofx_snow_motion {
    /* Fills the block with the slots from `first` on. */
    void (*find)(const snow_moment *moment, int first, blob_block *blobs);
} lofx_snow_motion;

LOFX_WIDE_DECLARE(lofx_snow_motion, lofx_snow_kernels);

#endif
