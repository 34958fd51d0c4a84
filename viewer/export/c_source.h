/* Writes effects and scenes as C99 that needs lofx::lofx alone. */
#ifndef VIEWER_EXPORT_C_SOURCE_H
#define VIEWER_EXPORT_C_SOURCE_H

#include <lofx/scene.h>

#include <stdio.h>

/* Of one file: more than this would choke a compiler. */
enum { C_SOURCE_MAX_PARTS = 1024, C_SOURCE_MAX_PIXEL_BYTES = 64 << 20 };

typedef struct c_export {
    char name[4 * LOFX_NAME_SIZE]; /* letters, digits and underscores */
    lofx_effect *effect;
    lofx_scene *scene; /* in place of an effect */
} c_export;

/* Writes create_NAME_effect() or create_NAME_scene() for each, and each texture once. Reports a
   limit that is passed. */
bool c_source_write(FILE *out, const c_export *exports, int count);

#endif
