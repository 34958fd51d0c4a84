/* Making a level, its bodies, and its life in a scene. */
#include "rig.h"

#include <stdlib.h>

static allocation_counts counts;
static lofx_context *ctx;
static lofx_vec3 corners[] = {{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}};

static void set_up(void) { ctx = counted_context(&counts); }
static void tear_down(void) { lofx_context_destroy(ctx); }

TestSuite(level, .init = set_up, .fini = tear_down);

static void expect_refusal(lofx_level_desc desc, const char *cause) {
    const int live = counts.live;
    cr_assert_null(lofx_level_create(ctx, &desc));
    cr_assert(strstr(lofx_last_error(ctx), cause), "%s", lofx_last_error(ctx));
    cr_assert_eq(counts.live, live);
}

Test(level, what_is_wrong_is_refused_by_name) {
    lofx_level_desc desc = level_of(corners, 3);
    desc.mesh.index_count = 3;
    expect_refusal(desc, "indices are missing");
    desc.mesh.indices32 = (const uint32_t[]){0, 70000, 1};
    expect_refusal(desc, "indices32[1]: there is no vertex 70000 among 3");
    desc.mesh.indices = (const uint16_t[]){0, 1, 3};
    expect_refusal(desc, "not both");
    desc.mesh.indices32 = NULL;
    expect_refusal(desc, "indices[2]");
    desc.mesh.index_count = 3 * LOFX_MAX_LEVEL_TRIANGLES + 3;
    expect_refusal(desc, "index_count");
    expect_refusal(level_of(corners, 2), "multiple of 3");
    expect_refusal(level_of(NULL, 3), "positions");
    corners[1].y = NAN;
    expect_refusal(level_of(corners, 3), "positions[1]");
    expect_refusal((lofx_level_desc){.lines = {{corners, 0}, 4}}, "points[2]");
    expect_refusal((lofx_level_desc){.lines = {{corners, 4}, 2}}, "stride");
    expect_refusal((lofx_level_desc){.tile_map = {NULL, 70000, 70000, 0, 0, 1, 1}}, "tile_map");
    expect_refusal((lofx_level_desc){.tile_map = {NULL, 2, 2, 0, 0, 0, 1}}, "width");
    expect_refusal((lofx_level_desc){.max_bodies = -1}, "max_bodies");
}

Test(level, degenerate_and_identical_triangles_are_harmless) {
    enum { COUNT = 9000 };
    static uint16_t indices[COUNT];
    for (int i = 0; i < COUNT; i++) {
        indices[i] = (uint16_t)(i < COUNT / 2 ? i % 2 : i % 3);
    }
    lofx_level_desc desc = level_of(corners, 3);
    desc.mesh.indices = indices;
    desc.mesh.index_count = COUNT;
    cr_assert_eq(cast(lofx_level_create(ctx, &desc), at(0, 1, 0), at(0, -1, 0)).fraction, 0.5f);
    desc.mesh.index_count = COUNT / 2;
    cr_assert_not(cast(lofx_level_create(ctx, &desc), at(0, 1, -9), at(0, -1, -9)).hit);
}

static bool make_everything(lofx_context *context) {
    lofx_level_desc desc = level_of(corners, 3);
    desc.lines = (lofx_level_lines){{corners, sizeof *corners}, 2};
    desc.tile_map = (lofx_tile_map){NULL, 2, 2, 0, 0, 1, 1};
    lofx_level *level = lofx_level_create(context, &desc);
    const bool made = level && lofx_level_add_mesh(level, &desc.mesh);
    lofx_level_destroy(level);
    return made;
}

Test(level, running_out_of_memory_leaks_nothing) { fail_each_allocation(make_everything); }

Test(level, a_body_has_the_velocity_of_its_moves) {
    lofx_level *level = lofx_level_create(ctx, NULL);
    const lofx_body box = add_box(level, at(0, 0, 0), at(9, 1, 9));
    lofx_level_move_body(level, box, at(0, 1, 0), turn_about_y(0.5f));
    lofx_level_update(level, 0.25f);
    cr_assert_lt(distance(cast(level, at(2, 5, 0), at(2, 0, 0)).velocity, at(0, 4, -4)), 1e-4);
    lofx_level_teleport_body(level, box, at(0, 2, 0), UNTURNED);
    lofx_level_move_body(level, box, at(NAN, 0, 0), UNTURNED);
    lofx_level_update(level, 0.25f);
    const lofx_ray_hit hit = cast(level, at(2, 5, 0), at(2, 0, 0));
    cr_assert(hit.fraction == 0.5f && length(hit.velocity) == 0);
}

Test(level, a_stale_id_reaches_nothing) {
    lofx_level *level = lofx_level_create(ctx, &(lofx_level_desc){.max_bodies = 1});
    const lofx_body first = add_box(level, at(0, 0, 0), at(1, 1, 1));
    cr_assert_eq(add_box(level, at(0, 0, 0), at(1, 1, 1)).generation, 0);
    cr_assert(strstr(lofx_last_error(ctx), "max_bodies"));
    lofx_level_remove_body(level, first);
    cr_assert_not(cast(level, at(0, 5, 0), at(0, 0, 0)).hit);
    cr_assert_eq(add_box(level, at(0, 0, 0), at(1, NAN, 1)).generation, 0);
    const lofx_body second = add_box(level, at(1, 2, 3), at(1, 1, 1));
    lofx_level_move_body(level, first, at(0, 0, 0), UNTURNED);
    lofx_level_remove_body(level, first);
    lofx_pose pose;
    cr_assert_not(lofx_level_get_pose(level, first, &pose));
    cr_assert(lofx_level_get_pose(level, second, &pose) && pose.position.y == 2);
}

Test(level, the_version_follows_what_is_in_the_box) {
    const lofx_level_desc desc = {.tile_map = {NULL, 2, 2, 0, 0, 1, 1}, .max_bodies = 1};
    lofx_level *level = lofx_level_create(ctx, &desc);
    const lofx_box box = {{-1, -1, -1}, {1, 1, 1}};
    const uint64_t first = lofx_level_get_version(level, &box);
    const lofx_body body = add_box(level, at(5, 0, 0), at(1, 1, 1));
    cr_assert_eq(lofx_level_get_version(level, &box), first);
    lofx_level_move_body(level, body, at(1, 0, 0), UNTURNED);
    cr_assert_neq(lofx_level_get_version(level, &box), first);
    cr_assert_eq(lofx_level_get_version(level, NULL), first);
    lofx_level_set_tile(level, 1, 1, 7);
    cr_assert_neq(lofx_level_get_version(level, NULL), first);
    cr_assert_neq(lofx_level_get_version(lofx_level_create(ctx, &desc), NULL), first);
}

Test(level, a_scene_updates_shifts_and_saves_it_without_allocating) {
    lofx_scene *scene = lofx_scene_create(ctx, NULL);
    lofx_level_desc desc = level_of(corners, 3);
    desc.tile_map = (lofx_tile_map){NULL, 2, 2, 20, 0, 1, 1};
    cr_assert_eq(lofx_scene_set_level(scene, &desc), LOFX_OK);
    lofx_level *level = lofx_scene_get_level(scene);
    cr_assert_eq(lofx_scene_set_level(scene, &(lofx_level_desc){.max_bodies = -1}),
                 LOFX_ERROR_INVALID);
    const lofx_environment plain = lofx_environment_defaults();
    lofx_scene_set_environment(scene, &plain);
    cr_assert_eq(lofx_scene_get_environment(scene)->level, level);

    const int made = counts.made;
    const lofx_body box = add_box(level, at(0, 0, 0), at(1, 1, 1));
    lofx_level_move_body(level, box, at(0, 0.5f, 0), UNTURNED);
    lofx_scene_update(scene, 0.5f);
    const size_t size = lofx_scene_save_state(scene, NULL, 0);
    void *saved = malloc(size);
    lofx_scene_save_state(scene, saved, size);
    lofx_level_remove_body(level, box);
    lofx_level_set_tile(level, 0, 0, 1);
    lofx_scene_shift(scene, at(0, 3, 0));
    cr_assert_eq(cast(level, at(0, 4, 0), at(0, 0, 0)).fraction, 0.25f);
    cr_assert(cast(level, at(20.5f, 9, 0), at(20.5f, 0, 0)).hit);

    cr_assert_eq(lofx_scene_restore_state(scene, saved, size), LOFX_OK);
    const lofx_ray_hit hit = cast(level, at(0, 4, 0), at(0, 0, 0));
    cr_assert(hit.fraction == 0.75f && hit.velocity.y == 1);
    cr_assert_not(cast(level, at(20.5f, 9, 0), at(20.5f, 0, 0)).hit);
    cr_assert_eq(counts.made, made);

    lofx_scene_set_level(scene, NULL);
    cr_assert_null(lofx_scene_get_environment(scene)->level);
    cr_assert_eq(lofx_scene_restore_state(scene, saved, size), LOFX_ERROR_INVALID);
    free(saved);
}
