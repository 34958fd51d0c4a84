/* One piece of GL state: how to read it, how to write it, and its default. */
#ifndef LOFX_GL_SETTING_H
#define LOFX_GL_SETTING_H

#include "gl/driver.h"

typedef enum lofx_gl_kind {
    LOFX_GL_SWITCH,        /* glEnable */
    LOFX_GL_CLIENT_SWITCH, /* glEnableClientState */
    LOFX_GL_CLIENT_ARRAY,  /* glVertexPointer and its like */
    LOFX_GL_ATTRIBUTE,     /* whether a shader's attribute is enabled; its divisor; its array */
    LOFX_GL_TEXTURE_ENV,   /* glTexEnvi */
    LOFX_GL_INTEGERS,
    LOFX_GL_FLOATS,
} lofx_gl_kind;

enum { LOFX_GL_NO_UNIT = -1 };

typedef struct lofx_gl_key {
    lofx_gl_kind kind;
    GLenum name; /* as glGet knows it */
    int index;   /* of the attribute or the texture unit, or LOFX_GL_NO_UNIT */
} lofx_gl_key;

typedef struct lofx_gl_array {
    uintptr_t address; /* within the buffer, if there is one */
    GLint buffer, size, type, normalized, stride;
} lofx_gl_array;

typedef union lofx_gl_value {
    uint32_t words[16]; /* for comparing */
    GLint i[4];
    GLfloat f[16];
    lofx_gl_array array;
} lofx_gl_value;

/* The caller has selected the texture unit and, to write, the matrix or the array's buffer. */
lofx_gl_value lofx_gl_setting_read(const lofx_gl_driver *driver, lofx_gl_key key);
void lofx_gl_setting_write(const lofx_gl_driver *driver, lofx_gl_key key,
                           const lofx_gl_value *value);

lofx_gl_value lofx_gl_setting_default(lofx_gl_key key);

#endif
