/* What New starts from, besides the presets. */
#ifndef VIEWER_EDIT_BLANKS_H
#define VIEWER_EDIT_BLANKS_H

#include "plan.h"

typedef enum blank { BLANK_EFFECT, BLANK_FLAT_EFFECT, BLANK_SCENE } blank;

/* An effect needs an emitter, so it has one plain one. NULL on failure, which is reported. */
plan *blank_plan(lofx_context *ctx, blank sort, const char *name);

#endif
