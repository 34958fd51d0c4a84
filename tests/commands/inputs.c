/* No command writes over what it reads. */
#include "shell.h"

#include <stdio.h>

#define DOT(keys) "{\"bursts\": [{}], \"lifetime\": 0.5, \"size\": 1, " keys "}"

#define PEX                                                                                        \
    "<particleEmitterConfig><texture name=\"b.png\"/><maxParticles value=\"9\"/>"                  \
    "<particleLifeSpan value=\"1\"/></particleEmitterConfig>"

/* a.png and twin.png are equal, and so become one texture. */
static void enter(void) {
    shell_enter();
    succeeds("mkdir in && cd in && mkdir parts && lofx render fire --size 16x16 -o a.png && "
             "cp a.png twin.png && lofx render smoke --size 16x16 -o b.png && "
             "lofx render snow --size 16x16 -o parts/deep.png");
    write_file("in/parts/sub.json",
               "{\"lofx\": 1, \"emitters\": [" DOT("\"texture\": \"deep.png\"") "]}");
    write_file(
        "in/top.json",
        "{\"lofx\": 1, \"emitters\": [" DOT("\"texture\": \"a.png\"") "," DOT(
            "\"texture\": \"twin.png\", \"on_death\": {\"effect\": \"parts/sub.json\"}") "]}");
    write_file("in/jet.pex", PEX);
    succeeds("cp -r in before");
}

TestSuite(inputs, .init = enter, .fini = shell_leave);

/* `command` writes the file `written`, which is made each kind of name for the input in turn. */
static void refuses(const char *command, const char *written, const char *input) {
    static const char *const links[] = {"ln -s", "ln"};
    for (int i = 0; i < 2; i++) {
        char line[512];
        snprintf(line, sizeof line, "rm -f out* && %s in/%s %s && %s", links[i], input, written,
                 command);
        fails(line, 1, "over the input in/");
        snprintf(line, sizeof line,
                 "diff -r before in && test \"$(echo out*)\" = %s && cmp %s in/%s", written,
                 written, input);
        succeeds(line);
    }
}

static void refuses_each_file_of_an_effect(const char *command, const char *written) {
    static const char *const files[] = {"top.json", "a.png", "twin.png", "parts/sub.json",
                                        "parts/deep.png"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        refuses(command, written, files[i]);
    }
}

Test(inputs, filter_and_diff_spare_their_pictures) {
    fails("lofx filter in/a.png -o in/../in/a.png --effect vignette", 1, "over the input in/a.png");
    refuses("lofx filter in/a.png -o out.png --effect vignette", "out.png", "a.png");
    refuses("lofx diff in/a.png in/b.png -o out.png", "out.png", "a.png");
    refuses("lofx diff in/a.png in/b.png -o out.png", "out.png", "b.png");
    refuses("lofx diff in before -o out.html", "out.html", "parts/deep.png");
    refuses("lofx diff before in -o out.html", "out.html", "b.png");
}

Test(inputs, export_c_spares_every_effect) {
    refuses_each_file_of_an_effect("lofx export-c fire in/top.json -o out.c", "out.c");
}

Test(inputs, export_c_spares_a_scene_and_all_that_it_names) {
    write_file("in/look.json", "{\"lofx_scene\": 1, \"effects\": [{\"kind\": \"particles\", "
                               "\"effect\": \"top.json\", \"set\": {\"texture\": \"b.png\"}}]}");
    succeeds("cp in/look.json before");
    refuses_each_file_of_an_effect("lofx export-c in/look.json -o out.c", "out.c");
    refuses("lofx export-c in/look.json -o out.c", "out.c", "look.json");
    refuses("lofx export-c in/look.json -o out.c", "out.c", "b.png");
}

Test(inputs, render_spares_an_effect_and_writes_nothing_first) {
    refuses_each_file_of_an_effect("lofx render in/top.json -o out.png", "out.png");
    refuses_each_file_of_an_effect("lofx render in/top.json -o out.png --frames 3", "out-0003.png");
    refuses_each_file_of_an_effect("lofx render in/top.json -o out.png --sheet", "out.png");
    refuses_each_file_of_an_effect("lofx render in/top.json -o out.png --sheet", "out.sheet.json");
}

Test(inputs, another_tools_file_and_its_image_are_spared) {
    static const char *const commands[] = {"lofx import in/jet.pex -o out",
                                           "lofx render in/jet.pex -o out",
                                           "lofx export-c in/jet.pex -o out"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        refuses(commands[i], "out", "jet.pex");
        refuses(commands[i], "out", "b.png");
    }
    fails("rm out && ln -s b.png out && lofx import in/jet.pex -o out", 1, "over the input b.png");
    succeeds("cmp b.png in/b.png");
}

Test(inputs, any_other_file_is_replaced) {
    succeeds("cp in/a.png copy.png && lofx render in/top.json --size 16x16 -o copy.png && "
             "! cmp -s copy.png in/a.png");
    succeeds("echo >fire && echo >wall && lofx export-c fire -o fire && "
             "lofx render wall --size 16x16 -o wall");
    succeeds(
        "lofx render in/top.json --size 16x16 --frames 1 -o in/a.png && cmp in/a.png before/a.png");
}
