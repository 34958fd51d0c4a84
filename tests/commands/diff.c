#include "shell.h"

#include <string.h>

/* Grey, with `patch` in the 32x32 tile at (32, 0). */
static void write_grey(const char *path, int width, int height, int grey, int patch) {
    picture image = picture_create(width, height);
    memset(image.pixels, grey, picture_area(&image) * 3);
    for (int y = 0; patch != grey && y < 32; y++) {
        memset(picture_at(&image, 32, y), patch, (size_t)32 * 3);
    }
    cr_assert(picture_save(&image, path));
    picture_destroy(&image);
}

ShellSuite(diff);

Test(diff, of_equal_pictures_meets_any_bound) {
    write_grey("a.png", 3, 1, 100, 100);
    cr_expect_str_eq(succeeds("lofx diff a.png a.png --min-psnr 1000"),
                     "PSNR: inf dB\nSSIM: 1.0000\nworst tile: inf dB, 3x1 at 0,0\n");
}

/* PSNR is 20 log10(255 / 10). With no variance, SSIM is (2ab + c) / (aa + bb + c), c = 6.5025. */
Test(diff, gives_the_figures_worked_out_by_hand) {
    write_grey("a.png", 70, 45, 100, 100);
    write_grey("b.png", 70, 45, 110, 110);
    expect_text(succeeds("lofx diff a.png b.png"), "PSNR: 28.13 dB\nSSIM: 0.9955\n");
    succeeds("lofx diff a.png b.png --min-psnr 28.1");
    fails("lofx diff a.png b.png --min-psnr 28.2", 1, "below the bound");
}

/* One window: equal means, a variance of 100 against none, so SSIM is c / (100 + c), c = 58.5225.
 */
Test(diff, sees_lost_detail) {
    write_grey("flat.png", 8, 8, 100, 100);
    picture stripes = picture_create(8, 8);
    for (int y = 0; y < 8; y++) {
        memset(picture_at(&stripes, 0, y), y % 2 ? 90 : 110, (size_t)8 * 3);
    }
    cr_assert(picture_save(&stripes, "stripes.png"));
    picture_destroy(&stripes);
    expect_text(succeeds("lofx diff flat.png stripes.png"), "SSIM: 0.3692\n");
}

Test(diff, finds_the_worst_tile_and_maps_it_even_below_the_bound) {
    write_grey("a.png", 64, 64, 100, 100);
    write_grey("b.png", 64, 64, 100, 200);
    const outcome result = run("lofx diff a.png b.png -o heat.png --min-psnr 30");
    cr_expect_eq(result.status, 1);
    expect_text(result.out, "PSNR: 14.15 dB\n");
    expect_text(result.out, "worst tile: 8.13 dB, 32x32 at 32,0\n");
    picture heat = read_picture("heat.png");
    cr_expect_arr_eq(picture_at(&heat, 40, 10), "\xff\xff\xff", 3);
    cr_expect_arr_eq(picture_at(&heat, 10, 10), "\0\0\0", 3);
    picture_destroy(&heat);
}

Test(diff, refuses_what_it_cannot_compare) {
    write_grey("a.png", 64, 64, 100, 200);
    write_grey("short.png", 64, 63, 100, 200);
    write_file("text.png", "not a picture");
    fails("lofx diff a.png short.png", 1, "a.png is 64x64 and short.png is 64x63");
    fails("lofx diff a.png absent.png", 1, "absent.png");
    fails("lofx diff text.png a.png", 1, "text.png");
    fails("head -c 90 a.png >cut.png; lofx diff a.png cut.png", 1, "cut.png");
    fails("lofx diff a.png a.png -o absent/heat.png", 1, "cannot write");
    fails("lofx diff a.png a.png --min-psnr high", 2, "--min-psnr takes a number");
}

static void write_folders(void) {
    succeeds("mkdir -p a/deep b/deep");
    write_grey("a/equal.png", 4, 4, 100, 100);
    write_grey("b/equal.png", 4, 4, 100, 100);
    write_grey("a/near.PNG", 5, 4, 100, 100);
    write_grey("b/near.PNG", 5, 4, 101, 101);
    write_grey("a/deep/far.png", 4, 4, 100, 100);
    write_grey("b/deep/far.png", 4, 4, 110, 110);
    write_file("a/notes.txt", "not a picture");
}

Test(diff, lists_two_folders_worst_first) {
    write_folders();
    cr_expect_str_eq(succeeds("lofx diff a b/"), "    28.13 dB  deep/far.png\n"
                                                 "    48.13 dB  near.PNG\n"
                                                 "      inf dB  equal.png\n");
    fails("lofx diff a b --min-psnr 40", 1, "1 of 3 pictures fail");
}

Test(diff, fails_each_picture_that_has_no_partner) {
    write_folders();
    succeeds("cp a/equal.png a/lost.png; cp a/equal.png b/new.png; cp a/near.PNG b/equal.png;"
             "echo >b/deep/far.png");
    const outcome result = run("lofx diff a b -o report.html");
    cr_expect_eq(result.status, 1);
    cr_expect_str_eq(result.out, "  unreadable  deep/far.png\nsizes differ  equal.png\n"
                                 "   only in A  lost.png\n   only in B  new.png\n"
                                 "    48.13 dB  near.PNG\n");
    expect_text(succeeds("cat report.html"), "4 of 5 pictures fail");
    fails("lofx diff a absent", 1, "absent");
    fails("lofx diff a/equal.png b", 1, "Not a directory");
    fails("mkdir c d; lofx diff c d", 1, "neither c nor d");
}

Test(diff, reports_in_one_page_that_holds_its_pictures) {
    write_folders();
    succeeds("lofx diff a b -o report.html");
    cr_expect_str_eq(succeeds("grep -o '<h2>.*</h2>' report.html"),
                     "<h2>deep/far.png</h2>\n<h2>near.PNG</h2>\n<h2>equal.png</h2>\n");
    cr_expect_str_eq(succeeds("grep -c 'type=range' report.html"), "2\n");
    succeeds("! grep -E 'href|src=' report.html | grep -v \"src='data:image/png;base64,\"");
    succeeds("n=0; for file in a/deep/far.png b/deep/far.png a/near.PNG b/near.PNG; do n=$((n+1));"
             " grep \"alt='[AB]'\" report.html | sed -n \"${n}s/.*base64,\\(.*\\)'>/\\1/p\" |"
             " base64 -d | cmp - $file || exit 1; done");
}

Test(diff, keeps_names_as_text) {
    succeeds("mkdir 'a<i>' b");
    write_grey("a<i>/<b>&amp;\n.png", 4, 4, 100, 100);
    write_grey("b/<b>&amp;\n.png", 4, 4, 110, 110);
    cr_expect_str_eq(succeeds("lofx diff 'a<i>' b -o report.html"),
                     "    28.13 dB  <b>&amp;?.png\n");
    const char *page = succeeds("cat report.html");
    expect_text(page, "&lt;b&gt;&amp;amp;\n.png");
    cr_expect(!strstr(page, "<b>") && !strstr(page, "<i>"));
}
