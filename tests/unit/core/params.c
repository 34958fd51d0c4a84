#include <criterion/criterion.h>
#include <lofx/lofx.h>

static void expect_refusal(const lofx_emitter_desc *desc, const char *prefix, const char *message) {
    lofx_context *ctx = lofx_context_create(NULL);
    cr_expect_eq(lofx_params_check(ctx, lofx_emitter_params(), desc, prefix), LOFX_ERROR_INVALID);
    cr_expect_str_eq(lofx_last_error(ctx), message);
    lofx_context_destroy(ctx);
}

Test(params, a_refusal_spells_the_path_through_groups_and_lists) {
    lofx_emitter_desc desc = lofx_emitter_defaults();
    desc.collision.collider_count = 2;
    desc.collision.colliders[1].type = (lofx_collider_type)2;
#define CAUSE "collision.colliders[1].type: 2 is out of range; it must be from 0 to 1"
    expect_refusal(&desc, "emitters[3]", "emitters[3]." CAUSE);
    expect_refusal(&desc, "", CAUSE);
    expect_refusal(&desc, NULL, CAUSE);
}

Test(names, distance_counts_edits_and_ignores_case) {
    cr_assert_eq(lofx_name_distance("gravity", "GRAVITY"), 0);
    cr_assert_eq(lofx_name_distance("gravtiy", "gravity"), 1);
    cr_assert_eq(lofx_name_distance("colour", "color"), 1);
    cr_assert_eq(lofx_name_distance("", "rate"), 4);
}
