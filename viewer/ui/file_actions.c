#include "ui/file_actions.h"

#include "edit/clipboard.h"
#include "edit/files.h"
#include "edit/outline.h"
#include "edit/textures.h"
#include "output.h"
#include "presets.h"
#include "report.h"
#include "ui/actions.h"

#include <stdlib.h>
#include <string.h>

/* The least time between two copies for recovery, and the same during a drag. */
#define KEEP_SECONDS 0.5
#define KEEP_IN_GESTURE_SECONDS 3.0

static file_sort sort_for(browse_purpose purpose, const file_slot *slot) {
    if (!slot) {
        return purpose == BROWSE_BACKGROUND ? FILES_IMAGES : FILES_EFFECTS;
    }
    switch (slot->param->type) {
    case LOFX_PARAM_TEXTURE: return FILES_IMAGES;
    case LOFX_PARAM_EFFECT: return FILES_EFFECTS;
    default: return FILES_MODELS;
    }
}

void action_browse(workbench *bench, browse_purpose purpose, const file_slot *slot) {
    const file_sort sort = sort_for(purpose, slot);
    const char *near = slot ? value_file(slot->param->type, slot_field(slot)) : "";
    if (!file_stamp(near)) {
        near = *bench->files.last_folders[sort] ? "" : session_file(bench->work)->path;
    }
    browser_open(&bench->files, purpose, sort, near);
    bench->files.slot = slot ? *slot : (file_slot){0};
}

static bool load_slot(workbench *bench, const file_slot *slot, const char *path) {
    document *doc = &bench->work->doc;
    document_end_gesture(doc);
    const bool loaded = action_check(bench, slot_load(doc, slot, path));
    document_end_gesture(doc);
    return loaded;
}

static bool use_file(workbench *bench, const char *path) {
    const file_slot *slot = &bench->files.slot;
    switch (bench->files.purpose) {
    case BROWSE_SAVE: return action_save_as(bench, slot->page, path);
    case BROWSE_SLOT: return load_slot(bench, slot, path);
    case BROWSE_PARTICLES: return action_add_particles(bench, path);
    case BROWSE_BACKGROUND: return action_set_background(bench, path);
    default: return action_open(bench, path);
    }
}

void action_choose(workbench *bench) {
    browser *files = &bench->files;
    path_text path;
    browser_path(files, path);
    files->wants_keys = true;
    if (!*files->name) {
        return;
    }
    if (path_is_folder(path)) {
        browser_enter(files, *path == '/' ? path : files->name);
        *files->name = 0;
    } else if (use_file(bench, path)) {
        path_folder(files->last_folders[files->sort], path);
        browser_shut(files);
    } else {
        snprintf(files->complaint, sizeof files->complaint, "%s", report_latest());
        *bench->notice = 0;
    }
}

void action_drop(workbench *bench, const char *path) {
    const bool model = file_is_of_sort(path, FILES_MODELS);
    if (bench->files.purpose == BROWSE_SLOT && file_is_of_sort(path, bench->files.sort)) {
        load_slot(bench, &bench->files.slot, path);
    } else if ((model || picture_is_named(path)) && bench->page->emitters &&
               bench->files.purpose != BROWSE_BACKGROUND) {
        const file_slot slot =
            slot_of_emitter(bench->page, bench->emitter, model ? "model" : "texture");
        load_slot(bench, &slot, path);
    } else if (picture_is_named(path)) {
        action_set_background(bench, path);
    } else {
        action_open(bench, path);
    }
    browser_shut(&bench->files);
}

bool action_set_background(workbench *bench, const char *path) {
    lofx_texture *image = *path ? texture_peek(bench->ctx, path) : NULL;
    if (!action_check(bench, image || !*path)) {
        return false;
    }
    lofx_texture_destroy(bench->background);
    bench->background = image;
    state_write_background(path);
    return true;
}

bool action_add_particles(workbench *bench, const char *what) {
    const char *start = path_name(what) + strspn(path_name(what), ".");
    path_text name;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "."), start);
    lofx_effect *effect = preset_or_file_load(bench->ctx, what);
    sheet *page =
        effect ? outline_add(&bench->work->doc, name, lofx_particles_kind(), effect) : NULL;
    lofx_effect_destroy(effect);
    bench->page = page ? page : bench->page;
    return action_check(bench, page != NULL);
}

void action_copy(workbench *bench) {
    char *text = clipboard_copy(bench->ctx, bench->page, bench->emitter);
    if (action_check(bench, text != NULL)) {
        glfwSetClipboardString(bench->window, text);
        action_announce(bench, false, "Copied ", bench->page->emitters[bench->emitter].name);
    }
    free(text);
}

void action_paste(workbench *bench) {
    const int first =
        clipboard_paste(&bench->work->doc, bench->page, glfwGetClipboardString(bench->window));
    bench->emitter = action_check(bench, first >= 0) ? first : bench->emitter;
}

void action_keep_work(workbench *bench, bool at_once) {
    keeper *copy = &bench->copy;
    const document *doc = &bench->work->doc;
    const double wait = doc->step_open ? KEEP_IN_GESTURE_SECONDS : KEEP_SECONDS;
    if (!document_is_dirty(doc)) {
        recovery_delete(&copy->own);
        copy->is_current = false;
    } else if (at_once || ((!copy->is_current || copy->revision != doc->revision) &&
                           !copy->failed && glfwGetTime() - copy->time >= wait)) {
        copy->failed = !action_check(bench, recovery_write(&copy->own, bench->work));
        copy->is_current = !copy->failed;
        copy->revision = doc->revision;
        copy->time = glfwGetTime();
    }
    /* After a failure it tries again now and then, and not at every edit. */
    copy->failed = copy->failed && glfwGetTime() - copy->time < 20 * KEEP_IN_GESTURE_SECONDS;
}
