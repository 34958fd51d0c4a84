/* The chain in a game's frame: its framebuffers, viewports, depth, stencil and HUD. */
#include "maths.h"
#include "rig.h"
#include "support/game_gl.h"

#include <string.h>

enum { WIDTH = 161, HEIGHT = 121 };

static GladGLContext gl;

static void open_game(lofx_gl_profile profile, int width, int height) {
    rig_open((headless_desc){profile, width, height});
    load_game_gl(&gl, profile);
    lofx_tilt_shift_add(rig_new_chain())->blur = 0.04f;
    for (int i = 1; lofx_post_effect_at(i); i++) {
        lofx_chain_add(rig.chain, lofx_post_effect_at(i));
    }
}

static void close_game(void) {
    cr_expect_eq(gl.GetError(), GL_NO_ERROR);
    rig_close();
}

/* Destroys `actual`. */
static void expect_alike(picture actual, const picture *expected, double bound) {
    const double db = compare_psnr(&actual, expected);
    cr_expect_geq(db, bound, "%s: %.1f dB", rig_name(), db);
    picture_destroy(&actual);
}

TestEachProfile(guest, a_split_screen_view_leaves_its_neighbours_alone) {
    const tile views[] = {{0, 0, WIDTH, HEIGHT}, {37, 23, WIDTH, HEIGHT}};
    open_game(*profile, WIDTH + 80, HEIGHT + 50);
    picture around = flat_picture(WIDTH + 80, HEIGHT + 50, 255, 0, 255);
    picture input = detailed_picture(WIDTH, HEIGHT);
    EACH_PATH {
        picture parts[2];
        for (int i = 0; i < 2; i++) {
            headless_set_viewport(rig.room.screen, 0, 0, around.width, around.height);
            picture expected = rig_show(&around);
            headless_set_viewport(rig.room.screen, views[i].x, views[i].y, WIDTH, HEIGHT);
            const picture whole = rig_filter(&input);
            parts[i] = picture_part(&whole, views[i]);
            picture_paste(&expected, &parts[i], views[i].x, views[i].y);
            expect_alike(whole, &expected, INFINITY);
            picture_destroy(&expected);
        }
        expect_alike(parts[1], &parts[0], 55);
        picture_destroy(&parts[0]);
    }
    picture_destroy(&input);
    picture_destroy(&around);
    close_game();
}

static void bind_new_framebuffer(int samples) {
    GLuint framebuffer = 0;
    GLuint color = 0;
    gl.GenFramebuffers(1, &framebuffer);
    gl.GenRenderbuffers(1, &color);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.BindRenderbuffer(GL_RENDERBUFFER, color);
    if (samples) {
        gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, WIDTH, HEIGHT);
    } else {
        gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WIDTH, HEIGHT);
    }
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    cr_assert_eq(gl.CheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
}

static picture filter_multisampled(const picture *input) {
    bind_new_framebuffer(4);
    rig_render(input, rig.chain);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl.BlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    return rig_read();
}

static void check_framebuffers(lofx_gl_profile profile) {
    open_game(profile, WIDTH, HEIGHT);
    picture input = detailed_picture(WIDTH, HEIGHT);
    EACH_PATH {
        picture expected = rig_filter(&input);
        bind_new_framebuffer(0);
        expect_alike(rig_filter(&input), &expected, 50);
        gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
        expect_alike(rig_read(), &expected, INFINITY);
        if (profile == LOFX_GL_GL3) {
            /* Triangles smaller than a pixel share it here, and do not without samples. */
            expect_alike(filter_multisampled(&input), &expected, 40);
        }
        picture_destroy(&expected);
    }
    picture_destroy(&input);
    close_game();
}

Test(guest, works_in_the_games_framebuffer_on_gl2) { check_framebuffers(LOFX_GL_GL2); }
Test(guest, works_in_the_games_framebuffer_on_gles2) { check_framebuffers(LOFX_GL_GLES2); }
Test(guest, works_in_the_games_framebuffer_with_samples_or_without) {
    check_framebuffers(LOFX_GL_GL3);
}

static picture filter_from(const lofx_texture *input) {
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    gl.ClearColor(1, 0, 1, 1);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    lofx_chain_set_input(rig.chain, input);
    lofx_draw_list_reset(rig.list);
    cr_assert_eq(lofx_chain_draw(rig.chain, &camera, rig.list), LOFX_OK);
    lofx_chain_set_input(rig.chain, NULL);
    return studio_render(&rig.room, rig.list);
}

static const lofx_texture *canvas_with(const picture *input) {
    cr_assert_eq(lofx_gl_begin_canvas(rig.room.drawer.gl, input->width, input->height), LOFX_OK);
    rig_render(input, NULL);
    return lofx_gl_end_canvas(rig.room.drawer.gl);
}

/* The whole chain, then each effect alone, then none. */
TestEachProfile(guest, a_canvas_gives_the_picture_that_a_capture_does) {
    open_game(*profile, WIDTH, HEIGHT);
    picture input = detailed_picture(WIDTH, HEIGHT);
    for (int i = 0; i < 2 || lofx_post_effect_at(i - 2); i++) {
        EACH_PATH {
            picture expected = rig_filter(&input);
            expect_alike(filter_from(canvas_with(&input)), &expected, 48);
            picture_destroy(&expected);
        }
        rig_new_chain();
        if (lofx_post_effect_at(i)) {
            lofx_chain_add(rig.chain, lofx_post_effect_at(i));
        }
    }
    picture_destroy(&input);
    close_game();
}

TestEachShaderProfile(guest, the_games_own_texture_is_the_right_way_up_at_any_size) {
    static const uint8_t bottom_then_top[] = {255, 0, 0, 255, 0, 0, 255, 255};
    open_game(*profile, WIDTH, HEIGHT);
    GLuint name = 0;
    gl.GenTextures(1, &name);
    gl.BindTexture(GL_TEXTURE_2D, name);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, bottom_then_top);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    lofx_texture *own = lofx_texture_create(rig.ctx, &(lofx_texture_desc){1, 2, .handle = name});
    lofx_tilt_shift_add(rig_new_chain())->blur = 0.02f;
    lofx_fisheye_add(rig.chain);
    EACH_PATH {
        picture result = filter_from(own);
        cr_expect_gt(picture_at(&result, WIDTH / 2, 2)[2], 250, "%s", rig_name());
        cr_expect_gt(picture_at(&result, WIDTH / 2, HEIGHT - 3)[0], 250, "%s", rig_name());
        cr_expect_eq(lofx_chain_get_stats(rig.chain).captures, 0);
        picture_destroy(&result);
    }
    close_game();
}

static picture upside_down(const picture *image) {
    const picture result = picture_create(image->width, image->height);
    for (int y = 0; y < image->height; y++) {
        memcpy(picture_at(&result, 0, y), picture_at(image, 0, image->height - 1 - y),
               (size_t)image->width * 3);
    }
    return result;
}

static picture filter_through(const picture *input, const lofx_camera *camera) {
    rig_render(input, NULL);
    lofx_draw_list_reset(rig.list);
    cr_assert_eq(lofx_chain_draw(rig.chain, camera, rig.list), LOFX_OK);
    return studio_render(&rig.room, rig.list);
}

TestEachProfile(guest, a_flipped_camera_gives_the_same_picture_flipped) {
    open_game(*profile, WIDTH, HEIGHT);
    *lofx_tilt_shift_add(rig_new_chain()) =
        (lofx_tilt_shift_desc){0.25f, 10, 0.1f, 0.5f, 0.03f, .center_x = 0.5f};
    lofx_glow_add(rig.chain);
    lofx_lens_splash_add(rig.chain)->size = 0.08f;
    lofx_heat_haze_add(rig.chain)->height = 0.3f;
    *lofx_shockwave_add(rig.chain) =
        (lofx_shockwave_desc){LOFX_ANCHOR_WORLD, {1, -2, -10}, 2, 0.5f, 1, 0.3f, 0};
    picture input = detailed_picture(WIDTH, HEIGHT);
    picture turned = upside_down(&input);
    EACH_PATH {
        lofx_camera camera =
            lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.target = {0, 0, -1}});
        picture expected = filter_through(&input, &camera);
        camera.projection[5] *= -1;
        picture flipped = filter_through(&turned, &camera);
        expect_alike(upside_down(&flipped), &expected, 48);
        picture_destroy(&flipped);
        picture_destroy(&expected);
    }
    picture_destroy(&turned);
    picture_destroy(&input);
    close_game();
}

/* A triangle over the whole viewport, at depth 0.5. */
static picture paint_over(lofx_depth depth, lofx_rect scissor) {
    static const lofx_vertex corners[] = {{{-1, -1, 0}, {0, 255, 0, 255}},
                                          {{3, -1, 0}, {0, 255, 0, 255}},
                                          {{-1, 3, 0}, {0, 255, 0, 255}}};
    static const uint16_t indices[] = {0, 1, 2};
    const lofx_command command = {
        .stage = LOFX_STAGE_POST,
        .state = {.transform = {[0] = 1, [5] = 1, [15] = 1}, .depth = depth, .scissor = scissor},
        .as.triangles = {corners, NULL, indices, 3, 3}};
    lofx_draw_list_reset(rig.list);
    lofx_draw_list_add(rig.list, &command);
    return studio_render(&rig.room, rig.list);
}

TestEachProfile(guest, the_games_depth_and_stencil_outlast_it_and_a_hud_stays_sharp) {
    const tile hud = {5, 5, 40, 20};
    open_game(*profile, WIDTH, HEIGHT);
    picture input = detailed_picture(WIDTH, HEIGHT);
    picture green = flat_picture(hud.width, hud.height, 0, 255, 0);
    EACH_PATH {
        picture expected = rig_filter(&input);
        gl.ClearStencil(0x5a);
        gl.Clear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        picture near = paint_over(LOFX_DEPTH_WRITE, (lofx_rect){0});
        picture_destroy(&near);
        gl.Enable(GL_DEPTH_TEST);
        gl.Enable(GL_STENCIL_TEST);
        gl.StencilFunc(GL_NEVER, 0, 0xff);
        gl.StencilOp(GL_ZERO, GL_ZERO, GL_ZERO);
        expect_alike(rig_filter(&input), &expected, INFINITY);
        expect_alike(paint_over(LOFX_DEPTH_ONCE, (lofx_rect){0}), &expected, INFINITY);
        if (*profile != LOFX_GL_GLES1 && *profile != LOFX_GL_GLES2) {
            uint8_t stencil[4] = {0};
            gl.ReadPixels(3, HEIGHT - 3, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, stencil);
            cr_expect_eq(stencil[0], 0x5a);
        }
        picture_paste(&expected, &green, hud.x, hud.y);
        expect_alike(paint_over(LOFX_DEPTH_TEST, (lofx_rect){5, 5, 40, 20}), &expected, INFINITY);
        picture_destroy(&expected);
    }
    picture_destroy(&green);
    picture_destroy(&input);
    close_game();
}

/* Twice as many pixels each way, or half as many. */
static picture scaled(const picture *image, int up, int down) {
    const picture result = picture_create(image->width * up / down, image->height * up / down);
    for (int i = 0; i < result.width * result.height * 3; i++) {
        const int x = i / 3 % result.width * down / up;
        const int y = i / 3 / result.width * down / up;
        const int last = down - 1;
        const int sum = picture_at(image, x, y)[i % 3] + picture_at(image, x + last, y)[i % 3] +
                        picture_at(image, x, y + last)[i % 3] +
                        picture_at(image, x + last, y + last)[i % 3];
        result.pixels[i] = (uint8_t)((sum + 2) / 4);
    }
    return result;
}

static picture filter_in_corner(const picture *input) {
    headless_set_viewport(rig.room.screen, 0, 0, input->width, input->height);
    picture whole = rig_filter(input);
    const picture part = picture_part(&whole, all_of(input));
    picture_destroy(&whole);
    return part;
}

TestEachProfile(guest, a_resize_gives_the_same_picture_scaled) {
    open_game(*profile, 400, 600);
    picture small = detailed_picture(200, 300);
    picture large = scaled(&small, 2, 1);
    lofx_tilt_shift_add(rig_new_chain())->center = 0.3f;
    EACH_PATH {
        picture before = filter_in_corner(&small);
        picture dense = filter_in_corner(&large);
        expect_alike(scaled(&dense, 1, 2), &before, 38);
        expect_alike(filter_in_corner(&small), &before, INFINITY);
        picture_destroy(&dense);
        picture_destroy(&before);
    }
    picture_destroy(&small);
    picture_destroy(&large);
    close_game();
}

/* Nothing undefined may show, such as scratch, padding or a part of a layer that was not drawn. */
TestEachProfile(guest, a_flat_picture_stays_flat_at_any_size) {
    static const tile sizes[] = {{0, 0, 1, 1},   {0, 0, 2, 3},     {0, 0, 3, 300},
                                 {0, 0, 300, 5}, {0, 0, 128, 256}, {0, 0, 255, 129}};
    open_game(*profile, 300, 300);
    *lofx_tilt_shift_add(rig_new_chain()) =
        (lofx_tilt_shift_desc){0.4f, 0, 0.1f, 0.5f, 0.1f, LOFX_FOCUS_ROUND, 0.6f};
    *lofx_tilt_shift_add(rig.chain) =
        (lofx_tilt_shift_desc){0.5f, 70, 0, 0.05f, 0.05f, LOFX_FOCUS_BAND, 0.5f};
    lofx_fisheye_add(rig.chain)->strength = -1;
    lofx_chromatic_aberration_add(rig.chain)->strength = -0.2f;
    EACH_PATH {
        for (const tile *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
            picture flat = flat_picture(size->width, size->height, 200, 120, 60);
            picture result = filter_in_corner(&flat);
            const int most = largest_difference(&result, &flat, *size);
            cr_expect_leq(most, 4, "%s, %dx%d: off by %d", rig_name(), size->width, size->height,
                          most);
            picture_destroy(&result);
            picture_destroy(&flat);
        }
    }
    close_game();
}
