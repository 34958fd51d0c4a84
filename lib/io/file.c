#include "io/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#include <wchar.h>
#include <windows.h>

#ifndef S_ISREG
#define S_ISREG(mode) (((mode)&_S_IFMT) == _S_IFREG)
#define S_ISDIR(mode) (((mode)&_S_IFMT) == _S_IFDIR)
#endif

enum { WIDE_PATH_SIZE = 4096 };
typedef struct _stat64 file_status;

/* Windows takes a narrow path to be in the local code page. */
static const wchar_t *widen(const char *path, wchar_t *wide) {
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, WIDE_PATH_SIZE) ? wide : L"";
}

#define STAT(path, status) _wstat64(widen(path, (wchar_t[WIDE_PATH_SIZE]){0}), status)
#define OPEN(path) _wfopen(widen(path, (wchar_t[WIDE_PATH_SIZE]){0}), L"rb")

static bool get_folder(char *folder, size_t size) {
    wchar_t wide[WIDE_PATH_SIZE];
    return _wgetcwd(wide, WIDE_PATH_SIZE) &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, folder, (int)size, NULL, NULL);
}
#else
#include <unistd.h>

typedef struct stat file_status;

#define STAT(path, status) stat(path, status)
#define OPEN(path) fopen(path, "rb")

static bool get_folder(char *folder, size_t size) { return getcwd(folder, size); }
#endif

bool lofx_current_folder(lofx_context *ctx, char *folder, size_t size) {
    if (!get_folder(folder, size - 1)) {
        lofx_fail(ctx, LOFX_ERROR_FILE, "the current folder is unknown: %s", strerror(errno));
        return false;
    }
    if (folder[1]) {
        memcpy(folder + strlen(folder), "/", 2);
    }
    return true;
}

static bool unreadable(lofx_context *ctx, const char *cause) {
    lofx_fail(ctx, LOFX_ERROR_FILE, "cannot be read: %s", cause);
    return false;
}

bool lofx_file_check_size(lofx_context *ctx, uint64_t size, size_t limit) {
    if (size > limit) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "the file has %llu bytes; the limit is %zu MiB",
                  (unsigned long long)size, limit >> 20);
    }
    return size <= limit;
}

static bool fill(lofx_context *ctx, const char *path, void *data, size_t size) {
    FILE *file = OPEN(path);
    if (!file) {
        return unreadable(ctx, strerror(errno));
    }
    const bool whole = fread(data, 1, size, file) == size;
    fclose(file);
    return whole || unreadable(ctx, "it ended early");
}

/* Looks before opening, because opening a pipe waits for a writer. */
bool lofx_file_read(lofx_context *ctx, const char *path, size_t limit, lofx_bytes *bytes) {
    file_status status;
    if (STAT(path, &status) != 0) {
        return unreadable(ctx, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return unreadable(ctx, S_ISDIR(status.st_mode) ? "it is a folder, not a file"
                                                       : "it is a pipe or a device, not a file");
    }
    if (!lofx_file_check_size(ctx, (uint64_t)status.st_size, limit)) {
        return false;
    }
    const size_t size = (size_t)status.st_size;
    void *data = lofx_alloc(ctx, size, 1);
    if (!data || !fill(ctx, path, data, size)) {
        lofx_free(ctx, data);
        return false;
    }
    *bytes = (lofx_bytes){data, size};
    return true;
}
