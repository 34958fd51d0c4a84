/* Time: fixed steps and sleep. */
#include "water/model.h"

#include <string.h>

/* Often enough that nothing shrinks from what wf_flush() keeps to a denormal number. */
enum { STEPS_BETWEEN_SETTLING = 12 };

/* As a share of a cell. The slopes left are too small for either path to show. */
#define CALM 5e-4f

static void sleep_if_calm(lofx_water *water) {
    const lofx_water_field *field = &water->field;
    water->unsettled_steps = 0;
    water->asleep = water->kernels->settle(field, CALM * f_min(field->cell_x, field->cell_z));
    if (water->asleep) {
        memset(field->height, 0, field_size(field) * sizeof(float));
        memset(field->rise, 0, field_size(field) * sizeof(float));
    }
}

static void take_step(lofx_water *water, double before, double after) {
    const bool open_edges = water->desc.edges == LOFX_WATER_ABSORB;
    water->step.before = (float)before;
    water->step.after = (float)after;
    if (open_edges) {
        lofx_water_rim_prepare(water);
    }
    water->kernels->step(&water->field, &water->step);
    if (open_edges) {
        lofx_water_rim_absorb(water);
    }
    if (++water->unsettled_steps == STEPS_BETWEEN_SETTLING) {
        sleep_if_calm(water);
    }
}

static void advance_ripples(lofx_water *water, float dt) {
    const double span = fmin(dt / water->step_seconds, water->desc.max_steps);
    const double start = water->phase;
    const int kicks = (int)(start + span);
    water->phase = start + span - kicks;
    if (kicks == 0) {
        water->kernels->drift(&water->field, (float)span);
    }
    for (int i = 1; i <= kicks && !water->asleep; i++) {
        take_step(water, i == 1 ? 1 - start : 1, i == kicks ? water->phase : 0);
    }
}

void lofx_water_compose(lofx_water *water) {
    lofx_water_field *field = &water->field;
    const bool swelling = water->desc.swell_height > 0;
    field->surface = swelling || field->obstructed ? water->composed : field->height;
    water->kernels->compose(field, swelling ? &water->swell : NULL);
    water->version++;
}

/* A quality that hovers between two grids keeps the one that it has. */
static void follow_quality(lofx_water *water) {
    const float economy = water_economy(water);
    if (fabsf(economy - (float)water->economy) > 0.75f) {
        lofx_water_regrid(water, (int)(economy + 0.5f));
    }
}

void lofx_water_update(lofx_water *water, float dt) {
    if (!(dt > 0 && isfinite(dt))) {
        return;
    }
    follow_quality(water);
    if (water->asleep && water->desc.swell_height == 0) {
        return;
    }
    if (!water->asleep) {
        advance_ripples(water, dt);
    }
    lofx_water_swell_advance(water, dt);
    lofx_water_compose(water);
}
