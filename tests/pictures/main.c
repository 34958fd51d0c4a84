/* Draws the manual's pictures as a user would, with the tests' shell and virtual screen.
   tests/examples draws those of the larger examples. */
#include "commands/desktop.h"
#include "maths.h"
#include "screenshots/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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
    desktop_input("mousemove 320 180 click 1");
    save_screen(PICTURES "example-glfw.png");
    desktop_quit();
}

/* Thumbnails are drawn over many frames, and until then each is a plain dark card. */
static void wait_for_gallery(void) {
    enum { PATIENCE_SECONDS = 120, FEW = 8 };
    static const uint8_t card[3] = {18, 19, 24};
    for (int waited = 0, plain = FEW; plain >= FEW; waited++) {
        cr_assert_lt(waited, PATIENCE_SECONDS, "the gallery stays dark");
        sleep(1);
        save_part("cards.png", 30, 40, 1, 560);
        picture column = read_picture("cards.png");
        plain = 0;
        for (int y = 0; y < column.height; y++) {
            plain += memcmp(picture_at(&column, 0, y), card, 3) == 0;
        }
        picture_destroy(&column);
    }
}

Test(windows, viewer) {
    desktop_open_sized("1024x600");
    desktop_start("lofx view explosion --time 0.45 --size 1024x600");
    wait_for_title("lofx: explosion - .*");
    /* The Launch tab of the fifth emitter. */
    desktop_input("mousemove 760 156 click 1 mousemove 772 188 click 1 mousemove 1020 2");
    wait_for_gallery();
    save_screen(PICTURES "viewer.png");
    desktop_quit();
}
