/* Pixel art stays hard on every profile and path, whatever its size, its angle and the quality. */
#include "canvas.h"

#include <lofx/lofx.h>
#include <string.h>

enum { SIDE = 160, RED = 0xc82814, BLUE = 0x1464fa, GREEN = 0x00ff00, BLACK = 0 };

static uint32_t checker_at(int x, int y) { return (x + y) % 2 ? BLUE : RED; }

/* A checker in a green frame, `margin` texels wide. */
static lofx_texture *checker(lofx_context *ctx, int texels, int margin) {
    static uint8_t pixels[64 * 64 * 4];
    const int side = texels + 2 * margin;
    for (int i = 0; i < side * side; i++) {
        const int x = i % side - margin;
        const int y = i / side - margin;
        const uint32_t c = x < 0 || y < 0 || x >= texels || y >= texels ? GREEN : checker_at(x, y);
        memcpy(pixels + 4 * (size_t)i, (uint8_t[]){c >> 16, c >> 8 & 255, c & 255, 255}, 4);
    }
    return lofx_texture_create(ctx, &(lofx_texture_desc){side, side, pixels, .mipmaps = true});
}

static lofx_emitter_desc sprite_of(lofx_texture *texture, int margin, float size) {
    const float edge = (float)margin / (float)lofx_texture_get_info(texture)->width;
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    emitter.burst_count = 1;
    emitter.bursts[0].count = (lofx_range){1, 1};
    emitter.texture = texture;
    emitter.region = (lofx_rect){edge, edge, 1 - 2 * edge, 1 - 2 * edge};
    emitter.size.value = (lofx_range){size, size};
    emitter.filter = LOFX_FILTER_NEAREST;
    return emitter;
}

static picture draw(studio *room, const lofx_emitter_desc *emitters, int count, float at) {
    lofx_context *ctx = room->drawer.ctx;
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitters;
    desc.emitter_count = count;
    lofx_effect *effect = lofx_effect_create(ctx, &desc);
    cr_assert_not_null(effect, "%s", lofx_last_error(ctx));
    lofx_world_desc small = lofx_world_defaults();
    small.max_particles = 1000;
    lofx_world *world = lofx_world_create(ctx, &small);
    lofx_play(world, effect, (lofx_vec3){at, at, 0});
    lofx_world_update(world, 0.1f);
    const lofx_camera camera = lofx_camera_pixels(SIDE, SIDE);
    lofx_draw_list *list = canvas_begin(room, (lofx_color){0, 0, 0, 1});
    lofx_world_draw(world, &camera, list);
    const picture frame = canvas_finish(room, list);
    lofx_world_destroy(world);
    lofx_effect_destroy(effect);
    return frame;
}

static uint32_t color_at(const picture *frame, int x, int y) {
    const uint8_t *p = picture_at(frame, x, y);
    return (uint32_t)(p[0] << 16 | p[1] << 8 | p[2]);
}

typedef struct census {
    int red, blue, other;
} census;

static census count_colors(picture frame) {
    census found = {0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint32_t c = color_at(&frame, i % SIDE, i / SIDE);
        found.red += c == RED;
        found.blue += c == BLUE;
        found.other += c != RED && c != BLUE && c != BLACK;
    }
    picture_destroy(&frame);
    return found;
}

static void expect_two_colors(studio *room, lofx_texture *texture, int margin) {
    const float sizes[] = {5, 13.7f, 64, 131, 700};
    for (int i = 0; i < 15; i++) {
        const float quality = (float)((i + i / 3) % 3) / 2;
        lofx_emitter_desc emitter = sprite_of(texture, margin, sizes[i / 3]);
        emitter.bursts[0].count = (lofx_range){i % 2 ? 24 : 1, i % 2 ? 24 : 1};
        emitter.rotation.min = emitter.rotation.max = (float[]){0, 17, 45}[i % 3];
        emitter.resolution = i % 4 == 1 ? LOFX_RESOLUTION_QUARTER : LOFX_RESOLUTION_AUTO;
        lofx_context_set_quality(room->drawer.ctx, quality);
        const census found = count_colors(draw(room, &emitter, 1, SIDE / 2.0f));
        cr_expect(found.red > 0 && found.blue > 0 && found.other == 0,
                  "%s, margin %d, case %d: %d red, %d blue, %d others", rig_name(room), margin, i,
                  found.red, found.blue, found.other);
    }
}

TestEachProfile(pixel_art, a_checker_has_two_colours) {
    studio room = rig_open(*profile, SIDE, SIDE);
    do {
        expect_two_colors(&room, checker(room.drawer.ctx, 8, 0), 0);
        expect_two_colors(&room, checker(room.drawer.ctx, 13, 3), 3);
    } while (rig_next_path(&room));
    rig_close(&room);
}

/* The image is 19 texels wide, which the oldest profiles cannot store as it is. */
TestEachProfile(pixel_art, snapped_texels_are_even_beside_a_smooth_use_of_the_image) {
    studio room = rig_open(*profile, SIDE, SIDE);
    do {
        lofx_emitter_desc emitters[3];
        emitters[0] = emitters[1] = sprite_of(checker(room.drawer.ctx, 13, 3), 3, 64.6f);
        emitters[1].snap = (lofx_snap){.position = true, .size = true};
        emitters[0].filter = LOFX_FILTER_LINEAR;
        emitters[2] = emitters[0];
        emitters[0].shape.offset.x = emitters[2].shape.offset.y = 80;
        picture frame = draw(&room, emitters, 3, 40.3f);
        int wrong = 0;
        for (int i = 0; i < 80 * 80; i++) {
            const int x = i % 80 - 8;
            const int y = i / 80 - 8;
            const bool is_inside = x >= 0 && y >= 0 && x < 65 && y < 65;
            wrong +=
                color_at(&frame, x + 8, y + 8) != (is_inside ? checker_at(x / 5, y / 5) : BLACK);
        }
        cr_expect_eq(wrong, 0, "%s: %d pixels are wrong", rig_name(&room), wrong);
        cr_expect_gt(count_colors(frame).other, 64 * 64 * 3 / 2, "the other two are still smooth");
    } while (rig_next_path(&room));
    rig_close(&room);
}

TestEachProfile(pixel_art, an_image_shape_draws_its_image_again_from_particles) {
    studio room = rig_open(*profile, SIDE, SIDE);
    do {
        const lofx_emitter_desc whole = sprite_of(checker(room.drawer.ctx, 11, 1), 0, 130);
        lofx_emitter_desc pieces = whole;
        pieces.texture = NULL;
        pieces.size.value = (lofx_range){10, 10};
        pieces.bursts[0].count = (lofx_range){1000, 1000};
        pieces.shape.type = LOFX_SHAPE_IMAGE;
        pieces.shape.image = whole.texture;
        pieces.shape.size = (lofx_vec3){130, 130, 0};
        pieces.shape.even = true;
        picture expected = draw(&room, &whole, 1, 80);
        picture actual = draw(&room, &pieces, 1, 80);
        cr_expect_eq(memcmp(expected.pixels, actual.pixels, 3 * picture_area(&actual)), 0, "%s",
                     rig_name(&room));
        picture_destroy(&expected);
        cr_expect_eq(count_colors(actual).red, 61 * 100);
    } while (rig_next_path(&room));
    rig_close(&room);
}
