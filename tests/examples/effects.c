/* The short examples in examples/effects. */
#include "pictures.h"

#include <lofx/kind.h>

#include <glob.h>
#include <stdio.h>
#include <string.h>

#define FOLDER LOFX_SOURCE_DIR "/examples/effects/"

DesktopSuite(effects);

static void expect_listed_and_documented(const char *name) {
    char text[1024];
    snprintf(text, sizeof text, ON_GL1 "example-effect-%s", name);
    picture frame = take_shot(text, "");
    snprintf(text, sizeof text, "effect-%s", name);
    expect_as_documented(&frame, text);
    picture_destroy(&frame);
    snprintf(text, sizeof text, "grep -q /effect-%s.png '%s/docs/effect-examples.md'", name,
             LOFX_SOURCE_DIR);
    succeeds(text);
}

Test(effects, each_looks_as_documented) {
    glob_t found;
    cr_assert_eq(glob(FOLDER "*.c", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *name = found.gl_pathv[i] + strlen(FOLDER);
        name[strcspn(name, ".")] = 0;
        expect_listed_and_documented(name);
    }
    globfree(&found);
}

Test(effects, every_kind_has_one) {
    cr_assert_not_null(lofx_kind_at(NULL, 0));
    for (int i = 0; lofx_kind_at(NULL, i); i++) {
        char command[1024];
        snprintf(command, sizeof command, "grep -q 'lofx_%s_kind()' '" FOLDER "'*.c",
                 lofx_kind_at(NULL, i)->name);
        succeeds(command);
    }
}

Test(effects, one_moves_by_the_clock_until_escape) {
    desktop_start("example-effect-fisheye");
    wait_for_title("lofx example");
    for (int i = 0; i < 2; i++) {
        save_screen("before.png");
        wait_for_change("before.png", 30);
    }
    desktop_quit();
    cr_expect_str_empty(succeeds("cat messages"));
    fails("example-effect-fisheye --shoot", 2, "Usage");
}
