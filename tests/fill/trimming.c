/* Trimming with a game's own textures, however they are drawn. */
#include "rig.h"

#include <string.h>

enum { MOST_SIDE = 600 };

/* Four frames with hard edges: a disc, a slanting bar, a corner, and nothing. */
static bool is_inked(int frame, float x, float y) {
    switch (frame) {
    case 0: return x * x + y * y < 0.4f;
    case 1: return fabsf(x - y) < 0.2f && fabsf(x + y) < 1.2f;
    case 2: return x > 0.1f && x < 0.7f && y > 0.2f && y < 0.7f;
    default: return false;
    }
}

static lofx_texture *own_texture(int width, int height) {
    static uint8_t pixels[MOST_SIDE * MOST_SIDE][4];
    for (int i = 0; i < width * height; i++) {
        const float x = ((float)(i % width) + 0.5f) * 2 / (float)width;
        const float y = (floorf((float)i / (float)width) + 0.5f) * 2 / (float)height;
        const bool inked = is_inked((int)x + 2 * (int)y, 2 * fmodf(x, 1) - 1, 2 * fmodf(y, 1) - 1);
        memcpy(pixels[i], (uint8_t[]){250, 200, (uint8_t)(i * 7), inked ? 255 : 0}, 4);
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = width;
    desc.height = height;
    desc.pixels = pixels[0];
    return lofx_texture_create(rig.ctx, &desc);
}

static lofx_emitter_desc scatter_of(lofx_texture *texture) {
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.rate = (lofx_range){20, 20};
    emitter.lifetime = (lofx_range){2, 2};
    emitter.spread = (lofx_range){70, 70};
    emitter.speed.value = (lofx_range){1, 2};
    emitter.size.value = (lofx_range){0.6f, 2};
    emitter.rotation = (lofx_range){-180, 180};
    emitter.stretch = 0.3f;
    emitter.color.value = (lofx_color_range){{1, 1, 1, 1}, {1, 0.5f, 0.2f, 0.02f}};
    emitter.texture = texture;
    emitter.flipbook = (lofx_flipbook){2, 2, LOFX_FLIPBOOK_RANDOM, 0};
    return emitter;
}

static void show(const lofx_emitter_desc *emitter) {
    rig_empty(1, (lofx_vec3){0, 4, 6}, (lofx_vec3){0, 1, 0});
    rig_play(emitter, 1, (lofx_vec3){0});
    rig_run(2);
}

static void expect_trimmed(const lofx_emitter_desc *emitter, double most) {
    show(emitter);
    const double share = rig_fill(rig.cheap) / rig_fill(rig.whole);
    const double db = rig_compare().touched;
    cr_expect(share < most && db >= 50, "%s, blend %d, facing %d: %.2f of the fill, at %.1f dB",
              rig.name, emitter->blend, emitter->facing, share, db);
}

TestEachWay(trimming, works_for_every_blend_facing_and_size_of_texture) {
    static const int sizes[][2] = {{64, 64}, {512, 512}, {MOST_SIDE, 250}};
    rig_open(*chosen, 480, 270);
    for (int blend = LOFX_PARTICLE_ALPHA; blend <= LOFX_PARTICLE_MULTIPLY; blend++) {
        for (int facing = LOFX_FACING_CAMERA; facing <= LOFX_FACING_FLAT; facing++) {
            const int *size = sizes[(blend + facing) % 3];
            lofx_emitter_desc emitter = scatter_of(own_texture(size[0], size[1]));
            emitter.blend = (lofx_particle_blend)blend;
            emitter.facing = (lofx_facing)facing;
            emitter.sort = facing % 2;
            expect_trimmed(&emitter, 0.5);
        }
    }
}

TestEachWay(trimming, narrows_a_ribbon) {
    rig_open(*chosen, 480, 270);
    lofx_emitter_desc emitter = scatter_of(own_texture(64, 64));
    emitter.facing = LOFX_FACING_RIBBON;
    emitter.region = (lofx_rect){0, 0, 0.5f, 0.5f};
    emitter.spread = (lofx_range){0, 0};
    emitter.speed.value = emitter.size.value = (lofx_range){2, 2};
    expect_trimmed(&emitter, 0.8);
}

Test(trimming, takes_more_from_a_faint_sprite_and_all_of_an_invisible_one, .fini = rig_close) {
    rig_open(WITH_SHADERS, 480, 270);
    lofx_emitter_desc emitter = scatter_of(NULL);
    emitter.flipbook = lofx_emitter_defaults().flipbook;
    double fills[3];
    for (int i = 0; i < 3; i++) {
        const lofx_color color = {1, 1, 1, (float[]){1, 0.01f, 0.001f}[i]};
        emitter.color.value = (lofx_color_range){color, color};
        show(&emitter);
        fills[i] = rig_fill(rig.cheap);
    }
    cr_expect(fills[1] > 0 && fills[1] < 0.8 * fills[0], "%g of %g", fills[1], fills[0]);
    cr_expect_eq(fills[2], 0);
    cr_expect_eq(rig_fill(rig.whole), 0);
    emitter.rotation = (lofx_range){0, 0}; /* the plainest sprites have a loop of their own */
    show(&emitter);
    cr_expect_eq(rig_fill(rig.whole), 0);
}

Test(trimming, leaves_no_edge_round_a_stack_of_faint_sprites, .fini = rig_close) {
    rig_open(WITH_SHADERS, 480, 270);
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.rate = (lofx_range){160, 160};
    emitter.speed.value = (lofx_range){0, 0};
    emitter.size.value = (lofx_range){1.5f, 1.5f};
    emitter.color.value = (lofx_color_range){{1, 1, 1, 0.015f}, {1, 1, 1, 0.015f}};
    emitter.resolution = LOFX_RESOLUTION_FULL;
    rig_empty(0, (lofx_vec3){0, 0, 6}, (lofx_vec3){0});
    rig_play(&emitter, 1, (lofx_vec3){0});
    rig_run(2);
    cr_expect_geq(rig_compare().touched, 45);
}

Test(trimming, leaves_small_sprites_as_records, .fini = rig_close) {
    rig_open(WITH_SHADERS, 480, 270);
    lofx_emitter_desc emitter = scatter_of(own_texture(64, 64));
    emitter.size.value = (lofx_range){0.1f, 0.1f};
    show(&emitter);
    rig_fill(rig.cheap);
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(rig.cheap, &count);
    cr_expect(count == 1 && commands->type == LOFX_COMMAND_SPRITES);
}

Test(trimming, leaves_a_texture_that_the_game_edits_whole, .fini = rig_close) {
    rig_open(WITH_SHADERS, 480, 270);
    const lofx_emitter_desc emitter = scatter_of(own_texture(64, 64));
    expect_trimmed(&emitter, 0.5);
    uint8_t *pixels = lofx_texture_edit(emitter.texture);
    rig_record(rig.cheap, true);
    memset(pixels, 128, (size_t)64 * 64 * 4);
    cr_expect_float_eq(rig_fill(rig.cheap), rig_fill(rig.whole), 1e-3);
}

/* A game may size its list by its particles, and a renderer may know only plain triangles. */
Test(trimming, takes_no_room_and_no_capability_that_a_quad_would_not, .fini = rig_close) {
    rig_open(WITH_SHADERS, 480, 270);
    rig_show("wall", 0.5f);
    for (int most_commands = 1; most_commands <= 64; most_commands *= 2) {
        lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){
            .shaders = true, .premultiplied = true, .targets = true, .max_texture_size = 2048});
        desc.max_quads = lofx_world_get_stats(rig.world).particles;
        desc.max_commands = most_commands;
        desc.geometry_bytes = 0;
        lofx_draw_list *list = lofx_draw_list_create(rig.ctx, &desc);
        lofx_world_draw(rig.world, &rig.camera, list);
        cr_expect_eq(lofx_draw_list_get_dropped(list), 0);
        cr_expect_eq(commands_in(list, LOFX_STAGE_PREPARE), 0);
        lofx_draw_list_destroy(list);
    }
}
