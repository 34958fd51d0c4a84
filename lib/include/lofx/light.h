/* Light, as the game describes it to the effects that take it. */
#ifndef LOFX_LIGHT_H
#define LOFX_LIGHT_H

#include <lofx/base.h>

/* Ambient light, from 0 to 1. A surface takes mix(ground, sky, 0.5 + 0.5 dot(normal, up)). */
typedef struct lofx_sky_light {
    lofx_color sky, ground;
    lofx_vec3 up;
} lofx_sky_light;

/* A spot lamp, or a bare bulb. Its colour may exceed 1, and its alpha is not used. */
typedef struct lofx_lamp {
    lofx_vec3 position, direction;
    lofx_color color;
    float angle;        /* the cone's half-angle, from 1 to 80 degrees */
    float softness;     /* the share of that angle over which the light fades out */
    float reach;        /* light falls as 1 / (1 + (distance / reach)^2) */
    bool point;         /* it shines all round; its cone then only places snow shadows */
    float flicker;      /* the most of its light that it loses as it flickers, from 0 to 1 */
    float flicker_rate; /* changes a second; 0 means 10 */
} lofx_lamp;

/* A white street lamp, 4 above the origin, that points down the y axis. */
LOFX_API lofx_lamp lofx_lamp_defaults(void);

/* What reaches a surface at `point` that faces the lamp, for a game to light its own to match. It
   leaves out the flicker. */
LOFX_API lofx_color lofx_lamp_light(const lofx_lamp *lamp, lofx_vec3 point);

#endif
