/* Both paths against the definitions, and against each other. */
#include "maths.h"
#include "reference.h"
#include "rig.h"

#define TILT_SHIFT_DB 42.0
#define TILT_SHIFT_565_DB 32.0
#define FISHEYE_DB 42.0
#define ABERRATION_DB 45.0
#define BORDER_SLACK_DB 8.0
#define PATHS_DB 36.0
#define PATHS_MARGIN_DB 8.0

static void expect_near(const char *what, const picture *actual, const picture *expected,
                        double bound) {
    const double whole = compare_psnr(actual, expected);
    const double border = border_psnr(actual, expected);
    cr_log_info("%s, %s: %.1f dB, border %.1f", what, rig_name(), whole, border);
    cr_expect_geq(whole, bound, "%s, %s: %.1f dB", what, rig_name(), whole);
    cr_expect_geq(border, bound - BORDER_SLACK_DB, "%s, %s: border %.1f dB", what, rig_name(),
                  border);
}

/* Destroys `expected`. */
static void check_chain(const char *what, const picture *input, picture expected, double bound) {
    EACH_PATH {
        picture actual = rig_filter(input);
        expect_near(what, &actual, &expected, bound);
        picture_destroy(&actual);
    }
    picture_destroy(&expected);
}

static tile sharp_band(const picture *image) {
    const int top = (int)ceil(0.42 * image->height - 0.5);
    return (tile){0, top, image->width, image->height - 2 * top};
}

static void check_tilt_shift(const picture *input) {
    lofx_tilt_shift_add(rig_new_chain());
    picture expected = reference_tilt_shift(input, DEFAULT_DEFOCUS);
    EACH_PATH {
        picture actual = rig_filter(input);
        const lofx_chain_stats cost = lofx_chain_get_stats(rig.chain);
        expect_near("tilt_shift", &actual, &expected, TILT_SHIFT_DB);
        cr_expect_eq(largest_difference(&actual, input, sharp_band(input)), 0, "%s", rig_name());
        cr_log_info("cost, %s: fill %.2f, copied %.2f", rig_name(), cost.fill, cost.copied);
        cr_expect(cost.fill <= 2.5f && cost.copied <= 1.5f, "%s", rig_name());
        picture_destroy(&actual);
    }
    picture_destroy(&expected);
}

static void check_definitions(const picture *input) {
    check_tilt_shift(input);
    lofx_fisheye_add(rig_new_chain());
    check_chain("fisheye", input, reference_warp(input, 0.35, 0, false), FISHEYE_DB);
    lofx_chromatic_aberration_add(rig.chain);
    check_chain("fisheye and aberration", input, reference_warp(input, 0.35, 0.01, false),
                FISHEYE_DB);
    lofx_chromatic_aberration_add(rig_new_chain());
    check_chain("aberration", input, reference_warp(input, 0, 0.01, false), ABERRATION_DB);
}

static const tile sizes[] = {{.width = 1280, .height = 720}, {.width = 641, .height = 479}};

TestEachProfile(accuracy, on_the_miniature) {
    for (const tile *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
        rig_open((headless_desc){*profile, size->width, size->height});
        picture town = rig_shoot("miniature", "tilt_shift");
        check_definitions(&town);
        picture_destroy(&town);
        rig_close();
    }
}

TestEachProfile(accuracy, on_noise) {
    for (const tile *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
        rig_open((headless_desc){*profile, size->width, size->height});
        picture noise = detailed_picture(size->width, size->height);
        check_definitions(&noise);
        picture_destroy(&noise);
        rig_close();
    }
}

/* Without textures of any size, this picture sits in one of 512x256. */
TestEachProfile(accuracy, padding_leaves_the_borders_clean) {
    rig_open((headless_desc){*profile, 321, 241});
    picture noise = detailed_picture(321, 241);
    defocus focus = DEFAULT_DEFOCUS;
    focus.blur = lofx_tilt_shift_add(rig_new_chain())->blur = 0.03f;
    check_chain("padded tilt_shift", &noise, reference_tilt_shift(&noise, focus), TILT_SHIFT_DB);
    lofx_fisheye_add(rig_new_chain())->strength = -0.3f;
    check_chain("pincushion", &noise, reference_warp(&noise, -0.3, 0, false), FISHEYE_DB);
    *lofx_chromatic_aberration_add(rig_new_chain()) =
        (lofx_chromatic_aberration_desc){-0.05f, true};
    check_chain("radial aberration", &noise, reference_warp(&noise, 0, -0.05, true), ABERRATION_DB);
    picture_destroy(&noise);
    rig_close();
}

/* A direct two-dimensional Gaussian is slow, so these are small. */
TestEachProfile(accuracy, of_other_shapes_of_focus) {
    static const defocus shapes[] = {{0.4, 30, 0.08, 0.5, 0.02, false},
                                     {0.6, 0, 0.15, 0.6, 0.02, true},
                                     {0.2, 0, 0.05, 0.8, 0.1, false},
                                     {0.5, 0, 0.2, 1e-6, 0.03, false}};
    rig_open((headless_desc){*profile, 250, 200});
    picture noise = detailed_picture(250, 200);
    lofx_tilt_shift_desc *desc = lofx_tilt_shift_add(rig_new_chain());
    for (const defocus *focus = shapes; focus < shapes + COUNT_OF(shapes); focus++) {
        *desc = (lofx_tilt_shift_desc){(float)focus->center,
                                       (float)focus->angle,
                                       (float)focus->band,
                                       (float)focus->falloff,
                                       (float)focus->blur,
                                       focus->round ? LOFX_FOCUS_ROUND : LOFX_FOCUS_BAND,
                                       0.5f};
        check_chain("other focus", &noise, reference_tilt_shift(&noise, *focus), TILT_SHIFT_DB);
    }
    picture_destroy(&noise);
    rig_close();
}

/* A cast is a channel whose mean is off: here, by a quarter of one 5-bit step. */
static void expect_no_cast(const picture *actual, const picture *expected) {
    double errors[3] = {0};
    for (size_t i = 0; i < picture_area(actual) * 3; i++) {
        errors[i % 3] += (actual->pixels[i] - expected->pixels[i]) / (double)picture_area(actual);
    }
    cr_log_info("cast, %s: %.2f %.2f %.2f", rig_name(), errors[0], errors[1], errors[2]);
    for (int c = 0; c < 3; c++) {
        cr_expect_lt(fabs(errors[c]), 2, "%s: channel %d is off by %.2f", rig_name(), c, errors[c]);
    }
}

TestEachProfile(accuracy, on_rgb565) {
    for (const tile *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
        rig_open((headless_desc){*profile, size->width, size->height, .rgb565 = true});
        picture town = rig_shoot("miniature", "tilt_shift");
        picture expected = reference_tilt_shift(&town, DEFAULT_DEFOCUS);
        lofx_tilt_shift_add(rig_new_chain());
        EACH_PATH {
            picture actual = rig_filter(&town);
            expect_near("tilt_shift on RGB565", &actual, &expected, TILT_SHIFT_565_DB);
            expect_no_cast(&actual, &expected);
            picture_destroy(&actual);
        }
        picture_destroy(&expected);
        picture_destroy(&town);
        rig_close();
    }
}

/* Taps that were rounded apart and added would turn a grey green. */
TestEachProfile(accuracy, rgb565_keeps_flat_colors) {
    rig_open((headless_desc){*profile, 64, 720, .rgb565 = true});
    lofx_tilt_shift_add(rig_new_chain());
    EACH_PATH {
        for (int grey = 15; grey < 256; grey += 40) {
            picture flat = flat_picture(64, 720, (uint8_t)grey, (uint8_t)grey, (uint8_t)grey);
            picture stored = rig_show(&flat);
            picture blurred = rig_filter(&flat);
            cr_expect_eq(largest_difference(&blurred, &stored, all_of(&flat)), 0, "%s: %d",
                         rig_name(), grey);
            picture_destroy(&flat);
            picture_destroy(&stored);
            picture_destroy(&blurred);
        }
    }
    rig_close();
}

/* Shimmer is a blur that changes with where the picture sits among the coarse texels. */
TestEachProfile(accuracy, holds_as_the_picture_slides) {
    enum { WIDTH = 200, HEIGHT = 480 };
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    picture wide = detailed_picture(WIDTH + 3, HEIGHT);
    lofx_tilt_shift_add(rig_new_chain());
    EACH_PATH {
        picture first = {0};
        for (int shift = 0; shift < 4; shift++) {
            picture input = picture_part(&wide, (tile){shift, 0, WIDTH, HEIGHT});
            picture output = rig_filter(&input);
            picture middle = picture_part(&output, (tile){24 - shift, 0, WIDTH - 48, HEIGHT});
            if (shift == 0) {
                first = middle;
            } else {
                expect_near("sliding", &middle, &first, TILT_SHIFT_DB);
                picture_destroy(&middle);
            }
            picture_destroy(&input);
            picture_destroy(&output);
        }
        picture_destroy(&first);
    }
    picture_destroy(&wide);
    rig_close();
}

TestEachShaderProfile(accuracy, the_paths_agree_on_the_firefight) {
    static const char *const names[] = {"glow", "shockwave", "heat_haze", "lens_splash",
                                        "vignette"};
    rig_open((headless_desc){*profile, 640, 360});
    picture fallback = rig_shoot("firefight", NULL);
    cr_assert(rig_next_path());
    picture shader = rig_shoot("firefight", NULL);
    const double paths = compare_psnr(&shader, &fallback);
    for (int i = 0; i < COUNT_OF(names); i++) {
        picture without = rig_shoot("firefight", names[i]);
        const double effect = compare_psnr(&shader, &without);
        cr_log_info("%s, %s: paths %.1f dB, without it %.1f", names[i],
                    lofx_gl_profile_name(*profile), paths, effect);
        cr_expect_geq(paths, fmax(PATHS_DB, effect + PATHS_MARGIN_DB), "%s", names[i]);
        cr_expect(isfinite(effect), "%s changes nothing", names[i]);
        picture_destroy(&without);
    }
    picture_destroy(&shader);
    picture_destroy(&fallback);
    rig_close();
}
