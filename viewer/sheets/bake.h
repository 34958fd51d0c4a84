/* Bakes a particle effect into a sprite sheet, and an effect that plays it on one quad. */
#ifndef VIEWER_SHEETS_BAKE_H
#define VIEWER_SHEETS_BAKE_H

#include "commands/options.h"

#include <limits.h>

/* Writes OUT.png and OUT.sheet.json. Failures are reported. */
bool bake_save(lofx_context *ctx, const char *what, const options *given);

/* Where the effect that plays the sheet at `output` goes. */
const char *bake_effect_path(char path[PATH_MAX], const char *output);

#endif
