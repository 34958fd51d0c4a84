/* The ring, trails and fading, read from the fallback's quads. */
#include "support/counted_context.h"
#include "support/effects.h"

#include <criterion/criterion.h>
#include <lofx/lofx.h>
#include <math.h>
#include <string.h>

enum { CAPACITY = 64 };

static allocation_counts counts;
static lofx_context *ctx;
static lofx_draw_list *list;
static lofx_marks_desc desc;
static lofx_marks *marks;
static lofx_mark mark;
static lofx_vertex quads[CAPACITY][4];
static lofx_uv uvs[CAPACITY][4];

static void set_up(void) {
    ctx = counted_context(&counts);
    list = default_list(ctx, (lofx_caps){0});
    desc = lofx_marks_defaults();
    desc.capacity = CAPACITY;
    marks = lofx_marks_create(ctx, &desc);
    mark = lofx_mark_defaults();
    mark.color = (lofx_color){1, 0, 0, 1};
}

static void tear_down(void) { lofx_context_destroy(ctx); }

TestSuite(marks, .init = set_up, .fini = tear_down);

/* Gathers the quads in the order drawn, and counts them. */
static int draw(void) {
    const lofx_camera camera = lofx_camera_defaults(64, 64);
    int commands = 0;
    int count = 0;
    lofx_draw_list_reset(list);
    lofx_marks_draw(marks, &camera, list);
    for (const lofx_command *c = lofx_draw_list_get_commands(list, &commands); commands--; c++) {
        const size_t corners = (size_t)c->as.triangles.vertex_count;
        cr_assert_eq(c->state.depth, LOFX_DEPTH_OFF, "this renderer has no depth");
        memcpy(&quads[count], c->as.triangles.vertices, corners * sizeof(lofx_vertex));
        memcpy(&uvs[count], c->as.triangles.uvs, corners * sizeof(lofx_uv));
        count += (int)corners / 4;
    }
    return count;
}

static void expect_at(lofx_vertex vertex, float x, float y, float z) {
    const lofx_vec3 p = vertex.position;
    cr_expect_lt(fabsf(p.x - x) + fabsf(p.y - y) + fabsf(p.z - z), 1e-4f, "at %g %g %g", p.x, p.y,
                 p.z);
}

Test(marks, lie_in_the_ground_whichever_way_is_up) {
    mark = (lofx_mark){{1, 2, 3}, {0, 0, 5}, {0, 1, 9}, 2, 4, mark.color, LOFX_MARK_FOOTPRINT};
    cr_assert(lofx_marks_add(marks, &mark));
    mark.width = -2;
    cr_assert(lofx_marks_add(marks, &mark));
    cr_assert_eq(draw(), 2);
    expect_at(quads[0][0], 0, 0, 3);
    expect_at(quads[0][2], 2, 4, 3);
    expect_at(quads[1][0], 2, 0, 3);
    cr_expect(uvs[0][0].u == 0.25f && uvs[0][0].v == 1 && uvs[0][2].u == 0.5f && uvs[0][2].v == 0);
}

Test(marks, stay_then_fade_then_go_at_any_hour) {
    for (int hour = 0; hour < 48; hour++) {
        lofx_marks_add(marks, &mark);
        for (int second = 0; second < 20; second++) {
            cr_assert_eq(draw(), 1);
            cr_assert_float_eq(quads[0][0].color.a, 25.5 * fmin(20 - second, 10), 0.6);
            cr_assert_eq(quads[0][0].color.r, quads[0][0].color.a, "premultiplied");
            lofx_marks_update(marks, 1);
        }
        cr_assert_eq(draw(), 0);
        lofx_marks_update(marks, 3580);
    }
}

Test(marks, replace_the_oldest_which_has_faded_first) {
    const int allocations = counts.made;
    for (int i = 0; i < 1000; i++) {
        mark.position.y = (float)i;
        lofx_marks_add(marks, &mark);
    }
    cr_assert_eq(draw(), CAPACITY);
    for (int i = 0; i < CAPACITY; i++) {
        cr_expect_eq(quads[i][0].position.y, (float)(1000 - CAPACITY + i));
        cr_expect_float_eq(quads[i][0].color.a, 255 * fmin((i + 1) / 8.0, 1), 0.6);
    }
    cr_expect_eq(counts.made, allocations);
    lofx_marks_clear(marks);
    cr_expect_eq(lofx_marks_get_count(marks) + draw(), 0);
}

Test(marks, paint_has_straight_alpha_where_the_renderer_needs_it) {
    desc.blend = LOFX_MARKS_PAINT;
    marks = lofx_marks_create(ctx, &desc);
    lofx_marks_add(marks, &mark);
    lofx_marks_update(marks, 16);
    cr_assert_eq(draw(), 1);
    cr_expect_arr_eq(&quads[0][0].color, ((uint8_t[]){255, 0, 0, 102}), 4);
}

Test(marks, trails_are_the_same_at_any_frame_rate) {
    for (int frames = 1; frames <= 256; frames *= 4) {
        lofx_trail trail = {0};
        lofx_marks_clear(marks);
        for (int i = 0; i <= frames; i++) {
            mark.position.x = 5.25f * (float)i / (float)frames;
            cr_assert(lofx_marks_extend(marks, &trail, &mark));
        }
        cr_assert_eq(draw(), 11);
        for (int i = 0; i < 11; i++) {
            expect_at(quads[i][0], 0.5f * (float)i, 0, -0.125f);
        }
        expect_at(quads[10][2], 5.25f, 0, 0.125f);
        cr_expect_float_eq(uvs[10][2].v, 0.5f, 1e-4, "the tread is not squeezed");
    }
}

Test(marks, trails_share_their_edges_round_a_bend) {
    lofx_trail trail = {0};
    for (int i = 0; i < 100; i++) {
        mark.position = (lofx_vec3){3 * cosf((float)i / 20), 0, 3 * sinf((float)i / 20)};
        lofx_marks_extend(marks, &trail, &mark);
    }
    const int count = draw();
    cr_assert_eq(count, 30);
    for (int i = 1; i < count; i++) {
        cr_expect_arr_eq(&quads[i][0], &quads[i - 1][3], sizeof(lofx_vertex));
        cr_expect_arr_eq(&quads[i][1], &quads[i - 1][2], sizeof(lofx_vertex));
    }
}

Test(marks, trails_break_at_a_jump_and_spare_newer_marks) {
    lofx_trail trail = {0};
    const float stops[] = {0, 0.3f, 500, 500.3f};
    for (int i = 0; i < 4; i++) {
        mark.position.x = stops[i];
        lofx_marks_extend(marks, &trail, &mark);
    }
    cr_assert_eq(draw(), 2);
    expect_at(quads[1][0], 500, 0, -0.125f);

    /* The trail's unfinished piece loses its place, and must not write over the new owner. */
    lofx_mark other = lofx_mark_defaults();
    for (int i = 0; i < CAPACITY; i++) {
        lofx_marks_add(marks, &other);
    }
    mark.position.x = 500.4f;
    lofx_marks_extend(marks, &trail, &mark);
    cr_assert_eq(draw(), CAPACITY);
    for (int i = 0; i < CAPACITY; i++) {
        cr_expect_eq(quads[i][0].position.x > 1, i == CAPACITY - 1);
    }
}

Test(marks, a_parked_wheel_lets_its_trail_fade) {
    lofx_trail trail = {0};
    lofx_marks_extend(marks, &trail, &mark);
    mark.position.x = 1.3f;
    for (int second = 0; second < 21; second++) {
        lofx_marks_extend(marks, &trail, &mark);
        lofx_marks_update(marks, 1);
    }
    cr_expect_eq(lofx_marks_get_count(marks), 0);
}

Test(marks, ignore_numbers_that_are_not_finite) {
    lofx_marks_add(marks, &mark);
    lofx_mark bad[8] = {mark, mark, mark, mark, mark, mark, mark, mark};
    bad[0].position.x = NAN;
    bad[1].position.z = 1e30f;
    bad[2].normal.y = 0;
    bad[3].forward.x = INFINITY;
    bad[4].width = NAN;
    bad[5].length = 0;
    bad[6].color.a = NAN;
    bad[7].shape = 4;
    for (int i = 0; i < 8; i++) {
        lofx_trail trail = {.down = true};
        cr_expect_not(lofx_marks_add(marks, &bad[i]));
        cr_expect_not(lofx_marks_extend(marks, &trail, &bad[i]) || trail.down);
    }
    lofx_marks_update(marks, NAN);
    lofx_marks_update(marks, INFINITY);
    lofx_marks_update(marks, -5);
    cr_assert_eq(draw(), 1);
    cr_expect_eq(quads[0][0].color.a, 255);
}

Test(marks, refuse_bad_descriptions_by_name) {
    expect_change_refused(lofx_marks, ctx, desc, lifetime = NAN, "marks.lifetime");
    expect_change_refused(lofx_marks, ctx, desc, capacity = LOFX_MAX_COMMAND_QUADS + 1,
                          "marks.capacity");
}

static bool create_and_destroy(lofx_context *scarce) {
    lofx_marks *some = lofx_marks_create(scarce, NULL);
    const bool made = some != NULL;
    lofx_marks_destroy(some);
    return made;
}

Test(marks, survive_each_failed_allocation) { fail_each_allocation(create_and_destroy); }

/* From the bottom of the newest mark's shape to its top, in lengths. */
static void expect_top(float x, float y, float z) {
    cr_assert(lofx_marks_add(marks, &mark));
    const lofx_vertex *quad = quads[draw() - 1];
    cr_assert_float_eq((quad[3].position.x - quad[0].position.x) / mark.length, x, 1e-5);
    cr_assert_float_eq((quad[3].position.y - quad[0].position.y) / mark.length, y, 1e-5);
    cr_assert_float_eq((quad[3].position.z - quad[0].position.z) / mark.length, z, 1e-5);
}

Test(marks, stand_upright_on_every_wall_unless_they_are_given_a_direction) {
    expect_top(0, 0, -1);
    for (int i = 0; i < 16; i++) {
        mark.normal = (lofx_vec3){sinf((float)i * 0.3926991f), 0, cosf((float)i * 0.3926991f)};
        expect_top(0, 1, 0);
    }
    mark.forward = (lofx_vec3){0, 0, -1};
    mark.normal = (lofx_vec3){0, 0, -1};
    expect_top(0, 1, 0);
    mark.normal = (lofx_vec3){1, 0, 0};
    expect_top(0, 0, -1);
}
