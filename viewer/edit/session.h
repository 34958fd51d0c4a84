/* A scene that plays what its document says. A simulation repeats exactly, so an edit or a jump
   in time makes the scene again and runs it to that moment. Post-effects change in place. */
#ifndef VIEWER_EDIT_SESSION_H
#define VIEWER_EDIT_SESSION_H

#include "demos/demo.h"
#include "edit/document.h"

typedef struct session {
    char what[DOCUMENT_PATH_SIZE];
    demo_settings given;  /* --set applies whenever the file is read, until it has been saved */
    demo_settings edited; /* the document stands in for --set */
    document doc;
    demo *shown;
    unsigned shown_revision;
    double fps;
    double origin;   /* the scene's time at the start of the timeline */
    double span;     /* the timeline's length; playing past it starts another lap */
    lofx_vec3 place; /* where a lone effect has been dragged to */
    bool dragged;
} session;

/* NULL on failure, which is reported. */
session *session_open(lofx_context *ctx, const char *what, const demo_settings *settings,
                      double fps);
void session_close(session *self);

/* Seconds along the timeline. */
double session_time(const session *self);

void session_advance(session *self, double dt);

/* Takes DEMO_BEST_TIME too. If the scene cannot be made, the one that was shown carries on. */
bool session_seek(session *self, double time);

/* Shows the document's latest state, if it does not already. */
bool session_sync(session *self);

/* Reads again what has changed on disk, or with `retry` what failed to load. A file's new contents
   are a step, so undo brings back any unsaved edits. False if something failed to load. */
bool session_reload(session *self, bool retry);

/* Whether the last good version runs in place of what is on disk. */
bool session_is_broken(const session *self);

bool session_save(session *self, sheet *page, const char *path);

/* Whether it shows one preset or file, which can be dragged about. */
bool session_is_lone(const session *self);
void session_drag_to(session *self, lofx_vec3 place);

#endif
