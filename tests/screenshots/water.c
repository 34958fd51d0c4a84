/* Pictures of water with a known answer, over a picture of grey checks. */
#include "canvas.h"

#include "compare.h"

#include <GLES2/gl2.h>
#include <lofx/quality.h>
#include <lofx/water.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 321, HEIGHT = 201, CHECK = 12 };

static const lofx_rect whole_picture = {0, 0, WIDTH, HEIGHT};

static void fill(lofx_draw_list *list, lofx_stage stage, lofx_rect area, lofx_color color) {
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                             .stage = stage,
                                             .state.scissor = area,
                                             .as.clear = {true, true, color}});
}

static lofx_caps caps_of(const studio *room) { return lofx_gl_get_info(room->drawer.gl)->caps; }

/* `water` may be NULL. */
static lofx_draw_list *record(const studio *room, lofx_caps caps, const lofx_water *water,
                              const lofx_camera *camera) {
    lofx_draw_list_desc desc = lofx_draw_list_defaults(caps);
    desc.geometry_bytes += water ? lofx_water_get_stats(water).list_bytes : 0;
    lofx_draw_list *list = lofx_draw_list_create(room->drawer.ctx, &desc);
    fill(list, LOFX_STAGE_GROUND, whole_picture, (lofx_color){0.7f, 0.7f, 0.7f, 1});
    for (int y = 0; y < HEIGHT; y += CHECK) {
        for (int x = y % (2 * CHECK); x < WIDTH; x += 2 * CHECK) {
            fill(list, LOFX_STAGE_GROUND, (lofx_rect){(float)x, (float)y, CHECK, CHECK},
                 (lofx_color){0.4f, 0.4f, 0.4f, 1});
        }
    }
    if (water) {
        lofx_water_draw(water, camera, list);
    }
    return list;
}

/* `above` is where something red stands over the water, if anywhere. */
static picture shoot(studio *room, const lofx_water *water, const lofx_camera *camera,
                     lofx_rect above) {
    lofx_draw_list *list = record(room, caps_of(room), water, camera);
    if (above.width > 0) {
        fill(list, LOFX_STAGE_TRANSPARENT, above, (lofx_color){1, 0, 0, 1});
    }
    return canvas_finish(room, list);
}

/* Frees both. */
static double db_between(picture a, picture b) {
    const double db = compare_tile_psnr(&a, &b, (tile){0, 0, a.width, a.height});
    picture_destroy(&a);
    picture_destroy(&b);
    return db;
}

/* Between the checks with and without the water, within `area`. */
static double change_db(studio *room, const lofx_water *water, const lofx_camera *camera,
                        tile area) {
    picture dry = shoot(room, NULL, camera, (lofx_rect){0});
    picture wet = shoot(room, water, camera, (lofx_rect){0});
    const double db = compare_tile_psnr(&dry, &wet, area);
    picture_destroy(&dry);
    picture_destroy(&wet);
    return db;
}

static lofx_water *make(const studio *room, const lofx_water_desc *desc) {
    lofx_water *water = lofx_water_create(room->drawer.ctx, desc);
    cr_assert_not_null(water);
    return water;
}

static void ripple(lofx_water *water, lofx_vec3 at, float radius) {
    lofx_water_drop(water, at, radius, radius / 2);
    for (int frame = 0; frame < 30; frame++) {
        lofx_water_update(water, 1.0f / 60);
    }
}

TestEachProfile(water, flat_water_ripples_a_picture_and_leaves_the_rest_alone) {
    studio room = rig_open(*profile, WIDTH, HEIGHT);
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    lofx_water_desc desc = lofx_water_flat_defaults((lofx_rect){-20, -20, 360, 200});
    do {
        lofx_water *water = make(&room, &desc);
        cr_expect_gt(change_db(&room, water, &camera, (tile){0, 0, WIDTH, HEIGHT}), 50);
        ripple(water, (lofx_vec3){60, 140, 0}, 16);
        cr_expect_lt(change_db(&room, water, &camera, (tile){20, 100, 80, 80}), 25);
        cr_expect_gt(change_db(&room, water, &camera, (tile){140, 0, 181, HEIGHT}), 50);
        cr_expect(isinf(change_db(&room, water, &camera, (tile){0, 181, WIDTH, 20})));
    } while (rig_next_path(&room));
    rig_close(&room);
}

/* From just over a coarse grid, which runs behind the eye and off every side of the picture. */
TestEachProfile(water, calm_water_does_not_distort_and_covers_all_below_the_horizon) {
    studio room = rig_open(*profile, WIDTH, HEIGHT);
    const lofx_camera camera =
        lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = {0.2f, 1, 0.4f}});
    lofx_water_desc desc = lofx_water_defaults();
    desc.resolution = 16;
    desc.murk.a = desc.reflection = desc.highlights = 0;
    do {
        desc.tint = (lofx_color){1, 1, 1, 1};
        cr_expect_gt(change_db(&room, make(&room, &desc), &camera, (tile){0, 0, WIDTH, HEIGHT}),
                     45);
        desc.tint = (lofx_color){0, 0, 0, 1};
        picture frame = shoot(&room, make(&room, &desc), &camera, (lofx_rect){0});
        for (size_t i = 0; i < 3 * picture_area(&frame); i++) {
            cr_assert_lt(frame.pixels[i], 20, "a gap on %s", rig_name(&room));
        }
        picture_destroy(&frame);
    } while (rig_next_path(&room));
    rig_close(&room);
}

TestEachProfile(water, what_stands_above_does_not_smear) {
    studio room = rig_open(*profile, WIDTH, HEIGHT);
    const lofx_camera camera =
        lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = {0, 4, 5}});
    lofx_water *water = make(&room, NULL);
    ripple(water, (lofx_vec3){0, 0, 0}, 0.5f);
    do {
        picture alone = shoot(&room, water, &camera, (lofx_rect){0});
        picture beside = shoot(&room, water, &camera, (lofx_rect){160, 0, WIDTH, HEIGHT});
        cr_expect_eq(picture_at(&beside, 160, 100)[1], 0);
        cr_expect(isinf(compare_tile_psnr(&alone, &beside, (tile){0, 0, 160, HEIGHT})));
        picture_destroy(&alone);
        picture_destroy(&beside);
    } while (rig_next_path(&room));
    rig_close(&room);
}

TestEachProfile(water, a_grid_beyond_65536_points_draws_as_a_smaller_one_does) {
    studio room = rig_open(*profile, WIDTH, HEIGHT);
    const lofx_camera camera =
        lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = {0, 8, 7}});
    lofx_water_desc desc = lofx_water_defaults();
    desc.swell_height = 0.1f;
    desc.swell_length = 4;
    desc.highlights = 0;
    desc.resolution = 248;
    const lofx_water *small = make(&room, &desc);
    desc.resolution = 400;
    const lofx_water *large = make(&room, &desc);
    do {
        picture expected = shoot(&room, small, &camera, (lofx_rect){0});
        picture actual = shoot(&room, large, &camera, (lofx_rect){0});
        cr_expect_gt(compare_psnr(&expected, &actual), 42, "%s", rig_name(&room));
        cr_expect_lt(change_db(&room, large, &camera, (tile){100, 150, 120, 20}), 20);
        picture_destroy(&expected);
        picture_destroy(&actual);
    } while (rig_next_path(&room));
    rig_close(&room);
}

TestEachProfile(water, obstacles_and_fog_hide_it) {
    studio room = rig_open(*profile, WIDTH, HEIGHT);
    lofx_camera camera = lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = {0, 3, 4}});
    lofx_water *water = make(&room, NULL);
    lofx_water_set_obstacles(water, (const uint8_t[]){0, 255}, 2, 1);
    const tile near = {0, 170, 140, 30};
    const tile far = {80, 50, 60, 20};
    do {
        camera.fog.mode = LOFX_FOG_NONE;
        cr_expect(isinf(change_db(&room, water, &camera, (tile){175, 0, 146, HEIGHT})));
        cr_expect_lt(change_db(&room, water, &camera, far), 20);
        camera.fog = (lofx_fog){LOFX_FOG_LINEAR, .start = 4, .end = 5.5f};
        cr_expect(isinf(change_db(&room, water, &camera, far)));
        cr_expect_lt(change_db(&room, water, &camera, near), 20);
        camera.fog = (lofx_fog){LOFX_FOG_EXPONENTIAL, .density = 0.5f};
        cr_expect_gt(change_db(&room, water, &camera, far),
                     change_db(&room, water, &camera, near) + 6);
    } while (rig_next_path(&room));
    rig_close(&room);
}

/* llvmpipe does mediump in FP16 on ES. The fallback has no such loss, and so is the reference. */
Test(water, is_as_smooth_after_a_day_at_mediump) {
    studio room = rig_open(LOFX_GL_GLES2, WIDTH, HEIGHT);
    const lofx_camera camera =
        lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = {0, 4, 5}});
    lofx_water_desc desc = lofx_water_defaults();
    desc.swell_height = 0.04f;
    desc.highlights = 0;
    lofx_water *water = make(&room, &desc);
    double db[2] = {0};
    for (int day = 0; day < 2; day++) {
        for (int minute = 0; minute < day * 24 * 60; minute++) {
            lofx_water_update(water, 60);
        }
        ripple(water, (lofx_vec3){0, 0, 0}, 0.4f);
        /* One frame's figure varies by a decibel with the swell's phase. */
        for (int frame = 0; frame < 8; frame++) {
            lofx_water_update(water, 0.1f);
            cr_assert(renderer_set_path(&room.drawer, LOFX_PATH_FALLBACK));
            const picture fallback = shoot(&room, water, &camera, (lofx_rect){0});
            cr_assert(rig_next_path(&room));
            db[day] += db_between(fallback, shoot(&room, water, &camera, (lofx_rect){0})) / 8;
        }
    }
    cr_log_info("%.1f dB at first, and %.1f after a day", db[0], db[1]);
    cr_expect(db[1] > 48 && db[1] > db[0] - 1);
    rig_close(&room);
}

TestEachProfile(water, a_change_of_quality_draws_as_if_it_had_been_made_so) {
    studio room = rig_open(*profile, WIDTH, HEIGHT);
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    const lofx_water_desc desc = lofx_water_flat_defaults(whole_picture);
    do {
        lofx_context_set_quality(room.drawer.ctx, 1);
        lofx_water *waters[2] = {make(&room, &desc)};
        cr_assert_gt(change_db(&room, waters[0], &camera, (tile){0, 0, WIDTH, HEIGHT}), 45);
        lofx_context_set_quality(room.drawer.ctx, 0);
        lofx_water_update(waters[0], 0.01f);
        waters[1] = make(&room, &desc);
        picture frames[2];
        for (int i = 0; i < 2; i++) {
            lofx_water_drop(waters[i], (lofx_vec3){160, 100, 0}, 40, 10);
            lofx_water_update(waters[i], 0.1f);
            frames[i] = shoot(&room, waters[i], &camera, (lofx_rect){0});
        }
        cr_expect_gt(compare_tile_psnr(&frames[0], &frames[1], (tile){0, 0, WIDTH, HEIGHT}), 70,
                     "%s", rig_name(&room));
        picture_destroy(&frames[0]);
        picture_destroy(&frames[1]);
    } while (rig_next_path(&room));
    rig_close(&room);
}

/* Renders the list as it is, after filling the water's copy of the picture with red; or else with
   all of the picture captured. */
static picture shoot_capturing(studio *room, const lofx_draw_list *recorded, bool all) {
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(caps_of(room));
    lofx_draw_list *list = lofx_draw_list_create(room->drawer.ctx, &desc);
    fill(list, LOFX_STAGE_PREPARE, whole_picture, (lofx_color){1, 0, 0, 1});
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(recorded, &count);
    for (int i = 0; i < count; i++) {
        lofx_command command = commands[i];
        if (command.type == LOFX_COMMAND_CAPTURE) {
            command.as.capture.needed = (lofx_area){0};
            command.stage = all ? command.stage : LOFX_STAGE_PREPARE;
            lofx_draw_list_add(list, &command);
        }
        lofx_draw_list_add(list, &commands[i]);
    }
    return canvas_finish(room, list);
}

/* One pond refracts far beyond itself, and the other reaches out only by its tall waves. */
TestEachProfile(water, a_pond_reads_only_the_part_that_it_captures) {
    studio room = rig_open(*profile, WIDTH, HEIGHT);
    lofx_water_desc desc = lofx_water_defaults();
    desc.width = desc.length = 2;
    desc.resolution = 32;
    lofx_water *ponds[2];
    for (int i = 0; i < 2; i++) {
        desc.refraction = i ? 0 : 2;
        desc.swell_height = i ? 1.5f : 0;
        ponds[i] = make(&room, &desc);
        lofx_water_drop(ponds[i], (lofx_vec3){0.5f, 0, -0.4f}, 0.4f, 2);
    }
    do {
        for (int i = 0; i < 16; i++) {
            const float turn = (float)i;
            const lofx_look_at look = {
                .eye = {(1.2f + turn / 2) * sinf(turn), 0.2f + (float)(i % 4), 4 * cosf(turn)},
                .target = {2 * sinf(2.3f * turn), 2 * cosf(1.7f * turn), 0}};
            const lofx_camera camera = lofx_camera_perspective(WIDTH, HEIGHT, &look);
            lofx_draw_list *list = record(&room, caps_of(&room), ponds[i % 2], &camera);
            const picture all = shoot_capturing(&room, list, true);
            cr_expect(isinf(db_between(all, shoot_capturing(&room, list, false))), "view %d on %s",
                      i, rig_name(&room));
            lofx_draw_list_destroy(list);
        }
    } while (rig_next_path(&room));
    rig_close(&room);
}

/* The ripples at the edge refract what lies beyond it. */
Test(water, shaders_draw_the_same_from_a_padded_texture) {
    studio room = rig_open(LOFX_GL_GL2, WIDTH, HEIGHT);
    cr_assert(rig_next_path(&room));
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    const lofx_water_desc desc = lofx_water_flat_defaults((lofx_rect){-40, -40, 400, 280});
    lofx_water *water = make(&room, &desc);
    ripple(water, (lofx_vec3){300, 180, 0}, 24);
    ripple(water, (lofx_vec3){20, 20, 0}, 24);
    lofx_caps padded = caps_of(&room);
    padded.npot = false;
    const picture exact = shoot(&room, water, &camera, (lofx_rect){0});
    cr_expect_gt(db_between(exact, canvas_finish(&room, record(&room, padded, water, &camera))),
                 55);
    rig_close(&room);
}

Test(water, at_a_low_quality_highlights_are_the_fallbacks) {
    studio room = rig_open(LOFX_GL_GLES2, WIDTH, HEIGHT);
    lofx_context_set_quality(room.drawer.ctx, 0);
    const lofx_camera camera =
        lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = {-2, 4.5f, 4}});
    lofx_water_desc desc = lofx_water_defaults();
    desc.refraction = 0;
    lofx_water *water = make(&room, &desc);
    desc.highlights = 0;
    lofx_water *matte = make(&room, &desc);
    ripple(water, (lofx_vec3){0, 0, 0}, 0.5f);
    ripple(matte, (lofx_vec3){0, 0, 0}, 0.5f);
    const picture fallback = shoot(&room, water, &camera, (lofx_rect){0});
    cr_assert(rig_next_path(&room));
    picture lean = shoot(&room, water, &camera, (lofx_rect){0});
    picture unlit = shoot(&room, matte, &camera, (lofx_rect){0});
    cr_expect_lt(compare_psnr(&lean, &unlit), 35);
    cr_expect_gt(db_between(lean, fallback), 45);
    picture_destroy(&unlit);
    rig_close(&room);
}

/* Takes highp out, so that llvmpipe works in 16 bits as a Mali-400 does. */
static void GL_APIENTRY shader_source_without_highp(GLuint shader, GLsizei count,
                                                    const GLchar *const *parts,
                                                    const GLint *lengths) {
    static char source[1 << 14];
    cr_assert_null(lengths);
    size_t length = 0;
    for (int i = 0; i < count; i++) {
        length += (size_t)snprintf(source + length, sizeof source - length, "%s", parts[i]);
        cr_assert_lt(length, sizeof source);
    }
    for (char *word = strstr(source, "highp"); word; word = strstr(word, "highp")) {
        memset(word, ' ', strlen("highp"));
    }
    ((PFNGLSHADERSOURCEPROC)headless_get_function("glShaderSource"))(
        shader, 1, (const GLchar *[]){source}, NULL);
}

static lofx_gl_function get_function_without_highp(const char *name) {
    return strcmp(name, "glShaderSource") == 0 ? (lofx_gl_function)shader_source_without_highp
                                               : headless_get_function(name);
}

static double change_over_stripes_db(studio *room, lofx_caps caps, const lofx_water *water,
                                     const lofx_camera *camera) {
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(caps);
    lofx_draw_list *list = lofx_draw_list_create(room->drawer.ctx, &desc);
    for (int x = 0; x < room->width; x += 4) {
        const float grey = x % 8 ? 1 : 0;
        fill(list, LOFX_STAGE_GROUND, (lofx_rect){(float)x, 0, 4, (float)room->height},
             (lofx_color){grey, grey, grey, 1});
    }
    const picture dry = studio_render(room, list);
    lofx_water_draw(water, camera, list);
    return db_between(dry, canvas_finish(room, list));
}

/* A padded texture needs arithmetic on its coordinates, which shows that the bits are really gone.
 */
Test(water, is_exact_when_calm_with_only_16_bits) {
    studio room = rig_open(LOFX_GL_GLES2, 1280, 720);
    room.drawer.gl_desc.get_function = get_function_without_highp;
    cr_assert(rig_next_path(&room));
    const lofx_camera cameras[] = {
        lofx_camera_pixels(1280, 720),
        lofx_camera_perspective(1280, 720, &(lofx_look_at){.eye = {0.3f, 3, 0.8f}})};
    lofx_water_desc descs[] = {lofx_water_flat_defaults((lofx_rect){0, 0, 1280, 720}),
                               lofx_water_defaults()};
    for (int i = 0; i < 2; i++) {
        descs[i].tint = (lofx_color){1, 1, 1, 1};
        descs[i].murk.a = descs[i].reflection = 0;
        descs[i].sun = (lofx_color){0};
        const lofx_water *water = make(&room, &descs[i]);
        lofx_caps caps = caps_of(&room);
        const double db = change_over_stripes_db(&room, caps, water, &cameras[i]);
        caps.npot = false;
        const double padded_db = change_over_stripes_db(&room, caps, water, &cameras[i]);
        cr_log_info("%.1f dB, and %.1f from a padded texture", db, padded_db);
        cr_expect(db > 45 && padded_db < 35);
    }
    rig_close(&room);
}
