/* What a valid file means. */
#include "fixture.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define FOUNTAIN LOFX_SOURCE_DIR "/tests/unit/io/files/fountain.json"
#define expect_value(value, type, ...)                                                             \
    cr_expect_arr_eq(&(value), (&(type){__VA_ARGS__}), sizeof(type))

static void expect_same(const lofx_emitter_desc *a, const lofx_emitter_desc *b) {
    cr_expect_arr_eq(a, b, sizeof *a);
}

IO_TEST(format, reads_the_fountain) {
    const lofx_emitter_desc *e = emitter_at(FOUNTAIN);
    cr_expect_eq(strcmp(e->name, "fountain"), 0);
    cr_expect_eq(e->capacity, 4096);
    cr_expect_eq(e->blend, LOFX_PARTICLE_ADDITIVE);
    expect_value(e->rate, lofx_range, 1000, 1000);
    expect_value(e->lifetime, lofx_range, 1, 2);
    expect_value(e->gravity, lofx_vec3, 0, -9.81f, 0);
    expect_value(e->speed, lofx_curve, .value = {4, 6});
    expect_value(e->size, lofx_curve, {1, 1}, 2, {{0, {0.1f, 0.1f}}, {1, {0.3f, 0.3f}}});
    expect_value(e->color.value.to, lofx_color, 1, 1, 1, 1);
    expect_value(e->color.keys[1].value.from, lofx_color, 1, 32 / 255.0f, 0, 0);
}

IO_TEST(format, what_is_left_out_keeps_its_default) {
    const lofx_emitter_desc *e = emitter_of(EMITTER("'shape': {'type': 'ring'}"));
    cr_expect_eq(e->shape.type, LOFX_SHAPE_RING);
    cr_expect_eq(e->shape.radius, lofx_emitter_defaults().shape.radius);
    cr_expect_eq(e->capacity, lofx_emitter_defaults().capacity);
}

IO_TEST(format, colours_have_three_spellings_and_come_in_pairs) {
    expect_value(emitter_of(EMITTER("'color': '#Ff0033'"))->color.value.to, lofx_color, 1, 0, 0.2f,
                 1);
    expect_value(emitter_of(EMITTER("'color': ['#ff003300', [0, 0.5, 1, 0.25]]"))->color.value,
                 lofx_color_range, {1, 0, 0.2f, 0}, {0, 0.5f, 1, 0.25f});
}

IO_TEST(format, a_curve_has_a_value_and_keys_that_may_be_ranges) {
    const lofx_emitter_desc *e =
        emitter_of(EMITTER("'spin': {'value': [-2, 3], 'over_life': [[0.5, [4, 5]], [1, 6]]}"));
    expect_value(e->spin, lofx_curve, {-2, 3}, 2, {{0.5f, {4, 5}}, {1, {6, 6}}});
}

IO_TEST(format, lists_are_counted_and_their_items_have_defaults) {
    const lofx_emitter_desc *e = emitter_of(
        EMITTER("'loop': true, 'duration': 3, 'bursts': [{'count': [5, 9]}, {'time': 2}]"));
    cr_expect(e->loop);
    cr_expect_eq(e->burst_count, 2);
    expect_value(e->bursts[0], lofx_burst, 0, {5, 9});
    expect_value(e->bursts[1], lofx_burst, 2, {1, 1});
}

IO_TEST(format, a_byte_order_mark_and_line_ends_change_nothing) {
    expect_same(emitter_of("\xEF\xBB\xBF{\"$schema\": \"s\",\r\n\"lofx\": 1.0,\r\n\"emitters\":\r"
                           "[{\"drag\": 0.5}]}\r\n\r\n"),
                emitter_of(EMITTER("'drag': 0.5")));
}

IO_TEST(format, a_choice_may_be_in_any_case) {
    cr_expect_eq(emitter_of(EMITTER("'blend': 'ADDitive'"))->blend, LOFX_PARTICLE_ADDITIVE);
}

IO_TEST(format, a_decimal_comma_changes_neither_values_nor_messages) {
    const lofx_emitter_desc *plain = emitter_at(FOUNTAIN);
    setenv("LOCPATH", LOFX_BINARY_DIR "/locales", 1);
    cr_assert_not_null(setlocale(LC_ALL, "comma"));
    cr_assert_str_eq(localeconv()->decimal_point, ",");

    expect_same(emitter_at(FOUNTAIN), plain);
    expect_refused(EMITTER("'hollow': 1.5"), "a.json: emitters[0].hollow: 1.5 is out of range");
    lofx_emitter_desc desc = lofx_emitter_defaults();
    cr_expect_eq(lofx_params_set(ctx, lofx_emitter_params(), &desc, "hollow", "0.25"), LOFX_OK);
    cr_expect_eq(desc.hollow, 0.25f);
}
