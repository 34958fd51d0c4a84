/* Water among other things, in pictures with a known answer. It is drawn as a game would draw it.
 */
#include "rig.h"

#include "draw/view.h"

#include <stdlib.h>
#include <string.h>

static lofx_scene *scene;
static lofx_camera camera;

static lofx_water_desc clear_water(void) {
    lofx_water_desc desc = lofx_water_defaults();
    desc.resolution = 64;
    desc.tint = (lofx_color){1, 1, 1, 1};
    desc.murk.a = desc.reflection = desc.shading = desc.highlights = 0;
    desc.horizon = desc.zenith = (lofx_color){0, 0, 0, 1};
    return desc;
}

static void start(const lofx_water_desc *desc, lofx_vec3 eye) {
    scene = lofx_scene_create(rig.ctx, NULL);
    cr_assert_eq(lofx_scene_add(scene, "water", lofx_water_kind(), desc), LOFX_OK);
    camera = lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = eye});
}

static void add_face(const lofx_camera *view, const float model[16], lofx_rect rect,
                     lofx_rgba8 color) {
    lofx_command face = quad(rect, 0, color);
    face.stage = LOFX_STAGE_GROUND;
    face.state.depth = LOFX_DEPTH_WRITE;
    face.state.cull = LOFX_CULL_FRONT; /* a quad winds for y down */
    lofx_camera_transform(view, face.state.transform);
    lofx_matrix_multiply(face.state.transform, model, face.state.transform);
    add(face);
}

/* A blue sky, a grey bottom 1 down, and left of the middle a red sign over a sunken green one. */
static void add_level(const lofx_camera *view, bool has_signs) {
    static const float lying[16] = {[0] = 1, [6] = -1, [13] = -1, [15] = 1};
    static const float standing[16] = {[0] = 1, [5] = 1, [15] = 1};
    lofx_command clear = clearing(BLUE);
    clear.stage = LOFX_STAGE_GROUND;
    add(clear);
    add_face(view, lying, (lofx_rect){-20, -20, 40, 40}, rgb(100, 100, 100));
    if (has_signs) {
        add_face(view, standing, (lofx_rect){-1.5f, 0.4f, 1, 0.8f}, RED);
        add_face(view, standing, (lofx_rect){0.5f, -0.9f, 1, 0.7f}, GREEN);
    }
}

static void draw_level(const lofx_camera *view, bool has_signs) {
    lofx_draw_list_reset(rig.list);
    add_level(view, has_signs);
    cr_assert_eq(lofx_gl_render(rig.gl, rig.list), LOFX_OK);
    cr_assert_eq(lofx_gl_draw_scene(rig.gl, scene, view, LOFX_STAGE_ALL), LOFX_OK);
}

/* Returns how many reflections it took. */
static int draw_frame(bool has_signs) {
    int reflections = 0;
    for (lofx_camera mirror; lofx_gl_next_reflection(rig.gl, scene, &camera, &mirror);
         reflections++) {
        draw_level(&mirror, has_signs);
    }
    draw_level(&camera, has_signs);
    lofx_draw_list_reset(rig.list);
    rig_render();
    return reflections;
}

static void expect_at(lofx_vec3 point, lofx_rgba8 color, int tolerance) {
    float m[16];
    lofx_camera_transform(&camera, m);
    float clip[4];
    for (int i = 0; i < 4; i++) {
        clip[i] = m[i] * point.x + m[4 + i] * point.y + m[8 + i] * point.z + m[12 + i];
    }
    expect_pixel((int)((1 + clip[0] / clip[3]) * WIDTH / 2),
                 (int)((1 - clip[1] / clip[3]) * HEIGHT / 2), color, tolerance);
}

static void expect_mirror_image(void) {
    expect_at(v3(-1, -0.8f, 0), RED, 3);
    expect_at(v3(-1, 0.8f, 0), RED, 0);
    expect_at(v3(1, -0.8f, 0), BLUE, 3);
    expect_at(v3(1, 0.55f, 0), BLUE,
              3); /* where the sunken sign would be, if it were not clipped */
}

TEST_EVERYWHERE(water, reflects_what_is_above_it_and_nothing_below) {
    lofx_water_desc desc = clear_water();
    desc.reflection = 1;
    desc.mirror = 0.5f;
    start(&desc, v3(0, 3, 4));
    cr_assert_eq(draw_frame(true), 1);
    expect_mirror_image();

    /* The same in one list. */
    lofx_camera mirror;
    int index = 0;
    camera = lofx_camera_perspective(WIDTH, HEIGHT, &(lofx_look_at){.eye = {1, 3, 4}});
    const lofx_texture *surface =
        lofx_scene_next_reflection(scene, &index, rig.caps, &camera, &mirror);
    add_level(&mirror, true);
    cr_assert(lofx_draw_list_redirect(rig.list, 0, surface, WIDTH, HEIGHT));
    add_level(&camera, true);
    lofx_scene_draw(scene, &camera, rig.list);
    rig_render();
    expect_mirror_image();
}

TEST_EVERYWHERE(water, at_two_heights_takes_two_reflections) {
    lofx_water_desc desc = clear_water();
    desc.reflection = desc.mirror = 1;
    desc.width = 3;
    desc.center = v3(-1.5f, 0, 0);
    start(&desc, v3(0, 3, 4));
    desc.center = v3(1.6f, -0.95f, 0);
    desc.mirror = 0.6f;
    lofx_scene_add(scene, "lower", lofx_water_kind(), &desc);
    for (int frame = 0; frame < 2; frame++) {
        cr_assert_eq(draw_frame(true), 2);
        expect_at(v3(-1, -0.8f, 0), RED, 3);
        expect_at(v3(1, -1.35f, 0), GREEN, 3);
    }
}

/* The picture's top left is toward -x and -z. */
TEST_EVERYWHERE(water, reflects_a_still_sky) {
    lofx_rgba8 sky[8][8];
    for (int i = 0; i < 64; i++) {
        sky[i / 8][i % 8] = i / 8 >= 4 ? WHITE : i % 8 < 4 ? RED : GREEN;
    }
    lofx_water_desc desc = clear_water();
    desc.reflection = 1;
    desc.sky = texture_of(8, 8, sky);
    start(&desc, v3(0, 3, 4));
    lofx_texture_destroy(desc.sky);
    cr_assert_eq(draw_frame(false), 0);
    expect_at(v3(-2, 0, 0), RED, 3);
    expect_at(v3(2, 0, 0), GREEN, 3);
}

TEST_EVERYWHERE(water, turns_to_its_deep_colour_by_the_formula) {
    lofx_water_desc desc = clear_water();
    desc.absorption = 0.5f;
    desc.depth = 2;
    desc.deep = (lofx_color){0, 0, 1, 1};
    start(&desc, v3(0, 6, 0.01f));
    draw_frame(false);
    const float blue = expf(-0.3f);
    const int red = (int)lroundf(100 * expf(-1));
    expect_at(v3(0, 0, 0), rgb(red, red, (int)lroundf(100 * blue + 255 * (1 - blue))), 2);
}

static int count_pixels(int least_red, int most_green) {
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const lofx_rgba8 pixel = pixel_at(i % WIDTH, i / WIDTH);
        count += pixel.r >= least_red && pixel.g <= most_green;
    }
    return count;
}

TEST_EVERYWHERE(water, has_caustics_under_waves_and_foam_at_the_rim) {
    lofx_water_desc desc = clear_water();
    desc.width = desc.length = 4;
    desc.swell_height = 0.06f;
    start(&desc, v3(0, 6, 0.01f));
    draw_frame(false);
    cr_expect_eq(count_pixels(105, 255), 0);
    lofx_scene_set_float(scene, "water.caustics", 1);
    draw_frame(false);
    cr_expect(count_pixels(130, 255) > 100 && count_pixels(130, 255) < 1000, "%d",
              count_pixels(130, 255));
    expect_at(v3(2.6f, 0, 0), rgb(100, 100, 100), 0);

    lofx_scene_set_float(scene, "water.caustics", 0);
    lofx_scene_set_float(scene, "water.foam", 1);
    draw_frame(false);
    cr_expect_gt(count_pixels(140, 255), 200);
    expect_at(v3(1.4f, 0, 0), rgb(100, 100, 100), 1);
}

/* Pixels that have red from the sign, though the sign does not cover them. */
static int count_smeared(const uint8_t *calm) {
    int count = 0;
    for (size_t i = 0; i < PICTURE_BYTES; i += 4) {
        const bool is_sign = calm[i] == 255;
        cr_assert(!is_sign || rig.picture[i] > 235, "the sign has been painted over");
        count += !is_sign && rig.picture[i] > 180;
    }
    return count;
}

TEST_EVERYWHERE(water, can_mask_what_was_drawn_in_front_of_it) {
    static uint8_t calm[PICTURE_BYTES];
    lofx_water_desc desc = clear_water();
    desc.resolution = 192;
    desc.refraction = 0.35f;
    desc.swell_length = 0.85f;
    start(&desc, v3(0, 3, 4));
    /* The waves of `pool`, at its scale of pixels in 1280x720, round a corner of the sign. */
    camera = lofx_camera_perspective(
        WIDTH, HEIGHT, &(lofx_look_at){.eye = {0, 3, 4}, .target = {-0.6f, 0.5f, 0}, .fov = 5});
    draw_frame(true);
    memcpy(calm, rig.picture, sizeof calm);
    lofx_scene_set_float(scene, "water.swell_height", 0.024f);
    int smeared[2] = {0};
    for (int i = 0; i < 16; i++) {
        lofx_scene_update(scene, i % 2 ? 0 : 0.3f);
        lofx_scene_set_float(scene, "water.masks_foreground", (float)(i % 2));
        draw_frame(true);
        smeared[i % 2] += count_smeared(calm);
    }
    cr_log_info("%d pixels are smeared, and %d with the mask", smeared[0], smeared[1]);
    cr_expect(smeared[0] > 200 && smeared[1] < smeared[0] / 20);
}
