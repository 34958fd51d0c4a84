/* What the presets and the wall cost at 1280x720, and how near they stay to whole quads. */
#include "rig.h"

#include <string.h>

static const char *const presets[] = {"smoke",        "fire",   "explosion",
                                      "flamethrower", "splash", "muzzle_flash"};
enum { PRESETS = sizeof presets / sizeof *presets };

TestEachWay(targets, trimming_saves_a_third_of_the_presets_fill_unseen) {
    rig_open(*chosen, 1280, 720);
    double cheap = 0;
    double whole = 0;
    double worst = INFINITY;
    for (int i = 0; i < PRESETS; i++) {
        rig_show(presets[i], 1);
        cheap += rig_fill(rig.cheap);
        whole += rig_fill(rig.whole);
        const double db = rig_compare().touched;
        cr_expect_geq(db, 50, "%s, %s: %.1f dB", rig.name, presets[i], db);
        worst = fmin(worst, db);
    }
    cr_log_info("%s: the presets fill %.2f screens for %.2f, at %.1f dB or better", rig.name, cheap,
                whole, worst);
    cr_expect_leq(cheap, 0.65 * whole);
}

TestEachWay(targets, the_wall_takes_a_quarter_and_then_an_eighth) {
    static const struct {
        float quality;
        double screens, screens_without_fbos, db;
    } rows[] = {{1, 0.65 * 28.8, 0.65 * 28.8, 50},
                {0.75f, 28.8 / 4, 28.8 / 2, 40},
                {0, 28.8 / 8, 28.8 / 4, 34}};
    rig_open(*chosen, 1280, 720);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        rig_show("wall", rows[i].quality);
        const double fill = rig_fill(rig.cheap);
        const double db = rig_compare().touched;
        cr_log_info("%s: the wall at %g fills %.2f screens for %.2f, at %.1f dB", rig.name,
                    rows[i].quality, fill, rig_fill(rig.whole), db);
        cr_expect_leq(fill,
                      *chosen == WITHOUT_FBOS ? rows[i].screens_without_fbos : rows[i].screens);
        cr_expect_geq(db, rows[i].db);
    }
}

/* Thinning changes which particles there are, so one frame says little. */
static double mean_fill(const char *what, float quality) {
    enum { SEEDS = 4, FRAMES = 6 };
    double sum = 0;
    for (rig.settings.seed = 0; rig.settings.seed < SEEDS; rig.settings.seed++) {
        rig_show(what, quality);
        const double step = rig.shown->hint.time / FRAMES;
        for (int frame = 0; frame < FRAMES; frame++) {
            lofx_draw_list_reset(rig.cheap);
            lofx_world_draw(rig.world, &rig.camera, rig.cheap);
            const lofx_draw_list_stats stats = lofx_draw_list_get_stats(rig.cheap, 1280, 720);
            sum += stats.fill + stats.copied;
            demo_run_to(rig.shown, rig.shown->time + step, DEMO_FPS);
        }
    }
    return sum / (SEEDS * FRAMES);
}

/* A lone plume is the known exception. In the last step its thinned sprites grow so much that the
   slab round them gains more pixels than were left in the sprites to save. */
TestEachWay(targets, each_step_down_in_quality_saves_fill) {
    rig_open(*chosen, 1280, 720);
    for (int i = 0; i <= PRESETS; i++) {
        const char *what = i < PRESETS ? presets[i] : "wall";
        double fills[5];
        for (int step = 0; step < 5; step++) {
            fills[step] = mean_fill(what, 1 - (float)step / 4);
            const int above = step == 4 && strcmp(what, "smoke") == 0 ? 0 : step - 1;
            cr_expect(step == 0 || fills[step] < fills[above], "%s: %s, step %d", rig.name, what,
                      step);
        }
        cr_log_info("%s: %s fills %.3f, %.3f, %.3f, %.3f and %.3f", rig.name, what, fills[0],
                    fills[1], fills[2], fills[3], fills[4]);
    }
}
