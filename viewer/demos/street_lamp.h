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

/* The snow's depth at a place, and its normal at a point of its surface. */
float street_height(float x, float z);
lofx_vec3 street_normal(lofx_vec3 on_ground);

/* The lamps at a time. Only the lantern moves. */
void street_lamps(double time, lofx_lamp lamps[STREET_LAMPS]);

/* The lantern's own shape, round its bulb at the origin, which hangs this far from its hook. */
#define LANTERN_CHAIN 0.55f
void street_build_lantern(mesh *model);

void street_build(street *place, const lofx_lamp lamps[STREET_LAMPS]);

/* Bakes in the sky, and all the lamps but the lantern. */
void street_light(street *place, const lofx_sky_light *night, const lofx_lamp lamps[STREET_LAMPS]);

/* Adds a lamp's light to `vertices`, which are the model's own or a copy of them. */
void street_shine(const lofx_lamp *bulb, const mesh *model, lofx_vertex *vertices);

/* Appends the glow of a lamp in snowy air: its cone, and a halo round the bulb. */
void street_draw_glow(const lofx_lamp *bulb, const lofx_camera *camera, lofx_draw_list *list);

#endif
