/* What a game does to the water, and asks of it. */
#include "rig.h"

WaterSuite(touch);

Test(touch, a_drop_dents_by_its_depth_and_keeps_the_volume) {
    lofx_water *water = make(NULL);
    lofx_water_drop(water, v3(1, 5, -2), 0.6f, 0.1f);
    cr_expect_float_eq(height_at(water, 1, -2), -0.1f, 0.004f);
    cr_expect_gt(height_at(water, 1.55f, -2), 0.005f);
    lofx_water_drop(water, v3(-4, 0, 4.1f), 0.6f, 0.1f);
    cr_expect_float_eq(volume(water), 0, 1e-8);
}

Test(touch, a_swimmer_has_a_bow_wave_and_a_wake_at_the_mach_angle) {
    lofx_water_desc desc = lossless(192);
    desc.wave_speed = 1;
    lofx_water *water = make(&desc);
    for (int i = 0; i < 250; i++) {
        const float x = -3 + 0.02f * (float)i;
        lofx_water_swim(water, v3(x, 0, 0), v3(x + 0.02f, 0, 0), 0.3f, 0.05f);
        lofx_water_update(water, 0.01f);
    }
    cr_expect_gt(height_at(water, 2.05f, 0), 0.02f);
    cr_expect_lt(height_at(water, 1.6f, 0), -0.005f);
    cr_expect_float_eq(height_at(water, 2.8f, 0), 0, 1e-5);

    /* At twice the wave speed, the wake's arms spread at 30 degrees. */
    float arm = 0;
    for (int i = 0; i < 300; i++) {
        const float z = 0.01f * (float)i;
        arm = height_at(water, -0.5f, z) > height_at(water, -0.5f, arm) ? z : arm;
    }
    cr_expect_float_eq(arm, 2.5f * tanf(LOFX_PI / 6), 0.15f, "%g", arm);
}

/* In drafts, over a crossing of the default pool. */
static float deepest_trough(float mach, float radius, float draft, int hz) {
    lofx_water *water = make(NULL);
    const float stride = mach * water->desc.wave_speed / (float)hz;
    float lowest = 0;
    for (int frame = 0; (float)frame * stride < 6; frame++) {
        const float x = -3 + (float)frame * stride;
        lofx_water_swim(water, v3(x, 0, 0), v3(x + stride, 0, 0), radius, draft);
        lofx_water_update(water, 1 / (float)hz);
        for (int i = 0; i < 100; i++) {
            lowest = fminf(lowest, height_at(water, x - 1.5f + 0.02f * (float)i, 0));
        }
    }
    lofx_water_destroy(water);
    return -lowest / draft;
}

Test(touch, a_swimmer_digs_no_deeper_than_its_draft_at_any_speed) {
    const float machs[] = {0.5f, 0.8f, 0.9f, 1, 1.1f, 1.3f, 2};
    for (int i = 0; i < 7 * 3 * 2; i++) {
        const float radius = i < 21 ? 0.25f : 0.6f;
        const int hz = 15 << 2 * (i / 7 % 3);
        const float trough = deepest_trough(machs[i % 7], radius, 0.15f, hz);
        cr_expect(trough <= 1.2f && trough > 0.1f,
                  "%g drafts at %g times the wave speed, radius %g, %d Hz", trough, machs[i % 7],
                  radius, hz);
    }
}

Test(touch, a_swimmer_conserves_volume_through_walls_and_off_the_rim) {
    const lofx_water_desc desc = lossless(64);
    lofx_water *water = make(&desc);
    add_wall(water, 1, 2);
    const double displaced = 0.1 * 0.6 * 0.6 * LOFX_PI / 4;
    lofx_vec3 at = {4.5f, 0, 0};
    for (int i = 1; i < 1500; i++) {
        const lofx_vec3 next = {4.5f * cosf(0.01f * (float)i), 0, 4.2f * sinf(0.023f * (float)i)};
        lofx_water_swim(water, at, next, 0.6f, 0.1f);
        lofx_water_update(water, 1.0f / 60);
        at = next;
        cr_assert_float_eq(volume(water), 0, displaced / 1000, "%g", volume(water));
    }
    cr_expect_gt(peak(water), 0.02f);
}

Test(touch, the_normal_is_that_of_the_heights) {
    lofx_water_desc desc = lossless(256);
    desc.swell_height = 0.05f;
    lofx_water *water = make(&desc);
    lofx_water_drop(water, v3(0, 0, 0), 1.5f, 0.3f);
    run(water, 0.5f);
    for (uint32_t i = 0; i < 200; i++) {
        const lofx_vec3 p = v3_scale(random_place(i), 0.8f);
        const lofx_vec3 expected = v3_unit_or(
            v3(height_at(water, p.x - 0.03f, p.z) - height_at(water, p.x + 0.03f, p.z), 0.06f,
               height_at(water, p.x, p.z - 0.03f) - height_at(water, p.x, p.z + 0.03f)),
            p);
        cr_assert_lt(v3_length(v3_sub(lofx_water_at(water, p).normal, expected)), 0.002f);
    }
}

Test(touch, any_up_axis_and_place_give_the_same_water) {
    lofx_water_desc desc = lossless(64);
    desc.length = 4;
    lofx_water *plain = make(&desc);
    desc.center = v3(10, 20, 30);
    desc.up = v3(0, 0, 2);
    desc.across = v3(0, 1, 0.5f);
    lofx_water *turned = make(&desc);
    lofx_water_drop(plain, v3(2, 0, 1), 0.6f, 0.2f);
    lofx_water_drop(turned, v3(11, 22, 0), 0.6f, 0.2f);
    run(plain, 0.7f);
    run(turned, 0.7f);
    const lofx_water_point a = lofx_water_at(plain, v3(2.5f, 0, 0.5f));
    const lofx_water_point b = lofx_water_at(turned, v3(10.5f, 22.5f, -7));
    cr_expect(a.wet && b.wet && fabsf(a.height) > 0.005f);
    cr_expect_float_eq(b.height, 30 + a.height, 1e-5);
    cr_expect_lt(v3_length(v3_sub(b.normal, v3(a.normal.z, a.normal.x, a.normal.y))), 1e-4f);
    cr_expect_not(lofx_water_at(turned, v3(12.5f, 20, 30)).wet);
}

static lofx_effect *falling_drop(void) {
    lofx_emitter_desc drop = lofx_emitter_defaults();
    drop.burst_count = 1;
    drop.bursts[0].count = (lofx_range){1, 1};
    drop.direction = v3(0, -1, 0);
    drop.speed.value = (lofx_range){5, 5};
    drop.collision.response = LOFX_RESPONSE_DIE;
    drop.on_hit.event = drop.on_death.event = true;
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &drop;
    desc.emitter_count = 1;
    return lofx_effect_create(ctx, &desc);
}

Test(touch, particles_hit_the_surface_and_ripple_it) {
    lofx_water_desc desc = lofx_water_defaults();
    desc.center.y = 1;
    lofx_water *water = make(&desc);
    add_wall(water, -3, -2);
    lofx_world_desc world_desc = lofx_world_defaults();
    world_desc.ground = lofx_water_get_ground(water);
    lofx_world *world = lofx_world_create(ctx, &world_desc);
    const lofx_collider ball = {LOFX_COLLIDER_SPHERE, {0, 2, -3}, .radius = 0.3f};
    lofx_world_set_colliders(world, &ball, 1);
    /* Over the water, the wall, the ball, and nothing. */
    static const lofx_vec3 starts[] = {{1, 3, 2}, {-2.5f, 3, 0}, {0, 3, -3}, {5, 3, 0}};
    for (int i = 0; i < LOFX_COUNT(starts); i++) {
        lofx_play(world, falling_drop(), starts[i]);
    }
    int splashes = 0;
    for (int frame = 0; frame < 60; frame++) {
        lofx_world_update(world, 1.0f / 60);
        for (lofx_event event; lofx_world_poll(world, &event);) {
            if (lofx_water_hit(water, &event)) {
                splashes++;
                cr_expect_lt(v3_length(v3_sub(event.position, v3(1, 1, 2))), 1e-3f);
            }
        }
    }
    cr_expect_eq(splashes, 1);
    cr_expect_lt(height_at(water, 1, 2), 0.99f);
}

Test(touch, its_ground_leaves_higher_ground_alone) {
    const lofx_ground ground = lofx_water_get_ground(make(NULL));
    const float x[3] = {0, 0, 9};
    const float zeros[3] = {0};
    float height[3] = {-1, 2, -1};
    float normal[3][3] = {{1, 1, 1}};
    ground.query(ground.user,
                 &(lofx_ground_query){3, x, zeros, zeros, height, normal[0], normal[1], normal[2]});
    cr_expect(height[0] == 0 && height[1] == 2 && height[2] == -1);
    cr_expect(normal[1][0] == 1 && normal[0][1] == 1 && normal[0][2] == 1);
}

Test(touch, every_corner_can_be_asked_for) {
    lofx_water *water = make(NULL);
    lofx_water_drop(water, v3(4, 0, 4), 1, 0.1f);
    cr_expect(lofx_water_at(water, v3(4, 0, 4)).wet && lofx_water_at(water, v3(-4, 0, -4)).wet);
    cr_expect_lt(height_at(water, 4, 4), -0.05f);
}
