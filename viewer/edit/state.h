/* What the editor keeps from one run to the next, in $XDG_STATE_HOME/lofx. */
#ifndef VIEWER_EDIT_STATE_H
#define VIEWER_EDIT_STATE_H

#include "edit/paths.h"

enum { MOST_RECENT_FILES = 10 };

/* The path of `name` in that folder, which is made. False if it cannot be written to. */
bool state_path(path_text path, const char *name);

/* The latest first. */
typedef struct recent_files {
    path_text paths[MOST_RECENT_FILES];
    int count;
} recent_files;

/* Leaves out those that are gone. */
void recent_read(recent_files *list);
void recent_add(const char *path);

/* The picture that was last shown behind effects; empty for none. */
void state_read_background(path_text path);
void state_write_background(const char *path);

#endif
