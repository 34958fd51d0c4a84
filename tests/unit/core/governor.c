/* The governor against simulated devices, whose frames cost `fixed` + `effects` * quality. */
#include <criterion/criterion.h>
#include <lofx/quality.h>
#include <math.h>

static const float target = 1 / 60.0f;

typedef struct device {
    float fixed, effects; /* in targets */
    bool vsync;
    float felt; /* the load follows the quality a second late, as particles die out */
    uint32_t noise;
} device;

typedef struct record {
    float lowest, highest, slow_share;
    int falls; /* turns from rising to falling */
} record;

static float frame_time(device *d) {
    d->noise = d->noise * 1664525U + 1013904223U;
    const float jitter = 0.98f + 0.04f * (float)(d->noise >> 16) / 65536;
    const float cost = (d->fixed + d->effects * d->felt) * jitter;
    return target * (d->vsync ? ceilf(cost) : cost);
}

static record simulate(lofx_governor *governor, device *d, float seconds) {
    record r = {.lowest = 1};
    bool rising = false;
    float frames = 0;
    float largest_step = 0;
    while (seconds > 0) {
        const float frame = frame_time(d);
        const float before = governor->quality;
        const float quality = lofx_governor_update(governor, frame);
        d->felt += (quality - d->felt) * frame;
        largest_step = fmaxf(largest_step, fabsf(quality - before));
        r.lowest = fminf(r.lowest, quality);
        r.highest = fmaxf(r.highest, quality);
        r.slow_share += frame > 1.1f * target ? 1 : 0;
        r.falls += rising && quality < before;
        rising = quality == before ? rising : quality > before;
        frames++;
        seconds -= frame;
    }
    cr_assert_leq(largest_step, 0.016f, "the quality popped");
    r.slow_share /= frames;
    return r;
}

static void check_settles(bool vsync) {
    lofx_governor governor = lofx_governor_start(target);
    device slow = {0.5f, 1, vsync, 1, 0}; /* holds the target up to a quality of 0.5 */
    simulate(&governor, &slow, 300);
    const record r = simulate(&governor, &slow, 600);
    cr_assert_lt(r.slow_share, 0.01f);
    cr_assert(r.lowest > 0.3f && r.highest < 0.65f, "from %g to %g", r.lowest, r.highest);
    cr_assert_leq(r.falls, 6, "%d falls in ten minutes", r.falls);
}

Test(governor, settles_on_a_slow_device) { check_settles(false); }

Test(governor, settles_when_vsync_pins_the_frame_times) { check_settles(true); }

Test(governor, meets_a_sudden_load_and_recovers_after_it) {
    for (int vsync = 0; vsync < 2; vsync++) {
        lofx_governor governor = lofx_governor_start(target);
        device d = {0.3f, 0.3f, vsync, 1, 0};
        cr_assert_eq(simulate(&governor, &d, 10).lowest, 1);
        d.effects = 1.5f;
        simulate(&governor, &d, 4);
        cr_assert_lt(simulate(&governor, &d, 5).slow_share, 0.01f);
        d.effects = 0.3f;
        simulate(&governor, &d, 40);
        cr_assert_eq(governor.quality, 1);
    }
}

Test(governor, ignores_a_lone_spike_and_nonsense) {
    lofx_governor governor = lofx_governor_start(target);
    device d = {0.9f, 0, true, 1, 0};
    const float odd[] = {2, NAN, -1, INFINITY, 0};
    for (int i = 0; i < 5; i++) {
        simulate(&governor, &d, 1);
        cr_assert_eq(lofx_governor_update(&governor, odd[i]), 1);
        cr_assert_eq(simulate(&governor, &d, 1).lowest, 1);
    }
}

Test(governor, rests_at_the_bottom_on_a_hopeless_device) {
    lofx_governor governor = lofx_governor_start(target);
    device d = {3, 1, false, 1, 0};
    simulate(&governor, &d, 10);
    cr_assert_eq(simulate(&governor, &d, 60).highest, 0);
}
