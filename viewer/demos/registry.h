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

/* Opens a demo, a preset or an effect file, at time 0. Reports a failure. */
demo *demo_open(lofx_context *ctx, const char *what, const demo_settings *settings);

#endif
