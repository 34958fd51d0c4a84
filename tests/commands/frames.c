/* Sequences and baked sprite sheets. */
#include "shell.h"

#include "compare.h"

#include <lofx/io.h>

#include <stdlib.h>

#define SMALL " --size 96x54"

/* A still, half clear dot of one colour, for as long as its keys say. */
#define DISC(keys)                                                                                 \
    "{\"lofx\": 1, \"emitters\": [{\"size\": 2, \"color\": \"#ff800080\", \"bursts\": [{}], " keys \
    "}]}"

static double touched_psnr(const char *a_path, const char *b_path, const char *bare_path) {
    picture a = read_picture(a_path);
    picture b = read_picture(b_path);
    picture bare = read_picture(bare_path);
    const double db = compare_touched_psnr(&a, &b, &bare);
    picture_destroy(&a);
    picture_destroy(&b);
    picture_destroy(&bare);
    return db;
}

/* Red, premultiplied, and alpha in the middle of a frame of 32x32. */
static void expect_middle(const char *path, int column, int row, int red, int alpha) {
    lofx_context *ctx = lofx_context_create(NULL);
    const lofx_texture *texture = lofx_texture_load(ctx, path);
    cr_assert_not_null(texture);
    const lofx_texture_info *info = lofx_texture_get_info(texture);
    const int corner = row * 32 * info->width + column * 32;
    const uint8_t *middle = info->pixels + (size_t)(corner + 16 * info->width + 16) * 4;
    cr_expect(abs(middle[0] - red) <= 4 && abs(middle[3] - alpha) <= 4,
              "frame %d,%d has red %d and alpha %d", column, row, middle[0], middle[3]);
    cr_expect_eq(info->pixels[(size_t)corner * 4 + 3], 0, "its corner is not clear");
    lofx_context_destroy(ctx);
}

ShellSuite(sequence);

Test(sequence, is_the_frames_that_render_draws_at_those_times) {
    write_file("dot.json", DOT_EFFECT(""));
    succeeds("lofx render dot.json -o 'a%s.png' --frames 3 --time 0.5 --duration 0.75" SMALL);
    cr_expect_str_eq(succeeds("ls *.png"), "a%s-0001.png\na%s-0002.png\na%s-0003.png\n");
    succeeds("lofx render dot.json -o b.png --time 1" SMALL " && cmp b.png a%s-0003.png &&"
             " ! cmp -s b.png a%s-0002.png");
}

Test(sequence, shows_progress_when_it_is_long) {
    write_file("dot.json", DOT_EFFECT(""));
    fails("lofx render dot.json -o a.png --frames 100 --size 8x8", 0, "frame 50 of 100\n");
    cr_expect_str_eq(succeeds("ls *.png | wc -l"), "100\n");
}

Test(sequence, refuses_what_makes_no_sense) {
    fails("lofx render fire -o a.png --frames 0", 2, "from 1 to 9999");
    fails("lofx render fire -o a.png --frames 2 --duration 0", 2, "above 0");
    fails("lofx render fire -o a.png --duration 1", 2, "needs --frames or --sheet");
    fails("lofx render presets -o a.png --frames 2", 1, "not the contact sheet");
    fails("lofx render showcase -o a.png --sheet", 1, "is a scene");
    fails("lofx render fire -o a.png --sheet --frames 67", 1, "8192 pixels");
    fails("lofx render sparks -o a.png --sheet --time 20", 1, "has ended");
    fails("lofx render fire -o a.png --sheet --frames 1 --without particles", 1, "shows nothing");
    cr_expect_str_empty(succeeds("ls -A"));
}

ShellSuite(sheet);

/* Its alpha falls from a half to nothing, and the frames stand at 1/8, 3/8, 5/8 and 7/8. */
Test(sheet, holds_a_whole_play_with_its_transparency) {
    write_file("disc.json", DISC("\"lifetime\": 1"));
    succeeds("lofx render disc.json -o out.png --sheet --frames 4 --size 32x32 --set"
             " 'disc.color={\"over_life\": [[0, \"#ff800080\"], [1, \"#ff800000\"]]}'");
    expect_middle("out.png", 0, 0, 112, 112);
    expect_middle("out.png", 1, 0, 80, 80);
    expect_middle("out.png", 1, 1, 16, 16);
}

/* It fades from 1 to 3 s: red is 255 (3 - t) / 2. The first of three frames, at 7/6 s, is half
   itself and half the moment that follows the last, at 13/6 s. */
Test(sheet, of_what_never_ends_fades_its_end_into_its_start) {
    write_file("disc.json", DISC("\"lifetime\": 3, \"duration\": 3, \"loop\": true"));
    succeeds("lofx render disc.json -o out.png --sheet --frames 3 --size 32x32 --set"
             " disc.blend=additive --set 'disc.color={\"over_life\":"
             " [[0.33333, \"#ff0000\"], [1, \"#000000\"]]}'");
    expect_middle("out.png", 0, 0, 170, 170);
    expect_middle("out.png", 1, 0, 191, 191);
    expect_text(succeeds("cat out.sheet.json"), "\"additive\"");
    cr_expect_str_eq(succeeds("lofx dump out.sheet.json --time 100 | wc -l"), "2\n");
}

Test(sheet, plays_on_one_quad_and_looks_like_the_effect) {
    succeeds("mkdir out && lofx render explosion -o out/boom.png --sheet --frames 2 --duration 1.2"
             " --size 256x256");
    cr_expect_str_eq(succeeds("lofx dump out/boom.sheet.json --time 0.3 | wc -l"), "2\n");
    succeeds("shoot() { lofx render \"$@\" --time 0.3 --size 160x90; }; shoot explosion -o real.png"
             " && shoot out/boom.sheet.json -o baked.png &&"
             " shoot explosion -o bare.png --without particles");
    const double db = touched_psnr("real.png", "baked.png", "bare.png");
    cr_log_info("the baked explosion is %.1f dB from the real one", db);
    cr_expect_gt(db, 25);
    cr_expect_gt(db, touched_psnr("real.png", "bare.png", "bare.png") + 10);
}
