/* Counts what lofx holds, by standing between it and malloc, and between it and GL. */
#ifndef TESTS_SOAK_METERS_H
#define TESTS_SOAK_METERS_H

#include <lofx/gl.h>

typedef struct readings {
    long bytes;
    long gl_objects; /* set it to 0 when the GL context is lost */
} readings;

extern readings meters;

lofx_context *metered_context(void);
lofx_gl_function metered_get_function(const char *name);

#endif
