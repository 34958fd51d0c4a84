/* Mesh particles and blended frames, in pictures whose right answer is known. */
#include "canvas.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 100 };

static lofx_emitter_desc one_particle(lofx_mesh_type mesh, float size, lofx_color color) {
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.burst_count = 1;
    emitter.mesh = mesh;
    emitter.size.value = (lofx_range){size, size};
    emitter.color.value = (lofx_color_range){color, color};
    emitter.shading = 0;
    return emitter;
}

static lofx_world *world_of(const studio *room, const lofx_emitter_desc *emitters, int count) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitters;
    desc.emitter_count = count;
    lofx_world *world = lofx_world_create(room->drawer.ctx, NULL);
    lofx_effect *effect = lofx_effect_create(room->drawer.ctx, &desc);
    cr_assert_not_null(effect, "%s", lofx_last_error(room->drawer.ctx));
    lofx_play(world, effect, (lofx_vec3){0, 0, 0});
    lofx_world_update(world, 0.01f);
    return world;
}

/* Over blue. At z = 0, a unit is 5 pixels. */
static picture draw(studio *room, const lofx_world *world) {
    const lofx_camera camera =
        lofx_camera_perspective(SIDE, SIDE, &(lofx_look_at){.eye = {0, 0, 10}, .fov = 90});
    const lofx_draw_list_desc desc =
        lofx_draw_list_defaults(lofx_gl_get_info(room->drawer.gl)->caps);
    lofx_draw_list *list = lofx_draw_list_create(room->drawer.ctx, &desc);
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                             .stage = LOFX_STAGE_GROUND,
                                             .as.clear = {true, true, {0, 0, 1, 1}}});
    lofx_world_draw(world, &camera, list);
    return canvas_finish(room, list);
}

static void expect_pixel(const studio *room, const picture *frame, int x, int r, int g, int b) {
    const uint8_t *p = picture_at(frame, x, SIDE / 2);
    cr_expect(abs(p[0] - r) <= 2 && abs(p[1] - g) <= 2 && abs(p[2] - b) <= 2,
              "pixel %d is %d %d %d on %s", x, p[0], p[1], p[2], rig_name(room));
}

/* A red plate, 8 wide, is turned so that its right half is behind a green one that faces the eye.
   A glowing sprite is behind both, and is listed last. */
TestEachProfile(meshes, hide_each_other_and_sprites_pixel_by_pixel) {
    studio room = rig_open(*profile, SIDE, SIDE);
    lofx_emitter_desc emitters[] = {one_particle(LOFX_MESH_BOX, 8, (lofx_color){1, 0, 0, 1}),
                                    one_particle(LOFX_MESH_BOX, 8, (lofx_color){0, 1, 0, 1}),
                                    one_particle(LOFX_MESH_NONE, 60, (lofx_color){1, 1, 1, 1})};
    emitters[0].aspect = emitters[1].aspect = 0.01f;
    emitters[0].axis = (lofx_vec3){1, 0, 1};
    emitters[1].axis = (lofx_vec3){0, 0, 1};
    emitters[2].shape.offset.z = -5;
    emitters[2].blend = LOFX_PARTICLE_ADDITIVE;
    const lofx_world *world = world_of(&room, emitters, 3);
    do {
        picture frame = draw(&room, world);
        expect_pixel(&room, &frame, 45, 255, 0, 0);
        expect_pixel(&room, &frame, 55, 0, 255, 0);
        cr_expect_gt(picture_at(&frame, 75, SIDE / 2)[0], 100, "the sprite shows beside them");
        picture_destroy(&frame);
    } while (rig_next_path(&room));
    rig_close(&room);
}

TestEachProfile(meshes, a_translucent_ball_is_one_coat_or_with_its_back_two) {
    studio room = rig_open(*profile, SIDE, SIDE);
    lofx_emitter_desc ball = one_particle(LOFX_MESH_SPHERE, 8, (lofx_color){1, 0, 0, 0.5f});
    ball.back_color = (lofx_color){0, 1, 0, 1};
    const lofx_world *one_sided = world_of(&room, &ball, 1);
    ball.two_sided = true;
    const lofx_world *two_sided = world_of(&room, &ball, 1);
    do {
        picture frames[] = {draw(&room, one_sided), draw(&room, two_sided)};
        for (int x = 33; x < 67; x++) {
            expect_pixel(&room, &frames[0], x, 128, 0, 127);
            expect_pixel(&room, &frames[1], x, 128, 64, 63);
        }
        picture_destroy(&frames[0]);
        picture_destroy(&frames[1]);
    } while (rig_next_path(&room));
    rig_close(&room);
}

/* A red frame turns into a green one. The left half of each is opaque, and the right a quarter so.
   Blue is what shows through, and must never change. */
TestEachProfile(meshes, blended_frames_keep_every_texels_opacity) {
    uint8_t pixels[16][32][4];
    for (int i = 0; i < 16 * 32; i++) {
        const int x = i % 32;
        memcpy(pixels[i / 32][x],
               (uint8_t[]){x < 16 ? 255 : 0, x < 16 ? 0 : 255, 0, x % 16 < 8 ? 255 : 64}, 4);
    }
    studio room = rig_open(*profile, SIDE, SIDE);
    lofx_emitter_desc sprite = one_particle(LOFX_MESH_NONE, 16, (lofx_color){1, 1, 1, 1});
    sprite.texture =
        lofx_texture_create(room.drawer.ctx, &(lofx_texture_desc){32, 16, pixels[0][0]});
    sprite.flipbook = (lofx_flipbook){.columns = 2, .rows = 1, .blend_frames = true};
    do {
        lofx_world *world = world_of(&room, &sprite, 1);
        for (int step = 0; step <= 8; step++) {
            picture frame = draw(&room, world);
            expect_pixel(&room, &frame, 30, 255 - 255 * step / 8, 255 * step / 8, 0);
            expect_pixel(&room, &frame, 70, 64 - 8 * step, 8 * step, 191);
            picture_destroy(&frame);
            lofx_world_update(world, 1 / 9.0f);
        }
    } while (rig_next_path(&room));
    rig_close(&room);
}
