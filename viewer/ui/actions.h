/* What the keys and the panels ask of the workbench. A failure becomes its notice. */
#ifndef VIEWER_UI_ACTIONS_H
#define VIEWER_UI_ACTIONS_H

#include "ui/workbench.h"

void action_announce(workbench *bench, bool is_error, const char *start, const char *rest);

/* Shows the latest report unless `succeeded`, and gives that back. */
bool action_check(workbench *bench, bool succeeded);

/* Takes what the inspector's fields have changed in the selected sheet. */
bool action_commit(workbench *bench);

/* With unsaved changes, these set `leaving` and wait for action_leave(). The first gives false
   if it tried at once, and failed. */
bool action_open(workbench *bench, const char *what);
void action_new(workbench *bench, blank sort);
void action_recover(workbench *bench);
void action_open_next(workbench *bench, int step);
void action_quit(workbench *bench);

/* Goes where `leaving` says, whatever is unsaved. If that fails, what was open stays. */
bool action_leave(workbench *bench);

/* Takes back that request, and shuts any dialog. */
void action_stay(workbench *bench);

/* Saves the scene or the lone effect. It asks for a name if it has no file yet, or with `rename`.
 */
void action_save(workbench *bench, bool rename);
bool action_save_as(workbench *bench, sheet *page, const char *path);

/* Opens the browser, to write a scene's selected particles as an effect file. */
void action_export(workbench *bench);

/* Plays on by `seconds` of real time, in slow motion if that is set. False if it stands still. */
bool action_pass_time(workbench *bench, double seconds);

void action_reload(workbench *bench, bool retry);
void action_replay(workbench *bench);
void action_step(workbench *bench, int frames);
void action_swap_paths(workbench *bench);
void action_set_mode(workbench *bench, monitor_mode mode);

/* `x` and `y` run from -1 at the bottom left of the scene's picture to 1 at the top right. */
void action_touch(workbench *bench, demo_touch touch, float x, float y);
void action_drag_effect(workbench *bench, float x, float y);

/* Where the effect's ring is, in the same terms. False if it has none in view. */
bool action_find_effect(const workbench *bench, float *x, float *y);

#endif
