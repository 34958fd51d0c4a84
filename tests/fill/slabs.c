/* Soft particles that are drawn small, among walls and sparks, still and in motion. */
#include "rig.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 640, HEIGHT = 360 };

static const lofx_vec3 eye = {0, 1.8f, 7};
static const lofx_vec3 middle = {0, 2, 0};

static void show_plumes(float quality) {
    rig_empty(quality, eye, middle);
    for (int i = -1; i <= 1; i++) {
        rig_play_preset("smoke", (lofx_vec3){(float)i, 0, 0.4f * (float)i});
    }
    rig_run(5);
}

static bool has_slabs(void) {
    rig_record(rig.cheap, true);
    return commands_in(rig.cheap, LOFX_STAGE_PREPARE) > 0;
}

static int largest_difference(const picture *a, const picture *b) {
    int largest = 0;
    for (size_t i = 0; i < 3 * picture_area(a); i++) {
        const int difference = abs(a->pixels[i] - b->pixels[i]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}

static int largest_error(void) {
    picture cheap = rig_picture(rig.cheap);
    picture whole = rig_picture(rig.whole);
    const int largest = largest_difference(&cheap, &whole);
    picture_destroy(&cheap);
    picture_destroy(&whole);
    return largest;
}

static void walls_before_and_behind(lofx_draw_list *list) {
    add_wall(list, (lofx_vec3){-3, 0, 2}, (lofx_vec3){2.7f, 0, 0}, (lofx_vec3){0.4f, 4, 0});
    add_wall(list, (lofx_vec3){0.5f, 0, -2}, (lofx_vec3){4, 0, 0}, (lofx_vec3){0, 5, 0});
}

/* The wall and the smoke differ by about 100, so one blurred pixel of the edge would show. */
TestEachWay(slabs, are_cut_sharply_by_a_wall_in_front_and_cover_one_behind) {
    rig_open(*chosen, WIDTH, HEIGHT);
    rig.backdrop = walls_before_and_behind;
    for (int step = 0; step < 4; step++) {
        show_plumes((float)step / 4);
        cr_assert(has_slabs());
        picture cheap = rig_picture(rig.cheap);
        picture whole = rig_picture(rig.whole);
        int hidden = 0;
        int wrong = 0;
        for (int y = 60; y < 240; y++) {
            for (int x = 200; x < 360; x++) {
                const uint8_t wall[3] = {120, 50, 30};
                const bool is_wall = memcmp(picture_at(&whole, x, y), wall, 3) == 0;
                hidden += is_wall;
                wrong += is_wall != (memcmp(picture_at(&cheap, x, y), wall, 3) == 0);
            }
        }
        cr_expect(hidden > 10000 && wrong == 0, "%s, step %d: %d of %d", rig.name, step, wrong,
                  hidden);
        cr_expect_geq(rig_compare().touched, 36, "%s, step %d", rig.name, step);
        picture_destroy(&cheap);
        picture_destroy(&whole);
    }
}

static lofx_emitter_desc puffs(lofx_color color) {
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.burst_count = 1;
    emitter.bursts[0].count = (lofx_range){16, 16};
    emitter.lifetime = (lofx_range){9, 9};
    emitter.speed.value = (lofx_range){0, 0};
    emitter.shape = (lofx_shape){.type = LOFX_SHAPE_BOX, .size = {2, 1, 0.5f}};
    emitter.size.value = (lofx_range){2.5f, 3.5f};
    emitter.color.value = (lofx_color_range){color, color};
    return emitter;
}

/* Blurred, or in the wrong order, a white spark would be wrong by over 100. */
TestEachWay(slabs, keep_their_order_with_sparks_and_leave_them_sharp) {
    rig_open(*chosen, WIDTH, HEIGHT);
    lofx_emitter_desc layers[] = {
        puffs((lofx_color){1, 0, 0, 0.5f}), puffs((lofx_color){1, 1, 1, 1}),
        puffs((lofx_color){0, 1, 0, 0.15f}), puffs((lofx_color){0, 0, 1, 0.1f}),
        puffs((lofx_color){1, 1, 1, 1})};
    layers[1].size.value = (lofx_range){0.06f, 0.06f};
    layers[3].blend = LOFX_PARTICLE_ADDITIVE;
    layers[4].size = (lofx_curve){{0.06f, 0.06f}, 2, {{0, {1, 1}}, {1, {1, 60}}}};
    rig_empty(0.5f, eye, middle);
    rig_play(layers, 5, middle);
    rig_run(0.1f);
    cr_assert(has_slabs());
    cr_expect_leq(largest_error(), 16, "%s", rig.name);
}

TestEachWay(slabs, are_made_when_an_emitter_asks_and_not_when_it_refuses) {
    rig_open(*chosen, WIDTH, HEIGHT);
    lofx_emitter_desc emitter = puffs((lofx_color){1, 1, 1, 0.3f});
    double fills[LOFX_RESOLUTION_QUARTER + 1];
    for (int asked = LOFX_RESOLUTION_AUTO; asked <= LOFX_RESOLUTION_QUARTER; asked++) {
        emitter.resolution = (lofx_resolution)asked;
        rig_empty(1, eye, middle);
        rig_play(&emitter, 1, middle);
        rig_run(0.1f);
        fills[asked] = rig_fill(rig.cheap);
        cr_expect_eq(has_slabs(), asked >= LOFX_RESOLUTION_HALF);
        cr_expect_geq(rig_compare().touched, 44);
        lofx_context_set_quality(rig.ctx, 0.5f);
        cr_expect_eq(has_slabs(), asked != LOFX_RESOLUTION_FULL);
    }
    cr_expect(fills[LOFX_RESOLUTION_QUARTER] < fills[LOFX_RESOLUTION_HALF] &&
              fills[LOFX_RESOLUTION_HALF] < fills[LOFX_RESOLUTION_FULL]);
}

Test(slabs, leave_a_texture_with_hard_edges_alone, .fini = rig_close) {
    static uint8_t pixels[128][128][4];
    rig_open(WITH_SHADERS, WIDTH, HEIGHT);
    for (int y = 16; y < 112; y++) {
        memset(pixels[y][16], 255, sizeof pixels[0][0] * 96);
    }
    lofx_emitter_desc emitter = puffs((lofx_color){1, 1, 1, 0.3f});
    emitter.texture = lofx_texture_create(
        rig.ctx, &(lofx_texture_desc){.width = 128, .height = 128, .pixels = pixels[0][0]});
    rig_empty(0.25f, eye, middle);
    rig_play(&emitter, 1, middle);
    rig_run(0.1f);
    cr_expect_not(has_slabs());
}

static void screen_at_zero(lofx_draw_list *list) {
    add_wall(list, (lofx_vec3){-400, -400, 0}, (lofx_vec3){800, 0, 0}, (lofx_vec3){0, 800, 0});
}

Test(slabs, keep_to_their_own_side_of_a_wall, .fini = rig_close) {
    rig_open(WITH_SHADERS, WIDTH, HEIGHT);
    rig.backdrop = screen_at_zero;
    lofx_emitter_desc emitter = puffs((lofx_color){1, 1, 1, 0.3f});
    emitter.shape.size.z = 0.1f;
    emitter.size.value = (lofx_range){5, 6};
    rig_empty(0, (lofx_vec3){0, 2, 9}, middle);
    rig_play(&emitter, 1, (lofx_vec3){0, 2, -0.15f});
    rig_play(&emitter, 1, (lofx_vec3){0, 2, 0.15f});
    rig_run(0.1f);
    cr_assert(has_slabs());
    cr_expect_geq(rig_compare().touched, 36);
}

Test(slabs, of_smoke_that_is_played_on_a_wall_never_blink, .fini = rig_close) {
    rig_open(WITH_SHADERS, 480, 270);
    rig.backdrop = screen_at_zero;
    rig_empty(0.75f, (lofx_vec3){0, 2, 7}, middle);
    rig_play_preset("smoke", (lofx_vec3){0});
    rig_run(4);
    cr_assert(has_slabs());
    picture wall = rig_background();
    for (int frame = 0; frame < 120; frame++) {
        rig_run(0.25f);
        picture now = rig_picture(rig.cheap);
        cr_expect_gt(largest_difference(&now, &wall), 60, "it is hidden in frame %d", frame);
        picture_destroy(&now);
    }
    picture_destroy(&wall);
}

TestEachWay(slabs, let_smoke_dim_a_glow_that_has_burnt_out_to_white) {
    rig_open(*chosen, WIDTH, HEIGHT);
    lofx_emitter_desc layers[] = {puffs((lofx_color){1, 1, 1, 0.3f}),
                                  puffs((lofx_color){0, 0, 0, 0.15f})};
    layers[0].blend = LOFX_PARTICLE_ADDITIVE;
    layers[0].shape.size.z = layers[1].shape.size.z = 0;
    rig_empty(0.5f, (lofx_vec3){0, 2, 7}, middle);
    rig_play(layers, 2, middle);
    rig_run(0.1f);
    cr_assert(has_slabs());
    cr_expect_geq(rig_compare().touched, 40);
}

TestEachWay(slabs, work_in_pixels_with_y_down) {
    rig_open(*chosen, WIDTH, HEIGHT);
    lofx_emitter_desc emitter = puffs((lofx_color){1, 0.8f, 0.5f, 0.3f});
    emitter.shape.size = (lofx_vec3){150, 60, 0};
    emitter.size.value = (lofx_range){150, 200};
    rig_empty(0.75f, eye, middle);
    rig.camera = lofx_camera_pixels(WIDTH, HEIGHT);
    rig_play(&emitter, 1, (lofx_vec3){60, 40, 0});
    rig_play(&emitter, 1, (lofx_vec3){180, 100, 0});
    rig_run(0.1f);
    cr_assert(has_slabs());
    cr_expect_geq(rig_compare().touched, 44);
}

Test(slabs, are_drawn_for_a_game_that_skips_the_prepare_stage, .fini = rig_close) {
    rig_open(WITH_FBOS, WIDTH, HEIGHT);
    show_plumes(0.5f);
    for (int frame = 0; frame < 2; frame++) {
        rig_run(1);
        cr_assert(has_slabs());
        lofx_gl_render_stages(rig.room.drawer.gl, rig.cheap, LOFX_STAGE_GROUND);
        lofx_gl_render_stages(rig.room.drawer.gl, rig.cheap, LOFX_STAGE_TRANSPARENT);
        lofx_draw_list_reset(rig.whole);
        picture late = studio_render(&rig.room, rig.whole);
        picture timely = rig_picture(rig.cheap);
        cr_expect_eq(largest_difference(&late, &timely), 0);
        picture_destroy(&late);
        picture_destroy(&timely);
    }
}

Test(slabs, that_would_cost_a_reload_are_kept_for_heavy_frames, .fini = rig_close) {
    rig_open(WITH_FBOS, WIDTH, HEIGHT);
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(lofx_draw_list_get_caps(rig.cheap));
    for (int i = 0; i < 4; i++) {
        const bool is_heavy = i % 2;
        const bool is_timely = i / 2;
        rig.cheap = lofx_draw_list_create(rig.ctx, &desc);
        rig_show(is_heavy ? "wall" : "smoke", 0.5f);
        cr_assert(has_slabs());
        lofx_gl_render_stages(rig.room.drawer.gl, rig.cheap, is_timely ? LOFX_STAGE_PREPARE : 0);
        lofx_gl_render_stages(rig.room.drawer.gl, rig.cheap, LOFX_STAGE_TRANSPARENT);
        cr_expect_eq(has_slabs(), is_heavy || is_timely);
    }
}

Test(slabs, never_use_the_picture_as_scratch_without_the_games_promise, .fini = rig_close) {
    rig_open(WITHOUT_FBOS, WIDTH, HEIGHT);
    show_plumes(0.5f);
    cr_assert(has_slabs());
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(lofx_draw_list_get_caps(rig.cheap));
    rig.cheap = lofx_draw_list_create(rig.ctx, &desc);
    cr_expect_not(has_slabs());
}

TestEachWay(slabs, of_several_worlds_share_a_list) {
    rig_open(*chosen, WIDTH, HEIGHT);
    show_plumes(0.5f);
    picture frames[2];
    for (int i = 0; i < 2; i++) {
        lofx_draw_list *list = i ? rig.cheap : rig.whole;
        rig_record(list, false);
        for (int copy = 0; copy < 6; copy++) {
            rig_look(eye, (lofx_vec3){(float)copy - 2.5f, 2, 0});
            lofx_world_draw(rig.world, &rig.camera, list);
        }
        frames[i] = studio_render(&rig.room, list);
    }
    cr_expect_geq(compare_psnr(&frames[0], &frames[1]), 38);
    picture_destroy(&frames[0]);
    picture_destroy(&frames[1]);
}

/* Motion */

static void ground_and_pillars(lofx_draw_list *list) {
    add_wall(list, (lofx_vec3){-9, 0, -9}, (lofx_vec3){18, 0, 0}, (lofx_vec3){0, 0, 18});
    add_wall(list, (lofx_vec3){-0.6f, 0, 0.5f}, (lofx_vec3){0.5f, 0, -1}, (lofx_vec3){0, 4, 0});
    add_wall(list, (lofx_vec3){1.2f, 0, -0.5f}, (lofx_vec3){0.4f, 0, 1.2f}, (lofx_vec3){0, 3, 0});
}

/* How much the frame changes from the one before, at its worst over a sequence: in all, and in its
   worst tile, as root mean squares. */
typedef struct jumps {
    double whole, tile;
} jumps;

static jumps worst_jumps(lofx_draw_list *list, int frames, void (*move)(float share)) {
    jumps worst = {0};
    picture before = {0};
    for (int frame = 0; frame <= frames; frame++) {
        move((float)frame / (float)frames);
        picture now = rig_picture(list);
        if (frame > 0) {
            const double tile = compare_tile_psnr(&before, &now, compare_worst_tile(&before, &now));
            worst.whole = fmax(worst.whole, 255 / pow(10, compare_psnr(&before, &now) / 20));
            worst.tile = fmax(worst.tile, 255 / pow(10, tile / 20));
        }
        picture_destroy(&before);
        before = now;
    }
    picture_destroy(&before);
    return worst;
}

static void circle_in(float share) {
    const float distance = 8 - 2 * share;
    rig_look((lofx_vec3){distance * sinf(share / 2), 1.8f + share, distance * cosf(share / 2)},
             middle);
}

static void lower_quality(float share) { lofx_context_set_quality(rig.ctx, 1 - share); }

/* The particles stand still, so that nothing hides a pop. */
Test(slabs, do_not_pop_as_the_camera_moves, .fini = rig_close) {
    rig_open(WITH_SHADERS, WIDTH, HEIGHT);
    rig.backdrop = ground_and_pillars;
    show_plumes(0.5f);
    const jumps cheap = worst_jumps(rig.cheap, 150, circle_in);
    const jumps whole = worst_jumps(rig.whole, 150, circle_in);
    cr_log_info("a moving camera: %.2f and %.2f, for %.2f and %.2f", cheap.whole, cheap.tile,
                whole.whole, whole.tile);
    cr_expect(cheap.whole < 1.25 * whole.whole && cheap.tile < 1.25 * whole.tile);
}

/* At the governor's fastest, the smoke's edge on a pillar moves by under a pixel a frame. Smoke and
   pillar differ by about 100, and one column of a tile is a 32nd of it. */
Test(slabs, do_not_pop_as_the_quality_moves, .fini = rig_close) {
    const double one_pixel = 100 / sqrt(32);
    rig_open(WITH_SHADERS, WIDTH, HEIGHT);
    rig.backdrop = ground_and_pillars;
    show_plumes(1);
    const jumps sudden = worst_jumps(rig.cheap, 1, lower_quality);
    const jumps gradual = worst_jumps(rig.cheap, 200, lower_quality);
    cr_log_info("a moving quality: %.2f and %.2f, or at once %.2f and %.2f", gradual.whole,
                gradual.tile, sudden.whole, sudden.tile);
    cr_expect(sudden.tile > 3 * one_pixel, "the pillars do not stand in the smoke");
    cr_expect(gradual.tile < one_pixel && gradual.whole < sudden.whole / 4);
}
