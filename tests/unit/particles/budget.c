/* Quality, caps, distance and visibility. */
#include "rig.h"

RIG_SUITE(budget);

static lofx_instance play_at(const lofx_emitter_desc *emitter, int priority, lofx_vec3 position) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitter;
    desc.emitter_count = 1;
    desc.priority = priority;
    return lofx_play(rig.world, lofx_effect_create(rig.ctx, &desc), position);
}

/* Area times opacity, summed. */
static double density(void) {
    double sum = 0;
    for (int i = 0; i < rig.count; i++) {
        sum += rig.particles[i].size * rig.particles[i].size * rig.particles[i].color.a;
    }
    return sum;
}

static int count_at(float x) {
    int count = 0;
    for (int i = 0; i < rig.count; i++) {
        count += rig.particles[i].position.x == x;
    }
    return count;
}

static lofx_draw_list_stats drawn(void) {
    int count = 0;
    draw_for((lofx_caps){.shaders = true}, &count);
    return lofx_draw_list_get_stats(rig.list, 400, 400);
}

Test(budget, quality_thins_gradually_and_keeps_the_density) {
    lofx_emitter_desc emitter = stream_of(1000, 1);
    emitter.color.value = plain(1, 1, 1, 0.3f);
    play(&emitter);
    cr_assert_eq(run(2, 60), 1000);
    const double full = density();
    const float full_fill = drawn().fill;
    lofx_context_set_quality(rig.ctx, 0);
    for (int frame = 0; frame < 300; frame++) {
        const double before = density();
        run(1 / 60.0f, 60);
        assert_near(density(), before, 0.04 * full);
    }
    assert_near(rig.count, 250, 1);
    assert_near(density(), full, 0.01 * full);
    assert_near(drawn().fill, full_fill / 2, 0.01 * full_fill);
}

Test(budget, a_burst_is_made_up_for_at_once_and_a_flash_is_kept_whole) {
    lofx_context_set_quality(rig.ctx, -5);
    const lofx_emitter_desc many = burst_of(400);
    const lofx_emitter_desc few = burst_of(2);
    play_at(&many, 5, at(1, 0, 0));
    play_at(&few, 5, at(2, 0, 0));
    run(0.1f, 60);
    cr_assert_eq(count_at(1), 100);
    cr_assert_eq(count_at(2), 2);
    assert_near(density(), 402 * 0.01, 1e-3);
    assert_near(rig.particles[0].color.a, 1, 0);
}

Test(budget, the_least_important_thin_out_first_under_a_particle_cap) {
    const lofx_emitter_desc emitter = stream_of(1000, 1);
    lofx_budget budget = lofx_budget_defaults();
    budget.particles = 1400;
    lofx_world_set_budget(rig.world, &budget);
    for (int i = 0; i < 3; i++) {
        play_at(&emitter, 1 + i * 4, at((float)i, 0, 0));
    }
    run(2, 60);
    cr_assert_eq(count_at(0), 0);
    assert_near(count_at(1), 400, 1);
    cr_assert_eq(count_at(2), 1000);
    budget.particles = 0;
    lofx_world_set_budget(rig.world, &budget);
    assert_near(run(2, 60), 3000, 2);
}

Test(budget, a_fill_cap_holds_the_measured_fill) {
    lofx_emitter_desc emitter = stream_of(400, 1);
    emitter.size = (lofx_curve){only(1), 2, {{0, only(1)}, {1, only(3)}}};
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    play_at(&emitter, 0, at(0, 0, 0));
    play_at(&emitter, 9, at(1, 0, 0));
    run(2, 60);
    assert_near(drawn().fill, 800 * 13 / 3.0 / 400, 0.05);
    lofx_world_set_budget(rig.world, &(lofx_budget){.fill = 6, .list = rig.list});
    run(2, 60);
    assert_near(drawn().fill, 6, 0.2);
    cr_assert_eq(count_at(1), 400);
}

Test(budget, distant_effects_emit_less) {
    lofx_emitter_desc emitter = stream_of(1000, 1);
    emitter.size.value = only(4);
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    play_at(&emitter, 5, at(0, 0, 0));
    play_at(&emitter, 5, at(1, 0, -30));
    play_at(&emitter, 5, at(2, 0, -900));
    run(2, 60);
    cr_assert_eq(count_at(0), 1000);
    assert_near(count_at(1), 500, 2);
    assert_near(count_at(2), 250, 1);
}

static lofx_emitter_desc jet(void) {
    lofx_emitter_desc emitter = stream_of(200, 2);
    emitter.direction = at(-1, 0, 0);
    emitter.speed.value = (lofx_range){20, 30};
    emitter.gravity.y = -1;
    emitter.drag = only(0.3f);
    return emitter;
}

Test(budget, unseen_effects_doze_undrawn_and_are_right_when_they_return) {
    static lofx_particle awake[400];
    const lofx_emitter_desc emitter = jet();
    const lofx_camera facing = rig.camera;
    play(&emitter);
    cr_assert_eq(run(3.05f, 60), 400);
    memcpy(awake, rig.particles, sizeof awake);

    rig_new_world(NULL);
    rig.camera = lofx_camera_perspective(400, 400, &(lofx_look_at){{0, 0, 20}, {0, 0, 30}});
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    play(&emitter);
    int dozes = 0;
    for (int frame = 0; frame < 182; frame++) {
        lofx_world_update(rig.world, 1 / 60.0f);
        dozes += lofx_world_get_stats(rig.world).dozing;
    }
    cr_assert_gt(dozes, 160);
    cr_assert_eq(drawn().draw_calls, 0);
    rig.camera = facing;
    lofx_world_set_viewers(rig.world, &rig.camera, 1);
    cr_assert_eq(run(1 / 60.0f, 60), 400);
    for (int i = 0; i < 400; i++) {
        assert_place(rig.particles[i].position, awake[i].position, 1e-3);
    }
}

Test(budget, particles_from_out_of_view_arrive_on_time) {
    const lofx_emitter_desc emitter = jet();
    float fills[2][120];
    for (int viewers = 0; viewers < 2; viewers++) {
        rig_new_world(NULL);
        lofx_world_set_viewers(rig.world, &rig.camera, viewers);
        play_at(&emitter, 5, at(40, 0, 0));
        for (int frame = 0; frame < 120; frame++) {
            lofx_world_update(rig.world, 1 / 60.0f);
            fills[viewers][frame] = drawn().fill;
            assert_near(fills[viewers][frame], fills[0][frame], 1e-6);
        }
    }
    cr_assert(fills[1][30] == 0 && fills[1][119] > 0);
}

Test(budget, an_effect_dozes_once_the_viewer_turns_from_it_and_its_particles) {
    const lofx_emitter_desc emitter = jet();
    const lofx_look_at looks[] = {{{0, 0, 10}, {0, 0, 0}},     /* at its source */
                                  {{-20, 0, 10}, {-20, 0, 0}}, /* at its particles alone */
                                  {{0, 0, 10}, {0, 0, 0}},
                                  {{0, 0, 20}, {0, 0, 30}}};
    play(&emitter);
    for (int i = 0; i < 4; i++) {
        rig.camera = lofx_camera_perspective(400, 400, &looks[i]);
        lofx_world_set_viewers(rig.world, &rig.camera, 1);
        run(i == 0 ? 2 : 1 / 60.0f, 60);
        cr_expect_eq(lofx_world_get_stats(rig.world).dozing, i == 3, "look %d", i);
        cr_expect_eq(drawn().fill > 0, i < 3, "look %d", i);
        rig.camera = lofx_camera_perspective(400, 400, &looks[3]); /* which is not a viewer */
        cr_expect_eq(drawn().draw_calls, 0, "look %d", i);
    }
}

static bool left_half_is_hidden(void *user, const lofx_box *box, void *instance_user) {
    (void)user;
    (void)instance_user;
    return box->max.x < 0;
}

Test(budget, the_game_can_hide_effects_but_their_events_stay_on_time) {
    lofx_emitter_desc emitter = stream_of(60, 1);
    emitter.on_birth.event = true;
    lofx_world_set_budget(rig.world, &(lofx_budget){.is_hidden = left_half_is_hidden});
    play_at(&emitter, 5, at(-2, 0, 0));
    play_at(&emitter, 5, at(2, 0, 0));
    run(0.5f, 60);
    cr_assert(count_at(-2) == 0 && count_at(2) == 30);
    lofx_event event;
    cr_assert(lofx_world_poll(rig.world, &event) && event.position.x == -2);
}

Test(budget, statistics_count_what_lies_in_the_picture) {
    lofx_emitter_desc emitter = burst_of(3);
    emitter.size.value = only(10);
    play_at(&emitter, 5, at(10, 0, 0)); /* a quarter of the picture, half of it off the edge */
    play_at(&emitter, 5, at(0, 0, 20)); /* behind the eye */
    run(0.1f, 60);
    const lofx_draw_list_stats stats = drawn();
    assert_near(stats.fill, 3 * 0.125, 1e-4);
    cr_assert(stats.draw_calls == 1 && stats.vertices == 24 && stats.bytes == 140);
    draw_quads();
    assert_near(lofx_draw_list_get_stats(rig.list, 400, 400).fill, 3 * 0.125, 1e-4);
}
