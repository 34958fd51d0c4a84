/* The whole report of `lofx cost`: it plays a scene through, itemises a usual frame and the worst,
   and tries changes on the worst. It works in steps, so that a window can carry on meanwhile. */
#ifndef VIEWER_COST_SURVEY_H
#define VIEWER_COST_SURVEY_H

#include "cost/advice.h"

/* A longer stretch is sampled. */
enum { SURVEY_MOST_FRAMES = 1200 };

#define SURVEY_WHOLE_SPAN (-1.0)

typedef struct survey_sample {
    double time, weight;
    bool has_particles;
} survey_sample;

typedef struct survey {
    cost_subject subject;
    double start, duration;
    int frame_count;
    cost_frame usual, worst;
    advice tips[ADVICE_TOPICS];
    int tip_count;

    cost_trial playing;
    survey_sample samples[SURVEY_MOST_FRAMES];
    int steps_done, step_count;
} survey;

/* A duration of 0 measures the one frame at `start`. What the subject points to must last. NULL on
   failure, which is reported. */
survey *survey_open(const cost_subject *subject, double start, double duration);
void survey_close(survey *self);

/* The report is whole once this is true. */
bool survey_is_done(const survey *self);
bool survey_step(survey *self);

/* A heading for the frames, and a sentence on one device's estimate. */
void survey_describe(const survey *self, char *text, size_t size);
void survey_describe_device(const survey *self, cost_device device, char *text, size_t size);

/* What the frame would take with the advice's option. */
void survey_describe_option(const advice *tip, char *text, size_t size);

#endif
