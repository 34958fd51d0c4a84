/* What is most worth changing in a frame. Each option that it names has been tried on that frame.
 */
#ifndef VIEWER_COST_ADVICE_H
#define VIEWER_COST_ADVICE_H

#include "cost/trial.h"

/* The dearest few parts, and then the quality and the path. */
enum { ADVICE_PARTS = 5, ADVICE_TOPICS = ADVICE_PARTS + 2 };

typedef struct advice {
    char about[2 * COST_NAME_SIZE]; /* a row, "quality" or "path"; empty if there is no advice */
    char text[4 * COST_NAME_SIZE];
    char option[2 * COST_NAME_SIZE]; /* of the command line; may be empty */
    cost_figures with_option;        /* the whole frame */
} advice;

/* `model` is any playing of the subject, for its settings. False on failure, which is reported. */
bool advice_on(advice *found, int topic, const cost_frame *frame, const cost_subject *subject,
               const demo *model);

#endif
