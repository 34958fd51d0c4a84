/* Bad parameters, numbers that are not finite, and no memory. */
#include "rig.h"

#include "support/counted_context.h"
#include "support/effects.h"

WaterSuite(refusals);

Test(refusals, wild_numbers_harm_nothing) {
    lofx_water *water = make(NULL);
    const lofx_vec3 origin = {0};
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -1e12f};
    for (int i = 0; i < LOFX_COUNT(wild); i++) {
        const lofx_vec3 lost = {wild[i], 0, 0};
        lofx_water_drop(water, lost, 1, 1);
        lofx_water_drop(water, origin, wild[i], 1);
        lofx_water_drop(water, origin, 1, wild[i]);
        lofx_water_swim(water, lost, origin, 1, 1);
        lofx_water_swim(water, origin, lost, 1, 1);
        lofx_water_hit(water, &(lofx_event){.type = LOFX_EVENT_HIT, .velocity = lost});
        cr_expect_not(lofx_water_hit(
            water, &(lofx_event){.type = LOFX_EVENT_HIT, .position = {0, wild[i], 0}}));
        const lofx_water_point point = lofx_water_at(water, lost);
        cr_expect(!point.wet && point.height == 0 && point.normal.y == 1);
    }
    lofx_water_drop(water, v3(1e8f, 0, -50), 1, 1);
    lofx_water_drop(water, origin, 0, 1);
    lofx_water_swim(water, origin, origin, 1, 1);
    cr_expect(lofx_water_get_stats(water).asleep);
    cr_expect_eq(peak(water), 0);

    lofx_water_drop(water, origin, 1, 0.1f);
    run(water, 0.2f);
    const float before = height_at(water, 0, 0);
    static const float times[] = {0, -1, NAN, INFINITY};
    for (int i = 0; i < LOFX_COUNT(times); i++) {
        lofx_water_update(water, times[i]);
    }
    cr_expect_eq(height_at(water, 0, 0), before);
}

#define EXPECT_REFUSED(change, words)                                                              \
    expect_change_refused(lofx_water, ctx, lofx_water_defaults(), change, words)

Test(refusals, bad_parameters_are_refused_by_name) {
    EXPECT_REFUSED(width = 0, "water.width");
    EXPECT_REFUSED(resolution = 100000, "water.resolution");
    EXPECT_REFUSED(wave_speed = NAN, "water.wave_speed");
    EXPECT_REFUSED(damping = -1, "water.damping");
    EXPECT_REFUSED(center.y = INFINITY, "water.center");
    EXPECT_REFUSED(edges = (lofx_water_edges)2, "water.edges");
    EXPECT_REFUSED(up = v3(0, 0, 0), "water.up");
    EXPECT_REFUSED(across = v3(0, -3, 0), "parallel");
    const uint8_t mask = 1;
    cr_expect_eq(lofx_water_set_obstacles(make(NULL), &mask, 0, 1), LOFX_ERROR_INVALID);
    expect_invalid(ctx, "0x1");
}

static bool create_and_destroy(lofx_context *counted) {
    lofx_water *water = lofx_water_create(counted, NULL);
    const bool made = water != NULL;
    lofx_water_destroy(water);
    return made;
}

Test(refusals, running_out_of_memory_leaks_nothing) { fail_each_allocation(create_and_destroy); }
