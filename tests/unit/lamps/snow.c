/* A scene whose game has no lights: its lamps light the level and the flakes, which cast shadows.
 */
#include "rig.h"

RIG_SUITE(snow);

static lofx_scene *open_yard(void) {
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.environment.light = rig.sky;
    desc.environment.lamps[0] = rig.lamp;
    desc.environment.lamp_count = 1;
    lofx_scene *scene = lofx_scene_create(rig.ctx, &desc);
    const lofx_level_desc yard = yard_desc();
    cr_assert_eq(lofx_scene_set_level(scene, &yard), LOFX_OK, "%s", lofx_last_error(rig.ctx));
    return scene;
}

static void run_frame(lofx_scene *scene) {
    const int allocations = rig.counts.made;
    lofx_scene_update(scene, 0.11f);
    lofx_draw_list_reset(rig.list);
    lofx_scene_draw(scene, &rig.camera, rig.list);
    cr_assert_eq(rig.counts.made, allocations);
    cr_assert_eq(lofx_draw_list_get_dropped(rig.list), 0);
}

typedef struct tally {
    int on_stairs, on_ramp, astray;
} tally;

/* Goes by the middle of each triangle, which is in the air if it bridges two steps. */
static void count_shadows(const lofx_command *command, tally *sum) {
    for (int i = 0; i < command->as.triangles.index_count; i += 3) {
        lofx_vec3 middle = {0, 0, 0};
        for (int k = 0; k < 3; k++) {
            const lofx_vec3 p = world_position(command, i + k);
            middle = at(middle.x + p.x / 3, middle.y + p.y / 3, middle.z + p.z / 3);
        }
        lofx_nearest nearest;
        sum->astray += !lofx_level_find_nearest(rig.level, middle, 0.03f, &nearest);
        sum->on_stairs += middle.x > 1;
        sum->on_ramp += middle.x < -1;
    }
}

Test(snow, shadows_lie_on_stairs_and_slopes) {
    const lofx_snow_shadows_method methods[] = {LOFX_SNOW_SHADOWS_SPRITES, LOFX_SNOW_SHADOWS_BAKED};
    for (int method = 0; method < 2; method++) {
        lofx_scene *scene = open_yard();
        lofx_snow_shadows_desc desc = lofx_snow_shadows_defaults();
        desc.method = methods[method];
        desc.baked_frames = 16;
        cr_assert_eq(lofx_scene_add(scene, "shadows", lofx_snow_shadows_kind(), &desc), LOFX_OK);
        run_frame(scene);
        int count = 0;
        const lofx_command *commands = lofx_draw_list_get_commands(rig.list, &count);
        tally sum = {0};
        for (int i = 0; i < count; i++) {
            count_shadows(&commands[i], &sum);
        }
        cr_expect(sum.on_stairs > 50 && sum.on_ramp > 50 && sum.astray == 0,
                  "%d on the stairs, %d on the ramp and %d astray", sum.on_stairs, sum.on_ramp,
                  sum.astray);
        lofx_scene_destroy(scene);
    }
}

static float lowest_shadow(lofx_scene *scene, const char *key, float value) {
    cr_assert_eq(lofx_scene_set_float(scene, key, value), LOFX_OK);
    run_frame(scene);
    return drawn_in(LOFX_STAGE_GROUND).bounds.min.y;
}

Test(snow, shadows_stop_at_a_roof_and_at_the_end_of_their_range) {
    lofx_scene *scene = open_yard();
    lofx_body_desc roof = lofx_body_defaults();
    roof.position = at(0, 3.5f, 0);
    roof.size = at(4, 0.1f, 4);
    lofx_level_add_body(lofx_scene_get_level(scene), &roof);
    lofx_scene_add(scene, "shadows", lofx_snow_shadows_kind(), NULL);
    cr_expect_float_eq(lowest_shadow(scene, "shadows.clearance", 0), 3.55f, 0.03f);
    cr_expect_float_eq(lowest_shadow(scene, "shadows.clearance", 1.2f), 0, 0.03f);
    lowest_shadow(scene, "shadows.range", 0.5f);
    cr_expect_eq(drawn_in(LOFX_STAGE_GROUND).commands, 0);
    lofx_scene_destroy(scene);
}

Test(snow, casts_no_shadows_from_a_lamp_indoors) {
    lofx_scene *scene = open_yard();
    lofx_body_desc above = lofx_body_defaults();
    above.position = at(0, 5, 0);
    lofx_level_add_body(lofx_scene_get_level(scene), &above);
    lofx_scene_add(scene, "shadows", lofx_snow_shadows_kind(), NULL);
    run_frame(scene);
    cr_expect_gt(drawn_in(LOFX_STAGE_GROUND).commands, 0, "under a bracket");
    above.size = at(8, 0.1f, 8);
    lofx_level_add_body(lofx_scene_get_level(scene), &above);
    lofx_scene_remove(scene, "shadows");
    lofx_scene_add(scene, "shadows", lofx_snow_shadows_kind(), NULL);
    run_frame(scene);
    cr_expect_eq(drawn_in(LOFX_STAGE_GROUND).commands, 0);
    lofx_scene_destroy(scene);
}

static float flake_red(void) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(rig.list, &count);
    cr_assert_gt(count, 0);
    return (float)commands[count - 1].as.triangles.vertices[0].color.r / 255;
}

Test(snow, flakes_flicker_with_the_lamp_that_they_are_in) {
    rig.lamp.flicker = 0.9f;
    lofx_scene *scene = open_yard();
    lofx_emitter_desc flake = lofx_emitter_defaults();
    flake.lifetime = (lofx_range){1000, 1000};
    flake.lit = true;
    flake.burst_count = 1;
    flake.bursts[0].count = (lofx_range){1, 1};
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &flake;
    desc.emitter_count = 1;
    lofx_effect *effect = lofx_effect_create(rig.ctx, &desc);
    cr_assert(effect, "%s", lofx_last_error(rig.ctx));
    lofx_scene_add(scene, "lamps", lofx_lamps_kind(), NULL);
    lofx_scene_add(scene, "flake", lofx_particles_kind(),
                   &(lofx_particles_desc){.effect = effect, .instances = 1});
    const lofx_lamps *lamps = lofx_scene_get_object(scene, "lamps", lofx_lamps_kind());
    lofx_scene_play(scene, "flake", at(0, 1, 0));
    for (int frame = 0; frame < 20; frame++) {
        run_frame(scene);
        const float share = lofx_lamps_get_brightness(lamps, 0);
        cr_expect_float_eq(flake_red(), NIGHT + share * lofx_lamp_light(&rig.lamp, at(0, 1, 0)).r,
                           0.02f);
    }
    lofx_scene_destroy(scene);
    lofx_effect_destroy(effect);
}
