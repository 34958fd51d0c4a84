#include "rig.h"

#include <lofx/quality.h>

WaterSuite(quality);

static int rows_at(lofx_water *water, float quality) {
    lofx_context_set_quality(ctx, quality);
    lofx_water_update(water, 0.001f);
    return lofx_water_get_stats(water).rows;
}

Test(quality, the_grid_follows_it_both_ways_and_does_not_flicker) {
    const lofx_water_desc desc = lossless(128);
    lofx_context_set_quality(ctx, 0);
    lofx_water *water = make(&desc);
    const size_t list_bytes = lofx_water_get_stats(water).list_bytes;
    cr_expect_eq(lofx_water_get_stats(water).rows, 65);
    cr_expect_eq(rows_at(water, 1), 128);
    cr_expect_eq(lofx_water_get_stats(water).list_bytes, list_bytes);
    cr_expect_eq(rows_at(water, 0.5f), 96);
    cr_expect_eq(rows_at(water, 0.64f), 96);
    cr_expect_eq(rows_at(water, 0.36f), 96);
    cr_expect_eq(rows_at(water, 0), 65);
}

Test(quality, ripples_carry_on_through_a_change_and_keep_their_volume) {
    const lofx_water_desc desc = lossless(128);
    lofx_water *steady = make(&desc);
    lofx_water *changed = make(&desc);
    lofx_water_drop(steady, v3(0.3f, 0, 0), 1, 0.1f);
    lofx_water_drop(changed, v3(0.3f, 0, 0), 1, 0.1f);
    run(steady, 2);
    const float qualities[] = {1, 0.5f, 0, 1};
    for (int i = 0; i < LOFX_COUNT(qualities); i++) {
        lofx_context_set_quality(ctx, qualities[i]);
        run(changed, 0.5f);
        cr_expect_float_eq(volume(changed), 0, 1e-5);
    }
    for (uint32_t i = 0; i < 500; i++) {
        const lofx_vec3 at = random_place(i);
        cr_assert_float_eq(height_at(changed, at.x, at.z), height_at(steady, at.x, at.z),
                           0.1f * peak(steady));
    }
}

Test(quality, obstacles_stay_where_they_are) {
    const lofx_water_desc desc = lossless(128);
    lofx_water *water = make(&desc);
    add_wall(water, 1, 1.5f);
    lofx_water_drop(water, v3(0, 0, 0), 0.5f, 0.1f);
    const float qualities[] = {0, 0.75f, 0.25f, 1};
    for (int i = 0; i < LOFX_COUNT(qualities); i++) {
        lofx_context_set_quality(ctx, qualities[i]);
        run(water, 1);
        cr_expect(!lofx_water_at(water, v3(1.25f, 0, 2)).wet);
        cr_expect(lofx_water_at(water, v3(0.8f, 0, 2)).wet);
        cr_expect_lt(fabsf(height_at(water, 3, 0)), 0.01f * peak(water));
    }
}
