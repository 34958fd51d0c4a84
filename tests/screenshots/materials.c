/* Repeating textures, and copies of one mesh, on every profile and path. */
#include "canvas.h"

#include "compare.h"
#include "maths.h"
#include "support/ball.h"

#include <lofx/hemisphere.h>
#include <lofx/planar_shadow.h>
#include <stdlib.h>

enum { SIDE = 160, TEXELS = 24, COPIES = 5 };

static const lofx_color grey = {0.5f, 0.5f, 0.5f, 1};

/* Smooth across its own edges, and not a power of two wide. */
static float weave(float u, float v, int channel) {
    return 128 + 100 * cosf(2 * GLM_PIf * (channel == 0 ? u : v));
}

static lofx_texture *woven_texture(lofx_context *ctx, bool mipmaps) {
    uint8_t pixels[TEXELS][TEXELS][4];
    for (int i = 0; i < TEXELS * TEXELS * 4; i++) {
        const int x = i / 4 % TEXELS;
        const int y = i / 4 / TEXELS;
        const float value = weave(((float)x + 0.5f) / TEXELS, ((float)y + 0.5f) / TEXELS, i % 4);
        pixels[y][x][i % 4] = i % 4 == 3 ? 255 : (uint8_t)lroundf(value);
    }
    return lofx_texture_create(
        ctx, &(lofx_texture_desc){TEXELS, TEXELS, pixels[0][0], .mipmaps = mipmaps});
}

/* A square that fills a default camera's picture, with uvs from -1.25 to 1.75 and 0.5 to 3. */
static lofx_hemisphere *create_wall(lofx_context *ctx, lofx_texture *texture) {
    static const lofx_vec3 corners[] = {{-1, 1, 0}, {1, 1, 0}, {1, -1, 0}, {-1, -1, 0}};
    static const lofx_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const lofx_uv uvs[] = {{-1.25f, 0.5f}, {1.75f, 0.5f}, {1.75f, 3}, {-1.25f, 3}};
    static const uint16_t indices[] = {0, 2, 1, 0, 3, 2};
    lofx_hemisphere_desc desc = lofx_hemisphere_defaults();
    desc.light.sky = desc.light.ground = (lofx_color){1, 1, 1, 1};
    desc.geometry = (lofx_geometry){{corners}, {normals}, .uvs = {uvs}, 4, indices, 6};
    desc.texture = texture;
    return lofx_hemisphere_create(ctx, &desc);
}

static float worst_error(const picture *frame, bool repeats) {
    float worst = 0;
    for (int i = 0; i < SIDE * SIDE * 2; i++) {
        const int x = i / 2 % SIDE;
        const int y = i / 2 / SIDE;
        const float across = ((float)x + 0.5f) / SIDE;
        const float down = ((float)y + 0.5f) / SIDE;
        const float expected = repeats ? weave(-1.25f + 3 * across, 0.5f + 2.5f * down, i % 2)
                                       : weave(across, 0.5f + 0.5f * down, i % 2);
        const bool is_edge = !repeats && (across < 0.03f || across > 0.97f || down > 0.94f);
        worst = fmaxf(worst, is_edge ? 0 : fabsf((float)picture_at(frame, x, y)[i % 2] - expected));
    }
    return worst;
}

static lofx_draw_list *begin(const studio *room, bool renderer_repeats) {
    lofx_draw_list_desc desc = lofx_draw_list_defaults(lofx_gl_get_info(room->drawer.gl)->caps);
    desc.caps.repeat = renderer_repeats;
    desc.geometry_bytes *= 4;
    lofx_draw_list *list = lofx_draw_list_create(room->drawer.ctx, &desc);
    lofx_draw_list_add(list, &(lofx_command){LOFX_COMMAND_CLEAR, LOFX_STAGE_GROUND,
                                             .as.clear = {true, true, grey}});
    return list;
}

static void expect_wall(studio *room, lofx_hemisphere *wall, bool repeats, bool renderer_repeats) {
    lofx_hemisphere_desc desc = *lofx_hemisphere_get_desc(wall);
    desc.repeat = repeats;
    cr_assert_eq(lofx_hemisphere_set(wall, &desc), LOFX_OK);
    lofx_draw_list *list = begin(room, renderer_repeats);
    const lofx_camera camera = lofx_camera_defaults(SIDE, SIDE);
    lofx_hemisphere_draw(wall, &camera, list);
    picture frame = canvas_finish(room, list);
    const float worst = worst_error(&frame, repeats);
    cr_log_info("%s, repeat %d, by the renderer %d: %.1f of 255", rig_name(room), repeats,
                renderer_repeats, worst);
    cr_expect_leq(worst, 5, "%s: %.1f from the formula", rig_name(room), worst);
    picture_destroy(&frame);
}

TestEachProfile(materials, a_texture_repeats_and_stops_repeating) {
    studio room = rig_open(*profile, SIDE, SIDE);
    do {
        for (int mipmaps = 0; mipmaps < 2; mipmaps++) {
            lofx_hemisphere *wall =
                create_wall(room.drawer.ctx, woven_texture(room.drawer.ctx, mipmaps));
            expect_wall(&room, wall, false, true);
            expect_wall(&room, wall, true, true);
            expect_wall(&room, wall, false, true);
            expect_wall(&room, wall, true, false);
        }
    } while (rig_next_path(&room));
    rig_close(&room);
}

/* WebGL 1 repeats only powers of two. Mesa without this extension takes no other size at all. */
Test(materials, any_size_repeats_on_bare_es2) {
    setenv("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_npot", 1);
    studio room = rig_open(LOFX_GL_GLES2, SIDE, SIDE);
    do {
        for (int mipmaps = 0; mipmaps < 2; mipmaps++) {
            lofx_context *ctx = room.drawer.ctx;
            expect_wall(&room, create_wall(ctx, woven_texture(ctx, mipmaps)), true, true);
        }
    } while (rig_next_path(&room));
    rig_close(&room);
}

/* The eye is 1 above a white floor, and sees 90 degrees, so each row has a known depth. */
static float worst_fog_error(const picture *frame, const lofx_fog *fog) {
    float worst = 0;
    for (int y = SIDE / 2 + 3; y < SIDE; y++) {
        const float depth = SIDE / (2 * (float)y + 1 - SIDE);
        const float clear = fog->mode == LOFX_FOG_LINEAR
                                ? glm_clamp_zo((fog->end - depth) / (fog->end - fog->start))
                                : expf(-fog->density * depth);
        const uint8_t *pixel = picture_at(frame, SIDE / 2, y);
        worst = fmaxf(worst, fabsf((float)*pixel - 255 * clear));
    }
    return worst;
}

TestEachProfile(materials, fog_is_right_all_over_a_floor_of_two_triangles) {
    static const lofx_fog fogs[] = {{LOFX_FOG_LINEAR, {0, 0, 0, 1}, .start = 2, .end = 8},
                                    {LOFX_FOG_EXPONENTIAL, {0, 0, 0, 1}, .density = 0.25f}};
    const mat4s laid = glms_scale_uni(glms_rotate_x(glms_mat4_identity(), -GLM_PI_2f), 60);
    const lofx_look_at look = {.eye = {0, 1, 0}, .target = {0, 1, -1}, .fov = 90};
    lofx_camera camera = lofx_camera_perspective(SIDE, SIDE, &look);
    studio room = rig_open(*profile, SIDE, SIDE);
    do {
        lofx_hemisphere *floor = create_wall(room.drawer.ctx, NULL);
        lofx_hemisphere_set_model(floor, laid.raw[0]);
        for (int i = 0; i < 2; i++) {
            camera.fog = fogs[i];
            lofx_draw_list *list = begin(&room, true);
            lofx_hemisphere_draw(floor, &camera, list);
            picture frame = canvas_finish(&room, list);
            const float worst = worst_fog_error(&frame, &fogs[i]);
            cr_log_info("%s, fog %d: %.1f of 255", rig_name(&room), i, worst);
            cr_expect_leq(worst, 3, "%s, fog %d: %.1f from the formula", rig_name(&room), i, worst);
            picture_destroy(&frame);
        }
    } while (rig_next_path(&room));
    rig_close(&room);
}

/* Turned, shrunk, tilted, mirrored, and out of view. */
static void place_copies(mat4s models[COPIES]) {
    models[0] = glms_rotate_y(glms_translate_make(xyz(-2.5f, 1.2f, 0)), 0.4f);
    models[1] = glms_scale_uni(glms_rotate_y(glms_translate_make(xyz(-0.5f, 1, 1)), 2), 0.6f);
    models[2] = glms_rotate_x(glms_translate_make(xyz(1.2f, 1.2f, -1)), 1);
    models[3] = glms_scale(glms_translate_make(xyz(3, 1.2f, 1)), xyz(-0.5f, 1, 0.7f));
    models[4] = glms_translate_make(xyz(90, 1, 0));
}

/* Each object draws `each` of the copies. */
static picture shoot_copies(studio *room, int each) {
    static ball sphere;
    lofx_context *ctx = room->drawer.ctx;
    lofx_hemisphere_desc lit_desc = lofx_hemisphere_defaults();
    lofx_planar_shadow_desc shadow_desc = lofx_planar_shadow_defaults();
    lit_desc.geometry = shadow_desc.geometry = ball_fill(&sphere);
    lit_desc.cull = LOFX_CULL_BACK;
    mat4s models[COPIES];
    place_copies(models);
    lofx_camera camera = lofx_camera_perspective(SIDE, SIDE, &(lofx_look_at){.eye = {0, 5, 10}});
    camera.fog = (lofx_fog){LOFX_FOG_LINEAR, grey, .start = 8, .end = 20};
    lofx_draw_list *list = begin(room, true);
    for (int i = 0; i < COPIES; i += each) {
        lofx_hemisphere *lit = lofx_hemisphere_create(ctx, &lit_desc);
        cr_assert_eq(lofx_hemisphere_set_models(lit, models[i].raw[0], each), LOFX_OK);
        lofx_hemisphere_draw(lit, &camera, list);
    }
    for (int i = 0; i < COPIES; i += each) {
        lofx_planar_shadow *shadow = lofx_planar_shadow_create(ctx, &shadow_desc);
        cr_assert_eq(lofx_planar_shadow_set_models(shadow, models[i].raw[0], each), LOFX_OK);
        lofx_planar_shadow_draw(shadow, &camera, list);
    }
    int commands = 0;
    lofx_draw_list_get_commands(list, &commands);
    const int passes = lofx_draw_list_get_caps(list).shaders ? 2 : 3;
    cr_expect(each == 1 || commands == 1 + passes * (COPIES - 1), "%d commands", commands);
    return canvas_finish(room, list);
}

TestEachProfile(materials, copies_look_as_separate_meshes_do) {
    studio room = rig_open(*profile, SIDE, SIDE);
    do {
        picture together = shoot_copies(&room, COPIES);
        picture apart = shoot_copies(&room, 1);
        cr_expect_gt(compare_psnr(&together, &apart), 60, "%s", rig_name(&room));
        picture_destroy(&together);
        picture_destroy(&apart);
    } while (rig_next_path(&room));
    rig_close(&room);
}
