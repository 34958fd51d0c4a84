/* Image files and their wrappings. On failure each gives nothing, and sets `cause`. */
#ifndef VIEWER_IMPORT_PIXELS_H
#define VIEWER_IMPORT_PIXELS_H

#include "import/job.h"

/* RGBA, top row first, in memory from malloc. */
typedef struct pixels {
    int width, height;
    uint8_t *rgba;
} pixels;

blob decode_base64(blob text, const char **cause);

/* Of gzip or zlib data. It fails the job if there is more than LARGEST_INFLATED. */
bool is_deflated(blob data);
blob inflated(import_job *job, blob data, const char **cause);

bool is_tiff(blob file);

/* Of a PNG, JPEG or TIFF file. */
pixels decode_image(const import_job *job, blob file, const char **cause);
blob encode_png(pixels image);

/* Makes straight alpha of colours that are multiplied already. Light that is brighter than its
   alpha allows raises the alpha. */
void divide_by_alpha(pixels image);

/* Multiplies the colours by alpha, and makes the brightest of them the alpha. Returns whether the
   image is grey, so that the other channels have lost nothing. */
bool take_alpha_from_brightness(pixels image);

#endif
