/* What each fuzz target defines, and what they share. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include <lofx/io.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts unless the effect can be saved and loaded again to the same text. Then it plays and draws
   the effect for a moment, and destroys it. It accepts NULL. */
void exercise(lofx_context *ctx, lofx_effect *effect);

/* It has every file: each ".json" is an effect, and the rest is one pixel. */
extern const lofx_file_source any_files;

/* Aborts, saying `what`, unless it holds. */
void require(lofx_context *ctx, bool holds, const char *what);

/* Loads an effect that may name any file. */
lofx_effect *load_with_any_files(lofx_context *ctx, const char *path, const void *data,
                                 size_t size);

#endif
