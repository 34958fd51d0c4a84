/* Films a scene's particles alone, with transparency. Failures are reported. */
#ifndef VIEWER_SHEETS_FOOTAGE_H
#define VIEWER_SHEETS_FOOTAGE_H

#include "studio.h"

typedef struct footage {
    double start, duration, fps; /* the simulation steps at `fps` */
    int columns, rows;
    bool endless; /* its last moments are faded into its first, so that it loops with no jump */
} footage;

/* A part of a camera's picture, which runs from -1 to 1 each way, with y up. */
typedef struct framing {
    float x, y, half_width, half_height;
} framing;

/* The tightest framing of all that shows. It runs the scene, which must be fresh. */
bool footage_frame(const footage *film, studio *room, demo *shown, const lofx_camera *camera,
                   framing *found);

/* Fills `pixels` with premultiplied RGBA: the frames row by row, each of the studio's size. It
   too runs a fresh scene. */
bool footage_shoot(const footage *film, studio *room, demo *shown, const lofx_camera *camera,
                   framing part, uint8_t *pixels);

#endif
