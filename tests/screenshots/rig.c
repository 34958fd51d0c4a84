#include "rig.h"

#include "compare.h"
#include "demos/registry.h"
#include "presets.h"
#include "report.h"

#include <limits.h>
#include <stdio.h>

/* The whole picture's bound notices a small shift everywhere. The worst tile's notices a small
   effect gone wrong, which the empty picture round it would otherwise hide. */
#define GOLDEN_DB 50.0
#define GOLDEN_TILE_DB 42.0

studio rig_open(lofx_gl_profile profile, int width, int height) {
    lofx_context *ctx = reporting_context(LOFX_SIMD_AUTO);
    const headless_desc screen = {.profile = profile, .width = width, .height = height};
    studio room;
    cr_assert(studio_open(&room, ctx, &screen, LOFX_PATH_FALLBACK), "no GL context for %s",
              lofx_gl_profile_name(profile));
    cr_assert_eq(lofx_gl_get_info(room.drawer.gl)->profile, profile);
    /* The context keeps these, and with them the atlases, which each scene would decode afresh. */
    cr_assert(preset_or_file_load(ctx, "sparks") && preset_or_file_load(ctx, "dust"));
    return room;
}

void rig_close(studio *room) {
    lofx_context *ctx = room->drawer.ctx;
    studio_close(room);
    lofx_context_destroy(ctx);
}

bool rig_next_path(studio *room) {
    const lofx_gl_info *info = lofx_gl_get_info(room->drawer.gl);
    if (info->path == LOFX_PATH_SHADER || !has_shaders(info->profile)) {
        return false;
    }
    cr_assert(renderer_set_path(&room->drawer, LOFX_PATH_SHADER));
    return true;
}

const char *rig_name(const studio *room) {
    static char name[32];
    const lofx_gl_info *info = lofx_gl_get_info(room->drawer.gl);
    snprintf(name, sizeof name, "%s-%s", lofx_gl_profile_name(info->profile),
             lofx_path_name(info->path));
    return name;
}

int take_count(const shot *row) {
    int count = 1;
    while (count < MAX_TIMES && row->times[count] > 0) {
        count++;
    }
    return count;
}

void take_open(take *moment, const studio *room, const shot *row, int index, const char *without) {
    const double time = row->times[index] > 0 ? row->times[index] : DEMO_BEST_TIME;
    const char *label = row->label ? row->label : row->what;
    if (time == DEMO_BEST_TIME) {
        snprintf(moment->name, sizeof moment->name, "%s", label);
    } else {
        snprintf(moment->name, sizeof moment->name, "%s-%gs", label, time);
    }
    moment->settings = (demo_settings){.without = {without}};
    memcpy(moment->settings.set, row->set, sizeof row->set);
    moment->shown = demo_open(room->drawer.ctx, row->what, &moment->settings);
    cr_assert_not_null(moment->shown, "cannot open %s", row->what);
    demo_run_to(moment->shown, time, DEMO_FPS);
}

picture take_picture(const take *moment, studio *room) {
    const picture frame = studio_shoot(room, moment->shown, NULL);
    cr_assert_not_null(frame.pixels, "cannot draw %s on %s", moment->name, rig_name(room));
    cr_expect_not(renderer_warn_dropped(&room->drawer, moment->shown), "%s did not fit",
                  moment->name);
    return frame;
}

picture picture_halved(const picture *frame) {
    const picture half = picture_create(frame->width / 2, frame->height / 2);
    for (int y = 0; y < half.height; y++) {
        const uint8_t *upper = picture_at(frame, 0, 2 * y);
        const uint8_t *lower = picture_at(frame, 0, 2 * y + 1);
        for (int i = 0; i < half.width * 3; i++) {
            const int at = 2 * i - i % 3;
            const int sum = upper[at] + upper[at + 3] + lower[at] + lower[at + 3];
            picture_at(&half, 0, y)[i] = (uint8_t)((sum + 2) / 4);
        }
    }
    return half;
}

const char *golden_path(const char *name) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.png", GOLDEN_FOLDER, name);
    return path;
}

bool golden_matches(const picture *frame, const char *name, const char *label) {
    picture expected = picture_load(golden_path(name));
    picture actual = picture_halved(frame);
    cr_assert(expected.width == actual.width && expected.height == actual.height,
              "%s has no golden picture of %dx%d; build the target \"goldens\"", name, actual.width,
              actual.height);
    const double whole = compare_psnr(&expected, &actual);
    const double worst =
        compare_tile_psnr(&expected, &actual, compare_worst_tile(&expected, &actual));
    cr_log_info("%s: %.1f dB from its golden, %.1f in the worst tile", label, whole, worst);
    const bool matches = whole >= GOLDEN_DB && worst >= GOLDEN_TILE_DB;
    if (!matches) {
        leave_evidence(label, &expected, &actual);
    }
    picture_destroy(&expected);
    picture_destroy(&actual);
    return matches;
}
