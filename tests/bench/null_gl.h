/* A GL driver that only counts, and copies what is uploaded, as any driver must. */
#ifndef TESTS_BENCH_NULL_GL_H
#define TESTS_BENCH_NULL_GL_H

#include <lofx/gl.h>

typedef struct null_gl_state {
    const char *version, *extensions; /* set these before making a renderer */
    int calls, gets;                  /* the calls include the gets */
    size_t uploaded;
} null_gl_state;

extern null_gl_state null_gl;

lofx_gl_function null_gl_get_function(const char *name);

/* glBufferData, and any call that returns nothing. */
void null_gl_upload(unsigned target, ptrdiff_t bytes, const void *data, unsigned usage);
void null_gl_call(void);

#endif
