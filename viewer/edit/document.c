#include "edit/document.h"

#include "edit/values.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const void *edition_desc(const edition *state) {
    return state->effect ? lofx_effect_get_desc(state->effect) : state->values;
}

static void edition_destroy(edition *state) {
    lofx_effect_destroy(state->effect);
    free(state->values);
    *state = (edition){0};
}

static bool edition_from_draft(edition *state, lofx_context *ctx, const sheet *page) {
    *state = (edition){.named_stamp = page->current.named_stamp};
    if (page->emitters) {
        state->effect = lofx_effect_create(ctx, page->draft);
    } else if (lofx_params_check(ctx, page->table, page->draft, page->name) == LOFX_OK &&
               (state->values = malloc(page->table->size))) {
        memcpy(state->values, page->draft, page->table->size);
    }
    return edition_desc(state) != NULL;
}

static bool descs_equal(const sheet *page, const void *a, const void *b) {
    return page->emitters ? effects_equal(a, b) : values_equal(page->table, a, b);
}

void sheet_set_draft(sheet *page, const void *desc) {
    if (!page->emitters) {
        values_copy(page->table, page->draft, desc);
        return;
    }
    lofx_effect_desc *draft = page->draft;
    *draft = *(const lofx_effect_desc *)desc;
    draft->emitters = memcpy(page->emitters, draft->emitters,
                             (size_t)draft->emitter_count * sizeof *page->emitters);
}

sheet *document_add(document *doc, const char *name, const lofx_param_table *table,
                    const void *desc) {
    if (doc->sheet_count == DOCUMENT_MAX_SHEETS) {
        report("the viewer edits %d effects of a scene at most", DOCUMENT_MAX_SHEETS);
        return NULL;
    }
    const bool particles = table == lofx_effect_params();
    sheet *page = &doc->sheets[doc->sheet_count++];
    snprintf(page->name, sizeof page->name, "%s", name);
    page->table = table;
    page->draft = calloc(1, table->size);
    page->emitters = particles ? calloc(LOFX_MAX_EMITTERS, sizeof *page->emitters) : NULL;
    page->shown = particles ? NULL : malloc(table->size);
    if (!page->draft || (!page->emitters && !page->shown)) {
        report("out of memory for %s", name);
        return NULL;
    }
    sheet_set_draft(page, desc);
    if (page->shown) {
        memcpy(page->shown, page->draft, table->size);
    }
    const bool made = edition_from_draft(&page->current, doc->ctx, page) &&
                      edition_from_draft(&page->saved, doc->ctx, page) &&
                      edition_from_draft(&page->original, doc->ctx, page);
    return made ? page : NULL;
}

static void forget_steps_from(document *doc, int first) {
    while (doc->step_count > first) {
        edition_destroy(&doc->steps[--doc->step_count].other);
    }
}

void document_close(document *doc) {
    forget_steps_from(doc, 0);
    for (sheet *page = doc->sheets; page < doc->sheets + doc->sheet_count; page++) {
        edition_destroy(&page->current);
        edition_destroy(&page->saved);
        edition_destroy(&page->original);
        free(page->draft);
        free(page->emitters);
        free(page->shown);
    }
}

sheet *document_find(document *doc, const char *name, const lofx_param_table *table) {
    for (sheet *page = doc->sheets; page < doc->sheets + doc->sheet_count; page++) {
        if (page->table == table && strcmp(page->name, name) == 0) {
            return page;
        }
    }
    return NULL;
}

/* The history takes the sheet's current edition. */
static void open_step(document *doc, sheet *page) {
    forget_steps_from(doc, doc->steps_done);
    if (doc->step_count == DOCUMENT_MAX_STEPS) {
        edition_destroy(&doc->steps[0].other);
        memmove(doc->steps, doc->steps + 1, (size_t)--doc->step_count * sizeof *doc->steps);
    }
    doc->steps[doc->step_count++] = (edit_step){page, page->current};
    doc->steps_done = doc->step_count;
    doc->step_open = true;
}

static bool take_draft(document *doc, sheet *page, bool as_new_step) {
    edition next;
    if (!edition_from_draft(&next, doc->ctx, page)) {
        sheet_set_draft(page, edition_desc(&page->current));
        return false;
    }
    if (as_new_step) {
        open_step(doc, page);
    } else {
        edition_destroy(&page->current);
    }
    page->current = next;
    page->revision = ++doc->revision;
    return true;
}

bool document_commit(document *doc, sheet *page) {
    if (descs_equal(page, page->draft, edition_desc(&page->current))) {
        /* The draft may hold equal textures that nothing keeps alive. */
        sheet_set_draft(page, edition_desc(&page->current));
        return true;
    }
    return take_draft(doc, page, !doc->step_open || doc->steps[doc->steps_done - 1].page != page);
}

bool document_amend(document *doc, sheet *page) { return take_draft(doc, page, false); }

void document_end_gesture(document *doc) {
    if (doc->step_open) {
        /* A gesture that ends where it began, as cancelled typing does, is no step. */
        const edit_step *step = &doc->steps[doc->steps_done - 1];
        if (descs_equal(step->page, edition_desc(&step->other),
                        edition_desc(&step->page->current))) {
            forget_steps_from(doc, --doc->steps_done);
        }
    }
    doc->step_open = false;
}

static void swap_with(document *doc, edit_step *step) {
    const edition was = step->page->current;
    step->page->current = step->other;
    step->other = was;
    sheet_set_draft(step->page, edition_desc(&step->page->current));
    step->page->revision = ++doc->revision;
}

bool document_undo(document *doc) {
    document_end_gesture(doc);
    if (doc->steps_done == 0) {
        return false;
    }
    swap_with(doc, &doc->steps[--doc->steps_done]);
    return true;
}

bool document_redo(document *doc) {
    if (doc->steps_done == doc->step_count) {
        return false;
    }
    swap_with(doc, &doc->steps[doc->steps_done++]);
    return true;
}

void document_reset(document *doc, sheet *page) {
    document_end_gesture(doc);
    sheet_set_draft(page, edition_desc(&page->original));
    document_commit(doc, page);
    document_end_gesture(doc);
    page->current.named_stamp = page->original.named_stamp;
}

bool document_mark_saved(document *doc, sheet *page) {
    edition next;
    if (!edition_from_draft(&next, doc->ctx, page)) {
        return false;
    }
    edition_destroy(&page->saved);
    page->saved = next;
    return true;
}

bool sheet_is_dirty(const sheet *page) {
    return !descs_equal(page, edition_desc(&page->current), edition_desc(&page->saved));
}

bool document_is_dirty(const document *doc) {
    bool dirty = false;
    for (int i = 0; i < doc->sheet_count; i++) {
        dirty = dirty || sheet_is_dirty(&doc->sheets[i]);
    }
    return dirty;
}
