#include "draw/batch.h"
#include "draw/surface.h"
#include "support/counted_context.h"

#include <criterion/criterion.h>
#include <string.h>

static lofx_context *ctx;

static void open_context(void) { ctx = lofx_context_create(NULL); }
static void close_context(void) { lofx_context_destroy(ctx); }

TestSuite(list, .init = open_context, .fini = close_context);
TestSuite(batch, .init = open_context, .fini = close_context);

static lofx_draw_list *list_of(int quads, int commands, size_t bytes) {
    return lofx_draw_list_create(ctx,
                                 &(lofx_draw_list_desc){{.shaders = true}, quads, commands, bytes});
}

static int command_count(const lofx_draw_list *list) {
    int count = 0;
    lofx_draw_list_get_commands(list, &count);
    return count;
}

static const lofx_command *command_at(const lofx_draw_list *list, int index) {
    int count = 0;
    return lofx_draw_list_get_commands(list, &count) + index;
}

Test(list, drops_and_counts_what_does_not_fit) {
    lofx_draw_list *list = list_of(0, 1, 100);
    const lofx_command command = {.stage = LOFX_STAGE_POST};
    cr_assert(lofx_draw_list_add(list, &command));
    cr_assert_not(lofx_draw_list_add(list, &command));
    cr_assert_not_null(lofx_draw_list_reserve(list, 1));
    cr_assert_eq((uintptr_t)lofx_draw_list_reserve(list, 68) % 32, 0);
    cr_assert_null(lofx_draw_list_reserve(list, 1));
    cr_assert_null(lofx_draw_list_reserve(list, SIZE_MAX));
    cr_assert_eq(lofx_draw_list_get_dropped(list), 3);
    lofx_draw_list_reset(list);
    cr_assert_eq(command_count(list) + lofx_draw_list_get_dropped(list), 0);
    cr_assert_not_null(lofx_draw_list_reserve(list, 100));
}

Test(list, refuses_limits_out_of_range) {
    cr_assert_null(list_of(-1, 1, 0));
    cr_assert_null(list_of(1, 0, 0));
    cr_assert_null(list_of(1 << 30, 1, 0));
    cr_assert_not_null(strstr(lofx_last_error(ctx), "max_quads"));
}

static bool create_each_thing(lofx_context *counted) {
    const lofx_draw_list_desc desc = {{.shaders = true}, 10, 10, 10};
    const lofx_texture_desc pixel = {1, 1, (const uint8_t[4]){0}};
    lofx_draw_list *list = lofx_draw_list_create(counted, &desc);
    lofx_texture *texture = lofx_texture_create(counted, &pixel);
    lofx_texture *surface = lofx_surface_create(counted);
    lofx_mesh *mesh = lofx_mesh_create(counted, 10, 3);
    lofx_program *program = lofx_program_create(counted, &(lofx_program_desc){"", "", "", ""});
    const bool made = list && texture && surface && mesh && program;
    lofx_program_destroy(program);
    lofx_mesh_destroy(mesh);
    lofx_texture_destroy(surface);
    lofx_texture_destroy(texture);
    lofx_draw_list_destroy(list);
    return made;
}

Test(list, and_each_resource_survive_each_refused_allocation) {
    fail_each_allocation(create_each_thing);
}

static const lofx_draw_state plain;
static const lofx_region whole = {{0, 0, 65535, 65535}};

Test(batch, joins_until_the_state_changes_or_the_indices_run_out) {
    lofx_draw_list *list = list_of(20000, 8, 0);
    const lofx_draw_state added = {.blend = LOFX_BLEND_ADDITIVE};
    lofx_batch_quads(list, &plain, 10, &whole);
    lofx_batch_quads(list, &plain, 20, &whole);
    lofx_batch_quads(list, &added, LOFX_MAX_COMMAND_QUADS, &whole);
    lofx_batch_quads(list, &added, 1, &whole);
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR});
    lofx_batch_quads(list, &added, 1, &whole);
    cr_assert_eq(command_count(list), 5);
    cr_assert_eq(command_at(list, 0)->as.triangles.index_count, 30 * 6);
    const lofx_triangles *full = &command_at(list, 1)->as.triangles;
    cr_assert_eq(full->vertex_count, 65536);
    cr_assert_eq(full->indices[full->index_count - 1], 65535);
}

Test(batch, gives_a_short_span_when_full) {
    lofx_draw_list *list = list_of(10, 2, 0);
    cr_assert_eq(lofx_batch_sprites(list, &plain, 4, NULL).count, 4);
    cr_assert_eq(lofx_batch_quads(list, &plain, 2, NULL).count, 2);
    cr_assert_eq(lofx_batch_sprites(list, &plain, 3, NULL).count, 0);
    cr_assert_eq(lofx_batch_quads(list, &plain, 9, NULL).count, 4);
    cr_assert_eq(lofx_draw_list_get_dropped(list), 8);
}

Test(batch, keeps_one_form_only_while_all_agree) {
    lofx_draw_list *list = list_of(10, 2, 0);
    const lofx_sprite_form forms[] = {{.right = {1}}, {.right = {2}}};
    lofx_batch_sprites(list, &plain, 2, &forms[0]);
    lofx_batch_sprites(list, &plain, 1, &forms[0]);
    const lofx_sprites *sprites = &command_at(list, 0)->as.sprites;
    cr_assert(sprites->one_form);
    lofx_batch_sprites(list, &plain, 2, &forms[1]);
    cr_assert(!sprites->one_form && sprites->count == 5);
    for (int i = 0; i < 5; i++) {
        cr_assert_eq(sprites->forms[i].right[0], i < 3 ? 1 : 2);
    }
}

static int next_below(uint32_t *seed, int limit) {
    *seed = *seed * 1664525 + 1013904223;
    return (int)((*seed >> 8) % (uint32_t)limit);
}

/* Fills the list with spans of random lengths, and notes the right edge of each quad's region. */
static int batch_at_random(lofx_draw_list *list, uint32_t *seed, float *expected) {
    int total = 0;
    for (int spans = next_below(seed, 6) + 1; spans > 0; spans--) {
        const int kind = next_below(seed, 4);
        const lofx_region region = {{0, 0, kind == 1 ? 0 : 65535, 65535}};
        const lofx_quad_span span =
            lofx_batch_quads(list, &plain, next_below(seed, 300) + 1, kind ? &region : NULL);
        for (int i = 0; span.uvs && i < (span.count + LOFX_BATCH_SLACK) * 4; i++) {
            span.uvs[i].u = 0.5f;
        }
        for (int i = 0; i < span.count; i++) {
            expected[total++] = kind ? (float)(kind != 1) : 0.5f;
        }
    }
    return total;
}

Test(batch, texture_coordinates_kept_from_earlier_frames_are_never_stale) {
    enum { QUADS = 1000 };
    lofx_draw_list *list = list_of(QUADS, 8, 0);
    uint32_t seed = 1;
    int stale = 0;
    for (int frame = 0; frame < 5000; frame++) {
        float expected[QUADS];
        lofx_draw_list_reset(list);
        const int count = batch_at_random(list, &seed, expected);
        for (int i = 0; i < count; i++) {
            stale += command_at(list, 0)->as.triangles.uvs[i * 4 + 1].u != expected[i];
        }
    }
    cr_assert_eq(stale, 0);
}
