/* The viewer's window: its state, its loop, and what the panels can ask of it. */
#ifndef VIEWER_UI_WORKBENCH_H
#define VIEWER_UI_WORKBENCH_H

#include "commands/options.h"
#include "edit/session.h"
#include "ui/costing.h"
#include "ui/input.h"
#include "ui/monitor.h"
#include "ui/orbit.h"
#include "ui/thumbnails.h"

#define WORKBENCH_HELP                                                                             \
    "  Drag: orbit   Wheel: zoom   Right button: play it there   Ring: drag the effect\n"          \
    "  Left, Right: switch   Space: pause   Comma, Period: step   R: replay\n"                     \
    "  P: swap paths   1 to 5: single, overdraw, side by side, wipe, difference\n"                 \
    "  G: grids   L: guides   C: cost   H: hide the panels   Esc: quit\n"                          \
    "  Ctrl+Z: undo   Ctrl+Y: redo   Ctrl+S: save   Ctrl+Shift+S: save as"

enum { GRAPH_CPU, GRAPH_PARTICLES, GRAPH_DRAW_CALLS, GRAPH_FILL, GRAPHS };
enum { GRAPH_SAMPLES = 120 };

/* What waits for an answer about unsaved changes. */
typedef enum departure { DEPARTURE_NONE, DEPARTURE_OPEN, DEPARTURE_QUIT } departure;

typedef struct workbench {
    lofx_context *ctx;
    const options *given;
    const char *first; /* what the command line named: --set and --without are for it alone */
    session *work;
    sheet *page; /* the one in the panel */
    int emitter;

    GLFWwindow *window;
    input_queue input;
    float density; /* pixels to a unit of the panels */
    monitor screen;
    thumbnails gallery;
    costing costs;
    lofx_area area; /* where the panels leave room for the scene */
    orbit view;
    float wipe;  /* where the divider is, from 0 to 1 */
    float speed; /* below 1 in slow motion */
    bool paused, scrubbing, touching, panels_hidden, warned, done;

    float graphs[GRAPHS][GRAPH_SAMPLES]; /* the latest last */
    bool graphed;                        /* since the scene was opened */
    double update_seconds;

    unsigned seen_revision; /* the document's, in the last frame */
    double edit_time;       /* when that changed */
    double sync_seconds;    /* how long the last edit took to show */

    departure leaving;
    char destination[DOCUMENT_PATH_SIZE];
    sheet *naming; /* what the save dialog is open for, or NULL */
    char save_path[DOCUMENT_PATH_SIZE];

    char notice[1024];
    bool notice_is_error;
    double notice_time;
    char title[256];
} workbench;

/* Runs until the window is closed. The window system must be open. */
bool workbench_run(lofx_context *ctx, const char *what, const options *given);

#endif
