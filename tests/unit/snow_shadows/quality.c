/* What a lower quality saves, and that the ground stays as dark. */
#include "rig.h"

RIG_SUITE(quality);

static void create_at(float quality) {
    lofx_context_set_quality(rig.ctx, quality);
    rig_create();
}

static double usual_darkness(void) {
    enum { FRAMES = 24 };
    double sum = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        lofx_snow_shadows_update(rig.shadows, 0.71f);
        sum += total_taken(0);
    }
    return sum / FRAMES;
}

static lofx_draw_list_stats cost_at(float quality) {
    int count;
    create_at(quality);
    lofx_snow_shadows_update(rig.shadows, 0.3f);
    draw_for(fixed_caps, &count);
    return lofx_draw_list_get_stats(rig.list, PLAN, PLAN);
}

Test(quality, keeps_the_ground_as_dark_by_every_method) {
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        create_at(1);
        const double full = usual_darkness();
        for (int step = 0; step < 3; step++) {
            create_at((float)step / 3);
            const double kept = usual_darkness() / full;
            cr_log_info("method %d at %d/3 keeps %.2f of the darkness", method, step, kept);
            cr_expect_float_eq(kept, 1, 0.1);
        }
    }
}

Test(quality, draws_fewer_sprites) {
    const lofx_draw_list_stats full = cost_at(1);
    const lofx_draw_list_stats half = cost_at(0.5f);
    const lofx_draw_list_stats least = cost_at(0);
    cr_expect(least.vertices < full.vertices / 3 && half.vertices < full.vertices * 3 / 4);
    cr_expect_float_eq(least.fill / full.fill, 1, 0.15f);
}

Test(quality, uses_a_quarter_of_the_same_buffer) {
    rig.desc.method = LOFX_SNOW_SHADOWS_BUFFER;
    rig_create();
    float areas[2];
    uint32_t versions[2];
    for (int i = 0; i < 2; i++) {
        int count;
        const lofx_draw_state *state = &draw_for(fixed_caps, &count)[1].state;
        areas[i] = state->scissor.width * state->scissor.height;
        versions[i] = lofx_texture_get_info(state->target)->version;
        lofx_context_set_quality(rig.ctx, 0);
        lofx_snow_shadows_update(rig.shadows, 3);
    }
    cr_expect_float_eq(areas[1] / areas[0], 0.25f, 0.02f);
    cr_expect_eq(versions[1], versions[0]);
}

Test(quality, bakes_alike_and_draws_one_pass_for_two) {
    rig.desc.method = LOFX_SNOW_SHADOWS_BAKED;
    cr_expect_eq(cost_at(1).draw_calls, 2);
    cr_expect_eq(cost_at(0).draw_calls, 1);
    create_at(1);
    const double full = total_taken(0);
    create_at(0);
    cr_expect_eq(total_taken(0), full);
}

Test(quality, keeps_a_few_shadows_whole) {
    rig.desc.count = 8;
    cr_expect_eq(cost_at(0).fill, cost_at(1).fill);
}

/* The bound on opacity is that of a shadow's birth. The largest shadows have a radius of 0.15. */
Test(quality, pops_nothing_when_it_jumps) {
    enum { HZ = 240, COUNT = 400 };
    static lofx_snow_shadow before[COUNT];
    static lofx_snow_shadow after[COUNT];
    rig_create();
    const int allocations = rig.counts.made;
    lofx_snow_shadows_inspect(rig.shadows, 0, after, COUNT);
    float fading = 0;
    float swelling = 0;
    for (int step = 0; step < 6 * HZ; step++) {
        memcpy(before, after, sizeof before);
        lofx_context_set_quality(rig.ctx, step < 3 * HZ ? 0 : 1);
        lofx_snow_shadows_update(rig.shadows, 1.0f / HZ);
        lofx_snow_shadows_inspect(rig.shadows, 0, after, COUNT);
        for (int i = 0; i < COUNT; i++) {
            fading = fmaxf(fading, fabsf(after[i].opacity - before[i].opacity));
            if (after[i].age > before[i].age) {
                swelling = fmaxf(swelling, fabsf(after[i].radius - before[i].radius));
            }
        }
        cr_assert(step != 3 * HZ - 1 || after[COUNT / 2].radius < 1e-6f);
    }
    cr_expect(fading < 0.055f && swelling < 0.015f, "%g and %g", fading, swelling);
    cr_expect_eq(rig.counts.made, allocations);
}
