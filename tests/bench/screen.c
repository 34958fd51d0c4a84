#include "bench/screen.h"

#include <headless.h>
#include <stdio.h>

static headless *screen;
static int users;

/* Mesa reads its environment once in a process, so here only lofx's profile takes features away. */
lofx_gl *screen_open(lofx_context *ctx, lofx_gl_profile profile, lofx_path path) {
    if (users++ == 0) {
        const headless_desc desc = {profile, SCREEN_WIDTH, SCREEN_HEIGHT, .newest = true};
        char error[256];
        screen = headless_open(&desc, error, sizeof error);
        if (!screen) {
            fprintf(stderr, "lofx-bench: %s\n", error);
        }
    }
    const lofx_gl_desc desc = {headless_get_function, profile, path};
    return screen && ctx ? lofx_gl_create(ctx, &desc) : NULL;
}

void screen_close(lofx_gl *gl) {
    lofx_gl_destroy(gl);
    if (--users == 0) {
        headless_close(screen);
    }
}

void screen_finish(void) { headless_get_function("glFinish")(); }
