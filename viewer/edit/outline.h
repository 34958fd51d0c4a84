/* A scene as a document. Its list of effects is a sheet like any other, the outline, so adding,
   removing, ordering and disabling them share the history of every other edit. */
#ifndef VIEWER_EDIT_OUTLINE_H
#define VIEWER_EDIT_OUTLINE_H

#include "edit/document.h"
#include "plan.h"

typedef struct outline_row {
    int sheet; /* its place among the document's */
    bool enabled;
    int hidden_layers;
    lofx_effect *effect; /* the file that particles came from; otherwise NULL */
    int instances;
} outline_row;

typedef struct outline {
    int count;
    outline_row rows[LOFX_MAX_SCENE_EFFECTS];
} outline;

/* Fills an empty document. The effects' sheets come first, in their order. */
bool outline_open(document *doc, const plan *source);

/* Takes a plan of the same sort, lone or not, as one step. */
bool outline_take(document *doc, const plan *fresh);

/* Takes what a file now holds as one step, unless that is what was saved. */
bool outline_read_again(document *doc, const plan *fresh);

/* The same for a scene whose effect files alone have changed. Edits to its other effects stay. */
bool outline_read_particles(document *doc, const plan *fresh);

/* A new plan of the current editions. One that is `for_file` lacks a demo's actor. */
plan *outline_plan(const document *doc, bool for_file);

/* The sheet's row in the outline's draft, or NULL if it has none. */
outline_row *outline_find(const document *doc, const sheet *page);

/* Each of these commits, and reports a failure. */

/* Appends an effect of that kind, under `name` or one like it. Particles need an `effect`. */
sheet *outline_add(document *doc, const char *name, const lofx_kind *kind, lofx_effect *effect);
bool outline_remove(document *doc, const sheet *page);

/* `step` is -1 or 1. */
bool outline_move(document *doc, const sheet *page, int step);

#endif
