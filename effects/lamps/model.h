#ifndef LOFX_LAMPS_MODEL_H
#define LOFX_LAMPS_MODEL_H

#include "lamps/pool.h"

struct lofx_lamps {
    lofx_context *ctx;
    lofx_lamps_desc desc;
    pool_setting setting;
    bool is_from_top; /* see lofx_terrain */
    double seconds;
    const double *clock; /* that they flicker by: `seconds`, or that of a scene's particles */

    lamp_pool *pools; /* the lamps', and then the flashes', which is the order they are drawn in */
    int pool_count;

    pool_scratch scratch;
    lofx_program *program;
};

extern const lofx_param_table lofx_lamps_table;

/* The share of its colour that a pool's bulb has now. */
float lofx_lamps_brightness(const lofx_lamps *lamps, int index);

/* Traces and lights the pools that have changed. Drawing does this, so that it happens once however
   many changes and updates a frame has. */
void lofx_lamps_refresh(lofx_lamps *lamps);

/* Takes all three at once, already checked. */
void lofx_lamps_take(lofx_lamps *lamps, const lofx_lamps_desc *desc, const lofx_level *level,
                     const lofx_lamp *bulbs, int count);

void lofx_lamps_snapshot(lofx_lamps *lamps, lofx_archive *archive);

#endif
