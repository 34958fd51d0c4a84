#include "rig.h"
#include "spy.h"

Test(coarse_targets, are_those_drawn_in_a_16_bit_back_buffer) {
    rig.rgb565 = true;
    rig_open((setup){LOFX_GL_GLES2, LOFX_PATH_AUTO});
    cr_assert_not(rig.caps.coarse_targets);

    spy.incomplete_framebuffers = true;
    cr_assert(rig_restart(LOFX_GL_GLES2, LOFX_PATH_AUTO));
    cr_assert(rig.caps.scratch && rig.caps.coarse_targets);
    rig_close();
}
