#include "ui/browser.h"

#include "edit/textures.h"
#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void forget_preview(browser *self) {
    lofx_texture_destroy(self->preview);
    self->preview = NULL;
}

void browser_shut(browser *self) {
    self->purpose = BROWSE_NOTHING;
    folder_forget(&self->listing);
    forget_preview(self);
}

void browser_open(browser *self, browse_purpose purpose, file_sort sort, const char *near) {
    browser_shut(self);
    self->purpose = purpose;
    self->sort = sort;
    *self->folder = *self->name = 0;
    recent_read(&self->recent);
    path_text folder;
    path_folder(folder, near);
    if (!(*near && browser_enter(self, folder)) && !browser_enter(self, self->last_folders[sort])) {
        browser_enter(self, "");
    }
}

bool browser_enter(browser *self, const char *name) {
    path_text next;
    path_join(next, self->folder, name);
    char *whole = strstr(name, "..") ? realpath(next, NULL) : NULL;
    if (whole) {
        path_join(next, "", whole);
    }
    free(whole);
    self->wants_keys = true;
    if (!folder_list(&self->listing, next, self->sort)) {
        snprintf(self->complaint, sizeof self->complaint, "%.800s: %s", next, strerror(errno));
        return false;
    }
    memcpy(self->folder, next, sizeof next);
    *self->complaint = 0;
    if (self->purpose != BROWSE_SAVE) {
        *self->name = 0;
    }
    forget_preview(self);
    return true;
}

void browser_select(browser *self, lofx_context *ctx, const char *name) {
    path_text path;
    path_join(self->name, "", name);
    browser_path(self, path);
    forget_preview(self);
    self->preview = self->sort == FILES_IMAGES ? texture_peek_quietly(ctx, path) : NULL;
    *self->complaint = 0;
}

void browser_path(const browser *self, path_text path) {
    const char *home = strncmp(self->name, "~/", 2) == 0 ? getenv("HOME") : NULL;
    path_join(path, home ? home : self->folder, home ? self->name + 2 : self->name);
    const size_t length = strlen(path);
    if (self->purpose == BROWSE_SAVE && *path_name(self->name) && !path_is_folder(path) &&
        strcasecmp(path + output_stem_length(path), ".json") != 0) {
        snprintf(path + length, sizeof(path_text) - length, ".json");
    }
}
