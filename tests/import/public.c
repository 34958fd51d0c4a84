/* Other projects' files, which are not part of this one. */
#include "demos/registry.h"
#include "fixture.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

ShellSuite(public);

typedef struct tally {
    float transform[16];
    int visible, in_frame;
} tally;

static void count_particle(void *user, const lofx_particle *p) {
    tally *t = user;
    const float *m = t->transform;
    const float w = m[3] * p->position.x + m[7] * p->position.y + m[15];
    const float x = m[0] * p->position.x + m[4] * p->position.y + m[12];
    const float y = m[1] * p->position.x + m[5] * p->position.y + m[13];
    if (p->color.a > 0.05f && p->size > 0) {
        t->visible++;
        t->in_frame += fabsf(x) < w && fabsf(y) < w;
    }
}

static void expect_in_frame(const char *source) {
    lofx_context *ctx = lofx_context_create(NULL);
    const demo_settings settings = {.seed = 7};
    demo *shown = demo_open(ctx, "./a.json", &settings);
    cr_assert_not_null(shown, "%s", source);
    demo_run_to(shown, DEMO_BEST_TIME, 10);
    const lofx_camera camera = demo_camera(shown, NULL, 100, 100);
    tally t = {0};
    lofx_camera_transform(&camera, t.transform);
    lofx_world_inspect(shown->world, &camera, count_particle, &t);
    cr_expect(t.visible > 0 && t.in_frame >= t.visible * 0.9, "%s: %d of %d are in frame", source,
              t.in_frame, t.visible);
    cr_expect_not(demo_warn_dropped(shown), "%s", source);
    demo_close(shown);
    lofx_context_destroy(ctx);
}

Test(public, files_import_and_play_in_frame) {
    const char *folder = getenv("LOFX_EFFECT_FILES");
    folder = folder ? folder : LOFX_SOURCE_DIR "/../shared/effect-files";
    static const char *const patterns[] = {"plist/*/*.plist", "pex/*/*.pex", "pex/*/*.lap",
                                           "libgdx/*/*.p"};
    glob_t found = {0};
    char text[4096];
    for (int i = 0; i < 4; i++) {
        snprintf(text, sizeof text, "%s/%s", folder, patterns[i]);
        glob(text, i ? GLOB_APPEND : 0, NULL, &found);
    }
    if (found.gl_pathc == 0) {
        /* Not cr_log_warn(): Criterion fails a run that has a warning. */
        cr_skip_test("the public effect files are not in %s", folder);
    }
    for (size_t i = 0; i < found.gl_pathc; i++) {
        setenv("FILE", found.gl_pathv[i], 1);
        const outcome result = run("lofx import \"$FILE\" -o a.json");
        cr_assert_eq(result.status, 0, "%s", result.err);
        expect_in_frame(found.gl_pathv[i]);
    }
    globfree(&found);
}
