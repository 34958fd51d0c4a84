/* The geometry of the demo `showcase`: a cabin and its yard, among pines and mountains. */
#ifndef VIEWER_DEMOS_SHOWCASE_YARD_H
#define VIEWER_DEMOS_SHOWCASE_YARD_H

#include "demos/scenery.h"

/* The cues of showcase.json play at these. */
#define YARD_CABIN                                                                                 \
    { -3.4f, 0, -3 }
#define YARD_CAMPFIRE                                                                              \
    { 0.7f, 0, 2 }
#define YARD_FUSE_BOX                                                                              \
    { 3.1f, 2.5f, -1.5f }
#define YARD_TARGET                                                                                \
    { 5.6f, 1.1f, -0.8f }

enum { YARD_MAX_HALOS = 48 };

typedef struct yard {
    mesh lit, mountains;
    mesh glowing; /* what shines by itself */
    halo halos[YARD_MAX_HALOS];
    int halo_count;
} yard;

void showcase_yard_build(yard *place);

#endif
