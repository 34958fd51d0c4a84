/* A 2D game in pixels, seen from the side or from the top. */
#include "exported_presets.h"
#include "studio.h"

#include <math.h>
#include <string.h>

TestSuite(flat, .init = rig_open, .fini = rig_close);

enum { METER = 32, TILE = 16, COLUMNS = WIDTH / TILE, ROWS = 12 };

static const lofx_flat_view views[] = {LOFX_FLAT_SIDE, LOFX_FLAT_TOP};
static const lofx_vec3 middle = {160, 120, 0};

static void start(lofx_flat_view view) {
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.environment = lofx_environment_flat(view, METER);
    lofx_scene_destroy(scene);
    scene = lofx_scene_create(ctx, &desc);
    cr_assert_not_null(scene, "%s", lofx_last_error(ctx));
}

typedef struct survey {
    lofx_box bounds;
    float sizes;
    int count;
} survey;

static void measure(void *user, const lofx_particle *particle) {
    survey *s = user;
    const lofx_vec3 p = particle->position;
    const lofx_box b = s->count++ ? s->bounds : (lofx_box){p, p};
    s->bounds = (lofx_box){{fminf(b.min.x, p.x), fminf(b.min.y, p.y), fminf(b.min.z, p.z)},
                           {fmaxf(b.max.x, p.x), fmaxf(b.max.y, p.y), fmaxf(b.max.z, p.z)}};
    s->sizes += particle->size;
}

static survey take_survey(void) {
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    survey s = {0};
    expect_ok(lofx_world_inspect(lofx_scene_get_world(scene), &camera, measure, &s));
    cr_assert_gt(s.count, 0);
    return s;
}

static survey survey_smoke(lofx_flat_view view) {
    start(view);
    add_particles("smoke", create_smoke_effect(ctx));
    add_composite("plume", (const char *[]){"smoke", NULL}, NULL);
    expect_ok(lofx_scene_set_floats(scene, "plume.parts[0].offset", (float[]){0, 1, 0}, 3));
    lofx_scene_play(scene, "plume", ORIGIN);
    run(90);
    return take_survey();
}

Test(flat, a_preset_is_as_in_3d_times_the_pixels_in_a_meter) {
    const survey solid = survey_smoke(LOFX_FLAT_NONE);
    const survey side = survey_smoke(LOFX_FLAT_SIDE);
    const survey top = survey_smoke(LOFX_FLAT_TOP);
    cr_expect(side.count == solid.count && top.count == solid.count);
    cr_expect_float_eq(side.sizes / solid.sizes, METER, 0.01f);
    cr_expect_float_eq(top.sizes / solid.sizes, METER, 0.01f);
    cr_expect_float_eq(side.bounds.min.y / solid.bounds.max.y, -METER, 0.01f);
    cr_expect_float_eq(top.bounds.min.z / solid.bounds.max.y, -METER, 0.01f);
}

Test(flat, a_scale_of_one_stays_the_usual_size) {
    start(LOFX_FLAT_SIDE);
    add_dot("dot", 9);
    const lofx_instance dot = lofx_scene_play(scene, "dot", middle);
    run(1);
    const float usual = take_survey().sizes;
    lofx_scene_control(scene, dot, &(lofx_control){LOFX_CONTROL_SCALE, .value = 2});
    run(1);
    cr_expect_float_eq(take_survey().sizes, 2 * usual, 1e-3f);
}

/* Tiles are the left wall and the bottom, and lines are the right wall and the top. */
static void build_pen(void) {
    static const float points[] = {176, 0, 176, 200, 0, 100, 320, 100};
    uint8_t tiles[ROWS][COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        tiles[i / COLUMNS][i % COLUMNS] = i % COLUMNS == 8 || i / COLUMNS == 8;
    }
    lofx_level_desc desc = lofx_level_defaults();
    desc.tile_map = (lofx_tile_map){tiles[0], COLUMNS, ROWS, .width = TILE, .height = TILE};
    desc.lines = (lofx_level_lines){{points}, 4};
    expect_ok(lofx_scene_set_level(scene, &desc));
}

Test(flat, sparks_stay_within_tiles_and_lines) {
    for (int i = 0; i < 4; i++) {
        const bool is_penned = i < 2;
        start(views[i % 2]);
        add_particles("sparks", create_sparks_effect(ctx));
        if (is_penned) {
            build_pen();
        }
        lofx_scene_play(scene, "sparks", middle);
        bool has_left = false;
        for (int frame = 0; frame < 45; frame++) {
            run(1);
            const lofx_box b = take_survey().bounds;
            has_left |= b.min.x < 144 || b.max.x > 176 || b.min.y < 100 || b.max.y > 128;
            cr_expect(views[i % 2] == LOFX_FLAT_SIDE || b.max.z <= 0, "one is under the floor");
        }
        cr_expect_neq(has_left, is_penned, "case %d", i);
    }
}

Test(flat, an_up_that_does_not_suit_the_view_is_refused) {
    lofx_scene_desc desc = lofx_scene_defaults();
    desc.environment.flat.view = LOFX_FLAT_TOP;
    cr_expect_null(lofx_scene_create(ctx, &desc));
    expect_invalid(ctx, "scene.up");
}

/* Pictures */

static uint8_t one[BYTES], other[BYTES], bare[BYTES];

static void shoot(studio *room, int path, const lofx_camera *camera, uint8_t *picture) {
    room->gl = room->renderers[path];
    clear_to_sky(room);
    headless_read(room->screen, bare);
    draw_scene(room, camera, LOFX_STAGE_ALL);
    headless_read(room->screen, picture);
}

static bool shows_in(const uint8_t *picture, lofx_area area) {
    return psnr_within(picture, bare, area) < 55;
}

/* The camera is a usual 2D one, which keeps only z from -1 to 1. */
Test(flat, every_preset_shows_alike_on_both_paths) {
    lofx_effect *(*const presets[])(lofx_context *) = {
        create_explosion_effect, create_fire_effect,   create_flamethrower_effect,
        create_rain_effect,      create_smoke_effect,  create_muzzle_flash_effect,
        create_snow_effect,      create_sparks_effect, create_splash_effect,
        create_tracer_effect};
    studio room = open_studio(LOFX_GL_GLES2);
    const lofx_camera deep = lofx_camera_pixels(WIDTH, HEIGHT);
    lofx_camera shallow = deep;
    shallow.projection[10] = -1;
    for (size_t i = 0; i < 2 * sizeof presets / sizeof *presets; i++) {
        start(views[i % 2]);
        add_particles("preset", presets[i / 2](ctx));
        lofx_scene_fire(scene, "preset", middle, (lofx_vec3){300, 20, -40});
        run(presets[i / 2] == create_smoke_effect ? 60 : 2);
        shoot(&room, 0, &deep, one);
        shoot(&room, 1, &shallow, other);
        cr_expect(isfinite(psnr(one, bare)) && psnr(one, other) > fmax(45, psnr(one, bare) + 10),
                  "case %zu: %.1f dB, and %.1f without it", i, psnr(one, other), psnr(one, bare));
    }
    close_studio(&room);
}

Test(flat, weather_fills_a_view_that_has_scrolled_and_zoomed_out) {
    studio room = open_studio(LOFX_GL_GLES2);
    lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    camera.view[0] = camera.view[5] = 0.25f;
    camera.view[12] = -5000;
    camera.view[13] = 700;
    for (int i = 0; i < 4; i++) {
        start(views[i % 2]);
        add_particles("weather", (i < 2 ? create_snow_effect : create_rain_effect)(ctx));
        lofx_scene_play(scene, "weather", ORIGIN);
        run(2);
        shoot(&room, 1, &camera, one);
        for (int cell = 0; cell < 8 * 6; cell++) {
            cr_expect(shows_in(one, (lofx_area){cell % 8 * 40, cell / 8 * 30, 40, 30}),
                      "case %d, cell %d", i, cell);
        }
    }
    close_studio(&room);
}

Test(flat, snow_stops_at_tiles_from_the_side) {
    studio room = open_studio(LOFX_GL_GLES2);
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    lofx_level_desc roof = lofx_level_defaults();
    roof.tile_map =
        (lofx_tile_map){(uint8_t[]){1}, 1, 1, .x = -40, .y = 60, .width = 200, .height = TILE};
    start(LOFX_FLAT_SIDE);
    expect_ok(lofx_scene_set_level(scene, &roof));
    add_particles("snow", create_snow_effect(ctx));
    lofx_scene_play(scene, "snow", ORIGIN);
    run(2);
    shoot(&room, 0, &camera, one);
    cr_expect(shows_in(one, (lofx_area){0, 0, 150, 55}));
    cr_expect(shows_in(one, (lofx_area){170, 70, 150, 110}));
    cr_expect(isinf(psnr_within(one, bare, (lofx_area){0, 70, 150, 110})));
    close_studio(&room);
}

/* The game's sprite writes depth, which must not matter. */
static void draw_sprite(const studio *room, const lofx_camera *camera) {
    static const lofx_vertex corners[] = {{{0, 0, -50}, {0, 255, 0, 255}},
                                          {{160, 0, -50}, {0, 255, 0, 255}},
                                          {{160, 180, -50}, {0, 255, 0, 255}},
                                          {{0, 180, -50}, {0, 255, 0, 255}}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    lofx_command sprite = {.stage = LOFX_STAGE_GROUND,
                           .state.depth = LOFX_DEPTH_WRITE,
                           .as.triangles = {corners, NULL, indices, 4, 6}};
    lofx_camera_transform(camera, sprite.state.transform);
    draw_own(room, &sprite);
}

Test(flat, effects_are_drawn_between_the_games_layers) {
    studio room = open_studio(LOFX_GL_GLES2);
    lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    for (int i = 0; i < 4; i++) {
        const bool is_in_front = i % 2;
        room.gl = room.renderers[i / 2];
        start(LOFX_FLAT_SIDE);
        add_particles("fire", create_fire_effect(ctx));
        expect_ok(lofx_scene_set_layers(scene, "fire", is_in_front ? 4 : 2));
        lofx_scene_play(scene, "fire", middle);
        run(40);
        clear_to_sky(&room);
        draw_sprite(&room, &camera);
        headless_read(room.screen, bare);
        clear_to_sky(&room);
        camera.layers = 2;
        draw_scene(&room, &camera, LOFX_WORLD_STAGES);
        draw_sprite(&room, &camera);
        camera.layers = 4;
        draw_scene(&room, &camera, LOFX_WORLD_STAGES);
        headless_read(room.screen, one);
        cr_expect(shows_in(one, (lofx_area){160, 80, 20, 50}), "case %d", i);
        cr_expect_eq(shows_in(one, (lofx_area){140, 80, 20, 50}), is_in_front, "case %d", i);
    }
    close_studio(&room);
}

Test(flat, marks_and_blobs_lie_on_the_floor_between_tiles_from_the_top) {
    const lofx_kind *kinds[] = {lofx_marks_kind(), lofx_blob_shadow_kind()};
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    studio room = open_studio(LOFX_GL_GLES2);
    for (int i = 0; i < 4; i++) {
        start(LOFX_FLAT_TOP);
        build_pen();
        add_default(kinds[i % 2]);
        provoke(kinds[i % 2], (lofx_vec3){240, 50, 0});
        run(1);
        shoot(&room, i / 2, &camera, one);
        cr_expect(shows_in(one, (lofx_area){244, 48, 4, 4}), "case %d", i);
        cr_expect(!shows_in(one, (lofx_area){272, 48, 4, 4}), "case %d", i);
    }
    close_studio(&room);
}

Test(flat, a_lamp_lights_the_floor_from_the_top_and_tiles_shade_it) {
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    studio room = open_studio(LOFX_GL_GLES2);
    start(LOFX_FLAT_TOP);
    build_pen();
    add_default(lofx_lamps_kind());
    provoke(lofx_lamps_kind(), (lofx_vec3){160, 114, 0});
    run(1);
    for (int path = 0; path < 2; path++) {
        shoot(&room, path, &camera, one);
        cr_expect(shows_in(one, (lofx_area){146, 102, 4, 4}));
        cr_expect(shows_in(one, (lofx_area){170, 122, 4, 4}));
        cr_expect(!shows_in(one, (lofx_area){0, 0, WIDTH, 99}));
        cr_expect(!shows_in(one, (lofx_area){0, 129, WIDTH, HEIGHT - 129}));
        cr_expect(!shows_in(one, (lofx_area){178, 0, WIDTH - 178, HEIGHT}));
    }
    close_studio(&room);
}

Test(flat, particles_pass_over_a_lake_that_is_seen_from_the_side) {
    start(LOFX_FLAT_SIDE);
    const lofx_water_desc lake = lofx_water_flat_defaults((lofx_rect){0, 100, 320, 100});
    expect_ok(lofx_scene_add(scene, "lake", lofx_water_kind(), &lake));
    lofx_emitter_desc ball = dot_emitter("ball", 9);
    ball.collision.response = LOFX_RESPONSE_BOUNCE;
    add_particles("ball", effect_of(&ball, 1));
    lofx_scene_play(scene, "ball", middle);
    run(10);
    cr_expect_float_eq(first_particle().position.y, middle.y, 1e-3f);
}
