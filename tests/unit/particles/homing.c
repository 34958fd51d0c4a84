/* Homing and the speed limit. */
#include "rig.h"

RIG_SUITE(homing);

static const lofx_vec3 goal = {10, 0, 0};

static lofx_emitter_desc seekers(int count, float speed) {
    lofx_emitter_desc emitter = burst_of(count);
    emitter.homing.speed = speed;
    emitter.on_arrival.event = true;
    return emitter;
}

static lofx_instance launch(const lofx_emitter_desc *emitter) {
    rig_new_world(NULL);
    const lofx_instance id = play(emitter);
    lofx_set_target(rig.world, id, goal);
    return id;
}

/* Runs for `seconds`, while the target flees along x. Each arrival must be `radius` from it. */
static int count_arrivals(lofx_instance id, float seconds, int hz, float fleeing, float radius) {
    int count = 0;
    for (int frame = 1; frame <= (int)(seconds * (float)hz); frame++) {
        const lofx_vec3 target = {goal.x + fleeing * (float)frame / (float)hz, 0, 0};
        lofx_set_target(rig.world, id, target);
        lofx_world_update(rig.world, 1 / (float)hz);
        for (lofx_event event; lofx_world_poll(rig.world, &event); count++) {
            cr_assert_eq(event.type, LOFX_EVENT_ARRIVAL);
            assert_near(distance(event.position, target), radius, 1e-3);
        }
    }
    return count;
}

static const int rates[] = {1, 5, 20, 60, 144, 1000};

Test(homing, every_particle_arrives_once_whatever_the_forces_and_the_frame_rate) {
    lofx_emitter_desc emitter = seekers(100, 30);
    emitter.speed.value = (lofx_range){0, 40};
    emitter.spread = only(180);
    emitter.gravity.y = -100;
    emitter.vortex = (lofx_vortex){goal, {0, 1, 0}, 60, 0, 10};
    emitter.homing.delay = (lofx_range){0, 0.3f};
    for (int i = 0; i < 6; i++) {
        const lofx_instance id = launch(&emitter);
        cr_expect_eq(count_arrivals(id, 3, rates[i], 0, 0), 100, "at %d Hz", rates[i]);
        cr_expect_not(lofx_is_playing(rig.world, id));
    }
}

Test(homing, no_speed_jumps_the_target) {
    lofx_emitter_desc emitter = seekers(10, 1e5f);
    emitter.homing.radius = 0.01f;
    emitter.homing.turn_time = 0;
    for (int i = 0; i < 6; i++) {
        cr_expect_eq(count_arrivals(launch(&emitter), 1, rates[i], 0, 0.01f), 10, "at %d Hz",
                     rates[i]);
    }
}

Test(homing, acceleration_catches_a_target_that_flees) {
    lofx_emitter_desc emitter = seekers(10, 5);
    cr_expect_eq(count_arrivals(launch(&emitter), 5, 60, 8, 0), 0);
    emitter.homing.acceleration = 6;
    for (int i = 1; i < 6; i++) {
        cr_expect_eq(count_arrivals(launch(&emitter), 3, rates[i], 8, 0), 10, "at %d Hz", rates[i]);
    }
}

/* From rest, the turn loses half its time: 0.2 + 0.25 + (10 - 1) / 4 = 2.7 s. */
Test(homing, an_arrival_spawns_at_its_own_moment) {
    lofx_emitter_desc emitters[2] = {seekers(1, 4), stream_of(0, 10)};
    emitters[0].homing.delay = only(0.2f);
    emitters[0].homing.radius = 1;
    memcpy(emitters[0].on_arrival.emitter, "flash", sizeof "flash");
    memcpy(emitters[0].on_death.emitter, "flash", sizeof "flash");
    memcpy(emitters[1].name, "flash", sizeof "flash");
    lofx_effect *effect = effect_of(emitters, 2);
    for (int i = 0; i < 6; i++) {
        rig_new_world(NULL);
        lofx_fire(rig.world, effect, (lofx_vec3){0, 0, 0}, goal);
        cr_assert_eq(run(3, rates[i]), 2);
        for (int k = 0; k < 2; k++) {
            assert_near(rig.particles[k].age, 0.3, 3e-3);
            assert_place(rig.particles[k].position, ((lofx_vec3){9, 0, 0}), 1e-3);
        }
    }
}

Test(homing, the_curve_hardly_depends_on_the_frame_rate) {
    lofx_emitter_desc emitter = seekers(1, 8);
    emitter.speed.value = only(8);
    launch(&emitter);
    run(1, 1000);
    const lofx_vec3 exact = rig.particles[0].position;
    cr_assert_gt(exact.y, 0.3);
    for (int i = 0; i < 5; i++) {
        launch(&emitter);
        run(1, rates[i]);
        assert_place(rig.particles[0].position, exact, 0.02);
    }
}

Test(homing, without_a_target_it_goes_to_a_place_on_the_effect) {
    lofx_emitter_desc emitter = seekers(1, 1);
    emitter.homing.position.y = 1;
    emitter.homing.turn_time = 0;
    lofx_play_desc how = lofx_play_defaults();
    how.position.x = 5;
    how.scale = 3;
    play_with(&emitter, &how);
    run(0.5f, 60);
    assert_place(rig.particles[0].position, ((lofx_vec3){5, 1.5f, 0}), 1e-3);
    assert_place(rig.particles[0].velocity, ((lofx_vec3){0, 3, 0}), 1e-3);
    cr_expect_eq(run(0.6f, 60), 0);
}

Test(homing, a_wall_or_old_age_comes_first) {
    lofx_emitter_desc emitter = seekers(1, 1e4f);
    emitter.homing.turn_time = 0;
    emitter.collision =
        (lofx_collision){.response = LOFX_RESPONSE_DIE,
                         .collider_count = 1,
                         .colliders = {{.position = {5, 0, 0}, .normal = {-1, 0, 0}}}};
    cr_expect_eq(count_arrivals(launch(&emitter), 1, 60, 0, 0), 0);
    emitter.collision.response = LOFX_RESPONSE_NONE;
    emitter.lifetime = only(0.0009f);
    cr_expect_eq(count_arrivals(launch(&emitter), 1, 60, 0, 0), 0);
    emitter.lifetime = only(0.0012f);
    cr_expect_eq(count_arrivals(launch(&emitter), 1, 60, 0, 0), 1);
}

/* It reaches 5 m/s after 0.5 s and 1.25 m. */
Test(homing, a_speed_limit_holds_a_fall_a_launch_and_a_flight) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.gravity.y = -10;
    emitter.max_speed = 5;
    for (int i = 0; i < 6; i++) {
        run_anew(&emitter, 2, rates[i]);
        assert_place(rig.particles[0].position, ((lofx_vec3){0, -8.75f, 0}), 3e-3);
        assert_place(rig.particles[0].velocity, ((lofx_vec3){0, -5, 0}), 1e-4);
    }
    emitter.gravity.y = 0;
    emitter.speed.value = only(100);
    run_anew(&emitter, 1, 60);
    assert_place(rig.particles[0].position, ((lofx_vec3){0, 5, 0}), 1e-3);
    emitter = seekers(1, 100);
    emitter.homing.turn_time = 0;
    emitter.max_speed = 5;
    launch(&emitter);
    run(1, 60);
    assert_place(rig.particles[0].position, ((lofx_vec3){5, 0, 0}), 1e-3);
}

Test(homing, gravity_bends_a_limited_flight_alike_at_any_frame_rate) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.direction = at(1, 1, 0);
    emitter.speed.value = only(1.5f);
    emitter.max_speed = 1.5f;
    emitter.gravity.y = -30;
    run_anew(&emitter, 0.4f, 1000);
    const lofx_vec3 exact = rig.particles[0].position;
    run_anew(&emitter, 0.4f, 15);
    assert_place(rig.particles[0].position, exact, 0.012);
}
