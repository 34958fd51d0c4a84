/* What some drawing costs, and how long two weak GPUs are estimated to take over it. */
#ifndef VIEWER_COST_FIGURES_H
#define VIEWER_COST_FIGURES_H

#include <stddef.h>

typedef enum cost_device { COST_PI3, COST_MALI400, COST_DEVICES } cost_device;

/* What a device spends its time on. */
typedef enum cost_cause {
    COST_SHADING,
    COST_MEMORY,
    COST_GEOMETRY,
    COST_CALLS,
    COST_CAUSES
} cost_cause;

/* A screen is as many pixels as the picture has. */
typedef enum cost_figure {
    COST_PASSES,
    COST_SHADED, /* screens that pass the depth test */
    COST_HIDDEN, /* screens that fail it */
    COST_COPIED,
    COST_DRAW_CALLS,
    COST_VERTICES,
    COST_UPLOADED,
    COST_PARTICLES,
    COST_CPU_MS,
    COST_DEVICE_MS, /* one for each device */
    COST_FIGURES = COST_DEVICE_MS + COST_DEVICES
} cost_figure;

typedef struct cost_figures {
    double of[COST_FIGURES];
    double ms[COST_DEVICES][COST_CAUSES];
} cost_figures;

/* How a figure is shown, in the terminal, in JSON and in the viewer. */
typedef struct cost_column {
    const char *key, *title, *help;
    int decimals;
} cost_column;

extern const cost_column cost_columns[COST_FIGURES];
extern const char *const cost_device_names[COST_DEVICES];
extern const char *const cost_cause_keys[COST_CAUSES];

/* The work behind an estimate. */
typedef struct cost_work {
    double instructions[COST_DEVICES]; /* pixels shaded times their shader's length */
    double pixels_moved;               /* to or from memory, by passes and copies */
    double vertices, uploaded_bytes, draw_calls;
} cost_work;

/* Adds the time that each device would take. */
void cost_estimate(cost_figures *figures, const cost_work *work);

void cost_add(cost_figures *sum, const cost_figures *more);
void cost_subtract(cost_figures *from, const cost_figures *less); /* it stops at 0 */

/* The devices' times together, which is what frames and advice are ranked by. */
double cost_weight(const cost_figures *figures);
cost_cause cost_main_cause(const cost_figures *figures);

#endif
