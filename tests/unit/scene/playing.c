/* Composites, cues, and what particles set off. */
#include "rig.h"

#include <math.h>
#include <stdio.h>

TestSuite(playing, .init = rig_open, .fini = rig_close);

static void add_grenade(void) {
    add_dot("fire", 9);
    add_default(lofx_marks_kind());
    add_default(lofx_water_kind());
    add_default(lofx_shockwave_kind());
    add_default(lofx_flash_kind());
    expect_ok(lofx_scene_set_float(scene, "flash.strength", 0));
    expect_ok(lofx_scene_set_float(scene, "shockwave.progress", 1));
    add_composite("grenade", (const char *[]){"fire", "shockwave", "marks", "water", "flash", NULL},
                  (float[]){0, 0, 0.1f, 0.2f, 0});
}

Test(playing, a_grenade_plays_each_part_at_its_time) {
    add_grenade();
    cr_expect_null(first_command(LOFX_STAGE_POST));
    lofx_scene_play(scene, "grenade", ORIGIN);
    run(3);
    cr_expect(particle_count() == 1 && mark_count() == 0 && !is_rippled());
    for (int flash = 0; flash < 2; flash++) {
        expect_ok(lofx_scene_enable(scene, "flash", flash));
        expect_ok(lofx_scene_enable(scene, "shockwave", !flash));
        cr_expect_not_null(first_command(LOFX_STAGE_POST));
    }
    run(4);
    cr_expect(mark_count() == 1 && !is_rippled());
    run(6);
    cr_expect(mark_count() == 1 && is_rippled());
}

Test(playing, it_makes_no_ripple_away_from_the_water) {
    add_grenade();
    lofx_scene_play(scene, "grenade", (lofx_vec3){20, 0, 0});
    run(20);
    cr_expect(mark_count() == 1 && !is_rippled());
}

Test(playing, stopping_it_cancels_the_parts_to_come) {
    add_grenade();
    lofx_scene_stop(scene, lofx_scene_play(scene, "grenade", ORIGIN));
    run(20);
    cr_expect(mark_count() == 0 && !is_rippled());
}

Test(playing, one_id_moves_turns_and_ends_all_parts) {
    lofx_emitter_desc emitter = dot_emitter("dot", 0.5f);
    emitter.space = LOFX_SPACE_LOCAL;
    add_particles("dot", effect_of(&emitter, 1));
    add_composite("inner", (const char *[]){"dot", NULL}, NULL);
    add_composite("outer", (const char *[]){"inner", "dot", NULL}, (float[]){0, 0.6f});
    expect_ok(lofx_scene_set_floats(scene, "outer.parts[0].offset", (float[]){1, 0, 0}, 3));
    const lofx_instance id = lofx_scene_play(scene, "outer", ORIGIN);
    lofx_scene_move(scene, id, (lofx_vec3){5, 0, 0});
    run(2);
    cr_expect_float_eq(first_particle().position.x, 6, 1e-4);
    const lofx_control half_turn = {.type = LOFX_CONTROL_TURN, .orientation = {0, 1, 0, 0}};
    cr_expect(lofx_scene_control(scene, id, &half_turn));
    run(2);
    cr_expect_float_eq(first_particle().position.x, 4, 1e-4);
    run(40);
    cr_expect_float_eq(first_particle().position.x, 5, 1e-4);
    cr_expect(lofx_scene_is_playing(scene, id));
    run(30);
    cr_expect_not(lofx_scene_is_playing(scene, id));
    lofx_scene_play(scene, "outer", ORIGIN);
    cr_expect_not(lofx_scene_is_playing(scene, id));
}

Test(playing, a_time_scale_slows_the_delays_too) {
    add_grenade();
    const lofx_instance id = lofx_scene_play(scene, "grenade", ORIGIN);
    lofx_scene_control(scene, id, &(lofx_control){.type = LOFX_CONTROL_TIME_SCALE, .value = 0.25f});
    run(20);
    cr_expect_eq(mark_count(), 0);
    cr_expect_float_eq(first_particle().age, 5 * STEP, 1e-4);
    run(5);
    cr_expect_eq(mark_count(), 1);
}

Test(playing, delays_are_exact_at_any_frame_rate_and_in_any_order) {
    for (int rate = 7; rate < 300; rate *= 3) {
        for (int cue_place = 0; cue_place < 3; cue_place += 2) {
            add_dot("dot", 9);
            add_composite("late", (const char *[]){"dot", NULL}, (float[]){0.21f});
            add_cue("cue", "late", 0.33f, 0);
            expect_ok(lofx_scene_reorder(scene, "cue", cue_place));
            for (int i = 0; i < rate; i++) {
                lofx_scene_update(scene, 1 / (float)rate);
            }
            cr_expect_float_eq(first_particle().age, 1 - 0.33 - 0.21, 1e-4, "%d Hz", rate);
            lofx_scene_destroy(scene);
            scene = lofx_scene_create(ctx, NULL);
        }
    }
}

Test(playing, a_cued_grenade_looks_the_same_wherever_its_cue_is_listed) {
    uint64_t hashes[2];
    for (int is_first = 0; is_first < 2; is_first++) {
        add_grenade();
        add_cue("cue", "grenade", 0.105f, 0);
        if (is_first) {
            expect_ok(lofx_scene_reorder(scene, "grenade", 0));
            expect_ok(lofx_scene_reorder(scene, "cue", 0));
        }
        expect_ok(lofx_scene_enable(scene, "flash", false));
        run(6);
        cr_expect_null(first_command(LOFX_STAGE_POST));
        run(1);
        cr_expect_not_null(first_command(LOFX_STAGE_POST), "%d", is_first);
        run(20);
        hashes[is_first] = drawn_hash();
        lofx_scene_destroy(scene);
        scene = lofx_scene_create(ctx, NULL);
    }
    cr_expect_eq(hashes[0], hashes[1]);
}

Test(playing, disabling_a_cue_stops_what_it_plays_until_it_is_enabled) {
    lofx_emitter_desc emitter = dot_emitter("dot", 0.2f);
    emitter.rate = (lofx_range){30, 30};
    emitter.capacity = 32;
    add_particles("snow", effect_of(&emitter, 1));
    add_cue("cue", "snow", 0, 0);
    for (int by_reload = 0; by_reload < 2; by_reload++) {
        run(30);
        cr_expect(particle_count() >= 5 && particle_count() <= 7, "%d", particle_count());
        lofx_scene_desc desc = *lofx_scene_get_desc(scene);
        lofx_scene_entry entries[] = {desc.effects[0], desc.effects[1]};
        entries[1].disabled = true;
        desc.effects = entries;
        expect_ok(by_reload ? lofx_scene_apply(scene, &desc)
                            : lofx_scene_enable(scene, "cue", false));
        run(30);
        cr_expect_eq(particle_count(), 0);
        expect_ok(lofx_scene_enable(scene, "cue", true));
    }
}

Test(playing, enabling_a_cue_does_not_repeat_what_had_finished) {
    add_dot("dot", 0.2f);
    add_cue("cue", "dot", 0, 0);
    run(30);
    expect_ok(lofx_scene_enable(scene, "cue", false));
    expect_ok(lofx_scene_enable(scene, "cue", true));
    run(2);
    cr_expect_eq(particle_count(), 0);
}

Test(playing, composites_cannot_loop_or_multiply_without_end) {
    add_composite("snake", (const char *[]){"snake", NULL}, NULL);
    lofx_scene_play(scene, "snake", ORIGIN);
    expect_invalid(ctx, "plays itself");
    add_default(lofx_marks_kind());
    char names[2][8] = {"marks"};
    for (int level = 1; level <= 8; level++) {
        const char *last = names[(level + 1) % 2];
        snprintf(names[level % 2], sizeof names[0], "c%d", level);
        add_composite(names[level % 2], (const char *[]){last, last, last, last, NULL}, NULL);
    }
    lofx_scene_stop(scene, lofx_scene_play(scene, "c8", ORIGIN));
    expect_invalid(ctx, "over 4096");
    cr_expect_gt(mark_count(), 0);
    run(2);
}

Test(playing, mistakes_are_named) {
    add_default(lofx_glow_kind());
    add_default(lofx_marks_kind());
    lofx_scene_play(scene, "makrs", ORIGIN);
    expect_invalid(ctx, "makrs: the scene has no such effect to play; the nearest is \"marks\"");
    lofx_scene_play(scene, "glow", ORIGIN);
    expect_invalid(ctx, "cannot be played");
    lofx_scene_play(scene, "marks", (lofx_vec3){NAN, 0, 0});
    expect_invalid(ctx, "not finite");
    lofx_scene_play_with(scene, "marks", &(lofx_play_desc){0});
    expect_invalid(ctx, "lofx_play_defaults");
    cr_expect_eq(mark_count(), 0);
}

Test(playing, a_cue_repeats_on_time_and_has_room) {
    add_dot("dot", 100);
    add_cue("cue", "dot", 0.5f, 0.1f);
    run(29);
    cr_expect_eq(particle_count(), 0);
    run(600 - 29 + 3);
    cr_expect_eq(particle_count(), 96);
    cr_expect_eq(lofx_world_get_stats(lofx_scene_get_world(scene)).dropped_instances, 0);
}

Test(playing, a_cue_says_when_it_next_plays_and_fires_at_its_target) {
    lofx_emitter_desc emitter = dot_emitter("dot", 9);
    emitter.tracer.speed = 2;
    add_particles("dot", effect_of(&emitter, 1));
    add_cue("cue", "dot", 0.5f, 0);
    expect_ok(lofx_scene_set_float(scene, "cue.has_target", 1));
    expect_ok(lofx_scene_set_floats(scene, "cue.target", (float[]){10, 0, 0}, 3));
    lofx_scene_shift(scene, (lofx_vec3){0, 0, 5});
    const lofx_cue *cue = lofx_scene_get_object(scene, "cue", lofx_cue_kind());
    run(15);
    cr_expect_float_eq(lofx_cue_get_wait(cue), 0.25, 1e-6);
    run(75);
    cr_expect_gt(lofx_cue_get_wait(cue), 1e30);
    cr_expect_float_eq(first_particle().position.x, 2, 1e-3);
    cr_expect_float_eq(first_particle().position.z, 5, 1e-3);
}

Test(playing, a_single_cue_waits_for_its_effect_and_steers_it) {
    lofx_emitter_desc emitter = dot_emitter("dot", 9);
    emitter.space = LOFX_SPACE_LOCAL;
    add_cue("cue", "dot", 0, 0);
    run(5);
    add_particles("dot", effect_of(&emitter, 1));
    run(5);
    expect_ok(lofx_scene_set_floats(scene, "cue.position", (float[]){3, 0, 0}, 3));
    run(1);
    cr_expect_eq(particle_count(), 1);
    cr_expect_float_eq(first_particle().position.x, 3, 1e-5);
}

Test(playing, a_cue_steers_the_scale_and_rate_of_a_composite) {
    lofx_emitter_desc emitter = dot_emitter("dot", 9);
    emitter.space = LOFX_SPACE_LOCAL;
    emitter.rate = (lofx_range){1, 1};
    add_particles("dot", effect_of(&emitter, 1));
    add_composite("pair", (const char *[]){"dot", NULL}, NULL);
    expect_ok(lofx_scene_set_floats(scene, "pair.parts[0].offset", (float[]){1, 0, 0}, 3));
    expect_ok(lofx_scene_set_float(scene, "pair.parts[0].scale", 3));
    add_cue("cue", "pair", 0, 0);
    run(2);
    const float size = first_particle().size;
    const int count = particle_count();
    expect_ok(lofx_scene_set_float(scene, "cue.scale", 2));
    expect_ok(lofx_scene_set_float(scene, "cue.rate", 0));
    run(150);
    cr_expect_float_eq(first_particle().position.x, 2, 1e-5);
    cr_expect_float_eq(first_particle().size, 2 * size, 1e-5);
    cr_expect_eq(particle_count(), count);
}

Test(playing, firing_aims_every_part) {
    lofx_emitter_desc emitter = dot_emitter("dot", 9);
    emitter.speed.value = (lofx_range){2, 2};
    emitter.spread = (lofx_range){0, 0};
    add_particles("dot", effect_of(&emitter, 1));
    add_composite("gun", (const char *[]){"dot", NULL}, NULL);
    lofx_scene_fire(scene, "gun", ORIGIN, (lofx_vec3){NAN, 0, 0});
    expect_invalid(ctx, "not finite");
    lofx_scene_fire(scene, "gun", (lofx_vec3){0, 1, 0}, (lofx_vec3){5, 1, 0});
    run(30);
    cr_expect_eq(particle_count(), 1);
    cr_expect_float_eq(first_particle().position.x, 1, 1e-4);
    cr_expect_float_eq(first_particle().position.y, 1, 1e-4);
}

Test(playing, stopped_composites_make_room_before_one_that_plays_on) {
    add_dot("dot", 9);
    add_composite("torch", (const char *[]){"dot", NULL}, NULL);
    const lofx_instance kept = lofx_scene_play(scene, "torch", ORIGIN);
    for (int i = 0; i < 10; i++) {
        const lofx_instance brief = lofx_scene_play(scene, "torch", ORIGIN);
        run(1);
        lofx_scene_stop(scene, brief);
    }
    cr_expect(lofx_scene_is_playing(scene, kept));
}

static void drop_from(lofx_emitter_desc *emitter, lofx_vec3 position) {
    emitter->gravity.y = -10;
    emitter->collision.response = LOFX_RESPONSE_DIE;
    add_particles("drop", effect_of(emitter, 1));
    lofx_scene_play(scene, "drop", position);
}

static int events_in(int steps) {
    int count = 0;
    for (int i = 0; i < steps; i++) {
        run(1);
        for (lofx_event event; lofx_scene_poll(scene, &event);) {
            count++;
        }
    }
    return count;
}

Test(playing, a_hit_leaves_a_mark) {
    lofx_emitter_desc emitter = dot_emitter("drop", 9);
    strcpy(emitter.on_hit.play, "marks");
    add_default(lofx_marks_kind());
    expect_ok(lofx_scene_set_float(scene, "scene.floor.solid", 1));
    drop_from(&emitter, (lofx_vec3){0, 1, 0});
    cr_expect_eq(events_in(40), 0);
    cr_expect_eq(mark_count(), 1);
}

Test(playing, water_is_ground_and_takes_hits) {
    lofx_emitter_desc emitter = dot_emitter("drop", 9);
    emitter.on_hit.event = true;
    add_default(lofx_water_kind());
    drop_from(&emitter, (lofx_vec3){0, 1, 0});
    cr_expect_eq(events_in(40), 1);
    cr_expect(is_rippled() && particle_count() == 0);

    expect_ok(lofx_scene_enable(scene, "water", false));
    lofx_scene_play(scene, "drop", (lofx_vec3){0, 1, 0});
    cr_expect_eq(events_in(40), 0);
    cr_expect_lt(first_particle().position.y, -1);
}

Test(playing, a_hit_ripples_in_the_next_update_even_after_a_poll_and_a_restore) {
    static char state[1 << 20];
    lofx_emitter_desc emitter = dot_emitter("drop", 9);
    emitter.on_hit.event = true;
    add_default(lofx_water_kind());
    drop_from(&emitter, (lofx_vec3){0, 1, 0});
    for (int steps = 0; events_in(1) == 0; steps++) {
        cr_assert_lt(steps, 40);
    }
    cr_expect_not(is_rippled());
    const size_t size = lofx_scene_save_state(scene, state, sizeof state);
    run(1);
    const uint64_t rippled = drawn_hash();
    cr_expect(is_rippled());
    expect_ok(lofx_scene_restore_state(scene, state, size));
    cr_expect_not(lofx_scene_poll(scene, &(lofx_event){0}));
    run(1);
    cr_expect_eq(drawn_hash(), rippled);
}

Test(playing, a_death_makes_a_ripple) {
    lofx_emitter_desc emitter = dot_emitter("bubble", 0.1f);
    strcpy(emitter.on_death.play, "water");
    add_default(lofx_water_kind());
    add_particles("bubble", effect_of(&emitter, 1));
    lofx_scene_play(scene, "bubble", ORIGIN);
    run(4);
    cr_expect_not(is_rippled());
    run(4);
    cr_expect(is_rippled());
}

static int sleepers_after_drawing(const lofx_camera *cameras, int count) {
    for (int frame = 0; frame < 4; frame++) {
        for (int i = 0; i < count; i++) {
            lofx_scene_get_list(scene, (lofx_caps){0}, &cameras[i], LOFX_STAGE_ALL);
        }
        run(1);
    }
    return lofx_world_get_stats(lofx_scene_get_world(scene)).sleeping;
}

Test(playing, the_cameras_that_draw_are_the_worlds_viewers) {
    const lofx_vec3 far = {500, 0, 0};
    const lofx_camera cameras[] = {camera_at(ORIGIN, 64, 64), camera_at(far, 64, 64)};
    add_dot("dot", 9);
    lofx_scene_play(scene, "dot", far);
    cr_expect_eq(sleepers_after_drawing(cameras, 1), 1);
    cr_expect_eq(sleepers_after_drawing(cameras, 2), 0);
}

static void count_draws(void *user, const char *name) { *(int *)user += !strcmp(name, "marks"); }

Test(playing, stages_in_order_share_one_list) {
    const lofx_camera cameras[] = {camera_at(ORIGIN, 64, 64), camera_at(ORIGIN, 32, 64)};
    const unsigned stages[] = {LOFX_STAGE_PREPARE, LOFX_STAGE_GROUND | LOFX_STAGE_WATER,
                               LOFX_STAGE_POST};
    int draws = 0;
    add_default(lofx_marks_kind());
    lofx_scene_set_profiler(scene, (lofx_profiler){count_draws, &draws});
    for (int i = 0; i < 6; i++) {
        lofx_scene_get_list(scene, (lofx_caps){0}, &cameras[0], stages[i % 3]);
    }
    cr_expect_eq(draws, 2);
    lofx_scene_get_list(scene, (lofx_caps){0}, &cameras[0], stages[0]);
    lofx_scene_get_list(scene, (lofx_caps){0}, &cameras[1], stages[1]);
    cr_expect_eq(draws, 4);
}

static int commands_on(uint32_t layers) {
    lofx_camera camera = camera_at(ORIGIN, 64, 64);
    camera.layers = layers;
    const lofx_caps caps = {.premultiplied = true, .max_texture_size = 2048};
    int count = 0;
    lofx_draw_list_get_commands(lofx_scene_get_list(scene, caps, &camera, LOFX_STAGE_ALL), &count);
    return count;
}

Test(playing, particles_show_on_their_effects_layers_however_they_are_played) {
    add_dot("dot", 0.1f);
    add_composite("both", (const char *[]){"dot", NULL}, NULL);
    const lofx_play_desc plain = lofx_play_defaults();
    for (int way = 0; way < 6; way++) {
        const bool is_on_all = way < 2;
        expect_ok(lofx_scene_set_layers(scene, "dot", is_on_all ? LOFX_ALL_LAYERS : 2));
        if (way == 5) {
            add_cue("cue", "dot", 0, 0);
        } else if (way >= 3) {
            lofx_scene_play_with(scene, way == 3 ? "dot" : "both", &plain);
        } else {
            lofx_scene_play(scene, way == 1 ? "both" : "dot", ORIGIN);
        }
        run(2);
        cr_expect(commands_on(2) == 1 && commands_on(1) == is_on_all, "%d", way);
        run(12);
    }
}
