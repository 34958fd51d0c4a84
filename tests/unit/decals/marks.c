/* Marks and trails on a level. A shape is a quarter of the built-in texture. */
#include "rig.h"

DecalSuite(marks);

static const lofx_quat unturned = {0, 0, 0, 1};

static void stamp(lofx_vec3 position, lofx_vec3 normal) {
    lofx_scene_play_on(scene, "marks", position, normal);
}

Test(marks, on_open_floor_one_takes_one_slot_across_any_seam) {
    const lofx_marks *marks = add_marks(0);
    stamp(at(4.5f, 0.05f, 3), at(0, 1, 0));
    stamp(at(-4.5f, 0, -3), at(0, 1, 0));
    cr_expect_eq(lofx_marks_get_count(marks), 2);
    expect_about(covered_in(at(-6, -1e-4f, -4), at(6, 1e-4f, 4)).area, 2, 1e-4f);
}

Test(marks, one_folds_over_steps_and_keeps_its_size_on_treads_and_risers) {
    add_marks(0);
    stamp(at(0.6f, 0.4f, 0), at(0, 1, 0));
    expect_about(covered().area, 1, 1e-3f);
    expect_about(covered().texture_area, 0.25f, 1e-3f);
    for (int i = 0; i < 2; i++) {
        const float x = i ? 0.8f : 0.4f;
        const coverage riser = covered_in(at(x - 1e-3f, 0, -1), at(x + 1e-3f, 1, 1));
        expect_about(riser.area, 0.2f, 1e-3f);
        expect_about(riser.texture_area, 0.05f, 1e-3f);
    }
}

Test(marks, one_wraps_round_a_ledge_and_hangs_over_nothing) {
    add_marks(0);
    stamp(at(2.9f, 0.8f, 0), at(0, 1, 0));
    expect_about(covered_in(at(2, 0.799f, -1), at(3, 0.801f, 1)).area, 0.6f, 1e-3f);
    expect_about(covered().area, 1, 1e-3f);
    cr_expect_eq(covered_in(at(3.001f, -1, -1), at(9, 9, 1)).area, 0);
}

Test(marks, none_passes_through_a_thin_wall_or_platform) {
    add_marks(0);
    stamp(at(-2, 1, -2), at(0, 0, 1));
    stamp(at(-2, 0, -1.8f), at(0, 1, 0));
    stamp(at(-3, 0.4f, 2), at(0, 1, 0));
    expect_about(covered().area, 3, 1e-3f);
    cr_expect_eq(covered_in(at(-9, -9, -9), at(9, 9, -2.001f)).area, 0);
    cr_expect_eq(covered_in(at(-9, -9, 0), at(9, 0.399f, 9)).area, 0);
}

Test(marks, surfaces_in_one_plane_are_marked_once) {
    add_marks(0);
    expect_ok(lofx_scene_set(scene, "scene.floor.solid", "true"));
    stamp(at(5.9f, 0, 0), at(0, 1, 0));
    expect_about(covered().area, 1, 1e-3f);
}

Test(marks, they_ride_on_a_body_and_go_with_it) {
    add_marks(0);
    stamp(at(-2.6f, 0.4f, 2), at(0, 1, 0));
    stamp(at(4.5f, 0, 3), at(0, 1, 0));
    move_platform(at(0, 3, 0), (lofx_quat){0, 1, 0, 1}); /* which turns +x to -z */
    expect_about(covered_in(at(-0.2f, 2.999f, -0.6f), at(0.2f, 3.001f, -0.2f)).area, 1, 1e-3f);
    lofx_level_remove_body(lofx_scene_get_level(scene), platform);
    lofx_scene_update(scene, 0);
    expect_about(covered().area, 1, 1e-3f);
}

Test(marks, a_particle_marks_the_wall_that_it_hits) {
    add_marks(0);
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.rate = (lofx_range){0, 0};
    emitter.bursts[emitter.burst_count++].count = (lofx_range){1, 1};
    emitter.direction = at(0, 0, -1);
    emitter.spread = (lofx_range){0, 0};
    emitter.gravity = at(0, 0, 0);
    emitter.speed.value = (lofx_range){8, 8};
    emitter.collision.response = LOFX_RESPONSE_DIE;
    strcpy(emitter.on_hit.play, "marks");
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &emitter;
    desc.emitter_count = 1;
    const lofx_particles_desc shot = {.effect = lofx_effect_create(ctx, &desc), .instances = 1};
    expect_ok(lofx_scene_add(scene, "shot", lofx_particles_kind(), &shot));
    lofx_effect_destroy(shot.effect);
    lofx_scene_play(scene, "shot", at(-2, 1, 0));
    for (int i = 0; i < 30; i++) {
        lofx_scene_update(scene, 1.0f / 60);
    }
    expect_about(covered_in(at(-2.5f, 0.5f, -2.001f), at(-1.5f, 1.5f, -1.999f)).area, 1, 1e-3f);
}

/* A ball of radius 0.2 rolls along +x: up the steps, and off the landing into the air. */
static void roll(lofx_instance id, float from, float to, int frames) {
    for (int i = 0; i <= frames; i++) {
        const float x = from + (to - from) * (float)i / (float)frames;
        const float ground = fminf(fmaxf(floorf(x / 0.4f + 1), 0), 4) * 0.2f;
        lofx_scene_move(scene, id, at(x, ground + 0.2f, 0));
        lofx_scene_update(scene, 1.0f / 60);
    }
}

Test(marks, a_played_trail_covers_stairs_once_at_any_frame_rate) {
    lofx_marks *marks = add_marks(1);
    expect_ok(lofx_scene_set(scene, "marks.size", "0.25"));
    for (int frames = 20; frames < 400; frames *= 4) {
        lofx_marks_clear(marks);
        const lofx_instance id = lofx_scene_play(scene, "marks", at(-1, 0.2f, 0));
        roll(id, -1, 2.9f, frames);
        roll(id, 3.1f, 5, frames);
        const coverage first_riser = covered_in(at(-1e-4f, 0, -1), at(1e-4f, 1, 1));
        expect_about(first_riser.area, 2 * 0.2f * 0.25f, 1e-3f); /* one side is never seen */
        expect_about(first_riser.texture_area, 2 * 0.4f * 0.25f, 1e-3f);
        expect_about(covered().area, (3.9f + 2 * 0.8f) * 0.25f, 5e-3f);
        cr_expect_lt(lofx_marks_get_count(marks), 50);
        lofx_scene_stop(scene, id);
        cr_expect(!lofx_scene_is_playing(scene, id));
    }
}

Test(marks, a_trail_stops_at_the_edge_that_a_wheel_runs_past) {
    lofx_marks *marks = add_marks(0);
    lofx_trail trail = {0};
    lofx_mark point = lofx_mark_defaults();
    for (int i = 0; i < 40; i++) {
        point.position = at(5 + 0.07f * (float)i, 0, 0);
        lofx_marks_extend(marks, &trail, &point);
    }
    expect_about(covered_in(at(0, -1, -1), at(5.999f, 1, 1)).area, 0.25f, 1e-3f);
    cr_expect_eq(covered_in(at(6.001f, -1, -1), at(9, 1, 1)).area, 0);
}

Test(marks, a_trail_on_a_platform_is_only_as_long_as_its_way_across_it) {
    add_marks(1);
    expect_ok(lofx_scene_set(scene, "marks.size", "0.25"));
    const lofx_instance id = lofx_scene_play(scene, "marks", at(-3.6f, 0.6f, 2));
    for (int i = 1; i <= 30; i++) {
        const float t = (float)i / 30;
        move_platform(at(-3 + 2 * t, 0.4f + t, 2 + t), unturned);
        lofx_scene_move(scene, id, at(-3.6f + 3.2f * t, 0.6f + t, 2 + t));
    }
    expect_about(covered().area, 1.2f * 0.25f, 1e-3f);
    expect_about(covered_in(at(-1.6f, 1.399f, 2.8f), at(-0.4f, 1.401f, 3.2f)).area, 0.3f, 1e-3f);
}

Test(marks, a_played_trail_needs_no_level_and_one_too_many_is_counted) {
    expect_ok(lofx_scene_set_level(scene, NULL));
    const lofx_marks *marks = add_marks(1);
    lofx_scene_move(scene, lofx_scene_play(scene, "marks", at(0, 0.5f, 0)), at(3, 0.5f, 0));
    expect_about(covered_in(at(0, -1e-4f, -1), at(3, 1e-4f, 1)).area, 3, 1e-3f);
    cr_expect_eq(lofx_scene_play(scene, "marks", at(0, 0, 0)).generation, 0);
    cr_expect_eq(lofx_marks_get_dropped(marks), 1);
}

Test(marks, pieces_beyond_the_ring_are_counted) {
    lofx_marks_desc desc = lofx_marks_defaults();
    desc.capacity = 2;
    lofx_marks *marks = lofx_marks_create(ctx, &desc);
    lofx_marks_set_level(marks, lofx_scene_get_level(scene));
    lofx_mark mark = lofx_mark_defaults();
    mark.position = at(0.6f, 0.4f, 0);
    mark.width = 1;
    lofx_marks_add(marks, &mark);
    cr_expect(lofx_marks_get_count(marks) == 2 && lofx_marks_get_dropped(marks) >= 3);
    lofx_marks_set_level(marks, NULL);
    cr_expect_eq(lofx_marks_get_count(marks), 0);
    lofx_marks_destroy(marks);
}

Test(marks, rays_alone_find_the_surface_and_roughly_its_edge) {
    keep_only_rays();
    const lofx_marks *marks = add_marks(0);
    stamp(at(4.5f, 0.05f, 3), at(0, 1, 0));
    cr_expect_eq(lofx_marks_get_count(marks), 1);
    stamp(at(5.95f, 0, 0), at(0, 1, 0));
    expect_about(covered_in(at(5, -1e-4f, -1), at(7, 1e-4f, 1)).area, 0.55f, 0.125f);
}

Test(marks, riders_shift_restore_and_allocate_nothing) {
    add_marks(0);
    covered();
    const int made = allocations.made;
    stamp(at(-3, 0.4f, 2), at(0, 1, 0));
    static uint8_t state[1 << 18];
    const size_t size = lofx_scene_save_state(scene, state, sizeof state);
    lofx_level_remove_body(lofx_scene_get_level(scene), platform);
    lofx_scene_update(scene, 1);
    expect_ok(lofx_scene_restore_state(scene, state, size));
    lofx_scene_shift(scene, at(0, 5, 0));
    expect_about(covered_in(at(-4, 5.399f, 1), at(-2, 5.401f, 3)).area, 1, 1e-3f);
    move_platform(at(-3, 7, 2), unturned);
    expect_about(covered_in(at(-4, 6.999f, 1), at(-2, 7.001f, 3)).area, 1, 1e-3f);
    cr_expect_eq(allocations.made, made);
}

Test(marks, a_streak_keeps_to_the_middle_row_of_its_shape) {
    add_marks(2);
    expect_ok(lofx_scene_set(scene, "marks.streaks", "true"));
    for (int has_level = 1; has_level >= 0; has_level--) {
        roll(lofx_scene_play(scene, "marks", at(-1, 0.2f, 0)), -1, 1, 20);
        int count = 0;
        const lofx_triangles *drawn = &commands_drawn(&count)->as.triangles;
        cr_assert(count == 1 && drawn->index_count > 0);
        for (int i = 0; i < drawn->index_count; i++) {
            cr_assert_eq(drawn->uvs[drawn->indices[i]].v, 0.5f);
        }
        expect_ok(lofx_scene_set_level(scene, NULL));
    }
}

Test(marks, a_lit_mesh_rides_the_same_body_as_they_do) {
    const lofx_vec3 corners[3] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    lofx_hemisphere_desc desc = lofx_hemisphere_defaults();
    desc.geometry = (lofx_geometry){{corners, 0}, {corners, 0}, .vertex_count = 3};
    expect_ok(lofx_scene_add(scene, "lit", lofx_hemisphere_kind(), &desc));
    lofx_hemisphere *lit = lofx_scene_get_object(scene, "lit", lofx_hemisphere_kind());
    int count = 0;
    lofx_hemisphere_set_model(lit, (float[16]){[2] = -1, [5] = 1, [8] = 1, [12] = 2, 3, 1, 1});
    const lofx_draw_state placed = commands_drawn(&count)->state;
    lofx_hemisphere_follow(lit, platform);
    move_platform(at(0, 1, 0), unturned);
    cr_expect_neq(commands_drawn(&count)->state.transform[12], placed.transform[12]);
    move_platform(at(2, 3.05f, 1), (lofx_quat){0, 1, 0, 1});
    for (int i = 0; i < 16; i++) {
        expect_about(commands_drawn(&count)->state.transform[i], placed.transform[i], 1e-4f);
    }
}
