/* A sheet and the disk: its own file, and the textures and effects that it names. Failures are
   reported, and leave the sheet as it was. */
#ifndef VIEWER_EDIT_FILES_H
#define VIEWER_EDIT_FILES_H

#include "edit/document.h"
#include "edit/values.h"

#include <lofx/io.h>

/* The sub-effects that a walk has met. All zeros is empty. */
typedef struct effect_set {
    const lofx_effect *effects[LOFX_MAX_LOAD_FILES];
    int count;
    uint64_t stamp; /* of the files met so far */
} effect_set;

/* False if it is there already, or there is no room. */
bool effect_set_add(effect_set *seen, const lofx_effect *effect);

/* As values_visit_files(), for all of an effect's emitters, and for a sheet's draft. */
bool effect_visit_files(const lofx_effect_desc *desc, file_visitor *visit, void *user);
bool sheet_visit_files(const sheet *page, file_visitor *visit, void *user);

/* A number that changes when the file does; 0 if there is no such file. */
uint64_t file_stamp(const char *path);

/* The same for all the files that a sheet names, directly or not. */
uint64_t named_stamp(const sheet *page);

/* The same for the effect files that a scene's file plays, whatever has been edited since. */
uint64_t played_stamp(const document *doc);

/* Reads the named files again, and keeps every edit. */
bool sheet_refresh_named(document *doc, sheet *page);

/* Loads a file into `field` of the draft, a texture or a sub-effect as `type` says, and commits.
   An empty path takes it away. */
bool sheet_name_file(document *doc, sheet *page, lofx_param_type type, void *field,
                     const char *path);

/* Whether saving may replace its file: another tool's format is never overwritten. */
bool sheet_has_own_file(const sheet *page);

/* Saves a particle effect or, given the outline, the scene. A texture or an effect that is in no
   file, as a preset is, is written beside it under a name that no file has. It refuses to replace
   an effect file that it plays, after which neither would load. */
bool sheet_save(document *doc, sheet *page, const char *path);

/* The same for a copy of an effect, which leaves every document alone. */
bool effect_export(lofx_context *ctx, const lofx_effect_desc *desc, const char *path);

#endif
