/* The world's gravity, which emitters opt in to. */
#include "rig.h"

RIG_SUITE(gravity);

static lofx_emitter_desc stone(void) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.world_gravity = 1;
    return emitter;
}

Test(gravity, it_starts_against_up_and_moves_only_emitters_that_opt_in) {
    lofx_world_desc desc = lofx_world_defaults();
    desc.up = at(0, 0, 2);
    rig_new_world(&desc);
    lofx_emitter_desc emitters[2] = {stone(), burst_of(1)};
    emitters[0].world_gravity = 0.5f;
    emitters[0].gravity.x = 2;
    lofx_play(rig.world, effect_of(emitters, 2), at(0, 0, 0));
    run(1, 60);
    assert_place(rig.particles[0].position, at(1, 0, -9.81f / 4), 1e-4);
    assert_place(rig.particles[1].position, at(0, 0, 0), 0);
}

Test(gravity, no_scale_mirror_or_turn_of_an_instance_changes_it_in_either_space) {
    for (int local = 0; local < 2; local++) {
        rig_new_world(NULL);
        lofx_emitter_desc emitter = stone();
        emitter.space = local ? LOFX_SPACE_LOCAL : LOFX_SPACE_WORLD;
        lofx_play_desc how = lofx_play_defaults();
        how.scale = -3;
        how.orientation = lofx_aim(rig.world, at(0, 0, 1));
        lofx_world_set_gravity(rig.world, at(2, -4, 0));
        play_with(&emitter, &how);
        run(1, 60);
        assert_place(rig.particles[0].position, at(1, -2, 0), 1e-4);
    }
}

/* The turn comes while steps are deferred, and the second particle is born among them. */
Test(gravity, a_turn_counts_from_its_own_frame) {
    lofx_emitter_desc emitter = stone();
    emitter.bursts[emitter.burst_count++] = (lofx_burst){0.3f, {1, 1}, false};
    lofx_world_set_gravity(rig.world, at(0, -10, 0));
    play(&emitter);
    run(0.2f, 60);
    lofx_world_set_gravity(rig.world, at(10, 0, 0));
    run(0.2f, 60);
    assert_place(rig.particles[0].position, at(0.2f, -0.6f, 0), 1e-5);
    assert_place(rig.particles[1].position, at(0.05f, 0, 0), 1e-5);
}

Test(gravity, particles_at_rest_slide_when_it_tilts_more_than_friction_holds) {
    lofx_emitter_desc emitter = stone();
    emitter.collision.response = LOFX_RESPONSE_BOUNCE;
    emitter.collision.friction = 0.5f;
    emitter.collision.collider_count = 1;
    emitter.shape.offset.y = 0.1f;
    emitter.spin.value = only(90);
    play(&emitter);
    run(2, 60);
    lofx_world_set_gravity(rig.world, at(4, -10, 0));
    run(1, 60);
    assert_place(rig.particles[0].position, at(0, 0, 0), 1e-4);
    lofx_world_set_gravity(rig.world, at(7, -10, 0));
    run(1, 60);
    assert_place(rig.particles[0].position, at((7 - 0.5f * 10) / 2, 0, 0), 1e-2);
}

/* At a speed of sqrt(g r) it circles, here in 2 pi seconds. */
Test(gravity, with_a_centre_a_particle_orbits_at_any_frame_rate_and_through_a_shift) {
    const int rates[] = {10, 60, 240};
    for (int i = 0; i < 3; i++) {
        rig_new_world(NULL);
        lofx_emitter_desc emitter = stone();
        emitter.speed.value = only(4);
        lofx_world_set_gravity(rig.world, at(0, 0, 4));
        lofx_world_set_gravity_center(rig.world, &(lofx_vec3){96, 0, 0});
        lofx_play(rig.world, effect_of(&emitter, 1), at(100, 0, 0));
        run(1, rates[i]);
        lofx_world_shift(rig.world, at(-96, 0, 0));
        run(3, rates[i]);
        assert_place(rig.particles[0].position, at(4 * cosf(4), 4 * sinf(4), 0), 0.02);
    }
}

Test(gravity, a_centre_can_come_and_go_in_flight_and_pulls_each_particle_its_own_way) {
    lofx_emitter_desc emitter = stone();
    lofx_world_set_gravity(rig.world, at(0, -10, 0));
    const lofx_instance id = play(&emitter);
    run(0.2f, 60);
    lofx_teleport(rig.world, id, at(20, 0, 0));
    lofx_world_set_gravity_center(rig.world, &(lofx_vec3){0, 50, 0});
    run(0.2f, 60);
    assert_place(rig.particles[0].position, at(0, -0.4f, 0), 1e-4);
    lofx_world_set_gravity_center(rig.world, NULL);
    run(0.2f, 60);
    assert_place(rig.particles[0].position, at(0, -0.6f, 0), 1e-4);
}

Test(gravity, a_sleeping_particle_wakes_in_the_frame_in_which_it_falls_into_view) {
    const lofx_emitter_desc emitter = stone();
    lofx_world_set_gravity(rig.world, at(0, -2000, 0));
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    lofx_play(rig.world, effect_of(&emitter, 1), at(0, 40, 0));
    cr_assert_eq(run(0.1f, 60), 0);
    cr_assert_eq(lofx_world_get_stats(rig.world).sleeping, 1);
    cr_assert_eq(run(0.1f, 60), 1);
    assert_place(rig.particles[0].position, at(0, 0, 0), 1e-3);
}
