/* Planar shadows darken once and marks never fight the ground: every pixel, on every profile and
   path, from steep and grazing cameras, and in a depth buffer of 16 bits. */
#include "canvas.h"

#include "compare.h"
#include "demos/mesh.h"
#include "maths.h"
#include "support/ball.h"

#include <lofx/lofx.h>

enum { WIDTH = 240, HEIGHT = 160, VIEWS = 9, GREY = 200 };

static const lofx_color grey = {GREY / 255.0f, GREY / 255.0f, GREY / 255.0f, 1};

/* The ground is tilted, so that no depth in it is a round number. */
static const lofx_vec3 ground_turn = {4, 20, -3};

/* From nearly overhead down to 6 degrees. The last is orthographic. */
static lofx_camera view_at(int index, mat4s ground) {
    const float pitch = index < VIEWS - 1 ? 1.4f * powf(0.69f, (float)index) : 0.6f;
    const float heading = 2.4f * (float)index;
    const vec3s eye =
        xyz(9 * cosf(pitch) * sinf(heading), 9 * sinf(pitch), 9 * cosf(pitch) * cosf(heading));
    const lofx_look_at look = {.eye = to_lofx(glms_mat4_mulv3(ground, eye, 1))};
    lofx_camera camera = lofx_camera_perspective(WIDTH, HEIGHT, &look);
    if (index == VIEWS - 1) {
        const mat4s flat = glms_ortho(-6, 6, -4, 4, 0.1f, 100);
        memcpy(camera.projection, flat.raw, sizeof camera.projection);
    }
    return camera;
}

static mat4s ground_axes(void) {
    const mat4s turned = glms_rotate_y(glms_mat4_identity(), glm_rad(ground_turn.y));
    return glms_rotate_x(glms_rotate_z(turned, glm_rad(ground_turn.z)), glm_rad(ground_turn.x));
}

/* The studio's own depth buffer has 24 bits. */
static void use_16_bit_depth(void) {
    enum { FRAMEBUFFER = 0x8d40, RENDERBUFFER = 0x8d41, COMPLETE = 0x8cd5 };
    static const unsigned formats[2] = {0x8058, 0x81a5};     /* RGBA8, DEPTH_COMPONENT16 */
    static const unsigned attachments[2] = {0x8ce0, 0x8d00}; /* colour, depth */
#define GL(name, ...) ((void (*)(__VA_ARGS__))headless_get_function(name))
    unsigned name = 0;
    GL("glGenFramebuffers", int, unsigned *)(1, &name);
    GL("glBindFramebuffer", unsigned, unsigned)(FRAMEBUFFER, name);
    for (int i = 0; i < 2; i++) {
        GL("glGenRenderbuffers", int, unsigned *)(1, &name);
        GL("glBindRenderbuffer", unsigned, unsigned)(RENDERBUFFER, name);
        GL("glRenderbufferStorage", unsigned, unsigned, int, int)
        (RENDERBUFFER, formats[i], WIDTH, HEIGHT);
        GL("glFramebufferRenderbuffer", unsigned, unsigned, unsigned, unsigned)
        (FRAMEBUFFER, attachments[i], RENDERBUFFER, name);
    }
    cr_assert_eq(
        ((unsigned (*)(unsigned))headless_get_function("glCheckFramebufferStatus"))(FRAMEBUFFER),
        COMPLETE);
}

typedef void painter(const void *subject, const lofx_camera *camera, lofx_draw_list *list);

/* Over a ground that has written its depth, the picture must be the same as over nothing, and hold
   only grey and `dark`. */
static void expect_one_even_coat(studio *room, painter *paint, const void *subject, int dark) {
    mesh ground = {0};
    mesh_add_grid(&ground, (shape){{0, 0, 0}, {60, 0, 60}, ground_turn, GREY * 0x010101, 7}, NULL);
    for (int view = 0; view < VIEWS; view++) {
        const lofx_camera camera = view_at(view, ground_axes());
        picture frames[2];
        for (int solid = 0; solid < 2; solid++) {
            lofx_draw_list *list = canvas_begin(room, grey);
            if (solid) {
                mesh_draw(&ground, &camera, LOFX_STAGE_GROUND, list);
            }
            paint(subject, &camera, list);
            frames[solid] = canvas_finish(room, list);
        }
        int coated = 0;
        int uneven = 0;
        int fought = 0;
        for (size_t i = 0; i < 3 * picture_area(frames); i += 3) {
            const int level = frames[1].pixels[i];
            coated += level != GREY;
            uneven += level != GREY && abs(level - dark) > 1;
            fought += level != frames[0].pixels[i];
        }
        cr_expect(coated > 200 && uneven == 0 && fought == 0,
                  "%s, view %d: of %d pixels, %d are uneven and %d lost to the ground",
                  rig_name(room), view, coated, uneven, fought);
        picture_destroy(&frames[0]);
        picture_destroy(&frames[1]);
    }
    mesh_destroy(&ground);
}

static void check_everywhere(lofx_gl_profile profile, void (*check)(studio *room)) {
    studio room = rig_open(profile, WIDTH, HEIGHT);
    check(&room);
    if (rig_next_path(&room)) {
        check(&room);
        use_16_bit_depth();
        check(&room);
        cr_assert(renderer_set_path(&room.drawer, LOFX_PATH_FALLBACK));
        check(&room);
    }
    rig_close(&room);
}

/* Three balls of 9,216 triangles, many of them slivers, whose shadows overlap. */
static void paint_shadows(const void *subject, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_planar_shadow *shadow = *(lofx_planar_shadow *const *)subject;
    for (int i = 0; i < 3; i++) {
        const mat4s place = glms_translate_make(xyz(0.8f * (float)i, 1.2f + 0.4f * (float)i, 0));
        const mat4s model = glms_rotate_z(glms_scale(place, xyz(1.6f, 0.8f, 1.2f)), (float)i);
        lofx_planar_shadow_set_model(shadow, model.raw[0]);
        lofx_planar_shadow_draw(shadow, camera, list);
    }
}

static void check_shadows(studio *room) {
    static ball sphere;
    lofx_planar_shadow_desc desc = lofx_planar_shadow_defaults();
    desc.geometry = ball_fill(&sphere);
    desc.plane_normal = to_lofx(glms_vec3(ground_axes().col[1]));
    lofx_planar_shadow *shadow = lofx_planar_shadow_create(room->drawer.ctx, &desc);
    expect_one_even_coat(room, paint_shadows, &shadow, GREY * 4 / 10);
    lofx_planar_shadow_set_light(shadow, LOFX_PLANAR_SHADOW_POINT, (lofx_vec3){1, 7, 1});
    expect_one_even_coat(room, paint_shadows, &shadow, GREY * 4 / 10);
    lofx_planar_shadow_destroy(shadow);
}

TestEachProfile(planar_shadow, darkens_each_pixel_once) {
    check_everywhere(*profile, check_shadows);
}

static void paint_marks(const void *subject, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_marks_draw(subject, camera, list);
}

/* A trail round a circle, half faded, and then opaque paint in layers. */
static void check_marks(studio *room) {
    const lofx_texture_desc white = {
        .width = 1, .height = 1, .pixels = (uint8_t[]){255, 255, 255, 255}};
    lofx_marks_desc desc = lofx_marks_defaults();
    desc.texture = lofx_texture_create(room->drawer.ctx, &white);
    lofx_marks *rubber = lofx_marks_create(room->drawer.ctx, &desc);
    desc.blend = LOFX_MARKS_PAINT;
    lofx_marks *paint = lofx_marks_create(room->drawer.ctx, &desc);
    lofx_mark mark = lofx_mark_defaults();
    lofx_trail trail = {0};
    mark.normal = to_lofx(glms_vec3(ground_axes().col[1]));
    mark.width = mark.length = 1;
    for (int i = 0; i < 58; i++) {
        const vec3s flat = xyz(3 * cosf((float)i / 10), 0, 3 * sinf((float)i / 10));
        mark.position = to_lofx(glms_mat4_mulv3(ground_axes(), flat, 1));
        mark.color = (lofx_color){0, 0, 0, 1};
        lofx_marks_extend(rubber, &trail, &mark);
        mark.color.r = 0.2f;
        lofx_marks_add(paint, &mark);
    }
    lofx_marks_update(rubber, 15);
    expect_one_even_coat(room, paint_marks, rubber, GREY / 2);
    expect_one_even_coat(room, paint_marks, paint, 51);
    lofx_marks_destroy(rubber);
    lofx_marks_destroy(paint);
}

TestEachProfile(marks, never_fight_the_ground) { check_everywhere(*profile, check_marks); }

static void paint_world(const void *subject, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_world_draw(subject, camera, list);
}

/* A large one goes out as triangles, and a ring of small ones as sprites where there are shaders.
 */
static void check_flat_sprites(studio *room) {
    lofx_context *ctx = room->drawer.ctx;
    lofx_texture_desc black = lofx_texture_defaults();
    black.width = black.height = 1;
    black.pixels = (const uint8_t[]){0, 0, 0, 255};
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.burst_count = 1;
    emitter.bursts[0].count = (lofx_range){1, 1};
    emitter.facing = LOFX_FACING_FLAT;
    emitter.texture = lofx_texture_create(ctx, &black);
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &emitter;
    desc.emitter_count = 1;
    lofx_effect *effect = lofx_effect_create(ctx, &desc);
    lofx_world *world = lofx_world_create(ctx, NULL);
    lofx_play_desc play = lofx_play_defaults();
    play.orientation = lofx_aim(world, to_lofx(glms_vec3(ground_axes().col[1])));
    for (int i = 0; i < 20; i++) {
        const float radius = i ? 4 : 0;
        const vec3s flat = xyz(radius * cosf((float)i / 3), 0, radius * sinf((float)i / 3));
        play.position = to_lofx(glms_mat4_mulv3(ground_axes(), flat, 1));
        play.scale = i ? 6 : 40;
        lofx_play_with(world, effect, &play);
    }
    lofx_world_update(world, 0.1f);
    expect_one_even_coat(room, paint_world, world, 0);
    lofx_world_destroy(world);
}

TestEachProfile(flat_sprites, never_fight_the_ground) {
    check_everywhere(*profile, check_flat_sprites);
}

static picture shoot_marks(studio *room, const lofx_marks *marks) {
    lofx_camera camera = view_at(1, glms_mat4_identity());
    camera.fog = (lofx_fog){.mode = LOFX_FOG_EXPONENTIAL, .density = 0.05f};
    lofx_draw_list *list = canvas_begin(room, grey);
    lofx_marks_draw(marks, &camera, list);
    return canvas_finish(room, list);
}

/* Age, a full ring that has wrapped, and fog all fade these. */
TestEachProfile(marks, fade_alike_on_both_paths_after_a_day) {
    studio room = rig_open(*profile, WIDTH, HEIGHT);
    lofx_marks_desc desc = lofx_marks_defaults();
    desc.capacity = 32;
    lofx_marks *marks = lofx_marks_create(room.drawer.ctx, &desc);
    picture bare = shoot_marks(&room, marks);
    lofx_mark mark = lofx_mark_defaults();
    mark.width = mark.length = 1;
    lofx_marks_update(marks, 24 * 3600 + 120);
    for (int i = 0; i < 49; i++) {
        const int row = i / 7;
        mark.position = (lofx_vec3){(float)(i % 7) - 3, 0, (float)row - 4};
        mark.shape = i % 4;
        lofx_marks_add(marks, &mark);
        lofx_marks_update(marks, 0.4f);
    }
    picture fallback = shoot_marks(&room, marks);
    cr_expect_lt(compare_psnr(&fallback, &bare), 30);
    if (rig_next_path(&room)) {
        picture shader = shoot_marks(&room, marks);
        cr_expect_gt(compare_touched_psnr(&fallback, &shader, &bare), 48);
        picture_destroy(&shader);
    }
    picture_destroy(&bare);
    picture_destroy(&fallback);
    rig_close(&room);
}
