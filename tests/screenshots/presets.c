/* What docs/presets.md promises of how the later presets look, by day and by night. */
#include "rig.h"

#include "compare.h"
#include "maths.h"
#include "presets.h"
#include "support/first_presets.h"

#include <stdio.h>
#include <stdlib.h>

#define DAY "#b4d0ec"
#define NIGHT "#080c18"
#define PATHS_DB 45.0

/* A preset reads if this share of the picture differs from the background by so many levels. */
#define CLEAR_SHARE 0.003
enum { CLEAR_LEVELS = 48, WIDTH = 320, HEIGHT = 180 };

typedef struct look {
    double clear_share; /* on the fallback */
    double paths_db;
} look;

static double clear_share(const picture *frame, const picture *bare) {
    int clear = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *a = picture_at(frame, i % WIDTH, i / WIDTH);
        const uint8_t *b = picture_at(bare, i % WIDTH, i / WIDTH);
        clear += abs(a[0] - b[0]) >= CLEAR_LEVELS || abs(a[1] - b[1]) >= CLEAR_LEVELS ||
                 abs(a[2] - b[2]) >= CLEAR_LEVELS;
    }
    return (double)clear / (WIDTH * HEIGHT);
}

/* `rooms` are the fallback and the shader path. `change` is for --set, or NULL. */
static look look_at(studio rooms[2], const char *name, const char *background, const char *change) {
    char setting[128];
    snprintf(setting, sizeof setting, "%s.preview.background=%s", name, background);
    const shot row = {name, .set = {setting, change}};
    take moment;
    take empty;
    take_open(&moment, &rooms[0], &row, 0, NULL);
    take_open(&empty, &rooms[0], &row, 0, "particles");
    picture frames[] = {take_picture(&moment, &rooms[0]), take_picture(&moment, &rooms[1]),
                        take_picture(&empty, &rooms[0])};
    const look seen = {clear_share(&frames[0], &frames[2]), compare_psnr(&frames[0], &frames[1])};
    for (int i = 0; i < COUNT_OF(frames); i++) {
        picture_destroy(&frames[i]);
    }
    demo_close(moment.shown);
    demo_close(empty.shown);
    return seen;
}

static void check_look(studio rooms[2], const char *name, const char *background) {
    const look seen = look_at(rooms, name, background, NULL);
    cr_log_info("%s on %s: %.2f%% stands out, paths %.1f dB", name, background,
                100 * seen.clear_share, seen.paths_db);
    cr_expect_geq(seen.clear_share, CLEAR_SHARE, "%s is lost on %s", name, background);
    cr_expect_geq(seen.paths_db, PATHS_DB, "%s on %s: the paths are %.1f dB apart", name,
                  background, seen.paths_db);
}

Test(presets, read_by_day_and_by_night_on_both_paths) {
    studio rooms[2];
    rooms[0] = rooms[1] = rig_open(LOFX_GL_GLES2, WIDTH, HEIGHT);
    cr_assert(renderer_open(&rooms[1].drawer, rooms[0].drawer.ctx, &rooms[0].drawer.gl_desc));
    cr_assert(rig_next_path(&rooms[1]));
    for (int i = 0; i < preset_count(); i++) {
        if (!is_first_preset(preset_name(i))) {
            check_look(rooms, preset_name(i), DAY);
            check_look(rooms, preset_name(i), NIGHT);
        }
    }
    /* The measure must notice an effect that is too faint, and one that is too dark. */
    cr_expect_lt(look_at(rooms, "bubbles", DAY, "bubbles.color=#ffffff40").clear_share,
                 CLEAR_SHARE);
    cr_expect_lt(look_at(rooms, "dust", NIGHT, "dust.blend=multiply").clear_share, CLEAR_SHARE);
    renderer_close(&rooms[1].drawer);
    rig_close(&rooms[0]);
}
