#include "draw/batch.h"
#include "rig.h"
#include "spy.h"

#include <string.h>

static void add_sprite_pair(bool one_form, bool expanded, lofx_texture *texture) {
    static const lofx_sprite sprites[] = {{{20, 20, 0}, 14, {255, 255, 255, 255}},
                                          {{-60, 30, 0}, 100, {0, 90, 120, 128}}};
    static const lofx_sprite_form forms[] = {
        {{32767, 0, 0}, {0, -32767, 0}, {0, 0, 32768, 65535}},
        {{30000, 9000, 0}, {4500, -15000, 0}, {16384, 8192, 65535, 49152}}};
    const lofx_sprites pair = {sprites, forms, 2, one_form};
    lofx_draw_list_reset(rig.list);
    lofx_command command = quad(WHOLE, 0, WHITE);
    command.state.texture = texture;
    command.state.blend = LOFX_BLEND_PREMULTIPLIED;
    if (expanded) {
        lofx_vertex *vertices = lofx_draw_list_reserve(rig.list, 8 * sizeof *vertices);
        lofx_uv *uvs = lofx_draw_list_reserve(rig.list, 8 * sizeof *uvs);
        uint16_t *indices = lofx_draw_list_reserve(rig.list, 12 * sizeof *indices);
        lofx_sprites_expand(&pair, vertices, uvs);
        lofx_quad_indices(2, indices);
        command.as.triangles = (lofx_triangles){vertices, uvs, indices, 8, 12};
    } else {
        command.type = LOFX_COMMAND_SPRITES;
        command.as.sprites = pair;
    }
    add(clearing(BLACK));
    add(command);
}

/* The second sprite is 200 pixels wide, and its centre is outside the picture. */
static void compare_with_quads(void) {
    static uint8_t expected[PICTURE_BYTES];
    lofx_texture *texture = pattern_texture(4, 4);
    for (int one_form = 0; one_form < 2; one_form++) {
        add_sprite_pair(one_form, true, texture);
        rig_render();
        memcpy(expected, rig.picture, sizeof expected);
        add_sprite_pair(one_form, false, texture);
        rig_render();
        expect_picture(expected, 2);
        cr_assert_gt(pixel_at(20, 20).r, 10);
        cr_assert_gt(pixel_at(1, 50).g, 10);
    }
}

TEST_WITH_SHADERS(sprites, match_their_quads_with_and_without_instancing) {
    compare_with_quads();
    spy.hidden[0] = "Divisor";
    cr_assert(rig_restart(rig.setup.profile, rig.setup.path));
    cr_assert_not(lofx_gl_get_info(rig.gl)->instancing);
    compare_with_quads();
}

/* One pixel of `color`, the way that particles are written on this path. */
static void batch_dot(const lofx_draw_state *state, int x, int y, lofx_rgba8 color) {
    const lofx_sprite sprite = {{(float)x + 0.5f, (float)y + 0.5f, 0}, 0.5f, color};
    const lofx_sprite_form form = {{32767, 0, 0}, {0, -32767, 0}, {0, 0, 65535, 65535}};
    if (rig.caps.shaders) {
        const lofx_sprite_span span = lofx_batch_sprites(rig.list, state, 1, NULL);
        *span.sprites = sprite;
        *span.forms = form;
    } else {
        const lofx_quad_span span = lofx_batch_quads(rig.list, state, 1, NULL);
        lofx_sprites_expand(&(lofx_sprites){&sprite, &form, 1, true}, span.vertices, span.uvs);
    }
}

TEST_EVERYWHERE(sprites, a_hundred_thousand_draw_in_few_calls) {
    enum { ROUNDS = 21, COUNT = ROUNDS * WIDTH * HEIGHT, COMMANDS = 7 };
    lofx_draw_list_desc desc = lofx_draw_list_defaults(rig.caps);
    desc.max_quads = COUNT;
    rig.list = lofx_draw_list_create(rig.ctx, &desc);
    lofx_draw_state state = quad(WHOLE, 0, WHITE).state;
    state.blend = LOFX_BLEND_ADDITIVE;
    state.texture = texture_of(1, 1, &(lofx_rgba8){255, 255, 255, 255});
    add(clearing(BLACK));
    for (int i = 0; i < COUNT; i++) {
        batch_dot(&state, i % WIDTH, i / WIDTH % HEIGHT, rgb(10, 5, 0));
    }
    spy.buffer_uploads = 0;
    rig_render();
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        expect_pixel(i % WIDTH, i / WIDTH, rgb(10 * ROUNDS, 5 * ROUNDS, 0), 0);
    }
    const lofx_gl_info *info = lofx_gl_get_info(rig.gl);
    const int uploads = rig.caps.shaders && !info->instancing ? 2 * COMMANDS : 2;
    cr_assert_eq(spy.draws, COMMANDS);
    cr_assert_eq(spy.buffer_uploads, info->vertex_buffers ? uploads : 0);
}

/* One pixel that shows texel `texel` of a texture two wide. */
static void batch_texel(const lofx_draw_state *state, int x, int y, int texel) {
    const uint16_t u = texel ? 49152 : 16384;
    const lofx_sprite sprite = {{(float)x + 0.5f, (float)y + 0.5f, 0}, 0.5f, WHITE};
    const lofx_sprite_form form = {{32767, 0, 0}, {0, -32767, 0}, {u, 0, u, 65535}};
    if (rig.caps.shaders) {
        *lofx_batch_sprites(rig.list, state, 1, &form).sprites = sprite;
    } else {
        const lofx_quad_span span = lofx_batch_quads(rig.list, state, 1, NULL);
        lofx_sprites_expand(&(lofx_sprites){&sprite, &form, 1, true}, span.vertices, span.uvs);
    }
}

/* Rows of one texel, but for the last pixel, in a command each. Returns the uploads made. */
static int draw_rows(int rows, int texel, int last_texel) {
    const lofx_rgba8 texels[] = {RED, GREEN};
    lofx_draw_list_reset(rig.list);
    lofx_draw_state state = quad(WHOLE, 0, WHITE).state;
    state.texture = texture_of(2, 1, texels);
    add(clearing(BLACK));
    for (int i = 0; i < rows * WIDTH; i++) {
        state.blend = i / WIDTH % 2 ? LOFX_BLEND_ADDITIVE : LOFX_BLEND_NONE;
        batch_texel(&state, i % WIDTH, i / WIDTH, i == rows * WIDTH - 1 ? last_texel : texel);
    }
    spy.buffer_uploads = spy.pointers = spy.matrices = 0;
    rig_render();
    for (int i = 0; i < rows * WIDTH; i++) {
        expect_pixel(i % WIDTH, i / WIDTH, texels[i == rows * WIDTH - 1 ? last_texel : texel], 1);
    }
    expect_pixel(0, rows, BLACK, 0);
    return spy.buffer_uploads;
}

TEST_EVERYWHERE(sprites, texture_coordinates_follow_the_list_from_frame_to_frame) {
    static const struct {
        int rows, texel, last_texel;
    } frames[] = {{4, 0, 0}, {2, 0, 0}, {9, 0, 0}, {9, 0, 1}, {9, 0, 0}, {3, 1, 1}, {4, 1, 1}};
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
        const int uploads = draw_rows(frames[i].rows, frames[i].texel, frames[i].last_texel);
        if (!rig.caps.shaders && lofx_gl_get_info(rig.gl)->vertex_buffers) {
            cr_assert_eq(uploads, 2, "frame %zu", i);
        }
    }
}

TEST_WITH_SHADERS(sprites, batches_share_an_upload_pointers_and_a_matrix) {
    spy.hidden[0] = "Divisor";
    for (lofx_path path = LOFX_PATH_SHADER; path <= LOFX_PATH_FALLBACK; path++) {
        cr_assert(rig_restart(rig.setup.profile, path));
        const int arrays = path == LOFX_PATH_SHADER ? 1 : 2; /* sprites, or vertices and uvs */
        draw_rows(12, 0, 0);
        cr_assert_eq(draw_rows(1, 0, 0), arrays);
        const int pointers = spy.pointers;
        cr_assert_eq(draw_rows(12, 0, 0), arrays);
        cr_assert_eq(spy.pointers, pointers);
        cr_assert_eq(spy.matrices, 0);
    }
}
