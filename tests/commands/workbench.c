/* The panels, driven by real events. What the scene should look like comes from `lofx render`. */
#include "desktop.h"

#include <stdio.h>

/* Places in a window of 1024x600. */
#define LOOK_TAB "mousemove 918 188 click 1 "
#define SIZE_FIELD "mousemove 860 292 click 1 "
#define TYPE(text) "type " text " && xdotool key Return "
#define SCENE_SIZE " --size 540x430"
enum { SCENE_X = 144, SCENE_Y = 74 };

/* The ring and the labels over the scene are all that differs. */
#define WITH_RING_DB 38
#define WITH_LABELS_DB 28

#define PAUSED(name) "lofx: " name " - shader path on gl3 - paused"

/* It lives for 2 s, and flies to the right. */
#define DOT                                                                                        \
    "{\"lofx\": 1, \"preview\": {\"eye\": [0, 2, 6], \"target\": [0, 2, 0], \"position\": [0, 2, " \
    "0],"                                                                                          \
    " \"time\": 1}, \"emitters\": [{\"name\": \"dot\", \"bursts\": [{}], \"lifetime\": 2,"         \
    " \"direction\": [1, 0, 0], \"speed\": 1, \"size\": 2, \"color\": \"#ff2020\"}]}"

static void open_desktop(void) { desktop_open_sized("1024x600"); }

static void open_dot(void) {
    write_file("dot.json", DOT);
    desktop_start("lofx view dot.json --time 1 --size 1024x600");
    wait_for_title(PAUSED("dot.json"));
}

static void wait_for_scene(const char *render_arguments) {
    char command[256];
    snprintf(command, sizeof command, "lofx render -o scene.png" SCENE_SIZE " %s",
             render_arguments);
    succeeds(command);
    wait_for_part("scene.png", SCENE_X, SCENE_Y, WITH_RING_DB);
}

static void type_size(void) {
    desktop_input(LOOK_TAB SIZE_FIELD TYPE("3.5"));
    wait_for_title(PAUSED("dot.json") " - unsaved");
}

TestSuite(workbench, .init = open_desktop, .fini = desktop_close);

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
    desktop_input(LOOK_TAB "mousemove 860 314 click 1 "
                           "mousemove 1000 315 mousedown 1 mousemove 1010 400 mouseup 1");
    wait_for_scene("dot.json --set dot.size=1");
    desktop_input(
        "mousemove 930 80 click 1 key ctrl+shift+s type other.json && xdotool key Return");
    wait_for_title(PAUSED("other.json"));
    const char *saved = succeeds("cat other.json");
    expect_text(saved, "\"over_life\": [[0, 1], [1, 0]]");
    expect_text(saved, "\"name\": \"emitter\"");
    desktop_quit();
}

Test(workbench, reloads_and_outlives_a_broken_file) {
    open_dot();
    succeeds("sed 's/#ff2020/#2020ff/' dot.json >blue.json && cp blue.json dot.json");
    wait_for_scene("blue.json");
    write_file("dot.json", "{\"lofx\": 1, \"emitters\": [{\"sise\": 1}]}");
    wait_for_title(PAUSED("dot.json") " - not reloaded");
    expect_text(succeeds("cat messages"), "sise");
    wait_for_part("scene.png", SCENE_X, SCENE_Y, WITH_LABELS_DB);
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
    desktop_input("mousemove 460 522 mousedown 1 mousemove 200 522 mouseup 1");
    wait_for_scene("dot.json --time 0");
    desktop_input("mousemove 227 522 click --repeat 30 --delay 1 1 key period comma");
    wait_for_scene("dot.json --time 0.5");
    /* 130 pixels are 130 / 215 of half the picture's height, which is 6 tan(22.5 degrees). */
    desktop_input("mousemove 414 289 mousedown 1 mousemove 414 159 mouseup 1 mousemove 2 2");
    wait_for_scene("dot.json --time 0.5 --set 'dot.preview.position=[0,3.5027,0]'");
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
    succeeds("lofx render dot.json -o half.png --size 270x430 --path fallback");
    desktop_input("key 3");
    wait_for_part("half.png", SCENE_X + 270, SCENE_Y, WITH_LABELS_DB);
    picture black = picture_create(200, 100);
    cr_assert(picture_save(&black, "black.png"));
    picture_destroy(&black);
    desktop_input("key 5");
    wait_for_part("black.png", SCENE_X, SCENE_Y + 330, 60);
    desktop_input("key 1 mousemove 300 18 click 1 mousemove 300 45 click 1");
    wait_for_title("lofx: dot.json - fallback path on gl1 - paused");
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
    desktop_input("mousemove 908 36 click 1");
    wait_for_title("lofx: dot.json - fallback .*");
    desktop_quit();
}
