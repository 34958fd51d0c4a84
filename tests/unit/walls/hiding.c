/* What a level hides, against rays; and what that spares a world. */
#include "../level/rig.h"
#include "room.h"
#include "support/effects.h"

static lofx_context *ctx;
static allocation_counts allocations;
static room walls;

static void open_context(void) { ctx = counted_context(&allocations); }
static void close_context(void) { lofx_context_destroy(ctx); }

TestSuite(hiding, .init = open_context, .fini = close_context);

static lofx_camera from(lofx_vec3 eye) { return looking(eye, v3(0, 1, -3), 640, 360); }

static lofx_box around(lofx_vec3 middle, float half) {
    return (lofx_box){v3_sub(middle, v3(half, half, half)), v3_add(middle, v3(half, half, half))};
}

static bool hides(const lofx_level *level, lofx_camera camera, lofx_vec3 middle, float half) {
    return lofx_level_hides(level, &camera, around(middle, half));
}

Test(hiding, a_wall_hides_but_not_through_its_door_or_past_its_edges) {
    for (int parts = 1; parts <= 25; parts += 6) {
        walls.count = 0;
        add_wall_with_door(&walls, 1.5f, parts);
        lofx_level *level = room_level(ctx, &walls);
        const lofx_camera camera = from(v3(0, 1.5f, 6));
        cr_expect(hides(level, camera, v3(4, 1.5f, -3), 1));
        cr_expect(hides(level, camera, v3(0, 3.9f, -3), 0.9f), "over the door, across two seams");
        cr_expect(hides(level, from(v3(4, 2, -9)), v3(4, 2, 3), 1), "from behind");
        cr_expect_not(hides(level, camera, v3(0, 1.5f, -3), 0.3f), "in the doorway");
        cr_expect_not(hides(level, camera, v3(2, 1.5f, -3), 1), "partly so");
        cr_expect_not(hides(level, camera, v3(4, 4.5f, -3), 1), "over the top");
        cr_expect_not(hides(level, camera, v3(11.5f, 1.5f, -3), 1), "round the end");
        cr_expect_not(hides(level, camera, v3(4, 1.5f, -0.9f), 1), "through the wall");
        cr_expect_not(hides(level, camera, v3(4, 1.5f, 2), 0.5f), "in front");
        cr_expect_not(hides(level, from(v3(0.9f, 1.5f, 0.05f)), v3(1.2f, 1.5f, -3), 0.1f),
                      "the near plane cuts the wall away");
        lofx_level_destroy(level);
    }
}

Test(hiding, a_crack_of_much_less_than_a_pixel_stays_open) {
    add_wall_with_door(&walls, 0.001f, 3);
    lofx_level *level = room_level(ctx, &walls);
    cr_expect_not(hides(level, from(v3(0, 1, 6)), v3(0.3f, 1, -3), 0.5f));
    cr_expect(hides(level, from(v3(0, 1, 6)), v3(0.6f, 1, -3), 0.5f));
    lofx_level_destroy(level);
}

Test(hiding, a_turned_wall_counts_as_one_however_it_winds) {
    add_wall_with_door(&walls, 1.5f, 9);
    const lofx_quat turn = quat_unit((lofx_quat){0.1f, 0.37f, -0.05f, 0.9f});
    const lofx_vec3 place = {31, 5, -17};
    for (int i = 0; i < walls.count; i++) {
        walls.corners[i] = v3_add(quat_rotate(turn, walls.corners[i]), place);
    }
    for (int i = 0; i < walls.count; i += 9) {
        const lofx_vec3 first = walls.corners[i];
        walls.corners[i] = walls.corners[i + 1];
        walls.corners[i + 1] = first;
    }
    lofx_level *level = room_level(ctx, &walls);
    const lofx_vec3 hidden = v3_add(quat_rotate(turn, v3(0, 3.9f, -3)), place);
    const lofx_vec3 eye = v3_add(quat_rotate(turn, v3(0, 1.5f, 6)), place);
    cr_expect(hides(level, looking(eye, hidden, 640, 360), hidden, 0.6f));
    lofx_level_destroy(level);
}

Test(hiding, the_floor_hides_what_dips_under_a_wall) {
    add_wall_with_door(&walls, 1.5f, 1);
    lofx_level *level = room_level(ctx, &walls);
    cr_expect_not(hides(level, from(v3(4, 1, 6)), v3(4, 0, -1.5f), 1));
    add_box(level, v3(0, -0.5f, 0), v3(24, 1, 24));
    cr_expect(hides(level, from(v3(4, 1, 6)), v3(4, 0, -1.5f), 1));
    lofx_level_destroy(level);
    add_floor(&walls, 4);
    level = room_level(ctx, &walls);
    cr_expect(hides(level, from(v3(4, 1, 6)), v3(4, 0, -1.5f), 1));
    lofx_level_destroy(level);
}

Test(hiding, bodies_hide_where_they_are_now) {
    lofx_level *level = lofx_level_create(ctx, NULL);
    const lofx_camera camera = from(v3(0, 1, 6));
    const lofx_body box = add_box(level, v3(0, 1, 0), v3(4, 4, 0.2f));
    cr_expect(hides(level, camera, v3(0, 1, -3), 1));
    cr_expect_not(hides(level, camera, v3(0, 1, 0), 0.05f), "a 2D game's crate holds its sparks");
    lofx_level_move_body(level, box, v3(0, 1, 0), turn_about_y(1.4f));
    cr_expect_not(hides(level, camera, v3(0, 1, -3), 1));
    lofx_level_remove_body(level, box);

    add_wall_with_door(&walls, 1.5f, 2);
    const lofx_level_mesh mesh = room_desc(&walls).mesh;
    lofx_body_desc gate = lofx_body_defaults();
    gate.shape = LOFX_BODY_MESH;
    gate.mesh = lofx_level_add_mesh(level, &mesh);
    gate.position = v3(4, -1, 0);
    gate.see_through = true;
    lofx_level_add_body(level, &gate);
    cr_expect_not(hides(level, camera, v3(0, 1, -3), 1));
    gate.see_through = false;
    lofx_level_add_body(level, &gate);
    cr_expect(hides(level, camera, v3(0, 1, -3), 1));
    lofx_level_shift(level, v3(-4, 0, 0));
    cr_expect_not(hides(level, camera, v3(0, 1, -3), 1));
    lofx_level_destroy(level);
}

static bool hides_with(lofx_level_desc desc, lofx_camera camera, lofx_vec3 middle) {
    lofx_level *level = lofx_level_create(ctx, &desc);
    const bool is_hidden = hides(level, camera, middle, 0.5f);
    lofx_level_destroy(level);
    return is_hidden;
}

Test(hiding, a_game_can_turn_it_off) {
    add_wall_with_door(&walls, 1.5f, 1);
    lofx_level_desc desc = room_desc(&walls);
    lofx_camera camera = from(v3(4, 2, 6));
    desc.occlusion = LOFX_OCCLUSION_FRONTS;
    cr_expect(hides_with(desc, camera, v3(4, 2, -3)));
    cr_expect_not(hides_with(desc, from(v3(4, 2, -9)), v3(4, 2, 3)));
    desc.occlusion = LOFX_OCCLUSION_NONE;
    cr_expect_not(hides_with(desc, camera, v3(4, 2, -3)));
    desc.occlusion = (lofx_occlusion)3;
    cr_expect_null(lofx_level_create(ctx, &desc));
    expect_invalid(ctx, "level.occlusion");

    desc = room_desc(&walls);
    desc.tile_map = (lofx_tile_map){.columns = 1, .rows = 1, .width = 1, .height = 1};
    cr_expect_not(hides_with(desc, camera, v3(4, 2, -3)));
    cr_expect_not(hides_with(room_desc(&walls), camera, v3(4, NAN, -3)));
    cr_expect_not(hides(NULL, camera, v3(4, 2, -3), 1));
    camera.see_through = true;
    cr_expect_not(hides_with(room_desc(&walls), camera, v3(4, 2, -3)));
}

Test(hiding, mirrors_and_clip_planes_take_walls_away) {
    add_wall_with_door(&walls, 1.5f, 1);
    add_floor(&walls, 1);
    const lofx_level_desc desc = room_desc(&walls);
    lofx_camera camera = from(v3(4, 2, 6));
    for (int sunk = 0; sunk < 2; sunk++) {
        lofx_camera mirror = lofx_camera_mirror(&camera, (lofx_plane){{0, 1, 0}, 0});
        mirror.clip_plane.offset = 0.01f * (float)sunk;
        cr_expect_not(hides_with(desc, mirror, v3(4, 1.5f, 2)), "the mirror itself");
        cr_expect(hides_with(desc, mirror, v3(4, 3, -2)));
        mirror.clip_plane = (lofx_plane){0};
        cr_expect_not(hides_with(desc, mirror, v3(4, 1.5f, 2)));
    }
    camera.clip_plane = (lofx_plane){{0, 0, -1}, -1};
    cr_expect_not(hides_with(desc, camera, v3(4, 2, -3)));
    camera.clip_plane.offset = 1;
    cr_expect(hides_with(desc, camera, v3(4, 2, -3)));
}

/* On its sides, and often on their edges. */
static lofx_vec3 random_on(uint32_t *state, lofx_box box) {
    const lofx_vec3 middle = v3_mix(box.min, box.max, 0.5f);
    const lofx_vec3 point = random_near(state, middle, box.max.x - box.min.x);
    return v3_min(v3_max(point, box.min), box.max);
}

Test(hiding, no_ray_reaches_what_is_hidden) {
    add_floor(&walls, 3);
    add_wall_with_door(&walls, 1, 4);
    add_block(&walls, v3(-6, 0, 3), v3(3, 3, 2));
    lofx_level *level = room_level(ctx, &walls);
    lofx_level_move_body(level, add_box(level, v3(0, 0, 0), v3(4, 4, 1)), v3(4, 1.5f, 5),
                         turn_about_y(0.6f));
    uint32_t state = 1;
    int hidden = 0;
    int blocked = 0;
    for (int i = 0; i < 6000; i++) {
        lofx_vec3 eye = random_near(&state, v3(0, 0, 0), 11);
        lofx_vec3 middle = random_near(&state, v3(0, 0, 0), 9);
        eye.y = fabsf(eye.y) / 2 + 0.3f;
        middle.y = fabsf(middle.y) / 3;
        const lofx_box box = around(middle, random_between(&state, 0.05f, 1));
        const bool is_parallel = i % 3 == 0;
        const lofx_camera plain = looking(eye, middle, 640, 360);
        const lofx_camera camera = is_parallel ? made_parallel(plain) : plain;
        const lofx_vec3 forward = v3_unit_or(v3_sub(middle, eye), eye);
        bool is_reached = false;
        for (int ray = 0; ray < 200 && !is_reached; ray++) {
            const lofx_vec3 point = random_on(&state, box);
            const float depth = v3_dot(v3_sub(point, eye), forward);
            const lofx_vec3 start = is_parallel ? v3_add_scaled(point, forward, -depth)
                                                : v3_mix(eye, point, 0.1f / depth);
            is_reached = depth > 0.1f && !cast(level, start, point).hit;
        }
        const bool is_hidden = lofx_level_hides(level, &camera, box);
        cr_assert_not(is_hidden && is_reached, "case %d", i);
        hidden += is_hidden;
        blocked += !is_reached;
    }
    cr_expect_gt(hidden, blocked * 3 / 4, "%d of %d", hidden, blocked);
    cr_log_info("it finds %d of the %d boxes that no ray reaches", hidden, blocked);
    lofx_level_destroy(level);
}

static float fill_of(const lofx_world *world, lofx_camera camera, lofx_draw_list *list) {
    lofx_draw_list_reset(list);
    lofx_world_draw(world, &camera, list);
    return lofx_draw_list_get_stats(list, camera.width, camera.height).fill;
}

Test(hiding, a_hidden_effect_costs_no_fill_and_sleeps) {
    add_floor(&walls, 1);
    add_wall_with_door(&walls, 1.5f, 1);
    lofx_level *level = room_level(ctx, &walls);
    lofx_world *world = lofx_world_create(ctx, NULL);
    lofx_draw_list *list = default_list(ctx, (lofx_caps){.depth = true});
    lofx_draw_list *depthless = default_list(ctx, (lofx_caps){0});
    const lofx_camera cameras[2] = {from(v3(4, 1.5f, 6)), from(v3(11, 1.5f, -5))};
    lofx_world_set_level(world, level);
    lofx_play(world, effect_of(ctx, puffs(0)), v3(5, 0.2f, -5));
    run_for(world, 1);
    const allocation_counts before = allocations;
    cr_expect_eq(fill_of(world, cameras[0], list), 0);
    cr_expect_gt(fill_of(world, cameras[0], depthless), 0.05f);
    for (int viewers = 1; viewers <= 2; viewers++) {
        lofx_world_set_viewers(world, cameras, viewers);
        run_for(world, 0.1f);
        cr_expect_eq(lofx_world_get_stats(world).sleeping, viewers == 1);
        cr_expect_eq(fill_of(world, cameras[0], list), 0);
        cr_expect_gt(fill_of(world, cameras[1], list), 0.05f);
    }
    cr_expect(before.made == allocations.made && before.live == allocations.live);
    lofx_world_destroy(world);
    lofx_level_destroy(level);
}
