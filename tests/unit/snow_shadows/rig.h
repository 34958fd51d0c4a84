/* Shadows under one lamp, and a small rasteriser that looks straight down on what they draw. */
#ifndef TESTS_SNOW_SHADOWS_RIG_H
#define TESTS_SNOW_SHADOWS_RIG_H

#include "support/counted_context.h"
#include "support/effects.h"
#include "support/vectors.h"

#include <criterion/criterion.h>
#include <lofx/lofx.h>
#include <math.h>
#include <string.h>

enum { METHODS = 3, MANY = 4000, PLAN = 160 };

/* The lamp is 4 above the origin, and opens at 45 degrees. */
#define POOL_RADIUS 4.0f

typedef struct test_rig {
    allocation_counts counts;
    lofx_context *ctx;
    lofx_snow_shadows_desc desc;
    lofx_sky_light sky;
    lofx_lamp lamp;
    lofx_camera camera; /* looks down, and sees from -5 to 5 in x and z */
    lofx_snow_shadows *shadows;
    lofx_draw_list *list;
} test_rig;

extern test_rig rig;

void rig_open(void);
void rig_close(void);
#define RIG_SUITE(name) TestSuite(name, .init = rig_open, .fini = rig_close)

/* Makes the shadows anew from rig.desc, rig.sky and rig.lamp. */
void rig_create(void);

extern const lofx_caps plain_caps, fixed_caps, shader_caps;

/* Draws into a new rig.list. */
const lofx_command *draw_for(lofx_caps caps, int *count);

/* What is left of each channel of a white ground, as rig.camera sees it. */
typedef struct plan {
    float left[PLAN][PLAN][3];
} plan;

/* Draws for fixed_caps. The plan is good until the next call. */
const plan *draw_plan(void);
lofx_vec3 plan_point(int row, int column);

/* Of one channel, over a new plan. */
double total_taken(int channel);

#endif
