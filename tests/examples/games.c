/* The games: their pictures, on no more GL than they claim to need, and real input. */
#include "pictures.h"

#include "compare.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define ON_GLES2 "env MESA_GLES_VERSION_OVERRIDE=2.0 "

static void quit_quietly(void) {
    desktop_quit();
    cr_expect_str_empty(succeeds("cat messages"));
}

DesktopSuite(games);

/* The example runs on the clock, so these flames and sparks stand still. Its clear colour is the
   preview's background. */
#define STILL_FIRE                                                                                 \
    "{\"lofx\": 1, \"preview\": {\"eye\": [1, 1, 4], \"target\": [0, 0.5, 0], \"fov\": 40,"        \
    " \"position\": [0, 0.5, 0], \"flat\": true, \"background\": \"#14171f\"}, \"emitters\": ["    \
    "{\"bursts\": [{\"count\": 12}], \"lifetime\": 3600, \"size\": 1, \"rotation\": [0, 360],"     \
    " \"shape\": {\"type\": \"sphere\", \"radius\": 0.6}, \"color\": \"#ff8030\","                 \
    " \"texture\": \"atlas.png\", \"region\": [0, 0, 0.25, 0.25]},"                                \
    "{\"bursts\": [{\"count\": 60}], \"lifetime\": 3600, \"blend\": \"additive\","                 \
    " \"shape\": {\"type\": \"sphere\", \"radius\": 1.2}}]}"

/* It has that fire's view, and `more` goes into the fire's entry. */
#define STILL_SCENE(more)                                                                          \
    "{\"lofx_scene\": 1, \"preview\": {\"eye\": [1, 1, 4], \"target\": [0, 0.5, 0], \"fov\": 40,"  \
    " \"position\": [0, 0.5, 0]}, \"effects\": [{\"name\": \"click\", \"kind\": \"particles\","    \
    " \"effect\": \"still.json\"" more "}]}"

static void click_on_a_still_fire(void) {
    write_file("still.json", STILL_FIRE);
    write_file("scene.json", STILL_SCENE(""));
    succeeds(
        "cp \"$MEDIA/textures/atlas.png\" . && render='lofx render still.json --size " DESKTOP_SIZE
        "' && $render -o played.png && $render -o empty.png --without particles");
    cr_assert_eq(run("lofx diff played.png empty.png --min-psnr 25").status, 1);
    desktop_start("example-glfw scene.json");
    wait_for_picture("empty.png", 50);
    desktop_input("mousemove 320 180 click 1");
    wait_for_picture("played.png", 50);
}

Test(games, the_smallest_shows_on_a_click_what_lofx_render_draws) {
    click_on_a_still_fire();
    quit_quietly();
    fails("example-glfw absent.json", 1, "absent.json");
    fails("example-glfw still.json", 1, "a scene file is needed");
}

Test(games, the_smallest_reloads_its_file_and_outlives_a_broken_one) {
    click_on_a_still_fire();
    write_file("scene.json", STILL_SCENE(", \"enabled\": false"));
    desktop_input("key r");
    wait_for_picture("empty.png", 50);
    write_file("scene.json", STILL_SCENE(""));
    desktop_input("key r");
    wait_for_picture("played.png", 50);

    write_file("scene.json", STILL_SCENE(", \"enabled\": false, \"instanses\": 1"));
    desktop_input("key r");
    expect_text(succeeds("cat messages"), "instanses");
    wait_for_picture("played.png", 50);
    desktop_quit();
}

Test(games, the_smallest_runs_its_own_scene) {
    desktop_start("example-glfw \"$MEDIA/../examples/glfw.json\"");
    wait_for_title("Click");
    save_screen("before.png");
    desktop_input("mousemove 320 180 click 1");
    wait_for_change("before.png", 35);
    quit_quietly();
}

/* The pixels on the screen in which one channel is bright, and well above another. */
static int count_tinted(int strong, int weak, int margin) {
    save_screen("screen.png");
    picture screen = read_picture("screen.png");
    int count = 0;
    for (const uint8_t *pixel = screen.pixels; pixel < screen.pixels + picture_area(&screen) * 3;
         pixel += 3) {
        count += pixel[strong] > 100 && pixel[strong] > pixel[weak] + margin;
    }
    picture_destroy(&screen);
    return count;
}

/* A busy machine may draw no frame of a short effect, so it clicks until one has been seen. */
static void play_from_the_editor(const char *name, int strong, int weak, int margin) {
    enum { PIXELS = 1500, PATIENCE_SECONDS = 120 };
    char text[512];
    snprintf(text, sizeof text,
             "{\"lofx_scene\": 1, \"effects\": [{\"name\": \"click\", \"kind\": \"particles\","
             " \"effect\": \"effects/%s.json\"}]}",
             name);
    write_file("scene.json", text);
    desktop_start("example-glfw scene.json");
    wait_for_title("Click");
    cr_expect_eq(count_tinted(strong, weak, margin), 0);
    for (const time_t start = time(NULL); count_tinted(strong, weak, margin) < PIXELS;) {
        cr_assert_lt(time(NULL) - start, PATIENCE_SECONDS, "%s does not show", name);
        desktop_input("mousemove 320 180 click 1");
        succeeds("sleep 0.5");
    }
    desktop_quit();
    cr_expect_null(strstr(succeeds("cat messages"), ".json"));
}

Test(games, the_smallest_plays_the_effects_that_were_made_in_the_editor) {
    enum { RED, GREEN, BLUE };
    succeeds("cp -r \"$MEDIA/../examples/made_in_editor\" effects");
    play_from_the_editor("frost_nova", BLUE, RED, 30);
    play_from_the_editor("tornado", RED, BLUE, 20);
    play_from_the_editor("charm", RED, GREEN, 100);
}

Test(games, lake_looks_as_documented) {
    picture frame = take_shot(ON_GL1 "example-lake", "");
    expect_as_documented(&frame, "example-lake");
    picture_destroy(&frame);
}

Test(games, meteors_looks_as_documented) {
    picture frame = take_shot(ON_GLES2 "example-meteors", "");
    expect_as_documented(&frame, "example-meteors");
    picture_destroy(&frame);
}

Test(games, lightning_looks_as_documented_on_both_paths) {
    picture shader = take_shot(ON_GLES2 "example-lightning", "");
    picture fallback = take_shot(ON_GL1 "example-lightning", "");
    expect_as_documented(&fallback, "example-lightning");
    const double db = compare_psnr(&shader, &fallback);
    cr_expect_geq(db, 35, "the paths are %.1f dB apart", db);
    picture_destroy(&shader);
    picture_destroy(&fallback);
}

Test(games, a_key_changes_the_lightning) {
    desktop_start("example-lightning");
    wait_for_title("Lightning: 8 forks");
    desktop_input("key space key Up");
    wait_for_title("Lightning: 12 forks");
    quit_quietly();
}

Test(games, space_clears_the_mine_ahead) {
    desktop_start("example-lake");
    wait_for_title("Lake: 0 cleared");
    desktop_input("key space");
    wait_for_title("Lake: 1 cleared");
    quit_quietly();
}

/* The middle meteor hangs 10 m above the shore, which is 105 pixels down the window. */
Test(games, a_click_shoots_a_meteor) {
    desktop_start("example-meteors");
    wait_for_title("Meteors: 0 shot");
    desktop_input("search --name '^Meteors: 0 shot$' mousemove --window %1 480 105");
    desktop_input("click 1");
    wait_for_title("Meteors: 1 shot");
    quit_quietly();
}

ShellSuite(refusals);

Test(refusals, name_their_cause) {
    fails("example-glfw", 2, "Usage");
    fails("example-lake --shot", 2, "Usage");
    fails("example-lightning --shot", 2, "Usage");
    fails("example-meteors --help", 2, "Usage");
    fails("example-sdl-renderer --shot", 2, "Usage");
    fails("example-lake", 1, "cannot open a window");
    fails("SDL_VIDEODRIVER=dummy example-meteors", 1, "cannot open a window");
    fails("SDL_VIDEODRIVER=dummy example-sdl-renderer absent.json", 1, "absent.json");
    fails("SDL_VIDEODRIVER=dummy example-sdl-renderer --shot absent/a.png $MEDIA/presets/fire.json",
          1, "absent/a.png");
}
