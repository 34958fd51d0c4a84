#include "support/counted_context.h"

#include <criterion/criterion.h>
#include <lofx/lofx.h>
#include <stdio.h>
#include <string.h>

static void remember(void *user, const char *message) { snprintf(user, 256, "%s", message); }

Test(context, frees_all_that_was_made_from_it) {
    allocation_counts counts = {0};
    lofx_context *ctx = counted_context(&counts);
    const lofx_draw_list_desc desc = lofx_draw_list_defaults((lofx_caps){0});
    cr_assert_not_null(lofx_draw_list_create(ctx, &desc));
    lofx_context_destroy(ctx);
    cr_assert_eq(counts.live, 0);
}

Test(context, survives_a_refused_first_allocation) {
    allocation_counts counts = {.fail_at = 1};
    cr_assert_null(counted_context(&counts));
}

Test(context, names_the_instructions_that_it_lacks) {
    char message[256] = "";
    lofx_context_desc desc = lofx_context_defaults();
    desc.simd = lofx_simd_is_available(LOFX_SIMD_NEON) ? LOFX_SIMD_AVX2 : LOFX_SIMD_NEON;
    desc.log = remember;
    desc.user = message;
    cr_assert_null(lofx_context_create(&desc));
    cr_assert_not_null(strstr(message, lofx_simd_name(desc.simd)));
}

Test(context, takes_both_halves_of_an_allocator_or_neither) {
    char message[256] = "";
    lofx_context_desc desc = {.log = remember, .user = message};
    lofx_context *plain = lofx_context_create(&desc);
    cr_assert_not_null(plain);
    lofx_context_destroy(plain);
    desc.allocate = lofx_context_defaults().allocate;
    cr_assert_null(lofx_context_create(&desc));
    cr_assert_not_null(strstr(message, "release"));
}
