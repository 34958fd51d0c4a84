/* The command line of export-c. tests/export checks the C that it writes. */
#include "shell.h"

ShellSuite(export_c);

Test(export_c, a_file_name_reaches_the_source_only_as_an_identifier) {
    write_file("3 b*;é\n.json", DOT_EFFECT(""));
    expect_text(succeeds("lofx export-c ./3*.json -o dot.c && cat dot.c"),
                "lofx_effect *create_3_b______effect(lofx_context *ctx) {");
}

Test(export_c, effects_exported_together_hold_their_texture_once) {
    cr_expect_str_eq(
        succeeds("lofx export-c sparks smoke -o two.c && grep -c 'uint8_t pixels' two.c"), "1\n");
}

Test(export_c, a_failure_names_its_cause_and_keeps_the_old_file) {
    write_file("old.c", "old");
    write_file("sparks.json", DOT_EFFECT(""));
    fails("lofx export-c sparks sparks.json -o old.c", 1, "would both be create_sparks_effect");
    fails("lofx export-c sparks absent.json -o old.c", 1, "absent.json");
    fails("lofx export-c sparks", 2, "-o OUT.c");
    cr_expect_str_eq(succeeds("cat old.c"), "old");
}
