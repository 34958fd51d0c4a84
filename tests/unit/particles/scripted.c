/* Orbits, courses, envelopes and the other features that 2D editors' effects rely on. */
#include "rig.h"

RIG_SUITE(scripted);

static const float pi = 3.14159265f;

static lofx_curve line(float start, float end) {
    return (lofx_curve){
        .value = only(1), .key_count = 2, .keys = {{0, only(start)}, {1, only(end)}}};
}

Test(scripted, an_orbit_spirals_round_the_free_path_at_any_rate) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.planar = true;
    emitter.speed.value = emitter.drag = only(1);
    emitter.orbit = (lofx_orbit){line(10, 0), only(90), only(45)};
    for (int hz = 15; hz <= 240; hz *= 4) {
        run_anew(&emitter, 2, hz);
        assert_place(rig.particles[0].position, at(-8, 1 - expf(-2), 0), 2e-3);
        assert_place(rig.particles[0].velocity, at(1, expf(-2) - 8 * pi / 4, 0), 2e-3);
    }
}

Test(scripted, an_orbit_in_3d_runs_counter_clockwise_round_the_direction) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.orbit = (lofx_orbit){{.value = only(2)}, only(0), only(180 / pi)};
    run_anew(&emitter, 1, 60);
    const lofx_particle *p = rig.particles;
    assert_near(p->position.y, 0, 1e-5);
    assert_near(p->position.z * p->velocity.x - p->position.x * p->velocity.z, 4, 1e-3);
}

Test(scripted, a_course_steers_and_drifts_at_any_rate) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.course =
        (lofx_course){.speed.value = only(pi), .turn = line(0, 900), .y = line(0, -10)};
    for (int hz = 15; hz <= 240; hz *= 4) { /* half a circle of radius 2, and a fall of 2 */
        run_anew(&emitter, 2, hz);
        assert_place(rig.particles[0].position, at(0, 4 - 2, 0), 1e-3);
        assert_place(rig.particles[0].velocity, at(-pi, -2, 0), 1e-3);
    }
}

Test(scripted, an_envelope_shapes_rate_lifetime_and_width_at_any_rate) {
    lofx_emitter_desc emitter = stream_of(1000, 10);
    emitter.duration = only(1);
    emitter.shape = (lofx_shape){.type = LOFX_SHAPE_ELLIPSE_EDGE, .size = {4, 2, 0}};
    emitter.planar = true;
    emitter.envelope.rate = line(0, 1);
    emitter.envelope.width = line(1, 0.5f);
    emitter.envelope.lifetime = line(1, 0.5f);
    emitter.size = line(0, 1);
    for (int hz = 10; hz <= 160; hz *= 4) {
        cr_assert_eq(run_anew(&emitter, 0.5f, hz), 125);
        cr_assert_eq(run(1.5f, hz), 500);
        for (const lofx_particle *p = rig.particles; p < rig.particles + 500; p++) {
            const float share = 1 - (2 - p->age) / 2;
            assert_near(p->age / p->size, 10 * share, 0.025);
            assert_near(hypotf(p->position.x / 2 / share, p->position.y), 1, 0.005);
        }
    }
}

Test(scripted, an_arc_keeps_births_to_part_of_an_ellipse) {
    lofx_emitter_desc emitter = burst_of(900);
    emitter.shape =
        (lofx_shape){.type = LOFX_SHAPE_ELLIPSE_EDGE, .size = {4, 2, 0}, .arc = {-30, 60}};
    cr_assert_eq(run_anew(&emitter, 0.1f, 60), 900);
    float below = 0;
    for (const lofx_particle *p = rig.particles; p < rig.particles + 900; p++) {
        assert_near(atan2f(p->position.y, p->position.x / 2) * 180 / pi, 15, 45.01);
        below += p->position.y < 0 ? 1 : 0;
    }
    assert_near(below, 300, 50);
}

Test(scripted, a_head_start_is_flown_before_birth_and_shortens_life) {
    lofx_emitter_desc emitter = burst_of(100);
    emitter.lifetime = only(3);
    emitter.head_start = (lofx_range){1, 2};
    emitter.speed.value = only(2);
    emitter.course.x.value = only(3);
    emitter.gravity = at(0, 0, -8);
    for (int hz = 10; hz <= 160; hz *= 4) {
        cr_assert_eq(run_anew(&emitter, 0.5f, hz), 100);
        for (const lofx_particle *p = rig.particles; p < rig.particles + 100; p++) {
            assert_near(p->age, 2, 0.5001);
            assert_place(p->position, at(3 * p->age, 2 * p->age, -1), 1e-3);
        }
        assert_near(run(1, hz), 50, 15);
        cr_assert_eq(run(0.6f, hz), 0);
    }
}

Test(scripted, the_least_count_is_kept_up_while_it_emits) {
    lofx_emitter_desc emitter = stream_of(0, 1);
    emitter.lifetime = (lofx_range){0.1f, 0.3f};
    emitter.duration = only(1);
    emitter.min_count = 40;
    cr_assert_eq(run_anew(&emitter, 0.05f, 20), 40);
    cr_assert_eq(run(0.7f, 20), 40);
    cr_assert_eq(run(0.6f, 20), 0);
}

static const int frame_rates[] = {15, 50, 60, 144, 240};

static double sum_of_ages(void) {
    double sum = 0;
    for (int i = 0; i < rig.count; i++) {
        sum += (double)rig.particles[i].age;
    }
    return sum;
}

Test(scripted, the_least_count_replaces_the_dead_at_the_same_times_from_15_to_60_hz) {
    lofx_emitter_desc emitter = stream_of(0, 1);
    emitter.lifetime = (lofx_range){0.02f, 0.1f};
    emitter.min_count = 40;
    run_anew(&emitter, 2, 60);
    const double right = sum_of_ages();
    for (int frames = 2; frames <= 4; frames++) {
        cr_assert_eq(run_anew(&emitter, 2, 60 / frames), 40);
        assert_near(sum_of_ages(), right, 1e-3);
    }
}

Test(scripted, no_frame_shows_fewer_than_the_least_count) {
    lofx_emitter_desc emitter = stream_of(0, 1);
    emitter.lifetime = (lofx_range){0.02f, 0.1f};
    emitter.min_count = 1;
    for (int i = 0; i < 5; i++) {
        run_anew(&emitter, 0, 60);
        int shown = 0;
        for (int frame = 0; frame < 200; frame++) {
            lofx_world_update(rig.world, (frame % 3 ? 1.02f : 0.97f) / (float)frame_rates[i]);
            shown += snapshot();
        }
        cr_assert_eq(shown, 200);
    }
}

Test(scripted, a_jump_in_a_course_comes_at_its_own_time) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.course.x = (lofx_curve){only(100), 2, {{0.031f, only(1)}, {0.031f, only(0)}}, only(0)};
    emitter.course.speed.value = only(10);
    emitter.course.turn =
        (lofx_curve){only(90), 2, {{0.057f, only(0)}, {0.057f, only(1)}}, only(0)};
    for (int i = 0; i < 5; i++) {
        run_anew(&emitter, 1, frame_rates[i]);
        assert_place(rig.particles[0].position, at(31 + 5.7f, 4.3f, 0), 0.01);
    }
}

Test(scripted, a_jump_in_an_orbit_gives_no_speed_to_a_bounce) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.planar = true;
    emitter.lifetime = only(2);
    emitter.orbit.angle = only(90);
    emitter.orbit.radius = (lofx_curve){only(1), 2, {{0.25f, only(0)}, {0.25f, only(-1)}}, only(0)};
    emitter.collision.response = LOFX_RESPONSE_BOUNCE;
    emitter.collision.collider_count = 1;
    emitter.collision.colliders[0] = (lofx_collider){.type = LOFX_COLLIDER_PLANE, .normal.y = 1};
    emitter.gravity = at(0, -10, 0);
    for (int i = 0; i < 5; i++) {
        run_anew(&emitter, 1, frame_rates[i]);
        assert_place(rig.particles[0].position, at(0, 0, 0), 0.01);
    }
}

Test(scripted, a_burst_can_keep_to_the_first_loop) {
    lofx_emitter_desc emitter = burst_of(3);
    emitter.bursts[0].once = emitter.loop = true;
    emitter.duration = only(0.25f);
    cr_assert_eq(run_anew(&emitter, 2, 20), 3);
}

Test(scripted, skipped_births_are_not_dropped) {
    lofx_emitter_desc emitter = stream_of(100, 10);
    emitter.capacity = 10;
    emitter.skip_when_full = true;
    cr_assert_eq(run_anew(&emitter, 1, 20), 10);
    cr_assert_eq(lofx_world_get_stats(rig.world).dropped_particles, 0);
}

Test(scripted, from_is_drawn_once_and_blends_into_the_value) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.size =
        (lofx_curve){only(10), 3, {{0, only(0)}, {0.1f, only(1)}, {0.2f, only(0)}}, {1, 2}};
    run_anew(&emitter, 0.5f, 20);
    const float from = 2 * rig.particles[0].size - 10;
    cr_assert(from > 1 && from < 2, "%g", from);
    run(2, 20);
    assert_near(rig.particles[0].size, from, 1e-4);
}

Test(scripted, variance_draws_each_channel_alone_and_then_clamps) {
    lofx_emitter_desc emitter = burst_of(4000);
    emitter.size.value = only(1);
    emitter.variance = (lofx_variance){.start_size = 2, .start_color = {0.5f, 0.5f, 0, 0}};
    int both_full = 0;
    int vanished = 0;
    for (int i = run_anew(&emitter, 5, 20) - 1; i >= 0; i--) { /* halfway to the steady end */
        const lofx_particle *p = &rig.particles[i];
        cr_assert(p->color.r >= 0.7499f && p->color.r <= 1 && p->color.b == 1 && p->size < 2.001f);
        both_full += p->color.r == 1 && p->color.g == 1;
        vanished += p->size < 0.5001f;
    }
    assert_near(both_full, 1000, 100);
    assert_near(vanished, 1000, 100);
}

Test(scripted, height_turn_and_glow_reach_the_quad) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.size.value = only(2);
    emitter.height = line(0, 12);
    emitter.turn = line(0, 60);
    emitter.course = (lofx_course){.angle = only(60), .aligned = true};
    emitter.glow = line(0.5f, 1);
    run_anew(&emitter, 5, 20);
    int count = 0;
    const lofx_vertex *corners =
        draw_for((lofx_caps){.premultiplied = true}, &count)->as.triangles.vertices;
    assert_place(corners[2].position, at(-3, 1, 0), 1e-3); /* the top right, a quarter turn on */
    cr_assert(corners[2].color.r == 255 && corners[2].color.a == 64);
}
