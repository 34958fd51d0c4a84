/* What the screenshot suite takes pictures of. */
#ifndef TESTS_SCREENSHOTS_SHOTS_H
#define TESTS_SCREENSHOTS_SHOTS_H

#include "demos/demo.h"

enum { MAX_TIMES = 4, MAX_SETS = 4 };

typedef struct shot {
    const char *what;          /* a scene or a preset */
    double times[MAX_TIMES];   /* rising, up to the first 0; none means its best time */
    double paths_db;           /* the least PSNR between the two paths */
    const char *set[MAX_SETS]; /* values for --set */
    const char *label;         /* names its pictures, where `what` has several rows */

    /* Without this, the paths are compared over only the pixels that particles touch. With it,
       they are compared over the whole picture, and must also be 8 dB nearer to each other than
       the scene is to itself --without this effect. */
    const char *effect;

    bool own_goldens; /* the paths differ by design, so the fallback has goldens of its own */
} shot;

/* The table's rows, and then every preset. */
int shot_count(void);
shot shot_at(int index);

#endif
