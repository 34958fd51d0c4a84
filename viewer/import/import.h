/* Reads other tools' effects: see docs/import.md. It writes no files. */
#ifndef VIEWER_IMPORT_IMPORT_H
#define VIEWER_IMPORT_IMPORT_H

#include <lofx/io.h>

/* Memory from malloc. It is empty after a failure. */
typedef struct blob {
    uint8_t *data;
    size_t size;
} blob;

/* A PNG or JPEG file that the effect needs beside it. */
typedef struct import_image {
    char stem[LOFX_NAME_SIZE]; /* only letters, digits, "-" and "_" */
    const char *extension;
    blob file;
    lofx_texture *texture;
} import_image;

typedef struct import_request {
    const char *path; /* its extension tells the format, and its folder holds the images */
    bool flip_y;
    void (*say)(const char *message); /* optional: hears the warnings, and the cause of a failure */
    void (*reads)(void *user,
                  const char *path); /* optional: hears of each file that is looked for */
    void *user;
} import_request;

typedef struct imported {
    lofx_effect *effect; /* NULL after a failure */
    int image_count;
    import_image images[LOFX_MAX_EMITTERS];
} imported;

bool import_recognises(const char *path);

/* Free the result even after a failure. */
imported import_file(lofx_context *ctx, const import_request *request);
imported import_bytes(lofx_context *ctx, const import_request *request, lofx_bytes bytes);
void imported_free(imported *result);

#endif
