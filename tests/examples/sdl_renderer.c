/* The draw list is neutral: SDL_Renderer draws the example's scenes as lofx::gl does. */
#include "pictures.h"

#include "compare.h"
#include "presets.h"
#include "screenshots/rig.h"

#include "sdl_renderer/level.h"

#include <limits.h>
#include <stdio.h>

#define ACCELERATED "SDL_RENDER_DRIVER=opengl example-sdl-renderer"
#define SOFTWARE "SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software example-sdl-renderer"

/* A camera on the first layer does not see an effect that is moved to another. */
enum { SEEN = 1, UNSEEN = 2 };

static level best_moment(const studio *room, const char *path) {
    lofx_caps caps = lofx_gl_get_info(room->drawer.gl)->caps;
    caps.depth = false; /* SDL has none, so water cannot hide the foot of a splash */
    level shown;
    cr_assert(level_create(&shown, room->drawer.ctx, caps, path));
    level_run_to_best_moment(&shown);
    shown.camera.layers = SEEN;
    return shown;
}

/* Leaves out the effects of the kind `without`, which may be NULL. */
static picture draw_with_gl(studio *room, const level *shown, const lofx_kind *without) {
    const lofx_scene_desc *desc = lofx_scene_get_desc(shown->fx);
    for (int i = 0; i < desc->effect_count; i++) {
        const lofx_scene_entry *entry = &desc->effects[i];
        lofx_scene_set_layers(shown->fx, entry->name, entry->kind == without ? UNSEEN : SEEN);
    }
    const lofx_draw_list *list = lofx_scene_get_list(
        shown->fx, lofx_draw_list_get_caps(shown->backdrop), &shown->camera, LOFX_STAGE_ALL);
    cr_assert_eq(lofx_gl_render(room->drawer.gl, shown->backdrop), LOFX_OK);
    cr_expect_eq(lofx_draw_list_get_dropped(list), 0);
    return studio_render(room, list);
}

static void shrink(picture *frame, int halvings) {
    for (int i = 0; i < halvings; i++) {
        const picture half = picture_halved(frame);
        picture_destroy(frame);
        *frame = half;
    }
}

/* How near to GL's picture a renderer must come, once both are halved so many times. It must also
   be `margin` nearer than GL comes with an effect left out, where that effect shows most. */
typedef struct likeness {
    int halvings;
    double db, margin;
} likeness;

static void expect_alike(const char *label, const picture *gl, const picture *sdl, likeness bound) {
    const double db = compare_psnr(gl, sdl);
    cr_log_info("%s: SDL is %.1f dB from GL", label, db);
    if (db < bound.db) {
        leave_evidence(label, gl, sdl);
    }
    cr_expect_geq(db, bound.db, "SDL is %.1f dB from GL: see %s in %s", db, label, FAILURE_REPORT);
}

static void expect_shown(studio *room, const level *shown, const lofx_kind *kind, const picture *gl,
                         const picture *sdl, likeness bound) {
    const char *effect = kind->name;
    picture lacking = draw_with_gl(room, shown, kind);
    shrink(&lacking, bound.halvings);
    const tile area = compare_worst_tile(gl, &lacking);
    const double margin = compare_tile_psnr(gl, sdl, area) - compare_tile_psnr(gl, &lacking, area);
    cr_log_info("%s: SDL is %.1f dB nearer than a picture without", effect, margin);
    cr_expect_geq(margin, bound.margin, "%s shows by only %.1f dB", effect, margin);
    picture_destroy(&lacking);
}

/* The sum of squared steps from each pixel to the next, in one of five bands down the picture. */
static double detail(const picture *frame, int band) {
    double sum = 0;
    for (int y = band * HEIGHT / 5; y < (band + 1) * HEIGHT / 5; y++) {
        const uint8_t *row = picture_at(frame, 0, y);
        for (int i = 3; i < WIDTH * 3; i++) {
            sum += (row[i] - row[i - 3]) * (row[i] - row[i - 3]);
        }
    }
    return sum;
}

static void expect_tilt_shift(studio *room, const level *shown, const picture *sdl) {
    picture sharp = draw_with_gl(room, shown, lofx_tilt_shift_kind());
    for (int band = 0; band < 5; band += 2) {
        const double kept = detail(sdl, band) / detail(&sharp, band);
        cr_log_info("tilt-shift: band %d keeps %.2f of its detail", band, kept);
        cr_expect(band == 2 ? kept > 0.75 : kept < 0.25, "band %d keeps %.2f", band, kept);
    }
    picture_destroy(&sharp);
}

/* Takes the picture `sdl`, which is of the effect file at `path`, or else of the patio. */
static void judge(studio *room, const char *label, const char *path, picture sdl, likeness bound) {
    const level whole = best_moment(room, path);
    picture gl = draw_with_gl(room, &whole, NULL);
    if (!path) {
        expect_tilt_shift(room, &whole, &sdl);
    }
    shrink(&gl, bound.halvings);
    shrink(&sdl, bound.halvings);
    expect_alike(label, &gl, &sdl, bound);

    expect_shown(room, &whole, lofx_particles_kind(), &gl, &sdl, bound);
    if (!path) {
        expect_shown(room, &whole, lofx_water_kind(), &gl, &sdl, bound);
    }
    lofx_scene_destroy(whole.fx);
    lofx_draw_list_destroy(whole.backdrop);
    picture_destroy(&gl);
    picture_destroy(&sdl);
}

static void judge_presets(const char *program, likeness bound) {
    studio room = rig_open(LOFX_GL_GL3, WIDTH, HEIGHT);
    for (int i = 0; i < preset_count(); i++) {
        char path[PATH_MAX];
        char quoted[128];
        snprintf(path, sizeof path, EXAMPLES "../media/presets/%s.json", preset_name(i));
        snprintf(quoted, sizeof quoted, "\"$MEDIA/presets/%s.json\"", preset_name(i));
        judge(&room, preset_name(i), path, take_shot(program, quoted), bound);
    }
    rig_close(&room);
}

/* SDL has no mipmaps, so small sprites are sharper than GL's. Halving forgives that. */
DesktopSuite(accelerated);

Test(accelerated, draws_the_patio_as_gl_does) {
    const picture sdl = take_shot(ACCELERATED, "");
    expect_as_documented(&sdl, "example-sdl-renderer");
    studio room = rig_open(LOFX_GL_GL3, WIDTH, HEIGHT);
    judge(&room, "patio", NULL, sdl, (likeness){1, 40, 12});
    rig_close(&room);
}

/* SDL maps textures without perspective, which moves the rings of a splash seen from close by. */
Test(accelerated, draws_every_preset_as_gl_does) {
    judge_presets(ACCELERATED, (likeness){1, 30, 12});
}

/* The sprite is two texels of the wizard's hat band, and covers the picture. */
Test(accelerated, keeps_the_texels_of_pixel_art_hard) {
    picture sdl = take_shot(ACCELERATED, "\"" LOFX_SOURCE_DIR "/tests/examples/two_texels.json\"");
    int counts[2] = {0, 0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *pixel = sdl.pixels + 3 * (size_t)i;
        counts[0] += pixel[0] == 0xff && pixel[1] == 0xd2 && pixel[2] == 0x4a;
        counts[1] += pixel[0] == 0xc4 && pixel[1] == 0x7c && pixel[2] == 0x20;
    }
    cr_expect(counts[0] > 0 && counts[1] > 0 && counts[0] + counts[1] == WIDTH * HEIGHT,
              "%d and %d pixels", counts[0], counts[1]);
    picture_destroy(&sdl);
}

Test(accelerated, plays_in_a_window) {
    desktop_start("example-sdl-renderer");
    wait_for_title("lofx on SDL_Renderer");
    save_screen("before.png");
    wait_for_change("before.png", 45);
    desktop_quit();
}

/* The software renderer snaps corners to whole pixels and neither filters nor mipmaps, so edges
   land a pixel away from GL's. Once shrunk, what is left is where the light is, and how much. */
ShellSuite(software);

Test(software, shows_each_effect_of_the_patio) {
    studio room = rig_open(LOFX_GL_GL3, WIDTH, HEIGHT);
    judge(&room, "patio-software", NULL, take_shot(SOFTWARE, ""), (likeness){1, 25, 3});
    rig_close(&room);
}

Test(software, shows_every_preset) { judge_presets(SOFTWARE, (likeness){3, 33, 6}); }
