/* Dear ImGui, fed from the workbench's input and drawn through a draw list. */
#ifndef VIEWER_UI_GUI_H
#define VIEWER_UI_GUI_H

#include "ui/workbench.h"

typedef struct gui gui;

/* NULL on failure, which is reported. */
gui *gui_open(workbench *bench);
void gui_close(gui *self);

/* Takes input and runs the panels, which act on the workbench. True if there was any input. */
bool gui_begin(gui *self, workbench *bench);

/* Draws the panels over the scene. */
bool gui_end(gui *self, workbench *bench);

#endif
