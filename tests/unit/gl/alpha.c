/* The framebuffer's alpha, which a web page or a desktop shows through. */
#include "draw/surface.h"
#include "draw/texture.h"
#include "yard.h"

#include <stdlib.h>

static lofx_rgba8 stored[WIDTH * HEIGHT]; /* bottom row first */

static void render_and_read_alpha(void) {
    rig_render();
    rig.api.ReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, stored);
}

static void expect_opaque(const char *what) {
    render_and_read_alpha();
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (stored[i].a != 255) {
            cr_assert_fail("%s %s: %s leaves alpha %d", lofx_gl_profile_name(rig.setup.profile),
                           lofx_path_name(rig.setup.path), what, stored[i].a);
        }
    }
}

TEST_EVERYWHERE(alpha, stays_opaque_under_every_effect) {
    const lofx_camera camera = yard_camera();
    yard_create();
    yard_add_smoke();
    yard_draw(&camera);
    expect_opaque("the yard");
    for (int i = 0; lofx_post_effect_at(i); i++) {
        lofx_draw_list_reset(rig.list);
        cr_assert_eq(lofx_chain_draw(chain_of(lofx_post_effect_at(i)), &camera, rig.list), LOFX_OK);
        expect_opaque(lofx_post_effect_at(i)->name);
    }
}

static void add_each_blend(lofx_rgba8 color, const lofx_texture *texture) {
    for (int blend = LOFX_BLEND_NONE; blend <= LOFX_BLEND_ADDITIVE; blend++) {
        lofx_command command = quad((lofx_rect){(float)blend, HEIGHT - 1, 1, 1}, 0, color);
        command.state.blend = (lofx_blend)blend;
        command.state.texture = texture;
        add(command);
    }
}

TEST_EVERYWHERE(alpha, stays_opaque_under_every_blend) {
    const lofx_rgba8 thin = {60, 40, 20, 102};
    add(clearing(BLUE));
    add(quad(WHOLE, 0, GREEN));
    add_each_blend(thin, NULL);
    add_each_blend(WHITE, texture_of(1, 1, &thin));
    expect_opaque("a blend");
}

TEST_EVERYWHERE(alpha, of_a_clear_canvas_gathers_coverage) {
    /* Two coats of 0.4 cover 0.64. Light and shade cover nothing. */
    int expected[] = {163, 163, 0, 163, 0};
    if (rig.setup.profile == LOFX_GL_GL1 && !rig.api.BlendFuncSeparate) {
        expected[LOFX_BLEND_NONE] = expected[LOFX_BLEND_ALPHA] = 0;
    }
    lofx_command clear = clearing(BLACK);
    clear.as.clear.value.a = 0;
    add(clear);
    add_each_blend((lofx_rgba8){60, 40, 20, 102}, NULL);
    add_each_blend((lofx_rgba8){60, 40, 20, 102}, NULL);
    add(quad((lofx_rect){5, HEIGHT - 1, 1, 1}, 0, RED));
    render_and_read_alpha();
    for (int blend = LOFX_BLEND_NONE; blend <= LOFX_BLEND_ADDITIVE; blend++) {
        cr_assert_leq(abs(stored[blend].a - expected[blend]), 1, "blend %d leaves %d", blend,
                      stored[blend].a);
    }
    cr_assert(stored[5].a == 255 && stored[6].a == 0);
}

TEST_WITH_SHADERS(alpha, of_a_clear_canvas_shows_where_particles_are) {
    const lofx_camera camera = yard_camera();
    yard_create();
    yard_add_smoke();
    yard_draw(&camera);
    cr_assert(yard_draws_small());
    rig.api.ClearColor(0, 0, 0, 0);
    rig.api.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    cr_assert_eq(lofx_gl_render_stages(rig.gl, rig.list, LOFX_STAGE_TRANSPARENT), LOFX_OK);
    rig.api.ReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, stored);
    int thin = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        cr_assert_leq(stored[i].r, stored[i].a + 1); /* premultiplied */
        thin += stored[i].a > 10 && stored[i].a < 200;
    }
    cr_assert(thin > 500 && stored[0].a == 0, "%d", thin);
}

TEST_WITH_SHADERS(alpha, of_a_target_that_keeps_it_gathers_coverage) {
    lofx_texture *target = lofx_surface_create(rig.ctx);
    target->info.alpha = true;
    cr_assert_eq(lofx_surface_resize(target, rig.caps, 8, 8), LOFX_OK);
    lofx_command coat = quad(WHOLE, 0, (lofx_rgba8){102, 0, 0, 102});
    coat.state.blend = LOFX_BLEND_PREMULTIPLIED;
    coat.state.target = target;
    add(clearing(BLUE));
    add(coat);
    add(coat);
    lofx_draw_state state = lofx_picture_state();
    state.texture = target;
    state.blend = LOFX_BLEND_PREMULTIPLIED;
    lofx_draw_surface(rig.list, LOFX_STAGE_TRANSPARENT, &state, WHITE);
    expect_opaque("a target");
    expect_pixel(40, 30, rgb(163, 0, 92), 1);
}
