#include "support/counted_context.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static void *counted_allocate(void *user, size_t size) {
    allocation_counts *counts = user;
    if (++counts->made == counts->fail_at) {
        return NULL;
    }
    counts->live++;
    counts->bytes += size;
    return malloc(size);
}

static void counted_release(void *user, void *memory) {
    ((allocation_counts *)user)->live--;
    free(memory);
}

lofx_context *counted_context(allocation_counts *counts) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.allocate = counted_allocate;
    desc.release = counted_release;
    desc.user = counts;
    return lofx_context_create(&desc);
}

void fail_each_allocation(bool (*job)(lofx_context *ctx)) {
    /* The first allocation is the context itself. */
    for (int fail_at = 2;; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        lofx_context *ctx = counted_context(&counts);
        const bool succeeded = job(ctx);
        const bool refused = counts.made >= fail_at;
        cr_assert_eq(succeeded, !refused, "allocation %d: %s", fail_at, lofx_last_error(ctx));
        cr_assert_eq(counts.live, 1, "a leak after refusing allocation %d", fail_at);
        if (refused) {
            cr_assert_eq(lofx_last_result(ctx), LOFX_ERROR_MEMORY);
            cr_assert_not_null(strstr(lofx_last_error(ctx), "out of memory"));
        }
        lofx_context_destroy(ctx);
        if (!refused) {
            cr_assert_gt(fail_at, 2, "the job allocates nothing");
            return;
        }
    }
}
