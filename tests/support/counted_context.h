/* A context whose allocations a test can count, and make fail. */
#ifndef TESTS_COUNTED_CONTEXT_H
#define TESTS_COUNTED_CONTEXT_H

#include <lofx/context.h>

typedef struct allocation_counts {
    int made, live;
    size_t bytes; /* asked for in all */
    int fail_at;  /* the allocation to refuse, counted from 1; 0 refuses none */
} allocation_counts;

lofx_context *counted_context(allocation_counts *counts);

/* Runs `job` once for each allocation that it makes, refusing that one. `job` frees what it made
   and says whether it succeeded. Checks that each refusal is reported and that nothing leaks. */
void fail_each_allocation(bool (*job)(lofx_context *ctx));

#endif
