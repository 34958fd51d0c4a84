/* The geometry of the demo `firefight`: a ruined street that runs along z. */
#ifndef VIEWER_DEMOS_FIREFIGHT_STREET_H
#define VIEWER_DEMOS_FIREFIGHT_STREET_H

#include "demos/mesh.h"

#define STREET_WRECK                                                                               \
    { -3.6f, 0, -0.5f }
#define STREET_CRATER                                                                              \
    { 2.2f, 0, -3 }

typedef struct ruins {
    mesh lit;
    mesh glowing; /* what shines by itself */
} ruins;

void firefight_street_build(ruins *street);

#endif
