/* A particle effect's sheet and the disk: its own file, and the textures and sub-effects that it
   names. Failures are reported, and leave the sheet as it was. */
#ifndef VIEWER_EDIT_FILES_H
#define VIEWER_EDIT_FILES_H

#include "edit/document.h"

/* A number that changes when the file does; 0 if there is no such file. */
uint64_t file_stamp(const char *path);

/* The same for all the files that an effect names, directly or not. */
uint64_t named_stamp(const lofx_effect_desc *desc);

/* Reads the named files again, and keeps every edit. */
bool sheet_refresh_named(document *doc, sheet *page);

/* Loads a file into `field` of the draft, a texture or a sub-effect as `type` says, and commits.
   An empty path takes it away. */
bool sheet_name_file(document *doc, sheet *page, lofx_param_type type, void *field,
                     const char *path);

/* Whether saving may replace its file: another tool's format is never overwritten. */
bool sheet_has_own_file(const sheet *page);

/* A texture or sub-effect that is in no file, as a preset's is, is written beside the effect
   under a name that no file has. */
bool sheet_save(document *doc, sheet *page, const char *path);

#endif
