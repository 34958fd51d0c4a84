#ifndef VIEWER_SHEETS_CONTACT_SHEET_H
#define VIEWER_SHEETS_CONTACT_SHEET_H

#include "commands/options.h"

/* Writes one PNG file of all the presets, each with its name. */
bool contact_sheet_save(lofx_context *ctx, const options *given, const char *path);

#endif
