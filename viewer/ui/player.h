/* The viewer's window: it plays a scene, and answers the keys and the mouse. */
#ifndef VIEWER_UI_PLAYER_H
#define VIEWER_UI_PLAYER_H

#include "commands/options.h"

#define PLAYER_MOUSE_HELP "Drag: orbit   Wheel: zoom   Right button: touch the ground"
#define PLAYER_KEY_HELP                                                                            \
    "Left, Right: switch   P: swap paths   Space: pause   R: replay   H: hide text   Esc: quit"

/* Runs until the window is closed. The window system must be open. */
bool player_run(lofx_context *ctx, const char *what, const options *given);

#endif
