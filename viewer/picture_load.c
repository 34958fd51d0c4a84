/* Any image that stb_image knows, whole or not at all. */
#include "picture.h"

#include "report.h"

#include <errno.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For most formats stb_image makes up zeros after a file's end, and succeeds. So watch it read. */
typedef struct source {
    FILE *file;
    const char *buffer; /* stb_image's own, which it fills first, and before it needs all of it */
    bool ran_out;
} source;

static int read_bytes(void *user, char *data, int size) {
    source *from = user;
    const int count = (int)fread(data, 1, (size_t)size, from->file);
    from->buffer = from->buffer ? from->buffer : data;
    from->ran_out = from->ran_out || count < (data == from->buffer ? 1 : size);
    return count;
}

static void skip_bytes(void *user, int count) { fseek(((source *)user)->file, count, SEEK_CUR); }

static int at_end(void *user) {
    FILE *file = ((source *)user)->file;
    return ungetc(fgetc(file), file) == EOF;
}

static bool check_header(FILE *file, const char *path) {
    int width = 0;
    int height = 0;
    if (!stbi_info_from_file(file, &width, &height, NULL)) {
        report("%s: %s", path,
               ferror(file) ? strerror(errno)
                            : "not an image, or one that is damaged or far too large");
        return false;
    }
    height = abs(height); /* a BMP that begins with its top row has a negative one */
    if (width < 1 || height < 1 || width > LOFX_MAX_TEXTURE_SIZE ||
        height > LOFX_MAX_TEXTURE_SIZE) {
        report("%s: the image is %dx%d; a side must be from 1 to %d", path, width, height,
               LOFX_MAX_TEXTURE_SIZE);
        return false;
    }
    return true;
}

static picture decode(FILE *file, const char *path) {
    const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};
    source from = {.file = file};
    picture image = {0};
    uint8_t *rgba =
        stbi_load_from_callbacks(&callbacks, &from, &image.width, &image.height, NULL, 4);
    if (!rgba || from.ran_out) {
        report("%s: the image is damaged or cut short (%s)", path,
               from.ran_out ? "the file ends too soon" : stbi_failure_reason());
    } else {
        for (size_t i = 0; i < picture_area(&image) * 4; i++) {
            rgba[i] = (uint8_t)((rgba[i] * rgba[i | 3] + 127) / 255);
        }
        image = picture_from_rgba(image.width, image.height, rgba);
    }
    stbi_image_free(rgba);
    return image;
}

picture picture_load(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        report("%s: %s", path, strerror(errno));
        return (picture){0};
    }
    const picture image = check_header(file, path) ? decode(file, path) : (picture){0};
    fclose(file);
    return image;
}
