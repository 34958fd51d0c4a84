/* The velocity that particles take from their effect. */
#include "rig.h"

RIG_SUITE(inheritance);

static lofx_instance play_heir(void) {
    lofx_emitter_desc emitter = stream_of(600, 10);
    emitter.inherit_velocity = only(1);
    emitter.rate_per_distance = 1;
    rig_new_world(NULL);
    return play(&emitter);
}

/* Of the particles no older than `age`. */
static void assert_speeds(float age, double speed, double tolerance) {
    int checked = 0;
    for (int i = snapshot() - 1; i >= 0; i--) {
        if (rig.particles[i].age <= age) {
            assert_place(rig.particles[i].velocity, at((float)speed, 0, 0), tolerance);
            checked++;
        }
    }
    cr_assert_gt(checked, 0);
}

Test(inheritance, a_move_in_no_time_is_a_jump) {
    const lofx_instance id = play_heir();
    for (int i = 1; i <= 60; i++) {
        lofx_move(rig.world, id, at((float)i, 0, 0));
        lofx_world_update(rig.world, 0);
    }
    cr_assert_eq(run(0.1f, 60), 60);
    assert_speeds(1, 0, 0);
    assert_place(rig.particles[0].position, at(60, 0, 0), 0);
}

Test(inheritance, moves_at_another_rate_than_updates_give_their_average) {
    const int rates[][2] = {{50, 60}, {30, 60}, {20, 60}, {50, 144}, {50, 240}, {50, 30}, {60, 50}};
    for (int i = 0; i < 7; i++) {
        const int moves = rates[i][0];
        const int updates = rates[i][1];
        const lofx_instance id = play_heir();
        for (int frame = 1; frame <= 2 * updates; frame++) {
            const int ticks = frame * moves / updates;
            lofx_move(rig.world, id, at(10 * (float)ticks / (float)moves, 0, 0));
            lofx_world_update(rig.world, 1 / (float)updates);
        }
        assert_speeds(1.6f, 10, 0.5);
        run(0.25f, updates);
        assert_speeds(0.04f, 0, 0);
    }
}

Test(inheritance, smooth_motion_a_start_and_a_stop_are_followed_without_lag) {
    const lofx_instance id = play_heir();
    float x = 0;
    for (int frame = 0; frame < 90; frame++) {
        const float speed = frame < 10 || frame >= 70 ? 0 : 5 + (float)frame / 4;
        x += speed / 60;
        lofx_move(rig.world, id, at(x, 0, 0));
        lofx_world_update(rig.world, 1 / 60.0f);
        assert_speeds(0.015f, speed, 1e-3);
    }
}

Test(inheritance, the_game_can_state_the_velocity) {
    const lofx_instance id = play_heir();
    lofx_set_velocity(rig.world, id, at(10, 0, 0));
    lofx_set_velocity(rig.world, id, at(NAN, 0, 0));
    for (int frame = 0; frame < 20; frame++) {
        lofx_move(rig.world, id, at((float)(frame % 3), 0, 0));
        lofx_world_update(rig.world, 1 / 60.0f);
    }
    assert_speeds(1, 10, 0);
}
