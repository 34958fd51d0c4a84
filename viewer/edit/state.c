#include "edit/state.h"

#include "output.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The XDG specification says to ignore a relative path. */
bool state_path(path_text path, const char *name) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    const bool known = state && *state == '/'
                           ? path_join(path, state, "lofx")
                           : home && *home == '/' && path_join(path, home, ".local/state/lofx");
    return known && path_make_folder(path) && access(path, W_OK) == 0 &&
           path_join(path, path, name);
}

static char *read_state(const char *name) {
    path_text path;
    return state_path(path, name) ? path_read(path, sizeof(recent_files), NULL) : NULL;
}

void recent_read(recent_files *list) {
    char *text = read_state("recent");
    char *rest = NULL;
    list->count = 0;
    for (const char *line = text ? strtok_r(text, "\r\n", &rest) : NULL;
         line && list->count < MOST_RECENT_FILES; line = strtok_r(NULL, "\r\n", &rest)) {
        list->count += access(line, F_OK) == 0 && path_join(list->paths[list->count], "", line);
    }
    free(text);
}

static bool print_with_latest(FILE *out, const void *latest) {
    recent_files list;
    recent_read(&list);
    fprintf(out, "%s\n", (const char *)latest);
    for (int i = 0, count = 1; i < list.count && count < MOST_RECENT_FILES; i++) {
        if (strcmp(list.paths[i], latest) != 0) {
            fprintf(out, "%s\n", list.paths[i]);
            count++;
        }
    }
    return true;
}

/* The list is read each time, since another editor may have added to it. */
void recent_add(const char *path) {
    path_text file;
    char *whole = realpath(path, NULL);
    if (whole && state_path(file, "recent")) {
        output_print(file, print_with_latest, whole);
    }
    free(whole);
}

void state_read_background(path_text path) {
    char *text = read_state("background");
    path_join(path, "", text && access(text, F_OK) == 0 ? text : "");
    free(text);
}

void state_write_background(const char *path) {
    path_text file;
    char *whole = realpath(path, NULL);
    if (state_path(file, "background")) {
        output_write(file, whole ? whole : "", whole ? strlen(whole) : 0);
    }
    free(whole);
}
