#include <lofx/archive.h>

#include <string.h>

void lofx_archive_copy(lofx_archive *archive, void *data, size_t size) {
    if (archive->bytes && size > 0) {
        uint8_t *stored = archive->bytes + archive->used;
        memcpy(archive->restoring ? data : stored, archive->restoring ? stored : data, size);
    }
    archive->used += size;
}
