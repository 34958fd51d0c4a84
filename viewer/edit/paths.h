/* Paths, and the small files that the editor reads for itself. */
#ifndef VIEWER_EDIT_PATHS_H
#define VIEWER_EDIT_PATHS_H

#include "edit/document.h"

typedef char path_text[DOCUMENT_PATH_SIZE];

/* An absolute `name`, or an empty `folder`, gives the name alone. One that would be too long is
   left empty, and gives false. `path` may be either of the others. */
bool path_join(path_text path, const char *folder, const char *name);

/* What follows the last slash. */
const char *path_name(const char *path);

/* What comes before it: empty for a bare name. */
void path_folder(path_text folder, const char *path);

bool path_is_folder(const char *path);

/* Makes the folder and any above it, for this user alone. */
bool path_make_folder(const char *path);

/* The bytes of a plain file and then a zero, to be freed. NULL, with no report, if it cannot be
   read or is longer than `limit`. `size` may be NULL. */
char *path_read(const char *path, size_t limit, size_t *size);

#endif
