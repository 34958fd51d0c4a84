/* Works out what draw lists cost, by running them as lofx::gl would. It calls no GL. */
#ifndef VIEWER_COST_METER_H
#define VIEWER_COST_METER_H

#include "cost/figures.h"
#include "cost/raster.h"
#include "cost/uploads.h"

/* How many samples stand for the picture's pixels. */
enum { METER_QUICK = 320 * 180, METER_EXACT = 1920 * 1080 };

typedef struct meter {
    lofx_gl_info gl;
    raster pixels;
    uploads sent;
} meter;

/* The commands from `first` up to the next share's are added to `figures`. */
typedef struct meter_share {
    int first;
    cost_figures *figures;
} meter_share;

/* Reports a failure. Close it either way. */
bool meter_open(meter *self, const lofx_gl_info *gl, int width, int height, int samples);
void meter_close(meter *self);

/* Notes the textures and meshes of the frame before the one that is to be measured. */
void meter_note(meter *self, const lofx_draw_list *list);

/* Measures a whole frame. The first share starts at 0. */
void meter_frame(meter *self, const lofx_draw_list *list, const meter_share *shares, int count);

/* Measures what a list would add to the last whole frame, behind whatever that has drawn. */
cost_figures meter_addition(meter *self, const lofx_draw_list *list);

#endif
