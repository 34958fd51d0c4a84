/* The commands that each method writes, for each kind of renderer. */
#include "rig.h"

RIG_SUITE(drawing);

enum { LAMPS = 20 };

/* A camera that stands in one pool of a row, with a level headlamp beside it. */
static void stand_in_a_street(void) {
    lofx_lamp lamps[LAMPS];
    for (int i = 0; i < LAMPS; i++) {
        lamps[i] = rig.lamp;
        lamps[i].position.z = -6 * (float)i;
    }
    lamps[LAMPS - 1] = (lofx_lamp){{1, 1, 0}, {0, 0, -1}, {1, 1, 1, 1}, 30, 0.3f, .reach = 5};
    rig.desc.max_lamps = LAMPS;
    rig_create();
    cr_assert_eq(lofx_snow_shadows_set_light(rig.shadows, &rig.sky, lamps, LAMPS), LOFX_OK);
    lofx_snow_shadows_set_wind(rig.shadows, at(1e9f, 0, -1e9f));
    lofx_snow_shadows_update(rig.shadows, 1.23f);
    rig.camera = lofx_camera_perspective(
        640, 360, &(lofx_look_at){.eye = {0, 0.5f, 0}, .target = {0, 0, -3}, .fov = 70});
}

static void check_triangles(const lofx_triangles *triangles) {
    bool sound = triangles->index_count > 0;
    for (int i = 0; sound && i < triangles->index_count; i++) {
        const int index = triangles->indices[i];
        const lofx_uv uv = triangles->uvs[index];
        sound = index < triangles->vertex_count &&
                isfinite(length(triangles->vertices[index].position)) && uv.u >= 0 && uv.u <= 1 &&
                uv.v >= 0 && uv.v <= 1;
    }
    cr_assert(sound);
}

static void check_command(const lofx_command *command, lofx_caps caps) {
    const lofx_draw_state *state = &command->state;
    if (state->target) {
        cr_assert(caps.targets && command->stage == LOFX_STAGE_PREPARE);
    } else {
        cr_assert_eq(command->stage, LOFX_STAGE_GROUND);
        cr_assert_eq(state->blend, LOFX_BLEND_MULTIPLY);
        cr_assert_eq(state->depth, caps.depth ? LOFX_DEPTH_TEST : LOFX_DEPTH_OFF);
    }
    cr_assert(caps.premultiplied || state->blend != LOFX_BLEND_PREMULTIPLIED);
    cr_assert(caps.shaders || (!state->shading.program && command->type != LOFX_COMMAND_SPRITES));
    if (command->type == LOFX_COMMAND_TRIANGLES && !state->shading.program) {
        check_triangles(&command->as.triangles);
    }
}

Test(drawing, many_lamps_keep_to_what_the_renderer_can_run) {
    const lofx_caps straight = {.targets = true, .scratch = true, .max_texture_size = 256};
    const lofx_caps renderers[] = {plain_caps, straight, fixed_caps, shader_caps};
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        stand_in_a_street();
        for (int i = 0; i < 4; i++) {
            int count;
            const lofx_command *commands = draw_for(renderers[i], &count);
            cr_expect_geq(count, LAMPS);
            cr_expect_eq(commands->type == LOFX_COMMAND_CLEAR,
                         method == LOFX_SNOW_SHADOWS_BUFFER && renderers[i].targets);
            for (int k = 0; k < count; k++) {
                check_command(&commands[k], renderers[i]);
            }
        }
    }
}

/* One end or the other of a range, or a usual value, by the next digit of `code` in base 3. */
static float pick(int *code, float low, float usual, float high) {
    const float choices[3] = {low, usual, high};
    const float choice = choices[*code % 3];
    *code /= 3;
    return choice;
}

Test(drawing, lamps_at_the_ends_of_their_ranges_give_sound_triangles) {
    rig.desc.count = 64;
    rig.desc.wander = rig.desc.surge = 1;
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        stand_in_a_street();
        int count;
        draw_for(fixed_caps, &count);
        int drawn = 0;
        for (int combination = 0; combination < 729; combination++) {
            int code = combination;
            lofx_lamp lamp = rig.lamp;
            lamp.position.x = pick(&code, -1e9f, 0, 1e5f);
            lamp.position.y = pick(&code, 1e-20f, 4, 1e6f);
            lamp.direction.z = pick(&code, -1e9f, 0, 1);
            lamp.color.r = pick(&code, 1e-40f, 1, 1000);
            lamp.angle = pick(&code, 1, 40, 80);
            lamp.reach = pick(&code, 1e-3f, 5, 1e6f);
            cr_assert_eq(lofx_snow_shadows_set_light(rig.shadows, NULL, &lamp, 1), LOFX_OK);
            lofx_draw_list_reset(rig.list);
            lofx_snow_shadows_draw(rig.shadows, &rig.camera, rig.list);
            const lofx_command *commands = lofx_draw_list_get_commands(rig.list, &count);
            for (int i = 0; i < count; i++) {
                check_command(&commands[i], fixed_caps);
            }
            drawn += count > 0;
        }
        cr_expect_gt(drawn, 50);
    }
}

Test(drawing, lamps_out_of_view_or_on_other_layers_cost_nothing) {
    int count;
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        stand_in_a_street();
        rig.camera.layers = 2;
        draw_for(fixed_caps, &count);
        cr_expect_eq(count, 0);
        rig.camera = lofx_camera_perspective(
            640, 360, &(lofx_look_at){.eye = {0, 2, 10}, .target = {0, 0, 20}});
        draw_for(fixed_caps, &count);
        cr_expect_eq(count, 0);
    }
}

Test(drawing, the_baked_loop_costs_the_same_for_any_count) {
    rig.desc.method = LOFX_SNOW_SHADOWS_BAKED;
    int indices[2];
    for (int i = 0; i < 2; i++) {
        rig.desc.count = i ? MANY : 1;
        rig_create();
        int count;
        const lofx_command *command = draw_for(shader_caps, &count);
        cr_assert_eq(count, 1);
        indices[i] = command->as.triangles.index_count;
        const lofx_texture_info *frame = lofx_texture_get_info(command->state.texture);
        const lofx_mesh_info *mesh = lofx_mesh_get_info(command->as.triangles.mesh);
        const uint32_t versions = frame->version + mesh->version;
        lofx_snow_shadows_set_light(rig.shadows, &rig.sky, &rig.lamp, 1);
        lofx_snow_shadows_set_wind(rig.shadows, at(1, 0, 0));
        lofx_snow_shadows_update(rig.shadows, 0.5f);
        draw_for(shader_caps, &count);
        cr_expect_eq(frame->version + mesh->version, versions, "nothing is uploaded again");
    }
    cr_expect_eq(indices[0], indices[1]);
}

Test(drawing, takes_the_fallback_once_its_program_is_rejected) {
    for (int method = LOFX_SNOW_SHADOWS_BUFFER; method < METHODS; method++) {
        rig.desc.method = method;
        rig_create();
        int count;
        const lofx_command *commands = draw_for(shader_caps, &count);
        lofx_program_reject(commands[count - 1].state.shading.program);
        commands = draw_for(shader_caps, &count);
        cr_expect_null(commands[count - 1].state.shading.program);
        check_triangles(&commands[count - 1].as.triangles);
    }
}

Test(drawing, into_a_full_list_is_counted) {
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        stand_in_a_street();
        for (size_t bytes = 0; bytes < 80000; bytes += 5000) {
            lofx_draw_list *list =
                lofx_draw_list_create(rig.ctx, &(lofx_draw_list_desc){fixed_caps, 0, 8, bytes});
            lofx_snow_shadows_draw(rig.shadows, &rig.camera, list);
            cr_expect_gt(lofx_draw_list_get_dropped(list), 0);
            lofx_draw_list_destroy(list);
        }
    }
}

Test(drawing, by_any_method_on_either_path_leaks_nothing) {
    for (int method = 0; method < METHODS; method++) {
        rig.desc.method = method;
        stand_in_a_street();
        int count;
        draw_for(fixed_caps, &count);
        draw_for(shader_caps, &count);
    }
    lofx_snow_shadows_destroy(rig.shadows);
    lofx_draw_list_destroy(rig.list);
    cr_expect_eq(rig.counts.live, 1, "only the context should be left");
}
