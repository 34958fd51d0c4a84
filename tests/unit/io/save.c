#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): asks libc for setenv() */
#include "determinism/random_effect.h"
#include "fixture.h"

#include <glob.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char text[LOFX_MAX_EFFECT_BYTES];

static const char *text_of(const lofx_effect_desc *desc, const char *path) {
    const size_t length = lofx_effect_to_text(ctx, desc, path, text, sizeof text);
    cr_assert(length > 0 && length == strlen(text), "%s", lofx_last_error(ctx));
    return text;
}

static lofx_effect_desc holding(const lofx_emitter_desc *emitter) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitter;
    desc.emitter_count = 1;
    return desc;
}

static bool same_bytes(const void *a, const void *b, size_t size) { return !memcmp(a, b, size); }

static void expect_same_emitter(const lofx_emitter_desc *copy, const lofx_emitter_desc *original) {
    static lofx_emitter_desc e;
    memcpy(&e, copy, sizeof e);
    if (e.on_hit.effect) { /* each load has sub-effects of its own */
        cr_assert_str_eq(strrchr(lofx_effect_get_path(e.on_hit.effect), '/'),
                         strrchr(lofx_effect_get_path(original->on_hit.effect), '/'));
        e.on_hit.effect = original->on_hit.effect;
    }
    cr_assert(same_bytes(&e, original, sizeof e), "%s", text);
}

static void expect_round_trip(lofx_effect *effect) {
    cr_assert_not_null(effect, "%s", lofx_last_error(ctx));
    const lofx_effect_desc *desc = lofx_effect_get_desc(effect);
    write_text("saved.json", text_of(desc, "saved.json"));
    lofx_effect *again = lofx_effect_load(ctx, "saved.json");
    cr_assert_not_null(again, "%s", lofx_last_error(ctx));
    const lofx_effect_desc *copy = lofx_effect_get_desc(again);
    cr_assert(copy->emitter_count == desc->emitter_count && copy->prewarm == desc->prewarm);
    cr_assert_eq(copy->priority, desc->priority);
    cr_assert(same_bytes(&copy->preview, &desc->preview, sizeof desc->preview), "%s", text);
    for (int i = 0; i < desc->emitter_count; i++) {
        expect_same_emitter(&copy->emitters[i], &desc->emitters[i]);
    }
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        cr_assert_leq(strcspn(line, "\n"), strstr(line, "atlas") ? 4096 : 100, "%s", line);
    }
    lofx_effect_destroy(again);
    lofx_effect_destroy(effect);
}

IO_TEST(save, keeps_every_bit_of_the_presets) {
    glob_t found;
    cr_assert_eq(glob(LOFX_SOURCE_DIR "/media/presets/*.json", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        expect_round_trip(lofx_effect_load(ctx, found.gl_pathv[i]));
    }
    globfree(&found);
}

IO_TEST(save, keeps_every_bit_of_random_effects_under_a_decimal_comma) {
    setenv("LOCPATH", LOFX_BINARY_DIR "/locales", 1);
    cr_assert(setlocale(LC_NUMERIC, "comma"));
    for (uint32_t seed = 0; seed < 100; seed++) {
        expect_round_trip(
            (seed % 4 < 2 ? random_effect : random_controlled_effect)(ctx, seed, seed % 2));
    }
    setlocale(LC_NUMERIC, "C");
}

IO_TEST(save, writes_tidily_only_what_differs) {
    const lofx_effect_desc desc = holding(emitter_of(
        json("{'$schema': 's.json', 'lofx': 1, 'emitters': [{'drag': [0.10, 0.1], 'aspect': 1, "
             "'name': 'a\\'é', 'shape': {'radius': 1, 'type': 'BOX'}, 'tracer': {}, "
             "'color': {'over_life': [[0, [1, 0, 0, 1]], [1, [0, 0.5, 0, 0]]]}, 'rate': 1e2}]}")));
    cr_expect_str_eq(text_of(&desc, "a.json"),
                     "{\n"
                     "  \"$schema\": \"s.json\",\n"
                     "  \"lofx\": 1,\n"
                     "  \"emitters\": [\n"
                     "    {\n"
                     "      \"name\": \"a\\\"é\", \"rate\": 100,\n"
                     "      \"shape\": {\"type\": \"box\"},\n"
                     "      \"drag\": 0.1,\n"
                     "      \"color\": {\"over_life\": [[0, \"#ff0000\"], [1, [0, 0.5, 0, 0]]]}\n"
                     "    }\n"
                     "  ]\n"
                     "}\n");
}

IO_TEST(save, writes_points_and_palettes_as_plain_lists) {
    const lofx_effect_desc desc =
        holding(emitter_of(EMITTER("'shape': {'points': [[1, 2, 3], {'position': [4, 5, 6]}]}, "
                                   "'palette': ['#ff0000', {'color': '#00ff00'}]")));
    cr_expect(strstr(text_of(&desc, "a.json"), "[[1, 2, 3], [4, 5, 6]]"), "%s", text);
    cr_expect(strstr(text, "[\"#ff0000\", \"#00ff00\"]"), "%s", text);
    expect_refused(EMITTER("'palette': [3]"), "a.json: emitters[0].palette[0]: expected");
}

IO_TEST(save, names_files_from_the_new_folder) {
    cr_assert_eq(mkdir("art", 0700), 0);
    write_png("art/dot.png", 2, 2, 9);
    write_text("art/sub.json", EMITTER(""));
    const lofx_effect_desc desc = holding(
        emitter_of(EMITTER("'texture': 'art/dot.png', 'on_hit': {'effect': 'art/sub.json'}")));
    cr_expect_str_eq(lofx_texture_get_path(desc.emitters->texture), "art/dot.png");
    cr_expect(strstr(text_of(&desc, "art/b.json"), "\"dot.png\""), "%s", text);
    cr_expect(strstr(text_of(&desc, "arts/x/b.json"), "\"../../art/sub.json\""), "%s", text);
    cr_expect(strstr(text_of(&desc, "../b.json"), "\"io-test-"), "%s", text);
    cr_expect(strstr(text_of(&desc, LOFX_BINARY_DIR "/x/b.json"), "\"../io-test-"), "%s", text);
}

static void expect_unsaved(const lofx_emitter_desc *emitter, size_t size, const char *message) {
    const lofx_effect_desc desc = holding(emitter);
    cr_expect_eq(lofx_effect_to_text(ctx, &desc, "a.json", text, size), 0);
    cr_expect(strstr(lofx_last_error(ctx), message), "%s", lofx_last_error(ctx));
}

IO_TEST(save, refuses_what_would_not_load) {
    lofx_emitter_desc emitter = lofx_emitter_defaults();
    expect_unsaved(&emitter, 8, "has room for 8");
    emitter.texture = lofx_texture_create(ctx, &(lofx_texture_desc){1, 1, .handle = 1});
    expect_unsaved(&emitter, sizeof text, "a.json: emitters[0].texture: it was not loaded from");
    emitter.name[0] = '\xff';
    expect_unsaved(&emitter, sizeof text, "emitters[0].name: it is not UTF-8");
    emitter.capacity = 0;
    expect_unsaved(&emitter, sizeof text, "emitters[0].capacity: 0 is out of range");
    lofx_texture_destroy(emitter.texture);
}
