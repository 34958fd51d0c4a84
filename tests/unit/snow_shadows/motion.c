/* The motion of thousands of shadows, followed step by step. */
#include "rig.h"

RIG_SUITE(motion);

enum { HZ = 240, BINS = 10 };

static lofx_snow_shadow before[MANY], after[MANY];

/* Calls `visit` with each step of each shadow, for two of the longest lifetimes. */
static void follow(void (*visit)(const lofx_snow_shadow *from, const lofx_snow_shadow *to)) {
    rig.desc.count = MANY;
    rig_create();
    lofx_snow_shadows_inspect(rig.shadows, 0, after, MANY);
    for (int step = 0; step < 4 * HZ; step++) {
        memcpy(before, after, sizeof before);
        lofx_snow_shadows_update(rig.shadows, 1.0f / HZ);
        cr_assert_eq(lofx_snow_shadows_inspect(rig.shadows, 0, after, MANY), MANY);
        for (int i = 0; i < MANY; i++) {
            visit(&before[i], &after[i]);
        }
    }
}

static bool lives_on(const lofx_snow_shadow *from, const lofx_snow_shadow *to) {
    return to->age > from->age && to->age < 0.9999f;
}

static struct { double steps, distance, speed, radius, outward, sideways; } bins[BINS];

static void add_to_bin(const lofx_snow_shadow *from, const lofx_snow_shadow *to) {
    if (lives_on(from, to)) {
        const int bin = (int)(to->age * BINS);
        const lofx_vec3 a = from->position;
        const lofx_vec3 b = to->position;
        bins[bin].steps++;
        bins[bin].distance += length(b);
        bins[bin].speed += distance(a, b) * HZ;
        bins[bin].radius += to->radius;
        bins[bin].outward += length(b) > length(a);
        bins[bin].sideways += fabsf(a.x * b.z - a.z * b.x) / length(a) * HZ;
    }
}

Test(motion, mean_distance_and_speed_fall_with_age_but_some_steps_go_outward) {
    follow(add_to_bin);
    cr_expect_gt(bins[0].distance / bins[0].steps, 0.7 * POOL_RADIUS);
    for (int i = 0; i < BINS; i++) {
        const double steps = bins[i].steps;
        cr_log_info("age %d/10: distance %.2f, speed %.2f, outward %.1f%%", i,
                    bins[i].distance / steps, bins[i].speed / steps, 100 * bins[i].outward / steps);
        cr_expect_gt(bins[i].sideways, 0.2 * bins[i].speed);
        cr_expect(i > BINS / 2 ||
                  (bins[i].outward > 0.01 * steps && bins[i].outward < 0.2 * steps));
        if (i > 0) {
            cr_expect_lt(bins[i].distance / steps, bins[i - 1].distance / bins[i - 1].steps);
            cr_expect_lt(bins[i].speed / steps, bins[i - 1].speed / bins[i - 1].steps);
            cr_expect_gt(bins[i].radius / steps, bins[i - 1].radius / bins[i - 1].steps);
        }
    }
}

static float last_speed[MANY];
static double paces, quickenings;

static void count_quickenings(const lofx_snow_shadow *from, const lofx_snow_shadow *to) {
    const float speed = lives_on(from, to) ? distance(from->position, to->position) * HZ : 0;
    float *last = &last_speed[to - after];
    paces += speed > 0 && *last > 0;
    quickenings += *last > 0 && speed > 1.005f * *last;
    *last = speed;
}

Test(motion, a_shadow_often_speeds_up_though_it_mostly_slows) {
    follow(count_quickenings);
    cr_expect(quickenings > 0.1 * paces && quickenings < 0.5 * paces, "%g", quickenings / paces);
}

static double ends, inner_ends, farthest_end;

static void note_end(const lofx_snow_shadow *from, const lofx_snow_shadow *to) {
    if (from->age < 0.9999f && to->age >= 0.9999f) {
        const float share = length(to->position) / (rig.desc.center * POOL_RADIUS);
        ends++;
        inner_ends += share < 0.5f;
        farthest_end = fmax(farthest_end, share);
    }
}

Test(motion, each_ends_at_its_own_point_of_the_centre_area) {
    follow(note_end);
    cr_expect_gt(ends, 7000);
    cr_expect(farthest_end > 0.99 && farthest_end < 1.001, "%g", farthest_end);
    cr_expect_float_eq(inner_ends / ends, 0.25, 0.02); /* evenly over the area */
}

static float largest_change, largest_stride, most_at_an_end, most_opaque;

static void note_changes(const lofx_snow_shadow *from, const lofx_snow_shadow *to) {
    largest_change = fmaxf(largest_change, fabsf(to->opacity - from->opacity));
    most_opaque = fmaxf(most_opaque, to->opacity);
    if (lives_on(from, to)) {
        largest_stride = fmaxf(largest_stride, distance(from->position, to->position));
    } else {
        most_at_an_end = fmaxf(most_at_an_end, fmaxf(from->opacity, to->opacity));
    }
}

Test(motion, nothing_pops_at_birth_at_death_or_between) {
    follow(note_changes);
    cr_log_info("opacity changes by %g a step at most, and is %g at an end", largest_change,
                most_at_an_end);
    cr_expect_gt(most_opaque, 0.9f * rig.desc.opacity.max);
    cr_expect_lt(largest_change, 0.1f * most_opaque);
    cr_expect_lt(most_at_an_end, 0.5f / 255);
    cr_expect_lt(largest_stride, 0.02f * POOL_RADIUS);
}

static void run_for(double seconds, int steps, lofx_snow_shadow *out) {
    rig_create();
    for (int i = 0; i < steps; i++) {
        lofx_snow_shadows_update(rig.shadows, (float)(seconds / steps));
    }
    lofx_snow_shadows_inspect(rig.shadows, 0, out, MANY);
}

/* The mean distance between the same shadows in `before` and `after`. */
static float mean_gap(void) {
    float sum = 0;
    for (int i = 0; i < rig.desc.count; i++) {
        sum += distance(before[i].position, after[i].position);
    }
    return sum / (float)rig.desc.count;
}

Test(motion, does_not_depend_on_the_frame_rate_and_is_still_smooth_after_a_day) {
    run_for(3.003, 45, before);
    run_for(3.003, 720, after);
    cr_expect_lt(mean_gap(), 1e-4);
    run_for(86400, 1, before);
    lofx_snow_shadows_update(rig.shadows, 0.001f);
    lofx_snow_shadows_inspect(rig.shadows, 0, after, MANY);
    cr_expect(mean_gap() > 0.001f && mean_gap() < 0.02f, "%g", mean_gap());
}

Test(motion, repeats_only_when_it_is_baked) {
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        run_for(0.3, 1, before);
        lofx_snow_shadows_update(rig.shadows, rig.desc.lifetime.max);
        lofx_snow_shadows_inspect(rig.shadows, 0, after, MANY);
        cr_expect(method == LOFX_SNOW_SHADOWS_BAKED ? mean_gap() < 1e-4 : mean_gap() > 1);
    }
}

Test(motion, wind_carries_the_centre_area_downwind_without_a_jump) {
    run_for(0.3, 1, before);
    lofx_snow_shadows_set_wind(rig.shadows, at(1, 5, -0.5f));
    lofx_snow_shadows_update(rig.shadows, 1e-4f);
    lofx_snow_shadows_inspect(rig.shadows, 0, after, MANY);
    cr_expect_lt(mean_gap(), 1e-3);
    run_for(1000, 1, before);
    rig_create();
    lofx_snow_shadows_set_wind(rig.shadows, at(1, 5, -0.5f));
    lofx_snow_shadows_update(rig.shadows, 1000);
    lofx_snow_shadows_inspect(rig.shadows, 0, after, MANY);
    int ended = 0;
    for (int i = 0; i < rig.desc.count; i++) {
        const lofx_vec3 calm = before[i].position;
        const lofx_vec3 blown = at(calm.x + rig.desc.drift, 0, calm.z - rig.desc.drift / 2);
        cr_assert(before[i].age < 0.999f || distance(after[i].position, blown) < 0.05f);
        ended += before[i].age >= 0.999f;
    }
    cr_expect_gt(ended, 0);
}

static void compare_with_scalar(lofx_context *ctx) {
    const bool scalar = lofx_context_get_simd(ctx) == LOFX_SIMD_SCALAR;
    lofx_snow_shadows *shadows = lofx_snow_shadows_create(ctx, NULL);
    lofx_snow_shadows_set_light(shadows, &rig.sky, &rig.lamp, 1);
    lofx_snow_shadows_set_wind(shadows, at(1, 0, 2));
    lofx_context_set_quality(ctx, 0.4f);
    lofx_snow_shadows_update(shadows, 7.7f);
    const int count = lofx_snow_shadows_inspect(shadows, 0, scalar ? before : after, MANY);
    cr_assert_gt(count, 0);
    cr_expect(scalar || memcmp(before, after, (size_t)count * sizeof *after) == 0);
}

Test(motion, is_the_same_on_every_instruction_set) { for_each_simd(compare_with_scalar); }
