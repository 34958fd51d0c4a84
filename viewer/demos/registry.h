/* Everything that can be shown, by name. */
#ifndef VIEWER_DEMOS_REGISTRY_H
#define VIEWER_DEMOS_REGISTRY_H

#include "demos/demo.h"

int demo_type_count(void);
const demo_type *demo_type_at(int index);

/* The catalogue is the demos, and then the presets. */
int catalogue_count(void);
const char *catalogue_name(int index);

/* catalogue_count() if there is no such name. */
int catalogue_find(const char *name);

/* What shows a demo, a preset or a file. */
const demo_type *demo_type_of(const char *what);

/* The plan of a demo, a preset, a scene file or an effect file, as --set leaves it. */
plan *demo_load_plan(lofx_context *ctx, const char *what, const demo_settings *settings);

/* The same from the file at `path`, whatever its name, for a demo of that type to play. */
plan *demo_load_file(lofx_context *ctx, const demo_type *type, const char *path,
                     const demo_settings *settings);

/* Opens any of those, at time 0. Failures are reported. */
demo *demo_open(lofx_context *ctx, const char *what, const demo_settings *settings);

#endif
