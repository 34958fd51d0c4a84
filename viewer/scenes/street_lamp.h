/* The parts of the street_lamp scene. */
#ifndef VIEWER_SCENES_STREET_LAMP_H
#define VIEWER_SCENES_STREET_LAMP_H

#include "scenes/mesh.h"

#include <lofx/light.h>

/* The lamps on posts come first, then the one over a door, then the lantern that swings. */
enum { POST_LAMPS = 4, DOOR_LAMP = POST_LAMPS, LANTERN, STREET_LAMPS };

typedef struct street {
    mesh ground, things;
    mesh glowing; /* windows and bulbs, which take no light */
} street;

/* The snow's depth at a place. */
float street_height(float x, float z);

/* The lamps at a time. Only the lantern moves. */
void street_lamps(double time, lofx_lamp lamps[STREET_LAMPS]);

/* The lantern's own shape, round its bulb at the origin, and the hook that it hangs from. */
#define LANTERN_CHAIN 0.55f
void street_build_lantern(mesh *model);

void street_build(street *place, const lofx_lamp lamps[STREET_LAMPS]);

/* Appends the glow of a lamp in snowy air: its cone, and a halo round the bulb. */
void street_draw_glow(const lofx_lamp *bulb, const lofx_camera *camera, lofx_draw_list *list);

#endif
