/* A game's own effects, through the public headers alone. */
#include "maths.h"
#include "rig.h"
#include "support/counted_context.h"

#include <string.h>

enum { WIDTH = 96, HEIGHT = 60 };

static lofx_vec2 mirror(const lofx_custom_params *params, lofx_vec2 p) {
    return (lofx_vec2){p.x * (1 - 2 * params->a[0]), p.y};
}

static const lofx_custom_desc mirror_effect = {
    .name = "mirror",
    .warp = mirror,
    .warp_glsl = "vec2 mirror(vec2 p, float channel, vec4 a, vec4 b) {"
                 "    return vec2(p.x * (1.0 - 2.0 * a.x), p.y); }"};

static const lofx_custom_desc negative_effect = {
    .name = "negative",
    .color_glsl = "vec3 negative(vec3 color, vec2 p, vec4 a, vec4 b) {"
                  "    return mix(color, 1.0 - color, a.x); }"};

static void draw_mirrored(const lofx_custom_params *params, const lofx_post_frame *frame,
                          lofx_draw_list *list) {
    (void)params;
    static const uint16_t indices[] = {0, 1, 2, 1, 3, 2};
    lofx_vertex *vertices = lofx_draw_list_reserve(list, 4 * sizeof *vertices);
    lofx_uv *uvs = lofx_draw_list_reserve(list, 4 * sizeof *uvs);
    for (int i = 0; i < 4; i++) {
        const float x = (float)(i % 2);
        const float y = (float)(i >= 2);
        vertices[i] = (lofx_vertex){{2 * x - 1, 1 - 2 * y, 0}, {255, 255, 255, 255}};
        uvs[i] = (lofx_uv){frame->origin.u + frame->scale.u * (1 - x),
                           frame->origin.v + frame->scale.v * y};
    }
    lofx_draw_list_add(list, &(lofx_command){.stage = LOFX_STAGE_POST,
                                             .state = {.transform = {[0] = 1, [5] = 1, [15] = 1},
                                                       .texture = frame->texture},
                                             .as.triangles = {vertices, uvs, indices, 4, 6}});
    ++*(int *)frame->user;
}

static void expect_mirrored(const picture *input, bool negative) {
    picture expected = picture_create(WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
        const uint8_t value = picture_at(input, WIDTH - 1 - i / 3 % WIDTH, i / 3 / WIDTH)[i % 3];
        expected.pixels[i] = negative ? 255 - value : value;
    }
    picture actual = rig_filter(input);
    cr_expect_leq(largest_difference(&actual, &expected, all_of(input)), 2, "%s", rig_name());
    picture_destroy(&actual);
    picture_destroy(&expected);
}

TestEachProfile(custom, a_warp_with_or_without_glsl_and_a_whole_pass) {
    int calls = 0;
    const lofx_custom_desc effects[] = {
        mirror_effect,
        {.name = "mirror", .warp = mirror},
        {.name = "mirror", .draw = draw_mirrored, .reads_picture = true, .user = &calls}};
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    picture input = detailed_picture(WIDTH, HEIGHT);
    EACH_PATH {
        calls = 0;
        for (int i = 0; i < COUNT_OF(effects); i++) {
            cr_assert(lofx_custom_add(rig_new_chain(), &effects[i]));
            expect_mirrored(&input, false);
            cr_assert(lofx_custom_add(rig.chain, &effects[i]) &&
                      lofx_custom_add(rig.chain, &effects[i]));
            expect_mirrored(&input, false);
            cr_expect_eq(lofx_chain_get_stats(rig.chain).captures, effects[i].warp ? 1 : 3);
        }
        cr_expect_eq(calls, 4);
    }
    picture_destroy(&input);
    rig_close();
}

TestEachShaderProfile(custom, colours_fuse_until_the_shader_is_full) {
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    picture input = detailed_picture(WIDTH, HEIGHT);
    lofx_custom_add(rig_new_chain(), &mirror_effect);
    lofx_custom_params *first = lofx_custom_add(rig.chain, &negative_effect);
    const lofx_camera camera = lofx_camera_pixels(WIDTH, HEIGHT);
    cr_expect_eq(lofx_chain_draw(rig.chain, &camera, rig.list), LOFX_ERROR_UNSUPPORTED);
    cr_expect_not_null(strstr(lofx_last_error(rig.ctx), "negative has no `draw`"));
    cr_assert(rig_next_path());
    for (int count = 1; count <= 3; count++) {
        expect_mirrored(&input, count % 2);
        cr_expect_eq(lofx_chain_get_stats(rig.chain).draw_calls, count < 3 ? 1 : 2);
        lofx_custom_add(rig.chain, &negative_effect);
    }
    first->a[0] = 0;
    expect_mirrored(&input, true);
    picture_destroy(&input);
    rig_close();
}

Test(custom, a_description_that_cannot_work_is_refused) {
    const lofx_custom_desc faults[] = {
        {.warp = mirror},
        {.name = "two words", .warp = mirror},
        {.name = "1st", .warp = mirror},
        {.name = "nothing"},
        {.name = "both", .warp = mirror, .draw = draw_mirrored},
        {.name = "no_fallback", .warp_glsl = "", .draw = draw_mirrored},
        {.name = "long", .color_glsl = "", .instructions = 41}};
    lofx_context *ctx = lofx_context_create(NULL);
    lofx_chain *chain = lofx_chain_create(ctx);
    for (int i = 0; i < COUNT_OF(faults); i++) {
        cr_expect_null(lofx_custom_add(chain, &faults[i]), "%d", i);
        cr_expect_not_null(strstr(lofx_last_error(ctx), "a custom post-effect needs"));
    }
    lofx_context_destroy(ctx);
}

static bool make_a_chain(lofx_context *context) {
    lofx_chain *made = lofx_chain_create(context);
    const bool whole =
        made && lofx_custom_add(made, &mirror_effect) && lofx_custom_add(made, &negative_effect);
    lofx_chain_destroy(made);
    return whole;
}

Test(custom, survives_each_refused_allocation) { fail_each_allocation(make_a_chain); }
