#include "blur/blur.h"
#include "lofx_shaders.h"

const lofx_program_desc lofx_blur_five_taps = {
    .name = "five taps",
    .vertex = lofx_shaders_blur_taps_vert,
    .fragment = lofx_shaders_blur_taps_frag,
    .uniforms = {{"u_shifts", 2, LOFX_MAX_TAPS}, {"u_weights", 1, LOFX_MAX_TAPS}}};

const lofx_program_desc lofx_blur_seven_taps = {
    .name = "seven taps",
    .common = "#define SEVEN_TAPS\n",
    .vertex = lofx_shaders_blur_taps_vert,
    .fragment = lofx_shaders_blur_taps_frag,
    .uniforms = {{"u_shifts", 2, LOFX_MAX_TAPS}, {"u_weights", 1, LOFX_MAX_TAPS}}};

void lofx_blur_shader(lofx_pass *pass, const lofx_kernel *kernel, const lofx_zone *zone,
                      lofx_brush *brush) {
    brush->program = pass->programs[kernel->count == LOFX_MAX_TAPS];
    float *shift = lofx_pass_brush(pass, brush)->uniforms;
    float *weight = shift + (size_t)2 * LOFX_MAX_TAPS;
    const lofx_layer *source = brush->source;
    for (const lofx_tap *tap = kernel->taps; tap < kernel->taps + LOFX_MAX_TAPS; tap++) {
        *shift++ = tap->x * source->texel / source->width * pass->map.scale.u;
        *shift++ = tap->y * source->texel / source->height * pass->map.scale.v;
        *weight++ = tap->weight;
    }
    lofx_pass_zone(pass, zone, 0, 0);
}
