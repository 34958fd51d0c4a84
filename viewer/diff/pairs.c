#include "diff/pairs.h"

#include "compare.h"
#include "progress.h"
#include "report.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A path that is too long comes out empty, which names nothing. */
static const char *path_of(char path[PATH_MAX], const pair_list *list, int side, const char *name) {
    return snprintf(path, PATH_MAX, "%s/%s", list->folders[side], name) < PATH_MAX ? path : "";
}

static bool has(const pair_list *list, int side, const char *name) {
    char path[PATH_MAX];
    return access(path_of(path, list, side, name), F_OK) == 0;
}

static bool append(pair_list *list, const char *name) {
    if (list->count == list->room) {
        const int room = 2 * list->room + 64;
        pair *pairs = realloc(list->pairs, (size_t)room * sizeof *pairs);
        list->pairs = pairs ? pairs : list->pairs;
        list->room = pairs ? room : list->room;
    }
    char *copy = list->count < list->room ? strdup(name) : NULL;
    if (!copy) {
        report("out of memory for the list of pictures");
        return false;
    }
    list->pairs[list->count++] = (pair){.name = copy};
    return true;
}

/* `inner` is empty or ends with a slash. Links to folders are not followed: they may loop. */
static bool gather(pair_list *list, int side, const char *inner) {
    char path[PATH_MAX];
    DIR *folder = opendir(path_of(path, list, side, inner));
    if (!folder) {
        report("cannot read %s: %s", path, strerror(errno));
        return false;
    }
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));) {
        char name[PATH_MAX];
        const int length = snprintf(name, sizeof name - 1, "%s%s", inner, entry->d_name);
        struct stat file;
        if (entry->d_name[0] == '.' || lstat(path_of(path, list, side, name), &file) != 0) {
            continue;
        }
        if (S_ISDIR(file.st_mode)) {
            memcpy(name + length, "/", 2);
            ok = gather(list, side, name);
        } else if (picture_is_named(name) && (side == 0 || !has(list, 0, name))) {
            ok = append(list, name);
        }
    }
    closedir(folder);
    return ok;
}

picture pair_load(const pair_list *list, const pair *each, int side) {
    char path[PATH_MAX];
    return has(list, side, each->name) ? picture_load(path_of(path, list, side, each->name))
                                       : (picture){0};
}

void pairs_add_to_inputs(const pair_list *list, inputs *read) {
    char path[PATH_MAX];
    for (int i = 0; i < 2 * list->count; i++) {
        inputs_add_file(read, path_of(path, list, i % 2, list->pairs[i / 2].name));
    }
}

static void measure(const pair_list *list, pair *each) {
    picture a = pair_load(list, each, 0);
    picture b = pair_load(list, each, 1);
    if (!has(list, 0, each->name)) {
        each->fault = "only in B";
    } else if (!has(list, 1, each->name)) {
        each->fault = "only in A";
    } else if (!a.pixels || !b.pixels) {
        each->fault = "unreadable";
    } else if (a.width != b.width || a.height != b.height) {
        each->fault = "sizes differ";
    } else {
        each->psnr = compare_psnr(&a, &b);
        each->ssim = compare_ssim(&a, &b);
        each->worst_tile = compare_tile_psnr(&a, &b, compare_worst_tile(&a, &b));
    }
    picture_destroy(&a);
    picture_destroy(&b);
}

static int worst_first(const void *first, const void *second) {
    const pair *a = first;
    const pair *b = second;
    const double a_db = a->fault ? -1 : a->psnr;
    const double b_db = b->fault ? -1 : b->psnr;
    return a_db != b_db ? (a_db > b_db) - (a_db < b_db) : strcmp(a->name, b->name);
}

bool pairs_compare(pair_list *list, const char *a, const char *b) {
    *list = (pair_list){.folders = {a, b}};
    if (!gather(list, 0, "") || !gather(list, 1, "")) {
        return false;
    }
    for (int i = 0; i < list->count; i++) {
        measure(list, &list->pairs[i]);
        progress_show("picture", i + 1, list->count);
    }
    if (list->count > 0) {
        qsort(list->pairs, (size_t)list->count, sizeof *list->pairs, worst_first);
    }
    return true;
}

void pairs_destroy(pair_list *list) {
    for (int i = 0; i < list->count; i++) {
        free(list->pairs[i].name);
    }
    free(list->pairs);
    *list = (pair_list){0};
}
