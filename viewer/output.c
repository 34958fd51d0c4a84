#include "output.h"

#include "report.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <lofx/io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int output_stem_length(const char *path) {
    const char *dot = strrchr(path, '.');
    return (int)(dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
}

static bool write_and_close(FILE *file, const void *data, size_t size, bool sync) {
    if (!file) {
        return false;
    }
    const bool written = fwrite(data, 1, size, file) == size && fflush(file) == 0 &&
                         (!sync || fsync(fileno(file)) == 0);
    return fclose(file) == 0 && written;
}

static mode_t new_file_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* The draft lies in the same folder, because a rename is atomic only within one file system. */
static bool replace(const char *path, mode_t mode, const void *data, size_t size) {
    char copy[PATH_MAX];
    char draft[PATH_MAX + 16];
    snprintf(copy, sizeof copy, "%s", path);
    snprintf(draft, sizeof draft, "%s/.lofx-XXXXXX", dirname(copy));
    const int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        return false;
    }
    fchmod(descriptor, mode); /* some file systems have no modes */
    if (write_and_close(fdopen(descriptor, "wb"), data, size, true) && rename(draft, path) == 0) {
        return true;
    }
    const int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

static bool write_to(const char *path, const void *data, size_t size) {
    struct stat old;
    if (stat(path, &old) != 0) {
        return replace(path, new_file_mode(), data, size);
    }
    if (!S_ISREG(old.st_mode)) {
        return write_and_close(fopen(path, "wb"), data, size, false);
    }
    char target[PATH_MAX];
    return access(path, W_OK) == 0 && realpath(path, target) &&
           replace(target, old.st_mode & 0777, data, size);
}

bool output_write(const char *path, const void *data, size_t size) {
    const bool written = write_to(path, data, size);
    if (!written) {
        report("cannot write %s: %s", path, strerror(errno));
    }
    return written;
}

bool output_print(const char *path, bool (*print)(FILE *out, const void *user), const void *user) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    const bool printed = out && print(out, user);
    const bool whole = out && !ferror(out);
    const bool closed = out && fclose(out) == 0;
    if (!whole || !closed) {
        report("out of memory for %s", path);
    }
    const bool saved = printed && whole && closed && output_write(path, text, size);
    free(text);
    return saved;
}

bool output_effect(lofx_context *ctx, const lofx_effect_desc *desc, const char *path) {
    static char text[LOFX_MAX_EFFECT_BYTES];
    const size_t length = lofx_effect_to_text(ctx, desc, path, text, sizeof text);
    if (length == 0) {
        report("%s", lofx_last_error(ctx));
    }
    return length > 0 && output_write(path, text, length);
}

bool output_scene(lofx_scene *scene, const char *path) {
    static char text[LOFX_MAX_EFFECT_BYTES];
    const size_t length = lofx_scene_to_text(scene, path, text, sizeof text);
    return length > 0 && output_write(path, text, length);
}
