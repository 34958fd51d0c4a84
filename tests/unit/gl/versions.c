/* Every shader builds on a driver that takes only its own version of GLSL. */
#include "spy.h"
#include "yard.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct version {
    char gl[8];
    int glsl;
} version;

ParameterizedTestParameters(versions, of_glsl_follow_the_context) {
    static version versions[] = {{"2.0", 110}, {"2.1", 120}, {"3.0", 130},
                                 {"3.1", 140}, {"3.2", 150}, {"3.3", 330}};
    return cr_make_param_array(version, versions, 6);
}

ParameterizedTest(const version *asked, versions, of_glsl_follow_the_context) {
    char line[16];
    snprintf(line, sizeof line, "#version %d", asked->glsl);
    setenv("MESA_GL_VERSION_OVERRIDE", asked->gl, 1); /* from 3.2 on, that is a core context */
    setenv("MESA_GLSL_VERSION_OVERRIDE", line + 9, 1);
    spy.only_version = line;
    rig.newest = true;
    rig_open((setup){LOFX_GL_GL2, LOFX_PATH_SHADER});
    cr_assert(rig_restart(LOFX_GL_AUTO, LOFX_PATH_SHADER), "%s", lofx_last_error(rig.ctx));
    const lofx_camera camera = yard_camera();
    yard_create();
    yard_draw(&camera);
    rig_render();
    cr_assert_gt(pixel_at(40, 0).b, pixel_at(40, 0).r); /* the sky */
    cr_assert_gt(pixel_at(2, 50).r, pixel_at(2, 50).b); /* the ground */
    for (int i = 0; lofx_post_effect_at(i); i++) {
        lofx_draw_list_reset(rig.list);
        cr_assert_eq(lofx_chain_draw(chain_of(lofx_post_effect_at(i)), &camera, rig.list), LOFX_OK);
        rig_render();
    }
    rig_close();
}
