/* What the tests of the viewer's panels share. Places are in a window of 1024x600. */
#ifndef TESTS_COMMANDS_PANELS_H
#define TESTS_COMMANDS_PANELS_H

#include "desktop.h"

#define PanelSuite(name) TestSuite(name, .init = panels_open_desktop, .fini = desktop_close)

#define LAUNCH_TAB "mousemove 772 188 click 1 "
#define MOTION_TAB "mousemove 826 188 click 1 "
#define LOOK_TAB "mousemove 881 188 click 1 "
#define COLOR_TAB "mousemove 935 188 click 1 "
#define SIZE_FIELD "mousemove 860 316 click 1 "
#define AWAY "mousemove 1020 2 " /* where no tooltip shows */
#define TYPE(text) "type " text " && xdotool key Return "

#define SCENE_SIZE " --size 540x348"
enum { SCENE_X = 144, SCENE_Y = 74 };

/* The ring and the labels over the scene are all that differs. */
#define WITH_RING_DB 38
#define WITH_LABELS_DB 27

#define PAUSED(name) "lofx: " name " - shader path on gl3 - paused"
#define UNSAVED(name) PAUSED(name) " - unsaved"

/* The effect is in the middle of the scene, at 414, 248, where a unit is 70 pixels. */
#define EFFECT_OF(emitters)                                                                        \
    "{\"lofx\": 1, \"preview\": {\"eye\": [0, 2, 6], \"target\": [0, 2, 0], \"position\": [0, 2, " \
    "0], \"time\": 1}, \"emitters\": [" emitters "]}"

/* It lives for 2 s, and flies to the right. */
#define DOT_WITH(more)                                                                             \
    "{\"name\": \"dot\", \"bursts\": [{}], \"lifetime\": 2, \"direction\": [1, 0, 0],"             \
    " \"speed\": 1, \"size\": 2, \"color\": \"#ff2020\"" more "}"
#define DOT EFFECT_OF(DOT_WITH(""))

void panels_open_desktop(void);

/* Starts the viewer on a file, paused at 1 s. With `text`, it writes the file first. */
void open_file(const char *path, const char *text);
void open_dot(void);

/* Gives the dot a size of 3.5. */
void type_size(void);

/* Presses at one point, and releases at another after a few moves. */
void drag(int from_x, int from_y, int to_x, int to_y);

/* Waits for unsaved changes, saves them, and gives the file's text. */
const char *save_and_read(const char *path);

void wait_for_scene(const char *render_arguments);

/* Of a patch of 100x50. */
void wait_for_color(int x, int y, const uint8_t rgb[3]);

/* Sends the events, and waits for a menu to cover that point. */
void open_menu(const char *events, int x, int y);

/* Any dialog, in the middle of the window. */
void wait_for_dialog(void);
void wait_for_no_dialog(void);

#endif
