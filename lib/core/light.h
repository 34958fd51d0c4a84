/* The game's light, checked and made ready for core/wide/light.h. Colours are vectors here. */
#ifndef LOFX_CORE_LIGHT_H
#define LOFX_CORE_LIGHT_H

#include <lofx/context.h>
#include <lofx/light.h>
#include <lofx/params.h>

/* A surface takes level + rise dot(normal, up). */
typedef struct lofx_ambient {
    lofx_vec3 level, rise, up;
} lofx_ambient;

typedef struct lofx_spot {
    lofx_vec3 position, axis, color;
    float rim_cosine, rim_tangent; /* of the cone's half-angle; a point's cosine is below -1 */
    float edge_rate;               /* how fast the light comes in, as the cosine grows from there */
    float reach, inverse_reach_squared;
    float flicker, flicker_rate;
} lofx_spot;

extern const lofx_param_table lofx_sky_light_table, lofx_lamp_table;

/* Refuses more than `most` lamps, and any value out of range. `sky` may be NULL. */
lofx_result lofx_light_check(lofx_context *ctx, const lofx_sky_light *sky, const lofx_lamp *lamps,
                             int count, int most);

/* A NULL `sky` is black. */
lofx_ambient lofx_ambient_from(const lofx_sky_light *sky);
bool lofx_ambients_equal(const lofx_ambient *a, const lofx_ambient *b);
lofx_spot lofx_spot_from(const lofx_lamp *lamp);

/* The share of its light that the flicker leaves. Lamps with the same index flicker together. */
float lofx_spot_brightness(const lofx_spot *spot, int index, double seconds);

#endif
