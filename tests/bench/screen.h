/* The GL at hand, at 1280x720. A case's contenders take turns on one GL context. */
#ifndef TESTS_BENCH_SCREEN_H
#define TESTS_BENCH_SCREEN_H

#include <lofx/gl.h>

enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 720 };

/* A renderer for the screen, or NULL. Close it either way. */
lofx_gl *screen_open(lofx_context *ctx, lofx_gl_profile profile, lofx_path path);
void screen_close(lofx_gl *gl);

/* Waits until GL has drawn everything. */
void screen_finish(void);

#endif
