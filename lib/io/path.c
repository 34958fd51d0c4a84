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
