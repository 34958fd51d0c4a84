/* What is said about a file's wrong contents. */
#include "fixture.h"

#include <stdio.h>
#include <string.h>

#define AT "a.json: emitters[0]"

IO_TEST(refusals, malformed_text_gives_its_line) {
    expect_refused("{\r\n\"lofx\": 1,\r\n\"emitters\": [{},]}", "a.json: line 3, column 17: ");
    expect_refused("{\"lofx\": 1,\n\"lofx\": 1}", "a.json: line 2, column 6: duplicate object key");
    expect_refused("{} x", "a.json: line 1, column 4: end of file expected");
    expect_refused("", "a.json: it is empty");
    expect_refused("\xEF\xBB\xBF", "a.json: it is empty");
}

IO_TEST(refusals, values_that_scripts_write_and_lofx_cannot_hold_are_named) {
    expect_refused("[NaN]",
                   "a.json: line 1, column 4: invalid token near 'NaN'; JSON has only finite");
    expect_refused("[Infinity]",
                   "a.json: line 1, column 9: invalid token near 'Infinity'; JSON has only finite");
    expect_refused("[\"a\\u0000\"]", "a.json: line 1, column 10: text cannot hold \\u0000");
}

IO_TEST(refusals, comments_and_trailing_commas_are_named) {
    expect_refused("// sparks\n{}",
                   "a.json: line 1, column 1: invalid token near '/'; JSON has no comments");
    expect_refused("[1,\r\n]",
                   "a.json: line 2, column 1: unexpected token near ']'; JSON allows no comma");
    expect_refused("]", "a.json: line 1, column 1: unexpected token");
    cr_expect_null(strstr(lofx_last_error(ctx), "comma"));
}

IO_TEST(refusals, other_encodings_are_named) {
    const char *const wide[] = {"\xFF\xFE{\0", "\xFE\xFF\0{", "{\0}\0", "\0{\0}", "\0\0\xFE\xFF"};
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
        write_bytes("a.json", wide[i], 4);
        expect_file_refused("a.json", "a.json: the text is UTF-16 or UTF-32; save it as UTF-8");
    }
    expect_refused("{\"\xE9t\xE9\": 1}", "a.json: line 1");
    cr_expect_not_null(strstr(lofx_last_error(ctx), "save it as UTF-8"));
}

IO_TEST(refusals, the_version_is_checked_before_any_key) {
    expect_refused(json("{'future': 1, 'lofx': 2}"),
                   "a.json: lofx: format version 2 needs a newer");
    expect_refused(json("{'lofx': 0}"), "a.json: lofx: there is no format version 0");
    expect_refused(json("{'lofx': '1'}"), "a.json: lofx: expected a number, found the text \"1\"");
    expect_refused(json("{'name': 'package'}"), "a.json: not a lofx effect");
    expect_refused("[1]", "a.json: not a lofx effect");
    expect_refused(json("{'lofx': 1}"), "a.json: emitters: expected a list, found nothing");
    expect_refused(json("{'lofx': 1, 'emitters': []}"), "a.json: emitters: ");
}

IO_TEST(refusals, an_unknown_word_gets_the_nearest) {
    expect_refused(EMITTER("'colour': 1"), AT ": unknown key \"colour\"; the nearest is \"color\"");
    expect_refused(EMITTER("'RATE': 1"), AT ": unknown key \"RATE\"; the nearest is \"rate\"");
    expect_refused(EMITTER("'size': {'overlife': []}"),
                   AT ".size: unknown key \"overlife\"; the nearest is \"over_life\"");
    expect_refused(EMITTER("'shape': {'type': 'disk'}"),
                   AT ".shape.type: unknown choice \"disk\"; the nearest is \"disc\"");
    expect_refused(json("{'lofx': 1, 'emiters': []}"),
                   "a.json: unknown key \"emiters\"; the nearest is \"emitters\"");
    expect_refused(EMITTER("'\\b[2J\\n': 1"), AT ": unknown key \"?[2J?\"");
}

IO_TEST(refusals, a_wrong_type_says_what_would_do) {
    expect_refused(EMITTER("'rate': '9'"),
                   AT ".rate: expected a number or [min, max], found the text");
    expect_refused(EMITTER("'wind': [1, 2]"), AT ".wind: expected [x, y, z], found a list of 2");
    expect_refused(EMITTER("'wind': [1, null, 2]"), AT ".wind[1]: expected a number, found null");
    expect_refused(EMITTER("'loop': 1"), AT ".loop: expected true or false, found a number");
    expect_refused(EMITTER("'capacity': 1.5"), AT ".capacity: expected a whole number");
    expect_refused(EMITTER("'blend': 1"), AT ".blend: expected the name of a choice");
    expect_refused(EMITTER("'name': 1"), AT ".name: expected a name");
    expect_refused(EMITTER("'texture': ''"), AT ".texture: expected a file's path");
    expect_refused(EMITTER("'bursts': [5]"), AT ".bursts[0]: expected an object");
    expect_refused(EMITTER("'size': {}"), AT ".size: it needs \"value\", \"over_life\" or both");
    expect_refused(EMITTER("'size': {'over_life': [0, 1]}"),
                   AT ".size.over_life[0]: expected [time, value]");
    expect_refused(EMITTER("'color': '#fff'"), AT ".color: expected \"#rrggbb\"");
    expect_refused(EMITTER("'color': '#ffffffx'"), AT ".color: expected \"#rrggbb\"");
    expect_refused(EMITTER("'color': ['#ffffff', 'red']"), AT ".color[1]: expected \"#rrggbb\"");
}

IO_TEST(refusals, values_keep_to_their_ranges) {
    expect_refused(EMITTER("'rate': -1"), AT ".rate: -1 is out of range");
    expect_refused(EMITTER("'rate': [2, 1]"), AT ".rate: in [min, max], min is above max");
    expect_refused(EMITTER("'rate': 1e300"), AT ".rate: the number is far out of range");
    expect_refused(EMITTER("'capacity': 4000001"), AT ".capacity: 4000001 is out of range");
    expect_refused(EMITTER("'capacity': 4294967297"),
                   AT ".capacity: the number is far out of range");
    expect_refused(EMITTER("'color': [255, 0, 0, 1]"), AT ".color: 255 is out of range");
}

IO_TEST(refusals, triggers_name_real_emitters_and_make_no_cycle) {
    expect_refused(EMITTER("'on_hit': {'emitter': 'b'}"),
                   AT ".on_hit.emitter: none is called \"b\"");
    expect_refused(EMITTER("'name': 'a', 'on_death': {'emitter': 'a'}"),
                   AT ".on_death.emitter: a cycle");
}

IO_TEST(refusals, mappings_name_values_that_are_declared_once) {
    expect_refused(EMITTER("'mappings': [{'value': 'heat'}]"),
                   AT ".mappings[0].value: the effect's values have none called \"heat\"");
    expect_refused(json("{'lofx': 1, 'values': [{'name': 'a'}, {'name': 'a'}], 'emitters': [{}]}"),
                   "a.json: values[1].name: another value is called \"a\"");
}

/* `item` `count` times, between `before` and `after`. */
static const char *repeated(const char *before, const char *item, int count, const char *after) {
    static char text[1 << 18];
    char *end = stpcpy(text, before);
    for (int i = 0; i < count; i++) {
        end = stpcpy(end, item);
    }
    stpcpy(end, after);
    return text;
}

IO_TEST(refusals, counts_keep_to_their_limits) {
    const char *head = "{\"lofx\": 1, \"emitters\": [";
    emitter_of(repeated(head, "{},", LOFX_MAX_EMITTERS - 1, "{}]}"));
    expect_refused(repeated(head, "{},", LOFX_MAX_EMITTERS, "{}]}"),
                   "a.json: emitters: 65 items; the limit is 64");
    head = "{\"lofx\": 1, \"emitters\": [{\"bursts\": [";
    expect_refused(repeated(head, "{},", LOFX_MAX_BURSTS, "{}]}]}"), AT ".bursts: 17 items");
    head = "{\"lofx\": 1, \"emitters\": [{\"size\": {\"over_life\": [";
    cr_expect_eq(emitter_of(repeated(head, "[0,1],", 15, "[1,1]]}}]}"))->size.key_count, 16);
    expect_refused(repeated(head, "[0,1],", 16, "[1,1]]}}]}"), AT ".size.over_life: 17 items");
    head = "{\"lofx\": 1, \"emitters\": [{\"name\": \"";
    cr_expect_eq(strlen(emitter_of(repeated(head, "n", 63, "\"}]}"))->name), 63);
    expect_refused(repeated(head, "n", 64, "\"}]}"), AT ".name: the name has 64 bytes");
    expect_refused(repeated("", "[", 200000, ""), "a.json: line 1, column 2049: maximum parsing");
}

static void count_message(void *user, const char *message) {
    cr_expect_not_null(strstr(message, "a.json"));
    ++*(int *)user;
}

IO_TEST(refusals, the_log_hears_one_whole_message) {
    int heard = 0;
    lofx_context_desc desc = lofx_context_defaults();
    desc.log = count_message;
    desc.user = &heard;
    lofx_context *logged = lofx_context_create(&desc);
    write_text("a.json", EMITTER("'texture': 'missing.png'"));
    cr_expect_null(lofx_effect_load(logged, "a.json"));
    cr_expect_eq(heard, 1);
    lofx_context_destroy(logged);
}
