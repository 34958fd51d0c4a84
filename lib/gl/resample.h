/* Resizes premultiplied RGBA pixels, for mipmaps and for sizes that a driver lacks. */
#ifndef LOFX_GL_RESAMPLE_H
#define LOFX_GL_RESAMPLE_H

#include <lofx/texture.h>

typedef struct lofx_gl_image {
    int width, height;
    const uint8_t *pixels;
} lofx_gl_image;

/* Writes to `pixels`, and returns that image. */
lofx_gl_image lofx_gl_resample(lofx_gl_image from, int width, int height, uint8_t *pixels);

/* The same with no filtering. The image fills `picture`, which begins at the top left, and its last
   texels repeat through the rest. */
lofx_gl_image lofx_gl_resample_nearest(lofx_gl_image from, int width, int height, lofx_area picture,
                                       uint8_t *pixels);

#endif
