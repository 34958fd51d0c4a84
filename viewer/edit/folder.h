/* What a file browser lists. */
#ifndef VIEWER_EDIT_FOLDER_H
#define VIEWER_EDIT_FOLDER_H

#include <stdbool.h>

typedef enum file_sort { FILES_EFFECTS, FILES_IMAGES, FILES_MODELS, FILE_SORTS } file_sort;

typedef struct folder_entry {
    char name[256];
    bool is_folder;
} folder_entry;

/* All zeros is empty. Folders come first, and then files, by name. */
typedef struct folder_listing {
    folder_entry *entries;
    int count;
} folder_listing;

bool file_is_of_sort(const char *path, file_sort sort);

/* Leaves out hidden files. An empty path is the working folder. False, with `errno` set and the
   listing as it was, if the folder cannot be read. */
bool folder_list(folder_listing *listing, const char *path, file_sort sort);
void folder_forget(folder_listing *listing);

#endif
