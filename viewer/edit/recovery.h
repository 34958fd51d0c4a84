/* A copy of unsaved work that outlives a crash. Each editor has a folder of its own, and holds a
   lock on it. So a folder that can be locked was left by an editor that has died. */
#ifndef VIEWER_EDIT_RECOVERY_H
#define VIEWER_EDIT_RECOVERY_H

#include "edit/paths.h"
#include "edit/session.h"

#include <time.h>

/* All zeros holds no folder. */
typedef struct recovery {
    path_text folder;
    int lock;

    /* Of one that was found */
    path_text name, file; /* what was opened, and its file, which is empty if it had none */
    time_t time;          /* of the copy */
} recovery;

/* Replaces the copy in one step. A failure is reported. */
bool recovery_write(recovery *own, session *work);

/* Takes hold of the latest that a dead editor left. False if there is none. */
bool recovery_find(recovery *found);

/* Opens its file, and takes the copy as one unsaved step. If the file is gone or broken, the copy
   opens with no file. It writes nothing. NULL on failure, which is reported. */
session *recovery_open(const recovery *found, lofx_context *ctx, const demo_settings *settings,
                       double fps);

/* Whether its file has been written since the copy was. */
bool recovery_is_behind(const recovery *found);

/* Both let go of the folder, if there is one. A release leaves it for another editor to find. */
void recovery_release(recovery *self);
void recovery_delete(recovery *self);

#endif
