/* What the water tests share. Each test has a context of its own, which frees all that it made. */
#ifndef TESTS_UNIT_WATER_RIG_H
#define TESTS_UNIT_WATER_RIG_H

#include "water/model.h"

#include <criterion/criterion.h>

#define WaterSuite(name) TestSuite(name, .init = rig_open, .fini = rig_close)

extern lofx_context *ctx;

void rig_open(void);
void rig_close(void);

/* The default pool, with the least loss that it may have. */
lofx_water_desc lossless(int resolution);

lofx_water *make(const lofx_water_desc *desc);

/* Makes the points from `from` to `to` metres along x solid. */
void add_wall(lofx_water *water, float from, float to);

void run(lofx_water *water, float seconds);
float height_at(const lofx_water *water, float x, float z);

/* Of the ripples. */
float peak(const lofx_water *water);
double volume(const lofx_water *water);

/* What the scheme conserves when nothing is lost. It is defined just after a whole step. */
double energy(const lofx_water *water);

/* Somewhere on the default pool, or a little off it. */
lofx_vec3 random_place(uint32_t index);

lofx_draw_list *make_list(const lofx_water *water, lofx_caps caps);

#endif
