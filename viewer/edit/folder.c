#include "edit/folder.h"

#include "edit/paths.h"
#include "import/import.h"
#include "output.h"
#include "picture.h"

#include <dirent.h>
#include <stdlib.h>
#include <strings.h>

static bool ends_with(const char *path, const char *ending) {
    return strcasecmp(path + output_stem_length(path), ending) == 0;
}

bool file_is_of_sort(const char *path, file_sort sort) {
    switch (sort) {
    case FILES_IMAGES: return picture_is_named(path);
    case FILES_MODELS: return ends_with(path, ".obj");
    default: return ends_with(path, ".json") || import_recognises(path);
    }
}

static int compare(const void *a, const void *b) {
    const folder_entry *first = a;
    const folder_entry *second = b;
    return first->is_folder != second->is_folder ? second->is_folder - first->is_folder
                                                 : strcasecmp(first->name, second->name);
}

bool folder_list(folder_listing *listing, const char *path, file_sort sort) {
    struct dirent **names = NULL;
    const int count = scandir(*path ? path : ".", &names, NULL, NULL);
    folder_entry *entries = count >= 0 ? calloc((size_t)count + 1, sizeof *entries) : NULL;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        path_text whole;
        if (entries && *names[i]->d_name != '.' && path_join(whole, path, names[i]->d_name)) {
            folder_entry *entry = &entries[kept];
            snprintf(entry->name, sizeof entry->name, "%s", names[i]->d_name);
            entry->is_folder = path_is_folder(whole);
            kept += entry->is_folder || file_is_of_sort(whole, sort);
        }
        free(names[i]);
    }
    free(names);
    if (entries) {
        qsort(entries, (size_t)kept, sizeof *entries, compare);
        folder_forget(listing);
        *listing = (folder_listing){entries, kept};
    }
    return entries != NULL;
}

void folder_forget(folder_listing *listing) {
    free(listing->entries);
    *listing = (folder_listing){0};
}
