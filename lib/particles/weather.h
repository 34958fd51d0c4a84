/* Weather is one volume of particles, repeated through the world. This finds the copies of it that
   a camera draws. */
#ifndef LOFX_PARTICLES_WEATHER_H
#define LOFX_PARTICLES_WEATHER_H

#include "particles/world.h"

/* A grid of copies that lie side by side. */
typedef struct lofx_weather_tiles {
    lofx_vec3 first;    /* the centre of one in a corner */
    lofx_vec3 steps[2]; /* from one to the next */
    int counts[2];
} lofx_weather_tiles;

/* Fills in a look's weather, and finds up to `most` copies. It is left with the first of them. */
lofx_weather_tiles lofx_weather_place(lofx_look *look, const lofx_world *world,
                                      const lofx_playing *playing, int most);

/* Gives a look one of the copies. False if that is out of view. */
bool lofx_weather_select(lofx_look *look, const lofx_weather_tiles *tiles, int index);

#endif
