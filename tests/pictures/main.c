/* Draws the manual's pictures as a user would, with the tests' shell and virtual screen.
   tests/examples draws those of the larger examples. */
#include "commands/desktop.h"
#include "maths.h"
#include "screenshots/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PICTURES LOFX_SOURCE_DIR "/docs/pictures/"

/* Halving smooths the edges of the scene's own geometry. */
static void render_scene(const char *scene, const char *path, const char *profile) {
    char text[1024];
    snprintf(text, sizeof text, "lofx render %s --size 960x540 --path %s --gl %s -o large.png",
             scene, path, profile);
    succeeds(text);
    picture large = read_picture("large.png");
    picture half = picture_halved(&large);
    snprintf(text, sizeof text, "%s%s-%s.png", PICTURES, scene, path);
    cr_assert(picture_save(&half, text));
    picture_destroy(&half);
    picture_destroy(&large);
}

ShellSuite(rendered);

Test(rendered, scenes) {
    static const char *const scenes[] = {"showcase", "pool",      "street_lamp", "statue",
                                         "skid",     "miniature", "firefight",   "courtyard"};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        render_scene(scenes[i], "shader", "gl3");
        render_scene(scenes[i], "fallback", "gl1");
    }
}

Test(rendered, wall) {
    setenv("PICTURE", PICTURES "wall.png", 1);
    succeeds("lofx render wall --quality 0.75 --size 800x450 -o \"$PICTURE\"");
}

Test(rendered, presets) {
    setenv("SHEET", PICTURES "presets.png", 1);
    succeeds("lofx render presets --size 1552x558 -o \"$SHEET\"");
}

Test(rendered, trails_and_beams) {
    static const char *const names[] = {"fireworks", "slash", "laser", "lightning"};
    enum { WIDTH = 400, HEIGHT = 225 };
    picture sheet = picture_create(2 * WIDTH, 2 * HEIGHT);
    for (int i = 0; i < COUNT_OF(names); i++) {
        char text[128];
        snprintf(text, sizeof text, "lofx render %s --size 400x225 -o tile.png", names[i]);
        succeeds(text);
        picture tile = read_picture("tile.png");
        picture_paste(&sheet, &tile, i % 2 * WIDTH, i / 2 * HEIGHT);
        picture_destroy(&tile);
    }
    cr_assert(picture_save(&sheet, PICTURES "trails-and-beams.png"));
    picture_destroy(&sheet);
}

TestSuite(windows, .fini = desktop_close);

/* It runs by the clock, so each picture of it differs. */
Test(windows, example_glfw) {
    desktop_open();
    desktop_start("example-glfw \"$MEDIA/../examples/glfw.json\"");
    wait_for_title("Click");
    sleep(3);
    desktop_input("mousemove 320 180 click 1 sleep 0.2");
    save_screen(PICTURES "example-glfw.png");
    desktop_quit();
}

/* Thumbnails are drawn in order, over many frames. The last in view is the smoke's pale sky. */
static void wait_for_gallery(void) {
    enum { PATIENCE_SECONDS = 120, PALE = 64 };
    bool drawn = false;
    for (int waited = 0; !drawn; waited++) {
        cr_assert_lt(waited, PATIENCE_SECONDS, "the gallery stays dark");
        sleep(1);
        save_part("sky.png", 30, 590, 1, 1);
        picture sky = read_picture("sky.png");
        drawn = sky.pixels[2] > PALE;
        picture_destroy(&sky);
    }
}

Test(windows, viewer) {
    desktop_open_sized("1024x600");
    desktop_start("lofx view fire --time 2.5 --size 1024x600");
    wait_for_title("lofx: fire - .*");
    /* The Look tab of the flames, with its flipbook folded away; then the wipe, off centre. */
    desktop_input("mousemove 800 138 click 1 mousemove 881 188 click 1 mousemove 750 268 click 1");
    desktop_input(
        "key 4 mousemove 414 200 mousedown 1 mousemove 480 200 mouseup 1 mousemove 1020 2");
    wait_for_gallery();
    save_screen(PICTURES "viewer.png");
    desktop_quit();
}
