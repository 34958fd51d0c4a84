/* Pictures in memory and on disk. A function that fails reports why. */
#ifndef VIEWER_PICTURE_H
#define VIEWER_PICTURE_H

#include <lofx/texture.h>

/* RGB, top row first. A picture that could not be made has no pixels. */
typedef struct picture {
    int width, height;
    uint8_t *pixels;
} picture;

/* A black picture. */
picture picture_create(int width, int height);
picture picture_from_rgba(int width, int height, const uint8_t *rgba);

/* Whether the name is that of a PNG or JPEG file. */
bool picture_is_named(const char *path);

/* Reads any format that stb_image knows. What is transparent comes out as it would over black. */
picture picture_load(const char *path);
void picture_destroy(picture *image);

/* Writes a PNG file, atomically. */
bool picture_save(const picture *image, const char *path);

/* The same for a texture, with straight alpha. */
bool picture_save_texture(const lofx_texture *texture, const char *path);

/* Copies all of `part`, which must fit, with its top left corner at (x, y). */
void picture_paste(picture *image, const picture *part, int x, int y);

static inline uint8_t *picture_at(const picture *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 3;
}

static inline size_t picture_area(const picture *image) {
    return (size_t)image->width * (size_t)image->height;
}

#endif
