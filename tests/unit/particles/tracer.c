#include "rig.h"

RIG_SUITE(tracer);

static const lofx_vec3 from = {-3.3f, 0.7f, 0};

static void fire_at(lofx_vec3 to) {
    lofx_emitter_desc impact = burst_of(1);
    strcpy(impact.name, "impact"); /* NOLINT(clang-analyzer-security.insecureAPI.strcpy): it fits */
    impact.size.value = only(0);
    impact.speed.value = only(1);
    lofx_emitter_desc streak = burst_of(1);
    streak.tracer = (lofx_tracer){.speed = 100, .length = 2};
    streak.lifetime = only(0.01f);
    streak.size.value = only(0.001f);
    streak.facing = LOFX_FACING_VELOCITY;
    streak.on_hit.effect = effect_of(&impact, 1);
    streak.on_hit.event = true;
    lofx_fire(rig.world, effect_of(&streak, 1), from, to);
}

static const lofx_particle *find(const char *emitter) {
    for (int i = 0; i < rig.count; i++) {
        if (strcmp(rig.particles[i].emitter, emitter) == 0) {
            return &rig.particles[i];
        }
    }
    cr_assert_fail("no particle of \"%s\"", emitter);
    return NULL;
}

Test(tracer, flies_at_its_speed_with_a_streak_that_never_passes_the_muzzle) {
    fire_at(at(46.7f, 0.7f, 0));
    for (int frame = 1; frame <= 5; frame++) {
        cr_assert_eq(run(0.01f, 100), 1);
        const lofx_vertex *corners = draw_quads()->vertices;
        const float head = from.x + (float)frame;
        assert_near(rig.particles[0].position.x, head, 1e-4);
        assert_near(corners[2].position.x, head, 0.1);
        assert_near(corners[0].position.x, fmaxf(from.x, head - 2), 0.1);
    }
}

Test(tracer, ends_exactly_on_target_even_within_one_frame) {
    const lofx_vec3 to = {-1.3f, 0.7f, 0};
    fire_at(to);
    cr_assert_eq(run(0.05f, 20), 2);
    lofx_event hit;
    cr_assert(lofx_world_poll(rig.world, &hit));
    assert_place(hit.position, to, 0);
    assert_place(find("")->position, to, 0); /* still there to be seen, despite a 10 ms life */
    assert_near(find("impact")->age, 0.03, 1e-5);
    assert_place(find("impact")->position, at(to.x - 0.03f, to.y, 0), 1e-5);
    cr_assert_eq(run(0.05f, 20), 1);
    cr_assert_not(lofx_world_poll(rig.world, &hit));
}

Test(tracer, hits_once_at_any_rate_and_distance) {
    const float distances[] = {0, 1e-4f, 1, 33.3f, 190};
    const int rates[] = {1, 15, 240};
    for (int i = 0; i < 15; i++) {
        rig_new_world(NULL);
        fire_at(at(from.x, from.y, distances[i / 3]));
        cr_assert_eq(run(3, rates[i % 3]), 1);
        assert_near(find("impact")->age, 3 - distances[i / 3] / 100, 1e-4);
    }
}

Test(tracer, is_two_pixels_wide_and_bright_at_any_depth) {
    rig.camera = lofx_camera_perspective(400, 400, &(lofx_look_at){.eye = {0, 0, 500}, .fov = 90});
    fire_at(at(50, 0.7f, 0));
    run(0.1f, 60);
    const lofx_vertex *corners = draw_quads()->vertices;
    assert_near(distance(corners[0].position, corners[1].position), 2 * 1000.0 / 400, 0.01);
    cr_assert_eq(corners[0].color.a, 255);
}
