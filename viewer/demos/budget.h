/* Sizes a world from the capacities of the effects that will play in it. */
#ifndef VIEWER_DEMOS_BUDGET_H
#define VIEWER_DEMOS_BUDGET_H

#include <lofx/world.h>

/* Makes room for `copies` of the effect, and for the sub-effects that they set off. */
void budget_add(lofx_world_desc *world, const lofx_effect *effect, int copies);

/* How many copies overlap when the effect starts every `repeat` seconds, or once for 0. */
int budget_copies(const lofx_effect *effect, double repeat);

#endif
