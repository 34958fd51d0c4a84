#include "ui/costing.h"

#include "cost/ledger.h"
#include "maths.h"

#include <lofx/quality.h>

/* Of each of the window's frames. */
#define SLICE_MS 40.0

void costing_close(costing *self) {
    survey_close(self->report);
    self->report = NULL;
    self->started = false;
}

static bool is_current(const costing *self, const session *work, const renderer *drawer) {
    return self->started && self->revision == work->doc.revision &&
           glms_vec3_eqv(from_lofx(self->place), from_lofx(work->place)) &&
           self->quality == lofx_context_get_quality(drawer->ctx) &&
           self->profile == drawer->info.profile && self->path == drawer->info.path;
}

static void start(costing *self, const session *work, const renderer *drawer, int width,
                  int height) {
    costing_close(self);
    self->started = true;
    self->revision = work->doc.revision;
    self->place = work->place;
    self->quality = lofx_context_get_quality(drawer->ctx);
    self->profile = drawer->info.profile;
    self->path = drawer->info.path;
    const cost_subject subject = {work->what, work->edited, renderer_like(drawer), width,
                                  height,     work->fps,    self->quality};
    self->report = survey_open(&subject, 0, SURVEY_WHOLE_SPAN);
}

bool costing_continue(costing *self, const session *work, const renderer *drawer, int width,
                      int height) {
    /* Making a scene marks the document's edits as shown, so the window's own scene goes first. */
    if (!self->shown || work->shown_revision != work->doc.revision) {
        return false;
    }
    if (!is_current(self, work, drawer)) {
        start(self, work, drawer, width, height);
        return true;
    }
    const bool busy = self->report && !survey_is_done(self->report);
    const double end = cpu_ms() + SLICE_MS;
    while (self->report && !survey_is_done(self->report) && cpu_ms() < end) {
        if (!survey_step(self->report)) {
            survey_close(self->report);
            self->report = NULL;
        }
    }
    return busy;
}
