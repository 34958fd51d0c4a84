#ifndef LOFX_LAMPS_RAYS_H
#define LOFX_LAMPS_RAYS_H

#include "lamps/beam.h"

/* Traces a beam into the welder's mesh with rays alone. It misses what fits between them. */
void lofx_beam_cast(const lofx_beam *beam, const lofx_terrain *terrain, lofx_welder *welder);

#endif
