#include "rig.h"

#include "maths.h"
#include "poster.h"
#include "report.h"
#include "scenes/registry.h"

#include <stdio.h>
#include <stdlib.h>

post_rig rig;

struct criterion_test_params each_profile(void) {
    static lofx_gl_profile profiles[] = {LOFX_GL_GL3, LOFX_GL_GL2, LOFX_GL_GLES2, LOFX_GL_GL1,
                                         LOFX_GL_GLES1};
    return cr_make_param_array(lofx_gl_profile, profiles, COUNT_OF(profiles));
}

static void take_path(lofx_path path) {
    if (lofx_gl_get_info(rig.room.drawer.gl)->path != path) {
        cr_assert(renderer_set_path(&rig.room.drawer, path));
    }
    const lofx_draw_list_desc desc =
        lofx_draw_list_defaults(lofx_gl_get_info(rig.room.drawer.gl)->caps);
    lofx_draw_list_destroy(rig.list);
    rig.list = lofx_draw_list_create(rig.ctx, &desc);
}

void rig_open(headless_desc screen) {
    rig = (post_rig){.screen = screen, .ctx = reporting_context(LOFX_SIMD_AUTO)};
    cr_assert(studio_open(&rig.room, rig.ctx, &screen, LOFX_PATH_FALLBACK));
    take_path(LOFX_PATH_FALLBACK);
}

void rig_close(void) {
    studio_close(&rig.room);
    lofx_context_destroy(rig.ctx);
}

bool rig_first_path(void) {
    take_path(LOFX_PATH_FALLBACK);
    return true;
}

bool rig_next_path(void) {
    const lofx_gl_profile profile = rig.screen.profile;
    if (lofx_draw_list_get_caps(rig.list).shaders || profile == LOFX_GL_GL1 ||
        profile == LOFX_GL_GLES1) {
        return false;
    }
    take_path(LOFX_PATH_SHADER);
    return true;
}

const char *rig_name(void) {
    static char name[64];
    const lofx_gl_info *info = lofx_gl_get_info(rig.room.drawer.gl);
    snprintf(name, sizeof name, "%s %s %dx%d", lofx_gl_profile_name(info->profile),
             lofx_path_name(info->path), rig.screen.width, rig.screen.height);
    return name;
}

lofx_chain *rig_new_chain(void) {
    lofx_chain_destroy(rig.chain);
    rig.chain = lofx_chain_create(rig.ctx);
    return rig.chain;
}

void rig_render(const picture *input, const lofx_chain *chain) {
    const lofx_camera camera = lofx_camera_pixels(input->width, input->height);
    poster sheet;
    cr_assert(poster_create(&sheet, rig.ctx, input));
    lofx_draw_list_reset(rig.list);
    poster_draw(&sheet, rig.list);
    cr_assert(!chain || lofx_chain_draw(chain, &camera, rig.list) == LOFX_OK, "%s", rig_name());
    cr_assert_eq(lofx_gl_render(rig.room.drawer.gl, rig.list), LOFX_OK, "%s", rig_name());
    poster_destroy(&sheet);
}

picture rig_read(void) {
    lofx_draw_list_reset(rig.list);
    return studio_render(&rig.room, rig.list);
}

picture rig_filter(const picture *input) {
    rig_render(input, rig.chain);
    return rig_read();
}

picture rig_show(const picture *input) {
    rig_render(input, NULL);
    return rig_read();
}

picture rig_shoot(const char *what, const char *without) {
    const scene_settings settings = {.without = {without}};
    scene *shown = scene_open(rig.ctx, what, &settings);
    cr_assert_not_null(shown);
    scene_run_to(shown, SCENE_BEST_TIME, SCENE_FPS);
    const picture frame = studio_shoot(&rig.room, shown, NULL);
    cr_assert_not_null(frame.pixels);
    scene_close(shown);
    return frame;
}

/* From -128 to 127. */
static int noise(int x, int y, int layer) {
    uint32_t bits =
        (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca77U + (uint32_t)layer * 0xc2b2ae3dU;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
    return (int)((bits ^ (bits >> 13)) * 0x297a2d39U >> 24) - 128;
}

picture detailed_picture(int width, int height) {
    static const int sides[] = {1, 3, 7, 17, 41, 101};
    const picture image = picture_create(width, height);
    for (int i = 0; i < width * height * 3; i++) {
        const int x = i / 3 % width;
        const int y = i / 3 / width;
        int sum = 0;
        for (int k = 0; k < COUNT_OF(sides); k++) {
            sum += (k + 2) * noise(x / sides[k], (y + x / 5) / sides[k], 3 * k + i % 3);
        }
        const bool line = (3 * x + y) % 211 < 3 || y % 53 == 0;
        image.pixels[i] = line ? 240 : (uint8_t)glm_clamp(128 + (float)sum / 16, 0, 255);
    }
    return image;
}

picture flat_picture(int width, int height, uint8_t r, uint8_t g, uint8_t b) {
    const picture image = picture_create(width, height);
    for (size_t i = 0; i < picture_area(&image); i++) {
        memcpy(image.pixels + 3 * i, (uint8_t[]){r, g, b}, 3);
    }
    return image;
}

picture picture_part(const picture *whole, tile area) {
    const picture part = picture_create(area.width, area.height);
    for (int y = 0; y < area.height; y++) {
        memcpy(picture_at(&part, 0, y), picture_at(whole, area.x, area.y + y),
               (size_t)area.width * 3);
    }
    return part;
}

int largest_difference(const picture *a, const picture *b, tile area) {
    int largest = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int i = 0; i < area.width * 3; i++) {
            const int difference = abs(picture_at(a, area.x, y)[i] - picture_at(b, area.x, y)[i]);
            largest = difference > largest ? difference : largest;
        }
    }
    return largest;
}

double border_psnr(const picture *a, const picture *b) {
    const tile strips[] = {{0, 0, a->width, 8},
                           {0, a->height - 8, a->width, 8},
                           {0, 0, 8, a->height},
                           {a->width - 8, 0, 8, a->height}};
    double lowest = INFINITY;
    for (int i = 0; i < COUNT_OF(strips); i++) {
        lowest = fmin(lowest, compare_tile_psnr(a, b, strips[i]));
    }
    return lowest;
}
