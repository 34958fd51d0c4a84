/* The presets and their textures are compiled into the program, so it runs from any folder. */
#ifndef VIEWER_PRESETS_H
#define VIEWER_PRESETS_H

#include <lofx/effect.h>

/* In alphabetical order. */
int preset_count(void);
const char *preset_name(int index);

/* Loads an effect file, or imports another tool's. */
lofx_effect *effect_file_load(lofx_context *ctx, const char *path);

/* Loads the preset of that name or, if there is none, the file at that path. */
lofx_effect *preset_or_file_load(lofx_context *ctx, const char *what);

#endif
