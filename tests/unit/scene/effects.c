/* Adding, removing, ordering and hiding a scene's effects, and taking a new description. */
#include "rig.h"

#include <stdio.h>

TestSuite(effects, .init = rig_open, .fini = rig_close);

static const char *order(void) {
    static char names[256];
    const lofx_scene_desc *desc = lofx_scene_get_desc(scene);
    size_t used = 0;
    for (int i = 0; i < desc->effect_count; i++) {
        used += (size_t)snprintf(names + used, sizeof names - used, " %s", desc->effects[i].name);
    }
    return used ? names + 1 : "";
}

Test(effects, wrong_names_are_refused) {
    const lofx_kind *glow = lofx_glow_kind();
    char long_name[LOFX_NAME_SIZE + 1] = {0};
    add_default(glow);
    expect_refused(lofx_scene_add(scene, "glow", glow, NULL), "already");
    expect_refused(lofx_scene_add(scene, "a.b", glow, NULL), "dot");
    expect_refused(lofx_scene_add(scene, "scene", glow, NULL), "environment");
    expect_refused(lofx_scene_add(scene, "", glow, NULL), "needs a name");
    expect_refused(lofx_scene_add(scene, memset(long_name, 'a', LOFX_NAME_SIZE), glow, NULL), "63");
    expect_refused(lofx_scene_add(scene, "x", NULL, NULL), "needs a kind");
    expect_refused(lofx_scene_add(scene, "x", lofx_particles_kind(), NULL), "need an effect");
    expect_refused(lofx_scene_remove(scene, "gloww"), "\"gloww\"; the nearest is \"glow\"");
    expect_refused(lofx_scene_enable(scene, "blow", false), "\"blow\"");
    expect_refused(lofx_scene_reorder(scene, "glow", 1), "no place 1");
    cr_expect_null(lofx_scene_get_object(scene, "glow", lofx_water_kind()));
    expect_invalid(ctx, "its kind is glow, not water");
    cr_expect_str_eq(order(), "glow");
}

Test(effects, the_count_has_a_limit) {
    for (int i = 0; i < LOFX_MAX_SCENE_EFFECTS; i++) {
        char name[16];
        snprintf(name, sizeof name, "dot%d", i);
        add_dot(name, 1);
    }
    expect_refused(lofx_scene_add(scene, "glow", lofx_glow_kind(), NULL), "128 effects at most");
}

Test(effects, reordering_is_the_same_as_adding_in_that_order) {
    const lofx_kind *kinds[] = {lofx_fisheye_kind(), lofx_water_kind(), lofx_vignette_kind(),
                                lofx_tilt_shift_kind()};
    for (int i = 0; i < 4; i++) {
        add_default(kinds[i]);
    }
    const uint64_t forward = drawn_hash();
    for (int i = 0; i < 4; i++) {
        expect_ok(lofx_scene_reorder(scene, kinds[i]->name, 0));
    }
    cr_expect_str_eq(order(), "tilt_shift vignette water fisheye");
    const uint64_t reordered = drawn_hash();
    for (int i = 3; i >= 0; i--) {
        expect_ok(lofx_scene_remove(scene, kinds[i]->name));
        add_default(kinds[i]);
    }
    cr_expect_eq(drawn_hash(), reordered);
    cr_expect_neq(reordered, forward);
}

Test(effects, removing_particles_ends_theirs_alone) {
    add_dot("a", 9);
    add_dot("b", 9);
    const lofx_instance a = lofx_scene_play(scene, "a", ORIGIN);
    const lofx_instance b = lofx_scene_play(scene, "b", ORIGIN);
    run(1);
    expect_ok(lofx_scene_remove(scene, "a"));
    cr_expect(!lofx_scene_is_playing(scene, a) && lofx_scene_is_playing(scene, b));
    cr_expect_eq(particle_count(), 1);
}

Test(effects, a_disabled_one_is_frozen_and_hidden) {
    const uint64_t empty = drawn_hash();
    add_dot("dot", 0.5f);
    lofx_scene_play(scene, "dot", ORIGIN);
    run(1);
    const uint64_t shown = drawn_hash();
    expect_ok(lofx_scene_enable(scene, "dot", false));
    cr_expect_eq(lofx_scene_play(scene, "dot", ORIGIN).generation, 0);
    run(60);
    cr_expect_eq(drawn_hash(), empty);
    expect_ok(lofx_scene_enable(scene, "dot", true));
    cr_expect(shown != empty && drawn_hash() == shown);
}

static float speed_of_second(bool first_enabled) {
    lofx_emitter_desc emitter = dot_emitter("dot", 9);
    emitter.speed.value = (lofx_range){1, 9};
    lofx_scene_destroy(scene);
    scene = lofx_scene_create(ctx, NULL);
    add_dot("first", 0.01f);
    add_particles("second", effect_of(&emitter, 1));
    lofx_scene_enable(scene, "first", first_enabled);
    lofx_scene_play(scene, "first", ORIGIN);
    lofx_scene_play(scene, "second", ORIGIN);
    run(3);
    return first_particle().velocity.y;
}

Test(effects, disabling_one_leaves_the_others_seeds) {
    cr_expect_eq(speed_of_second(true), speed_of_second(false));
}

Test(effects, the_world_grows_and_keeps_its_particles) {
    add_dot("dot", 9);
    const lofx_instance dot = lofx_scene_play(scene, "dot", (lofx_vec3){1, 2, 3});
    run(1);
    lofx_emitter_desc crowd = dot_emitter("crowd", 9);
    crowd.capacity = 5000;
    crowd.bursts[0].count = (lofx_range){5000, 5000};
    add_particles("crowd", effect_of(&crowd, 1));
    for (int i = 0; i < 8; i++) {
        lofx_scene_play(scene, "crowd", ORIGIN);
    }
    run(1);
    cr_expect_eq(particle_count(), 40001);
    cr_expect(lofx_scene_is_playing(scene, dot));
    const lofx_camera camera = camera_at(ORIGIN, 64, 64);
    const lofx_draw_list *list =
        lofx_scene_get_list(scene, (lofx_caps){0}, &camera, LOFX_STAGE_ALL);
    cr_expect_eq(lofx_draw_list_get_dropped(list), 0);
    cr_expect_geq(lofx_draw_list_get_stats(list, 64, 64).vertices, 4 * 40000);
}

/* Water, marks, a dot that plays, and a vignette, all from one description. */
static lofx_scene_desc described(lofx_scene_entry entries[4], lofx_water_desc *water,
                                 lofx_particles_desc *dot) {
    const lofx_emitter_desc emitter = dot_emitter("dot", 9);
    *water = lofx_water_defaults();
    *dot = (lofx_particles_desc){.effect = effect_of(&emitter, 1), .instances = 1};
    entries[0] = (lofx_scene_entry){.name = "water", .kind = lofx_water_kind(), .desc = water};
    entries[1] = (lofx_scene_entry){.name = "marks", .kind = lofx_marks_kind()};
    entries[2] = (lofx_scene_entry){.name = "dot", .kind = lofx_particles_kind(), .desc = dot};
    entries[3] = (lofx_scene_entry){.name = "vignette", .kind = lofx_vignette_kind()};
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.effects = entries;
    desc.effect_count = 4;
    expect_ok(lofx_scene_apply(scene, &desc));
    for (int i = 0; i < 3; i++) {
        lofx_scene_play(scene, entries[i].name, ORIGIN);
    }
    run(2);
    return desc;
}

Test(effects, a_new_description_keeps_what_it_can) {
    lofx_scene_entry entries[4];
    lofx_water_desc water;
    lofx_particles_desc dot;
    add_default(lofx_fisheye_kind());
    const lofx_scene_desc desc = described(entries, &water, &dot);
    water.tint.r = 0.25f;
    entries[3] = entries[0];
    entries[0] = (lofx_scene_entry){.name = "glow", .kind = lofx_glow_kind(), .disabled = true};
    expect_ok(lofx_scene_apply(scene, &desc));
    cr_expect_str_eq(order(), "glow marks dot water fisheye");
    cr_expect(lofx_scene_get_desc(scene)->effects[0].disabled);
    cr_expect(get_float("water.tint") == 0.25f && is_rippled());
    cr_expect(mark_count() == 1 && particle_count() == 1);

    water.resolution /= 2;
    expect_ok(lofx_scene_apply(scene, &desc));
    cr_expect_eq(get_float("water.resolution"), water.resolution);
    cr_expect_str_eq(order(), "glow marks dot water fisheye");

    const uint64_t before = drawn_hash();
    expect_ok(lofx_scene_apply(scene, lofx_scene_get_desc(scene)));
    cr_expect_eq(drawn_hash(), before);
    lofx_effect_destroy(dot.effect);
}

Test(effects, a_wrong_description_changes_nothing) {
    lofx_scene_entry entries[4];
    lofx_water_desc water;
    lofx_particles_desc dot;
    lofx_scene_desc desc = described(entries, &water, &dot);
    const uint64_t before = drawn_hash();
    water.tint.r = 0.25f;
    desc.environment.wind.x = 5;
    entries[3].name = "water";
    expect_refused(lofx_scene_apply(scene, &desc), "already");
    entries[3].name = "vignette";
    desc.environment.up = (lofx_vec3){0, 0, 1};
    expect_refused(lofx_scene_apply(scene, &desc), "scene.up");
    cr_expect(drawn_hash() == before && get_float("scene.wind") == 0);
    lofx_effect_destroy(dot.effect);
}

Test(effects, an_effect_with_more_emitters_plays_on) {
    const lofx_emitter_desc emitters[] = {dot_emitter("a", 9), dot_emitter("b", 9)};
    add_particles("dots", effect_of(emitters, 1));
    const lofx_instance id = lofx_scene_play(scene, "dots", ORIGIN);
    run(1);
    const lofx_particles_desc two = {.effect = effect_of(emitters, 2), .instances = 1};
    expect_ok(lofx_scene_set_desc(scene, "dots", &two, false));
    lofx_effect_destroy(two.effect);
    run(1);
    cr_expect(particle_count() == 2 && lofx_scene_is_playing(scene, id));
}

static bool make_and_change(lofx_context *counted) {
    const lofx_emitter_desc emitter = dot_emitter("dot", 1);
    lofx_effect_desc effect = lofx_effect_defaults();
    effect.emitters = &emitter;
    effect.emitter_count = 1;
    const lofx_particles_desc dot = {lofx_effect_create(counted, &effect), 64, NULL};
    const lofx_camera camera = camera_at(ORIGIN, 64, 64);
    lofx_scene *made = dot.effect ? lofx_scene_create(counted, NULL) : NULL;
    const bool ok = made && lofx_scene_add(made, "dot", lofx_particles_kind(), &dot) == LOFX_OK &&
                    lofx_scene_add(made, "both", lofx_composite_kind(), NULL) == LOFX_OK &&
                    lofx_scene_add(made, "cue", lofx_cue_kind(), NULL) == LOFX_OK &&
                    lofx_scene_add(made, "flash", lofx_flash_kind(), NULL) == LOFX_OK &&
                    lofx_scene_apply(made, lofx_scene_get_desc(made)) == LOFX_OK &&
                    lofx_scene_remove(made, "flash") == LOFX_OK &&
                    lofx_scene_get_list(made, (lofx_caps){0}, &camera, LOFX_STAGE_ALL);
    lofx_scene_destroy(made);
    lofx_effect_destroy(dot.effect);
    return ok;
}

Test(effects, running_out_of_memory_is_reported) { fail_each_allocation(make_and_change); }
