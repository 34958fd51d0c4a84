#include "blur/blur.h"

/* Each tap is blended into a running mean. Adding them up instead would round every small share
   apart, which tints a 16-bit picture; a mean of equal colours stays that colour. */
void lofx_blur_fallback(lofx_pass *pass, const lofx_kernel *kernel, const lofx_zone *zone,
                        lofx_brush *brush) {
    float total = 0;
    for (int i = 0; i < kernel->count; i++) {
        const lofx_tap *tap = &kernel->taps[i];
        total += tap->weight;
        if (i == 0 && kernel->over_centre) {
            continue;
        }
        brush->blend = i == 0 ? LOFX_BLEND_NONE : LOFX_BLEND_ALPHA;
        brush->color.a = unit_to_byte(tap->weight / total);
        lofx_pass_brush(pass, brush);
        lofx_pass_zone(pass, zone, tap->x * brush->source->texel, tap->y * brush->source->texel);
    }
}
