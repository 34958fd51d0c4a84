#include "ui/actions.h"

#include "demos/registry.h"
#include "edit/emitters.h"
#include "edit/files.h"
#include "maths.h"
#include "output.h"
#include "report.h"
#include "ui/file_actions.h"

#include <stdio.h>
#include <stdlib.h>

/* After a stall, the scene slows down rather than jumps. */
#define LONGEST_STEP 0.1

void action_announce(workbench *bench, bool is_error, const char *start, const char *rest) {
    snprintf(bench->notice, sizeof bench->notice, "%s%.900s", start, rest);
    bench->notice_is_error = is_error;
    bench->notice_time = glfwGetTime();
}

bool action_check(workbench *bench, bool succeeded) {
    if (!succeeded) {
        action_announce(bench, true, "", report_latest());
    }
    return succeeded;
}

bool action_commit(workbench *bench) {
    document *doc = &bench->work->doc;
    if (bench->page == doc->environment) {
        values_follow_flat(bench->page->draft, edition_desc(&bench->page->current));
    }
    return action_check(bench, document_commit(doc, bench->page));
}

/* Someone who drops a file on the window may never look at the terminal. */
static void announce_warnings(workbench *bench, unsigned count) {
    char start[64] = "";
    if (count > 1) {
        snprintf(start, sizeof start, "The terminal has %u warnings. The last is:\n", count);
    }
    action_announce(bench, count > 0, start, count > 0 ? report_latest() : "");
}

static session *open_next(workbench *bench, departure leaving) {
    const options *given = bench->given;
    const demo_settings plain = {.seed = given->settings.seed};
    if (leaving == DEPARTURE_NEW) {
        return session_begin(bench->ctx, SESSION_UNTITLED,
                             blank_plan(bench->ctx, bench->next_blank, SESSION_UNTITLED), &plain,
                             given->fps);
    }
    if (leaving == DEPARTURE_RECOVER) {
        return recovery_open(&bench->found, bench->ctx, &plain, given->fps);
    }
    const bool first = strcmp(bench->destination, bench->first) == 0;
    return session_open(bench->ctx, bench->destination, first ? &given->settings : &plain,
                        given->fps);
}

static bool switch_session(workbench *bench, departure leaving) {
    const unsigned reported = report_count();
    session *next = open_next(bench, leaving);
    if (!next) {
        return action_check(bench, false);
    }
    costing_close(&bench->costs);
    session_close(bench->work);
    bench->work = next;
    bench->page = &next->doc.sheets[0];
    bench->emitter = 0;
    bench->pick.slot.page = NULL;
    bench->view = (orbit){0};
    bench->warned = bench->graphed = bench->copy.is_current = false;
    *bench->search = 0;
    memcpy(bench->destination, next->what, sizeof bench->destination);
    announce_warnings(bench, report_count() - reported);
    recent_add(session_file(next)->path);
    return true;
}

/* What was found is deleted only once this editor has a copy of its own. */
static void settle_recovery(workbench *bench, bool recovered) {
    if (recovered) {
        action_keep_work(bench, true);
    }
    (recovered && !bench->copy.failed ? recovery_delete : recovery_release)(&bench->found);
}

bool action_leave(workbench *bench) {
    const departure leaving = bench->leaving;
    bench->leaving = DEPARTURE_NONE;
    bench->done = leaving == DEPARTURE_QUIT;
    const bool opened = leaving != DEPARTURE_NONE && !bench->done && switch_session(bench, leaving);
    settle_recovery(bench, opened && leaving == DEPARTURE_RECOVER);
    if (opened && bench->paused) {
        session_seek(bench->work, DEMO_BEST_TIME);
    }
    return opened || bench->done;
}

void action_stay(workbench *bench) {
    bench->leaving = DEPARTURE_NONE;
    bench->asking = QUESTION_NONE;
    browser_shut(&bench->files);
    recovery_release(&bench->found);
    memcpy(bench->destination, bench->work->what, sizeof bench->destination);
}

/* After a failure the browser stays open, to say why. */
static bool leave_if_saved(workbench *bench, departure leaving) {
    bench->leaving = leaving;
    bench->asking = QUESTION_NONE;
    if (leaving != DEPARTURE_NONE && !document_is_dirty(&bench->work->doc) &&
        !action_leave(bench)) {
        return false;
    }
    browser_shut(&bench->files);
    return true;
}

bool action_open(workbench *bench, const char *what) {
    path_join(bench->destination, "", what);
    return leave_if_saved(bench, DEPARTURE_OPEN);
}

void action_new(workbench *bench, blank sort) {
    bench->next_blank = sort;
    leave_if_saved(bench, DEPARTURE_NEW);
}

void action_recover(workbench *bench) { leave_if_saved(bench, DEPARTURE_RECOVER); }

/* A file from the command line comes after the catalogue. */
void action_open_next(workbench *bench, int step) {
    const int count = catalogue_count() + (catalogue_find(bench->first) == catalogue_count());
    const int next = (catalogue_find(bench->destination) + count + step) % count;
    action_open(bench, next < catalogue_count() ? catalogue_name(next) : bench->first);
}

void action_quit(workbench *bench) { leave_if_saved(bench, DEPARTURE_QUIT); }

static void ask_for_name(workbench *bench, sheet *page, const char *name) {
    browser *files = &bench->files;
    const char *known = *page->path ? path_name(page->path) : name;
    const int stem = *page->path ? output_stem_length(known) : (int)strlen(known);
    browser_open(files, BROWSE_SAVE, FILES_EFFECTS, session_file(bench->work)->path);
    snprintf(files->name, sizeof files->name, "%.*s.json", stem, known);
    files->slot = (file_slot){.page = page};
}

void action_save(workbench *bench, bool rename) {
    sheet *file = session_file(bench->work);
    if (!rename && sheet_has_own_file(file)) {
        action_save_as(bench, file, file->path);
    } else {
        ask_for_name(bench, file, bench->work->what);
    }
}

void action_export(workbench *bench) { ask_for_name(bench, bench->page, bench->page->name); }

bool action_save_as(workbench *bench, sheet *page, const char *path) {
    if (!action_check(bench, session_save(bench->work, page, path))) {
        return false;
    }
    action_announce(bench, false, "Saved ", path);
    recent_add(path);
    action_keep_work(bench, false);
    browser_shut(&bench->files);
    leave_if_saved(bench, bench->leaving);
    return true;
}

static int count_unsaved(const document *doc) {
    int count = 0;
    for (const sheet *page = doc->sheets; page < doc->sheets + doc->sheet_count; page++) {
        count += !sheet_is_saved_as(page, edition_desc(&page->current));
    }
    return count;
}

/* The selected emitter may have gone, and with it the field that the browser is to fill. */
static void follow_emitters(workbench *bench) {
    const sheet *page = bench->page;
    if (page->emitters && bench->emitter >= emitters_count(page)) {
        bench->emitter = emitters_count(page) - 1;
        if (bench->files.purpose == BROWSE_SLOT) {
            browser_shut(&bench->files);
        }
    }
}

void action_reload(workbench *bench, bool retry) {
    const document *doc = &bench->work->doc;
    const unsigned revision = doc->revision;
    const int unsaved = count_unsaved(doc);
    const bool was_broken = session_is_broken(bench->work);
    const bool loaded = action_check(bench, session_reload(bench->work, retry));
    follow_emitters(bench);
    if (!loaded) {
        return;
    }
    if (doc->revision != revision && count_unsaved(doc) < unsaved) {
        action_announce(bench, false, "The file changed on disk. Undo brings back your edits.", "");
    } else if (was_broken && !session_is_broken(bench->work)) {
        action_announce(bench, false, "Reloaded", "");
    }
}

void action_replay(workbench *bench) {
    action_reload(bench, true);
    bench->work->dragged = false;
    bench->paused = !action_check(bench, session_rerun(bench->work, 0)) && bench->paused;
}

bool action_pass_time(workbench *bench, double seconds) {
    const bool playing = !bench->paused && !bench->scrubbing;
    if (playing) {
        session_advance(bench->work, fmin(seconds, LONGEST_STEP) * bench->speed);
    }
    return playing;
}

void action_step(workbench *bench, int frames) {
    session *work = bench->work;
    bench->paused = true;
    if (frames > 0) {
        session_advance(work, frames / work->fps);
    } else {
        action_check(bench, session_seek(work, fmax(session_time(work) + frames / work->fps, 0)));
    }
}

void action_swap_paths(workbench *bench) {
    const lofx_gl_info *info = monitor_info(&bench->screen);
    const lofx_path other = info->path == LOFX_PATH_SHADER ? LOFX_PATH_FALLBACK : LOFX_PATH_SHADER;
    action_check(bench, monitor_choose(&bench->screen, info->profile, other));
}

void action_set_mode(workbench *bench, monitor_mode mode) {
    if (mode < MONITOR_SIDE_BY_SIDE || monitor_can_compare(&bench->screen)) {
        bench->screen.mode = mode;
    } else {
        action_announce(bench, true, "This window has no shader path to compare with", "");
    }
}

static vec3s eye_of(const workbench *bench) {
    return from_lofx(orbit_preview(&bench->view, bench->work->shown).eye);
}

static lofx_camera camera_of(const workbench *bench) {
    return monitor_camera(&bench->screen, bench->work->shown, &bench->view, bench->area);
}

static vec3s ray_through(const workbench *bench, float x, float y) {
    const lofx_camera camera = camera_of(bench);
    return camera_ray(&camera, x, y);
}

/* The point under the pointer that is as deep in the view as the effect. */
static vec3s beside_effect(const workbench *bench, float x, float y) {
    if (demo_is_flat(bench->work->shown)) {
        const lofx_camera camera = camera_of(bench);
        return camera_point(&camera, x, y);
    }
    const vec3s eye = eye_of(bench);
    const vec3s ahead = ray_through(bench, 0, 0);
    const vec3s ray = ray_through(bench, x, y);
    const float depth = glms_vec3_dot(glms_vec3_sub(from_lofx(bench->work->place), eye), ahead);
    return glms_vec3_add(eye, glms_vec3_scale(ray, depth / glms_vec3_dot(ray, ahead)));
}

void action_touch(workbench *bench, demo_touch touch, float x, float y) {
    if (bench->work->shown->hint.flat || demo_is_flat(bench->work->shown)) {
        session_touch(bench->work, touch, to_lofx(beside_effect(bench, x, y)), bench->page);
        return;
    }
    const vec3s eye = eye_of(bench);
    const vec3s ray = ray_through(bench, x, y);
    /* Above the horizon, the pointer counts as far away, so that no release is lost. */
    const float distance = fabsf(eye.y) / fmaxf(eye.y > 0 ? -ray.y : ray.y, 0.01f);
    const lofx_vec3 point = {eye.x + ray.x * distance, 0, eye.z + ray.z * distance};
    session_touch(bench->work, touch, point, bench->page);
}

/* It stays out of the ground, if there is one. */
void action_drag_effect(workbench *bench, float x, float y) {
    vec3s place = beside_effect(bench, x, y);
    place.y = bench->work->shown->hint.flat ? place.y : fmaxf(place.y, 0);
    session_drag_to(bench->work, to_lofx(place));
    if (bench->paused) {
        action_check(bench, session_rerun(bench->work, session_time(bench->work)));
    }
}

bool action_find_effect(const workbench *bench, float *x, float *y) {
    float transform[16];
    const lofx_camera camera = camera_of(bench);
    lofx_camera_transform(&camera, transform);
    const vec4s clip =
        glms_mat4_mulv(from_floats(transform), glms_vec4(from_lofx(bench->work->place), 1));
    if (!session_is_lone(bench->work) || clip.w <= 0) {
        return false;
    }
    *x = clip.x / clip.w;
    *y = clip.y / clip.w;
    return true;
}
