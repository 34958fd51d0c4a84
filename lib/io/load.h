/* One load: a file, and the textures, models and effects that it names. Each is read once, however
   often it is named. */
#ifndef LOFX_IO_LOAD_H
#define LOFX_IO_LOAD_H

#include "io/message.h"
#include "io/reader.h"

typedef struct lofx_loader {
    /* The caller sets these, and zeroes the rest. */
    lofx_context *ctx;
    bool from_disk;
    const lofx_file_source *source;

    lofx_message_scope scope;
    struct known_file *files;
    int file_count, depth;
    size_t budget;
    const char *holder; /* the file being read, or "" */
    bool blamed;        /* whether the message begins with a file yet */
} lofx_loader;

/* Begins the load, and gives a reader whose textures and effects last until it ends. */
lofx_reader lofx_load_begin(lofx_loader *loader);

/* Parses the file at `path`, or `bytes` in its place. Names then start from its folder. */
json_t *lofx_load_json(lofx_loader *loader, const char *path, const lofx_bytes *bytes);

/* Ends the load, and returns its result. A failure is laid to the file at `path`, unless that is
   NULL or a file that it names was at fault. */
lofx_result lofx_load_end(lofx_loader *loader, const char *path, bool succeeded);

#endif
