#include "edit/session.h"

#include "demos/registry.h"
#include "edit/files.h"
#include "edit/values.h"
#include "maths.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>

static const lofx_effect_desc *edited_effect(void *user, const char *name) {
    session *self = user;
    const sheet *page = document_find(&self->doc, name, lofx_effect_params());
    return page ? edition_desc(&page->current) : NULL;
}

static void apply_edits(void *user, const demo_part *part) {
    session *self = user;
    const sheet *page = document_find(&self->doc, part->name, part->table);
    if (page && !page->emitters) {
        values_copy(part->table, part->desc, edition_desc(&page->current));
        values_copy(part->table, page->shown, part->desc);
    } else if (page && self->dragged) {
        ((lofx_effect_desc *)part->desc)->preview.position = self->place;
    }
}

static bool add_sheets(session *self) {
    for (int i = 0; i < self->shown->part_count; i++) {
        const demo_part *part = &self->shown->parts[i];
        if (part->owner || document_find(&self->doc, part->name, part->table)) {
            continue;
        }
        sheet *page = document_add(&self->doc, part->name, part->table, part->desc);
        if (!page) {
            return false;
        }
        if (page->emitters) {
            page->current.named_stamp = page->original.named_stamp = named_stamp(page->draft);
        }
    }
    return true;
}

session *session_open(lofx_context *ctx, const char *what, const demo_settings *settings,
                      double fps) {
    session *self = calloc(1, sizeof *self);
    if (!self) {
        report("out of memory for %s", what);
        return NULL;
    }
    snprintf(self->what, sizeof self->what, "%s", what);
    self->doc.ctx = ctx;
    self->fps = fps;
    self->given = self->edited = *settings;
    self->edited.set[0] = NULL;
    self->edited.editor = (demo_editor){edited_effect, apply_edits, self};
    const uint64_t stamp = file_stamp(what);
    self->shown = demo_open(ctx, self->what, &self->given);
    if (!self->shown || !add_sheets(self)) {
        session_close(self);
        return NULL;
    }
    if (catalogue_find(what) == catalogue_count()) {
        memcpy(self->doc.sheets[0].path, self->what, sizeof self->what);
        self->doc.sheets[0].stamp = stamp;
    }
    self->span = demo_span(self->shown);
    self->place = self->shown->hint.position;
    return self;
}

void session_close(session *self) {
    if (self) {
        demo_close(self->shown);
        document_close(&self->doc);
        free(self);
    }
}

double session_time(const session *self) { return fmax(self->shown->time - self->origin, 0); }

void session_advance(session *self, double dt) {
    if (demo_replay_finished(self->shown)) {
        self->origin = self->shown->cues[0].next;
    }
    demo_advance(self->shown, dt);
    self->origin += floor(session_time(self) / self->span) * self->span;
}

bool session_seek(session *self, double time) {
    self->shown_revision = self->doc.revision;
    demo *next = demo_create(self->doc.ctx, self->shown->type, self->what, &self->edited);
    if (!next) {
        return false;
    }
    demo_close(self->shown);
    self->shown = next;
    self->place = next->hint.position;
    demo_run_to(next, time, self->fps);
    self->origin = 0;
    self->span = fmax(self->span, next->time);
    return true;
}

/* Only what was edited is copied: the scene may be moving the rest, such as a wave's progress. */
static bool change_in_place(const session *self, sheet *page) {
    const demo_part *part = demo_find_part(self->shown, page->name, page->table);
    if (!part || !part->live) {
        return false;
    }
    const void *edited = edition_desc(&page->current);
    for (int i = 0; i < page->table->count; i++) {
        const lofx_param *param = &page->table->params[i];
        if (!value_equal(param, page->shown, edited)) {
            value_copy(param, part->desc, edited);
            value_copy(param, page->shown, edited);
        }
    }
    return true;
}

bool session_sync(session *self) {
    for (sheet *page = self->doc.sheets; page < self->doc.sheets + self->doc.sheet_count; page++) {
        if (page->revision > self->shown_revision && !change_in_place(self, page)) {
            return session_seek(self, session_time(self));
        }
    }
    self->shown_revision = self->doc.revision;
    return true;
}

static bool read_again(session *self, sheet *page) {
    page->stamp = file_stamp(page->path);
    demo_settings settings = self->given;
    settings.without[0] = NULL;
    char path[2 + sizeof page->path]; /* a bare name might be taken for a scene's or a preset's */
    snprintf(path, sizeof path, "%s%s", strpbrk(page->path, "./") ? "" : "./", page->path);
    demo *fresh = demo_open(self->doc.ctx, path, &settings);
    if (!fresh) {
        return false;
    }
    bool taken = true;
    if (!effects_equal(&fresh->cast[0].desc, edition_desc(&page->saved))) {
        document_end_gesture(&self->doc);
        sheet_set_draft(page, &fresh->cast[0].desc);
        taken = document_commit(&self->doc, page) && document_mark_saved(&self->doc, page);
        document_end_gesture(&self->doc);
    }
    demo_close(fresh);
    return taken;
}

/* What failed stays as the last good version, until it changes again. */
static bool reload_sheet(session *self, sheet *page, bool retry) {
    bool loaded = true;
    if (*page->path && (page->stamp != file_stamp(page->path) || (retry && page->file_broken))) {
        loaded = read_again(self, page);
        page->file_broken = !loaded;
    }
    if (page->current.named_stamp != named_stamp(page->draft)) {
        page->named_broken = !sheet_refresh_named(&self->doc, page);
        loaded = loaded && !page->named_broken;
    }
    return loaded;
}

bool session_reload(session *self, bool retry) {
    bool loaded = true;
    for (sheet *page = self->doc.sheets; page < self->doc.sheets + self->doc.sheet_count; page++) {
        loaded = (!page->emitters || reload_sheet(self, page, retry)) && loaded;
    }
    return loaded;
}

bool session_is_broken(const session *self) {
    bool broken = false;
    for (int i = 0; i < self->doc.sheet_count; i++) {
        broken = broken || self->doc.sheets[i].file_broken || self->doc.sheets[i].named_broken;
    }
    return broken;
}

bool session_save(session *self, sheet *page, const char *path) {
    if (!sheet_save(&self->doc, page, path)) {
        return false;
    }
    self->given.set[0] = NULL;
    return true;
}

bool session_is_lone(const session *self) { return !self->shown->type->name; }

void session_drag_to(session *self, lofx_vec3 place) {
    demo_cue *cue = &self->shown->cues[0];
    self->dragged = true;
    self->place = cue->play.position = place;
    lofx_move(self->shown->world, cue->latest, place);
}
