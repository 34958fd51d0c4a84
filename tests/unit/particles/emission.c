/* When particles are born. */
#include "rig.h"

RIG_SUITE(emission);

Test(emission, counts_agree_at_any_frame_rate) {
    lofx_emitter_desc emitter = stream_of(733, 1);
    emitter.lifetime = (lofx_range){0.01f, 1.3f};
    const int at_60 = run_anew(&emitter, 3, 60);
    assert_near(at_60, 733 * 0.655, 40);
    assert_near(run_anew(&emitter, 3, 15), at_60, 1);
    assert_near(run_anew(&emitter, 3, 240), at_60, 1);
    assert_near(run_anew(&emitter, 3, 1), at_60, 1);
}

Test(emission, a_10_ms_emitter_delivers_all_in_one_long_frame) {
    lofx_emitter_desc emitter = stream_of(5000, 1);
    emitter.duration = only(0.01f);
    cr_assert_eq(run_anew(&emitter, 0.1f, 10), 50);
    assert_near(rig.particles[0].age, 0.0999, 1e-6);
    assert_near(rig.particles[49].age, 0.0901, 1e-6);
}

Test(emission, a_minute_long_frame_makes_no_burst) {
    const lofx_emitter_desc emitter = stream_of(1000, 0.5f);
    const int steady = run_anew(&emitter, 1, 60);
    lofx_world_update(rig.world, 60);
    assert_near(snapshot(), steady, 1);
    for (int i = 1; i < rig.count; i++) {
        assert_near(rig.particles[i - 1].age - rig.particles[i].age, 0.001, 1e-5);
    }
}

Test(emission, a_flood_of_brief_particles_is_bounded_work) {
    lofx_emitter_desc emitter = stream_of(1e7f, 0);
    emitter.capacity = 10;
    emitter.on_death.event = true;
    lofx_set_rate(rig.world, play(&emitter), 1e4f);
    lofx_world_update(rig.world, 60);
    const lofx_world_stats stats = lofx_world_get_stats(rig.world);
    cr_assert_lt(stats.dropped_events, 100000); /* one for each particle that was simulated */
    cr_assert_gt(stats.dropped_particles, 1000000000);
}

Test(emission, delay_duration_and_loop_keep_time) {
    lofx_emitter_desc emitter = stream_of(100, 100);
    emitter.delay = only(0.5f);
    emitter.duration = only(0.25f);
    cr_assert_eq(run_anew(&emitter, 0.5f, 60), 0);
    cr_assert_eq(run(2.5f, 60), 25);
    emitter.loop = true;
    cr_assert_eq(run_anew(&emitter, 3, 60), 100);
    cr_assert_eq(run_anew(&emitter, 3, 1), 100);
}

Test(emission, bursts_fire_once_a_loop_at_their_times) {
    lofx_emitter_desc emitter = burst_of(3);
    emitter.burst_count = 2;
    emitter.bursts[1] = (lofx_burst){0.31f, only(5)};
    emitter.duration = only(0.5f);
    emitter.loop = true;
    cr_assert_eq(run_anew(&emitter, 0.9f, 10), 16);
    assert_near(rig.particles[0].age, 0.9, 1e-5);
    assert_near(rig.particles[3].age, 0.59, 1e-5);
    assert_near(rig.particles[15].age, 0.09, 1e-5);
}

Test(emission, a_burst_draws_every_count_in_its_range) {
    lofx_emitter_desc emitter = burst_of(0);
    emitter.bursts[0].count = (lofx_range){1, 3};
    int seen[4] = {0};
    for (int i = 0; i < 600; i++) {
        const lofx_instance id = play(&emitter);
        lofx_world_update(rig.world, 0.01f);
        seen[lofx_world_get_stats(rig.world).particles]++;
        lofx_clear(rig.world, id);
    }
    for (int count = 1; count <= 3; count++) {
        assert_near(seen[count], 200, 45);
    }
}

Test(emission, births_spread_along_a_fast_path) {
    const lofx_emitter_desc emitter = stream_of(1000, 10);
    lofx_move(rig.world, play(&emitter), at(100, 0, 0));
    cr_assert_eq(run(0.1f, 10), 100);
    for (int i = 0; i < 100; i++) {
        assert_near(rig.particles[i].position.x, i + 0.5, 1e-3);
    }
}

Test(emission, births_spread_through_a_fast_turn) {
    lofx_emitter_desc emitter = stream_of(2000, 10);
    emitter.speed.value = only(1);
    lofx_turn(rig.world, play(&emitter), (lofx_quat){0, 0, -1, 1}); /* from +y to +x */
    cr_assert_eq(run(0.05f, 20), 100);
    for (int i = 0; i < 100; i++) {
        const lofx_vec3 velocity = rig.particles[i].velocity;
        assert_near(length(velocity), 1, 1e-4);
        assert_near(atan2f(velocity.x, velocity.y), (i + 0.5) / 100 * M_PI / 2, 0.02);
    }
}

Test(emission, distance_births_are_evenly_spaced_and_skip_a_teleport) {
    lofx_emitter_desc emitter = stream_of(0, 10);
    emitter.rate_per_distance = 10;
    const lofx_instance id = play(&emitter);
    cr_assert_eq(run(1, 60), 0);
    for (int frame = 1; frame <= 7; frame++) {
        lofx_move(rig.world, id, at((float)(frame * frame) / 49 * 3, 0, 0));
        lofx_world_update(rig.world, 0.02f);
    }
    lofx_teleport(rig.world, id, at(500, 0, 0));
    cr_assert_eq(run(0.1f, 60), 30);
    for (int i = 0; i < 30; i++) {
        assert_near(rig.particles[i].position.x, (i + 0.5) / 10, 1e-4);
    }
}

Test(emission, a_teleport_leaves_no_streak_and_no_velocity) {
    lofx_emitter_desc emitter = stream_of(1000, 10);
    emitter.inherit_velocity = only(1);
    lofx_teleport(rig.world, play(&emitter), at(50, 0, 0));
    cr_assert_eq(run(0.1f, 10), 100);
    for (int i = 0; i < 100; i++) {
        assert_place(rig.particles[i].position, at(50, 0, 0), 0);
    }
}

Test(emission, particles_inherit_the_effects_velocity) {
    lofx_emitter_desc emitter = stream_of(100, 10);
    emitter.inherit_velocity = only(0.5f);
    lofx_move(rig.world, play(&emitter), at(1, 0, 0));
    cr_assert_eq(run(0.05f, 20), 5);
    assert_place(rig.particles[2].velocity, at(10, 0, 0), 1e-4);
}

Test(emission, prewarm_starts_in_the_steady_state_without_events) {
    lofx_emitter_desc emitter = stream_of(100, 2);
    emitter.on_death.event = true;
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &emitter;
    desc.emitter_count = 1;
    desc.prewarm = 30;
    lofx_play(rig.world, lofx_effect_create(rig.ctx, &desc), at(0, 0, 0));
    assert_near(snapshot(), 200, 1);
    lofx_event event;
    cr_assert_not(lofx_world_poll(rig.world, &event));
}

Test(emission, what_exceeds_capacity_or_budget_is_dropped_and_counted) {
    lofx_world_desc desc = lofx_world_defaults();
    desc.max_particles = 100;
    desc.max_instances = 3;
    rig_new_world(&desc);
    lofx_emitter_desc emitter = burst_of(90);
    emitter.capacity = 70;
    for (int i = 0; i < 3; i++) {
        cr_assert(lofx_is_playing(rig.world, play(&emitter)));
    }
    cr_assert_not(lofx_is_playing(rig.world, play(&emitter)));
    cr_assert_eq(run(0.1f, 60), 100);
    const lofx_world_stats stats = lofx_world_get_stats(rig.world);
    cr_assert_eq(stats.dropped_particles, 170);
    cr_assert_eq(stats.dropped_instances, 1);
}

Test(emission, the_whole_budget_is_usable_by_many_small_effects) {
    lofx_world_desc desc = lofx_world_defaults();
    desc.max_particles = 65 * 200;
    desc.max_emitters = 200;
    rig_new_world(&desc);
    const lofx_emitter_desc emitter = burst_of(65);
    for (int i = 0; i < 200; i++) {
        play(&emitter);
    }
    cr_assert_eq(run(0.1f, 60), 65 * 200);
}
