/* One picture, however the projection is turned and whichever way its depth runs. */
#include "yard.h"

#include <stdlib.h>
#include <string.h>

static lofx_rgba8 expected[HEIGHT][WIDTH];

static void remember(const lofx_camera *camera) {
    yard_draw(camera);
    rig_render();
    memcpy(expected, rig.picture, sizeof expected);
}

/* A pixel on an edge may fall to either side of it. */
static void expect_the_same(bool flipped, const char *what) {
    int wrong = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const lofx_rgba8 a = expected[i / WIDTH][i % WIDTH];
        const lofx_rgba8 b = pixel_at(i % WIDTH, flipped ? HEIGHT - 1 - i / WIDTH : i / WIDTH);
        wrong += abs(a.r - b.r) > 4 || abs(a.g - b.g) > 4 || abs(a.b - b.b) > 4;
    }
    cr_assert_leq(wrong, 8, "%s %s, %s: %d pixels differ", lofx_gl_profile_name(rig.setup.profile),
                  lofx_path_name(rig.setup.path), what, wrong);
}

/* Clip z becomes `scale` z + `shift` w. */
static lofx_camera with_depth(lofx_camera camera, float scale, float shift) {
    for (int z = 2; z < 16; z += 4) {
        camera.projection[z] = camera.projection[z] * scale + camera.projection[z + 1] * shift;
    }
    camera.reversed_depth = scale < 0 && camera.projection[11] == 0;
    return camera;
}

static void expect_from(lofx_camera camera, bool flipped, const char *what) {
    yard_draw(&camera);
    rig_render();
    expect_the_same(flipped, what);
}

TEST_EVERYWHERE(cameras, that_are_flipped_give_the_picture_flipped) {
    yard_create();
    lofx_camera camera = yard_camera();
    remember(&camera);
    camera.projection[5] *= -1;
    expect_from(camera, true, "perspective");
    camera = yard_orthographic_camera();
    remember(&camera);
    camera.projection[5] *= -1;
    camera.flip = LOFX_FLIP_YES;
    expect_from(camera, true, "orthographic");
}

TEST_EVERYWHERE(cameras, may_reverse_depth_by_the_projection_or_the_depth_range) {
    yard_create();
    const lofx_camera cameras[] = {yard_camera(), yard_orthographic_camera()};
    for (int i = 0; i < 2; i++) {
        remember(&cameras[i]);
        expect_from(with_depth(cameras[i], -1, 0), false, "reversed");
    }
    const bool es = rig.setup.profile == LOFX_GL_GLES1 || rig.setup.profile == LOFX_GL_GLES2;
    es ? rig.api.DepthRangef(1, 0) : rig.api.DepthRange(1, 0);
    expect_from(cameras[1], false, "a reversed range");
}

/* The yard as an eye behind a wall mirror sees it, which is the mirror's picture reversed. */
TEST_EVERYWHERE(cameras, in_a_mirror_show_what_an_eye_behind_it_would) {
    yard_create();
    lofx_camera behind = yard_camera();
    const lofx_plane wall = {{0, 0, -1}, 2.5f};
    lofx_camera before = lofx_camera_mirror(&behind, wall);
    for (int i = 0; i < 16; i += 4) {
        before.view[i] *= -1;
    }
    before.mirrored = false;
    before.clip_plane = (lofx_plane){0};
    behind.clip_plane = wall;
    remember(&behind);
    for (int i = 0; i < WIDTH / 2 * HEIGHT; i++) {
        lofx_rgba8 *row = expected[i % HEIGHT];
        const lofx_rgba8 left = row[i / HEIGHT];
        row[i / HEIGHT] = row[WIDTH - 1 - i / HEIGHT];
        row[WIDTH - 1 - i / HEIGHT] = left;
    }
    expect_from(lofx_camera_mirror(&before, wall), false, "mirrored");
}

TEST_WITH_SHADERS(cameras, of_any_kind_show_smoke_that_is_drawn_small) {
    yard_create();
    yard_add_smoke();
    lofx_camera camera = yard_camera();
    remember(&camera);
    cr_assert(yard_draws_small());
    expect_from(with_depth(camera, -1, 0), false, "reversed");
    camera.projection[5] *= -1;
    expect_from(camera, true, "flipped");
    cr_assert(yard_draws_small());
}

static void try_each_depth_from_zero(lofx_camera camera) {
    rig.api.ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    remember(&camera);
    rig.api.ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    expect_from(with_depth(camera, -0.5f, 0.5f), false, "from 1 to 0");
    expect_from(with_depth(camera, 0.5f, 0.5f), false, "from 0 to 1, unsaid");
    camera.clip_depth = LOFX_CLIP_DEPTH_ZERO_TO_ONE;
    expect_from(with_depth(camera, 0.5f, 0.5f), false, "from 0 to 1");
    camera.clip_depth = LOFX_CLIP_DEPTH_MINUS_ONE_TO_ONE;
    rig.api.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    expect_from(camera, false, "from -1 to 1, whatever GL is set to");
}

static void on_both_paths_of_the_newest(void (*check)(void)) {
    rig.newest = true;
    rig_open((setup){LOFX_GL_GL2, LOFX_PATH_SHADER});
    cr_assert(rig.api.VERSION_4_5);
    for (rig.setup.path = LOFX_PATH_SHADER; rig.setup.path <= LOFX_PATH_FALLBACK;
         rig.setup.path++) {
        cr_assert(rig_restart(LOFX_GL_AUTO, rig.setup.path));
        check();
    }
    rig_close();
}

static void try_both_projections(void) {
    yard_create();
    try_each_depth_from_zero(yard_camera());
    try_each_depth_from_zero(yard_orthographic_camera());
}

Test(cameras, may_have_depth_from_zero_to_one) {
    on_both_paths_of_the_newest(try_both_projections);
}

/* The ground is the game's own, so lofx must agree with depths that it did not write. */
static void hide_behind_the_games_depth(void) {
    const lofx_camera camera = with_depth(yard_camera(), -0.5f, 0.5f);
    const float distances[] = {2, 8}; /* the ball is between them */
    yard_create();
    rig.api.ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    for (int i = 0; i < 2; i++) {
        yard_draw(&camera);
        rig.api.ClearColor(0, 0, 0, 1);
        rig.api.ClearDepth(camera.projection[14] / distances[i] - camera.projection[10]);
        rig.api.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        cr_assert_eq(lofx_gl_render_stages(rig.gl, rig.list, LOFX_STAGE_TRANSPARENT), LOFX_OK);
        headless_read(rig.screen, rig.picture);
        int lit = 0;
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            lit += pixel_at(at % WIDTH, at / WIDTH).r > 0;
        }
        cr_assert(i == 0 ? lit == 0 : lit > 100, "%d pixels before a wall at %g", lit,
                  distances[i]);
    }
}

Test(cameras, with_reversed_depth_meet_the_games_own) {
    on_both_paths_of_the_newest(hide_behind_the_games_depth);
}

static void burst_in_pixels(void) {
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.burst_count = 1;
    emitter.bursts[0].count = emitter.speed.value = (lofx_range){50, 50};
    emitter.spread = (lofx_range){0, 180};
    emitter.size.value = (lofx_range){6, 6};
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &emitter;
    desc.emitter_count = 1;
    lofx_world *world = lofx_world_create(rig.ctx, NULL);
    lofx_play(world, lofx_effect_create(rig.ctx, &desc), (lofx_vec3){40, 30, 0});
    lofx_world_update(world, 0.4f);
    add(clearing(BLACK));
    lofx_world_draw(world, &camera, rig.list);
    rig.api.ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    rig_render();
    memcpy(expected, rig.picture, sizeof expected);
    rig.api.ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    rig_render();
    expect_the_same(false, "a burst");
}

Test(cameras, in_pixels_clip_nothing_under_depth_from_zero) {
    on_both_paths_of_the_newest(burst_in_pixels);
}

TEST_EVERYWHERE(cameras, pass_through_fixed_function_matrices) {
    lofx_camera given = yard_camera();
    given.clip_plane = (lofx_plane){{0, 1, 0}, 0.5f};
    lofx_gl_load_camera(rig.gl, &given);
    if (rig.setup.profile == LOFX_GL_GLES2 || rig.setup.profile == LOFX_GL_GL3) {
        const lofx_camera plain = lofx_gl_get_camera(rig.gl);
        cr_expect(plain.width == WIDTH && plain.projection[15] == 1);
        cr_expect_eq(rig.api.GetError(), GL_NO_ERROR);
        return;
    }
    cr_expect_eq(lofx_gl_get_camera(rig.gl).fog.mode, LOFX_FOG_NONE);
    rig.api.Enable(GL_FOG);
    rig.api.Fogf(GL_FOG_MODE, GL_LINEAR);
    rig.api.Fogf(GL_FOG_END, 40);
    const lofx_camera read = lofx_gl_get_camera(rig.gl);
    float projection[16];
    lofx_camera_projection(&given, projection);
    for (int i = 0; i < 16; i++) {
        cr_expect(read.view[i] == given.view[i] && read.projection[i] == projection[i]);
    }
    cr_expect(read.width == WIDTH && read.height == HEIGHT);
    cr_expect(read.fog.mode == LOFX_FOG_LINEAR && read.fog.end == 40);
    cr_expect_eq(rig.api.GetError(), GL_NO_ERROR);
}
