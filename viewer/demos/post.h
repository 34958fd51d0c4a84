/* Post-effects by name, and the chain of a demo. */
#ifndef VIEWER_DEMOS_POST_H
#define VIEWER_DEMOS_POST_H

#include "demos/demo.h"

#include <lofx/chain.h>

/* NULL, once reported, if there is none of that name. */
const lofx_post_effect *post_effect_named(const char *name);

/* All zeros is empty. What --without names goes in a chain that is never drawn, so that the demo
   can drive it all the same. */
typedef struct demo_post {
    lofx_chain *shown, *left_out;
} demo_post;

/* Appends an effect, which starts as `look` or, if that is NULL, at its defaults, and applies
   --set. Gives its parameters, or NULL. */
void *demo_post_add(demo *self, demo_post *post, const char *name, const void *look);
void demo_post_destroy(demo_post *post);

#endif
