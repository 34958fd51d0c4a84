#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lofx_context *ctx = lofx_context_create(NULL);
    exercise(ctx, load_with_any_files(ctx, "fuzz/input.json", data, size));
    lofx_context_destroy(ctx);
    return 0;
}
