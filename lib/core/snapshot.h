/* Shorthand for an effect's snapshot function. */
#ifndef LOFX_CORE_SNAPSHOT_H
#define LOFX_CORE_SNAPSHOT_H

#include "core/resource.h"

#include <lofx/archive.h>

#include <string.h>

#define ARCHIVE_VALUE(archive, value) lofx_archive_copy(archive, &(value), sizeof(value))

/* Also says whether a restore changed the data, so that what is derived from it can be kept. */
static inline bool archive_changed(lofx_archive *archive, void *data, size_t size) {
    const bool changed =
        archive->restoring && memcmp(archive->bytes + archive->used, data, size) != 0;
    lofx_archive_copy(archive, data, size);
    return changed;
}

/* A snapshot holds no reference, so it names a texture or mesh by its id. This returns the one
   that was saved, or `current` if that one has been freed since. Either may be NULL. */
static inline void *archive_resource(lofx_archive *archive, lofx_context *ctx, void *current) {
    uint32_t id = current ? ((lofx_resource *)current)->id : 0;
    if (!archive_changed(archive, &id, sizeof id)) {
        return current;
    }
    lofx_resource *saved = ctx->resources;
    while (saved && saved->id != id) {
        saved = saved->next;
    }
    return saved || id == 0 ? saved : current;
}

#endif
