/* Trading looks for speed: one setting, and a governor that can drive it. */
#ifndef LOFX_QUALITY_H
#define LOFX_QUALITY_H

#include <lofx/context.h>

/* From 0, the cheapest, to 1, the default. It scales particle and shadow counts, the resolution
   of soft particles, grid sizes and blur taps, and may change every frame. */
LOFX_API void lofx_context_set_quality(lofx_context *ctx, float quality);
LOFX_API float lofx_context_get_quality(const lofx_context *ctx);

/* Finds the highest quality at which the game keeps its frame time. Read `quality`; leave the
   other fields to lofx_governor_update(). */
typedef struct lofx_governor {
    float quality;
    float target;
    float recent[5]; /* frame times */
    float ceiling;   /* the quality that last proved too high */
    float calm, patience;
    bool overloaded;
} lofx_governor;

/* `target` is the frame time to hold, in seconds. With vsync, it is the refresh period. */
LOFX_API lofx_governor lofx_governor_start(float target);

/* Takes the last frame's time, and returns the quality for the next. */
LOFX_API float lofx_governor_update(lofx_governor *governor, float frame_seconds);

#endif
