#include "picture.h"

#include "output.h"
#include "report.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

picture picture_create(int width, int height) {
    picture image = {width, height, NULL};
    image.pixels = calloc(picture_area(&image), 3);
    if (!image.pixels) {
        report("out of memory for a picture of %dx%d", width, height);
    }
    return image;
}

picture picture_from_rgba(int width, int height, const uint8_t *rgba) {
    const picture image = picture_create(width, height);
    for (size_t i = 0; image.pixels && i < picture_area(&image); i++) {
        memcpy(image.pixels + i * 3, rgba + i * 4, 3);
    }
    return image;
}

bool picture_is_named(const char *path) {
    const char *ending = path + output_stem_length(path);
    return strcasecmp(ending, ".png") == 0 || strcasecmp(ending, ".jpg") == 0 ||
           strcasecmp(ending, ".jpeg") == 0;
}

void picture_destroy(picture *image) {
    free(image->pixels);
    *image = (picture){0};
}

typedef struct saving {
    const char *path;
    bool saved;
} saving;

/* stb_image_write hands over a whole PNG file in one call. */
static void save_encoded(void *user, void *data, int size) {
    saving *job = user;
    job->saved = output_write(job->path, data, (size_t)size);
}

static bool save_png(int width, int height, int channels, const uint8_t *pixels, const char *path) {
    saving job = {.path = path};
    if (!pixels ||
        !stbi_write_png_to_func(save_encoded, &job, width, height, channels, pixels, 0)) {
        report("out of memory while encoding %s", path);
    }
    return job.saved;
}

bool picture_save(const picture *image, const char *path) {
    return save_png(image->width, image->height, 3, image->pixels, path);
}

bool picture_save_texture(const lofx_texture *texture, const char *path) {
    const lofx_texture_info *info = lofx_texture_get_info(texture);
    uint8_t *pixels = calloc((size_t)info->width * (size_t)info->height, 4);
    if (pixels) {
        lofx_texture_copy_straight(texture, pixels);
    }
    const bool saved = save_png(info->width, info->height, 4, pixels, path);
    free(pixels);
    return saved;
}

void picture_paste(picture *image, const picture *part, int x, int y) {
    for (int row = 0; row < part->height; row++) {
        memcpy(picture_at(image, x, y + row), picture_at(part, 0, row), (size_t)part->width * 3);
    }
}
