/* Fisheye: this bends the picture like a wide lens. See docs/post-effects.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.1f);
    s.look = (lofx_look_at){.eye = {13, 17, 20}, .target = {0, 0, -4}, .fov = 38};
    lofx_scene_add(s.scene, "fisheye", lofx_fisheye_kind(), NULL);

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_set_float(s.scene, "fisheye.strength", 0.55f * cosf(s.time));
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
