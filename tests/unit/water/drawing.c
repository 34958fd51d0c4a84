/* The commands that water writes. tests/screenshots/water.c looks at their pictures. */
#include "rig.h"

#include "support/counted_context.h"
#include "support/effects.h"

WaterSuite(drawing);

static const lofx_caps shader_caps = {.shaders = true, .capture = true, .depth = true};
static const lofx_caps fallback_caps = {.capture = true, .depth = true};

static const lofx_command *draw_from(const lofx_water *water, lofx_vec3 eye, lofx_draw_list *list,
                                     int *count) {
    const lofx_camera camera = lofx_camera_perspective(320, 200, &(lofx_look_at){.eye = eye});
    lofx_draw_list_reset(list);
    lofx_water_draw(water, &camera, list);
    cr_assert_eq(lofx_draw_list_get_dropped(list), 0);
    return lofx_draw_list_get_commands(list, count);
}

static const lofx_command *draw(const lofx_water *water, lofx_draw_list *list, int *count) {
    return draw_from(water, v3(1, 4, 7), list, count);
}

static lofx_water *stirred(lofx_context *owner, lofx_water_edges edges, bool obstructed) {
    lofx_water_desc desc = lofx_water_defaults();
    desc.resolution = 61;
    desc.length = 5;
    desc.edges = edges;
    desc.swell_height = obstructed ? 0.03f : 0;
    lofx_water *water = lofx_water_create(owner, &desc);
    cr_assert_not_null(water);
    add_wall(water, 1, obstructed ? 2 : 1);
    for (uint32_t i = 0; i < 100; i++) {
        lofx_water_drop(water, random_place(i), 0.4f, 0.3f);
        lofx_water_update(water, 0.013f);
    }
    return water;
}

static void expect_same_bits(const lofx_water *a, const lofx_water *b) {
    const size_t points = field_size(&a->field);
    cr_expect_arr_eq(a->field.surface, b->field.surface, points * sizeof(float));
    int count = 0;
    const lofx_command *first = draw(a, make_list(a, fallback_caps), &count);
    const lofx_command *second = draw(b, make_list(b, fallback_caps), &count);
    cr_expect_arr_eq(first[1].as.triangles.uvs, second[1].as.triangles.uvs,
                     points * sizeof(lofx_uv));
    for (int pass = 1; pass <= 2; pass++) {
        cr_expect_arr_eq(first[pass].as.triangles.vertices, second[pass].as.triangles.vertices,
                         points * sizeof(lofx_vertex));
    }
    draw(a, make_list(a, shader_caps), &count);
    draw(b, make_list(b, shader_caps), &count);
    cr_expect_arr_eq(a->assets->slopes, b->assets->slopes, points * sizeof(float));
}

static void stir_in_both(lofx_context *other) {
    expect_same_bits(stirred(ctx, LOFX_WATER_REFLECT, false),
                     stirred(other, LOFX_WATER_REFLECT, false));
    expect_same_bits(stirred(ctx, LOFX_WATER_ABSORB, true),
                     stirred(other, LOFX_WATER_ABSORB, true));
}

Test(drawing, every_instruction_set_gives_the_same_bits) { for_each_simd(stir_in_both); }

Test(drawing, the_stream_holds_the_slopes_that_queries_give) {
    const lofx_water *water = stirred(ctx, LOFX_WATER_REFLECT, false);
    const lofx_water_field *field = &water->field;
    int count = 0;
    const lofx_command *commands = draw(water, make_list(water, shader_caps), &count);
    const float *slopes = commands[1].as.triangles.streams[2].values;
    int steep = 0;
    for (int row = 1; row < field->rows - 1; row++) {
        for (int column = 1; column < field->columns - 1; column++) {
            const lofx_vec3 at = {(float)column * field->cell_x, 0, (float)row * field->cell_z};
            const lofx_vec3 normal = lofx_water_at(water, v3_add(water->origin, at)).normal;
            const int packed = (int)slopes[field_index(field, column, row)];
            const uint8_t bytes[] = {(uint8_t)packed, (uint8_t)(packed / 256)};
            cr_assert_float_eq(bytes[0], f_clamp(128 - 254 * normal.x / normal.y, 0, 255), 0.51);
            cr_assert_float_eq(bytes[1], f_clamp(128 - 254 * normal.z / normal.y, 0, 255), 0.51);
            steep += bytes[0] == 255;
        }
    }
    cr_expect_gt(steep, 0);
}

Test(drawing, sleeping_water_packs_no_slopes) {
    lofx_water *water = make(NULL);
    lofx_draw_list *list = make_list(water, shader_caps);
    int count = 0;
    draw(water, list, &count);
    water->assets->slopes[0] = -1;
    run(water, 1);
    draw(water, list, &count);
    cr_expect_eq(water->assets->slopes[0], -1);
    lofx_water_drop(water, v3(0, 0, 0), 0.5f, 0.1f);
    draw(water, list, &count);
    cr_expect_eq(water->assets->slopes[0], 256 * 128 + 128);
}

Test(drawing, a_small_pond_captures_little_and_one_out_of_sight_nothing) {
    lofx_water_desc desc = lofx_water_defaults();
    desc.width = desc.length = 1;
    const lofx_water *pond = make(&desc);
    for (int path = 0; path < 2; path++) {
        lofx_draw_list *list = make_list(pond, path ? shader_caps : fallback_caps);
        int count = 0;
        const lofx_area needed = draw(pond, list, &count)->as.capture.needed;
        cr_expect(needed.width > 0 && needed.width * needed.height < 320 * 200 / 10);
        static const lofx_vec3 aside[] = {{20, 4, 7}, {1, 4, 20}, {1, 20, 0}};
        for (int i = 0; i < LOFX_COUNT(aside); i++) {
            const lofx_camera camera = lofx_camera_perspective(
                320, 200, &(lofx_look_at){.eye = {1, 4, 7}, .target = aside[i]});
            lofx_draw_list_reset(list);
            lofx_water_draw(pond, &camera, list);
            lofx_draw_list_get_commands(list, &count);
            cr_expect_eq(count, 0);
        }
    }
}

static void find_each_peak(lofx_context *other) {
    float surface[40] = {0};
    const lofx_water_field field = {.columns = 8, .rows = 5, .surface = surface};
    const lofx_water *water = lofx_water_create(other, NULL);
    for (int i = 0; i < LOFX_COUNT(surface); i++) {
        surface[i] = i % 2 ? 3 : -3;
        cr_expect_eq(water->kernels->highest(&field), 3);
        surface[i] = 1;
    }
}

Test(drawing, the_highest_point_is_found_wherever_it_is) { for_each_simd(find_each_peak); }

Test(drawing, the_fallback_is_sound_from_any_eye) {
    const lofx_water *water = stirred(ctx, LOFX_WATER_REFLECT, true);
    lofx_draw_list *list = make_list(water, fallback_caps);
    static const lofx_vec3 eyes[] = {{0, 0.2f, 1}, {-4, 0, -2.5f}, {1, -2, 1}, {900, 1, 0}};
    for (int k = 0; k < LOFX_COUNT(eyes); k++) {
        int count = 0;
        const lofx_triangles *pass = &draw_from(water, eyes[k], list, &count)[1].as.triangles;
        for (int i = 0; i < pass->vertex_count; i++) {
            const lofx_uv uv = pass->uvs[i];
            cr_assert(v3_is_sane(pass->vertices[i].position));
            cr_assert(uv.u >= 0 && uv.u <= 1 && uv.v >= 0 && uv.v <= 1);
        }
    }
}

Test(drawing, a_plain_renderer_gets_plain_triangles) {
    const lofx_water *water = make(NULL);
    int count = 0;
    const lofx_command *commands = draw(water, make_list(water, (lofx_caps){0}), &count);
    cr_assert_eq(count, 3); /* the last is the sun's highlight */
    for (int i = 0; i < count; i++) {
        const lofx_draw_state *state = &commands[i].state;
        cr_expect(commands[i].type == LOFX_COMMAND_TRIANGLES &&
                  commands[i].stage == LOFX_STAGE_WATER);
        cr_expect(!state->shading.program && state->depth == LOFX_DEPTH_OFF);
        cr_expect_eq(state->texture, i == 2 ? water->assets->glint : NULL);
    }
}

Test(drawing, a_rejected_program_gives_the_fallback) {
    const lofx_water *water = make(NULL);
    lofx_draw_list *list = make_list(water, shader_caps);
    int count = 0;
    lofx_program_reject(draw(water, list, &count)[1].state.shading.program);
    cr_expect_null(draw(water, list, &count)[1].state.shading.program);
    cr_expect_eq(count, 4);
}

Test(drawing, other_layers_bad_cameras_and_full_lists_get_no_water) {
    const lofx_water *water = make(NULL);
    lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){0});
    desc.geometry_bytes = 1000;
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    lofx_camera cameras[3];
    cameras[0] = cameras[1] = cameras[2] = lofx_camera_pixels(64, 64);
    cameras[0].layers = ~1U;
    cameras[1].view[0] = NAN;
    for (int i = 0; i < LOFX_COUNT(cameras); i++) {
        lofx_water_draw(water, &cameras[i], list);
    }
    int count = 0;
    lofx_draw_list_get_commands(list, &count);
    cr_expect_eq(count, 0);
    cr_expect_eq(lofx_draw_list_get_dropped(list), 1);
}

Test(drawing, nothing_allocates_after_creation) {
    allocation_counts counts = {0};
    lofx_context *counted = counted_context(&counts);
    lofx_water *water = lofx_water_create(counted, NULL);
    const int made = counts.made;
    int count = 0;
    add_wall(water, 1, 2);
    lofx_water_drop(water, v3(0, 0, 0), 0.5f, 0.1f);
    run(water, 1);
    draw(water, make_list(water, shader_caps), &count);
    draw(water, make_list(water, fallback_caps), &count);
    cr_expect_eq(counts.made, made);
    lofx_context_destroy(counted);
}
