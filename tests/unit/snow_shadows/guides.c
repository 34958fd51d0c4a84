#include "rig.h"

enum { POINTS = 501, SLOTS = 20 };

RIG_SUITE(guides);

static void create_in_wind(void) {
    rig_create();
    lofx_snow_shadows_set_wind(rig.shadows, at(3, 0, 1));
    lofx_snow_shadows_update(rig.shadows, 7.3f);
}

Test(guides, each_shadow_lies_on_its_trace_at_its_age) {
    create_in_wind();
    lofx_snow_shadow shadows[SLOTS];
    cr_assert_eq(lofx_snow_shadows_inspect(rig.shadows, 0, shadows, SLOTS), SLOTS);
    for (int slot = 0; slot < SLOTS; slot++) {
        lofx_vec3 points[POINTS];
        cr_assert(lofx_snow_shadows_trace(rig.shadows, 0, slot, points, POINTS));
        const lofx_vec3 traced = points[lroundf(shadows[slot].age * (POINTS - 1))];
        cr_expect_lt(distance(traced, shadows[slot].position), 0.03f, "slot %d", slot);
    }
}

Test(guides, traces_end_within_the_outline_of_the_centre) {
    create_in_wind();
    lofx_vec3 outline[POINTS];
    cr_assert(lofx_snow_shadows_trace_center(rig.shadows, 0, outline, POINTS));
    const float radius = rig.desc.center * POOL_RADIUS;
    const lofx_vec3 across = outline[POINTS / 2];
    const lofx_vec3 middle = at((outline[0].x + across.x) / 2, 0, (outline[0].z + across.z) / 2);
    cr_expect_float_eq(distance(outline[0], across), 2 * radius, 0.02f * radius);
    cr_expect_gt(middle.x, 0.1f, "the wind does not move it");
    for (int slot = 0; slot < SLOTS; slot++) {
        lofx_vec3 ends[2];
        cr_assert(lofx_snow_shadows_trace(rig.shadows, 0, slot, ends, 2));
        cr_expect_lt(distance(ends[1], middle), radius * 1.02f);
    }
}

Test(guides, refuse_what_is_not_there) {
    rig_create();
    lofx_vec3 points[2];
    cr_expect_not(lofx_snow_shadows_trace(rig.shadows, 1, 0, points, 2));
    cr_expect_not(lofx_snow_shadows_trace(rig.shadows, 0, rig.desc.count, points, 2));
    cr_expect_not(lofx_snow_shadows_trace_center(rig.shadows, 0, points, 1));
}
