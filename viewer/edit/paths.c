#include "edit/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool path_join(path_text path, const char *folder, const char *name) {
    path_text joined;
    const char *start = *name == '/' ? "" : folder;
    const char *slash = *start && *name && start[strlen(start) - 1] != '/' ? "/" : "";
    const int length = snprintf(joined, sizeof joined, "%s%s%s", start, slash, name);
    const bool fits = length < (int)sizeof joined;
    memcpy(path, fits ? joined : "", fits ? (size_t)length + 1 : 1);
    return fits;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void path_folder(path_text folder, const char *path) {
    const size_t length = (size_t)(path_name(path) - path);
    memmove(folder, path, length);
    folder[length > 1 ? length - 1 : length] = 0;
}

bool path_is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

bool path_make_folder(const char *path) {
    if (!*path || path_is_folder(path)) {
        return true;
    }
    path_text above;
    path_folder(above, path);
    /* Another editor may make it meanwhile. */
    return path_make_folder(above) && (mkdir(path, 0700) == 0 || path_is_folder(path));
}

char *path_read(const char *path, size_t limit, size_t *size) {
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || (size_t)about.st_size > limit) {
        return NULL;
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    char *bytes = calloc((size_t)about.st_size + 1, 1);
    const size_t length = bytes ? fread(bytes, 1, (size_t)about.st_size, file) : 0;
    fclose(file);
    if (size) {
        *size = length;
    }
    return bytes;
}
