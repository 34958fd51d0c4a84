/* Tilt-shift: this keeps a band sharp, so that the town looks like a model. See
 * docs/post-effects.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.1f);
    s.look = (lofx_look_at){.eye = {13, 17, 20}, .target = {0, 0, -4}, .fov = 38};
    lofx_scene_add(s.scene, "tilt_shift", lofx_tilt_shift_kind(), NULL);
    lofx_scene_set(s.scene, "tilt_shift.saturation", "0.3");

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_set_float(s.scene, "tilt_shift.center", 0.5f + 0.15f * sinf(s.time));
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
