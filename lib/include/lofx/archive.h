/* Saving and restoring snapshots in a custom kind. One function does both: it passes each piece of
   the effect's state to lofx_archive_copy(), in the same order whether it is saving or
   restoring. */
#ifndef LOFX_ARCHIVE_H
#define LOFX_ARCHIVE_H

#include <lofx/base.h>

/* A position in a snapshot that is being written or read. */
typedef struct lofx_archive {
    uint8_t *bytes; /* The snapshot's buffer. If it is NULL, bytes are only counted. */
    size_t used;    /* The bytes written or read so far. */
    bool restoring; /* True when reading. The buffer is validated first, so it cannot fail. */
} lofx_archive;

/* Copies `size` bytes from `data` into the archive, or from the archive into `data` if it is
   restoring. */
LOFX_API void lofx_archive_copy(lofx_archive *archive, void *data, size_t size);

#endif
