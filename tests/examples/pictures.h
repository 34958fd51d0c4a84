/* The pictures that the examples save. */
#ifndef TESTS_EXAMPLES_PICTURES_H
#define TESTS_EXAMPLES_PICTURES_H

#include "commands/desktop.h"

/* Runs `PROGRAM --shot FILE ARGUMENTS`, and reads that file. */
picture take_shot(const char *program, const char *arguments);

/* Holds a frame to docs/pictures/NAME.png, so that the manual cannot go stale. With
   LOFX_REFRESH_GOLDENS set, writes that picture first. */
void expect_as_documented(const picture *frame, const char *name);

#endif
