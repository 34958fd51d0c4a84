/* Files as people save them, files that are wrong, and what the command writes. */
#include "fixture.h"

#include <lofx/io.h>
#include <stdio.h>
#include <string.h>

ImportSuite(files);

static void expect_unchanged_by(const char *file, const char *filter) {
    char command[512];
    snprintf(command, sizeof command,
             "lofx import %s -o a.json && (%s) <%s >b%s && lofx import b%s -o b.json && cmp a.json "
             "b.json",
             file, filter, file, file, file);
    succeeds(command);
}

Test(files, the_way_that_text_is_saved_changes_nothing) {
    static const char *const files[] = {"jet.plist", "jet.pex", "pair.p"};
    static const char *const filters[] = {
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "printf '\\357\\273\\277'; cat",
        "head -c -1",
        "sed -E 's/(maxParticles|startColor|lowMin|Spawn Shape|true)/\\U&/'",
        "sed -E 's/(wide|half|jet).png/C:\\\\art\\\\&/'",
    };
    for (int i = 0; i < 3 * 6; i++) {
        expect_unchanged_by(files[i % 3], filters[i / 3]);
    }
    expect_unchanged_by("jet.pex", "iconv -t UTF-16");
    succeeds("cp jet.pex JET.PEX && lofx check JET.PEX jet.p binary.plist");
}

Test(files, an_error_names_the_cause_and_nothing_is_written) {
    write_file("atlas.plist", "<plist><dict><key>frames</key><dict/></dict></plist>");
    write_file("page.pex", "<html/>");
    fails("lofx import atlas.plist -o a.json", 1,
          "atlas.plist: not a particle effect: it has no maxParticles, and looks like a sprite "
          "atlas");
    fails("lofx import page.pex -o a.json", 1, "not a particle effect: it has <html>");
    fails("head -c 400 jet.plist >a.plist; lofx import a.plist -o a.json", 1, "cut short");
    fails("head -c 400 binary.plist >a.plist; lofx import a.plist -o a.json", 1, "cut short");
    fails("head -c 400 jet.pex >a.pex; lofx import a.pex -o a.json", 1, "cut short");
    fails("head -n 50 jet.p >a.p; lofx import a.p -o a.json", 1, "cut short");
    fails("sed /^curl/q pair.p >a.p; lofx import a.p -o a.json", 1, "cut short");
    fails(": >a.p; lofx import a.p -o a.json", 1, "it is empty");
    fails("truncate -s 17M a.p; lofx import a.p -o a.json", 1, "limit of 16 MiB");
    fails("lofx import $REFUSED/bomb.plist -o a.json", 1, "inflates past the limit of 32 MiB");
    fails("lofx import $REFUSED/doubling.plist -o a.json", 1, "not one short, flat dictionary");
    fails("lofx import $REFUSED/repeating.plist -o a.json", 1, "not one short, flat dictionary");
    fails("lofx import wide.png -o a.json", 1, "only files named .plist, .pex, .lap or .p");
    fails("lofx import jet.pex -o ./jet.pex", 1, "over the input jet.pex");
    set_field("jet.plist", "speed", "0,5");
    fails("lofx import jet.plist -o a.json", 1, "speed: \"0,5\" is not a number");
    succeeds("test ! -e a.json -a ! -e jet.png");
}

Test(files, what_is_left_out_is_a_warning_that_names_the_field) {
    fails("sed 's/<speed/<wobble value=\"1\"\\/>&/' jet.pex >a.pex; lofx check a.pex", 0,
          "warning: a.pex: wobble: it is unknown");
    fails("sed 's/side: both/side: left/' pair.p >a.p; lofx check a.p", 0,
          "ring: Spawn Shape: side");
    fails("sed 's/behind: false/behind: true/' jet.p >a.p; lofx check a.p", 0, "jet: behind:");
    fails("(cat jet.p; echo half.png) >a.p; lofx check a.p", 0, "jet: Image Paths: spriteMode");
    fails("(echo notes; cat jet.p) >a.p; lofx check a.p", 0, "line 1: all from here");
    fails("sed 's/<speed /<positionType value=\"1\"\\/>&/' jet.pex >a.pex; lofx check a.pex", 0,
          "positionType: 1 is taken as 0");
    fails("sed 's/<speed /<yCoordFlipped value=\"-1\"\\/>&/' jet.pex >a.pex; lofx check a.pex", 0,
          "yCoordFlipped: it is left out");
    fails("sed 's/^behind/ahead/' jet.p >a.p; lofx check a.p", 0, "\"ahead: false\" is unknown");
}

Test(files, a_missing_or_damaged_image_is_a_warning_and_a_soft_dot) {
    set_field("jet.plist", "textureImageData", "H4sIAAAAAAAA");
    fails("lofx import jet.plist -o a.json", 0, "textureImageData: its compressed data is damaged");
    fails("truncate -s 40 wide.png; lofx import jet.pex -o b.json", 0,
          "\"wide.png\": it is damaged");
    fails("rm wide.png; lofx import jet.p -o c.json", 0, "\"wide.png\": No such file");
    succeeds("lofx check a.json b.json c.json && ! grep texture a.json b.json c.json");
}

static void expect_pixel(const char *path, int x, int y, const uint8_t premultiplied[4]) {
    lofx_context *ctx = lofx_context_create(NULL);
    const lofx_texture *texture = lofx_texture_load(ctx, path);
    cr_assert_not_null(texture, "%s", lofx_last_error(ctx));
    const lofx_texture_info *info = lofx_texture_get_info(texture);
    cr_expect_arr_eq(info->pixels + (size_t)(y * info->width + x) * 4, premultiplied, 4, "%s",
                     path);
    lofx_context_destroy(ctx);
}

Test(files, embedded_and_several_images_become_png_files) {
    succeeds(
        "mkdir out && for f in jet.plist jet.lap pair.p; do lofx import $f -o out/$f.json; done");
    cr_expect_str_eq(succeeds("lofx check out/*.json >/dev/null && cd out && echo *.png"),
                     "half.png jet.png lzw.png wide.png\n");
    expect_pixel("out/jet.png", 1, 0, (uint8_t[]){255, 0, 0, 255});
    expect_pixel("out/jet.png", 1, 1, (uint8_t[]){0, 100, 50, 128});
    expect_pixel("out/lzw.png", 1, 1, (uint8_t[]){0, 100, 50, 128});
    expect_pixel("out/half.png", 3, 1, (uint8_t[]){100, 50, 0, 128}); /* it was premultiplied */
    expect_pixel("out/half.png", 4, 1, (uint8_t[]){255, 255, 255, 255});
    expect_text(succeeds("cmp wide.png out/wide.png && cat out/pair.p.json"), "{\"columns\": 2}");
}

Test(files, an_image_stays_in_the_folder_and_replaces_nothing) {
    set_field("jet.plist", "textureFileName", "../../jet.png");
    succeeds("mkdir -p a/out && echo mine >a/out/jet.png && ln -s ../away.png a/out/jet-2.png");
    succeeds("lofx import jet.plist -o a/out/x.json && lofx import jet.plist -o a/out/x.json");
    cr_expect_str_eq(succeeds("test ! -e jet.png && cat a/out/jet.png && echo a/* a/out/*"),
                     "mine\na/out a/out/jet-2.png a/out/jet-3.png a/out/jet.png a/out/x.json\n");
    expect_text(succeeds("cat a/out/x.json"), "\"texture\": \"jet-3.png\"");
}

Test(files, render_draws_a_file_as_it_draws_its_conversion) {
    succeeds("lofx import pair.p -o a.json && lofx render pair.p --size 96x96 -o a.png && "
             "lofx render a.json --size 96x96 -o b.png && cmp a.png b.png");
}
