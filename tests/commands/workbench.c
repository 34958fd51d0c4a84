/* The panels, driven by real events. What the scene should look like comes from `lofx render`. */
#include "panels.h"

#include "compare.h"
#include "ui/overlay.h"

#include <lofx/kind.h>

#include <stdio.h>
#include <string.h>

PanelSuite(workbench);

Test(workbench, edits_undoes_redoes_and_saves) {
    open_dot();
    type_size();
    wait_for_scene("dot.json --set dot.size=3.5");
    desktop_input("key ctrl+z");
    wait_for_title(PAUSED("dot.json"));
    wait_for_scene("dot.json");
    desktop_input("key ctrl+y");
    wait_for_title(PAUSED("dot.json") " - unsaved");
    desktop_input("key ctrl+s");
    wait_for_title(PAUSED("dot.json"));
    expect_text(succeeds("cat dot.json"), "\"size\": 3.5");
    desktop_quit();
    cr_expect_str_empty(succeeds("cat messages"));
}

Test(workbench, drags_the_key_of_a_curve_and_adds_an_emitter) {
    open_dot();
    desktop_input(LOOK_TAB "mousemove 860 338 click 1 "
                           "mousemove 1000 339 mousedown 1 mousemove 1010 424 mouseup 1");
    wait_for_scene("dot.json --set dot.size=1");
    desktop_input(
        "mousemove 920 80 click 1 key ctrl+shift+s type other.json && xdotool key Return");
    wait_for_title(PAUSED("other.json"));
    const char *saved = succeeds("cat other.json");
    expect_text(saved, "\"over_life\": [[0, 1], [1, 0]]");
    expect_text(saved, "\"name\": \"emitter\"");
    desktop_quit();
}

Test(workbench, picks_a_colour_and_edits_a_gradient) {
    open_dot();
    desktop_input(COLOR_TAB "mousemove 860 243 click 1 mousemove 900 486 click 1");
    desktop_input("key ctrl+a " TYPE("2020FFFF"));
    wait_for_scene("dot.json --set dot.color=#2020ff");
    desktop_input("mousemove 850 325 mousedown 1 mousemove 700 100 mouseup 1 key Escape");
    wait_for_scene("dot.json --set dot.color=#ffffff");
    desktop_input("mousemove 860 265 click 1");
    wait_for_scene("dot.json --set dot.color=#ffffff80");
    /* The gradient runs from 702 to 1006, and its middle is half clear. */
    desktop_input("mousemove 854 275 mousedown 1 mousemove 778 275 mouseup 1");
    wait_for_scene("dot.json --set dot.color=#ffffff55");
    desktop_input("mousemove 1006 301 click 3 key ctrl+s");
    wait_for_title(PAUSED("dot.json"));
    expect_text(succeeds("cat dot.json"),
                "\"color\": {\"over_life\": [[0, \"#ffffff\"], [0.25, \"#ffffff80\"]]}");
    desktop_quit();
}

Test(workbench, counts_overdraw_and_lowers_the_quality) {
    write_file("cloud.json", "{\"lofx\": 1, \"preview\": {\"flat\": true}, \"emitters\": "
                             "[{\"bursts\": [{\"count\": 40}], \"lifetime\": 2, \"size\": 3,"
                             " \"resolution\": \"full\"}]}");
    desktop_start("lofx view cloud.json --time 1 --size 1024x600");
    wait_for_title(PAUSED("cloud.json"));
    desktop_input("mousemove 246 55 click 1");
    wait_for_color(364, 221, (uint8_t[]){255, 255, 40 * OVERDRAW_BLUE});
    wait_for_color(SCENE_X, 120, (uint8_t[]){0, 0, 0});
    desktop_input("mousemove 700 18 mousedown 1 mousemove 500 18 mouseup 1");
    wait_for_color(364, 221, (uint8_t[]){255, 10 * OVERDRAW_GREEN, 10 * OVERDRAW_BLUE});
    desktop_quit();
}

/* The part of a scene's picture that no label or divider covers. */
enum { BAND_X = 40, BAND_Y = 240 };

static picture save_band(const char *path, const char *render_arguments) {
    char command[256];
    snprintf(command, sizeof command, "lofx render -o %s" SCENE_SIZE " %s", path, render_arguments);
    succeeds(command);
    picture whole = read_picture(path);
    const picture band = picture_create(460, 100);
    for (int y = 0; y < band.height; y++) {
        memcpy(picture_at(&band, 0, y), picture_at(&whole, BAND_X, BAND_Y + y),
               (size_t)band.width * 3);
    }
    picture_destroy(&whole);
    cr_assert(picture_save(&band, path));
    return band;
}

Test(workbench, wipes_between_the_paths) {
    desktop_start("lofx view miniature --time 1 --size 1024x600");
    picture shader = save_band("shader.png", "miniature --time 1");
    picture fallback = save_band("fallback.png", "miniature --time 1 --path fallback");
    const double db = compare_psnr(&shader, &fallback) + 10;
    picture_destroy(&shader);
    picture_destroy(&fallback);
    wait_for_title(PAUSED("miniature"));
    desktop_input("key 4 mousemove 414 300 mousedown 1 mousemove 150 300 mouseup 1");
    wait_for_part("fallback.png", SCENE_X + BAND_X, SCENE_Y + BAND_Y, db);
    desktop_input("mousedown 1 mousemove 680 300 mouseup 1");
    wait_for_part("shader.png", SCENE_X + BAND_X, SCENE_Y + BAND_Y, db);
    desktop_quit();
}

Test(workbench, reloads_and_outlives_a_broken_file) {
    open_dot();
    succeeds("sed 's/#ff2020/#2020ff/' dot.json >blue.json && cp blue.json dot.json");
    wait_for_scene("blue.json");
    write_file("dot.json", "{\"lofx\": 1, \"emitters\": [{\"sise\": 1}]}");
    wait_for_title(PAUSED("dot.json") " - not reloaded");
    expect_text(succeeds("cat messages"), "sise");
    wait_for_part("../scene.png", SCENE_X, SCENE_Y, WITH_LABELS_DB);
    write_file("dot.json", DOT);
    wait_for_title(PAUSED("dot.json"));
    desktop_quit();
}

Test(workbench, asks_before_it_loses_changes) {
    open_dot();
    type_size();
    desktop_input("key Escape key Escape key Right key Escape key p");
    wait_for_title("lofx: dot.json - fallback .* - unsaved");
    desktop_input("key Right key d");
    wait_for_title("lofx: showcase - .* - paused");
    desktop_input("key Left key p");
    wait_for_title(PAUSED("dot.json"));
    cr_expect_str_eq(succeeds("cat dot.json"), DOT);
    type_size();
    desktop_close_window();
    desktop_end_with("Return");
    expect_text(succeeds("cat dot.json"), "\"size\": 3.5");
}

Test(workbench, scrubs_steps_and_drags_the_effect) {
    open_dot();
    desktop_input("mousemove 460 440 mousedown 1 mousemove 200 440 mouseup 1");
    wait_for_scene("dot.json --time 0");
    desktop_input("mousemove 227 440 click --repeat 30 --delay 1 1 key period comma");
    wait_for_scene("dot.json --time 0.5");
    /* 130 pixels are 130 / 174 of half the picture's height, which is 6 tan(22.5 degrees). */
    desktop_input("mousemove 414 248 mousedown 1 mousemove 414 118 mouseup 1 mousemove 2 2");
    wait_for_scene("dot.json --time 0.5 --set 'dot.preview.position=[0,3.8568,0]'");
    desktop_quit();
}

Test(workbench, opens_what_is_dropped_or_picked_in_the_gallery) {
    open_dot();
    succeeds("cp dot.json 'a b.json' && lofx render dot.json -o skin.png --size 8x8");
    desktop_drop("a%20b.json");
    wait_for_title(PAUSED("/.*/a b.json"));
    desktop_drop("skin.png");
    wait_for_title(PAUSED("/.*/a b.json") " - unsaved");
    desktop_input("key ctrl+s mousemove 70 100 click 1");
    wait_for_title(PAUSED("showcase"));
    expect_text(succeeds("cat 'a b.json'"), "\"texture\": \"skin.png\"");
    desktop_quit();
}

Test(workbench, compares_the_paths_and_stands_in_for_a_weaker_profile) {
    open_dot();
    succeeds("lofx render dot.json -o half.png --size 270x348 --path fallback");
    desktop_input("key 3");
    wait_for_part("half.png", SCENE_X + 270, SCENE_Y, WITH_LABELS_DB);
    desktop_input("key 5");
    wait_for_color(SCENE_X, SCENE_Y + 290, (uint8_t[]){0, 0, 0});
    open_menu("key 1 mousemove 390 18 click 1", 440, 45);
    desktop_input("mousemove 390 45 click 1");
    wait_for_title("lofx: dot.json - fallback path on gl1 - paused");
    desktop_input("mousemove 1020 2"); /* or a button's tooltip lies over the scene */
    wait_for_scene("dot.json --gl gl1");
    desktop_quit();
    cr_expect_str_empty(succeeds("cat messages"));
}

/* On a screen of 192 dots an inch, 1024x600 holds the panels of a window of 512x300. */
Test(workbench, is_twice_the_size_on_a_dense_screen) {
    desktop_set_dpi(192);
    open_dot();
    succeeds("lofx render dot.json -o scene.png --size 344x260");
    wait_for_part("scene.png", 0, 2 * SCENE_Y, WITH_LABELS_DB + 2);
    desktop_input("mousemove 106 444 click 1");
    wait_for_title("lofx: dot.json - shader path on gl3");
    desktop_quit();
}

Test(workbench, shows_the_cost_under_the_scene) {
    open_dot();
    desktop_input("key c");
    succeeds("lofx render dot.json --time 1 -o low.png --size 540x140");
    wait_for_part("low.png", SCENE_X, SCENE_Y, WITH_LABELS_DB);
    desktop_input("key c");
    wait_for_scene("dot.json --time 1");
    desktop_quit();
}

/* A scene's panel: the rows of its first two effects, and the buttons beside the list. */
#define FIRST_EFFECT "mousemove 800 94 click 1 "
#define SECOND_EFFECT "mousemove 800 113 click 1 "
#define SECOND_TICK "mousemove 708 113 click 1 "
#define ADD_BUTTON "mousemove 980 55 click 1 "
#define UP_BUTTON "mousemove 980 80 click 1 "
#define REMOVE_BUTTON "mousemove 980 130 click 1 "

#define SCENE_OF(effects)                                                                          \
    "{\"lofx_scene\": 1, \"preview\": {\"eye\": [0, 6, 4], \"target\": [0, 0, 0], \"time\": 1},"   \
    " \"effects\": [" effects "]}"
#define COVER(name, color)                                                                         \
    "{\"name\": \"" name "\", \"kind\": \"flash\", \"strength\": 1, \"color\": \"" color "\"}"

static void open_scene(const char *text) { open_file("a.json", text); }

static void wait_for_cover(uint8_t red, uint8_t green, uint8_t blue) {
    wait_for_color(364, 200, (uint8_t[]){red, green, blue});
}

Test(workbench, disables_reorders_removes_and_adds_effects) {
    open_scene(SCENE_OF(COVER("red", "#ff0000") ", " COVER("blue", "#0000ff")));
    wait_for_cover(0, 0, 255);
    desktop_input(SECOND_TICK);
    wait_for_cover(255, 0, 0);
    desktop_input("key ctrl+z");
    wait_for_cover(0, 0, 255);
    desktop_input(SECOND_EFFECT UP_BUTTON);
    wait_for_cover(255, 0, 0);
    desktop_input(SECOND_EFFECT REMOVE_BUTTON);
    wait_for_cover(0, 0, 255);
    /* The menu begins with particles, and goes on with the other kinds in their order. */
    desktop_input(ADD_BUTTON "mousemove 981 91 click 1 " SECOND_TICK "key ctrl+s");
    wait_for_title(PAUSED("a.json"));
    char added[128];
    snprintf(added, sizeof added, "{\"kind\": \"%s\", \"enabled\": false}",
             lofx_kind_at(NULL, 0)->name);
    const char *saved = succeeds("cat a.json");
    expect_text(saved, added);
    cr_expect(strstr(saved, "\"blue\"") && !strstr(saved, "\"red\""));
    desktop_quit();
    cr_expect_str_empty(succeeds("cat messages"));
}

Test(workbench, reloads_a_scene_and_outlives_a_broken_one) {
    open_scene(SCENE_OF(COVER("cover", "#ff0000")));
    write_file("a.json", SCENE_OF(COVER("cover", "#ff0000") ", " COVER("more", "#00ff00")));
    wait_for_cover(0, 255, 0);
    write_file("a.json", SCENE_OF("{\"kind\": \"flsh\"}"));
    wait_for_title(PAUSED("a.json") " - not reloaded");
    expect_text(succeeds("cat messages"), "flsh");
    wait_for_cover(0, 255, 0);
    write_file("a.json", SCENE_OF(COVER("cover", "#0000ff")));
    wait_for_title(PAUSED("a.json"));
    wait_for_cover(0, 0, 255);
    desktop_quit();
}

#define MARKS "{\"kind\": \"marks\", \"size\": 3, \"turn\": 0}"

Test(workbench, keeps_a_mark_through_an_edit_and_a_scrub) {
    write_file("marked.json", SCENE_OF(MARKS ", {\"kind\": \"cue\", \"play\": \"marks\"}"));
    open_scene(SCENE_OF(MARKS));
    desktop_input(FIRST_EFFECT "mousemove 414 248 click 3");
    wait_for_scene("marked.json");
    desktop_input("mousemove 900 330 click 1 mousemove 900 374 click 1"); /* its blend */
    wait_for_title(PAUSED("a.json") " - unsaved");
    wait_for_scene("marked.json --set marks.blend=paint");
    desktop_input("key ctrl+z");
    wait_for_title(PAUSED("a.json"));
    desktop_input("mousemove 600 440 click 1 mousemove 530 440 click 1 key comma");
    wait_for_scene("marked.json");
    desktop_input("mousemove 350 440 click 1");
    wait_for_scene("a.json");
    desktop_quit();
}

Test(workbench, saves_an_edited_demo_as_a_scene_file_when_it_quits) {
    desktop_start("lofx view miniature --time 1 --size 1024x600");
    wait_for_title(PAUSED("miniature"));
    desktop_input("mousemove 900 255 click 1 " TYPE("0.2"));
    wait_for_title(PAUSED("miniature") " - unsaved");
    wait_for_scene("miniature --time 1 --set tilt_shift.center=0.2");
    desktop_input("key Escape key Return");
    desktop_end_with("Return");
    expect_text(succeeds("cat miniature.json"), "{\"kind\": \"tilt_shift\", \"center\": 0.2}");
}
