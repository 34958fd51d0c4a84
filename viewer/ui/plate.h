/* A picture kept as a texture, for the panels to show. Its sides are padded to powers of two, so
   that no profile resamples it. */
#ifndef VIEWER_UI_PLATE_H
#define VIEWER_UI_PLATE_H

#include "picture.h"

typedef struct plate {
    lofx_texture *texture; /* NULL until it is set */
    float right, bottom;   /* the texture coordinates of the picture's far corner */
} plate;

void plate_set(plate *held, lofx_context *ctx, const picture *image);
void plate_destroy(plate *held);

#endif
