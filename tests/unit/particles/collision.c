/* Surfaces, and what hits, births and deaths set off. */
#include "rig.h"

RIG_SUITE(collision);

static const lofx_collider floor_plane = {LOFX_COLLIDER_PLANE, {0, -1, 0}, {0, 2, 0}, 0};

static lofx_emitter_desc thrown(lofx_vec3 velocity, lofx_response response) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.direction = velocity;
    emitter.speed.value = only(length(velocity));
    emitter.collision.response = response;
    emitter.on_hit.event = true;
    return emitter;
}

/* Runs at `hz`, and returns the number of events, with the last in `last`. */
static int count_events(float seconds, int hz, lofx_event *last) {
    int count = 0;
    for (int frame = 0; frame < (int)(seconds * (float)hz); frame++) {
        lofx_world_update(rig.world, 1 / (float)hz);
        while (lofx_world_poll(rig.world, last)) {
            count++;
        }
    }
    snapshot();
    return count;
}

Test(collision, a_bounce_keeps_its_share_and_friction_takes_its_own) {
    const lofx_emitter_desc emitter = thrown(at(3, -4, 0), LOFX_RESPONSE_BOUNCE);
    lofx_world_set_colliders(rig.world, &floor_plane, 1);
    play(&emitter);
    lofx_event hit;
    cr_assert_eq(count_events(1, 60, &hit), 1);
    assert_place(hit.normal, at(0, 1, 0), 1e-6);
    assert_near(hit.position.y, -1, 1e-6);
    assert_place(rig.particles[0].velocity, at(3 - 0.2f * 6, 2, 0), 1e-4);
}

Test(collision, a_resting_particle_slides_the_same_at_any_rate_and_reports_nothing) {
    for (int hz = 30; hz <= 240; hz *= 8) {
        lofx_emitter_desc emitter = thrown(at(4, 0, 0), LOFX_RESPONSE_BOUNCE);
        emitter.gravity.y = -10;
        emitter.collision.collider_count = 1;
        rig_new_world(NULL);
        play(&emitter);
        lofx_event hit;
        cr_assert_eq(count_events(3, hz, &hit), 0);
        assert_place(rig.particles[0].position, at(4, 0, 0), 0.1); /* v^2 / (2 friction g) */
    }
}

Test(collision, a_particle_dies_where_its_path_crosses_the_plane) {
    lofx_emitter_desc emitter = thrown(at(300, -100, 0), LOFX_RESPONSE_DIE);
    emitter.on_death.event = true;
    lofx_world_set_colliders(rig.world, &floor_plane, 1);
    play(&emitter);
    lofx_event death;
    cr_assert_eq(count_events(1, 20, &death), 2);
    cr_assert_eq(death.type, LOFX_EVENT_DEATH);
    assert_place(death.position, at(3, -1, 0), 1e-4);
    cr_assert_eq(rig.count, 0);
}

Test(collision, a_fast_particle_cannot_pass_through_a_small_sphere) {
    lofx_emitter_desc emitter = thrown(at(500, 0, 0), LOFX_RESPONSE_BOUNCE);
    emitter.collision.radius = 0.05f;
    lofx_world_set_colliders(rig.world,
                             &(lofx_collider){LOFX_COLLIDER_SPHERE, {4, 0, 0}, {0, 0, 0}, 0.2f}, 1);
    play(&emitter);
    lofx_event hit;
    cr_assert_eq(count_events(0.5f, 60, &hit), 1);
    assert_place(hit.position, at(3.75f, 0, 0), 1e-3);
    assert_place(rig.particles[0].velocity, at(-250, 0, 0), 0.1);
}

Test(collision, nothing_stays_inside_a_sphere) {
    lofx_emitter_desc emitter = burst_of(500);
    emitter.shape.type = LOFX_SHAPE_SPHERE;
    emitter.shape.radius = 3;
    emitter.attractor.strength = 20;
    emitter.collision.response = LOFX_RESPONSE_BOUNCE;
    emitter.collision.collider_count = 1;
    emitter.collision.colliders[0].type = LOFX_COLLIDER_SPHERE;
    play(&emitter);
    for (int i = run(4, 60) - 1; i >= 0; i--) {
        assert_near(length(rig.particles[i].position), 1.02, 0.021);
    }
}

/* A slope that rises with x, with a hole beyond z = 1 and nonsense before z = -1. */
static void slope(void *calls, const lofx_ground_query *query) {
    ++*(int *)calls;
    for (int i = 0; i < query->count; i++) {
        if (query->z[i] < 1) {
            query->height[i] = query->z[i] < -1 ? NAN : query->x[i] * 0.75f - 5;
            query->normal_x[i] = -0.6f;
            query->normal_y[i] = 0.8f;
        }
    }
}

Test(collision, the_games_ground_is_asked_in_batches) {
    int calls = 0;
    lofx_world_desc desc = lofx_world_defaults();
    desc.ground = (lofx_ground){slope, &calls};
    rig_new_world(&desc);
    lofx_emitter_desc emitter = burst_of(640);
    emitter.shape = (lofx_shape){.type = LOFX_SHAPE_BOX, .size = {4, 0, 4}};
    emitter.gravity.y = -10;
    emitter.collision = (lofx_collision){.response = LOFX_RESPONSE_BOUNCE};
    play(&emitter);
    cr_assert_eq(run(2, 30), 640);
    cr_assert_eq(calls, 60 * 10);
    for (int i = 0; i < rig.count; i++) {
        const lofx_vec3 p = rig.particles[i].position;
        assert_near(p.y, fabsf(p.z) < 1 ? p.x * 0.75f - 5 : -20, 1e-3);
    }
}

static void name_both(lofx_emitter_desc *emitter, lofx_trigger *trigger, const char *name) {
    memcpy(emitter->name, name, strlen(name) + 1);
    memcpy(trigger->emitter, name, strlen(name) + 1);
}

Test(collision, sub_emitters_start_at_the_place_and_moment_of_death) {
    for (int parent = 0; parent < 2; parent++) {
        lofx_emitter_desc emitters[2] = {stream_of(0, 10), stream_of(0, 10)};
        emitters[parent] = thrown(at(10, 0, 0), LOFX_RESPONSE_NONE);
        emitters[parent].lifetime = only(0.32f);
        emitters[parent].on_death.count = only(7);
        emitters[!parent].inherit_velocity = only(0.1f);
        name_both(&emitters[!parent], &emitters[parent].on_death, "child");
        rig_new_world(NULL);
        lofx_play(rig.world, effect_of(emitters, 2), at(0, 0, 0));
        cr_assert_eq(run(1, 20), 7);
        assert_near(rig.particles[6].age, 0.68, 1e-5);
        assert_place(rig.particles[6].position, at(3.2f + 0.68f, 0, 0), 1e-4);
    }
}

Test(collision, births_trigger_by_chance_and_hits_launch_along_the_normal) {
    lofx_emitter_desc emitters[3] = {thrown(at(-10, 0, 0), LOFX_RESPONSE_DIE), stream_of(0, 10),
                                     stream_of(0, 10)};
    emitters[0].bursts[0].count = only(1000);
    emitters[0].on_birth.chance = 0.25f;
    emitters[2].speed.value = only(2);
    name_both(&emitters[1], &emitters[0].on_birth, "puff");
    name_both(&emitters[2], &emitters[0].on_hit, "chip");
    lofx_world_set_colliders(rig.world,
                             &(lofx_collider){.position = {-1, 0, 0}, .normal = {1, 0, 0}}, 1);
    lofx_play(rig.world, effect_of(emitters, 3), at(0, 0, 0));
    assert_near(run(0.5f, 60), 1250, 50);
    cr_assert_str_eq(rig.particles[rig.count - 1001].emitter, "puff");
    cr_assert_str_eq(rig.particles[rig.count - 1000].emitter, "chip");
    assert_place(rig.particles[rig.count - 1].velocity, at(2, 0, 0), 1e-5);
    cr_assert_eq(lofx_world_get_stats(rig.world).dropped_events, 1000 - 256);
}

Test(collision, stops_a_particle_that_a_speed_curve_has_reversed) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.direction = at(-1, 1, 0);
    emitter.shape.offset.y = 1;
    emitter.speed = (lofx_curve){only(3), 1, {{0, only(-1)}}};
    emitter.collision = (lofx_collision){LOFX_RESPONSE_STICK, .collider_count = 1};
    emitter.collision.colliders[0].normal.y = 1;
    for (int hz = 15; hz <= 240; hz *= 4) {
        run_anew(&emitter, 1, hz);
        assert_place(rig.particles[0].position, at(1, 0, 0), 1e-3);
    }
    emitter.collision.response = LOFX_RESPONSE_DIE;
    cr_assert_eq(run_anew(&emitter, 1, 60), 0);
}

/* With its launch and its gravity reversed too, it is the same particle. */
static lofx_emitter_desc ball_on_a_curve(float sign) {
    lofx_emitter_desc emitter = thrown(at(3 * sign, -4 * sign, 0), LOFX_RESPONSE_BOUNCE);
    emitter.speed = (lofx_curve){only(5), 1, {{0, only(sign)}}};
    emitter.gravity.y = -10 * sign;
    emitter.collision.collider_count = 1;
    emitter.collision.colliders[0] = floor_plane;
    return emitter;
}

Test(collision, a_reversed_particle_bounces_and_slides_like_any_other) {
    for (int hz = 15; hz <= 240; hz *= 4) {
        int hits[2];
        lofx_vec3 places[2][3];
        for (int reversed = 0; reversed < 2; reversed++) {
            const lofx_emitter_desc emitter = ball_on_a_curve(reversed ? -1 : 1);
            rig_new_world(NULL);
            play(&emitter);
            hits[reversed] = 0;
            for (int i = 0; i < 3; i++) {
                lofx_event hit;
                hits[reversed] += count_events(0.4f * (float)(1 + i), hz, &hit);
                places[reversed][i] = rig.particles[0].position;
            }
        }
        cr_expect(hits[0] > 2 && hits[1] == hits[0], "%d hits for %d", hits[1], hits[0]);
        cr_expect_gt(places[1][0].y, -0.7f);
        for (int i = 0; i < 3; i++) {
            assert_place(places[1][i], places[0][i], 1e-4);
        }
    }
}
