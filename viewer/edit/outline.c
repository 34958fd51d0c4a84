#include "edit/outline.h"

#include "edit/names.h"
#include "edit/values.h"
#include "maths.h"
#include "report.h"

#include <string.h>

#define ROW(kind, member, low, high)                                                               \
    {                                                                                              \
        .name = #member, .type = LOFX_PARAM_##kind, .offset = offsetof(outline_row, member),       \
        .min = (low), .max = (high)                                                                \
    }
static const lofx_param row_params[] = {
    ROW(INT, sheet, 0, DOCUMENT_MAX_SHEETS),
    ROW(BOOL, enabled, 0, 1),
    ROW(INT, hidden_layers, -3e9f, 3e9f),
    ROW(EFFECT, effect, 0, 0),
    ROW(INT, instances, 0, 1e9f),
};
static const lofx_param_table row_table = {row_params, COUNT_OF(row_params), sizeof(outline_row)};
static const lofx_param rows_param = {.name = "effects",
                                      .type = LOFX_PARAM_LIST,
                                      .table = &row_table,
                                      .offset = offsetof(outline, rows),
                                      .count_offset = offsetof(outline, count),
                                      .max = LOFX_MAX_SCENE_EFFECTS};
static const lofx_param_table outline_table = {&rows_param, 1, sizeof(outline)};

/* Between plans and documents */

/* The sheet of particles holds their emitters, and their row holds the rest. */
static const lofx_param_table *table_of(const plan_effect *effect) {
    return effect->particles ? lofx_effect_params() : effect->kind->params;
}

static const void *desc_of(const plan_effect *effect) {
    return effect->particles ? effect->particles : effect->desc;
}

static sheet *add_sheet(document *doc, const plan_effect *effect) {
    sheet *page = document_add(doc, effect->name, table_of(effect), desc_of(effect));
    if (page) {
        page->kind = effect->kind;
    }
    return page;
}

static outline_row row_of(const document *doc, const sheet *page, const plan_effect *effect) {
    const lofx_particles_desc *particles = effect->particles ? effect->desc : NULL;
    return (outline_row){(int)(page - doc->sheets), !effect->disabled, (int)effect->hidden_layers,
                         particles ? particles->effect : NULL,
                         particles ? particles->instances : 0};
}

/* An effect that was added since the last save may have the name of one that was removed. */
static const sheet *find_sheet(document *doc, const plan_effect *effect) {
    const outline *saved = doc->outline ? edition_desc(&doc->outline->saved) : NULL;
    for (int i = 0; saved && i < saved->count; i++) {
        const sheet *page = &doc->sheets[saved->rows[i].sheet];
        if (page->kind == effect->kind && strcmp(page->name, effect->name) == 0) {
            return page;
        }
    }
    return document_find(doc, effect->name, table_of(effect));
}

/* Gives each of the plan's effects a sheet, unless it has one. */
static bool list_effects(document *doc, const plan *source, outline *list) {
    for (list->count = 0; list->count < source->count; list->count++) {
        const plan_effect *effect = &source->effects[list->count];
        const sheet *page = find_sheet(doc, effect);
        page = page && page->kind == effect->kind ? page : add_sheet(doc, effect);
        if (!page) {
            return false;
        }
        list->rows[list->count] = row_of(doc, page, effect);
    }
    return true;
}

bool outline_open(document *doc, const plan *source) {
    outline list = {0};
    if (!list_effects(doc, source, &list)) {
        return false;
    }
    doc->lone = source->lone;
    doc->environment =
        document_add(doc, "environment", lofx_environment_params(), &source->environment);
    doc->preview = document_add(doc, "preview", plan_preview_params(), &source->preview);
    doc->outline = document_add(doc, "scene", &outline_table, &list);
    return doc->environment && doc->preview && doc->outline;
}

static bool take(document *doc, sheet *page, const void *desc) {
    sheet_set_draft(page, desc);
    return document_commit(doc, page);
}

static bool is_as_saved(const document *doc, const plan *fresh, const outline *list) {
    bool same = sheet_is_saved_as(doc->outline, list) &&
                sheet_is_saved_as(doc->environment, &fresh->environment) &&
                sheet_is_saved_as(doc->preview, &fresh->preview);
    for (int i = 0; same && i < list->count; i++) {
        const sheet *page = &doc->sheets[list->rows[i].sheet];
        same = sheet_is_actor(page) || sheet_is_saved_as(page, desc_of(&fresh->effects[i]));
    }
    return same;
}

/* A lone effect's sheet keeps its name, whatever the file is now called. */
static bool list_again(document *doc, const plan *fresh, outline *list) {
    if (doc->lone) {
        *list = *(const outline *)edition_desc(&doc->outline->saved);
    }
    return doc->lone || list_effects(doc, fresh, list);
}

bool outline_take(document *doc, const plan *fresh) {
    outline list = {0};
    document_end_gesture(doc);
    bool taken = list_again(doc, fresh, &list) &&
                 take(doc, doc->environment, &fresh->environment) &&
                 take(doc, doc->preview, &fresh->preview) && take(doc, doc->outline, &list);
    for (int i = 0; taken && i < list.count; i++) {
        taken = take(doc, &doc->sheets[list.rows[i].sheet], desc_of(&fresh->effects[i]));
    }
    document_end_gesture(doc);
    return taken;
}

bool outline_read_again(document *doc, const plan *fresh) {
    outline list = {0};
    return list_again(doc, fresh, &list) &&
           (is_as_saved(doc, fresh, &list) ||
            (outline_take(doc, fresh) && document_mark_saved(doc)));
}

bool outline_read_particles(document *doc, const plan *fresh) {
    outline list = {0};
    document_end_gesture(doc);
    bool taken = list_effects(doc, fresh, &list);
    for (int i = 0; taken && i < list.count; i++) {
        sheet *page = &doc->sheets[list.rows[i].sheet];
        const lofx_effect_desc *desc = fresh->effects[i].particles;
        taken = !desc || sheet_is_saved_as(page, desc) ||
                (take(doc, page, desc) && sheet_mark_saved(doc, page));
    }
    document_end_gesture(doc);
    return taken;
}

static bool add_to_plan(plan *whole, const sheet *page, const outline_row *row) {
    const void *desc = edition_desc(&page->current);
    const lofx_particles_desc particles = {row->effect, row->instances, desc};
    return plan_add(whole,
                    &(lofx_scene_entry){page->name, page->kind, page->emitters ? &particles : desc,
                                        !row->enabled, (uint32_t)row->hidden_layers});
}

plan *outline_plan(const document *doc, bool for_file) {
    plan *whole = plan_create();
    if (!whole) {
        return NULL;
    }
    whole->lone = doc->lone;
    whole->environment = *(const lofx_environment *)edition_desc(&doc->environment->current);
    whole->preview = *(const lofx_preview *)edition_desc(&doc->preview->current);
    const outline *list = edition_desc(&doc->outline->current);
    for (const outline_row *row = list->rows; row < list->rows + list->count; row++) {
        const sheet *page = &doc->sheets[row->sheet];
        if (!(for_file && sheet_is_actor(page)) && !add_to_plan(whole, page, row)) {
            plan_destroy(whole);
            return NULL;
        }
    }
    return whole;
}

/* Changing the list */

outline_row *outline_find(const document *doc, const sheet *page) {
    outline *list = doc->outline->draft;
    for (outline_row *row = list->rows; row < list->rows + list->count; row++) {
        if (&doc->sheets[row->sheet] == page) {
            return row;
        }
    }
    return NULL;
}

/* The scene is tried first, so that an effect for which it has no room is refused here. */
static const plan_effect *try_adding(lofx_context *ctx, plan *whole, const char *name,
                                     const lofx_kind *kind, lofx_effect *effect) {
    char unused[LOFX_NAME_SIZE];
    name_numbered(unused, name, 1);
    /* "scene" is the library's name for the environment. */
    for (int number = 2; plan_find(whole, unused) || strcmp(unused, "scene") == 0; number++) {
        name_numbered(unused, name, number);
    }
    lofx_particles_desc particles = {0};
    lofx_params_reset(lofx_particles_kind()->params, &particles);
    particles.effect = effect;
    const plan_effect *added = plan_add(
        whole,
        &(lofx_scene_entry){.name = unused, .kind = kind, .desc = effect ? &particles : NULL});
    lofx_scene *trial = added ? plan_create_scene(ctx, whole) : NULL;
    added = trial ? added : NULL;
    lofx_scene_destroy(trial);
    return added;
}

sheet *outline_add(document *doc, const char *name, const lofx_kind *kind, lofx_effect *effect) {
    plan *whole = outline_plan(doc, false);
    const plan_effect *added = whole ? try_adding(doc->ctx, whole, name, kind, effect) : NULL;
    sheet *page = added ? add_sheet(doc, added) : NULL;
    if (page) {
        outline *list = doc->outline->draft;
        list->rows[list->count++] = row_of(doc, page, added);
        page = document_commit(doc, doc->outline) ? page : NULL;
    }
    plan_destroy(whole);
    return page;
}

bool outline_remove(document *doc, const sheet *page) {
    outline *list = doc->outline->draft;
    outline_row *row = outline_find(doc, page);
    if (row) {
        list->count--;
        memmove(row, row + 1, (size_t)(list->rows + list->count - row) * sizeof *row);
    }
    return document_commit(doc, doc->outline);
}

bool outline_move(document *doc, const sheet *page, int step) {
    outline *list = doc->outline->draft;
    outline_row *row = outline_find(doc, page);
    const int other = row ? (int)(row - list->rows) + step : -1;
    if (other >= 0 && other < list->count) {
        const outline_row moved = *row;
        *row = list->rows[other];
        list->rows[other] = moved;
    }
    return document_commit(doc, doc->outline);
}
