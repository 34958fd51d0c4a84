/* Triangles cut into tiles, for a renderer that cannot repeat a texture. */
#include "draw/repeat.h"

#include <criterion/criterion.h>
#include <math.h>

static lofx_context *ctx;
static lofx_draw_list *list;

static void set_up(void) {
    ctx = lofx_context_create(NULL);
    lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){0});
    desc.geometry_bytes = 8 << 20;
    list = lofx_draw_list_create(ctx, &desc);
}

static void tear_down(void) { lofx_context_destroy(ctx); }

TestSuite(repeat, .init = set_up, .fini = tear_down);

/* `copies` of one triangle, whose positions are its texture coordinates. */
static bool add(lofx_uv a, lofx_uv b, lofx_uv c, int copies) {
    static uint16_t indices[3 * 16];
    for (int i = 0; i < 3 * copies; i++) {
        indices[i] = (uint16_t)(i % 3);
    }
    const lofx_command command = {
        .as.triangles = {.vertices = (lofx_vertex[]){{.position = {a.u, a.v, 0}},
                                                     {.position = {b.u, b.v, 0}},
                                                     {.position = {c.u, c.v, 0}}},
                         .uvs = (lofx_uv[]){a, b, c},
                         .indices = indices,
                         .vertex_count = 3,
                         .index_count = 3 * copies}};
    lofx_draw_list_reset(list);
    const bool added = lofx_draw_list_add_repeating(list, &command);
    cr_expect_leq((int64_t)lofx_draw_list_get_stats(list, 8, 8).bytes,
                  lofx_repeat_bytes(&command.as.triangles));
    return added;
}

/* Also checks that each piece lies in one tile, and shows that tile. */
static double area_drawn(int *command_count) {
    const lofx_command *commands = lofx_draw_list_get_commands(list, command_count);
    double area = 0;
    int strays = 0;
    for (const lofx_command *command = commands; command < commands + *command_count; command++) {
        const lofx_triangles *pieces = &command->as.triangles;
        cr_assert(!command->state.repeat && pieces->vertex_count <= 65536);
        for (const uint16_t *at = pieces->indices; at < pieces->indices + pieces->index_count;
             at += 3) {
            const lofx_vec3 a = pieces->vertices[at[0]].position;
            const lofx_vec3 b = pieces->vertices[at[1]].position;
            const lofx_vec3 c = pieces->vertices[at[2]].position;
            area += ((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
            for (int i = 0; i < 3; i++) {
                const lofx_uv uv = pieces->uvs[at[i]];
                const lofx_vec3 p = pieces->vertices[at[i]].position;
                strays += uv.u < 0 || uv.u > 1 || uv.v < 0 || uv.v > 1 ||
                          fabsf(p.x - uv.u - roundf(a.x - pieces->uvs[at[0]].u)) > 1e-3f ||
                          fabsf(p.y - uv.v - roundf(a.y - pieces->uvs[at[0]].v)) > 1e-3f;
            }
        }
    }
    cr_expect_eq(strays, 0);
    return area;
}

Test(repeat, the_pieces_cover_the_triangle_and_keep_its_winding) {
    int commands = 0;
    cr_assert(add((lofx_uv){-2.3f, -1}, (lofx_uv){4.7f, 0.5f}, (lofx_uv){1, 5.25f}, 1));
    cr_expect_float_eq(area_drawn(&commands), (7 * 6.25 - 3.3 * 1.5) / 2, 1e-4);
    cr_assert(add((lofx_uv){3, 3}, (lofx_uv){3, 4}, (lofx_uv){4, 3}, 1));
    cr_expect_float_eq(area_drawn(&commands), -0.5, 1e-6);
    cr_expect_eq(commands, 1);
}

Test(repeat, many_tiles_take_several_commands) {
    int commands = 0;
    cr_assert(add((lofx_uv){0, 0}, (lofx_uv){60, 0}, (lofx_uv){0, 60}, 16));
    cr_expect_float_eq(area_drawn(&commands), 16 * 1800, 0.1);
    cr_expect_gt(commands, 1);
}

Test(repeat, a_triangle_over_too_many_tiles_is_dropped_and_counted) {
    const float far[] = {100, 1e30f, INFINITY};
    for (int i = 0; i < 3; i++) {
        cr_expect_not(add((lofx_uv){0, 0}, (lofx_uv){far[i], 0}, (lofx_uv){0, -far[i]}, 2));
        cr_expect_eq(lofx_draw_list_get_dropped(list), 2);
    }
}
