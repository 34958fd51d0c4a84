/* Ambient light and lamps, as you describe them to the effects that use lighting. */
#ifndef LOFX_LIGHT_H
#define LOFX_LIGHT_H

#include <lofx/base.h>

/* Ambient light, with colours from 0 to 1. A surface receives mix(ground, sky, 0.5 + 0.5
   dot(normal, up)). */
typedef struct lofx_sky_light {
    lofx_color sky, ground; /* The light on surfaces that face up, and on those that face down. */
    lofx_vec3 up;           /* The direction toward the sky. */
} lofx_sky_light;

/* A spotlight or a point light. */
typedef struct lofx_lamp {
    lofx_vec3 position, direction; /* The bulb's position, and the direction of its cone. */
    lofx_color color;              /* Its colour, which can exceed 1. Alpha is not used. */
    float angle;                   /* The cone's half-angle, from 1 to 80 degrees. */
    float softness;                /* The fraction of that angle over which the light fades out. */
    float reach;                   /* The light falls off as 1 / (1 + (distance / reach)^2). */
    bool point;         /* Makes it a point light. The cone is then used only for snow shadows. */
    float flicker;      /* The largest fraction of its light that it loses as it flickers. */
    float flicker_rate; /* Flickers per second. 0 means 10. */
} lofx_lamp;

/* Returns a white street lamp, 4 units above the origin, that points down the y axis. */
LOFX_API lofx_lamp lofx_lamp_defaults(void);

/* Returns the light on a surface at `point` that faces the lamp, without flicker. Use it to light
   your own objects to match. */
LOFX_API lofx_color lofx_lamp_light(const lofx_lamp *lamp, lofx_vec3 point);

#endif
