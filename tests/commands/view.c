/* The window, driven by real key and mouse events. What it should show comes from `lofx render`. */
#include "desktop.h"

#include <stdio.h>
#include <stdlib.h>

#define FULL " --size " DESKTOP_SIZE

/* The same picture, allowing for rounding; and clearly another one. */
#define SAME_DB 50
#define OTHER_DB 45

/* A red dot that stands still over the origin for an hour, seen from above and in front. */
#define STILL_DOT                                                                                  \
    "{\"lofx\": 1, \"preview\": {\"eye\": [0, 4, 4], \"target\": [0, 0, 0],"                       \
    " \"position\": [0, 0.5, 0]}, \"emitters\": [{\"bursts\": [{}], \"lifetime\": 3600,"           \
    " \"size\": 1, \"color\": \"#ff2020\"}]}"

static void open_view(const char *arguments, const char *title) {
    char command[256];
    snprintf(command, sizeof command, "lofx view %s" FULL, arguments);
    desktop_start(command);
    wait_for_title(title);
}

static void quit_quietly(void) {
    desktop_quit();
    cr_expect_str_empty(succeeds("cat messages"));
}

DesktopSuite(view);

Test(view, opens_on_the_showcase_and_plays_it) {
    open_view("", "lofx: showcase - shader path on gl3");
    desktop_input("key space");
    wait_for_title("lofx: showcase - shader path on gl3 - paused");
    desktop_input("key space");
    wait_for_title("lofx: showcase - shader path on gl3");
    save_screen("before.png");
    wait_for_change("before.png", OTHER_DB);
    quit_quietly();
}

Test(view, shows_what_render_draws_on_every_profile) {
    static const char *const profiles[][2] = {{"gl1", "fallback"},
                                              {"gles1", "fallback"},
                                              {"gl2", "shader"},
                                              {"gles2", "shader"},
                                              {"gl3", "shader"}};
    succeeds("lofx render fire --time 1 -o fire.png" FULL " && "
             "lofx render fire --time 1 -o between.png --size 300x190");
    for (size_t i = 0; i < sizeof profiles / sizeof *profiles; i++) {
        char arguments[64];
        char title[128];
        snprintf(arguments, sizeof arguments, "fire --time 1 --gl %s", profiles[i][0]);
        snprintf(title, sizeof title, "lofx: fire - %s path on %s - paused", profiles[i][1],
                 profiles[i][0]);
        open_view(arguments, title);
        wait_for_part("between.png", 0, 74, 33); /* between the panels */
        if (i == 0) {
            save_part("panel.png", 300, 40, 340, 130);
        }
        wait_for_part("panel.png", 300, 40, OTHER_DB);
        desktop_input("key h");
        wait_for_picture("fire.png", OTHER_DB);
        quit_quietly();
    }
}

Test(view, switches_presets_and_swaps_paths) {
    succeeds("lofx render smoke -o smoke.png --time 2 --set smoke.size=1" FULL " && "
             "lofx render snow -o snow.png --path fallback" FULL);
    open_view("smoke --time 2 --set smoke.size=1", "lofx: smoke - shader path on gl3 - paused");
    desktop_input("key h");
    wait_for_picture("smoke.png", SAME_DB);
    desktop_input("key p key Right");
    wait_for_title("lofx: snow - fallback path on gl3 - paused");
    wait_for_picture("snow.png", SAME_DB);
    desktop_input("key Left key p");
    wait_for_title("lofx: smoke - shader path on gl3 - paused");
    wait_for_change("snow.png", OTHER_DB);
    quit_quietly();
}

Test(view, opens_at_the_quality_asked_for) {
    succeeds("lofx render fire --time 1 --quality 0 -o low.png" FULL);
    open_view("fire --time 1 --quality 0", "lofx: fire - shader path on gl3 - paused");
    desktop_input("key h");
    wait_for_picture("low.png", SAME_DB);
    quit_quietly();
}

Test(view, carries_on_where_there_are_no_shaders_to_swap_to) {
    open_view("sparks --gl gl1", "lofx: sparks - fallback path on gl1");
    desktop_input("key p key space");
    wait_for_title("lofx: sparks - fallback path on gl1 - paused");
    desktop_quit();
    expect_text(succeeds("cat messages"), "shader");
}

Test(view, orbits_and_zooms) {
    write_file("dot.json", STILL_DOT);
    succeeds("lofx render dot.json -o start.png" FULL);
    open_view("dot.json --time 1", "lofx: dot.json - .*");
    desktop_input("key h");
    wait_for_picture("start.png", SAME_DB);
    desktop_input("mousemove 300 200 mousedown 1 mousemove 350 150 mouseup 1");
    wait_for_change("start.png", OTHER_DB);
    desktop_input("mousedown 1 mousemove 300 200 mouseup 1");
    wait_for_picture("start.png", SAME_DB);
    desktop_input("click 4 click 4 click 4");
    wait_for_change("start.png", OTHER_DB);
    desktop_input("click 5 click 5 click 5");
    wait_for_picture("start.png", SAME_DB);
    quit_quietly();
}

/* The scene's own dot is moved out of sight. The middle of the picture is the origin. */
Test(view, plays_a_copy_where_the_ground_is_touched_until_a_replay) {
    write_file("dot.json", STILL_DOT);
    succeeds("lofx render dot.json -o untouched.png --set 'dot.preview.position=[-99,0.5,0]'" FULL
             " && lofx render dot.json -o touched.png" FULL);
    open_view("dot.json --set 'dot.preview.position=[-99,0.5,0]'", "lofx: dot.json - .*");
    desktop_input("key h");
    wait_for_picture("untouched.png", SAME_DB);
    desktop_input("mousemove 320 180 mousedown 3");
    wait_for_picture("touched.png", SAME_DB);
    desktop_input("mouseup 3 key r");
    wait_for_picture("untouched.png", SAME_DB);
    quit_quietly();
}

Test(view, replays_what_has_finished) {
    write_file("dot.json", STILL_DOT);
    succeeds("lofx render dot.json -o dot.png" FULL " && "
             "lofx render dot.json -o empty.png --without particles" FULL);
    open_view("dot.json --set dot.lifetime=0.5", "lofx: dot.json - .*");
    desktop_input("key h");
    wait_for_glimpse("empty.png", SAME_DB);
    wait_for_glimpse("dot.png", SAME_DB);
    wait_for_glimpse("empty.png", SAME_DB);
    wait_for_glimpse("dot.png", SAME_DB);
    quit_quietly();
}

Test(view, keeps_what_it_shows_when_the_file_has_been_broken) {
    write_file("dot.json", STILL_DOT);
    succeeds("lofx render dot.json -o dot.png" FULL);
    open_view("dot.json --time 1", "lofx: dot.json - shader .*");
    write_file("dot.json", "{");
    desktop_input("key r key h key p");
    wait_for_title("lofx: dot.json - fallback .* not reloaded");
    wait_for_picture("dot.png", SAME_DB);
    desktop_quit();
    expect_text(succeeds("cat messages"), "dot.json");
}

Test(view, refuses_before_it_plays) {
    fails("lofx view sprks", 1, "the nearest is \"sparks\"");
    fails("lofx view --gl gles1 --path shader", 1, "shader");
}

/* Turns an overlay on and off, and leaves the screen with it in "overlay.png". */
static void show_overlay(const char *arguments, const char *key) {
    char command[256];
    open_view(arguments, "lofx: .* - paused");
    desktop_input("key h");
    snprintf(command, sizeof command, "lofx render %s -o plain.png" FULL, arguments);
    succeeds(command);
    wait_for_picture("plain.png", SAME_DB);
    desktop_input(key);
    wait_for_change("plain.png", OTHER_DB);
    save_screen("overlay.png");
    desktop_input(key);
    wait_for_picture("plain.png", SAME_DB);
    quit_quietly();
}

/* The pixels that the overlay has taken at least a third of the way to that colour. */
static int count_drawn_in(const uint8_t rgb[3]) {
    picture plain = read_picture("plain.png");
    picture overlaid = read_picture("overlay.png");
    int count = 0;
    for (size_t at = 0; at < picture_area(&plain) * 3; at += 3) {
        bool nearer = true;
        for (size_t i = 0; i < 3; i++) {
            nearer = nearer && 3 * abs(overlaid.pixels[at + i] - rgb[i]) <=
                                   2 * abs(plain.pixels[at + i] - rgb[i]);
        }
        count += nearer;
    }
    picture_destroy(&plain);
    picture_destroy(&overlaid);
    return count;
}

Test(view, draws_the_grids_of_warps) {
    show_overlay("firefight --time 1 --gl gl1", "key g");
    cr_expect_gt(count_drawn_in((uint8_t[]){255, 40, 200}), 10 * 640, "ten lines across it");
}

Test(view, draws_the_splines_and_centre_areas_of_snow_shadows) {
    show_overlay("street_lamp --time 0.5", "key l");
    cr_expect_gt(count_drawn_in((uint8_t[]){0, 110, 255}), 640);
    cr_expect_gt(count_drawn_in((uint8_t[]){255, 0, 90}), 100);
}

/* The preview is 360 pixels high, as the window is. */
#define FLAT_SCENE(target, place)                                                                  \
    "{\"lofx_scene\": 1, \"environment\": {\"flat\": {\"view\": \"side\", \"pixels_per_meter\":"   \
    " 40}}, \"preview\": {\"target\": [" target ", 0], \"eye\": [" target ", 180], \"fov\": 90},"  \
    " \"effects\": [{\"name\": \"dot\", \"kind\": \"particles\", \"effect\": \"dot.json\"},"       \
    " {\"kind\": \"cue\", \"play\": \"dot\", \"position\": [" place "]}]}"

Test(view, shows_a_flat_scene_as_render_does_and_pans_it) {
    write_file("dot.json", STILL_DOT);
    write_file("a.json", FLAT_SCENE("320, 180", "400, 100, 90"));
    write_file("panned.json", FLAT_SCENE("270, 150", "400, 100, 90"));
    succeeds("lofx render a.json -o start.png --time 1" FULL
             " && lofx render panned.json -o panned.png --time 1" FULL);
    open_view("a.json --time 1", "lofx: a.json - .*");
    desktop_input("key h");
    wait_for_picture("start.png", SAME_DB);
    desktop_input("mousemove 300 200 mousedown 1 mousemove 350 230 mouseup 1");
    wait_for_picture("panned.png", SAME_DB);
    desktop_input("click 4 click 4 click 4");
    wait_for_change("panned.png", OTHER_DB);
    desktop_input("click 5 click 5 click 5");
    wait_for_picture("panned.png", SAME_DB);
    quit_quietly();
}
