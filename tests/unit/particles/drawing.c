/* Order, batches and limits in the draw list. */
#include "rig.h"

RIG_SUITE(drawing);

static const lofx_caps fallback = {.premultiplied = true, .depth = true};
static const lofx_caps shaders = {.shaders = true, .premultiplied = true, .depth = true};

Test(drawing, sorted_emitters_run_from_far_to_near) {
    lofx_emitter_desc emitter = burst_of(5000);
    emitter.shape = (lofx_shape){.type = LOFX_SHAPE_BOX, .size = {5, 5, 40}};
    emitter.sort = true;
    play(&emitter);
    run(0.1f, 10);
    const lofx_vertex *vertices = draw_quads()->vertices;
    for (size_t i = 1; i < 5000; i++) {
        assert_near(vertices[i * 4].position.z - vertices[i * 4 - 4].position.z, 0.1, 0.101);
        assert_near(vertices[i * 4].position.z, rig.particles[i].position.z, 0);
    }
}

Test(drawing, effects_run_from_far_to_near_for_each_camera) {
    const lofx_emitter_desc emitter = burst_of(1);
    lofx_effect *effect = effect_of(&emitter, 1);
    for (int i = 0; i < 100; i++) {
        lofx_play(rig.world, effect, at(0, 0, (float)(i * 37 % 100) / 20));
    }
    run(0.1f, 10);
    for (int i = 0; i < 100; i++) {
        assert_near(rig.particles[i].position.z, i / 20.0, 1e-6);
    }
    rig.camera = lofx_camera_perspective(400, 400, &(lofx_look_at){.eye = {0, 0, -10}});
    assert_near(draw_quads()->vertices[0].position.z, 4.95, 1e-6);
}

Test(drawing, alpha_and_additive_effects_share_one_command) {
    for (int i = 0; i < 60; i++) {
        lofx_emitter_desc emitter = burst_of(50);
        emitter.blend = i % 2 ? LOFX_PARTICLE_ADDITIVE : LOFX_PARTICLE_ALPHA;
        emitter.facing = (lofx_facing)(i % 4);
        play(&emitter);
    }
    run(0.1f, 10);
    int count = 0;
    cr_assert_eq(draw_for(shaders, &count)->as.sprites.count, 3000);
    cr_assert_eq(count, 1);
    cr_assert_eq(draw_for(fallback, &count)->state.depth, LOFX_DEPTH_TEST);
    cr_assert_eq(count, 1);
    const lofx_command *straight = draw_for((lofx_caps){0}, &count);
    cr_assert(straight[0].state.blend == LOFX_BLEND_ALPHA &&
              straight[1].state.blend == LOFX_BLEND_ADDITIVE);
    cr_assert_eq(straight[1].as.triangles.vertices->color.a, 255);
    cr_assert_eq(straight[1].state.depth, LOFX_DEPTH_OFF);
}

Test(drawing, a_hundred_thousand_quads_fit_16_bit_indices) {
    lofx_world_desc world = lofx_world_defaults();
    lofx_draw_list_desc desc = lofx_draw_list_defaults(fallback);
    lofx_emitter_desc emitter = burst_of(100000);
    emitter.capacity = world.max_particles = desc.max_quads = 100000;
    rig_new_world(&world);
    play(&emitter);
    lofx_world_update(rig.world, 0.1f);
    lofx_draw_list *list = lofx_draw_list_create(rig.ctx, &desc);
    lofx_world_draw(rig.world, &rig.camera, list);
    int count = 0;
    int indices = 0;
    for (const lofx_command *command = lofx_draw_list_get_commands(list, &count); count--;
         command++) {
        const lofx_triangles *quads = &command->as.triangles;
        cr_assert_eq(quads->indices[quads->index_count - 1], quads->vertex_count - 1);
        indices += quads->index_count;
    }
    cr_assert_eq(indices, 600000);
}

Test(drawing, a_full_list_drops_and_counts) {
    const lofx_emitter_desc emitter = burst_of(1000);
    play(&emitter);
    run(0.1f, 10);
    for (int i = 0; i < 2; i++) {
        lofx_draw_list_desc desc = lofx_draw_list_defaults(i ? shaders : fallback);
        desc.max_quads = 99;
        lofx_draw_list *list = lofx_draw_list_create(rig.ctx, &desc);
        lofx_world_draw(rig.world, &rig.camera, list);
        cr_assert_eq(lofx_draw_list_get_dropped(list), 901);
    }
}

Test(drawing, a_broken_camera_draws_nothing) {
    const lofx_emitter_desc emitter = burst_of(1);
    play(&emitter);
    run(0.1f, 10);
    const lofx_camera good = rig.camera;
    for (int i = 0; i < 3; i++) {
        int count = -1;
        rig.camera = good;
        rig.camera.height = i == 0 ? 0 : good.height;
        rig.camera.view[12] = i == 1 ? NAN : 0;
        rig.camera.view[0] = i == 2 ? 0 : 1;
        draw_for(fallback, &count);
        cr_assert_eq(count, 0);
    }
}

/* The last command has room for the end of the second emitter, but not for its start. */
Test(drawing, a_list_with_no_more_commands_fills_its_last) {
    lofx_world_desc world = lofx_world_defaults();
    world.max_particles = RIG_PARTICLES;
    rig_new_world(&world);
    const lofx_emitter_desc emitters[2] = {burst_of(16000), burst_of(1100)};
    lofx_play(rig.world, effect_of(emitters, 2), at(0, 0, 0));
    cr_assert_eq(run(0.1f, 60), 17100);
    for (int shaders = 0; shaders < 2; shaders++) {
        lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){.shaders = shaders});
        desc.max_quads = RIG_PARTICLES;
        desc.max_commands = 1;
        lofx_draw_list *list = lofx_draw_list_create(rig.ctx, &desc);
        lofx_world_draw(rig.world, &rig.camera, list);
        cr_expect_eq(lofx_draw_list_get_dropped(list), 1024);
    }
}
