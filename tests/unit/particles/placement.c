/* An instance's place, turn and scale reach all of its effect. */
#include "rig.h"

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
