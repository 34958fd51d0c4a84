#include "cost/trial.h"

#include "demos/registry.h"

#include <lofx/quality.h>

bool cost_trial_open(cost_trial *self, const cost_subject *subject, int samples) {
    *self = (cost_trial){.shown = demo_open(subject->drawer.ctx, subject->what, &subject->settings),
                         .gauge = {.drawer = subject->drawer, .fps = subject->fps}};
    return self->shown && meter_open(&self->gauge.with, &subject->drawer.info, subject->width,
                                     subject->height, samples);
}

void cost_trial_close(cost_trial *self) {
    meter_close(&self->gauge.with);
    renderer_close(&self->gauge.drawer);
    demo_close(self->shown);
    self->shown = NULL;
}

bool cost_of_moment(cost_frame *frame, const cost_subject *subject, double time, bool itemised) {
    lofx_context *ctx = subject->drawer.ctx;
    const float quality = lofx_context_get_quality(ctx);
    lofx_context_set_quality(ctx, subject->quality);
    cost_trial trial;
    const bool measured = cost_trial_open(&trial, subject, METER_EXACT) &&
                          cost_frame_measure(frame, &trial.gauge, trial.shown, time) &&
                          (!itemised || cost_frame_itemise(frame, &trial.gauge, trial.shown));
    cost_trial_close(&trial);
    lofx_context_set_quality(ctx, quality);
    return measured;
}
