/* The state of the file browser, which browser_dialog.cpp shows. */
#ifndef VIEWER_UI_BROWSER_H
#define VIEWER_UI_BROWSER_H

#include "edit/folder.h"
#include "edit/sprites.h"
#include "edit/state.h"

typedef enum browse_purpose {
    BROWSE_NOTHING,
    BROWSE_OPEN,
    BROWSE_SAVE,      /* the slot's sheet */
    BROWSE_SLOT,      /* a texture, a model or a sub-effect */
    BROWSE_PARTICLES, /* to add to a scene */
    BROWSE_BACKGROUND,
} browse_purpose;

/* All zeros is shut. */
typedef struct browser {
    browse_purpose purpose;
    file_slot slot;
    file_sort sort;
    path_text folder; /* empty for the working folder */
    path_text name;   /* as it is typed: a path from that folder */
    folder_listing listing;
    recent_files recent;
    lofx_texture *preview;              /* of the image that was clicked */
    path_text last_folders[FILE_SORTS]; /* where each sort of file was last chosen */
    char complaint[1024];
    bool wants_keys; /* the name's field should take the keyboard */
} browser;

/* Begins in the folder of `near`, if there is one, and else where it last ended. */
void browser_open(browser *self, browse_purpose purpose, file_sort sort, const char *near);
void browser_shut(browser *self);

/* `name` is a path from its folder. If that cannot be read, it stays where it is and complains. */
bool browser_enter(browser *self, const char *name);

/* Takes a name from the list, and shows its picture if it is an image. */
void browser_select(browser *self, lofx_context *ctx, const char *name);

/* What the name stands for. "~/" is the home folder, and a file to save gains ".json" if it has no
   extension. */
void browser_path(const browser *self, path_text path);

#endif
