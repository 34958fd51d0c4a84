/* Textures from the disk or from inside the program. Failures are reported. */
#ifndef VIEWER_EDIT_TEXTURES_H
#define VIEWER_EDIT_TEXTURES_H

#include <lofx/texture.h>

/* Equal files give one texture, which then has the path that was loaded last. */
lofx_texture *texture_load(lofx_context *ctx, const char *path);

/* A copy to look at, which changes the path of no texture that a document holds. */
lofx_texture *texture_peek(lofx_context *ctx, const char *path);

/* The same, but a file that is no image is not reported. */
lofx_texture *texture_peek_quietly(lofx_context *ctx, const char *path);

/* Whether both are textures, and have the same pixels. */
bool textures_look_alike(const lofx_texture *a, const lofx_texture *b);

#endif
