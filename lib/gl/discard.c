/* Tells a tiled GPU that it need not load the picture which a command is about to cover. It does so
   with a clear: glInvalidateFramebuffer cannot spare the rest of a split screen, and the Raspberry
   Pi 3's driver loads the colours in spite of it. */
#include "gl/renderer.h"

void lofx_gl_discard(lofx_gl *gl, const lofx_draw_state *state) {
    /* A desktop driver without framebuffer objects is older than tiling, and pays for a clear. */
    if (state->target || (gl->info.caps.scratch && !gl->driver.es)) {
        return;
    }
    lofx_gl_program *built = NULL;
    if (state->shading.program) {
        lofx_gl_program_find(gl, state->shading.program, &built);
    }
    /* If the command will be skipped, the old picture is better than none. */
    if (built || !state->shading.program) {
        lofx_gl_clear(gl, &(lofx_command){.as.clear = {.color = true, .value.a = 1}});
    }
}
