/* Counts the pixels that commands draw, with a depth buffer and no colour. GL's own counter would
   do, but OpenGL ES 2 has none, and it would take as long as drawing every frame. */
#ifndef VIEWER_COST_RASTER_H
#define VIEWER_COST_RASTER_H

#include <lofx/draw.h>

typedef struct raster {
    int width, height; /* of the picture */
    int columns, rows; /* of the samples that stand for its pixels */
    float *depths;
} raster;

typedef struct pixel_count {
    double shaded, hidden;
} pixel_count;

/* A larger picture than `most_samples` is sampled on a coarser grid. Reports a failure. */
bool raster_open(raster *self, int width, int height, int most_samples);
void raster_close(raster *self);

/* Runs one command of any type. */
pixel_count raster_run(raster *self, const lofx_command *command);

#endif
