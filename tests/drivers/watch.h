/* Stands between lofx and GL, and prints which program each of the driver's messages is about. */
#ifndef TESTS_DRIVERS_WATCH_H
#define TESTS_DRIVERS_WATCH_H

#include <lofx/gl.h>

/* Prints one line of JSON. The arguments are json_pack's. */
void print_event(const char *format, ...);

/* Asks the current context for its messages. */
void watch_start(void);

/* For lofx_gl_desc. */
lofx_gl_function watch_get_function(const char *name);

/* Renders a list, and has the driver submit all of it. */
lofx_result watch_render(lofx_gl *gl, const lofx_draw_list *list);

#endif
