/* Keeps the report of `lofx cost` up to date with what is being edited, a little in each frame. */
#ifndef VIEWER_UI_COSTING_H
#define VIEWER_UI_COSTING_H

#include "cost/survey.h"
#include "edit/session.h"

/* All zeros has no report. Close it before its session. */
typedef struct costing {
    bool shown, shows_usual;
    survey *report; /* NULL after a failure */

    /* What the report is of */
    bool started;
    unsigned revision;
    lofx_vec3 place;
    float quality;
    lofx_gl_profile profile;
    lofx_path path;
} costing;

/* Works on the report for a few milliseconds, if it is shown. True if it did. */
bool costing_continue(costing *self, const session *work, const renderer *drawer, int width,
                      int height);

void costing_close(costing *self);

#endif
