/* Paths, which are UTF-8, and whole files. Messages here leave the path to the caller. */
#ifndef LOFX_IO_FILE_H
#define LOFX_IO_FILE_H

#include "core/context.h"

#include <lofx/io.h>

/* `name`, taken from the folder of the file `holder`, in the form that lofx_file_source
   promises. The caller frees it. */
char *lofx_path_join(lofx_context *ctx, const char *holder, const char *name);

/* The name that lofx_path_join() turns into `path`, or NULL. The caller frees it. */
char *lofx_path_relative(lofx_context *ctx, const char *holder, const char *path);

bool lofx_path_is_absolute(const char *path);

/* The current folder, with a "/" at its end. */
bool lofx_current_folder(lofx_context *ctx, char *folder, size_t size);

/* Refuses a size above `limit`, which is a whole number of MiB. */
bool lofx_file_check_size(lofx_context *ctx, uint64_t size, size_t limit);

/* Reads an ordinary file of at most `limit` bytes. The caller frees its data. */
bool lofx_file_read(lofx_context *ctx, const char *path, size_t limit, lofx_bytes *bytes);

#endif
