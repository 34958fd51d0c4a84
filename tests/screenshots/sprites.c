/* Pictures whose right answer is known without a golden one, on every profile and path. */
#include "canvas.h"

#include <math.h>
#include <string.h>

static const lofx_color black = {0, 0, 0, 1};
static const lofx_color white = {1, 1, 1, 1};

/* One world, drawn over a plain colour. */
typedef struct setup {
    lofx_world *world;
    lofx_camera camera;
    lofx_color background;
    const lofx_command *scenery; /* may be NULL */
    int quads;
} setup;

static setup begin(const studio *room, int quads) {
    lofx_world_desc desc = lofx_world_defaults();
    desc.max_particles += quads;
    const setup stage = {.world = lofx_world_create(room->drawer.ctx, &desc),
                         .camera = lofx_camera_pixels(room->width, room->height),
                         .background = black,
                         .quads = desc.max_particles};
    cr_assert_not_null(stage.world);
    return stage;
}

/* A square of 64 texels: opaque white in the middle `solid` of them, and clear black outside. */
static lofx_texture *white_square(const studio *room, int solid) {
    static uint8_t pixels[64][64][4];
    memset(pixels, 0, sizeof pixels);
    for (int y = 32 - solid / 2; y < 32 + solid / 2; y++) {
        memset(pixels[y][32 - solid / 2], 255, (size_t)solid * 4);
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = desc.height = 64;
    desc.pixels = &pixels[0][0][0];
    return lofx_texture_create(room->drawer.ctx, &desc);
}

/* Bears `count` white squares at once, which stay where they are. */
static lofx_emitter_desc squares(const studio *room, int count, float size) {
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.capacity = count;
    emitter.burst_count = 1;
    emitter.bursts[0].count = (lofx_range){(float)count, (float)count};
    emitter.size.value = (lofx_range){size, size};
    emitter.texture = white_square(room, 64);
    return emitter;
}

static lofx_effect *effect_of(const studio *room, const lofx_emitter_desc *emitter) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitter;
    desc.emitter_count = 1;
    lofx_effect *effect = lofx_effect_create(room->drawer.ctx, &desc);
    cr_assert_not_null(effect);
    return effect;
}

static picture draw(studio *room, const setup *stage) {
    lofx_draw_list_desc desc = lofx_draw_list_defaults(lofx_gl_get_info(room->drawer.gl)->caps);
    desc.max_quads = stage->quads;
    lofx_draw_list *list = lofx_draw_list_create(room->drawer.ctx, &desc);
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                             .stage = LOFX_STAGE_GROUND,
                                             .as.clear = {true, true, stage->background}});
    if (stage->scenery) {
        lofx_draw_list_add(list, stage->scenery);
    }
    lofx_world_draw(stage->world, &stage->camera, list);
    return canvas_finish(room, list);
}

/* Counts the pixels that are not `inside` within the rectangle, or not `outside` beyond it. */
static int wrong_pixels(picture frame, lofx_rect area, uint32_t inside, uint32_t outside) {
    int wrong = 0;
    for (int y = 0; y < frame.height; y++) {
        for (int x = 0; x < frame.width; x++) {
            const bool within = (float)x >= area.x && (float)x < area.x + area.width &&
                                (float)y >= area.y && (float)y < area.y + area.height;
            const uint8_t *pixel = picture_at(&frame, x, y);
            const uint32_t color = (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
            wrong += color != (within ? inside : outside);
        }
    }
    picture_destroy(&frame);
    return wrong;
}

static void expect_rectangle(studio *room, const setup *stage, lofx_rect area, uint32_t inside,
                             uint32_t outside) {
    do {
        const int wrong = wrong_pixels(draw(room, stage), area, inside, outside);
        cr_expect_eq(wrong, 0, "%d pixels are wrong on %s", wrong, rig_name(room));
    } while (rig_next_path(room));
}

TestEachProfile(sprites, one_of_200_pixels_draws_with_its_centre_off_screen) {
    studio room = rig_open(*profile, 256, 256);
    const setup stage = begin(&room, 1);
    const lofx_emitter_desc emitter = squares(&room, 1, 200);
    lofx_play(stage.world, effect_of(&room, &emitter), (lofx_vec3){-40, 128, 0});
    lofx_world_update(stage.world, 0.1f);
    expect_rectangle(&room, &stage, (lofx_rect){0, 28, 60, 200}, 0xffffff, 0);
    rig_close(&room);
}

/* Each quad lights a pixel of its own, and adds to it, so one that is lost, misplaced or drawn
   twice shows. A line of births along a move puts a row's 400 exactly a pixel apart. */
TestEachProfile(sprites, all_of_100000_draw_with_16_bit_indices) {
    enum { COLUMNS = 400, ROWS = 250 };
    studio room = rig_open(*profile, COLUMNS + 20, ROWS + 20);
    const setup stage = begin(&room, 2 * COLUMNS * ROWS);
    lofx_emitter_desc emitter = squares(&room, COLUMNS, 1);
    emitter.burst_count = 0;
    emitter.rate_per_distance = 1;
    emitter.blend = LOFX_PARTICLE_ADDITIVE;
    emitter.color.value = (lofx_color_range){{0.4f, 0.4f, 0.4f, 1}, {0.4f, 0.4f, 0.4f, 1}};
    lofx_effect *row = effect_of(&room, &emitter);
    for (int y = 10; y < 10 + ROWS; y++) {
        const lofx_instance id = lofx_play(stage.world, row, (lofx_vec3){10, (float)y + 0.5f, 0});
        lofx_move(stage.world, id, (lofx_vec3){10 + COLUMNS, (float)y + 0.5f, 0});
    }
    lofx_world_update(stage.world, 0.1f);
    cr_assert_eq(lofx_world_get_stats(stage.world).particles, COLUMNS * ROWS);
    expect_rectangle(&room, &stage, (lofx_rect){10, 10, COLUMNS, ROWS}, 0x666666, 0);
    rig_close(&room);
}

TestEachProfile(sprites, white_on_white_has_no_dark_fringe) {
    studio room = rig_open(*profile, 128, 128);
    setup stage = begin(&room, 1);
    lofx_emitter_desc emitter = squares(&room, 1, 1);
    emitter.texture = white_square(&room, 30);
    emitter.rotation = (lofx_range){20, 20};
    emitter.color.value.from.a = emitter.color.value.to.a = 0.7f;
    lofx_effect *effect = effect_of(&room, &emitter);
    /* One magnified and one minified, so that both filters are tried. */
    const float sizes[] = {150, 11};
    for (int i = 0; i < 2; i++) {
        lofx_play_desc play = lofx_play_defaults();
        play.position = (lofx_vec3){50 + 65 * (float)i, 64, 0};
        play.scale = sizes[i];
        lofx_play_with(stage.world, effect, &play);
    }
    lofx_world_update(stage.world, 0.1f);
    cr_assert_gt(wrong_pixels(draw(&room, &stage), (lofx_rect){0}, 0, 0), 4900, "none was drawn");
    stage.background = white;
    do {
        picture frame = draw(&room, &stage);
        int darkest = 255;
        for (size_t i = 0; i < picture_area(&frame) * 3; i++) {
            darkest = frame.pixels[i] < darkest ? frame.pixels[i] : darkest;
        }
        cr_expect_geq(darkest, 254, "a fringe falls to %d on %s", darkest, rig_name(&room));
        picture_destroy(&frame);
    } while (rig_next_path(&room));
    rig_close(&room);
}

/* A black wall covers the picture from pixel 100 to the right. The sprite behind it spans pixels 20
   to 180, and the one in front 90 to 130, so white must run from 20 to 130. */
TestEachProfile(sprites, hide_behind_the_scene_and_show_in_front_of_it) {
    static const lofx_vertex corners[] = {{{0, -20, 0}, {0, 0, 0, 255}},
                                          {{20, -20, 0}, {0, 0, 0, 255}},
                                          {{20, 20, 0}, {0, 0, 0, 255}},
                                          {{0, 20, 0}, {0, 0, 0, 255}}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    studio room = rig_open(*profile, 200, 200);
    setup stage = begin(&room, 2);
    stage.camera = lofx_camera_perspective(200, 200, &(lofx_look_at){.eye = {0, 0, 10}, .fov = 90});
    lofx_command wall = {
        .stage = LOFX_STAGE_GROUND,
        .state.depth = LOFX_DEPTH_WRITE,
        .as.triangles = {
            .vertices = corners, .indices = indices, .vertex_count = 4, .index_count = 6}};
    lofx_camera_transform(&stage.camera, wall.state.transform);
    stage.scenery = &wall;

    lofx_emitter_desc behind = squares(&room, 1, 32);
    lofx_emitter_desc in_front = squares(&room, 1, 2);
    behind.aspect = 0.5f;
    in_front.aspect = 2;
    lofx_play(stage.world, effect_of(&room, &behind), (lofx_vec3){0, 0, -10});
    lofx_play(stage.world, effect_of(&room, &in_front), (lofx_vec3){0.5f, 0, 5});
    lofx_world_update(stage.world, 0.1f);
    expect_rectangle(&room, &stage, (lofx_rect){20, 60, 110, 80}, 0xffffff, 0);
    rig_close(&room);
}

static int light_in_column(const picture *frame, int x) {
    int sum = 0;
    for (int y = 0; y < frame->height; y++) {
        sum += picture_at(frame, x, y)[0];
    }
    return sum;
}

/* At 800 units, its true width is a two-hundredth of a pixel. It slants, so that it crosses pixel
   rows at every offset. */
TestEachProfile(tracers, are_never_thinner_than_a_pixel) {
    studio room = rig_open(*profile, 200, 200);
    setup stage = begin(&room, 1);
    stage.camera =
        lofx_camera_perspective(200, 200, &(lofx_look_at){.eye = {0, 0, 800}, .fov = 90});
    lofx_emitter_desc emitter = squares(&room, 1, 0.04f);
    emitter.tracer = (lofx_tracer){.speed = 1200, .length = 2000};
    emitter.facing = LOFX_FACING_VELOCITY;
    lofx_fire(stage.world, effect_of(&room, &emitter), (lofx_vec3){-600, -50, 0},
              (lofx_vec3){700, 50, 0});
    lofx_world_update(stage.world, 1);
    do {
        picture frame = draw(&room, &stage);
        for (int x = 30; x < 170; x++) {
            const int light = light_in_column(&frame, x);
            cr_assert(light >= 255 && light <= 3 * 255, "column %d holds %d of light on %s", x,
                      light, rig_name(&room));
        }
        picture_destroy(&frame);
    } while (rig_next_path(&room));
    rig_close(&room);
}

/* `frames` each way in a square of `side` texels. One frame is red, and all the rest are green. */
static lofx_texture *red_among_green(const studio *room, int side, int frames, int red) {
    static uint8_t pixels[64 * 64][4];
    for (int i = 0; i < side * side; i++) {
        const bool is_red = i / side * frames / side * frames + i % side * frames / side == red;
        memcpy(pixels[i], (uint8_t[]){is_red ? 255 : 0, is_red ? 0 : 255, 0, 255}, 4);
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = desc.height = side;
    desc.pixels = pixels[0];
    return lofx_texture_create(room->drawer.ctx, &desc);
}

/* Plays it from magnified down to a few pixels, at places between pixels, and moves each a bit. */
static void expect_only_red(studio *room, const lofx_emitter_desc *emitter, const char *what) {
    setup stage = begin(room, 1);
    stage.camera = lofx_camera_perspective(256, 256, &(lofx_look_at){.eye = {0, 0, 10}, .fov = 90});
    lofx_effect *effect = effect_of(room, emitter);
    for (int i = 0; i < 7; i++) {
        lofx_play_desc play = lofx_play_defaults();
        play.position = (lofx_vec3){i ? 5.03f : -4, i ? 2.61f * (float)i - 11 : 0, 0};
        play.scale = i ? 2.3f * powf(0.68f, (float)i - 1) : 9;
        const lofx_instance id = lofx_play_with(stage.world, effect, &play);
        play.position.x += 0.9f;
        lofx_move(stage.world, id, play.position);
    }
    lofx_world_update(stage.world, 0.05f);
    do {
        picture frame = draw(room, &stage);
        int red = 0;
        int greenest = 0;
        for (const uint8_t *p = frame.pixels; p < frame.pixels + 3 * picture_area(&frame); p += 3) {
            red += p[0] > 250;
            greenest = p[1] > greenest ? p[1] : greenest;
        }
        cr_expect(red > 1000 && greenest <= 4, "%s on %s: %d red pixels, and green up to %d", what,
                  rig_name(room), red, greenest);
        picture_destroy(&frame);
    } while (rig_next_path(room));
    cr_assert(renderer_set_path(&room->drawer, LOFX_PATH_FALLBACK));
}

TestEachProfile(sprites, show_nothing_of_the_frames_and_regions_beside_theirs) {
    studio room = rig_open(*profile, 256, 256);
    lofx_emitter_desc emitter = squares(&room, 1, 1);
    emitter.texture = red_among_green(&room, 64, 2, 0);
    emitter.flipbook.columns = emitter.flipbook.rows = 2;
    expect_only_red(&room, &emitter, "a flipbook");
    emitter.rotation = (lofx_range){30, 30};
    emitter.aspect = 0.6f;
    expect_only_red(&room, &emitter, "a turned flipbook");
    emitter.facing = LOFX_FACING_FLAT;
    emitter.axis = (lofx_vec3){0, 1, 1};
    expect_only_red(&room, &emitter, "a slanting flipbook");

    emitter = squares(&room, 1, 1);
    emitter.texture = red_among_green(&room, 60, 3, 4);
    emitter.region = (lofx_rect){1 / 3.0f, 1 / 3.0f, 1 / 3.0f, 1 / 3.0f};
    emitter.size.value = (lofx_range){1.5f, 1.5f};
    expect_only_red(&room, &emitter, "a region");
    emitter.facing = LOFX_FACING_RIBBON;
    emitter.capacity = 10;
    emitter.rate = (lofx_range){100, 100};
    expect_only_red(&room, &emitter, "a ribbon");
    rig_close(&room);
}
