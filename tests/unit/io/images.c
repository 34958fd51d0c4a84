#include "fixture.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void expect_image_refused(const char *path, const char *message) {
    cr_assert_null(lofx_texture_load(ctx, path));
    cr_expect_not_null(strstr(lofx_last_error(ctx), message), "%s", lofx_last_error(ctx));
}

IO_TEST(images, png_and_jpeg_become_premultiplied_rgba) {
    const uint8_t pixels[] = {255, 0, 0, 255, 255, 255, 0, 51};
    cr_assert(stbi_write_png("a.png", 1, 2, 4, pixels, 0));
    lofx_texture *png = lofx_texture_load(ctx, "a.png");
    cr_expect_arr_eq(lofx_texture_get_info(png)->pixels, "\xFF\0\0\xFF\x33\x33\0\x33", 8);
    lofx_texture_destroy(png);

    lofx_texture *jpeg = lofx_texture_load(ctx, LOFX_SOURCE_DIR "/tests/unit/io/files/grey.jpg");
    cr_expect_arr_eq(lofx_texture_get_info(jpeg)->pixels, "\x80\x80\x80\xFF", 4);
    lofx_texture_destroy(jpeg);
}

IO_TEST(images, equal_files_share_a_texture) {
    write_png("a.png", 4, 4, 1);
    write_png("copy.png", 4, 4, 1);
    const lofx_texture *first = emitter_of(EMITTER("'texture': 'a.png'"))->texture;
    cr_expect_eq(emitter_of(EMITTER("'texture': 'copy.png'"))->texture, first);
    write_png("a.png", 4, 4, 2);
    cr_expect_neq(emitter_of(EMITTER("'texture': 'a.png'"))->texture, first);
}

IO_TEST(images, a_damaged_file_is_named) {
    write_text("a.png", "not a picture");
    expect_image_refused("a.png", "a.png: not a PNG or JPEG image");
    write_text("a.png", "");
    expect_image_refused("a.png", "a.png: not a PNG or JPEG image");
    write_png("a.png", 64, 64, 1);
    cr_assert_eq(truncate("a.png", 50), 0);
    expect_image_refused("a.png", "a.png: the image is damaged or cut short");
}

/* The file ends where its pixels would begin, so only the header can give this message. */
IO_TEST(images, the_size_is_checked_before_decoding) {
    write_png("a.png", LOFX_MAX_TEXTURE_SIZE + 1, 1, 1);
    cr_assert_eq(truncate("a.png", 41), 0);
    expect_image_refused("a.png", "a.png: the image is 8193x1; the limit is 8192 a side");
}

/* Equal files are decoded once, but each path pays for its pixels. */
IO_TEST(images, one_load_has_a_budget) {
    write_png("0", 2048, 2048, 1);
    FILE *file = fopen("a.json", "w");
    fputs(json("{'lofx': 1, 'emitters': [{}"), file);
    for (int i = 1; i <= 32; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        cr_assert_eq(link("0", name), 0);
        fprintf(file, ", {\"texture\": \"%s\"}", name);
    }
    fputs("]}", file);
    fclose(file);
    expect_file_refused("a.json", "32: one effect's files and pixels pass the limit of 512 MiB");
}
