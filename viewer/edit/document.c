#include "edit/document.h"

#include "edit/values.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const void *edition_desc(const edition *state) {
    return state->effect ? lofx_effect_get_desc(state->effect) : state->values;
}

static void edition_destroy(edition *state, const sheet *page) {
    lofx_effect_destroy(state->effect);
    if (state->values) {
        lofx_params_release(page->table, state->values);
    }
    free(state->values);
    *state = (edition){0};
}

static bool edition_from_draft(edition *state, lofx_context *ctx, const sheet *page) {
    *state = (edition){.named_stamp = page->current.named_stamp, .tags = page->tags};
    if (page->emitters) {
        state->effect = lofx_effect_create(ctx, page->draft);
    } else if (lofx_params_check(ctx, page->table, page->draft, page->name) == LOFX_OK &&
               (state->values = malloc(page->table->size))) {
        memcpy(state->values, page->draft, page->table->size);
        lofx_params_retain(page->table, state->values);
    }
    return edition_desc(state) != NULL;
}

static bool descs_equal(const sheet *page, const void *a, const void *b) {
    return page->emitters ? effects_equal(a, b) : values_equal(page->table, a, b);
}

void sheet_set_draft(sheet *page, const void *desc) {
    if (!page->emitters) {
        memcpy(page->draft, desc, page->table->size);
        return;
    }
    lofx_effect_desc *draft = page->draft;
    *draft = *(const lofx_effect_desc *)desc;
    draft->emitters = memcpy(page->emitters, draft->emitters,
                             (size_t)draft->emitter_count * sizeof *page->emitters);
}

static void draft_from(sheet *page, const edition *state) {
    sheet_set_draft(page, edition_desc(state));
    page->tags = state->tags;
}

sheet *document_add(document *doc, const char *name, const lofx_param_table *table,
                    const void *desc) {
    if (doc->sheet_count == DOCUMENT_MAX_SHEETS) {
        report("too many effects have come and gone: save the scene, and open it again");
        return NULL;
    }
    const bool particles = table == lofx_effect_params();
    sheet *page = &doc->sheets[doc->sheet_count++];
    snprintf(page->name, sizeof page->name, "%s", name);
    page->table = table;
    page->draft = calloc(1, table->size);
    page->emitters = particles ? calloc(LOFX_MAX_EMITTERS, sizeof *page->emitters) : NULL;
    if (!page->draft || (particles && !page->emitters)) {
        report("out of memory for %s", name);
        return NULL;
    }
    sheet_set_draft(page, desc);
    for (int i = 0; i < LOFX_MAX_EMITTERS; i++) {
        page->tags.of[i] = (uint8_t)i;
    }
    const bool made = edition_from_draft(&page->current, doc->ctx, page) &&
                      edition_from_draft(&page->saved, doc->ctx, page) &&
                      edition_from_draft(&page->original, doc->ctx, page);
    return made ? page : NULL;
}

static void forget_steps_from(document *doc, int first) {
    while (doc->step_count > first) {
        edit_step *last = &doc->steps[--doc->step_count];
        edition_destroy(&last->other, last->page);
    }
}

void document_close(document *doc) {
    forget_steps_from(doc, 0);
    for (sheet *page = doc->sheets; page < doc->sheets + doc->sheet_count; page++) {
        edition_destroy(&page->current, page);
        edition_destroy(&page->saved, page);
        edition_destroy(&page->original, page);
        free(page->draft);
        free(page->emitters);
    }
}

sheet *document_find(document *doc, const char *name, const lofx_param_table *table) {
    for (int i = doc->sheet_count - 1; i >= 0; i--) {
        sheet *page = &doc->sheets[i];
        if (page->table == table && strcmp(page->name, name) == 0) {
            return page;
        }
    }
    return NULL;
}

/* The history takes the sheet's current edition. */
static void open_step(document *doc, sheet *page) {
    forget_steps_from(doc, doc->steps_done);
    while (doc->step_count == DOCUMENT_MAX_STEPS || (doc->step_count && doc->steps[0].joined)) {
        edition_destroy(&doc->steps[0].other, doc->steps[0].page);
        memmove(doc->steps, doc->steps + 1, (size_t)--doc->step_count * sizeof *doc->steps);
    }
    doc->steps[doc->step_count++] = (edit_step){page, page->current, doc->step_open};
    doc->steps_done = doc->step_count;
    doc->step_open = true;
}

static bool take_draft(document *doc, sheet *page, bool as_new_step) {
    edition next;
    if (!edition_from_draft(&next, doc->ctx, page)) {
        draft_from(page, &page->current);
        return false;
    }
    if (as_new_step) {
        open_step(doc, page);
    } else {
        edition_destroy(&page->current, page);
    }
    page->current = next;
    page->revision = ++doc->revision;
    return true;
}

/* Where the latest gesture's steps begin. */
static int gesture_start(const document *doc) {
    int first = doc->steps_done - 1;
    while (doc->steps[first].joined) {
        first--;
    }
    return first;
}

static bool is_in_gesture(const document *doc, const sheet *page) {
    bool found = false;
    for (int i = doc->step_open ? gesture_start(doc) : doc->steps_done; i < doc->steps_done; i++) {
        found = found || doc->steps[i].page == page;
    }
    return found;
}

static bool commit_environment(document *doc) {
    sheet *own = doc->environment;
    const lofx_environment before = *(const lofx_environment *)edition_desc(&own->current);
    bool taken = take_draft(doc, own, !is_in_gesture(doc, own));
    for (sheet *page = doc->sheets; taken && page < doc->sheets + doc->sheet_count; page++) {
        taken = !page->kind || (values_inherit(page->kind, page->draft, &before, own->draft) &&
                                document_commit(doc, page));
    }
    return taken;
}

bool document_commit(document *doc, sheet *page) {
    if (descs_equal(page, page->draft, edition_desc(&page->current))) {
        /* The draft may hold equal textures that nothing keeps alive. */
        draft_from(page, &page->current);
        return true;
    }
    return page == doc->environment ? commit_environment(doc)
                                    : take_draft(doc, page, !is_in_gesture(doc, page));
}

bool document_amend(document *doc, sheet *page) { return take_draft(doc, page, false); }

void document_end_gesture(document *doc) {
    if (doc->step_open) {
        /* A gesture that ends where it began, as cancelled typing does, is no step. */
        const int first = gesture_start(doc);
        bool changed = false;
        for (const edit_step *step = doc->steps + first; step < doc->steps + doc->steps_done;
             step++) {
            changed = changed || !descs_equal(step->page, edition_desc(&step->other),
                                              edition_desc(&step->page->current));
        }
        if (!changed) {
            forget_steps_from(doc, doc->steps_done = first);
        }
    }
    doc->step_open = false;
}

static void swap_with(document *doc, edit_step *step) {
    const edition was = step->page->current;
    step->page->current = step->other;
    step->other = was;
    draft_from(step->page, &step->page->current);
    step->page->revision = ++doc->revision;
}

bool document_undo(document *doc) {
    document_end_gesture(doc);
    if (doc->steps_done == 0) {
        return false;
    }
    for (const int first = gesture_start(doc); doc->steps_done > first;) {
        swap_with(doc, &doc->steps[--doc->steps_done]);
    }
    return true;
}

bool document_redo(document *doc) {
    if (doc->steps_done == doc->step_count) {
        return false;
    }
    do {
        swap_with(doc, &doc->steps[doc->steps_done++]);
    } while (doc->steps_done < doc->step_count && doc->steps[doc->steps_done].joined);
    return true;
}

void document_reset(document *doc, sheet *page) {
    document_end_gesture(doc);
    draft_from(page, &page->original);
    document_commit(doc, page);
    document_end_gesture(doc);
    page->current.named_stamp = page->original.named_stamp;
}

bool sheet_mark_saved(document *doc, sheet *page) {
    edition next;
    if (!edition_from_draft(&next, doc->ctx, page)) {
        return false;
    }
    edition_destroy(&page->saved, page);
    page->saved = next;
    return true;
}

bool document_mark_saved(document *doc) {
    for (sheet *page = doc->sheets; page < doc->sheets + doc->sheet_count; page++) {
        if (!sheet_mark_saved(doc, page)) {
            return false;
        }
    }
    doc->never_saved = false;
    return true;
}

bool sheet_is_saved_as(const sheet *page, const void *desc) {
    return descs_equal(page, desc, edition_desc(&page->saved));
}

bool sheet_is_actor(const sheet *page) {
    int index = 0;
    while (lofx_kind_at(NULL, index) && lofx_kind_at(NULL, index) != page->kind) {
        index++;
    }
    return page->kind && !lofx_kind_at(NULL, index);
}

bool document_is_dirty(const document *doc) {
    bool dirty = doc->never_saved;
    for (int i = 0; i < doc->sheet_count; i++) {
        const sheet *page = &doc->sheets[i];
        dirty = dirty || !sheet_is_saved_as(page, edition_desc(&page->current));
    }
    return dirty;
}
