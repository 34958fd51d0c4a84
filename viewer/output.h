/* Writing files so that a failure loses nothing. */
#ifndef VIEWER_OUTPUT_H
#define VIEWER_OUTPUT_H

#include <lofx/scene.h>

#include <stdio.h>

/* The length of a path without its extension. */
int output_stem_length(const char *path);

/* Replaces the file in one step, or reports why not and leaves it as it was. A link is followed,
   and a device or a pipe is written to directly. */
bool output_write(const char *path, const void *data, size_t size);

/* The same for what `print` writes. If that reports a failure and gives false, nothing is saved. */
bool output_print(const char *path, bool (*print)(FILE *out, const void *user), const void *user);

/* Saves an effect file, or a scene file, in the same way. */
bool output_effect(lofx_context *ctx, const lofx_effect_desc *desc, const char *path);
bool output_scene(lofx_scene *scene, const char *path);

#endif
