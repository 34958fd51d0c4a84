/* Everything that can be shown, by name. */
#ifndef VIEWER_SCENES_REGISTRY_H
#define VIEWER_SCENES_REGISTRY_H

#include "scenes/scene.h"

int scene_type_count(void);
const scene_type *scene_type_at(int index);

/* The catalogue is the scenes, and then the presets. */
int catalogue_count(void);
const char *catalogue_name(int index);

/* catalogue_count() if there is no such name. */
int catalogue_find(const char *name);

/* Opens a scene, a preset or an effect file, at time 0. Reports a failure. */
scene *scene_open(lofx_context *ctx, const char *what, const scene_settings *settings);

#endif
