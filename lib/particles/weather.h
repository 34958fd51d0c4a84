/* Weather is one volume of particles, repeated through the world. This finds the copies of it that
   a camera draws. */
#ifndef LOFX_PARTICLES_WEATHER_H
#define LOFX_PARTICLES_WEATHER_H

#include "particles/world.h"

/* A grid of copies that lie side by side. */
typedef struct weather_tiles {
    lofx_vec3 first;    /* the centre of one in a corner */
    lofx_vec3 steps[2]; /* from one to the next */
    int counts[2];
} weather_tiles;

/* Fills in a draw item's weather, and finds up to `most` copies. It is left with the first of them.
 */
weather_tiles place_weather(lofx_draw_item *item, const lofx_world *world,
                            const lofx_effect_instance *instance, int most);

/* Gives a draw item one of the copies. False if that is out of view. */
bool select_weather_tile(lofx_draw_item *item, const weather_tiles *tiles, int index);

#endif
