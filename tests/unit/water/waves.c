/* The physics: speed, loss, edges, stability and sleep. */
#include "rig.h"

#include "core/random.h"

WaterSuite(waves);

/* How far from the origin the ring's outer crest is, along a unit direction. */
static float crest_distance(const lofx_water *water, float x, float z) {
    float best = 0;
    for (int i = 1; i < 800; i++) {
        const float r = 0.005f * (float)i;
        best = height_at(water, x * r, z * r) > height_at(water, x * best, z * best) ? r : best;
    }
    return best;
}

/* Where the surface passes through its level, just inside that crest. */
static float ring_radius(const lofx_water *water, float x, float z) {
    const float crest = crest_distance(water, x, z);
    float r = crest;
    while (r > 0 && height_at(water, x * r, z * r) > 0) {
        r -= 0.001f;
    }
    return r;
}

Test(waves, a_ring_travels_at_the_set_speed_on_any_grid_and_heading) {
    static const float headings[][2] = {{1, 0}, {0, 1}, {0.7071f, 0.7071f}};
    static const struct {
        int resolution;
        float speed, width;
    } cases[] = {{64, 1, 8}, {128, 1.2f, 8}, {128, 0.2f, 8}, {100, 2, 7.3f}, {256, 2.5f, 8}};
    for (int i = 0; i < LOFX_COUNT(cases); i++) {
        for (int k = 0; k < LOFX_COUNT(headings); k++) {
            lofx_water_desc desc = lofx_water_defaults();
            desc.resolution = cases[i].resolution;
            desc.wave_speed = cases[i].speed;
            desc.width = cases[i].width;
            desc.damping = 0.05f;
            desc.viscosity *= cases[i].speed;
            lofx_water *water = make(&desc);
            lofx_water_drop(water, v3(0, 0, 0), 0.6f, -0.1f);
            const float seconds = roundf(140 / desc.wave_speed) / 100;
            run(water, seconds);
            const float first = ring_radius(water, headings[k][0], headings[k][1]);
            run(water, seconds);
            const float second = ring_radius(water, headings[k][0], headings[k][1]);
            const float ratio = (second - first) / seconds / desc.wave_speed;
            cr_log_info("case %d, heading %d: %.4f of the set speed", i, k, ratio);
            cr_expect_float_eq(ratio, 1, 0.05, "case %d, heading %d: %g", i, k, ratio);
        }
    }
}

static float peak_after(int resolution, float damping, float viscosity) {
    lofx_water_desc desc = lossless(resolution);
    desc.damping = damping;
    desc.viscosity = viscosity;
    lofx_water *water = make(&desc);
    lofx_water_drop(water, v3(0, 0, 0), 0.9f, 0.1f);
    run(water, 2);
    return peak(water);
}

Test(waves, damping_and_viscosity_do_not_change_with_the_grid) {
    const float viscous = peak_after(256, 0.01f, 0.02f) / peak_after(256, 0.01f, 0);
    cr_expect_lt(viscous, 0.8f);
    for (int resolution = 64; resolution <= 256; resolution *= 2) {
        const float free = peak_after(resolution, 0.01f, 0);
        cr_expect_float_eq(peak_after(resolution, 1.01f, 0) / free, expf(-2), 0.04f * expf(-2));
        cr_expect_float_eq(peak_after(resolution, 0.01f, 0.02f) / free, viscous, 0.04f * viscous);
    }
}

Test(waves, are_the_same_at_any_frame_rate) {
    static const int rates[] = {15, 60, 240, 1000};
    lofx_water_desc desc = lossless(64);
    desc.edges = LOFX_WATER_ABSORB;
    desc.swell_height = 0.01f;
    float heights[LOFX_COUNT(rates)];
    for (int i = 0; i < LOFX_COUNT(rates); i++) {
        lofx_water *water = make(&desc);
        lofx_water_drop(water, v3(3, 0, 0), 0.6f, 0.2f);
        for (int frame = 0; frame < rates[i]; frame++) {
            lofx_water_update(water, 1.01f / (float)rates[i]);
        }
        heights[i] = height_at(water, 3.9f, 0.9f);
        cr_expect_float_eq(heights[i], heights[0], 1e-5);
    }
    cr_expect_gt(fabsf(heights[0]), 0.005f);
}

Test(waves, move_between_steps) {
    const lofx_water_desc desc = lossless(32);
    lofx_water *water = make(&desc);
    lofx_water_drop(water, v3(0, 0, 0), 1.5f, 0.2f);
    run(water, 0.1f);
    for (int i = 0; i < 20; i++) {
        const float before = height_at(water, 0, 0);
        lofx_water_update(water, lofx_water_get_stats(water).step / 7);
        cr_assert_gt(height_at(water, 0, 0), before);
    }
}

Test(waves, energy_never_grows_unforced) {
    for (int variant = 0; variant < 8; variant++) {
        lofx_water_desc desc = lossless(48);
        desc.wave_speed = 6;
        desc.length = 5;
        desc.edges = variant & 1 ? LOFX_WATER_ABSORB : LOFX_WATER_REFLECT;
        desc.viscosity = variant & 2 ? 0.2f : 0;
        desc.max_steps = 1;
        lofx_water *water = make(&desc);
        add_wall(water, 1, variant & 4 ? 1.5f : 1);
        for (uint32_t i = 0; i < 40; i++) {
            lofx_water_drop(water, random_place(i), 0.4f, 0.2f);
        }
        double before = energy(water);
        const double rounding = before * 1e-14; /* a float's precision, squared */
        cr_assert_gt(before, 0);
        for (int step = 0; step < 3000; step++) {
            lofx_water_update(water, 1);
            const double now = energy(water);
            cr_assert_leq(now, before + rounding, "variant %d grew from %g to %g at step %d",
                          variant, before, now, step);
            before = now;
        }
    }
}

Test(waves, a_million_steps_of_random_pokes_stay_finite) {
    lofx_water_desc desc = lossless(16);
    desc.wave_speed = 20;
    desc.max_steps = 4;
    lofx_water *water = make(&desc);
    add_wall(water, 1, 2);
    for (uint32_t i = 0; i < 1000000 / 4; i++) {
        const float depth = powf(10, random_in((lofx_range){-3, 9}, 3, i)) * (i % 2 ? 1.0f : -1.0f);
        lofx_water_drop(water, random_place(i), random_in((lofx_range){0, 3}, 4, i), depth);
        lofx_water_swim(water, random_place(i), random_place(i + 1), 1, depth);
        lofx_water_update(water, 1);
    }
    cr_expect_lt(peak(water), 1e4f);
    cr_expect_gt(peak(water), 0.1f);
}

Test(waves, are_stable_at_the_ends_of_every_range) {
    for (int corner = 0; corner < 64; corner++) {
        lofx_water_desc desc = lossless(8);
        desc.width = corner & 1 ? 1e6f : 0.001f;
        desc.length = corner & 2 ? 1e6f : 0.001f;
        desc.wave_speed = corner & 4 ? 1e6f : 0.001f;
        desc.viscosity = corner & 8 ? 1e6f : 0;
        desc.damping = corner & 16 ? 20 : 0.01f;
        desc.edges = corner & 32 ? LOFX_WATER_ABSORB : LOFX_WATER_REFLECT;
        lofx_water *water = make(&desc);
        lofx_water_drop(water, v3(desc.width / 4, 0, 0), fmaxf(desc.width, desc.length) / 3, 1e8f);
        const float start = peak(water);
        cr_assert_gt(start, 0, "corner %d", corner);
        for (int i = 0; i < 2000; i++) {
            lofx_water_update(water, 1e30f);
        }
        cr_expect_leq(peak(water), 4 * start, "corner %d: %g from %g", corner, peak(water), start);
    }
}

Test(waves, a_long_pause_takes_no_more_than_max_steps) {
    const lofx_water_desc desc = lossless(64);
    lofx_water *paused = make(&desc);
    lofx_water *stepped = make(&desc);
    lofx_water_drop(paused, v3(0, 0, 0), 0.6f, 0.2f);
    lofx_water_drop(stepped, v3(0, 0, 0), 0.6f, 0.2f);
    lofx_water_update(paused, 3600);
    for (int i = 0; i < desc.max_steps; i++) {
        lofx_water_update(stepped, lofx_water_get_stats(stepped).step);
    }
    cr_expect_float_eq(height_at(paused, 0.3f, 0), height_at(stepped, 0.3f, 0), 1e-4);
}

static double energy_left(lofx_water_edges edges) {
    lofx_water_desc desc = lossless(96);
    desc.edges = edges;
    desc.max_steps = 1;
    lofx_water *water = make(&desc);
    lofx_water_drop(water, v3(0, 0, 0), 0.5f, 0.2f);
    const double start = energy(water);
    for (int i = (int)(6 / lofx_water_get_stats(water).step); i > 0; i--) {
        lofx_water_update(water, 1);
    }
    return energy(water) / start;
}

Test(waves, edges_reflect_or_absorb) {
    cr_log_info("absorbing edges leave %.4f", energy_left(LOFX_WATER_ABSORB));
    cr_expect_float_eq(energy_left(LOFX_WATER_REFLECT), exp(-2 * 0.01 * 6), 0.005);
    cr_expect_lt(energy_left(LOFX_WATER_ABSORB), 0.01);
}

Test(waves, an_obstacle_reflects_as_a_wall_and_lets_nothing_through) {
    const lofx_water_desc desc = lossless(128);
    lofx_water *walled = make(&desc);
    lofx_water *mirrored = make(&desc);
    add_wall(walled, 0, 1);
    lofx_water_drop(walled, v3(-1.5f, 0, 0), 0.5f, 0.2f);
    lofx_water_drop(mirrored, v3(-1.5f, 0, 0), 0.5f, 0.2f);
    lofx_water_drop(mirrored, v3(1.5f, 0, 0), 0.5f, 0.2f);
    run(walled, 2);
    run(mirrored, 2);
    for (int i = 1; i < 400; i++) {
        const float x = 0.01f * (float)i;
        cr_assert_float_eq(height_at(walled, -x, 0.3f), height_at(mirrored, -x, 0.3f), 1e-5);
        cr_assert_eq(height_at(walled, x, 0.3f), 0);
    }
    cr_expect_not(lofx_water_at(walled, v3(0.5f, 0, 0)).wet);
    lofx_water_set_obstacles(walled, NULL, 0, 0);
    run(walled, 1);
    cr_expect_neq(height_at(walled, 0.5f, 0), 0);
}

Test(waves, water_returns_to_flat_then_sleeps_until_touched) {
    for (int variant = 0; variant < 4; variant++) {
        lofx_water_desc desc = lofx_water_defaults();
        desc.resolution = 64;
        desc.edges = variant & 1 ? LOFX_WATER_ABSORB : LOFX_WATER_REFLECT;
        lofx_water *water = make(&desc);
        add_wall(water, 0, variant & 2 ? 1 : 0);
        cr_expect(lofx_water_get_stats(water).asleep);
        /* Over the wall, which leaves two ponds at different levels. */
        lofx_water_swim(water, v3(-2, 0, 0), v3(3, 0, 1), 1, 0.5f);
        run(water, 2);
        cr_expect_not(lofx_water_get_stats(water).asleep);
        run(water, 20);
        cr_expect(lofx_water_get_stats(water).asleep, "variant %d", variant);
        cr_expect_eq(peak(water), 0);

        const uint64_t version = water->version;
        run(water, 1);
        cr_expect_eq(water->version, version);
        lofx_water_drop(water, v3(-2, 0, 0), 0.5f, 0.1f);
        cr_expect_not(lofx_water_get_stats(water).asleep);
    }
}

Test(waves, swell_moves_within_its_height_while_ripples_sleep) {
    lofx_water_desc desc = lofx_water_defaults();
    desc.swell_height = 0.05f;
    lofx_water *water = make(&desc);
    lofx_range seen = {0, 0};
    for (int i = 0; i < 600; i++) {
        lofx_water_update(water, 0.05f);
        seen.min = fminf(seen.min, height_at(water, 1, 2));
        seen.max = fmaxf(seen.max, height_at(water, 1, 2));
    }
    cr_expect(seen.min >= -0.05f && seen.min < -0.025f && seen.max <= 0.05f && seen.max > 0.025f);
    cr_expect(lofx_water_get_stats(water).asleep);
}

/* Time kept in a float would advance in jumps of 8 ms by now. */
Test(waves, swell_is_smooth_after_a_day) {
    lofx_water_desc desc = lossless(64);
    desc.swell_height = 0.05f;
    lofx_water *water = make(&desc);
    for (int minute = 0; minute < 24 * 60; minute++) {
        lofx_water_update(water, 60);
    }
    float heights[100];
    for (int i = 0; i < LOFX_COUNT(heights); i++) {
        lofx_water_update(water, 0.001f);
        heights[i] = height_at(water, 1, 2);
        cr_assert(i < 2 || fabsf(heights[i] - 2 * heights[i - 1] + heights[i - 2]) < 3e-6f);
    }
    cr_expect_gt(fabsf(heights[99] - heights[0]), 1e-3f);
}
