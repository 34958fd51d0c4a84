#include "blur/blur.h"
#include "lofx_shaders.h"

#define PROGRAM(title, options)                                                                    \
    {                                                                                              \
        .name = (title), .common = (options), .vertex = lofx_shaders_blur_taps_vert,               \
        .fragment = lofx_shaders_blur_taps_frag,                                                   \
        .uniforms = {{"u_shifts", 2, LOFX_MAX_TAPS}, {"u_weights", 1, LOFX_MAX_TAPS}},             \
    }

const lofx_program_desc lofx_blur_programs[] = {
    PROGRAM("three taps", NULL),
    PROGRAM("five taps", "#define FIVE_TAPS\n"),
    PROGRAM("seven taps", "#define FIVE_TAPS\n#define SEVEN_TAPS\n"),
};

void lofx_blur_shader(lofx_pass *pass, const lofx_kernel *kernel, const lofx_zone *zone,
                      lofx_brush *brush) {
    brush->program = pass->programs[(kernel->count - 2) / 2];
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
