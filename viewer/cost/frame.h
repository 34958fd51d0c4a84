/* What one frame of a scene costs: in all, by effect and by emitter. */
#ifndef VIEWER_COST_FRAME_H
#define VIEWER_COST_FRAME_H

#include "cost/meter.h"
#include "renderer.h"

enum { COST_NAME_SIZE = 256 };

typedef enum cost_kind {
    COST_OF_SCENE,     /* its own geometry */
    COST_OF_EFFECT,    /* such as water */
    COST_OF_POST,      /* the whole chain */
    COST_OF_PARTICLES, /* the whole world */

    /* These are drawn alone, so they need not add up to the row that they are under. */
    COST_OF_POST_EFFECT,
    COST_OF_PARTICLE_EFFECT,
    COST_OF_EMITTER,
    COST_OF_PART, /* of water: what the frame would save without it */
} cost_kind;

typedef struct cost_row {
    char name[COST_NAME_SIZE];
    cost_kind kind;
    int level; /* the rows of level 0 add up to the frame; the others are part of the row above */
    cost_figures figures;
} cost_row;

/* All zeros is empty. */
typedef struct cost_frame {
    double time;
    cost_figures total;
    cost_row *rows;
    int row_count;
} cost_frame;

/* What frames are measured with. */
typedef struct cost_gauge {
    renderer drawer;
    meter with;
    double fps;
} cost_gauge;

/* Runs the scene on to `time`, and fills in the rows of level 0. Failures are reported. */
bool cost_frame_measure(cost_frame *frame, cost_gauge *gauge, demo *shown, double time);

/* Adds the other rows. Call it straight after cost_frame_measure(). It disturbs the post-effects.
 */
bool cost_frame_itemise(cost_frame *frame, cost_gauge *gauge, const demo *shown);

void cost_frame_destroy(cost_frame *frame);

#endif
