/* A demo that plays what its document says. Edits go into the running scene, and the timeline jumps
   by its snapshots. A simulation repeats exactly, so it can also be run again from the start. */
#ifndef VIEWER_EDIT_SESSION_H
#define VIEWER_EDIT_SESSION_H

#include "edit/document.h"
#include "edit/snapshots.h"

#define SESSION_UNTITLED "untitled"

typedef struct session {
    char what[DOCUMENT_PATH_SIZE];
    demo_settings given;  /* --set applies whenever the file is read, until it has been saved */
    demo_settings edited; /* the document stands in for --set */
    document doc;
    demo *shown;
    unsigned shown_revision;
    snapshots moments;     /* of this lap */
    uint64_t played_stamp; /* of a scene's effect files, when they were last read */
    bool file_unread;      /* its own file has changed, and has not yet loaded */
    double fps;
    double origin;   /* the scene's time at the start of the timeline */
    double span;     /* the timeline's length; playing past it starts another lap */
    lofx_vec3 place; /* where a lone effect has been dragged to */
    bool dragged;
    bool touched; /* since it was last run from the start, which would lose that */
} session;

/* NULL on failure, which is reported. */
session *session_open(lofx_context *ctx, const char *what, const demo_settings *settings,
                      double fps);

/* The same for a plan that is in no file. It takes over the plan, which may be NULL. */
session *session_begin(lofx_context *ctx, const char *name, plan *first,
                       const demo_settings *settings, double fps);
void session_close(session *self);

/* Seconds along the timeline. */
double session_time(const session *self);

void session_advance(session *self, double dt);

/* Both take DEMO_BEST_TIME too. A seek goes by the snapshots where it can, and a rerun makes the
   scene again. If that cannot be made, the one that was shown carries on. */
bool session_seek(session *self, double time);
bool session_rerun(session *self, double time);

/* Shows the document's latest state, if it does not already. A `paused` scene would show nothing
   of a change to how particles are born or move, so it is run again, unless it has been touched. */
bool session_sync(session *self, bool paused);

/* Plays `page` there, or else the first particles, unless the demo has a touch of its own. */
void session_touch(session *self, demo_touch touch, lofx_vec3 point, const sheet *page);

/* The sheet that holds the path of its file: a lone effect's, or a scene's outline. */
sheet *session_file(session *self);

/* Reads again what has changed on disk, or with `retry` what failed to load. A file's new contents
   are a step, so undo brings back any unsaved edits. False if something failed to load. */
bool session_reload(session *self, bool retry);

/* Whether the last good version runs in place of what is on disk. */
bool session_is_broken(const session *self);

/* Saves session_file(), or writes a copy of any other sheet of particles. */
bool session_save(session *self, sheet *page, const char *path);

/* Whether it shows one preset or effect file, which can be dragged about. */
bool session_is_lone(const session *self);
void session_drag_to(session *self, lofx_vec3 place);

#endif
