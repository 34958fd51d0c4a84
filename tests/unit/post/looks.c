/* Pictures with a known answer, for the effects that have no reference. */
#include "maths.h"
#include "reference.h"
#include "rig.h"

enum { WIDTH = 320, HEIGHT = 240 };

static void expect_color(const picture *image, int x, int y, const int color[3]) {
    const uint8_t *found = picture_at(image, x, y);
    for (int c = 0; c < 3; c++) {
        cr_expect_leq(abs(found[c] - color[c]), 2, "%s: channel %d at (%d, %d) is %d, not %d",
                      rig_name(), c, x, y, found[c], color[c]);
    }
}

TestEachProfile(looks, each_effect_alone_matches_between_paths) {
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    picture input = detailed_picture(WIDTH, HEIGHT);
    for (int i = 0; lofx_post_effect_at(i); i++) {
        const char *name = lofx_post_effect_at(i)->name;
        lofx_chain_add(rig_new_chain(), lofx_post_effect_at(i));
        lofx_chain_update(rig.chain, 86400.3f);
        rig_first_path();
        picture fallback = rig_filter(&input);
        const double effect = compare_psnr(&fallback, &input);
        cr_expect_lt(effect, 40, "%s hardly shows", name);
        if (rig_next_path()) {
            picture shader = rig_filter(&input);
            const double paths = compare_psnr(&shader, &fallback);
            cr_log_info("%s, %s: paths %.1f dB, without it %.1f", name, rig_name(), paths, effect);
            cr_expect_geq(paths, fmax(36, effect + 8), "%s", name);
            picture_destroy(&shader);
        }
        picture_destroy(&fallback);
    }
    picture_destroy(&input);
    rig_close();
}

TestEachProfile(looks, vignette_fades_from_the_middle_to_its_color) {
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    picture grey = flat_picture(WIDTH, HEIGHT, 200, 200, 200);
    *lofx_vignette_add(rig_new_chain()) = (lofx_vignette_desc){0.5f, 0.25f, 0.5f, {1, 0, 0, 1}};
    EACH_PATH {
        picture result = rig_filter(&grey);
        expect_color(&result, WIDTH / 2, HEIGHT / 2, (int[]){200, 200, 200});
        expect_color(&result, WIDTH / 4, HEIGHT / 4, (int[]){214, 150, 150});
        expect_color(&result, 0, HEIGHT - 1, (int[]){227, 100, 100});
        picture_destroy(&result);
    }
    picture_destroy(&grey);
    rig_close();
}

TestEachProfile(looks, saturation_parts_the_channels) {
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    picture brick = flat_picture(WIDTH, HEIGHT, 204, 153, 102);
    lofx_tilt_shift_add(rig_new_chain())->saturation = 0.5f;
    EACH_PATH {
        picture result = rig_filter(&brick);
        expect_color(&result, WIDTH / 2, HEIGHT / 2, (int[]){224, 153, 92});
        picture_destroy(&result);
    }
    picture_destroy(&brick);
    rig_close();
}

TestEachProfile(looks, glow_spills_evenly_from_a_light_and_not_from_the_dim) {
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    picture night = flat_picture(WIDTH, HEIGHT, 40, 40, 40);
    picture lamp = flat_picture(16, 16, 255, 40, 40);
    picture_paste(&night, &lamp, 200, 152);
    lofx_glow_add(rig_new_chain());
    EACH_PATH {
        picture result = rig_filter(&night);
        /* 4.5 pixels from its side, 19% of a Gaussian of sigma 8.4 lies on the lamp. */
        const int halo = (int)lround(40 + 0.4 * 0.193 * 255);
        expect_color(&result, 220, 160, (int[]){halo, 40, 40});
        expect_color(&result, 195, 160, (int[]){halo, 40, 40});
        expect_color(&result, 208, 147, (int[]){halo, 40, 40});
        cr_expect_leq(largest_difference(&result, &night, (tile){0, 0, 165, HEIGHT}), 1, "%s",
                      rig_name());
        picture_destroy(&result);
    }
    picture_destroy(&lamp);
    picture_destroy(&night);
    rig_close();
}

TestEachProfile(looks, effects_run_in_the_order_added) {
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    picture input = detailed_picture(WIDTH, HEIGHT);
    picture bulged = reference_warp(&input, 0.35, 0, false);
    picture expected = reference_tilt_shift(&bulged, DEFAULT_DEFOCUS);
    EACH_PATH {
        for (int swapped = 0; swapped < 2; swapped++) {
            lofx_chain_add(rig_new_chain(), lofx_post_effect_at(!swapped));
            lofx_chain_add(rig.chain, lofx_post_effect_at(swapped));
            picture result = rig_filter(&input);
            const double db = compare_psnr(&result, &expected);
            cr_expect_eq(db >= 42, !swapped, "%s: %.1f dB", rig_name(), db);
            picture_destroy(&result);
        }
    }
    picture_destroy(&expected);
    picture_destroy(&bulged);
    picture_destroy(&input);
    rig_close();
}
