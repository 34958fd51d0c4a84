/* The colour format of the game's framebuffer, and the textures that can hold what it holds. */
#ifndef LOFX_GL_FORMAT_H
#define LOFX_GL_FORMAT_H

#include "gl/driver.h"

typedef struct lofx_gl_format {
    GLenum sized;           /* as given to glRenderbufferStorage */
    GLenum captured, drawn; /* of a surface that is copied from it, or that stands in for it */
} lofx_gl_format;

/* Asks GL about the framebuffer that is bound for reading. 0 if lofx has no name for its format. */
GLenum lofx_gl_format_read(const lofx_gl_driver *driver, bool window);

/* `captured` is 0 if this driver cannot copy from that format, and then filter the copy. */
lofx_gl_format lofx_gl_format_of(const lofx_gl_driver *driver, GLenum sized);

/* Gives the bound texture storage in one of those formats. */
void lofx_gl_format_define(const lofx_gl_driver *driver, GLenum sized, int width, int height);

#endif
