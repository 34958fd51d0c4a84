#include "fixture.h"

#include <string.h>

IO_TEST(last_error, outlasts_calls_that_succeed) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = emitter_of(EMITTER("'rate': 5"));
    desc.emitter_count = 1;
    cr_assert_null(lofx_effect_load(ctx, "gone.json"));

    char text[256];
    cr_assert_gt(lofx_effect_to_text(ctx, &desc, "new.json", text, sizeof text), 0);
    cr_assert_gt(
        lofx_params_get(ctx, lofx_emitter_params(), desc.emitters, "rate", text, sizeof text), 0);
    cr_assert_eq(lofx_last_result(ctx), LOFX_ERROR_FILE);
    cr_assert_not_null(strstr(lofx_last_error(ctx), "gone.json: cannot be read"));
}

IO_TEST(last_error, shows_how_to_name_an_item_whose_bracket_is_missing) {
    lofx_emitter_desc desc = *emitter_of(EMITTER("'bursts': [{'count': 2}]"));
    cr_assert_eq(lofx_params_set(ctx, lofx_emitter_params(), &desc, "bursts.0].count", "3"),
                 LOFX_ERROR_INVALID);
    cr_assert_not_null(strstr(lofx_last_error(ctx), "as in bursts[0]."));
}
