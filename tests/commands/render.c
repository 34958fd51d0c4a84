#include "shell.h"

#include "compare.h"
#include "presets.h"

#include <stdio.h>

#define SMALL " --size 96x54"

ShellSuite(render);

Test(render, draws_a_file_at_the_size_asked_for) {
    succeeds("mkdir 'ö x'");
    write_file("ö x/dot.json", DOT_EFFECT("\"preview\": {\"target\": [2, 1, 0], \"eye\": [2, 1, 1],"
                                          " \"position\": [0, 1, 0]},"));
    cr_expect_str_empty(succeeds("lofx render 'ö x/dot.json' -o 'ö x/a.png' --size 161x91"));
    picture frame = read_picture("ö x/a.png");
    cr_assert(frame.width == 161 && frame.height == 91);
    const uint8_t *middle = picture_at(&frame, 80, 45);
    cr_expect(middle[0] > 240 && middle[1] < 10, "the red dot is not in the middle");
    cr_expect_lt(picture_at(&frame, 0, 0)[0], 60);
    picture_destroy(&frame);
}

Test(render, finds_room_for_many_particles_and_sub_effects) {
    write_file("pop.json", "{\"lofx\": 1, \"emitters\": [{\"bursts\": [{\"count\": 200}],"
                           " \"capacity\": 200, \"size\": 0.001}]}");
    write_file("many.json", "{\"lofx\": 1, \"emitters\": [{\"bursts\": [{\"count\": 300}],"
                            " \"lifetime\": 0.1, \"on_death\": {\"effect\": \"pop.json\"}}]}");
    cr_expect_str_eq(succeeds("lofx dump many.json --time 0.2 | wc -l"), "60001\n");
    succeeds("lofx render many.json --time 0.2 -o a.png" SMALL);
}

Test(render, draws_an_embedded_preset_as_it_draws_its_file) {
    succeeds("lofx render fire -o a.png" SMALL " && "
             "lofx render \"$MEDIA/presets/fire.json\" -o b.png" SMALL " && cmp a.png b.png");
}

Test(render, heeds_each_option) {
    static const char *const changes[] = {"--quality 0",    "--time 0.3",
                                          "--seed 5",       "--set smoke.color=#ff0000",
                                          "--without snow", "--without particles"};
    succeeds("lofx render showcase -o plain.png" SMALL);
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        char command[256];
        snprintf(command, sizeof command,
                 "lofx render showcase -o a.png %s" SMALL " && ! cmp -s a.png plain.png",
                 changes[i]);
        succeeds(command);
    }
    succeeds("lofx render showcase -o b.png --without snow --without smoke --without sparks"
             " --without tracer --without fire" SMALL " && cmp a.png b.png");
    succeeds("lofx render showcase -o b.png --gl gl1" SMALL
             " && lofx diff plain.png b.png --min-psnr 35");
}

Test(render, leaves_the_old_file_when_it_fails) {
    write_file("a.png", "old");
    write_file("bad.json", "{");
    fails("lofx render sprks -o a.png", 1, "the nearest is \"sparks\"");
    fails("lofx render bad.json -o a.png", 1, "bad.json");
    fails("lofx render absent.json -o a.png", 1, "No such file");
    fails("lofx render sparks -o a.png --without particels", 1, "the nearest is \"particles\"");
    fails("lofx render sparks -o a.png --gl gl1 --path shader", 1, "shader");
    fails("__EGL_VENDOR_LIBRARY_FILENAMES=none lofx render sparks -o a.png", 1, "EGL");
    /* A limit on file size stands in for a disk that fills up during the write. */
    fails(
        "trap '' XFSZ; ulimit -f 1; MESA_SHADER_CACHE_DISABLE=true lofx render fire -o a.png" SMALL,
        1, "cannot write a.png");
    cr_expect_str_eq(succeeds("cat a.png; ls -A"), "olda.png\nbad.json\n");
}

Test(render, says_why_it_cannot_write) {
    fails("lofx render sparks -o absent/a.png" SMALL, 1, "absent/a.png: No such file");
    fails("mkdir folder; lofx render sparks -o folder" SMALL, 1, "Is a directory");
}

Test(render, writes_through_links_and_pipes_and_keeps_the_mode) {
    succeeds("touch real.png && chmod 640 real.png && ln -s real.png link.png && "
             "lofx render sparks -o link.png" SMALL " && test -L link.png");
    cr_expect_str_eq(succeeds("stat -c %a real.png"), "640\n");
    succeeds("lofx render sparks -o /dev/stdout" SMALL " | cmp - real.png");
}

/* Two rows of 160x120 cells, 2 pixels apart, filled column by column. */
Test(render, makes_a_labelled_contact_sheet) {
    const int height = (preset_count() + 6) / 7 * 122 - 2;
    char command[256];
    snprintf(command, sizeof command,
             "lofx render presets -o sheet.png --size 1132x%d && "
             "lofx render %s -o cell.png --size 160x120",
             height, preset_name(7));
    succeeds(command);
    picture sheet = read_picture("sheet.png");
    picture cell = read_picture("cell.png");
    cr_assert(sheet.width == 1132 && sheet.height == height);
    picture expected = read_picture("sheet.png");
    picture_paste(&expected, &cell, 0, 122);
    cr_expect_gt(compare_tile_psnr(&sheet, &expected, (tile){0, 142, 160, 100}), 60);
    cr_expect_lt(compare_tile_psnr(&sheet, &expected, (tile){0, 122, 40, 20}), 25, "no label");
    picture_destroy(&sheet);
    picture_destroy(&cell);
    picture_destroy(&expected);
    fails("lofx render presets -o a.png --size 20x20", 1, "too small");
    fails("lofx render presets -o a.png --set fire.size=1", 1, "not the contact sheet");
}

Test(render, is_what_view_falls_back_on_with_no_display) {
    fails("lofx view --size 400x120", 0, "/work/lofx-presets.png");
    succeeds("lofx render presets -o a.png --size 400x120 && cmp a.png lofx-presets.png");
    fails("lofx view sparks", 1, "there is no display");
}

Test(render, shows_an_effect_under_the_ground_unless_it_collides) {
    write_file("dot.json", DOT_EFFECT("\"preview\": {\"target\": [2, -1, 0], \"eye\": [2, 1, 2],"
                                      " \"position\": [0, -1, 0]},"));
    succeeds("lofx render dot.json -o a.png" SMALL);
    picture frame = read_picture("a.png");
    cr_expect_gt(picture_at(&frame, 48, 27)[0], 200);
    picture_destroy(&frame);
}
