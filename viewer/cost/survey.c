#include "cost/survey.h"

#include "report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The steps that follow the frames. */
enum { STEP_USUAL, STEP_WORST, STEP_ADVICE };

survey *survey_open(const cost_subject *subject, double start, double duration) {
    survey *self = calloc(1, sizeof *self);
    if (!self) {
        report("out of memory for %s", subject->what);
        return NULL;
    }
    self->subject = *subject;
    if (!cost_trial_open(&self->playing, &self->subject, METER_QUICK)) {
        survey_close(self);
        return NULL;
    }
    self->start = start;
    self->duration = duration == SURVEY_WHOLE_SPAN ? demo_span(self->playing.shown) : duration;
    self->frame_count =
        (int)fmin(fmax(round(self->duration * subject->fps), 1), SURVEY_MOST_FRAMES);
    self->step_count = self->frame_count + STEP_ADVICE + ADVICE_TOPICS;
    return self;
}

void survey_close(survey *self) {
    if (self) {
        cost_trial_close(&self->playing);
        cost_frame_destroy(&self->usual);
        cost_frame_destroy(&self->worst);
        free(self);
    }
}

bool survey_is_done(const survey *self) { return self->steps_done == self->step_count; }

/* A frame ends where a step does, so that looking at it leaves the simulation as it would be. */
static double time_of(const survey *self, int frame) {
    const double time = self->start + self->duration * (frame + 1) / self->frame_count;
    const double fps = self->subject.fps;
    return self->frame_count > 1 ? floor(time * fps + 1e-4) / fps : time;
}

static bool sample_frame(survey *self, int index) {
    cost_frame frame = {0};
    const bool measured =
        cost_frame_measure(&frame, &self->playing.gauge, self->playing.shown, time_of(self, index));
    self->samples[index] =
        (survey_sample){frame.time, cost_weight(&frame.total), frame.total.of[COST_PARTICLES] > 0};
    cost_frame_destroy(&frame);
    return measured;
}

static int by_weight(const void *one, const void *other) {
    const survey_sample *a = one;
    const survey_sample *b = other;
    if (a->weight != b->weight) {
        return a->weight < b->weight ? -1 : 1;
    }
    return (a->time > b->time) - (a->time < b->time);
}

/* The median, leaving out the rests between plays of an effect. */
static double usual_time(const survey *self) {
    int busy = 0;
    for (int i = 0; i < self->frame_count; i++) {
        busy += self->samples[i].has_particles;
    }
    for (int i = 0, seen = 0; i < self->frame_count; i++) {
        if (self->samples[i].has_particles && seen++ == busy / 2) {
            return self->samples[i].time;
        }
    }
    return self->samples[self->frame_count / 2].time;
}

static bool itemise_worst(survey *self) {
    const double time = self->samples[self->frame_count - 1].time;
    if (!cost_of_moment(&self->worst, &self->subject, time, true)) {
        return false;
    }
    /* Frames that are almost alike may change places once every pixel is counted. */
    if (cost_weight(&self->usual.total) > cost_weight(&self->worst.total)) {
        const cost_frame dearer = self->usual;
        self->usual = self->worst;
        self->worst = dearer;
    }
    return true;
}

static bool advise(survey *self, int topic) {
    advice *next = &self->tips[self->tip_count];
    const bool done = advice_on(next, topic, &self->worst, &self->subject, self->playing.shown);
    self->tip_count += next->about[0] != 0;
    return done;
}

bool survey_step(survey *self) {
    const int step = self->steps_done++ - self->frame_count;
    if (step < 0) {
        return sample_frame(self, step + self->frame_count);
    }
    if (step == STEP_USUAL) {
        qsort(self->samples, (size_t)self->frame_count, sizeof *self->samples, by_weight);
        return cost_of_moment(&self->usual, &self->subject, usual_time(self), true);
    }
    return step == STEP_WORST ? itemise_worst(self) : advise(self, step - STEP_ADVICE);
}

void survey_describe(const survey *self, char *text, size_t size) {
    const cost_subject *subject = &self->subject;
    const lofx_gl_info *gl = &subject->drawer.info;
    char frames[96] = "one frame";
    if (self->frame_count > 1) {
        snprintf(frames, sizeof frames, "%d frames from %g to %g s", self->frame_count, self->start,
                 self->start + self->duration);
    }
    snprintf(text, size, "%dx%d, %s path on %s, quality %.2g: %s", subject->width, subject->height,
             lofx_path_name(gl->path), lofx_gl_profile_name(gl->profile), (double)subject->quality,
             frames);
}

void survey_describe_device(const survey *self, cost_device device, char *text, size_t size) {
    const double *ms = self->worst.total.ms[device];
    char usual[64] = "";
    if (self->frame_count > 1) {
        snprintf(usual, sizeof usual, "usually %.1f ms, at worst ",
                 self->usual.total.of[COST_DEVICE_MS + device]);
    }
    snprintf(text, size, "%s: %s%.1f ms (shading %.1f, passes %.1f, vertices %.1f, calls %.1f)",
             cost_device_names[device], usual, self->worst.total.of[COST_DEVICE_MS + device],
             ms[COST_SHADING], ms[COST_MEMORY], ms[COST_GEOMETRY], ms[COST_CALLS]);
}

void survey_describe_option(const advice *tip, char *text, size_t size) {
    const double *ms = &tip->with_option.of[COST_DEVICE_MS];
    snprintf(text, size, "With %s the estimates are %.1f and %.1f ms.", tip->option, ms[COST_PI3],
             ms[COST_MALI400]);
}
