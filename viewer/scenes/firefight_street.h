/* The geometry of the scene `firefight`: a ruined street that runs along z. */
#ifndef VIEWER_SCENES_FIREFIGHT_STREET_H
#define VIEWER_SCENES_FIREFIGHT_STREET_H

#include "scenes/mesh.h"

#define STREET_WRECK                                                                               \
    { -3.6f, 0, -0.5f }

/* `glowing` takes what shines by itself. */
void firefight_street_build(mesh *lit, mesh *glowing);

#endif
