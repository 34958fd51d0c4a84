/* Help, bad usage, and the commands that only print. */
#include "shell.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const names[] = {"view", "list",  "render", "filter", "diff",    "dump",
                                    "cost", "check", "import", "info",   "export-c"};

ShellSuite(usage);

Test(usage, every_command_has_help_with_an_example) {
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char text[64];
        expect_text(succeeds("lofx --help"), names[i]);
        snprintf(text, sizeof text, "lofx %s --help", names[i]);
        const char *help = succeeds(text);
        snprintf(text, sizeof text, "\n  lofx %s", names[i]);
        expect_text(help, text);
    }
    expect_text(succeeds("lofx --version"), LOFX_VERSION);
}

Test(usage, the_manual_gives_each_command_the_options_that_its_help_does) {
    setenv("MANUAL", LOFX_SOURCE_DIR "/docs/commands.md", 1);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        setenv("NAME", names[i], 1);
        succeeds("grep -q \"^| .lofx $NAME\" \"$MANUAL\"");
        succeeds(
            "lofx $NAME --help | sed -En '/--help/d; s/^  ... (--[^ ]+( [^ ]+)?) .*/\\1/p' >help"
            " && sed -En 's/^[|] `(--[^`]+)`[^|]*[|][^|]* '$NAME'[ ,].*/\\1/p' \"$MANUAL\" |"
            " diff help - >&2");
    }
}

Test(usage, mistakes_exit_with_2_and_name_the_nearest) {
    fails("lofx", 2, "Usage: lofx");
    fails("lofx rendre", 2, "the nearest is \"render\"");
    fails("lofx dump sparks --tmie=1", 2, "unknown option --tmie; the nearest is --time");
    fails("lofx dump sparks -x", 2, "unknown option -x");
    fails("lofx dump sparks --time", 2, "--time needs a value");
    fails("lofx dump --help=me", 2, "--help takes no value");
    fails("lofx dump sparks --gl gl1", 2, "dump does not take --gl");
    fails("lofx dump", 2, "dump needs WHAT");
    fails("lofx dump sparks smoke", 2, "unexpected argument \"smoke\"");
    fails("lofx render sparks", 2, "-o OUT.png");
    fails("lofx diff a.png", 2, "diff needs A B");
    fails("lofx check", 2, "check needs FILE");
    fails("lofx info --path fallbak", 2, "the nearest is \"fallback\"");
    fails("lofx info --gl gles3", 2, "gl1, gles1, gl2, gles2 or gl3");
    fails("lofx info --simd sse", 2, "the nearest is \"sse2\"");
}

Test(usage, values_are_read_strictly_and_limits_are_stated) {
    static const char *const refused[][2] = {
        {"--time -1", "0 to 3600"},
        {"--time 3601", "0 to 3600"},
        {"--time nan", "0 to 3600"},
        {"--time 1e999", "0 to 3600"},
        {"--time 1,5", "0 to 3600"},
        {"--time 2s", "0 to 3600"},
        {"--time ''", "0 to 3600"},
        {"--fps 0", "1 to 1000"},
        {"--fps 1e9", "1 to 1000"},
        {"--quality 1.5", "0 to 1"},
        {"--quality -0.1", "0 to 1"},
        {"--quality low", "0 to 1"},
        {"--seed -1", "0 to 4294967295"},
        {"--seed 1.5", "whole number"},
        {"--seed 4294967296", "0 to 4294967295"},
        {"--size 640", "WIDTHxHEIGHT"},
        {"--size 0x10", "1 to 8192"},
        {"--size 64x-4", "1 to 8192"},
        {"--size 8193x10", "1 to 8192"},
        {"--size 4294967297x1", "1 to 8192"},
        {"--size 64x64x3", "WIDTHxHEIGHT"},
        {"--set rate=1", "EFFECT.PARAMETER=VALUE"},
        {"--set rate=1.5", "EFFECT.PARAMETER=VALUE"},
        {"--set sparks.rate", "EFFECT.PARAMETER=VALUE"},
        {"$(seq -f '--set a.b=%g' 65)", "64 times at most"},
    };
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        char command[128];
        snprintf(command, sizeof command, "lofx render sparks -o a.png %s", refused[i][0]);
        fails(command, 2, refused[i][1]);
    }
    cr_expect_str_empty(succeeds("ls -A"));
}

Test(usage, a_full_disk_behind_standard_output_is_noticed) {
    fails("lofx list >/dev/full", 1, "cannot write to standard output");
    fails("lofx dump snow >/dev/full", 1, "No space left");
}

ShellSuite(list);

Test(list, names_the_scenes_and_every_preset_file) {
    expect_text(succeeds("lofx list"), "  showcase ");
    succeeds("for file in \"$MEDIA\"/presets/*.json; do"
             " lofx list | grep -x \"  $(basename \"$file\" .json)\" || exit 1; done");
}

ShellSuite(check);

Test(check, accepts_the_presets) {
    expect_text(succeeds("lofx check \"$MEDIA\"/presets/*.json"), "sparks.json: ok\n");
}

Test(check, names_each_bad_file_and_carries_on) {
    write_file("good.json", DOT_EFFECT(""));
    write_file("typo.json", "{\"lofx\": 1, \"emitters\": [{\"gravty\": [0, 1, 0]}]}");
    write_file("cut.json", "{\"lofx\": 1,\n\"emitters\": [");
    const outcome result = run("lofx check typo.json cut.json absent.json good.json");
    cr_expect_eq(result.status, 1);
    cr_expect_str_eq(result.out, "good.json: ok\n");
    expect_text(result.err, "typo.json");
    expect_text(result.err, "gravity");
    expect_text(result.err, "cut.json");
    expect_text(result.err, "absent.json");
}

ShellSuite(info);

Test(info, prints_what_was_chosen) {
    expect_text(succeeds("lofx info"), "path: shader\n");
    const char *text = succeeds("lofx info --gl gl1 --simd scalar");
    expect_text(text, "profile: gl1\npath: fallback\nshaders: no\n");
    expect_text(text, "NPOT textures: no\n");
    expect_text(text, "simd: scalar\n");
}

Test(info, refuses_what_is_not_there) {
    fails("lofx info --gl gles1 --path shader", 1, "shader");
    const bool arm = lofx_simd_is_available(LOFX_SIMD_NEON);
    fails(arm ? "lofx info --simd avx2" : "lofx info --simd neon", 1, arm ? "avx2" : "neon");
}
