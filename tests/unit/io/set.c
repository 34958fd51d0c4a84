#include "fixture.h"

#include <string.h>

static lofx_emitter_desc desc;

static void set(const char *key, const char *value) {
    cr_expect_eq(lofx_params_set(ctx, lofx_emitter_params(), &desc, key, value), LOFX_OK, "%s",
                 lofx_last_error(ctx));
}

static void expect_not_set(const char *key, const char *value, const char *message) {
    lofx_emitter_desc before;
    memcpy(&before, &desc, sizeof desc);
    cr_expect_eq(lofx_params_set(ctx, lofx_emitter_params(), &desc, key, value),
                 LOFX_ERROR_INVALID);
    cr_expect_not_null(strstr(lofx_last_error(ctx), message), "%s", lofx_last_error(ctx));
    cr_expect_arr_eq(&before, &desc, sizeof desc);
}

IO_TEST(set, takes_values_as_a_file_writes_them_and_bare_words) {
    desc = lofx_emitter_defaults();
    set("rate", "[5, 7.5]");
    set("shape.radius", "2");
    set("shape", json("{'type': 'disc'}"));
    set("blend", "additive");
    set("facing", "\"flat\"");
    set("color", "#ff000033");
    set("name", "42");
    set("sort", "true");
    set("bursts", "[{}, {}]");
    set("bursts[1].count", "9");
    cr_expect(desc.rate.min == 5 && desc.rate.max == 7.5f);
    cr_expect(desc.shape.radius == 2 && desc.shape.type == LOFX_SHAPE_DISC);
    cr_expect(desc.blend == LOFX_PARTICLE_ADDITIVE && desc.facing == LOFX_FACING_FLAT);
    cr_expect_eq(desc.color.value.to.a, 0.2f);
    cr_expect_str_eq(desc.name, "42");
    cr_expect(desc.sort);
    cr_expect(desc.burst_count == 2 && desc.bursts[1].count.max == 9);
}

IO_TEST(set, a_value_replaces_the_whole_curve) {
    desc = lofx_emitter_defaults();
    set("size", json("{'over_life': [[0, 1], [1, 2]]}"));
    cr_expect_eq(desc.size.key_count, 2);
    set("size", "3");
    cr_expect(desc.size.key_count == 0 && desc.size.value.min == 3);
}

IO_TEST(set, a_failure_names_its_cause_and_changes_nothing) {
    desc = lofx_emitter_defaults();
    expect_not_set("shape.raduis", "1", "shape: unknown key \"raduis\"; the nearest is \"radius\"");
    expect_not_set("", "1", "unknown key \"\"");
    expect_not_set("rate", "-1", "rate: -1 is out of range");
    expect_not_set("hollow", "0,5", "hollow: expected a number, found the text \"0,5\"");
    expect_not_set("hollow", "", "hollow: expected a number");
    expect_not_set("wind", "[1, 2", "wind: line 1, column 5");
    expect_not_set("wind", "[1, 2, true]", "wind[2]: expected a number");
    expect_not_set("wind.x", "1", "wind: it has no part \".x\"");
    expect_not_set("bursts[0].time", "1", "bursts: no item 0 in a list of 0");
    expect_not_set("bursts.time", "1", "as in bursts[0].time");
    expect_not_set("name", "\xE9", "name: the value is not UTF-8");
    expect_not_set("texture", "a.png", "texture: only an effect file can name another file");
}

static bool set_rate(lofx_context *failing) {
    return lofx_params_set(failing, lofx_emitter_params(), &desc, "rate", "1") == LOFX_OK;
}

IO_TEST(set, a_refused_allocation_is_survived) {
    desc = lofx_emitter_defaults();
    fail_each_allocation(set_rate);
}

IO_TEST(set, gives_a_value_back_as_it_takes_it) {
    static const char *const pairs[][2] = {
        {"rate", "[0.1, 7]"},
        {"blend", "'additive'"},
        {"bursts", "[{'count': 3}, {}]"},
        {"shape", "{'radius': 2}"},
        {"color", "{'over_life': [[0, '#ff000033'], [1, '#000000']]}"},
    };
    const lofx_param_table *table = lofx_emitter_params();
    char text[64];
    desc = lofx_emitter_defaults();
    for (int i = 0; i < 5; i++) {
        set(pairs[i][0], json(pairs[i][1]));
        cr_expect_eq(lofx_params_get(ctx, table, &desc, pairs[i][0], text, sizeof text),
                     strlen(pairs[i][1]));
        cr_expect_str_eq(text, json(pairs[i][1]));
    }
    cr_expect_eq(lofx_params_get(ctx, table, &desc, "rate", text, 8), 0);
    cr_expect_str_eq(lofx_last_error(ctx), "the text needs 9 bytes, and has room for 8");
    cr_expect_eq(lofx_params_get(ctx, table, &desc, "texture", text, sizeof text), 0);
    cr_expect_eq(lofx_params_get(ctx, table, &desc, "rait", text, sizeof text), 0);
    cr_expect_not_null(strstr(lofx_last_error(ctx), "rate"));
    desc.blend = (lofx_particle_blend)3;
    cr_expect_eq(lofx_params_get(ctx, table, &desc, "blend", text, sizeof text), 0);
}
