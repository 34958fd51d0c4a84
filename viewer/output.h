/* Writing files so that a failure loses nothing. */
#ifndef VIEWER_OUTPUT_H
#define VIEWER_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

/* Replaces the file in one step, or reports why not and leaves it as it was. A link is followed,
   and a device or a pipe is written to directly. */
bool output_write(const char *path, const void *data, size_t size);

#endif
