/* Every shot, on every profile and path: against its golden picture, and path against path. */
#include "rig.h"

#include "compare.h"
#include "demos/registry.h"

#include <glob.h>
#include <lofx/quality.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EFFECT_MARGIN_DB 8.0

static const char *golden_name(const shot *row, const take *moment, const studio *room) {
    static char name[sizeof moment->name + 16];
    const bool fallback = lofx_gl_get_info(room->drawer.gl)->path == LOFX_PATH_FALLBACK;
    snprintf(name, sizeof name, "%s%s", moment->name,
             row->own_goldens && fallback ? "-fallback" : "");
    return name;
}

static picture check_golden(const shot *row, const take *moment, studio *room) {
    const picture frame = take_picture(moment, room);
    char label[256];
    snprintf(label, sizeof label, "%s-%s", moment->name, rig_name(room));
    cr_expect(golden_matches(&frame, golden_name(row, moment, room), label),
              "not the golden picture: see %s in %s", label, FAILURE_REPORT);
    return frame;
}

static void check_paths(const shot *row, const char *label, const picture *shader,
                        const picture *fallback, const picture *without) {
    const double db = row->effect ? compare_psnr(shader, fallback)
                                  : compare_touched_psnr(shader, fallback, without);
    const double bound = row->effect
                             ? fmax(row->paths_db, compare_psnr(shader, without) + EFFECT_MARGIN_DB)
                             : row->paths_db;
    cr_log_info("%s: %.1f dB, against a bound of %.1f", label, db, bound);
    /* An effect that changes nothing makes the bound endless, and equal paths would meet it. */
    const bool alike = db >= bound && isfinite(bound);
    if (!alike) {
        leave_evidence(label, shader, fallback);
    }
    cr_expect(alike, "the paths are %.1f dB apart, under %.1f: see %s in %s", db, bound, label,
              FAILURE_REPORT);
}

/* `shaded` is NULL on a profile with no shader path. */
static void check_take(studio *room, studio *shaded, const shot *row, int index) {
    take moment;
    take_open(&moment, room, row, index, NULL);
    picture fallback = check_golden(row, &moment, room);
    if (shaded) {
        picture shader = check_golden(row, &moment, shaded);
        take bare;
        take_open(&bare, room, row, index, row->effect ? row->effect : "particles");
        picture without = take_picture(&bare, shaded);
        char label[256];
        snprintf(label, sizeof label, "%s-%s-against-fallback", moment.name, rig_name(shaded));
        check_paths(row, label, &shader, &fallback, &without);
        picture_destroy(&shader);
        picture_destroy(&without);
        demo_close(bare.shown);
    }
    picture_destroy(&fallback);
    demo_close(moment.shown);
}

TestEachProfile(scenes, match_their_goldens_and_each_other) {
#ifdef __SANITIZE_ADDRESS__
    if (*profile != LOFX_GL_GLES2 && *profile != LOFX_GL_GL1) {
        cr_skip_test("the sanitizers see every scene with shaders and with fixed function already");
    }
#endif
    studio room = rig_open(*profile, FRAME_WIDTH, FRAME_HEIGHT);
    studio shaded = room; /* the same screen, with a renderer of its own */
    cr_assert(renderer_open(&shaded.drawer, room.drawer.ctx, &room.drawer.gl_desc));
    const bool can_shade = rig_next_path(&shaded);
    for (int i = 0; i < shot_count(); i++) {
        const shot row = shot_at(i);
        for (int index = 0; index < take_count(&row); index++) {
            check_take(&room, can_shade ? &shaded : NULL, &row, index);
        }
    }
    renderer_close(&shaded.drawer);
    rig_close(&room);
}

/* A real GL 1.1 or ES context has its own limits on targets and textures. */
TestEachProfile(scenes, keep_their_look_when_smoke_is_drawn_small) {
    studio room = rig_open(*profile, FRAME_WIDTH, FRAME_HEIGHT);
    lofx_context_set_quality(room.drawer.ctx, 0.5f);
    take moment;
    take_open(&moment, &room, &(shot){.what = "wall"}, 0, NULL);
    const int usual = moment.shown->list_desc.max_large_sprites;
    moment.shown->list_desc.max_large_sprites = 0;
    picture whole = take_picture(&moment, &room);
    const float whole_fill =
        lofx_draw_list_get_stats(room.drawer.list, FRAME_WIDTH, FRAME_HEIGHT).fill;
    moment.shown->list_desc.max_large_sprites = usual;
    cr_assert(renderer_set_path(&room.drawer, LOFX_PATH_FALLBACK)); /* for a new list */
    do {
        picture small = take_picture(&moment, &room);
        const float fill =
            lofx_draw_list_get_stats(room.drawer.list, FRAME_WIDTH, FRAME_HEIGHT).fill;
        const double db = compare_psnr(&whole, &small);
        cr_expect(fill < 0.45f * whole_fill &&
                      db >= (lofx_gl_get_info(room.drawer.gl)->framebuffers ? 40 : 38),
                  "%s: %.1f of %.1f screens, at %.1f dB", rig_name(&room), fill, whole_fill, db);
        picture_destroy(&small);
    } while (rig_next_path(&room));
    picture_destroy(&whole);
    demo_close(moment.shown);
    rig_close(&room);
}

Test(scenes, all_have_a_shot) {
    for (int i = 0; i < catalogue_count(); i++) {
        bool found = false;
        for (int k = 0; k < shot_count(); k++) {
            found = found || strcmp(shot_at(k).what, catalogue_name(i)) == 0;
        }
        cr_expect(found, "%s has no row in shots.c", catalogue_name(i));
    }
}

static void save_golden(const shot *row, const take *moment, studio *room, lofx_path path) {
    cr_assert(renderer_set_path(&room->drawer, path));
    picture frame = take_picture(moment, room);
    picture golden = picture_halved(&frame);
    cr_assert(picture_save(&golden, golden_path(golden_name(row, moment, room))));
    picture_destroy(&golden);
    picture_destroy(&frame);
}

static void refresh_goldens(void) {
    studio room = rig_open(LOFX_GL_GL3, FRAME_WIDTH, FRAME_HEIGHT);
    for (int i = 0; i < shot_count(); i++) {
        const shot row = shot_at(i);
        for (int index = 0; index < take_count(&row); index++) {
            take moment;
            take_open(&moment, &room, &row, index, NULL);
            save_golden(&row, &moment, &room, LOFX_PATH_SHADER);
            if (row.own_goldens) {
                save_golden(&row, &moment, &room, LOFX_PATH_FALLBACK);
            }
            demo_close(moment.shown);
        }
    }
    rig_close(&room);
}

/* The target "goldens" runs this alone, with the variable set. */
Test(goldens, are_one_for_each_take) {
    if (getenv("LOFX_REFRESH_GOLDENS")) {
        refresh_goldens();
    }
    size_t takes = 0;
    for (int i = 0; i < shot_count(); i++) {
        const shot row = shot_at(i);
        takes += (size_t)take_count(&row) * (row.own_goldens ? 2 : 1);
    }
    glob_t files;
    cr_assert_eq(glob(golden_path("*"), 0, NULL, &files), 0);
    cr_expect_eq(files.gl_pathc, takes, "%s holds %zu pictures for %zu takes", GOLDEN_FOLDER,
                 files.gl_pathc, takes);
    globfree(&files);
}
