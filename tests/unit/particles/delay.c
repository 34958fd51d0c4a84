/* An instance that waits before it starts. */
#include "rig.h"

RIG_SUITE(delay);

static lofx_instance play_after(float delay, float prewarm) {
    lofx_emitter_desc emitter = stream_of(100, 1);
    emitter.speed.value = only(2);
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &emitter;
    desc.emitter_count = 1;
    desc.prewarm = prewarm;
    lofx_play_desc how = lofx_play_defaults();
    how.delay = delay;
    return lofx_play_with(rig.world, lofx_effect_create(rig.ctx, &desc), &how);
}

Test(delay, it_ends_at_its_own_moment_at_any_frame_rate) {
    const int rates[] = {2, 10, 60, 144};
    for (int i = 0; i < 4; i++) {
        rig_new_world(NULL);
        play_after(0.73f, 0);
        cr_assert_eq(run(0.5f, rates[i]), 0);
        cr_assert_eq(run(0.5f, rates[i]), 27);
        assert_near(rig.particles[0].age, 0.265, 1e-5);
        assert_near(rig.particles[0].position.y, 0.53, 1e-5);
    }
}

Test(delay, prewarming_waits_too_and_happens_where_the_instance_then_is) {
    const lofx_instance id = play_after(0.25f, 0.5f);
    cr_assert_eq(run(0.2f, 60), 0);
    cr_assert(lofx_is_playing(rig.world, id));
    lofx_move(rig.world, id, (lofx_vec3){3, 0, 0});
    cr_assert_eq(run(0.1f, 60), 55);
    for (int i = 0; i < rig.count; i++) {
        assert_near(rig.particles[i].position.x, 3, 1e-6);
    }
}

Test(delay, pause_holds_it_and_stop_cancels_the_instance) {
    const lofx_instance id = play_after(0.25f, 0.5f);
    lofx_pause(rig.world, id, true);
    run(1, 60);
    lofx_pause(rig.world, id, false);
    cr_assert_eq(run(0.2f, 60), 0);
    lofx_stop(rig.world, id);
    cr_assert_not(lofx_is_playing(rig.world, id));
    cr_assert_eq(run(0.2f, 60), 0);
    cr_assert_eq(lofx_world_get_stats(rig.world).instances, 0);
}

Test(delay, one_below_zero_is_none_and_one_that_is_not_finite_is_refused) {
    cr_assert_eq(play_after(NAN, 0).generation, 0);
    cr_assert_not_null(strstr(lofx_last_error(rig.ctx), "delay"));
    play_after(-1, 0);
    cr_assert_eq(run(0.1f, 60), 10);
}
