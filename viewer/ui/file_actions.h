/* What the workbench does with files, besides opening and saving its own. */
#ifndef VIEWER_UI_FILE_ACTIONS_H
#define VIEWER_UI_FILE_ACTIONS_H

#include "ui/workbench.h"

/* Opens the browser. `slot` is for BROWSE_SLOT, and otherwise NULL. */
void action_browse(workbench *bench, browse_purpose purpose, const file_slot *slot);

/* Does what the browser is open for with the name in it, or enters that folder. After a failure
   it stays open, and says why. */
void action_choose(workbench *bench);

/* An image becomes the selected emitter's texture, or else the background, and a model becomes its
   model. Anything else is opened. */
void action_drop(workbench *bench, const char *path);

/* An empty path takes the picture away. It is remembered for the next run. */
bool action_set_background(workbench *bench, const char *path);

/* Adds a preset or an effect file to the scene, and selects it. */
bool action_add_particles(workbench *bench, const char *what);

/* The selected emitter, through the system's clipboard. */
void action_copy(workbench *bench);
void action_paste(workbench *bench);

/* Brings the copy for recovery up to date, if it is time to, or deletes it if all is saved. */
void action_keep_work(workbench *bench, bool at_once);

#endif
