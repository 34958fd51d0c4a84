#include "draw/program.h"
#include "draw/surface.h"

#include <criterion/criterion.h>
#include <limits.h>
#include <string.h>

static lofx_context *ctx;

static void open_context(void) { ctx = lofx_context_create(NULL); }
static void close_context(void) { lofx_context_destroy(ctx); }

TestSuite(resources, .init = open_context, .fini = close_context);

static void expect_message(const char *cause) {
    cr_assert_not_null(strstr(lofx_last_error(ctx), cause), "%s", lofx_last_error(ctx));
}

Test(resources, a_texture_is_premultiplied_and_can_be_copied_straight) {
    const uint8_t pixels[] = {255, 102, 0, 85, 9, 9, 9, 0};
    lofx_texture *texture = lofx_texture_create(ctx, &(lofx_texture_desc){2, 1, pixels});
    const lofx_texture_info *info = lofx_texture_get_info(texture);
    cr_assert_arr_eq(info->pixels, ((uint8_t[]){85, 34, 0, 85, 0, 0, 0, 0}), 8);
    uint8_t straight[8];
    lofx_texture_copy_straight(texture, straight);
    cr_assert_arr_eq(straight, ((uint8_t[]){255, 102, 0, 85, 255, 255, 255, 0}), 8);
    const uint32_t version = info->version;
    cr_assert_eq(lofx_texture_edit(texture), info->pixels);
    cr_assert_gt(info->version, version);
}

Test(resources, a_texture_is_shared_by_key_until_its_last_reference_goes) {
    const lofx_texture_desc desc = {1, 1, .handle = 3, .key = 7};
    lofx_texture *texture = lofx_texture_create(ctx, &desc);
    const uint32_t id = lofx_texture_get_info(texture)->id;
    cr_assert_null(lofx_texture_edit(texture));
    cr_assert_eq(lofx_texture_find(ctx, 7), texture);
    cr_assert_null(lofx_texture_find(ctx, 0));
    lofx_texture_destroy(texture);
    cr_assert_eq(lofx_texture_get_info(texture)->handle, 3);
    lofx_texture_destroy(texture);
    cr_assert_null(lofx_texture_find(ctx, 7));
    cr_assert_neq(lofx_texture_get_info(lofx_texture_create(ctx, &desc))->id, id);
}

Test(resources, bad_descriptions_are_refused_with_the_cause) {
    cr_assert_null(lofx_texture_create(ctx, &(lofx_texture_desc){1, 1}));
    expect_message("either pixels or a handle");
    cr_assert_null(lofx_texture_create(ctx, &(lofx_texture_desc){1, 8193, .handle = 1}));
    expect_message("1x8193");
    cr_assert_null(lofx_mesh_create(ctx, SIZE_MAX, 3));
    cr_assert_null(lofx_mesh_create(ctx, 16, -1));
    expect_message("indices");
    cr_assert_null(lofx_program_create(ctx, &(lofx_program_desc){.name = "x", .vertex = ""}));
    expect_message("both its shaders");
    cr_assert_null(lofx_program_create(ctx, &(lofx_program_desc){"x", "", "", "", {{"u_odd", 5}}}));
    expect_message("u_odd");
}

static void expect_uv(const lofx_texture *surface, float x, float y, float u, float v) {
    const lofx_uv uv = uv_at(lofx_surface_map(surface), x, y);
    cr_assert(uv.u == u && uv.v == v, "%g %g", uv.u, uv.v);
}

Test(resources, a_surface_hides_its_padding_and_its_way_up) {
    lofx_texture *surface = lofx_surface_create(ctx);
    const lofx_texture_info *info = lofx_texture_get_info(surface);
    const lofx_caps padded = {.max_texture_size = 512, .bottom_up = true};
    lofx_surface_resize(surface, (lofx_caps){.npot = true, .max_texture_size = 512}, 321, 241);
    expect_uv(surface, 0, 0, 0, 0);
    expect_uv(surface, 2, 1, 1, 1);
    lofx_surface_resize(surface, padded, 321, 241);
    cr_assert(info->width == 512 && info->height == 256);
    expect_uv(surface, 0, 0, 1 / 512.0f, 242 / 256.0f);
    expect_uv(surface, 1, 1, 322 / 512.0f, 1 / 256.0f);

    const uint32_t version = info->version;
    lofx_surface_resize(surface, padded, 512, 255);
    cr_assert_eq(info->version, version, "the same storage serves");
    expect_uv(surface, 1, 1, 1, 0);
    cr_assert_eq(lofx_surface_resize(surface, padded, 0, 1), LOFX_ERROR_INVALID);
    cr_assert_eq(lofx_surface_resize(surface, padded, INT_MAX, 1), LOFX_ERROR_UNSUPPORTED);
    expect_message("largest texture, 512x512");
    cr_assert_eq(info->picture.width, 512);
}

Test(resources, a_texture_and_a_program_may_have_the_same_key) {
    static const lofx_program_desc shared = {.name = "shared", .vertex = "", .fragment = ""};
    static const uint8_t white[] = {255, 255, 255, 255};
    const uint64_t key = (uintptr_t)&shared;
    const lofx_program *program = lofx_program_share(ctx, &shared);
    cr_expect_null(lofx_texture_find(ctx, key));
    const lofx_texture *texture = lofx_texture_create(
        ctx, &(lofx_texture_desc){.width = 1, .height = 1, .pixels = white, .key = key});
    cr_expect_eq(lofx_texture_find(ctx, key), texture);
    cr_expect_eq(lofx_program_share(ctx, &shared), program);
}
