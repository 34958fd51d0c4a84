/* Writing files so that a failure loses nothing. */
#ifndef VIEWER_OUTPUT_H
#define VIEWER_OUTPUT_H

#include <lofx/effect.h>

/* The length of a path without its extension. */
int output_stem_length(const char *path);

/* Replaces the file in one step, or reports why not and leaves it as it was. A link is followed,
   and a device or a pipe is written to directly. */
bool output_write(const char *path, const void *data, size_t size);

/* Saves an effect file in the same way. */
bool output_effect(lofx_context *ctx, const lofx_effect_desc *desc, const char *path);

#endif
