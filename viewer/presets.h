/* The presets, the demos' scenes and all that they name are compiled into the program, so it runs
   from any folder. */
#ifndef VIEWER_PRESETS_H
#define VIEWER_PRESETS_H

#include "plan.h"

#include <lofx/io.h>

/* It keeps the paths that presets and their textures remember apart from real files. */
#define BUILTIN_FOLDER "<built in>/"

/* Gives the bytes of a built-in file. Whatever comes before BUILTIN_FOLDER does not count. */
bool builtin_find(const char *path, lofx_bytes *bytes);

/* In alphabetical order. */
int preset_count(void);
const char *preset_name(int index);

/* Loads an effect file, or imports another tool's. */
lofx_effect *effect_file_load(lofx_context *ctx, const char *path);

/* Loads the preset of that name or, if there is none, the file at that path. */
lofx_effect *preset_or_file_load(lofx_context *ctx, const char *what);

/* The scene of the demo with that name. */
lofx_scene *builtin_scene_load(lofx_context *ctx, const char *name);

/* Loads a scene file, or an effect file of any format. */
plan *any_file_load(lofx_context *ctx, const char *path);

#endif
