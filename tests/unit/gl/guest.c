/* lofx shares its GL context with a game. */
#include "game_state.h"
#include "scene.h"
#include "spy.h"

#include <string.h>

static uint8_t expected[PICTURE_BYTES];
static game_state state;

static void remember_the_scene(void) {
    scene_create();
    rig_render();
    memcpy(expected, rig.picture, sizeof expected);
    expect_pixel(79, 59, rgb(20, 40, 60), 0);
    cr_assert_gt(pixel_at(5, 42).r, 30);
}

/* The game's pixel transfer settings would alter what is read back. */
static void read_picture(void) {
    const bool transfers = rig.setup.profile == LOFX_GL_GL1 || rig.setup.profile == LOFX_GL_GL2;
    if (transfers) {
        rig.api.PushAttrib(GL_PIXEL_MODE_BIT);
        rig.api.PixelTransferf(GL_RED_SCALE, 1);
        rig.api.PixelTransferf(GL_GREEN_BIAS, 0);
        rig.api.PixelTransferf(GL_MAP_COLOR, 0);
    }
    headless_read(rig.screen, rig.picture);
    if (transfers) {
        rig.api.PopAttrib();
    }
}

static void render_as_a_guest(lofx_gl_profile profile, lofx_path path) {
    cr_assert(rig_restart(profile, path));
    game_state_expect(&state);
    add(clearing(RED));
    lofx_gl_render(rig.gl, rig.list);
    scene_create();
    for (unsigned stage = 1; stage < LOFX_STAGE_ALL; stage *= 2) {
        cr_assert_eq(lofx_gl_render_stages(rig.gl, rig.list, stage), LOFX_OK);
        game_state_expect(&state);
    }
    read_picture();
    expect_picture(expected, 0);
}

TEST_EVERYWHERE(guest, neither_minds_nor_changes_the_games_state) {
    remember_the_scene();
    game_state_upset();
    game_state_read(&state);
    render_as_a_guest(rig.setup.profile, rig.setup.path);
    if (rig.setup.profile != LOFX_GL_GL3) {
        spy.hidden[0] = "BindVertexArray";
        render_as_a_guest(rig.setup.profile, rig.setup.path);
    }
}

/* What most games have: a compatibility context or ES 3, with all the state of both old and new. */
static void visit_the_newest(lofx_gl_profile api) {
    static const setup limits[] = {{LOFX_GL_AUTO, LOFX_PATH_FALLBACK},
                                   {LOFX_GL_GL1, LOFX_PATH_FALLBACK},
                                   {LOFX_GL_AUTO, LOFX_PATH_SHADER}};
    rig.newest = true;
    rig_open((setup){api, LOFX_PATH_FALLBACK});
    cr_assert(rig.api.VERSION_3_3 || rig.api.ES_VERSION_3_0);
    for (int i = 0; i < 3; i++) {
        lofx_gl_context_lost(rig.gl);
        rig_open_screen();
        cr_assert(rig_restart(limits[i].profile, limits[i].path));
        remember_the_scene();
        game_state_upset();
        game_state_read(&state);
        render_as_a_guest(limits[i].profile, limits[i].path);
    }
    rig_close();
}

Test(guest, is_as_careful_on_the_newest_desktop_gl) { visit_the_newest(LOFX_GL_GL2); }
Test(guest, is_as_careful_on_the_newest_gl_es) { visit_the_newest(LOFX_GL_GLES2); }

static bool is_array_pointer(unsigned name) {
    return (name >= GL_VERTEX_ARRAY_SIZE && name <= GL_TEXTURE_COORD_ARRAY_POINTER) ||
           (name >= GL_VERTEX_ARRAY_BUFFER_BINDING &&
            name <= GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING);
}

/* Without vertex array objects, the arrays are left pointing at lofx's data. */
static void excuse_array_pointers(game_state *defaults) {
    game_state_read(&state);
    for (int i = 0; i < state.count; i++) {
        if (is_array_pointer(state.settings[i].name)) {
            defaults->settings[i] = state.settings[i];
        }
    }
}

TEST_EVERYWHERE(guest, given_the_frame_asks_gl_nothing_and_leaves_its_defaults) {
    static game_state defaults;
    game_state_read(&defaults);
    remember_the_scene();
    lofx_gl_set_frame(rig.gl, &(lofx_gl_frame){.viewport = {0, 0, WIDTH, HEIGHT}});
    rig.api.ViewportIndexedf ? rig.api.ViewportIndexedf(0, 1, 1, 1, 1)
                             : rig.api.Viewport(1, 1, 1, 1);
    rig.api.Enablei ? rig.api.Enablei(GL_BLEND, 0) : rig.api.Enable(GL_BLEND);
    rig.api.DepthFunc(GL_NEVER);
    spy.gets = 0;
    rig_render();
    excuse_array_pointers(&defaults);
    game_state_expect(&defaults);

    game_state_upset();
    if (rig.api.VERSION_4_5) {
        lofx_gl_set_frame(rig.gl, &(lofx_gl_frame){.viewport = {0, 0, WIDTH, HEIGHT},
                                                   .clip_origin = GL_UPPER_LEFT,
                                                   .clip_depth = GL_ZERO_TO_ONE});
    }
    rig.api.Disable(GL_SCISSOR_TEST);
    rig.api.ColorMask(1, 1, 1, 1);
    rig.api.Clear(GL_COLOR_BUFFER_BIT);
    rig_render();
    expect_picture(expected, 0);
    cr_assert_eq(spy.gets, 0);

    lofx_gl_set_frame(rig.gl, NULL);
    rig_render();
    cr_assert_gt(spy.gets, 0);
}

TEST_EVERYWHERE(guest, draws_the_same_on_a_new_context) {
    remember_the_scene();
    rig_open_screen();
    lofx_gl_context_lost(rig.gl);
    game_state_read(&state);
    rig_render();
    game_state_expect(&state);
    expect_picture(expected, 0);
}

TEST_EVERYWHERE(guest, a_steady_frame_makes_nothing_and_nothing_is_left_behind) {
    const int at_first = spy.objects;
    const int live = rig.allocations.live;
    const scene made = scene_create();
    rig_render();
    const gl_spy before = spy;
    const int allocations = rig.allocations.made;
    rig_render();
    cr_assert_eq(rig.allocations.made, allocations);
    cr_assert_eq(spy.objects, before.objects);
    /* A grey capture passes through the CPU. */
    cr_assert_eq(spy.texture_uploads, before.texture_uploads + rig.caps.grey_capture);
    if (rig.setup.profile == LOFX_GL_GL1 || rig.setup.profile == LOFX_GL_GLES1) {
        cr_assert_eq(spy.framebuffers_made + spy.programs_made, 0);
        cr_assert_eq(spy.buffers_made > 0, rig.setup.profile == LOFX_GL_GLES1);
    }

    scene_destroy(&made);
    rig_render();
    cr_assert_eq(spy.objects, at_first);
    cr_assert_eq(rig.allocations.live, live + rig.caps.grey_capture); /* the renderer's scratch */
    scene_create();
    rig_render();
    lofx_gl_destroy(rig.gl);
    rig.gl = NULL;
    cr_assert_eq(spy.objects, 0);
}
