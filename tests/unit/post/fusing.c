/* Effects that share a pass, against the same effects run one after another. */
#include "maths.h"
#include "reference.h"
#include "rig.h"

#include <string.h>

static void add_named(const char *name) {
    int i = 0;
    while (strcmp(lofx_post_effect_at(i)->name, name) != 0) {
        i++;
    }
    void *desc = lofx_chain_add(rig.chain, lofx_post_effect_at(i));
    if (strcmp(name, "color_grade") == 0) {
        *(lofx_color_grade_desc *)desc = (lofx_color_grade_desc){0.3f, 1.2f, 1, {1, 0.9f, 0.7f, 1}};
    }
}

static picture one_by_one(const picture *input, const char *const *names) {
    picture now = picture_part(input, all_of(input));
    for (; *names; names++) {
        rig_new_chain();
        add_named(*names);
        const picture next = rig_filter(&now);
        picture_destroy(&now);
        now = next;
    }
    return now;
}

static void expect_within(const picture *input, const picture *expected, float quality,
                          double bound) {
    lofx_context_set_quality(rig.ctx, quality);
    picture actual = rig_filter(input);
    const double db = compare_psnr(&actual, expected);
    cr_log_info("%s, quality %g: %.1f dB", rig_name(), quality, db);
    cr_expect_geq(db, bound, "%s, quality %g: %.1f dB", rig_name(), quality, db);
    lofx_context_set_quality(rig.ctx, 1);
    picture_destroy(&actual);
}

static void check_together(const picture *input, const char *const *names) {
    EACH_PATH {
        picture expected = one_by_one(input, names);
        rig_new_chain();
        for (int i = 0; names[i]; i++) {
            add_named(names[i]);
        }
        expect_within(input, &expected, 1, 36);
        expect_within(input, &expected, 0, 30);
        picture_destroy(&expected);
    }
}

TestEachProfile(fusing, five_effects_look_as_they_do_one_by_one) {
    static const char *const five[] = {"tilt_shift",           "glow",     "fisheye",
                                       "chromatic_aberration", "vignette", NULL};
    rig_open((headless_desc){*profile, 1280, 720});
    picture town = rig_shoot("miniature", "tilt_shift");
    check_together(&town, five);
    picture_destroy(&town);
    rig_close();
}

TestEachProfile(fusing, so_do_other_orders) {
    static const char *const chains[][8] = {
        {"glow", "heat_haze", "color_grade", "lens_splash", "vignette"},
        {"vignette", "color_grade", "shockwave", "glow", "tilt_shift", "flash"},
        {"tilt_shift", "shockwave", "vignette", "vignette", "vignette", "color_grade"}};
    rig_open((headless_desc){*profile, 481, 361});
    picture town = rig_shoot("miniature", "tilt_shift");
    for (int i = 0; i < COUNT_OF(chains); i++) {
        check_together(&town, chains[i]);
    }
    picture_destroy(&town);
    rig_close();
}

TestEachShaderProfile(fusing, more_warps_than_a_vertex_shader_holds_match_the_fallback) {
    rig_open((headless_desc){*profile, 320, 240});
    picture input = detailed_picture(320, 240);
    rig_new_chain();
    for (int i = 0; i < 7; i++) {
        lofx_shockwave_add(rig.chain)->position.x = (float)i / 6;
        lofx_heat_haze_add(rig.chain)->position.x = (float)i / 6;
    }
    lofx_chromatic_aberration_add(rig.chain);
    picture fallback = rig_filter(&input);
    cr_expect_lt(compare_psnr(&fallback, &input), 20);
    cr_assert(rig_next_path());
    expect_within(&input, &fallback, 1, 45);
    picture_destroy(&fallback);
    picture_destroy(&input);
    rig_close();
}

/* The frame's texture still holds another picture outside the part that is captured. */
TestEachProfile(fusing, a_local_warp_reads_only_what_it_captured) {
    rig_open((headless_desc){*profile, 320, 240});
    picture red = flat_picture(320, 240, 255, 0, 0);
    picture blue = flat_picture(320, 240, 0, 0, 255);
    lofx_fisheye_desc *lens = lofx_fisheye_add(rig_new_chain());
    *lofx_heat_haze_add(rig.chain) =
        (lofx_heat_haze_desc){LOFX_ANCHOR_SCREEN, {0.3f, 0.5f, 0}, 0.9f, 0.06f, 0.1f, 1, false};
    EACH_PATH {
        lens->strength = 0.1f;
        rig_render(&red, rig.chain);
        lens->strength = 0;
        expect_within(&blue, &blue, 1, INFINITY);
        cr_expect_lt(lofx_chain_get_stats(rig.chain).copied, 0.5f);
    }
    picture_destroy(&blue);
    picture_destroy(&red);
    rig_close();
}
