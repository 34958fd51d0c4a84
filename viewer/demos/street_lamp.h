/* The parts of the street_lamp demo. */
#ifndef VIEWER_DEMOS_STREET_LAMP_H
#define VIEWER_DEMOS_STREET_LAMP_H

#include "demos/mesh.h"

#include <lofx/light.h>

#define STREET_HORIZON                                                                             \
    { 0.085f, 0.115f, 0.2f, 1 }

/* The lamps on posts come first, then the one over a door, then the lantern that swings. */
enum { POST_LAMPS = 4, DOOR_LAMP = POST_LAMPS, LANTERN, STREET_LAMPS };

typedef struct street {
    mesh ground, things;
    mesh glowing; /* windows and bulbs, which take no light */
} street;

/* The lamps at a time. Only the lantern moves. */
void street_lamps(double time, lofx_lamp lamps[STREET_LAMPS]);

/* The lantern's own shape, round its bulb at the origin, which hangs this far from its hook. */
#define LANTERN_CHAIN 0.55f
void street_build_lantern(mesh *model);

void street_build(street *place, const lofx_lamp lamps[STREET_LAMPS]);

/* Bakes in the night sky, and the glow that rises from the snow under each lamp. */
void street_shade(street *place, const lofx_sky_light *night, const lofx_lamp lamps[STREET_LAMPS]);

#endif
