#include "import/pixels.h"

#include <plist/plist.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tiffio.h>
#include <zlib.h>

/* libplist has a decoder, but offers it only as a property list's <data>. */
blob decode_base64(blob text, const char **cause) {
    *cause = "it is not base64";
    const size_t size = text.size + sizeof "<plist><data></data></plist>";
    char *xml = malloc(size);
    plist_t node = NULL;
    if (xml && !strpbrk((const char *)text.data, "<&")) {
        const int length = snprintf(xml, size, "<plist><data>%s</data></plist>", text.data);
        plist_from_xml(xml, (uint32_t)length, &node);
    }
    char *bytes = NULL;
    uint64_t count = 0;
    plist_get_data_val(node, &bytes, &count);
    plist_free(node);
    free(xml);
    return (blob){(uint8_t *)bytes, (size_t)count};
}

static bool starts_with(blob data, const char *magic, size_t size) {
    return data.size >= size && memcmp(data.data, magic, size) == 0;
}

bool is_deflated(blob data) {
    return starts_with(data, "\x1f\x8b", 2) || starts_with(data, "x", 1);
}

bool is_tiff(blob file) { return starts_with(file, "MM\0*", 4) || starts_with(file, "II*\0", 4); }

blob inflated(import_job *job, blob data, const char **cause) {
    enum { EITHER_HEADER = 32 };
    *cause = "its compressed data is damaged";
    uint8_t *room = malloc(LARGEST_INFLATED + 1);
    z_stream stream = {.next_in = data.data,
                       .avail_in = (uInt)data.size,
                       .next_out = room,
                       .avail_out = LARGEST_INFLATED + 1};
    const bool whole = room && inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) == Z_OK &&
                       inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (stream.avail_out == 0) {
        job_fail(job, "the embedded image inflates past the limit of %d MiB",
                 LARGEST_INFLATED >> 20);
    } else if (whole) {
        return (blob){room, stream.total_out};
    }
    free(room);
    return (blob){0};
}

/* libtiff reads through these, from a stream over the memory. */
typedef struct tiff_source {
    FILE *stream;
    size_t size;
} tiff_source;

static tmsize_t tiff_read(thandle_t user, void *to, tmsize_t size) {
    return (tmsize_t)fread(to, 1, (size_t)size, ((tiff_source *)user)->stream);
}

static toff_t tiff_seek(thandle_t user, toff_t offset, int whence) {
    FILE *stream = ((tiff_source *)user)->stream;
    return (toff_t)(fseeko(stream, (off_t)offset, whence) == 0 ? ftello(stream) : -1);
}

static toff_t tiff_size(thandle_t user) { return ((tiff_source *)user)->size; }

static int tiff_close(thandle_t user) {
    (void)user;
    return 0;
}

static pixels read_tiff(TIFF *tiff) {
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    const bool fits = width - 1 < LARGEST_IMAGE_SIDE && height - 1 < LARGEST_IMAGE_SIDE;
    uint32_t *words = fits ? calloc((size_t)width * height, sizeof *words) : NULL;
    if (!words || !TIFFReadRGBAImageOriented(tiff, width, height, words, ORIENTATION_TOPLEFT, 1)) {
        free(words);
        return (pixels){0};
    }
    for (uint32_t *word = words; word < words + (size_t)width * height; word++) {
        const uint8_t rgba[4] = {(uint8_t)TIFFGetR(*word), (uint8_t)TIFFGetG(*word),
                                 (uint8_t)TIFFGetB(*word), (uint8_t)TIFFGetA(*word)};
        memcpy(word, rgba, sizeof rgba);
    }
    const pixels image = {(int)width, (int)height, (uint8_t *)words};
    /* libtiff gives multiplied colour, if the file says what its fourth sample is. */
    uint16_t count = 0;
    const uint16_t *kinds = NULL;
    if (TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) && count > 0 &&
        kinds[0] != EXTRASAMPLE_UNSPECIFIED) {
        divide_by_alpha(image);
    }
    return image;
}

static pixels decode_tiff(blob file) {
    tiff_source source = {fmemopen(file.data, file.size, "rb"), file.size};
    if (!source.stream) {
        return (pixels){0};
    }
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, (tmsize_t)4 * LARGEST_INFLATED);
    TIFF *tiff = TIFFClientOpenExt("", "rm", &source, tiff_read, tiff_read, tiff_seek, tiff_close,
                                   tiff_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    const pixels image = tiff ? read_tiff(tiff) : (pixels){0};
    if (tiff) {
        TIFFClose(tiff);
    }
    fclose(source.stream);
    return image;
}

/* lofx's own loader goes first, because it has limits, and it will have to read the file too. */
pixels decode_image(const import_job *job, blob file, const char **cause) {
    *cause = "it is damaged, over 4096 pixels a side, or not a PNG, JPEG or TIFF image";
    if (is_tiff(file)) {
        return decode_tiff(file);
    }
    pixels image = {0};
    const bool known = starts_with(file, "\x89PNG", 4) || starts_with(file, "\xff\xd8", 2);
    if (!known ||
        !stbi_info_from_memory(file.data, (int)file.size, &image.width, &image.height, NULL) ||
        image.width > LARGEST_IMAGE_SIDE || image.height > LARGEST_IMAGE_SIDE) {
        return image;
    }
    lofx_texture *trial =
        lofx_texture_load_memory(job->quiet, "image", (lofx_bytes){file.data, file.size});
    if (trial) {
        image.rgba =
            stbi_load_from_memory(file.data, (int)file.size, &image.width, &image.height, NULL, 4);
    }
    lofx_texture_destroy(trial);
    return image;
}

/* stb_image_write hands over a whole PNG file in one call. */
static void keep_copy(void *user, void *data, int size) {
    uint8_t *copy = malloc((size_t)size);
    if (copy) {
        *(blob *)user = (blob){memcpy(copy, data, (size_t)size), (size_t)size};
    }
}

blob encode_png(pixels image) {
    blob file = {0};
    stbi_write_png_to_func(keep_copy, &file, image.width, image.height, 4, image.rgba, 0);
    return file;
}

void divide_by_alpha(pixels image) {
    const uint8_t *end = image.rgba + (size_t)image.width * (size_t)image.height * 4;
    for (uint8_t *pixel = image.rgba; pixel < end; pixel += 4) {
        for (int i = 0; i < 3; i++) {
            pixel[3] = pixel[i] > pixel[3] ? pixel[i] : pixel[3];
        }
        for (int i = 0; pixel[3] > 0 && i < 3; i++) {
            pixel[i] = (uint8_t)((pixel[i] * 255 + pixel[3] / 2) / pixel[3]);
        }
    }
}

bool take_alpha_from_brightness(pixels image) {
    const uint8_t *end = image.rgba + (size_t)image.width * (size_t)image.height * 4;
    bool is_grey = true;
    for (uint8_t *pixel = image.rgba; pixel < end; pixel += 4) {
        uint8_t brightest = 0;
        for (int i = 0; i < 3; i++) {
            pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
            brightest = pixel[i] > brightest ? pixel[i] : brightest;
        }
        pixel[3] = brightest;
        is_grey = is_grey && pixel[0] == pixel[1] && pixel[1] == pixel[2];
    }
    return is_grey;
}
