/* What is being edited: a sheet for each effect of a scene, and one history for them all. Widgets
   change a sheet's draft, and a commit checks the draft and makes it current. */
#ifndef VIEWER_EDIT_DOCUMENT_H
#define VIEWER_EDIT_DOCUMENT_H

#include <lofx/effect.h>

enum { DOCUMENT_MAX_SHEETS = 48, DOCUMENT_MAX_STEPS = 256, DOCUMENT_PATH_SIZE = 4096 };

/* One valid state of a sheet. It never changes. */
typedef struct edition {
    lofx_effect *effect;  /* of a particle effect; it keeps the textures alive */
    void *values;         /* of any other effect */
    uint64_t named_stamp; /* of the files that it names, when they were read */
} edition;

typedef struct sheet {
    char name[4 * LOFX_NAME_SIZE];
    const lofx_param_table *table;
    void *draft;                 /* the struct that `table` describes */
    lofx_emitter_desc *emitters; /* the draft's, with room for the most; NULL if not particles */
    edition current, saved, original;
    unsigned revision; /* the document's, when `current` last changed */
    void *shown;       /* like `draft`: what the scene was last given, if it is not particles */

    char path[DOCUMENT_PATH_SIZE];  /* empty if it has no file */
    uint64_t stamp;                 /* of that file, when it was last read or written */
    bool file_broken, named_broken; /* it, or a file that it names, failed to load again */
} sheet;

/* Undoing or redoing a step swaps `other` with the sheet's current edition. */
typedef struct edit_step {
    sheet *page;
    edition other;
} edit_step;

typedef struct document {
    lofx_context *ctx;
    sheet sheets[DOCUMENT_MAX_SHEETS];
    edit_step steps[DOCUMENT_MAX_STEPS];
    int sheet_count, step_count, steps_done;
    bool step_open;    /* further commits join the latest step */
    unsigned revision; /* grows whenever a current edition changes */
} document;

/* A document begins zeroed, but for its context. Failures are reported. */
sheet *document_add(document *doc, const char *name, const lofx_param_table *table,
                    const void *desc);
void document_close(document *doc);

/* NULL if there is none. */
sheet *document_find(document *doc, const char *name, const lofx_param_table *table);

/* A draft that is refused goes back to the current edition. The commits of one gesture, such as a
   drag, make one step. */
bool document_commit(document *doc, sheet *page);
void document_end_gesture(document *doc);

/* Commits outside the history, for what the user did not do. */
bool document_amend(document *doc, sheet *page);

/* False if there is nothing to undo, or redo. */
bool document_undo(document *doc);
bool document_redo(document *doc);

/* Goes back to how the sheet was opened, as a step. */
void document_reset(document *doc, sheet *page);

bool document_mark_saved(document *doc, sheet *page);
bool document_is_dirty(const document *doc);
bool sheet_is_dirty(const sheet *page);

/* The struct that the sheet's table describes. */
const void *edition_desc(const edition *state);
void sheet_set_draft(sheet *page, const void *desc);

#endif
