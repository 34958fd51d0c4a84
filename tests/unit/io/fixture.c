#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): asks libc for nftw() */
#include "fixture.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

lofx_context *ctx;
static allocation_counts counts;
static char folder[] = LOFX_BINARY_DIR "/io-test-XXXXXX";
static lofx_effect *loaded[16];
static size_t loaded_count;

void set_up(void) {
    ctx = counted_context(&counts);
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void tear_down(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    while (loaded_count > 0) {
        lofx_effect_destroy(loaded[--loaded_count]);
    }
    cr_assert_eq(counts.live, 1, "%d allocations leaked", counts.live - 1);
    lofx_context_destroy(ctx);
}

const char *json(const char *text) {
    static char quoted[1024];
    cr_assert_lt(snprintf(quoted, sizeof quoted, "%s", text), (int)sizeof quoted);
    for (char *quote = quoted; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return quoted;
}

void write_bytes(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "%s", path);
}

void write_text(const char *path, const char *text) { write_bytes(path, text, strlen(text)); }

void write_png(const char *path, int width, int height, uint8_t grey) {
    const size_t size = (size_t)width * (size_t)height;
    void *pixels = memset(malloc(size), grey, size);
    cr_assert(stbi_write_png(path, width, height, 1, pixels, 0));
    free(pixels);
}

const lofx_emitter_desc *emitter_at(const char *path) {
    lofx_effect *effect = lofx_effect_load(ctx, path);
    cr_assert_not_null(effect, "%s", lofx_last_error(ctx));
    cr_assert_lt(loaded_count, 16);
    loaded[loaded_count++] = effect;
    return lofx_effect_get_desc(effect)->emitters;
}

const lofx_emitter_desc *emitter_of(const char *text) {
    write_text("a.json", text);
    return emitter_at("a.json");
}

void expect_file_refused(const char *path, const char *message) {
    const int live = counts.live;
    cr_assert_null(lofx_effect_load(ctx, path), "loaded, but expected: %s", message);
    cr_expect(strncmp(lofx_last_error(ctx), message, strlen(message)) == 0,
              "\nexpected: %s\n   found: %s", message, lofx_last_error(ctx));
    cr_expect_eq(counts.live, live, "a leak with: %s", message);
}

void expect_refused(const char *text, const char *message) {
    write_text("a.json", text);
    expect_file_refused("a.json", message);
}
