/* The viewer's window: its state, its loop, and what the panels can ask of it. */
#ifndef VIEWER_UI_WORKBENCH_H
#define VIEWER_UI_WORKBENCH_H

#include "commands/options.h"
#include "edit/blanks.h"
#include "edit/handles.h"
#include "edit/recovery.h"
#include "ui/browser.h"
#include "ui/costing.h"
#include "ui/input.h"
#include "ui/monitor.h"
#include "ui/orbit.h"
#include "ui/thumbnails.h"

#define WORKBENCH_HELP                                                                             \
    "  Drag: orbit or pan   Wheel: zoom   Right button: play there   Ring: drag the effect\n"      \
    "  Left, Right: switch   Space: pause   Comma, Period: step   R: replay\n"                     \
    "  P: swap paths   1 to 5: single, overdraw, side by side, wipe, difference\n"                 \
    "  G: grids   L: guides   C: cost   H: hide the panels   Esc: quit\n"                          \
    "  Ctrl+N: new   Ctrl+O: open   Ctrl+S: save   Ctrl+Shift+S: save as\n"                        \
    "  Ctrl+Z: undo   Ctrl+Y: redo   Ctrl+F: search the parameters\n"                              \
    "  Up, Down: choose an emitter   M: mute it   S: solo   Delete: remove it\n"                   \
    "  Ctrl+C: copy it   Ctrl+V: paste   Ctrl+D: clone it"

enum { GRAPH_CPU, GRAPH_PARTICLES, GRAPH_DRAW_CALLS, GRAPH_FILL, GRAPHS };
enum { GRAPH_SAMPLES = 120 };

/* What waits for an answer about unsaved changes. */
typedef enum departure {
    DEPARTURE_NONE,
    DEPARTURE_OPEN,
    DEPARTURE_NEW,
    DEPARTURE_RECOVER,
    DEPARTURE_QUIT,
} departure;

/* The dialog that is open, if it is neither that question nor the browser. */
typedef enum question { QUESTION_NONE, QUESTION_NEW, QUESTION_RECOVER } question;

/* The texture picker. An atlas is -1 for a texture that is not built in. */
typedef struct picker {
    file_slot slot; /* with no sheet while it is shut */
    int emitter;    /* that the slot is in */
    lofx_texture *atlases[ATLAS_COUNT];
    uint32_t texture_id; /* of the slot's, in the last frame */
    int own_atlas, shown_atlas;
    int grid; /* in texels */
    float zoom, pan[2];
    bool on_knob, dragged; /* since the button went down */
} picker;

typedef struct gizmos {
    handle_set set;
    handle_view view;
    handle_grip grip; /* the knob that is held, or under the pointer */
} gizmos;

/* The copy for recovery. */
typedef struct keeper {
    recovery own;
    unsigned revision; /* the document's, when it was written */
    double time;
    bool is_current, failed;
} keeper;

typedef struct workbench {
    lofx_context *ctx;
    const options *given;
    const char *first; /* what the command line named: --set and --without are for it alone */
    session *work;
    sheet *page; /* the one in the panel */
    int emitter;
    param_tab tab;
    bool shows_all[TAB_EFFECT]; /* its rare parameters too */
    char search[LOFX_NAME_SIZE];
    bool wants_search; /* that field should take the keyboard */
    picker pick;
    gizmos handles;
    lofx_texture *background;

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
    blank next_blank;
    question asking;
    browser files;
    keeper copy;
    recovery found; /* what a dead editor left, while it is on offer */

    char notice[1024];
    bool notice_is_error;
    double notice_time;
    char title[256];
} workbench;

/* Runs until the window is closed. The window system must be open. */
bool workbench_run(lofx_context *ctx, const char *what, const options *given);

#endif
