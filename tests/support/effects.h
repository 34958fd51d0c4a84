/* What the suites of the effects share. */
#ifndef TESTS_SUPPORT_EFFECTS_H
#define TESTS_SUPPORT_EFFECTS_H

#include <criterion/criterion.h>
#include <lofx/draw.h>
#include <string.h>

/* The latest failure must be of bad input, and have these words. */
#define expect_invalid(ctx, words)                                                                 \
    cr_expect(lofx_last_result(ctx) == LOFX_ERROR_INVALID && strstr(lofx_last_error(ctx), words),  \
              "%s", lofx_last_error(ctx))

/* `effect`_create must refuse a copy of `good` after that change, with those words. */
#define expect_change_refused(effect, ctx, good, change, words)                                    \
    do {                                                                                           \
        effect##_desc bad = good;                                                                  \
        bad.change;                                                                                \
        cr_expect_null(effect##_create(ctx, &bad));                                                \
        expect_invalid(ctx, words);                                                                \
    } while (0)

static inline lofx_draw_list *default_list(lofx_context *ctx, lofx_caps caps) {
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(caps);
    return lofx_draw_list_create(ctx, &desc);
}

/* Calls `check` with a context for each set of vector instructions here, the scalar one first. */
static inline void for_each_simd(void (*check)(lofx_context *ctx)) {
    lofx_context_desc desc = lofx_context_defaults();
    for (desc.simd = LOFX_SIMD_SCALAR; lofx_simd_name(desc.simd); desc.simd++) {
        if (lofx_simd_is_available(desc.simd)) {
            lofx_context *ctx = lofx_context_create(&desc);
            check(ctx);
            lofx_context_destroy(ctx);
        }
    }
}

#endif
