/* Time: fixed steps, open edges and sleep. */
#include "water/model.h"

#include <string.h>

/* Often enough that nothing shrinks from what wf_flush() keeps to a denormal number. */
enum { STEPS_BETWEEN_SETTLING = 12 };

/* As a share of a cell. The slopes left are too small for either path to show. */
#define CALM 5e-4f

/* Scales the rates along a line of points, as from `since` steps ago. */
static void brake_line(const lofx_water_field *field, size_t first, int stride, int count,
                       float factor, float since) {
    for (size_t i = first; count > 0; count--, i += (size_t)stride) {
        const float change = field->rise[i] * (factor - 1);
        field->rise[i] += change;
        field->height[i] += change * since;
    }
}

/* A rim that drags in proportion to the wave speed feels to a wave just like more water. Half of
   the drag comes before the kick, and half after. */
static void drag_rim(const lofx_water *water, bool kicked) {
    const lofx_water_field *field = &water->field;
    const float half_x = sqrtf(water->step.pull_x) / 2;
    const float half_z = sqrtf(water->step.pull_z) / 2;
    const float x = kicked ? 1 / (1 + half_x) : 1 - half_x;
    const float z = kicked ? 1 / (1 + half_z) : 1 - half_z;
    const float since = kicked ? water->step.after : -water->step.before;
    brake_line(field, 0, field->columns, field->rows, x, since);
    brake_line(field, (size_t)field->columns - 1, field->columns, field->rows, x, since);
    brake_line(field, 0, 1, field->columns, z, since);
    brake_line(field, field_index(field, 0, field->rows - 1), 1, field->columns, z, since);
}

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
        drag_rim(water, false);
    }
    water->kernels->step(&water->field, &water->step);
    if (open_edges) {
        drag_rim(water, true);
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

void lofx_water_update(lofx_water *water, float dt) {
    if (!(dt > 0 && isfinite(dt)) || (water->asleep && water->desc.swell_height == 0)) {
        return;
    }
    if (!water->asleep) {
        advance_ripples(water, dt);
    }
    lofx_water_swell_advance(water, dt);
    lofx_water_compose(water);
}
