/* Post-effects by name, and the chain of a scene. */
#ifndef VIEWER_SCENES_POST_H
#define VIEWER_SCENES_POST_H

#include "scenes/scene.h"

#include <lofx/chain.h>

/* NULL, once reported, if there is none of that name. */
const lofx_post_effect *post_effect_named(const char *name);

/* All zeros is empty. What --without names goes in a chain that is never drawn, so that the scene
   can drive it all the same. */
typedef struct scene_post {
    lofx_chain *shown, *left_out;
} scene_post;

/* Appends an effect, which starts as `look` or, if that is NULL, at its defaults, and applies
   --set. Gives its parameters, or NULL. */
void *scene_post_add(scene *self, scene_post *post, const char *name, const void *look);
void scene_post_destroy(scene_post *post);

#endif
