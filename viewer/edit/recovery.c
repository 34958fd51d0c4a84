#include "edit/recovery.h"

#include "demos/registry.h"
#include "edit/bundle.h"
#include "edit/files.h"
#include "edit/outline.h"
#include "edit/state.h"
#include "output.h"
#include "report.h"

#include <lofx/io.h>

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* It is written last, and only under the lock: a folder without it has nothing to offer. */
#define WORK "work.json"

static const char *inside(path_text path, const char *folder, const char *name) {
    path_join(path, folder, name);
    return path;
}

static bool take_hold(recovery *self, const char *folder) {
    path_text path;
    const int lock = open(inside(path, folder, "lock"), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0) {
        return false;
    }
    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        return false;
    }
    self->lock = lock;
    return path_join(self->folder, "", folder);
}

static bool make_own(recovery *own) {
    path_text folder;
    const bool made = state_path(folder, "recovery") && path_make_folder(folder) &&
                      path_join(folder, folder, "XXXXXX") && mkdtemp(folder) &&
                      take_hold(own, folder);
    if (!made) {
        report("unsaved work would not outlive a crash: cannot write to $XDG_STATE_HOME/lofx, "
               "which is ~/.local/state/lofx by default");
    }
    return made;
}

static bool write_text(const recovery *own, const char *name, const char *text) {
    path_text path;
    return output_write(inside(path, own->folder, name), text, strlen(text));
}

bool recovery_write(recovery *own, session *work) {
    if (!*own->folder && !make_own(own)) {
        return false;
    }
    path_text stash;
    plan *whole = outline_plan(&work->doc, true);
    char *text =
        whole ? bundle_plan(work->doc.ctx, whole, inside(stash, own->folder, "files")) : NULL;
    char *file = realpath(session_file(work)->path, NULL);
    const bool written = text && write_text(own, "name", work->what) &&
                         write_text(own, "file", file ? file : "") && write_text(own, WORK, text);
    free(file);
    free(text);
    plan_destroy(whole);
    return written;
}

/* 0 if there is no such file. */
static double time_written(const char *path) {
    struct stat about;
    return stat(path, &about) == 0
               ? (double)about.st_mtim.tv_sec + (double)about.st_mtim.tv_nsec * 1e-9
               : 0;
}

static double time_of_work(const char *folder) {
    path_text path;
    return time_written(inside(path, folder, WORK));
}

static void read_path(path_text to, const char *folder, const char *name) {
    char *text = path_read(inside(to, folder, name), sizeof(path_text), NULL);
    path_join(to, "", text ? text : "");
    free(text);
}

bool recovery_find(recovery *found) {
    path_text all;
    DIR *listing = state_path(all, "recovery") ? opendir(all) : NULL;
    double latest = 0;
    recovery_release(found);
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        path_text folder;
        recovery next = {.lock = 0};
        const double time = time_of_work(inside(folder, all, entry->d_name));
        if (*entry->d_name != '.' && time > latest && take_hold(&next, folder)) {
            recovery_release(found);
            *found = next;
            latest = time;
        }
    }
    if (listing) {
        closedir(listing);
    }
    if (latest > 0) {
        read_path(found->name, found->folder, "name");
        read_path(found->file, found->folder, "file");
        found->time = (time_t)latest;
    }
    return latest > 0;
}

bool recovery_is_behind(const recovery *found) {
    return time_written(found->file) > time_of_work(found->folder);
}

static plan *load_copy(const recovery *found, lofx_context *ctx) {
    path_text path;
    char *text = path_read(inside(path, found->folder, WORK), LOFX_MAX_EFFECT_BYTES, NULL);
    if (!text) {
        report("cannot read %s", path);
        return NULL;
    }
    plan *copy = bundle_load(ctx, found->name, text, inside(path, found->folder, "files"));
    free(text);
    return copy;
}

static bool take_copy(session *work, plan *copy) {
    const lofx_kind *actor = work->shown->type->actor;
    return work->doc.lone == copy->lone &&
           (!actor || plan_add(copy, &(lofx_scene_entry){.name = actor->name, .kind = actor})) &&
           outline_take(&work->doc, copy);
}

session *recovery_open(const recovery *found, lofx_context *ctx, const demo_settings *settings,
                       double fps) {
    plan *copy = load_copy(found, ctx);
    if (!copy) {
        return NULL;
    }
    const char *what = *found->file ? found->file : found->name;
    const bool exists =
        *found->file ? file_stamp(what) != 0 : catalogue_find(what) < catalogue_count();
    session *work = exists ? session_open(ctx, what, settings, fps) : NULL;
    if (work && take_copy(work, copy)) {
        plan_destroy(copy);
        return work;
    }
    session_close(work);
    path_text name;
    path_join(name, "", path_name(what));
    name[output_stem_length(name)] = 0;
    work = session_begin(ctx, *name ? name : SESSION_UNTITLED, copy, settings, fps);
    if (work) {
        work->doc.never_saved = true;
    }
    return work;
}

void recovery_release(recovery *self) {
    if (*self->folder) {
        close(self->lock);
        *self->folder = 0;
    }
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *walk) {
    (void)about;
    (void)type;
    (void)walk;
    return remove(path);
}

/* The work goes first, so that no other editor offers a folder that is half gone. */
void recovery_delete(recovery *self) {
    path_text path;
    if (*self->folder) {
        remove(inside(path, self->folder, WORK));
        nftw(self->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    }
    recovery_release(self);
}
