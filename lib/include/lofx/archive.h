/* The bytes of a snapshot. An effect saves and restores itself with one function, which passes each
   piece of its state through the archive, in the same order both ways. */
#ifndef LOFX_ARCHIVE_H
#define LOFX_ARCHIVE_H

#include <lofx/base.h>

typedef struct lofx_archive {
    uint8_t *bytes; /* NULL only counts them */
    size_t used;
    bool restoring; /* the bytes were checked first, so a restore cannot fail */
} lofx_archive;

/* Copies `size` bytes from `data` to the archive, or back if it is restoring. */
LOFX_API void lofx_archive_copy(lofx_archive *archive, void *data, size_t size);

#endif
