/* Bad parameters, numbers that are not finite, and no memory. */
#include "rig.h"

RIG_SUITE(refusals);

#define EXPECT_REFUSED(change, words)                                                              \
    expect_change_refused(lofx_snow_shadows, rig.ctx, rig.desc, change, words)

Test(refusals, name_the_bad_parameter) {
    EXPECT_REFUSED(count = 0, "snow_shadows.count: 0 is out of range");
    EXPECT_REFUSED(max_lamps = -1, "max_lamps");
    EXPECT_REFUSED(method = METHODS, "method");
    EXPECT_REFUSED(lifetime.min = 3, "lifetime: in [min, max], min is above max");
    EXPECT_REFUSED(wander = NAN, "wander");
    EXPECT_REFUSED(ground_height = INFINITY, "ground_height");
    EXPECT_REFUSED(up.y = 0, "up: it must not be zero");
    EXPECT_REFUSED(baked_size = 100, "100 is not a power of two");
}

Test(refusals, of_light_wind_and_time_change_nothing) {
    static plan before;
    rig_create();
    lofx_snow_shadows_update(rig.shadows, 0.5f);
    before = *draw_plan();
    const float bad[] = {NAN, INFINITY, -INFINITY, -1e30f};
    for (int i = 0; i < 4; i++) {
        lofx_lamp lamps[2] = {lofx_lamp_defaults(), rig.lamp};
        lamps[1].position.z = bad[i];
        cr_expect_neq(lofx_snow_shadows_set_light(rig.shadows, NULL, lamps, 2), LOFX_OK);
        expect_invalid(rig.ctx, "lamps[1].position");
        lamps[0].angle = bad[i];
        cr_expect_neq(lofx_snow_shadows_set_light(rig.shadows, NULL, lamps, 1), LOFX_OK);
        expect_invalid(rig.ctx, "lamps[0].angle");
        lofx_snow_shadows_set_wind(rig.shadows, at(bad[i], 0, 0));
        lofx_snow_shadows_update(rig.shadows, bad[i]);
    }
    cr_expect_neq(lofx_snow_shadows_set_light(rig.shadows, NULL, &rig.lamp, 9), LOFX_OK);
    expect_invalid(rig.ctx, "9 lamps; there is room for 8");
    lofx_snow_shadows_update(rig.shadows, 0);
    lofx_snow_shadows_update(rig.shadows, rig.desc.lifetime.max * 0x1p-40f);
    cr_expect_arr_eq(draw_plan(), &before, sizeof before);
    cr_expect_eq(lofx_snow_shadows_inspect(rig.shadows, 1, NULL, 5), 0);
}

Test(refusals, a_broken_camera_draws_nothing) {
    rig_create();
    rig.camera.view[3] = NAN;
    int count;
    draw_for(fixed_caps, &count);
    cr_expect_eq(count, 0);
}

static bool create_and_destroy(lofx_context *ctx) {
    lofx_snow_shadows *shadows = lofx_snow_shadows_create(ctx, &rig.desc);
    const bool made = shadows != NULL;
    lofx_snow_shadows_destroy(shadows);
    return made;
}

Test(refusals, of_memory_are_reported_and_leak_nothing) {
    rig.desc.max_lamps = rig.desc.baked_frames = 2;
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        fail_each_allocation(create_and_destroy);
    }
}
