/* An instance's velocity, from the places that the game gives it. Where the game moves it less
   often than it updates, or at another rate, it lurches, and only an average is its velocity. */
#ifndef LOFX_PARTICLES_SPEEDOMETER_H
#define LOFX_PARTICLES_SPEEDOMETER_H

#include "core/vector.h"

/* A weighted sum of velocities. */
typedef struct lofx_average {
    lofx_vec3 sum;
    float weight;
} lofx_average;

/* All zeros is at rest. Times are in seconds. */
typedef struct lofx_velocity_filter {
    float speed; /* over the latest step */
    float still; /* since it last moved */
    float jerk;  /* the latest sudden change of speed */
    float since_jerk;
    float uneven; /* for this much longer, the average is used */
    lofx_average stages[2];
} lofx_velocity_filter;

/* Takes in a step, and returns the velocity during it. */
lofx_vec3 lofx_velocity_filter_update(lofx_velocity_filter *filter, lofx_vec3 travel, float dt);

#endif
