/* Forces, against their closed forms. */
#include "rig.h"

RIG_SUITE(motion);

/* x(t) and v(t) under dv/dt = a - k v, from x = 0. */
static double travelled(double v, double a, double k, double t) {
    return k == 0 ? v * t + a * t * t / 2 : a / k * t - (v - a / k) * expm1(-k * t) / k;
}

static double reached(double v, double a, double k, double t) {
    return k == 0 ? v + a * t : a / k + (v - a / k) * exp(-k * t);
}

static void check_closed_form(float drag, int hz) {
    lofx_emitter_desc emitter = stream_of(37, 10);
    emitter.direction = at(3, 4, 0);
    emitter.speed.value = only(10);
    emitter.gravity = at(0, -9.81f, 0);
    emitter.wind = at(1, 0, 0);
    emitter.drag = only(drag);
    rig_new_world(NULL);
    lofx_world_set_wind(rig.world, at(1, 0, 0));
    play(&emitter);
    cr_assert_eq(run(2, hz), 74);
    for (int i = 0; i < rig.count; i++) {
        const lofx_particle *p = &rig.particles[i];
        const double age = 2 - (i + 0.5) / 37;
        assert_near(p->age, age, 5e-5);
        assert_near(p->position.x, travelled(6, 2 * drag, drag, age), 5e-4);
        assert_near(p->position.y, travelled(8, -9.81, drag, age), 5e-4);
        assert_near(p->velocity.x, reached(6, 2 * drag, drag, age), 5e-4);
        assert_near(p->velocity.y, reached(8, -9.81, drag, age), 5e-4);
    }
}

Test(motion, gravity_drag_and_wind_follow_the_closed_form_at_any_rate) {
    const float drags[] = {0, 1e-4f, 0.5f, 8, 900};
    const int rates[] = {1, 15, 60, 240};
    for (int i = 0; i < 20; i++) {
        check_closed_form(drags[i / 4], rates[i % 4]);
    }
}

Test(motion, each_particle_keeps_its_own_drag) {
    lofx_emitter_desc emitter = burst_of(100);
    emitter.speed.value = only(1);
    emitter.drag = (lofx_range){1, 3};
    play(&emitter);
    double total = 0;
    for (int i = run(1, 30) - 1; i >= 0; i--) {
        const double drag = -logf(rig.particles[i].velocity.y);
        assert_near(drag, 2, 1.001);
        assert_near(rig.particles[i].position.y, travelled(1, 0, drag, 1), 1e-5);
        total += fabs(drag - 2);
    }
    assert_near(total / 100, 0.5, 0.1);
}

Test(motion, a_speed_curve_scales_movement) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.lifetime = only(2);
    emitter.speed = (lofx_curve){only(4), 2, {{0, only(1)}, {1, only(0)}}};
    play(&emitter);
    run(1, 30);
    assert_near(rig.particles[0].position.y, 3, 1e-4);
    assert_near(rig.particles[0].velocity.y, 2, 1e-4);
}

/* The acceleration of a particle at rest at `place`. */
static lofx_vec3 pull_at(lofx_emitter_desc emitter, lofx_vec3 place) {
    emitter.shape.offset = place;
    run_anew(&emitter, 0.001f, 1000);
    const lofx_vec3 v = rig.particles[0].velocity;
    return at(v.x * 1000, v.y * 1000, v.z * 1000);
}

Test(motion, an_attractor_halves_at_its_radius) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.attractor = (lofx_attractor){{0, 1, 0}, 8, 2};
    assert_place(pull_at(emitter, at(2, 1, 0)), at(-4, 0, 0), 1e-3);
    assert_place(pull_at(emitter, at(0, 1, 0)), at(0, 0, 0), 0);
}

Test(motion, a_vortex_turns_counter_clockwise_and_pulls) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.vortex = (lofx_vortex){.axis = {0, 0, 5}, .strength = 6, .pull = 2, .radius = 1};
    assert_place(pull_at(emitter, at(1, 0, 7)), at(-1, 3, 0), 1e-3);
}

Test(motion, radial_and_tangential_acceleration) {
    lofx_emitter_desc emitter = burst_of(20);
    emitter.planar = true;
    emitter.shape.type = LOFX_SHAPE_RING;
    emitter.radial_acceleration = only(3);
    emitter.tangential_acceleration = only(2);
    const lofx_vec3 pull = pull_at(emitter, at(0, 0, 0));
    const lofx_vec3 out = rig.particles[0].position;
    assert_place(pull, at(3 * out.x - 2 * out.y, 3 * out.y + 2 * out.x, 0), 1e-3);
}

Test(motion, turbulence_is_smooth_bounded_and_has_no_divergence) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.turbulence = (lofx_turbulence){.strength = 5, .size = 2};
    double total = 0;
    for (int i = 0; i < 40; i++) {
        const lofx_vec3 p = at((float)i * 0.37f, (float)i * -0.61f, (float)i * 0.83f);
        const lofx_vec3 pull = pull_at(emitter, p);
        total += length(pull);
        assert_place(pull, at(0, 0, 0), 5 * sqrt(3));
        assert_place(pull_at(emitter, at(p.x + 0.01f, p.y, p.z)), pull, 0.25);
        assert_near(pull_at(emitter, at(p.x + 0.3f, p.y, p.z)).x, pull.x, 1e-4);
    }
    cr_assert_gt(total / 40, 3);
}

Test(motion, flutter_sways_each_particle_sideways_about_its_place) {
    lofx_emitter_desc emitter = burst_of(200);
    emitter.flutter.strength = only(10);
    emitter.drag = only(10);
    play(&emitter);
    double total = 0;
    for (int i = run(5, 60) - 1; i >= 0; i--) {
        assert_near(rig.particles[i].position.y, 0, 0);
        assert_place(rig.particles[i].position, at(0, 0, 0), 0.55);
        total += length(rig.particles[i].velocity);
    }
    assert_near(total / 200, 0.85, 0.15); /* 10 / |10 + 2 pi i| on two axes */
}

Test(motion, local_particles_move_turn_and_grow_with_the_effect) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.speed.value = only(1);
    emitter.space = LOFX_SPACE_LOCAL;
    const lofx_instance local = play(&emitter);
    emitter.space = LOFX_SPACE_WORLD;
    const lofx_instance loose = play(&emitter);
    run(1, 60);
    for (int i = 0; i < 2; i++) {
        lofx_move(rig.world, i ? loose : local, at(5, 0, 0));
        lofx_turn(rig.world, i ? loose : local, lofx_aim(rig.world, at(1, 0, 0)));
        lofx_set_scale(rig.world, i ? loose : local, 2);
    }
    run(1, 60);
    assert_place(rig.particles[0].position, at(9, 0, 0), 1e-4);
    assert_place(rig.particles[1].position, at(0, 2, 0), 1e-4);
}

Test(motion, effects_stand_up_in_z_up_and_y_down_worlds) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.speed.value = only(10);
    emitter.gravity = at(2, -4, 0);
    lofx_world_desc desc = lofx_world_defaults();
    for (int i = 0; i < 2; i++) {
        desc.up = i ? at(0, -1, 0) : at(0, 0, 1);
        rig_new_world(&desc);
        play(&emitter);
        run(1, 60);
        assert_place(rig.particles[0].position, at(1, desc.up.y * 8, desc.up.z * 8), 1e-4);
    }
}

/* Reporting deaths makes an emitter take each step at once; the other saves its steps up. */
Test(motion, saved_up_steps_give_the_same_particles_as_the_wind_and_origin_change) {
    lofx_emitter_desc emitters[2] = {stream_of(300, 1), stream_of(300, 1)};
    for (int i = 0; i < 2; i++) {
        emitters[i].speed.value = only(7);
        emitters[i].gravity = at(0, -9, 1);
        emitters[i].drag = only(0.8f);
        emitters[i].on_death.event = i == 1;
    }
    const lofx_instance id = lofx_play(rig.world, effect_of(emitters, 2), at(0, 0, 0));
    for (int frame = 0; frame < 150; frame++) {
        lofx_world_set_wind(rig.world, at((float)(frame % 7), 0, 0));
        lofx_world_shift(rig.world, at(0, 0, frame == 70 ? -5.0f : 0.0f));
        if (frame == 100) {
            lofx_clear(rig.world, id);
        }
        const int count = run(1 / 60.0f, 60) / 2;
        for (int i = 0; i < count; i++) {
            assert_place(rig.particles[i].position, rig.particles[count + i].position, 5e-5);
            assert_place(rig.particles[i].velocity, rig.particles[count + i].velocity, 5e-5);
        }
    }
    cr_assert_eq(rig.count, 500);
}
