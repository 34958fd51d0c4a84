#include "shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADER "emitter,age,x,y,z,vx,vy,vz,size,r,g,b,a\n"

enum { AGE = 1, X, Y, Z, VX, VY, VZ, SIZE, R, G, B, A };

/* Row 0 is the header. */
static double cell(const char *csv, int row, int column) {
    for (int i = 0; i < row + column; i++) {
        csv = strchr(csv, i < row ? '\n' : ',');
        cr_assert_not_null(csv, "there is no row %d", row);
        csv++;
    }
    return strtod(csv, NULL);
}

static int particles(const char *csv) {
    int lines = 0;
    for (; *csv; csv++) {
        lines += *csv == '\n';
    }
    return lines - 1;
}

ShellSuite(dump);

Test(dump, prints_each_column) {
    write_file("dot.json", DOT_EFFECT("\"preview\": {\"position\": [0, 3, 4], \"time\": 1.5},"));
    const char *csv = succeeds("lofx dump dot.json");
    cr_assert_eq(strncmp(csv, HEADER "dot,", strlen(HEADER "dot,")), 0, "%s", csv);
    cr_assert_eq(particles(csv), 1);
    const double expected[] = {1.5, 3, 3, 4, 2, 0, 0, 0.5, 1, 0, 0.2, 1};
    for (int column = AGE; column <= A; column++) {
        cr_expect_float_eq(cell(csv, 1, column), expected[column - AGE], 1e-4, "column %d of %s",
                           column, csv);
    }
    cr_expect_str_eq(succeeds("lofx dump dot.json --time 11"), HEADER);
}

Test(dump, reaches_the_time_exactly_at_any_rate) {
    write_file("dot.json", DOT_EFFECT(""));
    static const char *const rates[] = {"1", "7", "59.94", "240"};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        char command[64];
        snprintf(command, sizeof command, "lofx dump dot.json --time 1.2345 --fps %s", rates[i]);
        cr_expect_float_eq(cell(succeeds(command), 1, X), 2.469, 1e-4, "%s", command);
    }
}

Test(dump, replays_on_time_between_steps) {
    write_file("dot.json", DOT_EFFECT("\"preview\": {\"repeat\": 0.3},"));
    const char *ages = succeeds("lofx dump dot.json --time 1 --fps 2 | sort -t, -k2 -g");
    cr_assert_eq(particles(ages), 4);
    for (int row = 1; row <= 4; row++) {
        cr_expect_float_eq(cell(ages, row, AGE), 0.3 * row - 0.2, 1e-4);
    }
}

Test(dump, has_a_ground_at_zero) {
    write_file("dot.json", DOT_EFFECT("\"preview\": {\"position\": [0, 1, 0]},"));
    const char *csv = succeeds("lofx dump dot.json --time 5 --set 'dot.gravity=[0,-10,0]'"
                               " --set dot.collision.response=bounce");
    cr_expect_float_eq(cell(csv, 1, Y), 0, 0.01);
}

Test(dump, drops_nothing_from_a_large_effect) {
    write_file("many.json", "{\"lofx\": 1, \"emitters\": [{\"capacity\": 100000, \"bursts\":"
                            " [{\"count\": 100000}]}]}");
    cr_expect_eq(particles(succeeds("lofx dump many.json --time 0.1")), 100000);
}

Test(dump, thins_with_the_quality) {
    write_file("many.json", "{\"lofx\": 1, \"emitters\": [{\"capacity\": 800, \"bursts\":"
                            " [{\"count\": 800}]}]}");
    cr_expect_eq(particles(succeeds("lofx dump many.json --time 0.1 --quality 1")), 800);
    cr_expect_eq(particles(succeeds("lofx dump many.json --time 0.1 --quality 0.5")), 500);
    cr_expect_eq(particles(succeeds("lofx dump many.json --time 0.1 --quality 0")), 200);
}

Test(dump, warns_when_an_endless_effect_repeats_past_any_budget) {
    write_file("pile.json", "{\"lofx\": 1, \"preview\": {\"repeat\": 1e-20},"
                            " \"emitters\": [{\"capacity\": 2, \"rate\": 1}]}");
    fails("lofx dump pile.json --time 30", 0, "did not fit");
}

Test(dump, depends_on_the_seed_and_not_on_the_processor_or_gl) {
    succeeds("lofx dump explosion --seed 7 >a && lofx dump explosion --seed 8 >other && "
             "__EGL_VENDOR_LIBRARY_FILENAMES=none lofx dump explosion --seed 7 --simd scalar >b && "
             "cmp a b && ! cmp -s a other");
}

Test(dump, keeps_names_as_text_in_a_spreadsheet) {
    write_file("names.json", "{\"lofx\": 1, \"emitters\": ["
                             "{\"name\": \"=1+2\", \"bursts\": [{}]},"
                             "{\"name\": \"a,\\\"b\\\"\", \"bursts\": [{}]},"
                             "{\"name\": \"snö\", \"bursts\": [{}]}]}");
    const char *csv = succeeds("lofx dump names.json --time 0.5");
    expect_text(csv, "\n\"'=1+2\",0.");
    expect_text(csv, "\n\"a,\"\"b\"\"\",0.");
    expect_text(csv, "\nsnö,0.");
}

Test(dump, moves_the_target_as_the_preview_says) {
    write_file("aim.json",
               "{\"lofx\": 1, \"preview\": {\"has_target\": true, \"target_position\": [2, 1, 0],"
               " \"target_movement\": {\"duration\": 1, \"angle\": 90}}, \"emitters\":"
               " [{\"bursts\": [{\"time\": 1.1}], \"tracer\": {\"speed\": 100}}]}");
    const char *csv = succeeds("lofx dump aim.json --time 1.5");
    cr_expect_float_eq(cell(csv, 1, X), 0, 1e-4);
    cr_expect_float_eq(cell(csv, 1, Y), 1, 1e-4);
    cr_expect_float_eq(cell(csv, 1, Z), -2, 1e-4);
}

ShellSuite(set);

Test(set, reaches_one_emitter_or_all_of_an_effect_in_order) {
    write_file("two.json", "{\"lofx\": 1, \"emitters\": [{\"name\": \"a\", \"bursts\": [{}]},"
                           " {\"name\": \"b.c\", \"bursts\": [{}]}]}");
    const char *csv = succeeds("lofx dump two.json --time 0.5 --set two.size=3 --set b.c.size=4");
    cr_expect_float_eq(cell(csv, 1, SIZE), 3, 1e-5);
    cr_expect_float_eq(cell(csv, 2, SIZE), 4, 1e-5);
    csv = succeeds("lofx dump two.json --time 0.5 --set 'two.preview.position=[5,0,0]'");
    cr_expect_float_eq(cell(csv, 2, X), 5, 1e-5);
}

Test(set, tells_an_emitter_from_a_group_of_the_same_name) {
    write_file("two.json", "{\"lofx\": 1, \"emitters\": [{\"name\": \"a\", \"bursts\": [{}]},"
                           " {\"name\": \"trail\", \"bursts\": [{}]}]}");
    const char *csv = succeeds(
        "lofx dump two.json --time 0.5 --set two.trail.size=3 --set two.trail.inherit_size=true");
    cr_expect_float_eq(cell(csv, 1, SIZE), 0.1, 1e-5);
    cr_expect_float_eq(cell(csv, 2, SIZE), 3, 1e-5);
}

Test(set, refuses_what_would_do_nothing) {
    fails("lofx dump sparks --set sprks.rate=1", 1, "the nearest is \"sparks\"");
    fails("lofx dump sparks --set sparks.gravty=1", 1, "gravity");
    fails("lofx dump sparks --set sparks.drag=-1", 1, "drag");
    fails("lofx dump sparks --set sparks.blend=addative", 1, "additive");
}
