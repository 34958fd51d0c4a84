/* When libGDX bears particles. It counts whole milliseconds, once a frame, so its emitters bear
   more or fewer than their numbers say. This follows its rules at 60 frames a second. */
#ifndef VIEWER_IMPORT_GDX_FRAMES_H
#define VIEWER_IMPORT_GDX_FRAMES_H

#include <lofx/effect.h>

typedef struct gdx_emission {
    float delay, duration; /* in milliseconds */
    bool continuous;
    lofx_curve rate; /* births a second, as keys over the duration that are not random */
} gdx_emission;

/* Times are seconds. A frame's births happen as it begins. */
typedef struct gdx_loop {
    float delay, duration;
    float yield;     /* the share of its rate that it bears steadily */
    int surge_count; /* frames that bear far more than the rate, after a time with none */
    lofx_burst surges[LOFX_MAX_BURSTS];
    int frame_count; /* frames that bear any; the first few are listed */
    lofx_burst frames[LOFX_MAX_BURSTS];
    float progress[LOFX_MAX_BURSTS]; /* the share of its duration that each of those has reached */
} gdx_loop;

gdx_loop gdx_run_loop(const gdx_emission *emission);

/* Of keys that are not random. */
float gdx_line_at(const lofx_curve *line, float time);

#endif
