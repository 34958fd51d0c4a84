/* Solo and mute, the timeline's bars, the handles, the picker and the search, driven by real
   events. */
#include "panels.h"

#include <string.h>

#define SPAWN_TAB "mousemove 718 188 click 1 "
#define PICK_BUTTON "mousemove 930 279 click 1 "

/* The first two tracks. On a timeline of 2 s, 0 is at 318 and a second is 148.5 pixels. */
#define MUTE_FIRST "mousemove 279 464 click 1 " AWAY
#define SOLO_SECOND "mousemove 298 483 click 1 " AWAY
enum { TRACK_Y = 464 };

#define STILL(name, x, color)                                                                      \
    "{\"name\": \"" name "\", \"bursts\": [{}], \"lifetime\": 2, \"size\": 2, \"color\": \"" color \
    "\", \"shape\": {\"offset\": [" x ", 0, 0]}}"
#define RED STILL("red", "-2", "#ff0000")
#define GREEN STILL("green", "0", "#00ff00")
#define BLUE STILL("blue", "2", "#0000ff")

PanelSuite(workbench_tools);

static void expect_one_step(void) {
    wait_for_title(UNSAVED("dot.json"));
    desktop_input("key ctrl+z");
    wait_for_title(PAUSED("dot.json"));
    desktop_input("key ctrl+y");
}

static void wait_for_emitters(const char *text) {
    write_file("expected.json", text);
    wait_for_scene("expected.json");
}

Test(workbench_tools, mutes_and_solos_with_no_edit) {
    open_file("dot.json", EFFECT_OF(RED ", " GREEN ", " BLUE));
    desktop_input(MUTE_FIRST);
    wait_for_emitters(EFFECT_OF(GREEN ", " BLUE));
    desktop_input(SOLO_SECOND);
    wait_for_emitters(EFFECT_OF(GREEN));
    desktop_input("key Down key s key Down key m");
    wait_for_emitters(EFFECT_OF(GREEN));
    wait_for_title(PAUSED("dot.json"));
    desktop_input("key Up key Delete");
    const char *saved = save_and_read("dot.json");
    cr_expect(strstr(saved, "#ff0000") && strstr(saved, "#0000ff") && !strstr(saved, "green"));
}

Test(workbench_tools, drags_a_burst_a_delay_and_a_duration) {
    open_dot();
    drag(318, TRACK_Y, 392, TRACK_Y);
    wait_for_scene("dot.json --set 'dot.bursts[0].time=0.5'");
    expect_one_step();
    expect_text(save_and_read("dot.json"), "\"bursts\": [{\"time\": 0.5}]");
    drag(500, TRACK_Y, 537, TRACK_Y);
    expect_one_step();
    expect_text(save_and_read("dot.json"), "\"delay\": 0.25");
    desktop_input("mousemove 504 464 click 3 mousemove 430 464 click 3");
    expect_text(save_and_read("dot.json"), "\"bursts\": [{\"time\": 1}]");

    desktop_input("mousemove 860 243 click 1 " TYPE("5")); /* a rate, which has no end */
    expect_text(save_and_read("dot.json"), "\"rate\": 5");
    drag(615, TRACK_Y, 578, TRACK_Y);
    expect_one_step();
    expect_text(save_and_read("dot.json"), "\"duration\": 1.5");
    drag(578, TRACK_Y, 330, TRACK_Y);
    expect_text(save_and_read("dot.json"), "\"duration\": 1,"); /* it stops at the burst */
    desktop_quit();
    cr_expect_str_empty(succeeds("cat messages"));
}

Test(workbench_tools, drags_a_cue) {
    write_file("dot.json", DOT);
    open_file("a.json",
              "{\"lofx_scene\": 1, \"effects\": [{\"kind\": \"cue\", \"play\": \"dot\"},"
              " {\"name\": \"dot\", \"kind\": \"particles\", \"effect\": \"dot.json\"}]}");
    drag(318, TRACK_Y, 392, TRACK_Y);
    expect_text(save_and_read("a.json"), "\"start\": 0.5");
}

Test(workbench_tools, drags_the_handles_of_a_shape) {
    open_file("dot.json", EFFECT_OF(DOT_WITH(", \"shape\": {\"type\": \"sphere\"}")));
    desktop_input(LAUNCH_TAB);
    drag(344, 248, 274, 260);
    expect_one_step();
    expect_text(save_and_read("dot.json"), "\"radius\": 2}");
    drag(523, 248, 514, 148);
    expect_text(save_and_read("dot.json"), "\"spread\": 45");
    drag(498, 248, 414, 332);
    expect_text(save_and_read("dot.json"), "\"direction\": [0, -1, 0]");
    drag(414, 248, 484, 178);
    expect_one_step();
    expect_text(save_and_read("dot.json"), "\"offset\": [1, 1, 0]");
    drag(522, 178, 557, 178); /* along x alone */
    expect_text(save_and_read("dot.json"), "\"offset\": [1.5, 1, 0]");
    desktop_input(SPAWN_TAB);
    wait_for_scene("dot.json"); /* so the camera has not moved */
}

Test(workbench_tools, drags_a_point_of_a_path) {
    open_file("dot.json",
              EFFECT_OF(DOT_WITH(", \"shape\": {\"type\": \"path\", \"points\":"
                                 " [{\"position\": [-2, 0, 0]}, {\"position\": [-1, 1, 0]}]}")));
    desktop_input(LAUNCH_TAB);
    drag(344, 178, 554, 108);
    expect_one_step();
    expect_text(save_and_read("dot.json"), "\"points\": [[-2, 0, 0], [2, 2, 0]]");
    desktop_input("keydown ctrl mousemove 344 318 click 1 mousemove 274 248 click 1 keyup ctrl");
    wait_for_title(UNSAVED("dot.json"));
    expect_text(save_and_read("dot.json"), "\"points\": [[2, 2, 0], [-1, -1, 0]]");
}

Test(workbench_tools, drags_the_handles_of_forces_and_colliders) {
    open_file("dot.json",
              EFFECT_OF(DOT_WITH(", \"attractor\": {\"position\": [-2, 0, 0], \"strength\": 1},"
                                 " \"collision\": {\"response\": \"bounce\", \"colliders\":"
                                 " [{\"type\": \"sphere\", \"position\": [2, 0, 0]}]}")));
    desktop_input(MOTION_TAB);
    drag(274, 248, 274, 178);
    expect_one_step();
    expect_text(save_and_read("dot.json"), "\"position\": [-2, 1, 0]");
    drag(484, 248, 519, 248);
    expect_text(save_and_read("dot.json"), "\"radius\": 0.5");
    drag(554, 248, 484, 318);
    expect_text(save_and_read("dot.json"), "\"position\": [1, -1, 0]");
    drag(414, 248, 414, 318);
    expect_text(save_and_read("dot.json"), "\"gravity\": [0, -8, 0]");
}

/* The picker shows a square texture from 700, 101, with sides of 308. */
Test(workbench_tools, picks_a_built_in_sprite_a_region_and_a_flipbook) {
    open_dot();
    desktop_input(LOOK_TAB PICK_BUTTON "mousemove 930 180 click 1"); /* the flames */
    expect_one_step();
    const char *saved = save_and_read("dot.json");
    expect_text(saved, "\"texture\": \"dot-texture.png\", \"region\": [0.5, 0, 0.5, 0.5]");
    expect_text(saved, "\"flipbook\": {\"columns\": 4, \"rows\": 4, \"mode\": \"loop\"}");
    drag(702, 257, 852, 330);
    expect_one_step();
    expect_text(save_and_read("dot.json"), "\"region\": [0, 0.5, 0.5, 0.25]");
    drag(738, 274, 777, 332); /* from the corner of the first frame */
    expect_one_step();
    expect_text(save_and_read("dot.json"), "\"flipbook\": {\"columns\": 2, \"mode\": \"loop\"}");
    desktop_input("mousemove 772 80 click 1 mousemove 750 150 click 1"); /* the other's runes */
    expect_text(save_and_read("dot.json"),
                "\"texture\": \"dot-2-texture.png\", \"region\": [0, 0, 0.375, 0.375]");
    desktop_input("mousemove 720 80 click 1 mousemove 930 180 click 1");
    expect_text(save_and_read("dot.json"), "\"texture\": \"dot-texture.png\"");
    desktop_input("key Escape");
    desktop_quit();
    cr_expect_str_empty(succeeds("cat messages"));
}

Test(workbench_tools, shows_what_applies_and_finds_the_rest) {
    open_dot();
    desktop_input("key ctrl+f " TYPE("'near fade'") "mousemove 860 243 click 1 " TYPE("0.5"));
    expect_text(save_and_read("dot.json"), "\"near_fade\": 0.5");
    desktop_input("key ctrl+f " TYPE("EDDIES") "mousemove 860 268 click 1 " TYPE("3"));
    expect_text(save_and_read("dot.json"), "\"turbulence\": {\"strength\": 3}");

    /* With no duration there is no row for loop, so this button is under the duration. */
    desktop_input(SPAWN_TAB "mousemove 860 464 click 1 mousemove 860 460 click 1 " TYPE("7"));
    expect_text(save_and_read("dot.json"), "\"capacity\": 7");
    desktop_input("mousemove 860 437 click 1 " TYPE("1") "mousemove 830 462 click 1");
    expect_text(save_and_read("dot.json"), "\"duration\": 1, \"loop\": true");
}

Test(workbench_tools, starts_a_curve_from_a_shape_and_keeps_the_view) {
    open_dot();
    desktop_input(LOOK_TAB "mousemove 972 338 click 1");
    expect_text(save_and_read("dot.json"), "\"over_life\": [[0, 1], [0.6, 1], [1, 0]]");
    /* A quarter of a turn round the dot, and back to half a second. */
    drag(500, 120, 326, 120);
    desktop_input("mousemove 393 440 click 1 mousemove 990 188 click 1 mousemove 860 243 click 1");
    const char *saved = save_and_read("dot.json");
    expect_text(saved, "\"eye\": [6, 2, 0]");
    expect_text(saved, "\"time\": 0.5");
}

Test(workbench_tools, chooses_what_a_trail_follows_from_a_list) {
    open_file("dot.json", EFFECT_OF(DOT_WITH("") ", {\"name\": \"tail\", \"facing\": \"trail\"}"));
    desktop_input("key Down key ctrl+f " TYPE("follows"));
    open_menu("mousemove 900 268 click 1", 990, 313);
    desktop_input("mousemove 900 313 click 1");
    expect_text(save_and_read("dot.json"), "\"follows\": \"dot\"");
}

Test(workbench_tools, scrubs_back_and_forth_to_what_render_draws) {
    open_file("dot.json", EFFECT_OF("{\"rate\": 40, \"spread\": 180, \"speed\": 2, \"size\": 0.4,"
                                    " \"turbulence\": {\"strength\": 5}}"));
    desktop_input("mousemove 500 440 mousedown 1 mousemove 680 440");
    wait_for_scene("dot.json --time 2");
    desktop_input("mousemove 393 440");
    wait_for_scene("dot.json --time 0.5");
    desktop_input("mousemove 541 440 mouseup 1");
    wait_for_scene("dot.json --time 1.5");
}

Test(workbench_tools, a_click_on_another_text_field_keeps_what_was_typed) {
    succeeds("cp \"$MEDIA/textures/pixel_art.png\" skin.png");
    open_dot();
    desktop_input(LOOK_TAB "mousemove 900 243 click 1 type skin.png");
    desktop_input("mousemove 960 158 click 1");
    desktop_input("key Return");
    expect_text(save_and_read("dot.json"), "\"texture\": \"skin.png\"");
}

/* The burst, at 1.5 s of the emitter's time, is at 0.5 s on the timeline. */
Test(workbench_tools, tracks_begin_after_the_prewarm) {
    open_file(
        "dot.json",
        "{\"lofx\": 1, \"prewarm\": 1, \"preview\": {\"time\": 1}, \"emitters\": [{\"bursts\":"
        " [{\"time\": 1.5}], \"lifetime\": 0.25}]}");
    drag(392, TRACK_Y, 429, TRACK_Y);
    expect_text(save_and_read("dot.json"), "\"bursts\": [{\"time\": 1.75}]");
    desktop_input("mousemove 541 464 click 3");
    expect_text(save_and_read("dot.json"), "{\"time\": 2.5}");
}
