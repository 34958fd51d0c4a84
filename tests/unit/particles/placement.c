/* An instance's place, turn and scale reach all of its effect. */
#include "rig.h"

#include <string.h>

RIG_SUITE(placement);

static lofx_quat about(lofx_vec3 axis, float degrees) {
    const float half = degrees * 3.14159265f / 360;
    return (lofx_quat){axis.x * sinf(half), axis.y * sinf(half), axis.z * sinf(half), cosf(half)};
}

static lofx_vec3 direction(lofx_vec3 from, lofx_vec3 to) {
    const float d = distance(from, to);
    return at((to.x - from.x) / d, (to.y - from.y) / d, (to.z - from.z) / d);
}

/* Where the right and the top of a sprite's picture point. */
typedef struct axes {
    lofx_vec3 right, top;
} axes;

static axes first_axes(void) {
    run(0.1f, 10);
    const lofx_vertex *v = draw_quads()->vertices;
    return (axes){direction(v[0].position, v[1].position), direction(v[0].position, v[3].position)};
}

static axes axes_when_turned(const lofx_emitter_desc *emitter, lofx_quat orientation) {
    lofx_play_desc desc = lofx_play_defaults();
    desc.orientation = orientation;
    const lofx_instance id = play_with(emitter, &desc);
    const axes found = first_axes();
    lofx_clear(rig.world, id);
    return found;
}

Test(placement, near_fade_scales) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.near_fade = 1.5f;
    const float depths[] = {0.7f, 0.1125f, 0.07f};
    const int alphas[] = {255, 128, 0};
    lofx_set_scale(rig.world, play(&emitter), 0.1f);
    run(0.1f, 10);
    for (int i = 0; i < 3; i++) {
        rig.camera = lofx_camera_perspective(400, 400, &(lofx_look_at){.eye = {0, 0, depths[i]}});
        assert_near(draw_quads()->vertices->color.a, alphas[i], 1);
    }
}

Test(placement, planar_sprites_turn_with_their_instance) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.planar = true;
    emitter.course.angle = only(90);
    for (int aligned = 0; aligned < 2; aligned++) {
        emitter.course.aligned = aligned;
        emitter.rotation = only(aligned ? 0 : 90);
        assert_place(axes_when_turned(&emitter, about(at(0, 0, 1), 0)).right, at(0, 1, 0), 1e-3);
        const axes turned = axes_when_turned(&emitter, about(at(0, 0, 1), 90));
        assert_place(turned.right, at(-1, 0, 0), 1e-3);
        assert_place(turned.top, at(0, -1, 0), 1e-3);
    }
    emitter = burst_of(1);
    assert_place(axes_when_turned(&emitter, about(at(0, 0, 1), 90)).right, at(1, 0, 0), 1e-5);
}

Test(placement, an_aligned_sprite_points_along_its_course_in_any_2d_view) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.planar = emitter.course.aligned = true;
    emitter.course.speed.value = only(10);
    emitter.course.angle = only(25);
    const lofx_camera cameras[] = {
        rig.camera, lofx_camera_pixels(400, 400),
        lofx_camera_perspective(400, 400, &(lofx_look_at){.eye = {0, 0, -10}})};
    for (int i = 0; i < 6; i++) {
        lofx_world_desc desc = lofx_world_defaults();
        desc.up.y = i % 2 ? -1 : 1;
        rig_new_world(&desc);
        rig.camera = cameras[i / 2];
        const axes found = axes_when_turned(&emitter, about(at(0, 0, 1), 50));
        assert_place(found.right, direction(at(0, 0, 0), rig.particles[0].velocity), 1e-3);
    }
}

Test(placement, a_planar_sprite_is_upright_in_pixels_whichever_way_is_up) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.planar = true;
    rig.camera = lofx_camera_pixels(400, 400);
    for (int i = 0; i < 2; i++) {
        lofx_world_desc desc = lofx_world_defaults();
        desc.up.y = i ? -1 : 1;
        rig_new_world(&desc);
        assert_place(axes_when_turned(&emitter, about(at(0, 0, 1), 0)).top, at(0, -1, 0), 1e-5);
        assert_place(axes_when_turned(&emitter, about(at(0, 0, 1), 90)).top, at(1, 0, 0), 1e-5);
    }
}

Test(placement, flat_sprites_stand_upright_on_every_wall) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.facing = LOFX_FACING_FLAT;
    for (int i = 0; i < 32; i++) {
        const bool z_up = i >= 16;
        const float c = cosf((float)i * 0.3926991f);
        const float s = sinf((float)i * 0.3926991f);
        lofx_world_desc desc = lofx_world_defaults();
        desc.up = z_up ? at(0, 0, 1) : at(0, 1, 0);
        rig_new_world(&desc);
        const lofx_vec3 normal = z_up ? at(c, s, 0) : at(s, 0, c);
        const axes stood = axes_when_turned(&emitter, lofx_aim(rig.world, normal));
        assert_place(stood.top, desc.up, 1e-4);
        assert_place(stood.right, z_up ? at(-s, c, 0) : at(c, 0, -s), 1e-4);

        lofx_emitter_desc standing = emitter;
        standing.axis = at(s, 0, c);
        assert_place(axes_when_turned(&standing, about(desc.up, 0)).top, desc.up, 1e-4);
    }
}

/* One particle that flies from the origin at a plane, 1 m away, and dies there after 0.05 s. */
static lofx_emitter_desc shot_at(lofx_vec3 normal) {
    lofx_emitter_desc shot = burst_of(1);
    shot.direction = at(-normal.x, -normal.y, -normal.z);
    shot.speed.value = only(20);
    shot.collision.response = LOFX_RESPONSE_DIE;
    shot.collision.collider_count = 1;
    shot.collision.colliders[0] = (lofx_collider){LOFX_COLLIDER_PLANE, shot.direction, normal, 0};
    return shot;
}

static lofx_emitter_desc splat_of(lofx_facing facing) {
    lofx_emitter_desc splat = burst_of(1);
    strcpy(splat.name, "splat");
    splat.facing = facing;
    return splat;
}

static axes axes_of_splat(lofx_emitter_desc shot, lofx_emitter_desc splat, bool is_sub_effect,
                          const lofx_play_desc *desc) {
    if (is_sub_effect) {
        shot.on_hit.effect = effect_of(&splat, 1);
    } else {
        memcpy(shot.on_hit.emitter, splat.name, sizeof splat.name);
    }
    splat.burst_count = 0;
    rig_new_world(NULL);
    lofx_play_with(rig.world, effect_of((lofx_emitter_desc[]){shot, splat}, 2), desc);
    return first_axes();
}

Test(placement, a_sub_emitter_stands_on_what_was_hit_as_a_sub_effect_does) {
    for (int i = 0; i < 200; i++) {
        const float y = (float)(i % 7 - 3) / 3;
        const float around = (float)i * 0.7f;
        const lofx_vec3 normal =
            at(cosf(around) * sqrtf(1 - y * y), y, sinf(around) * sqrtf(1 - y * y));
        lofx_emitter_desc splat = splat_of(i % 5 ? LOFX_FACING_FLAT : LOFX_FACING_AXIS);
        splat.rotation = only(i % 2 ? 30 : 0);
        splat.space = i % 3 ? LOFX_SPACE_WORLD : LOFX_SPACE_LOCAL;
        lofx_play_desc desc = lofx_play_defaults();
        desc.mirror = (uint32_t)(i / 7 % 8);
        const axes right = axes_of_splat(shot_at(normal), splat, true, &desc);
        const axes got = axes_of_splat(shot_at(normal), splat, false, &desc);
        /* On a slope the twist toward uphill magnifies the rounding of the normal. */
        const double tolerance = fabsf(y) > 0.5f && fabsf(y) < 1 ? 0.03 : 0.005;
        assert_place(got.top, right.top, tolerance);
        if (splat.facing == LOFX_FACING_FLAT) {
            assert_place(got.right, right.right, tolerance);
        }
    }
}

/* The normal of the quad whose corners begin at `v`. */
static lofx_vec3 normal_of(const lofx_vertex *v) {
    const lofx_vec3 a = direction(v[0].position, v[1].position);
    const lofx_vec3 b = direction(v[0].position, v[3].position);
    return at(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

Test(placement, splats_keep_to_their_own_surfaces_while_the_hose_turns) {
    lofx_emitter_desc emitters[] = {stream_of(300, 2), splat_of(LOFX_FACING_FLAT)};
    emitters[0].spread = only(180);
    emitters[0].speed.value = only(30);
    emitters[0].collision.response = LOFX_RESPONSE_DIE;
    emitters[0].collision.collider_count = 0;
    emitters[0].lifetime = only(0.1f);
    strcpy(emitters[0].on_hit.emitter, "splat");
    emitters[1].burst_count = 0;
    const lofx_collider room[] = {{LOFX_COLLIDER_PLANE, {0, -1, 0}, {0, 1, 0}, 0},
                                  {LOFX_COLLIDER_PLANE, {-1, 0, 0}, {1, 0, 0}, 0}};
    lofx_world_set_colliders(rig.world, room, 2);
    const lofx_instance hose = lofx_play(rig.world, effect_of(emitters, 2), at(0, 0, 0));
    for (int i = 0; i < 10; i++) {
        run(0.1f, 60);
        lofx_turn(rig.world, hose, about(at(0.6f, 0, 0.8f), 13.0f * (float)i));
    }
    lofx_stop(rig.world, hose);
    const int count = run(0.2f, 60);
    const lofx_vertex *v = draw_quads()->vertices;
    int on_floor = 0;
    for (int i = 0; i < count; i++, v += 4) {
        const bool is_floor = rig.particles[i].position.y < -0.9999f;
        assert_place(normal_of(v), room[!is_floor].normal, 1e-3);
        on_floor += is_floor;
    }
    cr_assert(on_floor > 40 && count - on_floor > 40, "%d of %d", on_floor, count);

    int commands = 0;
    const lofx_command *command = draw_for((lofx_caps){.shaders = true}, &commands);
    cr_assert(commands == 1 && command->type == LOFX_COMMAND_SPRITES);
    cr_assert_not(command->as.sprites.one_form);
}

Test(placement, flat_sprites_keep_a_twist_that_the_game_gives) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.facing = LOFX_FACING_FLAT;
    assert_place(axes_when_turned(&emitter, about(at(0, 1, 0), 0)).top, at(0, 0, -1), 1e-5);
    assert_place(axes_when_turned(&emitter, about(at(0, 1, 0), 90)).top, at(-1, 0, 0), 1e-5);
    assert_place(axes_when_turned(&emitter, (lofx_quat){0.5f, 0.5f, 0.5f, 0.5f}).top, at(-1, 0, 0),
                 1e-5);
}

Test(placement, flat_sprites_that_are_not_lifted_bias_their_batch) {
    lofx_emitter_desc emitters[] = {burst_of(1), burst_of(1), burst_of(1)};
    emitters[1].facing = LOFX_FACING_FLAT;
    for (int touches = 0; touches < 2; touches++) {
        emitters[1].shape.offset.y = touches ? 0 : 0.01f;
        lofx_play(rig.world, effect_of(emitters, 3), at(0, 0, 0));
        run(0.1f, 10);
        int count = 0;
        const lofx_command *batch = draw_for((lofx_caps){.depth = true}, &count);
        cr_assert_eq(count, 1);
        cr_assert_eq(batch->state.depth_bias, (float)touches);
    }
}

static void level_ground(void *user, const lofx_ground_query *query) {
    const lofx_vec3 *place = user;
    for (int i = 0; i < query->count; i++) {
        query->height[i] = fabsf(query->x[i] - place->x) < 10 ? place->y : -INFINITY;
    }
}

/* It slides on its own plane, the world's plane, the world's sphere or the game's ground. */
static float slid_at(lofx_vec3 place, int surface, int hz) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.direction = at(1, 0, 0);
    emitter.speed.value = only(0.2f);
    emitter.gravity = at(0, surface == 2 ? 0 : -10, 0);
    emitter.collision.response = LOFX_RESPONSE_BOUNCE;
    emitter.collision.bounce = emitter.collision.friction = emitter.collision.radius = 0;
    emitter.collision.collider_count = surface == 0;
    emitter.collision.colliders[0].normal = at(0, 1, 0);
    lofx_world_desc world = lofx_world_defaults();
    world.ground = (lofx_ground){surface == 3 ? level_ground : NULL, &place};
    rig_new_world(&world);
    const lofx_collider colliders[] = {
        {LOFX_COLLIDER_PLANE, place, {0, 1, 0}, 0},
        {LOFX_COLLIDER_SPHERE, {place.x + 1.5f, place.y, place.z}, {0, 1, 0}, 1}};
    lofx_world_set_colliders(rig.world, &colliders[surface == 2], surface == 1 || surface == 2);
    lofx_play_desc desc = lofx_play_defaults();
    desc.position = place;
    play_with(&emitter, &desc);
    cr_assert_eq(run(5, hz), 1);
    assert_near(rig.particles->position.y, place.y, 0.01);
    return rig.particles->position.x - place.x;
}

Test(placement, a_slow_particle_moves_as_far_at_100_km) {
    for (int surface = 0; surface < 4; surface++) {
        for (int hz = 60; hz <= 240; hz *= 4) {
            assert_near(slid_at(at(30000, 0, 0), surface, hz), surface == 2 ? 0.5 : 1, 0.005);
            assert_near(slid_at(at(-1e5f, 3e4f, 1e5f), surface, hz), surface == 2 ? 0.5 : 1, 0.005);
        }
    }
}

static lofx_emitter_desc creeping(float rate, float lifetime) {
    lofx_emitter_desc emitter = stream_of(rate, lifetime);
    emitter.speed.value = only(0.2f);
    emitter.drag = (lofx_range){0, 1e-6f}; /* so that it is moved in every step */
    return emitter;
}

Test(placement, so_does_one_whose_effect_has_travelled_or_jumped_there) {
    for (int i = 0; i < 4; i++) {
        lofx_emitter_desc emitter = creeping(10, 2);
        emitter.space = i % 2 ? LOFX_SPACE_LOCAL : LOFX_SPACE_WORLD;
        rig_new_world(NULL);
        const lofx_instance id = play(&emitter);
        for (int leg = 1; leg <= 100; leg++) {
            lofx_move(rig.world, id,
                      at(0, i < 2 ? 300.0f * (float)leg : (float)(leg == 100) * 3e4f, 0));
            run(0.05f, 20);
        }
        cr_assert_gt(run(5, 240), 0);
        assert_near(rig.particles->position.y - 30000, 0.2 * rig.particles->age, 0.002);
    }
}

Test(placement, particles_are_unharmed_when_their_effect_is_parked_far_away) {
    const lofx_emitter_desc emitter = creeping(10, 2);
    const lofx_instance id = play(&emitter);
    run(0.5f, 60);
    lofx_teleport(rig.world, id, at(0, -1e9f, 0));
    run(1, 60);
    assert_near(rig.particles->position.y, 0.2 * rig.particles->age, 1e-4);
}

Test(placement, hits_far_away_are_reported_in_the_world) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.tracer.speed = 100;
    emitter.on_hit.event = true;
    const lofx_vec3 target = {30004.1f, 2, -1e5f};
    lofx_fire(rig.world, effect_of(&emitter, 1), at(30000, 0, -1e5f), target);
    run(0.1f, 10);
    lofx_event event;
    cr_assert(lofx_world_poll(rig.world, &event));
    assert_place(event.position, target, 0);
    assert_place(rig.particles->position, target, 0);
}

Test(placement, a_shift_does_not_change_a_path_through_turbulence) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.turbulence.strength = 5;
    run_anew(&emitter, 2, 60);
    const lofx_particle unshifted = rig.particles[0];
    run_anew(&emitter, 1, 60);
    lofx_world_shift(rig.world, at(1000.3f, 0, -77.7f));
    run(1, 60);
    cr_assert_gt(length(unshifted.position), 0.3f);
    assert_place(rig.particles->velocity, unshifted.velocity, 0);
    assert_near(rig.particles->position.x - 1000.3f, unshifted.position.x, 1e-4);
}

Test(placement, a_flip_mirrors_the_path_and_the_picture) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.planar = true;
    emitter.direction = at(3, 4, 0);
    emitter.speed.value = only(50);
    emitter.space = LOFX_SPACE_LOCAL;
    const lofx_instance id = play(&emitter);
    run(0.1f, 10);
    lofx_pause(rig.world, id, true);
    lofx_set_mirror(rig.world, id, LOFX_MIRROR_X);
    assert_place(first_axes().right, at(-1, 0, 0), 1e-4);
    assert_place(rig.particles->position, at(-3, 4, 0), 1e-4);
    lofx_set_scale(rig.world, id, -2);
    assert_place(first_axes().top, at(0, -1, 0), 1e-4);
    assert_place(rig.particles->position, at(6, -8, 0), 1e-4);
    assert_near(rig.particles->size, 0.2, 1e-6);
}

Test(placement, a_sub_effect_is_mirrored_with_its_parent) {
    lofx_emitter_desc child = burst_of(1);
    child.shape.offset = at(1, 2, 3);
    lofx_emitter_desc parent = burst_of(1);
    parent.lifetime = only(0.01f);
    parent.on_death.effect = effect_of(&child, 1);
    lofx_play_desc desc = lofx_play_defaults();
    desc.scale = -1;
    desc.mirror = LOFX_MIRROR_Z;
    play_with(&parent, &desc);
    cr_assert_eq(run(0.1f, 10), 1);
    assert_place(rig.particles->position, at(-1, -2, 3), 1e-5);
}

Test(placement, rounding_does_not_push_a_particle_from_the_center_of_a_radial_force) {
    lofx_emitter_desc emitter = stream_of(100, 2);
    emitter.space = LOFX_SPACE_LOCAL;
    emitter.shape.offset = at(0.3f, 0.7f, 0.1f);
    emitter.radial_acceleration = only(10);
    lofx_play_desc desc = lofx_play_defaults();
    desc.position = at(0.1f, 2.3f, -4.7f);
    desc.orientation = about(at(0.6f, 0, 0.8f), 40);
    play_with(&emitter, &desc);
    cr_assert_eq(run(1, 60), 100);
    for (int i = 0; i < rig.count; i++) {
        assert_place(rig.particles[i].velocity, at(0, 0, 0), 0);
    }
}
