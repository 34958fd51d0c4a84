/* Measures one moment of a scene, from a fresh start, as some options would leave it. */
#ifndef VIEWER_COST_TRIAL_H
#define VIEWER_COST_TRIAL_H

#include "cost/frame.h"

/* What is measured, and for which renderer. */
typedef struct cost_subject {
    const char *what;
    demo_settings settings;
    renderer drawer; /* from renderer_like() */
    int width, height;
    double fps;
    float quality;
} cost_subject;

/* A scene that plays under a gauge. */
typedef struct cost_trial {
    demo *shown;
    cost_gauge gauge;
} cost_trial;

/* The subject must outlive it. Failures are reported. Close it either way. */
bool cost_trial_open(cost_trial *self, const cost_subject *subject, int samples);
void cost_trial_close(cost_trial *self);

/* The whole frame at `time`, with every row if `itemised`. */
bool cost_of_moment(cost_frame *frame, const cost_subject *subject, double time, bool itemised);

#endif
