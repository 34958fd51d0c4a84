/* Light, as the game describes it to the effects that take it. */
#ifndef LOFX_LIGHT_H
#define LOFX_LIGHT_H

#include <lofx/base.h>

/* Ambient light. A surface takes mix(ground, sky, 0.5 + 0.5 dot(normal, up)). */
typedef struct lofx_sky_light {
    lofx_color sky, ground;
    lofx_vec3 up;
} lofx_sky_light;

#endif
