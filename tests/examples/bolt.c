/* The lightning example's own kind gets from a scene all that lofx's kinds do. */
#include "lightning/bolt.h"

#include "common.h"

#include <criterion/criterion.h>
#include <string.h>

static lofx_context *ctx;
static lofx_scene *storm;

/* Keeps only the bolt and the composite that plays it. */
static void load_storm(void) {
    ctx = lofx_context_create(NULL);
    cr_assert_eq(lofx_kind_register(ctx, &bolt_kind), LOFX_OK);
    storm = lofx_scene_load(ctx, EXAMPLES "lightning/storm.json");
    cr_assert_not_null(storm, "%s", lofx_last_error(ctx));
    const lofx_scene_desc *desc = lofx_scene_get_desc(storm);
    for (const lofx_scene_entry *entry = desc->effects; entry < desc->effects + desc->effect_count;
         entry++) {
        lofx_scene_enable(storm, entry->name,
                          entry->kind == &bolt_kind || entry->kind == lofx_composite_kind());
    }
}

static void free_storm(void) { lofx_context_destroy(ctx); }

TestSuite(own_kind, .init = load_storm, .fini = free_storm);

/* For a renderer that has no capability at all. */
static const lofx_command *draw(int *count) {
    const lofx_camera camera = lofx_camera_perspective(64, 48, &(lofx_look_at){.eye = {0, 1, 20}});
    const lofx_draw_list *list =
        lofx_scene_get_list(storm, (lofx_caps){0}, &camera, LOFX_STAGE_ALL);
    cr_assert_eq(lofx_draw_list_get_dropped(list), 0);
    return lofx_draw_list_get_commands(list, count);
}

static int count_branches(void) {
    int count = 0;
    draw(&count);
    return count / 2;
}

/* The middle one of the trunk's last three vertices. */
static lofx_vec3 find_foot(void) {
    int count = 0;
    const lofx_triangles *trunk = &draw(&count)->as.triangles;
    cr_assert_gt(count, 0);
    return trunk->vertices[trunk->vertex_count - 2].position;
}

Test(own_kind, is_played_by_a_composite_and_fades) {
    cr_expect_eq(count_branches(), 0);
    lofx_scene_play(storm, "strike", (lofx_vec3){3, 0, 0});
    cr_expect_eq(count_branches(), 1 + 8);
    cr_expect_eq(find_foot().x, 3);
    lofx_scene_update(storm, 1);
    cr_expect_eq(count_branches(), 0);
}

Test(own_kind, changes_while_it_shows_and_refuses_what_is_out_of_range) {
    lofx_scene_play(storm, "strike", (lofx_vec3){0, 0, 0});
    cr_expect_eq(lofx_scene_set(storm, "bolt.forks", "24"), LOFX_OK);
    cr_expect_eq(lofx_scene_set_float(storm, "bolt.forks", 25), LOFX_ERROR_INVALID);
    cr_expect_not_null(strstr(lofx_last_error(ctx), "bolt.forks"), "%s", lofx_last_error(ctx));
    cr_expect_eq(count_branches(), 1 + 24);
}

Test(own_kind, follows_a_shift_and_comes_back_with_a_snapshot) {
    static char state[1 << 20];
    lofx_scene_play(storm, "strike", (lofx_vec3){3, 0, 0});
    const size_t size = lofx_scene_save_state(storm, state, sizeof state);
    cr_assert_leq(size, sizeof state);
    lofx_scene_shift(storm, (lofx_vec3){2, 0, 0});
    cr_expect_eq(find_foot().x, 5);
    lofx_scene_update(storm, 1);
    cr_assert_eq(lofx_scene_restore_state(storm, state, size), LOFX_OK);
    cr_expect_eq(find_foot().x, 3);
}
