/* An instance whose time passes faster or slower than the world's. */
#include "rig.h"

RIG_SUITE(time_scale);

static lofx_particle expected[RIG_PARTICLES];

/* It bounces, waits for a delay, and plays a sub-effect wherever a particle dies. */
static int run_fountain(float time_scale, float seconds) {
    rig_new_world(NULL);
    const lofx_emitter_desc child = burst_of(1);
    lofx_emitter_desc emitter = stream_of(10, 0.7f);
    emitter.speed.value = only(2);
    emitter.direction = at(1, 2, 0);
    emitter.gravity.y = -10;
    emitter.collision.response = LOFX_RESPONSE_BOUNCE;
    emitter.collision.collider_count = 1;
    emitter.on_death.effect = effect_of(&child, 1);
    lofx_play_desc how = lofx_play_defaults();
    how.time_scale = time_scale;
    how.delay = 0.33f;
    play_with(&emitter, &how);
    return run(seconds, 60);
}

static float total_age(const lofx_particle *particles, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++) {
        sum += particles[i].age;
    }
    return sum;
}

Test(time_scale, it_gives_the_same_particles_sooner_or_later) {
    const int count = run_fountain(1, 2);
    cr_assert_eq(count, 17);
    memcpy(expected, rig.particles, sizeof expected);
    const float scales[] = {0.25f, 2, 20};
    for (int i = 0; i < 3; i++) {
        cr_assert_eq(run_fountain(scales[i], 2 / scales[i]), count);
        assert_near(total_age(rig.particles, count), total_age(expected, count), 1e-3);
        for (int k = 0; k < count; k++) {
            float nearest = INFINITY; /* instances at one depth come in any order */
            for (int other = 0; other < count; other++) {
                nearest = fminf(
                    nearest, (float)distance(rig.particles[other].position, expected[k].position));
            }
            assert_near(nearest, 0, 1e-3);
        }
    }
}

Test(time_scale, zero_is_one_in_a_description_and_freezes_in_the_setter) {
    const lofx_emitter_desc emitter = stream_of(100, 10);
    const lofx_play_desc without_defaults = {
        .orientation.w = 1, .scale = 1, .tint = {1, 1, 1, 1}, .rate = 1, .layers = 1};
    const lofx_instance id = play_with(&emitter, &without_defaults);
    cr_assert_eq(run(1, 60), 100);
    lofx_set_time_scale(rig.world, id, 0);
    lofx_move(rig.world, id, at(5, 0, 0));
    cr_assert_eq(run(1, 60), 100);
    lofx_set_time_scale(rig.world, id, 0.5f);
    cr_assert_eq(run(1, 60), 150);
    assert_near(rig.particles[0].age, 1.495, 1e-4);
    assert_place(rig.particles[100].position, at(5, 0, 0), 1e-6);
}

Test(time_scale, particles_that_inherit_its_velocity_keep_up_with_it) {
    lofx_emitter_desc emitter = stream_of(100, 10);
    emitter.inherit_velocity = only(1);
    const lofx_instance id = play(&emitter);
    lofx_set_time_scale(rig.world, id, 0.25f);
    for (int frame = 1; frame <= 60; frame++) {
        lofx_move(rig.world, id, at((float)frame / 20, 0, 0));
        lofx_world_update(rig.world, 1 / 60.0f);
    }
    cr_assert_eq(snapshot(), 25);
    assert_place(rig.particles[0].position, at(3, 0, 0), 1e-3);
}
