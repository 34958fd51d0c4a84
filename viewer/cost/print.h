/* Prints a finished survey to standard output. */
#ifndef VIEWER_COST_PRINT_H
#define VIEWER_COST_PRINT_H

#include "cost/survey.h"

#define COST_ESTIMATES_TITLE "Estimates of the GPU's time, not measurements"
#define COST_ADVICE_TITLE "Most worth changing, in the worst frame"
#define COST_NO_ADVICE "No effect takes a noticeable share of it."

/* An idle emitter or effect is left out of a table. */
bool cost_row_is_idle(const cost_row *row);

void cost_print_text(const survey *done);

/* Reports a failure. */
bool cost_print_json(const survey *done);

#endif
