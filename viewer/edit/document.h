/* What is being edited: a sheet for each effect of a scene, three for the scene itself, and one
   history for them all. Widgets change a sheet's draft, and a commit checks the draft and makes it
   current. */
#ifndef VIEWER_EDIT_DOCUMENT_H
#define VIEWER_EDIT_DOCUMENT_H

#include <lofx/scene.h>

/* An effect that is removed keeps its sheet, for undo. */
enum { DOCUMENT_MAX_SHEETS = 250, DOCUMENT_MAX_STEPS = 256, DOCUMENT_PATH_SIZE = 4096 };

/* A number for each emitter that stays with it as the list changes: each below the limit, once. */
typedef struct emitter_tags {
    uint8_t of[LOFX_MAX_EMITTERS];
} emitter_tags;

typedef enum mixer_switch { MIXER_MUTE, MIXER_SOLO, MIXER_SWITCHES } mixer_switch;

/* One valid state of a sheet. It never changes. */
typedef struct edition {
    lofx_effect *effect;  /* of a particle effect; it keeps the textures alive */
    void *values;         /* of anything else; so does this */
    uint64_t named_stamp; /* of the files that it names, when they were read */
    emitter_tags tags;
} edition;

typedef struct sheet {
    char name[4 * LOFX_NAME_SIZE];
    const lofx_kind *kind; /* NULL if it is not an effect */
    const lofx_param_table *table;
    void *draft;                 /* the struct that `table` describes */
    lofx_emitter_desc *emitters; /* the draft's, with room for the most; NULL if not particles */
    emitter_tags tags;           /* the draft's */
    bool switches[LOFX_MAX_EMITTERS][MIXER_SWITCHES]; /* by tag; see mixer.h */
    edition current, saved, original;
    unsigned revision; /* the document's, when `current` last changed */

    char path[DOCUMENT_PATH_SIZE];  /* empty if it has no file */
    uint64_t stamp;                 /* of that file, when it was last read or written */
    bool file_broken, named_broken; /* it, or a file that it names, failed to load again */
} sheet;

/* Undoing or redoing a step swaps `other` with the sheet's current edition. */
typedef struct edit_step {
    sheet *page;
    edition other;
    bool joined; /* it is undone with the step before it */
} edit_step;

typedef struct document {
    lofx_context *ctx;
    sheet sheets[DOCUMENT_MAX_SHEETS];
    sheet *outline, *environment, *preview; /* see outline.h */
    bool lone;        /* it is the first sheet alone: a preset or an effect file */
    bool never_saved; /* no file or preset holds even its first state */
    edit_step steps[DOCUMENT_MAX_STEPS];
    int sheet_count, step_count, steps_done;
    bool step_open;    /* further commits join the latest step */
    unsigned revision; /* grows whenever a current edition or a switch changes */
} document;

/* A document begins zeroed, but for its context. Failures are reported. */
sheet *document_add(document *doc, const char *name, const lofx_param_table *table,
                    const void *desc);
void document_close(document *doc);

/* The newest of that name, or NULL. */
sheet *document_find(document *doc, const char *name, const lofx_param_table *table);

/* A draft that is refused goes back to the current edition. The commits of one gesture, such as a
   drag, make one step. Effects follow a change to the environment. */
bool document_commit(document *doc, sheet *page);
void document_end_gesture(document *doc);

/* Commits outside the history, for what the user did not do. */
bool document_amend(document *doc, sheet *page);

/* False if there is nothing to undo, or redo. */
bool document_undo(document *doc);
bool document_redo(document *doc);

/* Goes back to how the sheet was opened, as a step. */
void document_reset(document *doc, sheet *page);

bool sheet_mark_saved(document *doc, sheet *page);
bool document_mark_saved(document *doc);
bool document_is_dirty(const document *doc);
bool sheet_is_saved_as(const sheet *page, const void *desc);

/* Whether its kind is a demo's own, which no file can name. */
bool sheet_is_actor(const sheet *page);

/* The struct that the sheet's table describes. */
const void *edition_desc(const edition *state);
void sheet_set_draft(sheet *page, const void *desc);

#endif
