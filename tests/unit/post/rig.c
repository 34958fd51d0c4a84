#include "rig.h"

#include "demos/registry.h"
#include "poster.h"
#include "report.h"

#include <stdio.h>

post_rig rig;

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
    if (lofx_draw_list_get_caps(rig.list).shaders || !has_shaders(rig.screen.profile)) {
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
    const demo_settings settings = {.without = {without}};
    demo *shown = demo_open(rig.ctx, what, &settings);
    cr_assert_not_null(shown);
    demo_run_to(shown, DEMO_BEST_TIME, DEMO_FPS);
    const picture frame = studio_shoot(&rig.room, shown, NULL);
    cr_assert_not_null(frame.pixels);
    demo_close(shown);
    return frame;
}
