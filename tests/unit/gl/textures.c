#include "draw/texture.h"
#include "rig.h"
#include "spy.h"

#include <string.h>

static void show(const lofx_texture *texture, lofx_rect rect, lofx_rgba8 background) {
    lofx_draw_list_reset(rig.list);
    lofx_command command = quad(rect, 0, WHITE);
    command.state.texture = texture;
    command.state.blend = LOFX_BLEND_PREMULTIPLIED;
    add(clearing(background));
    add(command);
    rig_render();
}

/* White where `x + y` is even, and clear black elsewhere, with straight alpha. */
static lofx_texture *checkers(int width, int height) {
    static lofx_rgba8 pixels[64 * 64];
    for (int i = 0; i < width * height; i++) {
        pixels[i] = (i % width + i / width) % 2 ? (lofx_rgba8){0} : WHITE;
    }
    const lofx_texture_desc desc = {width, height, &pixels->r, .mipmaps = true};
    return lofx_texture_create(rig.ctx, &desc);
}

static void expect_flat(int size, lofx_rgba8 color, int tolerance) {
    for (int i = 0; i < size * size; i++) {
        expect_pixel(i % size, i / size, color, tolerance);
    }
}

TEST_EVERYWHERE(textures, mipmaps_average_and_leave_no_dark_fringe) {
    const lofx_texture *textures[] = {checkers(64, 64), checkers(62, 50), checkers(64, 2)};
    for (int i = 0; i < 3; i++) {
        show(textures[i], (lofx_rect){0, 0, 5, 5}, BLACK);
        expect_flat(5, rgb(128, 128, 128), 3);
        show(textures[i], (lofx_rect){0, 0, 5, 5}, WHITE);
        expect_flat(5, WHITE, 1);
    }
    show(checkers(3, 3), WHOLE, WHITE);
    expect_flat(HEIGHT, WHITE, 1);
}

static lofx_rgba8 ramp_at(int x, int y) { return rgb(3 * x, 4 * y, 0); }

TEST_EVERYWHERE(textures, odd_and_oversize_ones_keep_their_picture) {
    lofx_texture *ramp = lofx_texture_create_blank(rig.ctx, WIDTH, HEIGHT);
    lofx_rgba8 *pixels = (lofx_rgba8 *)lofx_texture_edit(ramp);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = ramp_at(i % WIDTH, i / WIDTH);
    }
    show(ramp, WHOLE, BLUE);
    expect_picture(&pixels->r, rig.caps.npot ? 0 : 2);
    spy.max_texture_size = 32;
    cr_assert(rig_restart(rig.setup.profile, rig.setup.path));
    show(ramp, WHOLE, BLUE);
    expect_picture(&pixels->r, 3);
}

static void show_changing_pixels(void) {
    lofx_texture *texture = lofx_texture_create_blank(rig.ctx, 3, 1);
    int allocations = 0;
    for (int frame = 0; frame < 4; frame++) {
        const lofx_rgba8 color = rgb(50 * frame, 9, 0);
        memcpy(lofx_texture_edit(texture), (lofx_rgba8[]){color, color, color}, 3 * sizeof color);
        allocations = rig.allocations.made;
        show(texture, WHOLE, BLUE);
        expect_flat(HEIGHT, color, 0);
    }
    cr_assert_eq(rig.allocations.made, allocations);
}

static void show_the_games_own(void) {
    GLuint name = 0;
    rig.api.GenTextures(1, &name);
    rig.api.BindTexture(GL_TEXTURE_2D, name);
    rig.api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    rig.api.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       (uint8_t[]){1, 200, 3, 255});
    rig.api.BindTexture(GL_TEXTURE_2D, 0);
    lofx_texture *texture =
        lofx_texture_create(rig.ctx, &(lofx_texture_desc){1, 1, .handle = name});
    show(texture, WHOLE, BLUE);
    expect_flat(HEIGHT, rgb(1, 200, 3), 0);
    lofx_texture_destroy(texture);
    cr_assert(rig_restart(rig.setup.profile, rig.setup.path));
    cr_assert(rig.api.IsTexture(name), "the texture is still the game's");
}

TEST_EVERYWHERE(textures, may_change_each_frame_or_be_the_games_own) {
    show_changing_pixels();
    show_the_games_own();
}
