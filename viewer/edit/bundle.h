/* An effect or a scene as text that another process can load, whatever its working folder. It is
   an ordinary file whose paths start at the root. What it names that is neither on disk nor built
   in, such as an imported image, is written into a folder, the stash. Failures are reported. */
#ifndef VIEWER_EDIT_BUNDLE_H
#define VIEWER_EDIT_BUNDLE_H

#include "plan.h"

/* The caller frees the text. */
char *bundle_effect(lofx_context *ctx, const lofx_effect_desc *desc, const char *stash);

/* The same. Imported particles in the plan are given a file to be based on. */
char *bundle_plan(lofx_context *ctx, plan *whole, const char *stash);

/* Messages call it `name`, and so does the plan if it is a lone effect. */
plan *bundle_load(lofx_context *ctx, const char *name, const char *text, const char *stash);

#endif
