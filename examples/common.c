#include "common.h"

#include <stb_image_write.h>
#include <stdio.h>

static void print_message(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

lofx_context *create_context(void) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.log = print_message;
    return lofx_context_create(&desc);
}

float scatter(int seed) {
    uint32_t bits = (uint32_t)seed + 1;
    for (int round = 0; round < 3; round++) {
        bits *= 0x9e3779b1U;
        bits ^= bits >> 15;
    }
    return (float)(bits >> 8) / (1 << 24);
}

bool save_shot(const char *path, const uint8_t *pixels, bool bottom_up) {
    stbi_flip_vertically_on_write(bottom_up);
    const bool saved = stbi_write_png(path, WIDTH, HEIGHT, 3, pixels, WIDTH * 3);
    if (!saved) {
        perror(path);
    }
    return saved;
}
