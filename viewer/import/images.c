#include "import/images.h"

#include "import/motion.h"
#include "import/pixels.h"

#include <ctype.h>
#include <limits.h>
#include <stb_image_resize.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct source_image {
    char path[PATH_MAX];
    blob file; /* empty if the pixels must be encoded */
    pixels decoded;
    const char *cause;
} source_image;

static void release(source_image *image) {
    free(image->file.data);
    free(image->decoded.rgba);
    image->file = (blob){0};
    image->decoded = (pixels){0};
}

static void forget_file(source_image *image) {
    free(image->file.data);
    image->file = (blob){0};
}

/* Takes over `file`. */
static bool decode(const import_job *job, blob file, source_image *image) {
    image->file = file;
    image->decoded = file.data ? decode_image(job, file, &image->cause) : (pixels){0};
    if (!image->decoded.rgba || is_tiff(file)) {
        forget_file(image);
    }
    return image->decoded.rgba;
}

static void set_path(const import_job *job, const char *name, const char *suffix,
                     source_image *image) {
    const char *holder = job->request->path;
    snprintf(image->path, sizeof image->path, "%.*s%s%s", (int)(last_part(holder) - holder), holder,
             name, suffix);
    for (char *slash = image->path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
}

static bool open_beside(const import_job *job, const char *name, const char *suffix,
                        source_image *image) {
    set_path(job, name, suffix, image);
    return decode(job, read_input(job->request, image->path, &image->cause), image);
}

static bool open_embedded(import_job *job, blob base64, source_image *image) {
    blob file = decode_base64(base64, &image->cause);
    if (file.data && is_deflated(file)) {
        const blob packed = file;
        file = inflated(job, packed, &image->cause);
        free(packed.data);
    }
    return decode(job, file, image);
}

/* Whatever a file calls its image, this is a plain name in one folder. */
static void make_stem(const char *name, char stem[LOFX_NAME_SIZE]) {
    name = last_part(name);
    const char *dot = strrchr(name, '.');
    const int length = (int)(dot ? (size_t)(dot - name) : strlen(name));
    snprintf(stem, LOFX_NAME_SIZE, "%.*s", length ? length : INT_MAX, length ? name : "sprite");
    for (char *letter = stem; *letter; letter++) {
        if (!isalnum((unsigned char)*letter) && (*letter != '-' || letter == stem)) {
            *letter = '_';
        }
    }
}

/* Takes over `image`. Emitters with equal images share one. */
static void keep(import_job *job, const char *name, source_image *image, lofx_emitter_desc *e) {
    imported *result = &job->result;
    import_image *kept = &result->images[result->image_count];
    make_stem(name, kept->stem);
    if (!image->file.data) {
        image->file = encode_png(image->decoded);
        set_path(job, "<imported>/", kept->stem, image);
    }
    e->texture = lofx_texture_load_memory(job->ctx, image->path,
                                          (lofx_bytes){image->file.data, image->file.size});
    bool is_new = e->texture || job_fail(job, "its image cannot be made");
    for (int i = 0; i < result->image_count; i++) {
        is_new = is_new && result->images[i].texture != e->texture;
    }
    if (is_new) {
        kept->extension = image->file.data[0] == 0xff ? "jpg" : "png";
        kept->file = image->file;
        kept->texture = e->texture;
        image->file = (blob){0};
        result->image_count++;
    } else {
        lofx_texture_destroy(e->texture);
    }
    release(image);
}

static float aspect_of(pixels image) {
    return clamped((float)image.height / (float)image.width, 0.001f, 1000);
}

float use_image(import_job *job, const char *name, blob base64, image_alpha alpha,
                lofx_emitter_desc *e) {
    source_image image = {.cause = "no image is named"};
    const bool found = *name && (open_beside(job, name, "", &image) ||
                                 open_beside(job, last_part(name), "", &image));
    if (!found && base64.size > 0) {
        if (!open_embedded(job, base64, &image)) {
            job_warn(job, "textureImageData: %s; a soft dot stands in", image.cause);
            return 1;
        }
        set_path(job, "<imported>/", "sprite", &image);
    } else if (!found) {
        job_warn(job, "textureFileName \"%.128s\": %s; a soft dot stands in", name, image.cause);
        return 1;
    }
    if (alpha == ALPHA_FROM_BRIGHTNESS) {
        forget_file(&image);
        if (!take_alpha_from_brightness(image.decoded)) {
            job_warn(job, "blendFuncDestination: the image hides all channels by its brightest");
        }
    }
    const float aspect = aspect_of(image.decoded);
    keep(job, name, &image, e);
    return aspect;
}

/* An atlas's image is named without its extension. */
static bool open_frame(const import_job *job, const char *name, source_image *image) {
    const char *file = last_part(name);
    if (open_beside(job, file, "", image) ||
        (!strchr(file, '.') && open_beside(job, file, ".png", image))) {
        return true;
    }
    job_warn(job, "%s: Image Path \"%.128s\": %s; it is left out, or a soft dot stands in",
             job->emitters[job->emitter_count - 1].name, file, image->cause);
    return false;
}

/* Side by side, each at the size of the largest. */
static pixels join_frames(const source_image *frames, int count) {
    pixels cell = {0};
    for (int i = 0; i < count; i++) {
        const pixels *each = &frames[i].decoded;
        cell.width = (int)fmin(fmax(cell.width, each->width), LARGEST_IMAGE_SIDE / (double)count);
        cell.height =
            (int)fmin(fmax(cell.height, each->height), LARGEST_IMAGE_SIDE / (double)count);
    }
    pixels strip = {cell.width * count, cell.height, NULL};
    strip.rgba = calloc((size_t)strip.width * (size_t)strip.height + 1, 4);
    for (int i = 0; strip.rgba && i < count; i++) {
        const pixels *each = &frames[i].decoded;
        stbir_resize_uint8_generic(each->rgba, each->width, each->height, 0,
                                   strip.rgba + (size_t)(i * cell.width) * 4, cell.width,
                                   cell.height, strip.width * 4, 4, 3, 0, STBIR_EDGE_CLAMP,
                                   STBIR_FILTER_TRIANGLE, STBIR_COLORSPACE_LINEAR, NULL);
    }
    return strip;
}

float use_frames(import_job *job, const char *const *names, int count, bool premultiplied,
                 lofx_emitter_desc *e) {
    source_image frames[MOST_FRAMES] = {0};
    int found = 0;
    for (int i = 0; i < count; i++) {
        found += open_frame(job, names[i], &frames[found]);
    }
    if (found == 0) {
        return 1;
    }
    const float aspect = aspect_of(frames->decoded);
    for (int i = 0; premultiplied && i < found; i++) {
        divide_by_alpha(frames[i].decoded);
        forget_file(&frames[i]);
    }
    if (found > 1) {
        const pixels strip = join_frames(frames, found);
        for (int i = 0; i < found; i++) {
            release(&frames[i]);
        }
        frames->decoded = strip;
        e->flipbook.columns = found;
    }
    if (frames->decoded.rgba || job_fail(job, "out of memory")) {
        keep(job, names[0], frames, e);
    }
    return aspect;
}
