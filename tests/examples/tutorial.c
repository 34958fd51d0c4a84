/* docs/tutorial.md, followed from an empty folder against an installed lofx. */
#include "pictures.h"

#include <stdio.h>

enum { STEPS = 4 };

DesktopSuite(tutorial);

/* Its command would not link libraries that were built with a sanitizer. */
#ifndef __SANITIZE_ADDRESS__
Test(tutorial, each_step_builds_and_looks_as_documented) {
    succeeds("cmake --install '" LOFX_BINARY_DIR "' --prefix \"$PWD/../lofx\"");
    succeeds("PKG_CONFIG_PATH=$PWD/../lofx/lib/pkgconfig python3 -B '" LOFX_SOURCE_DIR
             "/tests/docs/tutorial.py'");
    for (int step = 1; step <= STEPS; step++) {
        char text[1024];
        snprintf(
            text, sizeof text,
            "cd step-%d && cp '%s' player.so && LD_PRELOAD=./player.so ./game && mv shot.png ..",
            step, TUTORIAL_PLAYER);
        cr_expect_str_eq(succeeds(text), "Score: 1\n");
        picture frame = read_picture("shot.png");
        snprintf(text, sizeof text, "tutorial-%d", step);
        expect_as_documented(&frame, text);
        picture_destroy(&frame);
    }
    cr_expect_neq(run("test -d step-5").status, 0, "a step has no picture");
}
#endif
