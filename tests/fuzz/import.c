/* INPUT_PATH picks the reader, and lies beside the fixtures' images. */
#include "import/import.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lofx_context *ctx = lofx_context_create(NULL);
    const import_request request = {.path = INPUT_PATH, .flip_y = size % 2};
    imported result = import_bytes(ctx, &request, (lofx_bytes){data, size});
    exercise(ctx, result.effect);
    result.effect = NULL;
    imported_free(&result);
    lofx_context_destroy(ctx);
    return 0;
}
