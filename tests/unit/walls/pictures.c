/* Hiding and soft edges, as a renderer draws them. */
#include "studio.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 120, BYTES = WIDTH * HEIGHT * 4 };

typedef struct setup {
    lofx_gl_profile profile;
    lofx_path path;
} setup;

static setup setups[] = {{LOFX_GL_GLES2, LOFX_PATH_SHADER},
                         {LOFX_GL_GL3, LOFX_PATH_SHADER},
                         {LOFX_GL_GL1, LOFX_PATH_FALLBACK}};

static studio s = {.width = WIDTH, .height = HEIGHT};
static uint8_t picture[BYTES], other[BYTES];

#define TEST_ON(count, name)                                                                       \
    ParameterizedTestParameters(pictures, name) {                                                  \
        return cr_make_param_array(setup, setups, count);                                          \
    }                                                                                              \
    static void name(void);                                                                        \
    ParameterizedTest(setup *chosen, pictures, name) {                                             \
        cr_assert(studio_open(&s, chosen->profile, chosen->path));                                 \
        s.wall_color = (lofx_rgba8){0, 0, 0, 255};                                                 \
        name();                                                                                    \
        studio_close(&s);                                                                          \
    }                                                                                              \
    static void name(void)

static lofx_camera from(lofx_vec3 eye, lofx_vec3 target) {
    return looking(eye, target, WIDTH, HEIGHT);
}

static float draw(lofx_camera camera, uint8_t *to) {
    const float fill = studio_draw(&s, &camera, to);
    cr_assert_geq(fill, 0, "%s", lofx_last_error(s.ctx));
    return fill;
}

static int red_at(const uint8_t *p, int x, int y) { return p[4 * (size_t)(y * WIDTH + x)]; }

static int largest_change(void) {
    int most = 0;
    for (int i = 0; i < BYTES; i++) {
        most = i_max(most, abs(picture[i] - other[i]));
    }
    return most;
}

/* Between neighbouring pixels. A lone pixel, at a seam between two cells, is no line. */
static int sharpest_edge(const uint8_t *p) {
    int most = 0;
    for (int y = 1; y + 2 < HEIGHT; y++) {
        for (int x = 1; x + 2 < WIDTH; x++) {
            const int down = i_min(abs(red_at(p, x, y) - red_at(p, x, y + 1)),
                                   abs(red_at(p, x - 1, y - 1) - red_at(p, x + 1, y + 2)));
            const int across = i_min(abs(red_at(p, x, y) - red_at(p, x + 1, y)),
                                     abs(red_at(p, x - 1, y - 1) - red_at(p, x + 2, y + 1)));
            most = i_max(most, i_max(down, across));
        }
    }
    return most;
}

static lofx_emitter_desc one_sprite(float size, float soft_distance) {
    lofx_emitter_desc e = puffs(soft_distance);
    e.rate = (lofx_range){0, 0};
    e.burst_count = 1;
    e.bursts[0] = (lofx_burst){.count = {1, 1}};
    e.speed.value = (lofx_range){0, 0};
    e.size.value = (lofx_range){size, size};
    e.space = LOFX_SPACE_LOCAL;
    return e;
}

static lofx_instance show(lofx_emitter_desc emitter, lofx_vec3 place) {
    studio_start(&s);
    const lofx_instance id = lofx_play(s.world, effect_of(s.ctx, emitter), place);
    run_for(s.world, 1);
    return id;
}

static void add_corner(void) {
    add_floor(&s.walls, 5);
    add_panel(&s.walls, v3(-1, 0, 0), v3(9, 0, 0), v3(0, 5, 0), 3);
    add_panel(&s.walls, v3(-1, 0, 9), v3(0, 0, -9), v3(0, 5, 0), 1);
}

TEST_ON(3, hiding_changes_no_pixel) {
    add_floor(&s.walls, 2);
    add_wall_with_door(&s.walls, 1.5f, 3);
    add_block(&s.walls, v3(-6, 0, 3), v3(3, 3, 2));
    studio_start(&s);
    lofx_effect *smoke = effect_of(s.ctx, puffs(0));
    for (int i = 0; i < 15; i++) {
        lofx_play(s.world, smoke, v3(3 * (float)(i % 5) - 6, 0.3f, -2 - 2 * floorf((float)i / 5)));
    }
    float fills[2] = {0};
    for (int frame = 0; frame < 24; frame++) {
        run_for(s.world, 0.1f);
        const lofx_camera plain =
            from(v3((float)frame / 2 - 6, 1.2f + (float)(frame % 4) / 2, 8), v3(0, 1.2f, -3));
        lofx_camera camera = frame % 3 == 1 ? made_parallel(plain)
                             : frame % 6 == 2
                                 ? lofx_camera_mirror(&plain, (lofx_plane){{1, 0, 0}, 7})
                                 : plain;
        fills[0] += draw(camera, picture);
        camera.see_through = true;
        fills[1] += draw(camera, other);
        cr_expect_eq(largest_change(), 0, "frame %d", frame);
    }
    cr_expect_lt(fills[0], 0.6f * fills[1]);
    cr_log_info("fill %.2f, and %.2f with no hiding", fills[0] / 24, fills[1] / 24);
}

static void expect_soft(lofx_emitter_desc emitter, lofx_vec3 place, lofx_camera camera,
                        const char *name) {
    const float distance = emitter.soft_distance;
    emitter.soft_distance = 0;
    show(emitter, place);
    const float hard_fill = draw(camera, other);
    emitter.soft_distance = distance;
    show(emitter, place);
    const float fill = draw(camera, picture);
    cr_expect_gt(sharpest_edge(other), 80, "%s: %d", name, sharpest_edge(other));
    cr_expect_lt(sharpest_edge(picture), sharpest_edge(other) / 4, "%s: %d, from %d", name,
                 sharpest_edge(picture), sharpest_edge(other));
    cr_expect_gt(sharpest_edge(picture), 3, "%s has gone", name);
    cr_expect_leq(fill, hard_fill * 1.001f, "%s", name);
    cr_log_info("%s: edge %d to %d, fill %.3f to %.3f", name, sharpest_edge(other),
                sharpest_edge(picture), hard_fill, fill);
}

TEST_ON(3, the_hard_line_goes) {
    const lofx_camera camera = from(v3(3, 2, 5), v3(0, 0.5f, 1));
    add_corner();
    expect_soft(one_sprite(3, 0.6f), v3(1, 0.2f, 2), camera, "floor");
    expect_soft(one_sprite(4, 0.6f), v3(-0.4f, 0.4f, 0.7f), camera, "corner");
    s.walls.count = 0;
    add_hills(&s.walls);
    expect_soft(one_sprite(3, 0.6f), v3(1, 0.3f, 2), camera, "hills");
}

TEST_ON(3, it_goes_in_slabs_too) {
    lofx_emitter_desc smoke = one_sprite(4, 0.8f);
    smoke.bursts[0].count = (lofx_range){12, 12};
    smoke.speed.value = (lofx_range){0.1f, 0.3f};
    smoke.resolution = LOFX_RESOLUTION_HALF;
    add_corner();
    lofx_play_desc faint = lofx_play_defaults();
    faint.position = v3(1, 0.2f, 2.5f);
    faint.tint.a = 0.1f;
    int edges[2];
    for (int is_soft = 0; is_soft < 2; is_soft++) {
        smoke.soft_distance = 0.8f * (float)is_soft;
        studio_start(&s);
        lofx_play_with(s.world, effect_of(s.ctx, smoke), &faint);
        run_for(s.world, 1);
        draw(from(v3(3, 1.5f, 7), v3(1, 0.8f, 2)), picture);
        edges[is_soft] = sharpest_edge(picture);
        int count = 0;
        const lofx_command *commands = lofx_draw_list_get_commands(s.list, &count);
        cr_expect(commands[0].stage == LOFX_STAGE_PREPARE, "there is no slab");
    }
    cr_expect_lt(edges[1], edges[0] / 4, "%d, from %d", edges[1], edges[0]);
}

TEST_ON(3, a_ribbon_fades_too) {
    lofx_emitter_desc trail = puffs(0.6f);
    trail.facing = LOFX_FACING_RIBBON;
    trail.spread = (lofx_range){0, 0};
    trail.speed.value = (lofx_range){4, 4};
    trail.size.value = (lofx_range){2, 2};
    add_floor(&s.walls, 1);
    expect_soft(trail, v3(0, -1.3f, 0), from(v3(0, 1.5f, 4), v3(0, 0.5f, 0)), "ribbon");
}

TEST_ON(1, nothing_pops_as_a_sprite_passes_steps_and_a_crate) {
    add_corner();
    for (int i = 0; i < 3; i++) {
        add_block(&s.walls, v3(-1, 0, 1.4f - 0.4f * (float)i), v3(2, 0.25f * (float)(i + 1), 0.4f));
    }
    add_block(&s.walls, v3(1.8f, 0, 1), v3(0.8f, 0.8f, 0.8f));
    const lofx_camera camera = from(v3(3, 2.5f, 6), v3(1, 0.5f, 1));
    const lofx_instance id = show(one_sprite(2.5f, 0.4f), v3(0, 0.6f, 1));
    int worst = 0;
    for (int frame = 0; frame < 300; frame++) {
        lofx_teleport(s.world, id, v3(0.01f * (float)frame, 0.6f, 1 + 0.003f * (float)frame));
        lofx_world_update(s.world, 1e-4f);
        memcpy(other, picture, BYTES);
        draw(camera, picture);
        int jumps = 0;
        for (int i = 0; i < BYTES && frame > 0; i += 4) {
            jumps += abs(picture[i] - other[i]) > 12;
        }
        worst = i_max(worst, jumps);
    }
    cr_expect_leq(worst, 3, "%d pixels jump in one frame", worst);
}

TEST_ON(1, planes_and_boxes_fade_as_triangles_do) {
    const lofx_camera camera = from(v3(3, 2, 5), v3(0, 0.5f, 1));
    add_floor(&s.walls, 1);
    show(one_sprite(3, 0.6f), v3(1, 0.2f, 2));
    draw(camera, other);
    lofx_level *boxes = lofx_level_create(s.ctx, NULL);
    lofx_body_desc slab = lofx_body_defaults();
    slab.size = v3(24, 4, 24);
    slab.position.y = -2;
    lofx_level_add_body(boxes, &slab);
    lofx_world_set_level(s.world, boxes);
    draw(camera, picture);
    cr_expect_leq(largest_change(), 1);
    lofx_world_set_level(s.world, NULL);
    lofx_level_destroy(boxes);
    lofx_world_set_colliders(s.world, &(lofx_collider){.normal = {0, 1, 0}}, 1);
    draw(camera, picture);
    cr_expect_leq(largest_change(), 1);
}

TEST_ON(1, smoke_beyond_a_ledge_stays_whole) {
    const lofx_camera camera = from(v3(2, 1, 6), v3(2, 0, 0));
    add_panel(&s.walls, v3(-4, 0, 4), v3(4, 0, 0), v3(0, 0, -8), 2);
    show(one_sprite(3, 0), v3(2, 0, 0));
    draw(camera, other);
    show(one_sprite(3, 0.4f), v3(2, 0, 0));
    draw(camera, picture);
    cr_expect_eq(largest_change(), 0);
}

/* Face on, a gap along the line of sight is a distance, so the fade is known. */
TEST_ON(2, a_depth_texture_fades_by_the_gap_in_any_projection) {
    add_panel(&s.walls, v3(-20, -20, 0), v3(40, 0, 0), v3(0, 20, 0), 1);
    lofx_emitter_desc sprite = one_sprite(8, 0);
    lofx_effect *effect = effect_of(s.ctx, sprite);
    for (int way = 0; way < 5; way++) {
        lofx_camera camera = from(v3(0, 0, 7), v3(0, 0, 0));
        camera = way == 1 || way == 4 ? made_parallel(camera) : camera;
        camera.clip_plane = (lofx_plane){way == 2 ? v3(0.2f, 0.1f, -1) : v3(0, 0, 0), 4};
        camera.clip_depth = LOFX_CLIP_DEPTH_MINUS_ONE_TO_ONE;
        camera.reversed_depth = s.is_reversed = way >= 3;
        camera.projection[10] *= s.is_reversed ? -1 : 1;
        camera.projection[14] *= s.is_reversed ? -1 : 1;
        camera.depth_texture = studio_depth(&s, &camera);
        studio_start(&s);
        lofx_world_set_level(s.world, NULL);
        lofx_play(s.world, effect, v3(0, 0, 0.5f));
        run_for(s.world, 0.1f);
        for (int is_soft = 0; is_soft < 2; is_soft++) {
            sprite.soft_distance = 2 * (float)is_soft;
            lofx_effect_desc desc = *lofx_effect_get_desc(effect);
            desc.emitters = &sprite;
            cr_assert_eq(lofx_effect_set(effect, &desc), LOFX_OK);
            draw(camera, is_soft ? picture : other);
        }
        const int x = WIDTH / 2 + 5;
        cr_expect_gt(red_at(other, x, HEIGHT / 2 + 5), 120);
        cr_expect_leq(
            abs(red_at(picture, x, HEIGHT / 2 + 5) - red_at(other, x, HEIGHT / 2 + 5) / 4), 2,
            "way %d, before the wall", way);
        cr_expect_leq(abs(red_at(picture, x, HEIGHT / 2 - 5) - red_at(other, x, HEIGHT / 2 - 5)), 1,
                      "way %d, before the sky", way);
    }
}
