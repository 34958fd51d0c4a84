/* The quality setting, which trades looks for speed, and a governor that adjusts it automatically.
   See docs/quality.md. */
#ifndef LOFX_QUALITY_H
#define LOFX_QUALITY_H

#include <lofx/context.h>

/* Sets the quality, from 0 (fastest) to 1 (the default). It scales the number of particles and
   shadows, the resolution of soft particles, grid sizes and blur taps. You can change it in every
   frame. */
LOFX_API void lofx_context_set_quality(lofx_context *ctx, float quality);

/* Returns the current quality. */
LOFX_API float lofx_context_get_quality(const lofx_context *ctx);

/* Dynamic quality: it finds the highest quality at which your game holds its frame rate. You can
   read `quality`. The other fields belong to lofx_governor_update(). */
typedef struct lofx_governor {
    float quality;   /* The quality that it has chosen. */
    float target;    /* The frame time to hold, in seconds. */
    float recent[5]; /* The last five frame times. */
    float ceiling;   /* The last quality that proved too high. */
    /* The seconds since frames were slow, and the wait before it tries a higher quality. */
    float calm, patience;
    bool overloaded; /* Whether frames were too slow at the last update. */
} lofx_governor;

/* Returns a new governor. `target` is the frame time to hold, in seconds. With vsync, use the
   display's refresh period. */
LOFX_API lofx_governor lofx_governor_start(float target);

/* Takes the last frame's duration, and returns the quality for the next. Pass that to
   lofx_context_set_quality(). */
LOFX_API float lofx_governor_update(lofx_governor *governor, float frame_seconds);

#endif
