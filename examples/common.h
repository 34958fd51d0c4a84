/* What the larger examples share, none of it particular to a window system or a renderer. */
#ifndef EXAMPLES_COMMON_H
#define EXAMPLES_COMMON_H

#include <lofx/io.h>
#include <lofx/lofx.h>

enum { WIDTH = 960, HEIGHT = 540 };

#define PI 3.14159265f
#define SHOT_STEP (1.0f / 60) /* a fixed step makes a picture repeat exactly */
#define LONGEST_STEP 0.1f     /* after a stall, a game slows down rather than jumps */

/* A context that prints its errors. */
lofx_context *create_context(void);

/* From 0 to 1, and always the same for the same `seed`. */
float scatter(int seed);

/* Writes WIDTH by HEIGHT pixels of RGB as a PNG file, or says why not. */
bool save_shot(const char *path, const uint8_t *pixels, bool bottom_up);

#endif
