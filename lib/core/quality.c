#include "core/context.h"
#include "core/vector.h"

#include <lofx/quality.h>

void lofx_context_set_quality(lofx_context *ctx, float quality) {
    if (isfinite(quality)) {
        ctx->quality = f_clamp(quality, 0, 1);
    }
}

float lofx_context_get_quality(const lofx_context *ctx) { return ctx->quality; }
