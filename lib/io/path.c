/* Paths are joined as text, because a game's files need not be on a disk. */
#include "io/file.h"

#include <stdio.h>
#include <string.h>

#define SEPARATORS "/\\"

bool lofx_path_is_absolute(const char *path) {
    return strspn(path, SEPARATORS) > 0 || (path[0] && path[1] == ':');
}

/* The length of `path` up to and including its last separator. */
static size_t folder_length(const char *path, size_t length) {
    while (length > 0 && !strchr(SEPARATORS, path[length - 1])) {
        length--;
    }
    return length;
}

static bool is_dots(const char *part, size_t length, size_t dots) {
    return length == dots && strspn(part, ".") >= dots;
}

/* Rewrites `path` in place, ending each part that it keeps with "/" and then dropping the last. */
static void tidy(char *path) {
    const size_t root = strspn(path, SEPARATORS);
    memset(path, '/', root);
    size_t kept = root;
    size_t climbed = root; /* the end of the leading ".." parts, which nothing cancels */
    const char *end = path + strlen(path);
    for (const char *part = path + root; part < end;) {
        const size_t length = strcspn(part, SEPARATORS);
        const bool up = is_dots(part, length, 2);
        if (up && kept > climbed) {
            kept = folder_length(path, kept - 1);
        } else if (length > 0 && !is_dots(part, length, 1)) {
            memmove(path + kept, part, length);
            kept += length;
            path[kept++] = '/';
            climbed = up ? kept : climbed;
        }
        part += length + 1;
    }
    path[kept > root ? kept - 1 : kept] = '\0';
}

char *lofx_path_join(lofx_context *ctx, const char *holder, const char *name) {
    const size_t folder = folder_length(holder, strlen(holder));
    const size_t size = folder + strlen(name) + 1;
    char *path = lofx_alloc(ctx, size, 1);
    if (path) {
        snprintf(path, size, "%.*s%s", (int)folder, holder, name);
        tidy(path);
    }
    return path;
}

static char *from_root(lofx_context *ctx, const char *path) {
    char folder[4096] = "";
    return lofx_path_is_absolute(path) || lofx_current_folder(ctx, folder, sizeof folder)
               ? lofx_path_join(ctx, folder, path)
               : NULL;
}

/* Both are tidy and absolute. */
static char *climb_and_descend(lofx_context *ctx, const char *holder, const char *path) {
    size_t shared = 0;
    while (holder[shared] && holder[shared] == path[shared]) {
        shared++;
    }
    shared = folder_length(path, shared);
    if (shared == 0) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "%s is on another drive", path);
        return NULL;
    }
    const size_t size = 3 * strlen(holder) + strlen(path) + 1;
    char *name = lofx_alloc(ctx, size, 1);
    if (name) {
        size_t length = 0;
        for (const char *at = holder + shared; (at = strchr(at, '/')); at++) {
            length += (size_t)snprintf(name + length, size - length, "../");
        }
        snprintf(name + length, size - length, "%s", path + shared);
    }
    return name;
}

char *lofx_path_relative(lofx_context *ctx, const char *holder, const char *path) {
    char *from = from_root(ctx, holder);
    char *to = from ? from_root(ctx, path) : NULL;
    char *name = to ? climb_and_descend(ctx, from, to) : NULL;
    lofx_free(ctx, from);
    lofx_free(ctx, to);
    return name;
}
