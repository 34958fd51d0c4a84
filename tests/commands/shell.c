#include "shell.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/lofx-test-XXXXXX";
static char *latest_out;
static char *latest_err;

void shell_enter(void) {
    cr_assert(mkdtemp(folder) && chdir(folder) == 0 && mkdir("work", 0700) == 0 &&
              chdir("work") == 0);
    char path[4 * PATH_MAX];
    snprintf(path, sizeof path, "%s/bin:%s", LOFX_BINARY_DIR, getenv("PATH"));
    setenv("PATH", path, 1);
    setenv("MEDIA", LOFX_SOURCE_DIR "/media", 1);
    snprintf(path, sizeof path, "%s/state", folder);
    setenv("XDG_STATE_HOME", path, 1);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
}

void shell_leave(void) {
    char command[64];
    snprintf(command, sizeof command, "rm -rf %s", folder);
    if (system(command) != 0) {
        cr_log_warn("cannot remove %s", folder);
    }
    free(latest_out);
    free(latest_err);
}

static const char *read_text(const char *path, char **text) {
    struct stat about;
    FILE *file = fopen(path, "rb");
    cr_assert(file && stat(path, &about) == 0);
    free(*text);
    *text = calloc((size_t)about.st_size + 1, 1);
    cr_assert_eq(fread(*text, 1, (size_t)about.st_size, file), (size_t)about.st_size);
    fclose(file);
    return *text;
}

outcome run(const char *command) {
    char line[4096];
    snprintf(line, sizeof line, "(%s) >../out 2>../err", command);
    const int status = system(line);
    return (outcome){WEXITSTATUS(status), read_text("../out", &latest_out),
                     read_text("../err", &latest_err)};
}

const char *succeeds(const char *command) {
    const outcome result = run(command);
    cr_expect(result.status == 0 && !*result.err, "%s gave %d and said: %s", command, result.status,
              result.err);
    return result.out;
}

void fails(const char *command, int status, const char *cause) {
    const outcome result = run(command);
    cr_expect(result.status == status && strstr(result.err, cause),
              "%s should give %d and say \"%s\", but gave %d and said: %s", command, status, cause,
              result.status, result.err);
}

void expect_text(const char *text, const char *part) {
    cr_expect_not_null(strstr(text, part), "\"%s\" is not in: %s", part, text);
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen("../draft", "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
    cr_assert_eq(rename("../draft", path), 0, "cannot write %s", path);
}

picture read_picture(const char *path) {
    const picture image = picture_load(path);
    cr_assert_not_null(image.pixels, "cannot read %s", path);
    return image;
}
