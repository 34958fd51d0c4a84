/* The two sorts of file. The key that holds a file's version tells which it is. */
#ifndef LOFX_IO_FORMAT_H
#define LOFX_IO_FORMAT_H

#include "io/reader.h"

typedef enum lofx_format { LOFX_FORMAT_EFFECT, LOFX_FORMAT_SCENE } lofx_format;

/* Refuses the other sort, and a version that is unknown. Call it first, because a newer file's
   unknown keys are not the user's mistake. */
bool lofx_read_version(const lofx_reader *reader, const json_t *root, lofx_format format);

/* The start of the file to store at `path`: its version, after the "$schema" of the file that is
   there now. */
json_t *lofx_write_version(lofx_context *ctx, const char *path, lofx_format format);

#endif
