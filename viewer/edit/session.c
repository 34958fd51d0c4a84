#include "edit/session.h"

#include "demos/registry.h"
#include "edit/files.h"
#include "edit/mixer.h"
#include "edit/outline.h"
#include "edit/values.h"
#include "maths.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>

enum { SNAPSHOTS_A_LAP = 48 };

static plan *edited_plan(void *user) {
    const session *self = user;
    plan *next = outline_plan(&self->doc, false);
    if (next && self->dragged) {
        next->effects[0].particles->preview.position = self->place;
    }
    return next;
}

static plan *shown_plan(session *self) {
    plan *next = edited_plan(self);
    if (next) {
        mixer_apply(&self->doc, next);
    }
    return next;
}

static bool open_document(session *self, plan *first) {
    document *doc = &self->doc;
    if (!outline_open(doc, first)) {
        plan_destroy(first);
        return false;
    }
    for (sheet *page = doc->sheets; page < doc->sheets + doc->sheet_count; page++) {
        page->current.named_stamp = page->original.named_stamp = named_stamp(page);
    }
    self->shown = demo_create(doc->ctx, demo_type_of(self->what), self->what, &self->given, first);
    return self->shown != NULL;
}

session *session_open(lofx_context *ctx, const char *what, const demo_settings *settings,
                      double fps) {
    const uint64_t stamp = file_stamp(what);
    session *self = session_begin(ctx, what, demo_load_plan(ctx, what, settings), settings, fps);
    if (self && catalogue_find(what) == catalogue_count()) {
        sheet *file = session_file(self);
        memcpy(file->path, self->what, sizeof self->what);
        file->stamp = stamp;
        self->played_stamp = played_stamp(&self->doc);
    }
    return self;
}

session *session_begin(lofx_context *ctx, const char *name, plan *first,
                       const demo_settings *settings, double fps) {
    if (!first) {
        return NULL;
    }
    session *self = calloc(1, sizeof *self);
    if (!self) {
        report("out of memory for %s", name);
        plan_destroy(first);
        return NULL;
    }
    snprintf(self->what, sizeof self->what, "%s", name);
    self->doc.ctx = ctx;
    self->fps = fps;
    self->given = self->edited = *settings;
    self->edited.set[0] = NULL;
    self->edited.edited = edited_plan;
    self->edited.user = self;
    if (!open_document(self, first)) {
        session_close(self);
        return NULL;
    }
    self->shown->settings = &self->edited;
    self->span = demo_span(self->shown);
    self->place = self->shown->hint.position;
    snapshots_keep(&self->moments, self->shown, 0);
    return self;
}

void session_close(session *self) {
    if (self) {
        snapshots_forget_from(&self->moments, 0);
        demo_close(self->shown);
        document_close(&self->doc);
        free(self);
    }
}

/* Time */

double session_time(const session *self) { return fmax(self->shown->time - self->origin, 0); }

static void keep_moment(session *self) {
    if (self->shown->time >= self->origin) {
        snapshots_keep(&self->moments, self->shown, self->span / SNAPSHOTS_A_LAP);
    }
}

void session_advance(session *self, double dt) {
    const double origin = self->origin;
    if (demo_replay_finished(self->shown)) {
        self->origin = self->shown->playback.replay_time;
    }
    snapshots_forget_from(&self->moments, nextafter(self->shown->time, INFINITY));
    demo_advance(self->shown, dt);
    self->origin += floor(session_time(self) / self->span) * self->span;
    if (self->origin != origin) {
        snapshots_forget_from(&self->moments, 0);
    }
    keep_moment(self);
}

/* Snapshots are taken at the ends of whole frames, so a seek gives what `lofx render` does. */
static void run_to(session *self, double time) {
    time = time == DEMO_BEST_TIME ? self->shown->hint.time : time;
    self->span = fmax(self->span, time);
    const double end = self->origin + time;
    for (long frame = (long)(self->shown->time * self->fps) + 1;
         (double)(frame + 1) / self->fps <= end; frame++) {
        demo_run_to(self->shown, (double)frame / self->fps, self->fps);
        keep_moment(self);
    }
    demo_run_to(self->shown, end, self->fps);
}

bool session_rerun(session *self, double time) {
    self->shown_revision = self->doc.revision;
    demo *next =
        demo_create(self->doc.ctx, self->shown->type, self->what, &self->edited, shown_plan(self));
    if (!next) {
        return false;
    }
    snapshots_forget_from(&self->moments, 0);
    demo_close(self->shown);
    self->shown = next;
    self->place = next->hint.position;
    self->origin = 0;
    self->touched = false;
    keep_moment(self);
    run_to(self, time);
    return true;
}

bool session_seek(session *self, double time) {
    time = time == DEMO_BEST_TIME ? self->shown->hint.time : time;
    if (self->shown_revision != self->doc.revision ||
        !snapshots_restore(&self->moments, self->shown, self->origin + time)) {
        return session_rerun(self, time);
    }
    run_to(self, time);
    return true;
}

/* Edits and touches */

/* What was not edited stays as the scene has it: it may be moving, as a wave's progress is. */
static void *merge_with_running(const demo *shown, const plan_effect *edited) {
    const plan_effect *before = plan_find(shown->plan, edited->name);
    if (!before || before->kind != edited->kind || edited->particles) {
        return NULL;
    }
    const lofx_scene_entry *running =
        &lofx_scene_get_desc(shown->scene)->effects[before - shown->plan->effects];
    const lofx_param_table *table = edited->kind->params;
    void *merged = malloc(table->size);
    if (merged) {
        values_merge(table, memcpy(merged, running->desc, table->size), before->desc, edited->desc);
    }
    return merged;
}

static bool apply_plan(const demo *shown, const plan *next) {
    lofx_scene_entry entries[LOFX_MAX_SCENE_EFFECTS];
    void *merged[LOFX_MAX_SCENE_EFFECTS] = {0};
    const lofx_scene_desc desc = plan_describe(next, entries);
    for (int i = 0; i < next->count; i++) {
        merged[i] = merge_with_running(shown, &next->effects[i]);
        entries[i].desc = merged[i] ? merged[i] : entries[i].desc;
    }
    const bool applied = lofx_scene_apply(shown->scene, &desc) == LOFX_OK;
    for (int i = 0; i < next->count; i++) {
        free(merged[i]);
    }
    return applied;
}

static bool change_in_place(session *self) {
    demo *shown = self->shown;
    self->shown_revision = self->doc.revision;
    plan *next = shown_plan(self);
    if (!next || !demo_complete_plan(shown, next) || !apply_plan(shown, next)) {
        plan_destroy(next);
        return false;
    }
    plan_destroy(shown->plan);
    shown->plan = next;
    const bool refreshed = demo_refresh(shown, true);
    self->place = shown->hint.position;
    snapshots_forget_from(&self->moments, 0);
    keep_moment(self);
    return refreshed;
}

/* Whether an edit that is not yet shown would have changed the past: an effect that draws nothing
   itself is particles, or plays something. */
static bool changes_the_past(const session *self) {
    const document *doc = &self->doc;
    bool changes = false;
    for (const sheet *page = doc->sheets; page < doc->sheets + doc->sheet_count; page++) {
        const bool shows_at_once =
            page == doc->preview || (page->kind && (page->kind->draw || page->kind->post));
        changes = changes || (page->revision > self->shown_revision && !shows_at_once);
    }
    return changes;
}

/* A running scene cannot change a fixed part of its environment, such as the up axis. */
static bool fixed_differs(const lofx_param_table *table, const void *a, const void *b) {
    bool differs = false;
    for (const lofx_param *param = table->params; param < table->params + table->count; param++) {
        differs = differs || (param->type == LOFX_PARAM_GROUP
                                  ? fixed_differs(param->table, (const char *)a + param->offset,
                                                  (const char *)b + param->offset)
                                  : param->fixed && !value_equal(param, a, b));
    }
    return differs;
}

bool session_sync(session *self, bool paused) {
    if (self->shown_revision == self->doc.revision) {
        return true;
    }
    const sheet *own = self->doc.environment;
    const bool fixed =
        fixed_differs(own->table, edition_desc(&own->current), &self->shown->plan->environment);
    return fixed || (paused && !self->touched && changes_the_past(self))
               ? session_rerun(self, session_time(self))
               : change_in_place(self);
}

void session_touch(session *self, demo_touch touch, lofx_vec3 point, const sheet *page) {
    const plan *effects = self->shown->plan;
    const char *name =
        page->kind && page->kind->play && page->kind != lofx_cue_kind() ? page->name : NULL;
    for (int i = 0; !name && i < effects->count; i++) {
        name = effects->effects[i].particles ? effects->effects[i].name : NULL;
    }
    demo_touch_ground(self->shown, touch, point, name ? name : "");
    self->touched = true;
    snapshots_forget_from(&self->moments, self->shown->time);
    if (touch != DEMO_DRAG) {
        snapshots_keep(&self->moments, self->shown, 0);
    }
}

bool session_is_lone(const session *self) { return self->doc.lone; }

void session_drag_to(session *self, lofx_vec3 place) {
    self->dragged = true;
    self->place = place;
    lofx_scene_set_floats(self->shown->scene, DEMO_LONE_CUE ".position",
                          (const float[]){place.x, place.y, place.z}, 3);
    snapshots_forget_from(&self->moments, 0);
}

/* Files */

sheet *session_file(session *self) { return self->doc.lone ? self->doc.sheets : self->doc.outline; }

static bool read_again(session *self, sheet *file) {
    const uint64_t stamp = file_stamp(file->path);
    plan *fresh = demo_load_file(self->doc.ctx, self->shown->type, file->path, &self->given);
    const bool same_sort = fresh && fresh->lone == self->doc.lone;
    if (fresh && !same_sort) {
        report("%s is now %s file; open it again", file->path,
               fresh->lone ? "an effect" : "a scene");
    }
    self->file_unread = self->file_unread || stamp != file->stamp;
    const bool taken = same_sort && (self->file_unread ? outline_read_again
                                                       : outline_read_particles)(&self->doc, fresh);
    plan_destroy(fresh);
    file->stamp = stamp;
    self->played_stamp = played_stamp(&self->doc);
    self->file_unread = self->file_unread && !taken;
    return taken;
}

/* What failed stays as the last good version, until it changes again. */
bool session_reload(session *self, bool retry) {
    document *doc = &self->doc;
    sheet *file = session_file(self);
    bool loaded = true;
    if (*file->path && (file->stamp != file_stamp(file->path) ||
                        self->played_stamp != played_stamp(doc) || (retry && file->file_broken))) {
        loaded = read_again(self, file);
        file->file_broken = !loaded;
    }
    for (sheet *page = doc->sheets; page < doc->sheets + doc->sheet_count; page++) {
        if (!outline_find(doc, page)) {
            page->named_broken = false;
        } else if (page->current.named_stamp != named_stamp(page)) {
            page->named_broken = !sheet_refresh_named(doc, page);
            loaded = loaded && !page->named_broken;
        }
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
    if (page != session_file(self)) {
        return effect_export(self->doc.ctx, page->draft, path);
    }
    if (!sheet_save(&self->doc, page, path)) {
        return false;
    }
    self->given.set[0] = NULL;
    self->played_stamp = played_stamp(&self->doc);
    self->file_unread = false;
    return true;
}
