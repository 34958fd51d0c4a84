/* Pictures with a known answer, for the effects that have no reference. */
#include "maths.h"
#include "reference.h"
#include "rig.h"

#include <string.h>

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
        void *desc = lofx_chain_add(rig_new_chain(), lofx_post_effect_at(i));
        if (strcmp(name, "color_grade") == 0) { /* which is idle at its defaults */
            *(lofx_color_grade_desc *)desc =
                (lofx_color_grade_desc){0.4f, 1.3f, 1.4f, {1, 0.8f, 0.5f, 1}};
        }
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
        /* Doubling what is bright widens the lamp by 2 pixels. 2.5 pixels from that side, 29% of a
           Gaussian of sigma 8.4 lies on it, and 12% of one of sigma 2.1, which counts half. */
        const int halo = (int)lround(40 + 0.4 * (0.29 + 0.06) * 255);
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

static void expect_flat_result(const int from[3], const int to[3]) {
    picture flat =
        flat_picture(WIDTH, HEIGHT, (uint8_t)from[0], (uint8_t)from[1], (uint8_t)from[2]);
    picture result = rig_filter(&flat);
    expect_color(&result, WIDTH / 2, HEIGHT / 2, to);
    expect_color(&result, 0, HEIGHT - 1, to);
    picture_destroy(&result);
    picture_destroy(&flat);
}

/* A flat picture of x gains strength min(3 curve(x), 1). */
TestEachProfile(looks, glow_sets_in_softly_at_its_threshold) {
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    lofx_glow_desc *glow = lofx_glow_add(rig_new_chain());
    EACH_PATH {
        for (int quality = 0; quality < 2; quality++) {
            lofx_context_set_quality(rig.ctx, (float)quality);
            *glow = (lofx_glow_desc){0.2f, 0.035f, 1, 0.4f, 0.1f};
            /* Below the knee, in its middle, and beyond: 0, 0.05 / 0.6 and 0.15 / 0.6. */
            expect_flat_result((int[]){74, 102, 140}, (int[]){74, 115, 178});
            glow->knee = 0;
            expect_flat_result((int[]){74, 102, 140}, (int[]){74, 102, 178});
            glow->power = 3;
            expect_flat_result((int[]){74, 140, 178}, (int[]){74, 151, 215});
            glow->power = 4;
            expect_flat_result((int[]){74, 140, 178}, (int[]){74, 146, 204});
        }
    }
    rig_close();
}

/* A small picture, whose lengths are scaled to be those of 720 rows. */
enum { NIGHT = 128 };

/* The mean light 6 to 9 pixels below the middle of a white patch. */
static double halo_of(tile patch) {
    picture night = flat_picture(NIGHT, NIGHT, 0, 0, 0);
    picture white = flat_picture(patch.width, patch.height, 255, 255, 255);
    picture_paste(&night, &white, patch.x, patch.y);
    picture result = rig_filter(&night);
    double sum = 0;
    for (int i = 0; i < 4 * 9; i++) {
        const int x = patch.x + patch.width / 2 + i % 9 - 4;
        const uint8_t *pixel = picture_at(&result, x, patch.y + patch.height + 5 + i / 9);
        sum += pixel[1];
    }
    picture_destroy(&result);
    picture_destroy(&white);
    picture_destroy(&night);
    return sum / (4 * 9);
}

/* Within a fifth, and `slack` levels of 255. The widest texel is 16 pixels. */
static void expect_steady(tile patch, double slack) {
    double least = INFINITY;
    double most = 0;
    for (int step = 0; step < 16; step++, patch.y++, patch.x += patch.width < NIGHT) {
        const double halo = halo_of(patch);
        least = fmin(least, halo);
        most = fmax(most, halo);
    }
    cr_log_info("%s, %dx%d: %.2f to %.2f", rig_name(), patch.width, patch.height, least, most);
    cr_expect(least > 1 && least + slack >= 0.8 * most, "%s, %dx%d: %.2f to %.2f", rig_name(),
              patch.width, patch.height, least, most);
}

static void start_night(bool blurred, float quality) {
    const float scale = 720.0f / NIGHT;
    lofx_context_set_quality(rig.ctx, quality);
    lofx_tilt_shift_desc *tilt = lofx_tilt_shift_add(rig_new_chain());
    tilt->blur = blurred ? tilt->blur * scale : 0;
    tilt->band = 0.35f;
    lofx_glow_desc *glow = lofx_glow_add(rig.chain);
    glow->strength = 1;
    glow->radius *= scale;
}

TestEachProfile(looks, the_glow_of_a_small_thing_is_steady_as_it_moves) {
    rig_open((headless_desc){*profile, NIGHT, NIGHT});
    EACH_PATH {
        for (int i = 0; i < 4; i++) {
            const lofx_caps caps = lofx_draw_list_get_caps(rig.list);
            const bool blurred = i / 2;
            const bool low = i % 2;
            const bool only_blends = !caps.shaders && !caps.combine;
            if (blurred && low && only_blends) {
                continue; /* where the manual says that it flickers */
            }
            start_night(blurred, low ? 0 : 1);
            expect_steady((tile){0, 48, NIGHT, 2}, 0);
            expect_steady((tile){48, 48, 5, 5}, 0);
            /* The halo of a hairline is so faint that rounding shows. */
            expect_steady(low ? (tile){0, 48, NIGHT, 1} : (tile){48, 40, 1, 20}, 1);
        }
    }
    rig_close();
}

TestEachProfile(looks, a_grade_follows_its_formula) {
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    lofx_color_grade_desc *grade = lofx_color_grade_add(rig_new_chain());
    EACH_PATH {
        *grade = (lofx_color_grade_desc){2, 1, 1, {1, 0.5f, 0.125f, 1}};
        expect_flat_result((int[]){50, 100, 200}, (int[]){200, 200, 100});
        *grade = (lofx_color_grade_desc){0, 1.5f, 1, {0, 0, 0, 0}};
        expect_flat_result((int[]){20, 100, 200}, (int[]){0, 86, 236});
        *grade = (lofx_color_grade_desc){-1, 0.5f, 1, {1, 1, 1, 1}};
        expect_flat_result((int[]){20, 100, 200}, (int[]){69, 89, 114});
        *grade = (lofx_color_grade_desc){0, 1, 0, {1, 1, 1, 1}};
        expect_flat_result((int[]){20, 100, 200}, (int[]){87, 87, 87});
        grade->saturation = 1.5f;
        expect_flat_result((int[]){20, 100, 200}, (int[]){0, 106, 255});
        expect_flat_result((int[]){150, 150, 150}, (int[]){150, 150, 150});
        /* Red passes white on the way, and saturation brings it back. */
        *grade = (lofx_color_grade_desc){1, 1, 0.4f, {1, 0.5f, 0.25f, 1}};
        expect_flat_result((int[]){150, 100, 200}, (int[]){216, 136, 136});
    }
    rig_close();
}

TestEachProfile(looks, a_flash_dies_away_and_a_fade_arrives) {
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    lofx_fisheye_desc *lens = lofx_fisheye_add(rig_new_chain());
    lofx_flash_desc *flash = lofx_flash_add(rig.chain);
    EACH_PATH {
        for (int fused = 0; fused < 2; fused++) {
            lens->strength = 0.1f * (float)fused;
            *flash = (lofx_flash_desc){1, {1, 1, 0, 1}, 0, 2};
            lofx_chain_update(rig.chain, 1.5f);
            expect_flat_result((int[]){55, 155, 200}, (int[]){105, 180, 150});
            flash->target = 1;
            lofx_chain_update(rig.chain, 60);
            expect_flat_result((int[]){55, 155, 200}, (int[]){255, 255, 0});
        }
    }
    rig_close();
}

/* If an edge of the picture were drawn out, the frame's red would reach inward. */
TestEachProfile(looks, a_shake_moves_shows_no_edge_and_ends) {
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    picture input = flat_picture(WIDTH, HEIGHT, 255, 0, 0);
    picture inner = flat_picture(WIDTH - 2, HEIGHT - 2, 0, 0, 0);
    picture mark = flat_picture(20, 20, 0, 255, 0);
    picture_paste(&input, &inner, 1, 1);
    picture_paste(&input, &mark, 150, 110);
    lofx_screen_shake_desc *shake = lofx_screen_shake_add(rig_new_chain());
    EACH_PATH {
        *shake = (lofx_screen_shake_desc){1, 0.05f, 3, 11, 1, 0};
        picture before = rig_filter(&input);
        for (int frame = 0; frame < 8; frame++) {
            lofx_chain_update(rig.chain, 0.02f);
            picture now = rig_filter(&input);
            cr_expect_gt(largest_difference(&now, &before, all_of(&now)), 100, "%s", rig_name());
            cr_expect_eq(largest_difference(&now, &input, (tile){3, 3, 90, HEIGHT - 6}), 0);
            picture_destroy(&before);
            before = now;
        }
        picture_destroy(&before);
        lofx_chain_update(rig.chain, 0.85f);
        rig_render(&input, rig.chain);
        cr_expect_eq(lofx_chain_get_stats(rig.chain).passes, 0);
    }
    picture_destroy(&mark);
    picture_destroy(&inner);
    picture_destroy(&input);
    rig_close();
}

/* The rig's camera counts in pixels. */
TestEachProfile(looks, tilt_shift_keeps_a_point_in_the_world_sharp) {
    rig_open((headless_desc){*profile, WIDTH, HEIGHT});
    picture input = detailed_picture(WIDTH, HEIGHT);
    lofx_tilt_shift_desc *tilt = lofx_tilt_shift_add(rig_new_chain());
    tilt->focus = LOFX_FOCUS_ROUND;
    tilt->anchor = LOFX_ANCHOR_WORLD;
    const tile spots[] = {{40, 30, 20, 20}, {250, 180, 20, 20}};
    EACH_PATH {
        for (int i = 0; i < 2; i++) {
            tilt->position = (lofx_vec3){(float)spots[i].x + 10, (float)spots[i].y + 10, 0};
            picture result = rig_filter(&input);
            cr_expect_eq(largest_difference(&result, &input, spots[i]), 0, "%s", rig_name());
            cr_expect_gt(largest_difference(&result, &input, spots[!i]), 50, "%s", rig_name());
            picture_destroy(&result);
        }
    }
    picture_destroy(&input);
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
