/* The geometry of the demo `firefight`: a ruined street that runs along z. */
#ifndef VIEWER_DEMOS_FIREFIGHT_STREET_H
#define VIEWER_DEMOS_FIREFIGHT_STREET_H

#include "demos/mesh.h"

#define STREET_WRECK                                                                               \
    { -3.6f, 0, -0.5f }

/* `glowing` takes what shines by itself. */
void firefight_street_build(mesh *lit, mesh *glowing);

#endif
