/* A call that does nothing because of a likely mistake names it, once. */
#include "rig.h"

#include "support/log_listener.h"

static void open_with_log(void) {
    rig_open();
    lofx_context_destroy(rig.ctx);
    rig.ctx = listened_context();
    rig.world = NULL;
    rig_new_world(NULL);
}

TestSuite(mistakes, .init = open_with_log, .fini = rig_close);

Test(mistakes, a_play_that_is_refused_says_why) {
    const lofx_emitter_desc emitter = burst_of(1);
    lofx_effect *effect = effect_of(&emitter, 1);
    const lofx_play_desc zeroed = {0};
    EXPECT_NAMED(lofx_play(rig.world, NULL, at(0, 0, 0)), "NULL");
    EXPECT_NAMED(lofx_play(rig.world, effect, at(NAN, 0, 0)), "position");
    EXPECT_NAMED(lofx_play_with(rig.world, effect, &zeroed), "lofx_play_defaults");
    cr_expect_eq(lofx_last_result(rig.ctx), LOFX_ERROR_INVALID);
    cr_expect_str_eq(lofx_last_error(rig.ctx), latest);
    cr_expect_eq(lofx_world_get_stats(rig.world).instances, 0);
}

Test(mistakes, a_wrong_name_or_number_in_a_control_is_named) {
    const lofx_emitter_desc emitter = burst_of(1);
    const lofx_instance id = play(&emitter);
    EXPECT_NAMED(lofx_set_value(rig.world, id, "intensity", 1), "\"intensity\"");
    EXPECT_NAMED(lofx_set_value(rig.world, id, "charge", 1), "\"charge\"");
    EXPECT_NAMED(lofx_set_value(rig.world, id, NULL, 1), "no value");
    EXPECT_NAMED(lofx_set_time_scale(rig.world, id, -1), "lofx_set_time_scale");
    EXPECT_NAMED(lofx_set_recolor(rig.world, id, (lofx_color){NAN, 0, 0, 1}), "lofx_set_recolor");
    EXPECT_NAMED(lofx_world_set_gravity(rig.world, at(0, NAN, 0)), "gravity");
    EXPECT_NAMED(lofx_world_set_gravity_center(rig.world, &(lofx_vec3){INFINITY, 0, 0}), "centre");
    lofx_play_desc desc = lofx_play_defaults();
    desc.value_count = 1;
    EXPECT_NAMED(play_with(&emitter, &desc), "value_count");
    desc.values = &(lofx_value){"heat", 1};
    EXPECT_NAMED(play_with(&emitter, &desc), "\"heat\"");
    desc.time_scale = NAN;
    EXPECT_NAMED(play_with(&emitter, &desc), "time scale");
}

Test(mistakes, a_play_that_will_show_nothing_says_why_and_still_plays) {
    const lofx_emitter_desc emitter = burst_of(1);
    const char *const words[] = {"rate", "scale", "tint", "layers"};
    for (int i = 0; i < 4; i++) {
        lofx_play_desc desc = lofx_play_defaults();
        desc.rate = i == 0 ? 0 : 1;
        desc.scale = i == 1 ? 0 : 1;
        desc.tint = i == 2 ? (lofx_color){0} : desc.tint;
        desc.layers = i != 3;
        EXPECT_NAMED(lofx_play_with(rig.world, effect_of(&emitter, 1), &desc), words[i]);
    }
    cr_expect_eq(lofx_world_get_stats(rig.world).instances, 8);
    cr_expect_eq(lofx_last_result(rig.ctx), LOFX_OK);
}

Test(mistakes, a_bad_number_is_named_with_its_call) {
    const lofx_emitter_desc emitter = burst_of(1);
    const lofx_instance id = play(&emitter);
    const lofx_vec3 lost = at(0, NAN, 0);
    EXPECT_NAMED(lofx_move(rig.world, id, lost), "lofx_move");
    EXPECT_NAMED(lofx_teleport(rig.world, id, lost), "lofx_teleport");
    EXPECT_NAMED(lofx_turn(rig.world, id, (lofx_quat){0}), "lofx_turn");
    EXPECT_NAMED(lofx_set_velocity(rig.world, id, lost), "lofx_set_velocity");
    EXPECT_NAMED(lofx_set_scale(rig.world, id, NAN), "lofx_set_scale");
    EXPECT_NAMED(lofx_set_rate(rig.world, id, NAN), "lofx_set_rate");
    EXPECT_NAMED(lofx_set_tint(rig.world, id, (lofx_color){.r = NAN}), "lofx_set_tint");
    EXPECT_NAMED(lofx_world_set_wind(rig.world, lost), "wind");
    EXPECT_NAMED(lofx_world_shift(rig.world, lost), "offset");
    EXPECT_NAMED(lofx_world_update(rig.world, -1), "dt");
}

Test(mistakes, a_camera_or_water_that_shows_nothing_is_named) {
    int count = 0;
    const lofx_camera good = rig.camera;
    rig.camera.layers = 0;
    EXPECT_NAMED(draw_for((lofx_caps){0}, &count), "a camera: its layers");
    rig.camera = (lofx_camera){0};
    EXPECT_NAMED(draw_for((lofx_caps){0}, &count), "no pixels");

    lofx_water_desc desc = lofx_water_defaults();
    desc.layers = 0;
    lofx_water *water = lofx_water_create(rig.ctx, &desc);
    EXPECT_NAMED(lofx_water_draw(water, &good, rig.list), "water: its layers");
    EXPECT_NAMED(lofx_water_drop(water, at(0, 0, 0), 0, 1), "lofx_water_drop");
    EXPECT_NAMED(lofx_water_swim(water, at(0, 0, 0), at(1, 0, 0), 1, NAN), "lofx_water_swim");
}

Test(mistakes, what_a_game_does_on_purpose_is_not_named) {
    const lofx_emitter_desc emitter = burst_of(1);
    const lofx_instance id = play(&emitter);
    int count = 0;
    lofx_set_rate(rig.world, id, 0);
    lofx_set_layers(rig.world, id, 0);
    lofx_set_tint(rig.world, id, (lofx_color){0});
    lofx_world_update(rig.world, 0);
    run(11, 1);
    lofx_move(rig.world, id, at(1, 0, 0));
    draw_for((lofx_caps){0}, &count);
    cr_expect_eq(heard, 0, "%s", latest);
}
