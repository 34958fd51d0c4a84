/* The games: their pictures, on no more GL than they claim to need, and real input. */
#include "pictures.h"

#define ON_GL1                                                                                     \
    "env MESA_GL_VERSION_OVERRIDE=1.1 MESA_EXTENSION_MAX_YEAR=1997"                                \
    " MESA_EXTENSION_OVERRIDE='-GL_ARB_texture_non_power_of_two -GL_ARB_fragment_shader"           \
    " -GL_ARB_vertex_shader' "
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

Test(games, the_smallest_shows_on_a_click_what_lofx_render_draws) {
    write_file("still.json", STILL_FIRE);
    succeeds(
        "cp \"$MEDIA/textures/atlas.png\" . && render='lofx render still.json --size " DESKTOP_SIZE
        "' && $render -o played.png && $render -o empty.png --without particles");
    cr_assert_eq(run("lofx diff played.png empty.png --min-psnr 25").status, 1);
    desktop_start("example-glfw still.json");
    wait_for_picture("empty.png", 50);
    desktop_input("mousemove 320 180 click 1");
    wait_for_picture("played.png", 50);
    quit_quietly();
    fails("example-glfw absent.json", 1, "absent.json");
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
    fails("example-meteors --help", 2, "Usage");
    fails("example-sdl-renderer --shot", 2, "Usage");
    fails("example-lake", 1, "cannot open a window");
    fails("SDL_VIDEODRIVER=dummy example-meteors", 1, "cannot open a window");
    fails("SDL_VIDEODRIVER=dummy example-sdl-renderer absent.json", 1, "absent.json");
    fails("SDL_VIDEODRIVER=dummy example-sdl-renderer --shot absent/a.png $MEDIA/presets/fire.json",
          1, "absent/a.png");
}
