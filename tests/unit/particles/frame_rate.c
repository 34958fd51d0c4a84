/* Forces, bounces and rest, at frame rates from 15 to 240 Hz. */
#include "rig.h"

RIG_SUITE(frame_rate);

static double mean_radius(void) {
    double sum = 0;
    for (int i = 0; i < rig.count; i++) {
        sum += hypotf(rig.particles[i].position.x, rig.particles[i].position.z);
    }
    return sum / rig.count;
}

static double radius_after(const lofx_emitter_desc *emitter, float prewarm, int hz, bool unseen) {
    const lofx_camera away =
        lofx_camera_perspective(400, 400, &(lofx_look_at){{0, 0, 60}, {0, 0, 70}});
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitter;
    desc.emitter_count = 1;
    desc.prewarm = prewarm;
    rig_new_world(NULL);
    lofx_world_set_viewers(rig.world, &away, unseen);
    lofx_play(rig.world, lofx_effect_create(rig.ctx, &desc), at(0, 0, 0));
    run(prewarm > 0 ? 0 : 4, hz);
    return mean_radius();
}

Test(frame_rate, orbits_keep_their_radius_at_any_rate_prewarmed_and_unseen) {
    for (int way = 0; way < 4; way++) {
        lofx_emitter_desc emitter = stream_of(300, 3);
        emitter.shape.type = LOFX_SHAPE_RING;
        emitter.shape.radius = 0.5f;
        emitter.speed.value = only(1);
        emitter.drag = only(way < 2 ? 2 : 0.5f);
        if (way < 2) {
            emitter.vortex.strength = way ? 20 : 6;
            emitter.vortex.pull = way ? 200 : 25;
        } else if (way == 2) {
            emitter.attractor.strength = 25;
        } else {
            emitter.radial_acceleration = only(-25);
            emitter.tangential_acceleration = only(2);
        }
        const double right = radius_after(&emitter, 0, 1920, false);
        for (int hz = 15; hz <= 240; hz *= 2) {
            assert_near(radius_after(&emitter, 0, hz, false), right, 0.05 * right);
        }
        assert_near(radius_after(&emitter, 60, 60, false), right, 0.05 * right);
        assert_near(radius_after(&emitter, 0, 60, true), right, 0.05 * right);
    }
}

static void level_ground(void *user, const lofx_ground_query *query) {
    (void)user;
    memset(query->height, 0, (size_t)query->count * sizeof(float));
}

static lofx_emitter_desc dropped_from(float height, float bounce, float friction) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.lifetime = only(100);
    emitter.shape.offset.y = height;
    emitter.gravity.y = -10;
    emitter.collision.response = LOFX_RESPONSE_BOUNCE;
    emitter.collision.bounce = bounce;
    emitter.collision.friction = friction;
    emitter.collision.collider_count = 1;
    return emitter;
}

Test(frame_rate, a_perfect_bounce_keeps_its_height_on_every_surface) {
    enum { PLANE, SPHERE, GROUND, BETWEEN_WALLS, SURFACES };
    const int rates[] = {15, 24, 30, 60, 144, 240};
    for (int i = 0; i < 6 * SURFACES; i++) {
        lofx_emitter_desc emitter = dropped_from(2, 1, 0);
        lofx_collider *colliders = emitter.collision.colliders;
        lofx_world_desc world = lofx_world_defaults();
        if (i / 6 == SPHERE) {
            colliders[0] = (lofx_collider){LOFX_COLLIDER_SPHERE, {0, -1, 0}, {0, 1, 0}, 1};
        } else if (i / 6 == GROUND) {
            world.ground.query = level_ground;
            emitter.collision.collider_count = 0;
        } else if (i / 6 == BETWEEN_WALLS) {
            colliders[2] = colliders[0];
            colliders[0] = (lofx_collider){.position = {1, 0, 0}, .normal = {-1, 0, 0}};
            colliders[1] = (lofx_collider){.position = {-1, 0, 0}, .normal = {1, 0, 0}};
            emitter.collision.collider_count = 3;
            emitter.direction = at(1, 0, 0);
            emitter.speed.value = only(7.05f);
        }
        rig_new_world(&world);
        play(&emitter);
        run(20, rates[i % 6]);
        const lofx_particle *p = &rig.particles[0];
        const double since_peak = remainder(20, 2 * sqrt(0.4));
        assert_near(p->position.y + p->velocity.y * p->velocity.y / 20, 2, 0.002);
        assert_near(p->position.y, 2 - 5 * since_peak * since_peak, 0.02);
        assert_near(p->position.x, i / 6 == BETWEEN_WALLS ? 1 : 0, 0.01);
    }
}

Test(frame_rate, a_throw_under_drag_hits_as_often_and_comes_to_rest_in_one_place) {
    lofx_emitter_desc emitter = dropped_from(2, 0.55f, 0.1f);
    emitter.direction = at(1, 0, 0);
    emitter.speed.value = only(8);
    emitter.drag = only(0.5f);
    emitter.on_hit.emitter[0] = 'b';
    lofx_emitter_desc emitters[2] = {emitter, stream_of(0, 100)};
    emitters[1].name[0] = 'b';
    lofx_particle right[8];
    for (int hz = 960; hz >= 15; hz /= 2) {
        rig_new_world(NULL);
        lofx_play(rig.world, effect_of(emitters, 2), at(0, 0, 0));
        cr_assert_eq(run(6, hz), 6, "%d at %d Hz", rig.count, hz);
        for (int i = 0; i < rig.count; i++) {
            right[i] = hz == 960 ? rig.particles[i] : right[i];
            assert_place(rig.particles[i].position, right[i].position, 0.02);
            assert_near(rig.particles[i].age, right[i].age, 0.005);
            assert_place(rig.particles[i].velocity, at(0, 0, 0), 0);
        }
    }
}

Test(frame_rate, friction_holds_a_particle_on_a_slope_or_lets_it_slide_by_coulombs_law) {
    for (int i = 0; i < 10; i++) {
        const float friction = i % 2 ? 0.8f : 0.5f;
        lofx_emitter_desc emitter = dropped_from(0, 0.5f, friction);
        emitter.collision.colliders[0].normal = at(0.6f, 0.8f, 0);
        run_anew(&emitter, 2, 15 << i / 2);
        const float slid = fmaxf(6 - 8 * friction, 0) * 2;
        assert_place(rig.particles[0].position, at(0.8f * slid, -0.6f * slid, 0),
                     1e-5 + 2e-3 * slid);
    }
}

static double drawn_angle(void) {
    const lofx_vertex *corners = draw_quads()->vertices;
    return atan2f(corners[1].position.y - corners[0].position.y,
                  corners[1].position.x - corners[0].position.x) *
           57.29578;
}

Test(frame_rate, what_friction_has_stopped_spins_no_more) {
    for (int i = 0; i < 15; i++) {
        const float friction = i % 3 ? 0.5f : 0;
        const float speed = i % 3 == 2 ? 2.6f : 0;
        lofx_emitter_desc emitter = dropped_from(0, 0.5f, friction);
        emitter.direction = at(1, 0, 0);
        emitter.speed.value = only(speed);
        run_anew(&emitter, 1, 60);
        const double unturned = drawn_angle();
        emitter.spin.value = only(90);
        run_anew(&emitter, 0, 60);
        for (int second = 1; second <= 3; second++) {
            run(1, 15 << i / 3);
            const double spun_for = friction > 0 ? speed / 5.0 : second;
            assert_near(remainder(drawn_angle() - unturned - 90 * spun_for, 360), 0, 0.3);
        }
    }
}

Test(frame_rate, a_death_sets_things_off_where_it_happens_and_nothing_hits_after_it) {
    for (int hz = 15; hz <= 240; hz *= 2) {
        lofx_emitter_desc emitters[2] = {dropped_from(2, 1, 0), stream_of(0, 10)};
        emitters[0].lifetime = only(0.61f); /* it would land at 0.63 */
        emitters[0].on_death.emitter[0] = emitters[0].on_hit.emitter[0] = emitters[1].name[0] = 'b';
        rig_new_world(NULL);
        lofx_play(rig.world, effect_of(emitters, 2), at(0, 0, 0));
        cr_assert_eq(run(1, hz), 1);
        assert_place(rig.particles[0].position, at(0, 2 - 5 * 0.61f * 0.61f, 0), 1e-4);
        assert_near(rig.particles[0].age, 0.39, 1e-4);
    }
}

Test(frame_rate, a_particle_launched_from_a_deadly_surface_lives_until_it_returns) {
    for (int hz = 15; hz <= 240; hz *= 2) {
        lofx_emitter_desc emitter = dropped_from(0, 0, 0);
        emitter.collision.response = LOFX_RESPONSE_DIE;
        emitter.collision.radius = 0.05f;
        emitter.speed.value = only(4.5f);
        cr_assert_eq(run_anew(&emitter, 0.8f, hz), 1);
        cr_assert_eq(run(0.2f, hz), 0);
    }
}

Test(frame_rate, a_jump_in_a_speed_curve_counts_at_its_own_time) {
    for (int hz = 15; hz <= 240; hz *= 2) {
        lofx_emitter_desc emitter = burst_of(1);
        emitter.lifetime = only(2);
        emitter.speed = (lofx_curve){only(10), 2, {{0.11f, only(1)}, {0.11f, only(0)}}};
        run_anew(&emitter, 1, hz);
        assert_near(rig.particles[0].position.y, 2.2, 1e-3);
    }
}
