/* Seeded runs of the effects other than particles. */
#ifndef TESTS_DETERMINISM_EFFECTS_H
#define TESTS_DETERMINISM_EFFECTS_H

#include <lofx/context.h>

/* Prints a line for each run. */
void print_effect_runs(lofx_context *ctx);

#endif
