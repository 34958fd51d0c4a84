#ifndef LOFX_LAMPS_FLOOD_H
#define LOFX_LAMPS_FLOOD_H

#include "lamps/beam.h"
#include "level/query.h"

/* Adds to the welder's mesh all that `visit` finds facing the bulb within the beam's span, with no
 * shadows and no cells. */
void lofx_beam_flood(const lofx_beam *beam, const lofx_level *level, lofx_level_walk *visit,
                     lofx_welder *welder);

#endif
