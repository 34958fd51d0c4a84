/* Snapping, steps of colour and time, and the textures of the nearest filter. */
#include "rig.h"

RIG_SUITE(pixel_art);

static lofx_emitter_desc snapped_spray(float pixel_size) {
    lofx_emitter_desc emitter = burst_of(100);
    emitter.shape.type = LOFX_SHAPE_BOX;
    emitter.shape.size = (lofx_vec3){5, 5, 5};
    emitter.size.value = (lofx_range){0.01f, 1.3f};
    emitter.aspect = 1.7f;
    emitter.rotation = (lofx_range){-180, 180};
    emitter.snap =
        (lofx_snap){.position = true, .size = true, .angle = 90, .pixel_size = pixel_size};
    return emitter;
}

static void assert_whole(double x) { assert_near(x, round(x), 2e-3); }

/* In pixels from the bottom left. */
static lofx_uv on_screen(const float *m, lofx_vec3 p) {
    const float w = m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15];
    return (lofx_uv){
        ((m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12]) / w + 1) / 2 * (float)rig.camera.width,
        ((m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13]) / w + 1) / 2 * (float)rig.camera.height};
}

static void expect_on_screen_grid(const lofx_command *command, float cell) {
    const lofx_triangles *quads = &command->as.triangles;
    cr_assert_eq(quads->vertex_count, 400);
    for (int i = 0; i < quads->vertex_count; i++) {
        const lofx_uv at = on_screen(command->state.transform, quads->vertices[i].position);
        assert_whole(at.u / cell);
        assert_whole(at.v / cell);
    }
}

Test(pixel_art, corners_lie_on_a_grid_of_the_stated_size_and_within_the_bounds) {
    const lofx_emitter_desc emitter = snapped_spray(0.125f);
    lofx_play_desc how = lofx_play_defaults();
    how.scale = 2;
    how.position.x = 0.3f;
    const lofx_instance id = play_with(&emitter, &how);
    run(0.1f, 10);
    lofx_box box;
    lofx_get_bounds(rig.world, id, &box);
    const lofx_triangles *quads = draw_quads();
    for (int i = 0; i < quads->vertex_count; i++) {
        const lofx_vec3 p = quads->vertices[i].position;
        const lofx_vec3 next = quads->vertices[i ^ 1].position;
        assert_whole(p.x * 4);
        assert_whole(p.y * 4);
        assert_near(distance(p, next), fmax(rig.particles[i / 4].size, 0.25), 0.126);
        cr_assert(p.x >= box.min.x && p.x <= box.max.x && p.y >= box.min.y && p.y <= box.max.y);
    }
}

Test(pixel_art, with_no_size_the_grid_is_the_pictures_even_in_perspective) {
    const lofx_emitter_desc emitter = snapped_spray(0);
    rig.camera = lofx_camera_perspective(401, 300, &(lofx_look_at){.eye = {3, 4, 10}});
    run_anew(&emitter, 0.1f, 10);
    int count = 0;
    expect_on_screen_grid(draw_for((lofx_caps){.premultiplied = true}, &count), 1);
}

Test(pixel_art, a_flat_world_rounds_the_grid_to_its_own_pixels) {
    const lofx_emitter_desc emitter = snapped_spray(0.1f);
    for (lofx_flat_view view = LOFX_FLAT_SIDE; view <= LOFX_FLAT_TOP; view++) {
        lofx_scene_desc desc = lofx_scene_defaults();
        desc.environment = lofx_environment_flat(view, 23);
        lofx_scene *scene = lofx_scene_create(rig.ctx, &desc);
        lofx_scene_add(scene, "dust", lofx_particles_kind(),
                       &(lofx_particles_desc){.effect = effect_of(&emitter, 1), .instances = 1});
        lofx_scene_play(scene, "dust", (lofx_vec3){100.3f, 90.7f, 0});
        lofx_scene_update(scene, 0.1f);
        rig.camera = lofx_camera_pixels(200, 200);
        const lofx_draw_list_desc room =
            lofx_draw_list_defaults((lofx_caps){.premultiplied = true});
        lofx_draw_list *list = lofx_draw_list_create(rig.ctx, &room);
        lofx_scene_draw(scene, &rig.camera, list);
        int count = 0;
        expect_on_screen_grid(lofx_draw_list_get_commands(list, &count), 2);
    }
}

Test(pixel_art, an_angle_goes_to_the_nearest_step_for_every_facing_that_turns) {
    const lofx_facing facings[] = {LOFX_FACING_CAMERA, LOFX_FACING_FLAT, LOFX_FACING_VELOCITY};
    for (int i = 0; i < 3 * 36; i++) {
        const int degrees = i / 3 * 10 + 1;
        const double wanted = round(degrees / 45.0) * 3.14159265 / 4;
        lofx_emitter_desc emitter = burst_of(1);
        emitter.facing = facings[i % 3];
        emitter.axis = (lofx_vec3){0, 0, 1};
        emitter.size.value = only(1);
        emitter.rotation = only((float)degrees);
        emitter.direction =
            (lofx_vec3){-sinf((float)degrees / 57.29578f), cosf((float)degrees / 57.29578f), 0};
        emitter.speed.value = only(0.1f);
        emitter.snap.angle = 45;
        run_anew(&emitter, 0.1f, 10);
        const lofx_vertex *v = draw_quads()->vertices;
        assert_near(v[3].position.x - v[0].position.x, -sin(wanted), 1e-3);
        assert_near(v[3].position.y - v[0].position.y, cos(wanted), 1e-3);
        assert_near(v[1].position.x - v[0].position.x, cos(wanted), 1e-3);
    }
}

Test(pixel_art, a_colour_key_holds_until_the_next) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.color.key_count = 3;
    emitter.color.keys[0] = (lofx_gradient_key){0, plain(1, 0, 0, 1)};
    emitter.color.keys[1] = (lofx_gradient_key){0.25f, plain(0.5f, 0, 0, 1)};
    emitter.color.keys[2] = (lofx_gradient_key){0.75f, plain(0.25f, 0, 0, 1)};
    emitter.snap.color = true;
    play(&emitter);
    for (int second = 1; second < 10; second++) {
        run(1, 10);
        cr_expect_eq(rig.particles[0].color.r, second < 3 ? 1 : second < 8 ? 0.5f : 0.25f);
    }
}

Test(pixel_art, a_frame_rate_shows_the_first_frame_at_once_and_holds_each_equally) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.gravity.y = -2;
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &emitter;
    desc.emitter_count = 1;
    desc.frame_rate = 12;
    lofx_effect *effect = lofx_effect_create(rig.ctx, &desc);
    for (int each = 1; each <= 25; each *= 5) {
        rig_new_world(NULL);
        lofx_play(rig.world, effect, (lofx_vec3){0, 0, 0});
        for (int frame = 0; frame < 60 * each; frame++) {
            const int shown = frame / each;
            lofx_world_update(rig.world, 1 / (12 * (float)each));
            cr_assert_eq(snapshot(), 1);
            assert_near(rig.particles[0].age, shown / 12.0, 2e-4);
            assert_near(rig.particles[0].position.y, -shown * shown / 144.0, 2e-3);
        }
    }
}

Test(pixel_art, the_nearest_filter_has_a_texture_of_its_own_that_follows_edits) {
    const uint8_t pixel[4] = {1, 2, 3, 255};
    const allocation_counts before = rig.counts;
    lofx_texture *image = lofx_texture_create(
        rig.ctx, &(lofx_texture_desc){.width = 1, .height = 1, .pixels = pixel, .mipmaps = true});
    lofx_emitter_desc emitters[3] = {burst_of(1), burst_of(1), burst_of(1)};
    emitters[0].texture = emitters[1].texture = emitters[2].texture = image;
    emitters[1].filter = emitters[2].filter = LOFX_FILTER_NEAREST;
    lofx_effect *effect = effect_of(emitters, 3);
    lofx_texture_destroy(image);
    lofx_play(rig.world, effect, (lofx_vec3){0, 0, 0});
    lofx_effect_destroy(effect);
    run(0.1f, 10);
    int count = 0;
    const lofx_command *commands = draw_for((lofx_caps){.premultiplied = true}, &count);
    cr_assert_eq(count, 2);
    const lofx_texture_info *smooth = lofx_texture_get_info(commands[0].state.texture);
    const lofx_texture_info *hard = lofx_texture_get_info(commands[1].state.texture);
    cr_expect(smooth->mipmaps && !smooth->nearest && !hard->mipmaps && hard->nearest);
    cr_expect_neq(smooth->id, hard->id);
    const uint32_t version = hard->version;
    lofx_texture_edit(image)[0] = 9;
    cr_expect(hard->version > version && hard->pixels[0] == 9);
    lofx_draw_list_destroy(rig.list);
    rig_new_world(NULL);
    cr_expect_eq(rig.counts.live, before.live);
}

Test(pixel_art, a_snapped_sprite_turns_and_grows_about_its_pivot) {
    lofx_emitter_desc emitter = burst_of(100);
    emitter.size.value = (lofx_range){0.3f, 2};
    emitter.rotation = (lofx_range){-180, 180};
    emitter.pivot = at(-0.5f, -0.5f, 0);
    emitter.snap = (lofx_snap){.size = true, .angle = 90, .pixel_size = 0.25f};
    run_anew(&emitter, 0.1f, 10);
    const lofx_triangles *quads = draw_quads();
    int at_particle = 0;
    for (int i = 0; i < quads->vertex_count; i++) {
        at_particle += length(quads->vertices[i].position) < 1e-3;
    }
    cr_assert_eq(at_particle, 100);
}

Test(pixel_art, bounds_hold_a_streak_that_snaps_to_another_angle) {
    lofx_emitter_desc emitter = burst_of(1);
    emitter.direction = at(1, 0.9f, 0);
    emitter.speed.value = only(4);
    emitter.size.value = only(0.05f);
    emitter.facing = LOFX_FACING_VELOCITY;
    emitter.stretch = 1;
    emitter.snap.angle = 90;
    const lofx_instance id = play(&emitter);
    run(1, 10);
    lofx_box box;
    cr_assert(lofx_get_bounds(rig.world, id, &box));
    const lofx_vertex *corners = draw_quads()->vertices;
    for (int i = 0; i < 4; i++) {
        cr_assert(corners[i].position.x >= box.min.x && corners[i].position.x <= box.max.x);
    }
}
