/* A virtual screen of a test's own, with one program's window filling it. Every wait is for a
   condition, and fails only after a deadline that a loaded machine should still meet. */
#ifndef TESTS_COMMANDS_DESKTOP_H
#define TESTS_COMMANDS_DESKTOP_H

#include "shell.h"

#define DESKTOP_SIZE "640x360"

#define DesktopSuite(name) TestSuite(name, .init = desktop_open, .fini = desktop_close)

/* Also enters a shell's folder. */
void desktop_open(void);
void desktop_open_sized(const char *size);
void desktop_close(void);

/* For the programs that start afterwards. */
void desktop_set_dpi(int dpi);

/* Starts a program, whose messages go to the file "messages". */
void desktop_start(const char *command);

/* Ends the program as a crash would. */
void desktop_kill(void);

/* Leaves the program running while another is started over it, and turns back to it. */
void desktop_set_aside(void);
void desktop_take_back(void);

/* Sends real key and mouse events: these are xdotool's arguments. The program is stopped meanwhile,
   so that it gets them in the same frame on any machine. This returns when it has drawn the result.
 */
void desktop_input(const char *events);

/* As a window manager does when the window's button is clicked. */
void desktop_close_window(void);

/* As a file manager does. `name` is in the test's folder, and is escaped as in a URL. */
void desktop_drop(const char *name);

void wait_for_title(const char *title);

/* Runs a shell's command until it gives status 0. */
void wait_for_success(const char *command);

/* Waits until the screen shows the picture in that file, within `db` of PSNR. */
void wait_for_picture(const char *path, double db);

/* The same for the part of the screen that has its top left corner there. */
void wait_for_part(const char *path, int x, int y, double db);

/* For a picture that comes and goes, again and again. */
void wait_for_glimpse(const char *path, double db);

/* Waits until the screen is further than `db` from that picture. */
void wait_for_change(const char *path, double db);
void wait_for_change_at(const char *path, int x, int y, double db);

void save_screen(const char *path);
void save_part(const char *path, int x, int y, int width, int height);

/* Presses a key, or Escape, and expects the program to end with status 0. */
void desktop_end_with(const char *key);
void desktop_quit(void);

#endif
