/* Shores and depths from a level, foam, and what each part adds to a list.
   tests/unit/gl/water.c looks at their pictures. */
#include "rig.h"

#include "support/counted_context.h"

#include <lofx/quality.h>
#include <lofx/scene.h>

WaterSuite(surroundings);

static lofx_vec3 corners[6 * 64];
static int corner_count;

static void add_quad(lofx_vec3 corner, lofx_vec3 u, lofx_vec3 v) {
    const lofx_vec3 far = v3_add(corner, v3_add(u, v));
    const lofx_vec3 quad[] = {corner, v3_add(corner, u), far, corner, far, v3_add(corner, v)};
    memcpy(corners + corner_count, quad, sizeof quad);
    corner_count += 6;
}

static void add_floor(float y) { add_quad(v3(-9, y, -9), v3(18, 0, 0), v3(0, 0, 18)); }

/* Four walls round (x, 0), from 2 below the surface to 1 above. */
static void add_walls(float x, float half, bool has_top) {
    for (int side = -1; side <= 1; side += 2) {
        add_quad(v3(x - half, -2, (float)side * half), v3(2 * half, 0, 0), v3(0, 3, 0));
        add_quad(v3(x + (float)side * half, -2, -half), v3(0, 0, 2 * half), v3(0, 3, 0));
    }
    if (has_top) {
        add_quad(v3(x - half, 1, -half), v3(2 * half, 0, 0), v3(0, 0, 2 * half));
    }
}

static lofx_level_desc level_desc(void) {
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = (lofx_level_mesh){.positions = {corners, 0}, .vertex_count = corner_count};
    return desc;
}

static lofx_level *make_level(void) {
    const lofx_level_desc desc = level_desc();
    lofx_level *level = lofx_level_create(ctx, &desc);
    cr_assert_not_null(level, "%s", lofx_last_error(ctx));
    return level;
}

static bool is_wet(const lofx_water *water, float x, float z) {
    return lofx_water_at(water, v3(x, 0, z)).wet;
}

static size_t point_at(const lofx_water *water, float x, float z) {
    const lofx_vec3 at = water_position(water, v3(x, 0, z));
    return field_index(&water->field, (int)lroundf(at.x / water->field.cell_x),
                       (int)lroundf(at.z / water->field.cell_z));
}

static float depth_at(const lofx_water *water, float x) {
    return water->assets->depths[point_at(water, x, 0)];
}

Test(surroundings, a_beach_gives_the_shore_and_the_depth_and_the_tide_moves_them) {
    add_quad(v3(-9, -5, -9), v3(18, 9, 0), v3(0, 0, 18)); /* it reaches y = 0 at x = 1 */
    lofx_water *water = make(NULL);
    lofx_water_set_level(water, make_level());
    cr_expect(is_wet(water, 0.85f, 2) && !is_wet(water, 1.1f, 2) && !is_wet(water, 3.9f, -3));
    cr_expect_float_eq(depth_at(water, -3), 2, 0.03);
    lofx_water_shift(water, v3(0, 1, 0));
    run(water, 0.01f);
    cr_expect(is_wet(water, 2.85f, 2) && !is_wet(water, 3.1f, 2));
    cr_expect_float_eq(depth_at(water, -3), 3, 0.03);

    lofx_water_desc desc = *lofx_water_get_desc(water);
    desc.ignores_level = true;
    lofx_water_set(water, &desc);
    run(water, 0.01f);
    cr_expect(is_wet(water, 3.9f, 2) && depth_at(water, -3) == desc.depth);
}

Test(surroundings, a_basin_holds_it_a_pillar_parts_it_and_a_bridge_or_a_body_does_not) {
    add_floor(-2);
    add_walls(0, 3, false);
    add_walls(0, 0.5f, true);
    add_quad(v3(-2.5f, 0.2f, -9), v3(1, 0, 0), v3(0, 0, 18));
    lofx_level *level = make_level();
    lofx_body_desc boat = lofx_body_defaults();
    boat.position = v3(2, -0.25f, 0);
    lofx_level_add_body(level, &boat);
    lofx_water *water = make(NULL);
    lofx_water_set_level(water, level);
    cr_expect(!is_wet(water, 3.5f, 0) && !is_wet(water, 0, 0) && !is_wet(water, 0.4f, 0.4f));
    cr_expect(is_wet(water, 0.6f, 0) && is_wet(water, -2, 0) && is_wet(water, 2.9f, 2.9f));
    cr_expect(is_wet(water, 2, 0));
    cr_expect_float_eq(depth_at(water, 2), 2, 1e-3);
    lofx_water_set_level(water, NULL);
    cr_expect(is_wet(water, 0, 0));
}

Test(surroundings, a_thin_wall_stops_waves_and_leaves_water_on_both_sides) {
    add_floor(-1);
    add_quad(v3(1, -1, -9), v3(0, 0, 18), v3(0, 2, 0));
    lofx_water *water = make(NULL);
    lofx_water_set_level(water, make_level());
    lofx_water_drop(water, v3(0, 0, 0), 0.4f, 0.2f);
    run(water, 1.5f);
    cr_expect(is_wet(water, 1.5f, 0) && height_at(water, 1.5f, 0) == 0);
    cr_expect_neq(height_at(water, -1.5f, 0), 0);
}

Test(surroundings, a_scene_gives_its_water_the_level) {
    add_floor(-2);
    add_walls(0, 1, true);
    lofx_scene *scene = lofx_scene_create(ctx, NULL);
    lofx_scene_add(scene, "pond", lofx_water_kind(), NULL);
    const lofx_water *water = lofx_scene_get_object(scene, "pond", lofx_water_kind());
    const lofx_level_desc desc = level_desc();
    for (int round = 0; round < 2; round++) {
        cr_assert_eq(lofx_scene_set_level(scene, &desc), LOFX_OK);
        cr_expect(!is_wet(water, 0, 0) && is_wet(water, 1.2f, 0));
    }
    lofx_scene_shift(scene, v3(5, 0, 0));
    lofx_scene_update(scene, 0.01f);
    cr_expect(!is_wet(water, 5, 0) && is_wet(water, 6.2f, 0));
    lofx_scene_set_level(scene, NULL);
    cr_expect(is_wet(water, 5, 0));
}

Test(surroundings, a_wake_keeps_its_place_through_a_change_of_grid_and_lasts_as_long_as_it_should) {
    lofx_water_desc desc = lofx_water_defaults();
    desc.foam = 1;
    lofx_water *water = make(&desc);
    for (int i = 0; i < 20; i++) {
        lofx_water_swim(water, v3((float)i / 10 - 1, 0, 1), v3((float)i / 10 - 0.9f, 0, 1), 0.4f,
                        0.2f);
    }
    lofx_context_set_quality(ctx, 0);
    run(water, desc.foam_life / 2);
    cr_expect_float_eq(water->wake[point_at(water, 0, 1)], 0.5, 0.05);
    cr_expect_eq(water->wake[point_at(water, 0, 0)], 0);
    run(water, desc.foam_life / 2 + 0.02f);
    cr_expect(water->wake_peak == 0 && water->wake[point_at(water, 0, 1)] == 0);
}

static lofx_water_desc with_every_part(void) {
    lofx_water_desc desc = lofx_water_defaults();
    desc.swell_height = 0.05f;
    desc.mirror = desc.absorption = desc.caustics = desc.foam = 0.5f;
    desc.foam_width = 100;
    desc.masks_foreground = true;
    return desc;
}

/* Also checks that the list has room, and that coordinates stay within 0..1. */
static int count_commands(lofx_water *water, lofx_draw_list *list, lofx_vec3 eye) {
    const lofx_camera camera = lofx_camera_perspective(320, 200, &(lofx_look_at){.eye = eye});
    lofx_camera mirror;
    lofx_water_begin_reflection(water, lofx_draw_list_get_caps(list), &camera, &mirror);
    lofx_draw_list_reset(list);
    lofx_water_draw(water, &camera, list);
    cr_assert_eq(lofx_draw_list_get_dropped(list), 0);
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    for (int i = 0; i < count; i++) {
        const lofx_triangles *t = &commands[i].as.triangles;
        bool sound = true;
        for (int k = 0; commands[i].type == LOFX_COMMAND_TRIANGLES && k < t->vertex_count; k++) {
            const lofx_uv uv = t->uvs ? t->uvs[k] : (lofx_uv){0};
            sound &= v3_is_sane(t->vertices[k].position) && uv.u >= 0 && uv.u <= 1 && uv.v >= 0 &&
                     uv.v <= 1;
        }
        cr_assert(sound, "command %d", i);
    }
    return count;
}

Test(surroundings, every_part_fits_the_list_allocates_nothing_and_follows_the_quality) {
    allocation_counts counts = {0};
    lofx_context *counted = counted_context(&counts);
    add_floor(-2);
    add_walls(0, 1, true);
    const lofx_level *level = make_level();
    lofx_water *water = lofx_water_create(counted, NULL);
    const int made = counts.made;
    const lofx_water_desc desc = with_every_part();
    cr_assert_eq(lofx_water_set(water, &desc), LOFX_OK);
    lofx_water_set_level(water, level);
    lofx_draw_list *shaded = make_list(
        water, (lofx_caps){.shaders = true, .capture = true, .depth = true, .npot = true});
    lofx_draw_list *fallback = make_list(water, (lofx_caps){.capture = true, .depth = true});
    static const lofx_vec3 eyes[] = {{0, 0.2f, 1}, {-4, 0, -2.5f}, {1, -2, 1}, {900, 1, 0}};
    for (int i = 0; i < LOFX_COUNT(eyes); i++) {
        count_commands(water, fallback, eyes[i]);
    }
    /* Caustics, a capture, the mask's three, the surface, and foam. */
    cr_expect_eq(count_commands(water, shaded, v3(1, 4, 7)), 7);
    lofx_context_set_quality(counted, 0);
    run(water, 0.01f);
    cr_expect_eq(count_commands(water, shaded, v3(1, 4, 7)), 3);
    cr_expect_eq(counts.made, made);
    lofx_context_destroy(counted);
}

Test(surroundings, a_mirror_shrinks_with_the_quality_and_is_not_wanted_from_below) {
    const lofx_caps caps = {.capture = true, .npot = true, .max_texture_size = 2048};
    const lofx_water_desc desc = with_every_part();
    lofx_water *water = make(&desc);
    const lofx_camera above = lofx_camera_perspective(320, 200, &(lofx_look_at){.eye = {1, 4, 7}});
    const lofx_camera below = lofx_camera_perspective(320, 200, &(lofx_look_at){.eye = {1, -1, 7}});
    lofx_camera mirror;
    cr_expect_null(lofx_water_begin_reflection(water, caps, &below, &mirror));
    cr_expect(lofx_water_begin_reflection(water, caps, &above, &mirror) && mirror.width == 160);
    lofx_context_set_quality(ctx, 0.5f);
    run(water, 0.01f);
    cr_expect(lofx_water_begin_reflection(water, caps, &above, &mirror) && mirror.width == 120);
    lofx_context_set_quality(ctx, 0);
    run(water, 0.01f);
    cr_expect_null(lofx_water_begin_reflection(water, caps, &above, &mirror));
}

/* With no texture, whether it draws at all. */
static bool draws_with(const lofx_water *water, lofx_caps caps, const lofx_camera *camera,
                       const lofx_texture *texture) {
    lofx_draw_list_desc desc = lofx_draw_list_defaults(caps);
    desc.geometry_bytes += lofx_water_get_stats(water).list_bytes;
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    lofx_water_draw(water, camera, list);
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(list, &count);
    bool found = false;
    for (int i = 0; i < count; i++) {
        found |= !texture || commands[i].state.texture == texture;
    }
    lofx_draw_list_destroy(list);
    return found;
}

Test(surroundings, a_reflection_serves_its_own_view_on_any_layers_and_in_any_fog) {
    const lofx_caps caps = {
        .premultiplied = true, .capture = true, .npot = true, .max_texture_size = 2048};
    const lofx_water_desc desc = with_every_part();
    lofx_water *water = make(&desc);
    lofx_camera camera = lofx_camera_perspective(320, 200, &(lofx_look_at){.eye = {1, 4, 7}});
    lofx_camera mirror;
    const lofx_texture *reflection = lofx_water_begin_reflection(water, caps, &camera, &mirror);
    cr_assert_not_null(reflection);
    camera.layers = 1;
    camera.fog = mirror.fog = (lofx_fog){.mode = LOFX_FOG_LINEAR, .start = 100, .end = 200};
    cr_expect(draws_with(water, caps, &camera, reflection));
    cr_expect(!draws_with(water, caps, &mirror, NULL), "water is not in its own reflection");
    camera.view[12] += 1;
    cr_expect(!draws_with(water, caps, &camera, reflection));
}
