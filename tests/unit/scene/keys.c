/* Parameters by name, and the environment that effects share. */
#include "rig.h"

#include <math.h>

TestSuite(keys, .init = rig_open, .fini = rig_close);

static lofx_result set(const char *key, int count, float a, float b, float c) {
    return lofx_scene_set_floats(scene, key, (float[]){a, b, c}, count);
}

static void add_two_emitters(void) {
    const lofx_emitter_desc emitters[] = {dot_emitter("glow", 9), dot_emitter("shape", 9)};
    add_particles("fx", effect_of(emitters, 2));
}

Test(keys, reach_one_emitter_or_all) {
    add_two_emitters();
    expect_ok(lofx_scene_set_float(scene, "fx.aspect", 2));
    expect_ok(lofx_scene_set_float(scene, "fx.glow.aspect", 3));
    expect_ok(lofx_scene_set_float(scene, "fx.shape.radius", 4));
    expect_ok(lofx_scene_set_float(scene, "fx.emitters[1].glow", 0.5f));
    expect_ok(lofx_scene_set_float(scene, "fx.shape.bursts[0].count", 2));
    expect_ok(lofx_scene_set_float(scene, "fx.priority", 1));
    expect_ok(lofx_scene_set_float(scene, "fx.instances", 3));
    const lofx_effect_desc *desc = lofx_effect_get_desc(
        lofx_particles_get_effect(lofx_scene_get_object(scene, "fx", lofx_particles_kind())));
    const lofx_emitter_desc *e = desc->emitters;
    cr_expect(e[0].aspect == 3 && e[1].aspect == 2);
    cr_expect(e[0].shape.radius == 4 && e[1].shape.radius == 4);
    cr_expect(e[0].glow.value.max == 0 && e[1].glow.value.min == 0.5f &&
              e[1].glow.value.max == 0.5f);
    cr_expect(e[0].bursts[0].count.max == 1 && e[1].bursts[0].count.max == 2);
    cr_expect(desc->priority == 1 && get_float("fx.instances") == 3);
}

Test(keys, a_wrong_one_is_named_and_changes_nothing) {
    add_two_emitters();
    add_default(lofx_water_kind());
    lofx_scene_play(scene, "fx", ORIGIN);
    run(1);
    const uint64_t before = drawn_hash();
    expect_refused(set("water", 1, 1, 0, 0), "EFFECT.PARAMETER");
    expect_refused(set("waiter.tint", 3, 1, 0, 0), "\"waiter\"; the nearest is \"water\"");
    expect_refused(set("water.tnit", 3, 1, 0, 0), "\"tnit\"; the nearest is \"tint\"");
    expect_refused(set("water.tint.r", 1, 1, 0, 0), "tint has no part \".r\"");
    expect_refused(set("water.tint", 2, 1, 0, 0), "water.tint: it takes 3 or 4 numbers, not 2");
    expect_refused(set("water.tint", 3, -1, 0, 0), "water.tint: -1 is out of range");
    expect_refused(set("water.damping", 1, NAN, 0, 0), "water.damping");
    expect_refused(set("water.max_steps", 1, 1.5f, 0, 0), "whole number");
    expect_refused(set("water.max_steps", 1, 1e20f, 0, 0), "whole number");
    expect_refused(set("water.resolution", 1, 32, 0, 0), "water.resolution: it is fixed");
    expect_refused(set("fx.loop", 1, 2, 0, 0), "0 or 1");
    expect_refused(set("fx.rat", 1, 1, 0, 0), "the nearest is \"rate\"");
    expect_refused(set("fx.glow.texture", 1, 1, 0, 0), "not made of numbers");
    expect_refused(set("fx.bursts[1].count", 1, 1, 0, 0), "bursts has 1");
    expect_refused(set("fx.bursts[99999999999].count", 1, 1, 0, 0), "bursts has 1");
    expect_refused(set("fx.emitters[2].size", 1, 1, 0, 0), "fx: ");
    expect_refused(set("fx.size", 2, 3, 1, 0), "min is above max");
    expect_refused(set("scene.up", 3, 0, 0, 1), "scene.up");
    cr_expect_eq(drawn_hash(), before);
}

Test(keys, changes_keep_ripples_marks_and_particles) {
    add_default(lofx_water_kind());
    add_default(lofx_marks_kind());
    add_dot("dot", 9);
    lofx_scene_play(scene, "water", ORIGIN);
    lofx_scene_play(scene, "marks", ORIGIN);
    lofx_scene_play(scene, "dot", ORIGIN);
    run(2);
    const int made = allocations.made;
    expect_ok(set("water.tint", 3, 1, 0.5f, 0));
    expect_ok(set("marks.lifetime", 1, 99, 0, 0));
    expect_ok(set("dot.color", 3, 0, 1, 0));
    expect_ok(set("dot.size", 1, 2, 0, 0));
    run(2);
    cr_expect_eq(allocations.made, made);
    cr_expect(is_rippled() && mark_count() == 1 && particle_count() == 1);
    const lofx_particle dot = first_particle();
    cr_expect(dot.size == 2 && dot.color.r == 0 && dot.color.g == 1);
    cr_expect_float_eq(dot.age, 4 * STEP, 1e-5);
}

Test(keys, a_lookup_lasts_as_long_as_its_effect) {
    add_default(lofx_vignette_kind());
    add_default(lofx_glow_kind());
    lofx_scene_param strength;
    expect_ok(lofx_scene_find_param(scene, "glow.strength", &strength));
    expect_ok(lofx_scene_remove(scene, "vignette"));
    expect_ok(lofx_scene_set_param(scene, strength, &(float){0.125f}, 1));
    const lofx_glow_desc *glow = lofx_scene_get_object(scene, "glow", lofx_glow_kind());
    cr_expect_eq(glow->strength, 0.125f);
    expect_ok(lofx_scene_remove(scene, "glow"));
    add_default(lofx_glow_kind());
    expect_refused(lofx_scene_set_param(scene, strength, &(float){1}, 1), "has gone");
    expect_refused(lofx_scene_set_param(scene, (lofx_scene_param){0}, &(float){1}, 1), "not been");
}

Test(keys, the_games_effect_is_left_alone) {
    const lofx_emitter_desc emitter = dot_emitter("dot", 9);
    const lofx_particles_desc desc = {.effect = effect_of(&emitter, 1)};
    expect_ok(lofx_scene_add(scene, "dot", lofx_particles_kind(), &desc));
    expect_ok(lofx_scene_set_float(scene, "dot.aspect", 5));
    cr_expect_eq(lofx_effect_get_desc(desc.effect)->emitters->aspect, emitter.aspect);
    lofx_effect_destroy(desc.effect);
}

Test(keys, a_parameter_follows_the_environment_until_it_is_set) {
    add_default(lofx_hemisphere_kind());
    expect_ok(set("scene.light.sky", 3, 0.5f, 0, 0));
    expect_ok(set("scene.light.ground", 3, 0.25f, 0, 0));
    cr_expect_eq(get_float("hemisphere.light.sky"), 0.5f);
    expect_ok(set("hemisphere.light.sky", 3, 0.75f, 0, 0));
    expect_ok(set("scene.light.sky", 3, 0.125f, 0, 0));
    expect_ok(set("scene.light.ground", 3, 0.125f, 0, 0));
    cr_expect_eq(get_float("hemisphere.light.sky"), 0.75f);
    cr_expect_eq(get_float("hemisphere.light.ground"), 0.125f);
}

Test(keys, it_still_follows_after_a_shift) {
    add_default(lofx_planar_shadow_kind());
    lofx_scene_shift(scene, (lofx_vec3){3, 2, 1});
    expect_ok(lofx_scene_set_float(scene, "scene.floor.height", 7));
    float point[4];
    cr_assert_eq(lofx_scene_get_floats(scene, "planar_shadow.plane_point", point), 3);
    cr_expect_eq(point[1], 7);
}

Test(keys, particles_feel_the_wind_the_light_and_the_floor) {
    lofx_emitter_desc emitter = dot_emitter("dot", 9);
    emitter.drag = (lofx_range){20, 20};
    emitter.gravity.y = -40;
    emitter.lit = true;
    emitter.collision = (lofx_collision){.response = LOFX_RESPONSE_BOUNCE};
    add_particles("dot", effect_of(&emitter, 1));
    expect_ok(set("scene.wind", 3, 2, 0, 0));
    expect_ok(set("scene.light.sky", 3, 0.5f, 0.5f, 0.5f));
    expect_ok(set("scene.light.ground", 3, 0.5f, 0.5f, 0.5f));
    expect_ok(set("scene.floor.height", 1, -1, 0, 0));
    expect_ok(set("scene.floor.solid", 1, 1, 0, 0));
    lofx_scene_play(scene, "dot", ORIGIN);
    run(120);
    const lofx_particle dot = first_particle();
    cr_expect_float_eq(dot.velocity.x, 2, 0.01);
    cr_expect_float_eq(dot.position.y, -1, 0.01);
    cr_expect_float_eq(first_command(LOFX_STAGE_TRANSPARENT)->as.triangles.vertices->color.r, 128,
                       1);
}

Test(keys, a_texture_of_the_games_is_kept_until_it_is_replaced) {
    add_two_emitters();
    add_default(lofx_marks_kind());
    const lofx_texture_desc desc = {1, 1, (const uint8_t[]){1, 2, 3, 255}, .key = 7};
    lofx_texture *texture = lofx_texture_create(ctx, &desc);
    expect_ok(lofx_scene_set_texture(scene, "fx.glow.texture", texture));
    expect_ok(lofx_scene_set_texture(scene, "marks.texture", texture));
    expect_refused(lofx_scene_set_texture(scene, "fx.rate", texture),
                   "fx.rate: it is not a texture");
    expect_refused(lofx_scene_set_texture(scene, "marks.textur", texture), "marks.textur: ");
    expect_refused(lofx_scene_set_model(scene, "fx.texture", NULL), "it is not a model");
    lofx_texture_destroy(texture);
    const lofx_effect_desc *effect = lofx_effect_get_desc(
        lofx_particles_get_effect(lofx_scene_get_object(scene, "fx", lofx_particles_kind())));
    cr_expect(effect->emitters[0].texture == texture && !effect->emitters[1].texture);
    expect_ok(lofx_scene_set_texture(scene, "fx.texture", NULL));
    cr_expect_eq(lofx_texture_find(ctx, 7), texture);
    lofx_texture_destroy(texture);
    expect_ok(lofx_scene_set_texture(scene, "marks.texture", NULL));
    cr_expect_null(lofx_texture_find(ctx, 7));
}
