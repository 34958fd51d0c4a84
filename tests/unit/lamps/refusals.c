#include "rig.h"

RIG_SUITE(refusals);

Test(refusals, name_the_parameter) {
    const lofx_lamps_desc good = lofx_lamps_defaults();
    expect_change_refused(lofx_lamps, rig.ctx, good, pool = NAN, "lamps.pool");
    expect_change_refused(lofx_lamps, rig.ctx, good, passes = 5, "lamps.passes");
    expect_change_refused(lofx_lamps, rig.ctx, good, flash.seconds = 0, "lamps.flash.seconds");
    expect_change_refused(lofx_lamps, rig.ctx, good, up = at(0, 0, 0), "lamps.up");
}

Test(refusals, change_nothing) {
    shine();
    const double red = drawn_in(LOFX_STAGE_GROUND).red;
    lofx_lamps_desc desc = *lofx_lamps_get_desc(rig.lamps);
    desc.pool = 2;
    desc.max_vertices *= 2;
    lofx_lamps_set(rig.lamps, &desc);
    expect_invalid(rig.ctx, "max_vertices");
    rig.lamp.flicker = 2;
    lofx_lamps_set_light(rig.lamps, NULL, &rig.lamp, 1);
    expect_invalid(rig.ctx, "flicker");
    lofx_play_desc how = lofx_play_defaults();
    how.position.x = NAN;
    lofx_lamps_flash(rig.lamps, &how);
    expect_invalid(rig.ctx, "not finite");
    lofx_lamps_update(rig.lamps, NAN);
    draw();
    cr_expect_eq(drawn_in(LOFX_STAGE_GROUND).red, red);
}

static bool light_the_yard(lofx_context *ctx) {
    lofx_lamps *lamps = lofx_lamps_create(ctx, NULL);
    const bool made = lamps && lofx_lamps_set_level(lamps, rig.level) == LOFX_OK;
    lofx_lamps_destroy(lamps);
    return made;
}

static bool shade_the_yard(lofx_context *ctx) {
    lofx_snow_shadows *shadows = lofx_snow_shadows_create(ctx, NULL);
    const bool made = shadows && lofx_snow_shadows_set_level(shadows, rig.level) == LOFX_OK;
    lofx_snow_shadows_destroy(shadows);
    return made;
}

Test(refusals, of_memory_leak_nothing) {
    fail_each_allocation(light_the_yard);
    fail_each_allocation(shade_the_yard);
}
