#include "io/decode.h"

#include "core/context.h"

#include <stdlib.h>

/* Static, so that a game can link its own copy. stb_image grows a buffer for as long as a PNG
   inflates, whatever size its header gave, so growth is capped. */
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_MALLOC(size) malloc(size)
#define STBI_REALLOC(memory, size) ((size) > LOFX_MAX_LOAD_BYTES ? NULL : realloc(memory, size))
#define STBI_FREE(memory) free(memory)
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

bool lofx_spend(lofx_context *ctx, size_t *budget, size_t size) {
    if (size > *budget) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "one effect's files and pixels pass the limit of %d MiB",
                  LOFX_MAX_LOAD_BYTES >> 20);
        return false;
    }
    *budget -= size;
    return true;
}

uint64_t lofx_hash_bytes(lofx_bytes file) {
    uint64_t sum = 0xcbf29ce484222325u;
    for (size_t i = 0; i < file.size; i++) {
        sum = (sum ^ ((const uint8_t *)file.data)[i]) * 0x100000001b3u;
    }
    return sum;
}

static bool check_header(lofx_context *ctx, lofx_bytes file, size_t *budget) {
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, NULL)) {
        lofx_fail(ctx, LOFX_ERROR_INVALID,
                  "not a PNG or JPEG image, or one that is damaged or far too large");
        return false;
    }
    if (width > LOFX_MAX_TEXTURE_SIZE || height > LOFX_MAX_TEXTURE_SIZE) {
        lofx_fail(ctx, LOFX_ERROR_INVALID, "the image is %dx%d; the limit is %d a side", width,
                  height, LOFX_MAX_TEXTURE_SIZE);
        return false;
    }
    return lofx_spend(ctx, budget, (size_t)width * (size_t)height * 4);
}

lofx_texture *lofx_decode_texture(lofx_context *ctx, lofx_bytes file, size_t *budget) {
    if (!check_header(ctx, file, budget)) {
        return NULL;
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.key = lofx_hash_bytes(file);
    lofx_texture *texture = lofx_texture_find(ctx, desc.key);
    if (texture) {
        return texture;
    }
    uint8_t *pixels =
        stbi_load_from_memory(file.data, (int)file.size, &desc.width, &desc.height, NULL, 4);
    if (!pixels) {
        const char *reason = stbi_failure_reason();
        lofx_fail(ctx, LOFX_ERROR_INVALID, "the image is damaged or cut short (%s)",
                  reason ? reason : "no reason given");
        return NULL;
    }
    desc.pixels = pixels;
    texture = lofx_texture_create(ctx, &desc);
    stbi_image_free(pixels);
    return texture;
}
