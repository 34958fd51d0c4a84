/* Playing, steering and ending instances. */
#include "rig.h"

RIG_SUITE(control);

static lofx_instance play_fountain(void) {
    lofx_emitter_desc emitter = stream_of(100, 1);
    emitter.speed.value = (lofx_range){1, 2};
    emitter.spread = only(30);
    emitter.gravity.y = -3;
    return play(&emitter);
}

static double fingerprint(void) {
    double sum = snapshot();
    for (int i = 0; i < rig.count; i++) {
        const lofx_particle *p = &rig.particles[i];
        sum += (i + 1.0) * (p->age + p->position.x + p->position.y + p->size + p->color.a);
    }
    return sum;
}

Test(control, stop_lets_live_particles_finish_and_then_frees_the_instance) {
    const lofx_instance id = play_fountain();
    run(1, 60);
    lofx_stop(rig.world, id);
    cr_assert_eq(run(0.5f, 60), 50);
    cr_assert(lofx_is_playing(rig.world, id));
    cr_assert_eq(run(0.6f, 60), 0);
    cr_assert_not(lofx_is_playing(rig.world, id));
    cr_assert_eq(lofx_world_get_stats(rig.world).instances, 0);
}

Test(control, pause_freezes_and_saves_nothing_up) {
    const lofx_instance id = play_fountain();
    run(0.5f, 60);
    const double before = fingerprint();
    lofx_pause(rig.world, id, true);
    run(5, 60);
    cr_assert_eq(fingerprint(), before);
    lofx_pause(rig.world, id, false);
    cr_assert_eq(run(0.1f, 60), 60);
}

Test(control, clear_removes_particles_while_emission_goes_on) {
    const lofx_instance id = play_fountain();
    run(1, 60);
    lofx_clear(rig.world, id);
    cr_assert_eq(snapshot(), 0);
    cr_assert_eq(run(0.1f, 60), 10);
}

Test(control, bad_times_and_values_change_nothing) {
    play_fountain();
    run(1, 60);
    const double expected = fingerprint();
    rig_new_world(NULL);
    const lofx_instance id = play_fountain();
    run(0.5f, 60);
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        lofx_world_update(rig.world, bad[i]);
        lofx_world_update(rig.world, (float)-i);
        lofx_move(rig.world, id, at(bad[i], 0, 0));
        lofx_teleport(rig.world, id, at(0, 1e30f, 0));
        lofx_turn(rig.world, id, (lofx_quat){0, 0, 0, i ? bad[i] : 0});
        lofx_set_scale(rig.world, id, bad[i]);
        lofx_set_rate(rig.world, id, bad[i]);
        lofx_set_tint(rig.world, id, (lofx_color){1, 1, 1, bad[i]});
        lofx_world_set_wind(rig.world, at(0, bad[i], 0));
        lofx_world_shift(rig.world, at(0, 0, bad[i]));
        const lofx_emitter_desc emitter = burst_of(1);
        cr_assert_eq(lofx_play(rig.world, effect_of(&emitter, 1), at(bad[i], 0, 0)).generation, 0);
    }
    run(0.5f, 60);
    cr_assert_eq(fingerprint(), expected);
}

Test(control, a_stale_id_cannot_touch_the_slots_next_owner) {
    const lofx_instance stale = play_fountain();
    lofx_stop(rig.world, stale);
    run(0.1f, 60);
    const lofx_instance fresh = play_fountain();
    cr_assert_eq(fresh.index, stale.index);
    lofx_stop(rig.world, stale);
    lofx_stop(rig.world, (lofx_instance){0});
    lofx_stop(rig.world, (lofx_instance){UINT32_MAX, 1});
    cr_assert_not(lofx_is_playing(rig.world, stale));
    cr_assert_eq(run(0.5f, 60), 50);
}

Test(control, an_instance_has_its_own_scale_tint_rate_layers_and_user) {
    lofx_emitter_desc emitter = burst_of(10);
    emitter.speed.value = only(1);
    emitter.gravity.x = 2;
    lofx_play_desc desc = lofx_play_defaults();
    desc.scale = 3;
    desc.tint = (lofx_color){0.5f, 1, 0, 0.25f};
    desc.rate = 0.4f;
    desc.layers = 4;
    desc.user = &emitter;
    const lofx_instance id = lofx_play_with(rig.world, effect_of(&emitter, 1), &desc);
    cr_assert_eq(run(1, 60), 4);
    assert_place(rig.particles[0].position, at(3, 3, 0), 1e-4);
    assert_near(rig.particles[0].size, 0.3, 1e-6);
    assert_near(rig.particles[0].color.r, 0.5, 0);
    assert_near(rig.particles[0].color.a, 0.25, 0);
    cr_assert_eq(lofx_get_user(rig.world, id), &emitter);
    rig.camera.layers = 3;
    cr_assert_eq(snapshot(), 0);
    lofx_set_layers(rig.world, id, 2);
    cr_assert_eq(snapshot(), 4);
}

Test(control, a_seed_repeats_and_plays_without_one_differ) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.speed.value = (lofx_range){0, 1};
    lofx_play_desc desc = lofx_play_defaults();
    for (int i = 0; i < 4; i++) {
        desc.seed = i < 2 ? 77 : 0;
        lofx_play_with(rig.world, effect_of(&emitter, 1), &desc);
    }
    run(1, 10);
    cr_assert_eq(rig.particles[0].position.y, rig.particles[1].position.y);
    cr_assert_neq(rig.particles[2].position.y, rig.particles[3].position.y);
}

Test(control, shifting_the_origin_moves_everything_and_leaves_no_trail) {
    lofx_emitter_desc emitter = stream_of(100, 10);
    emitter.gravity.y = -10;
    emitter.collision = (lofx_collision){.response = LOFX_RESPONSE_BOUNCE};
    lofx_world_set_colliders(rig.world, &(lofx_collider){.normal = {0, 1, 0}}, 1);
    play(&emitter);
    run(0.5f, 60);
    lofx_world_shift(rig.world, at(1000, -50, 0));
    cr_assert_eq(run(0.5f, 60), 100);
    for (int i = 0; i < rig.count; i++) {
        assert_place(rig.particles[i].position, at(1000, -50, 0), 1e-4);
    }
}

Test(control, survivors_keep_their_order_where_blending_depends_on_it) {
    lofx_emitter_desc emitter = stream_of(3000, 1);
    emitter.lifetime = (lofx_range){0.01f, 1};
    play(&emitter);
    for (int frame = 0; frame < 90; frame++) {
        for (int i = run(1 / 60.0f, 60) - 1; i > 0; i--) {
            assert_near(rig.particles[i - 1].age - rig.particles[i].age, 0.5, 0.4999);
        }
    }
}

Test(control, additive_emitters_hold_the_same_particles_in_another_order) {
    lofx_emitter_desc emitter = stream_of(3000, 1);
    emitter.lifetime = (lofx_range){0.01f, 1};
    emitter.speed.value = (lofx_range){0, 1};
    double sums[2] = {0};
    for (int i = 0; i < 2; i++) {
        emitter.blend = i ? LOFX_PARTICLE_ADDITIVE : LOFX_PARTICLE_ALPHA;
        rig_new_world(NULL);
        play(&emitter);
        for (int k = run(2, 60) - 1; k >= 0; k--) {
            sums[i] += 1.0 + rig.particles[k].position.y;
        }
    }
    assert_near(sums[0], sums[1], 1e-9);
}
