/* Chromatic aberration: this splits the colours toward the edges. See docs/post-effects.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.1f);
    lofx_scene_add(s.scene, "chromatic_aberration", lofx_chromatic_aberration_kind(), NULL);
    lofx_scene_set(s.scene, "chromatic_aberration.strength", "0.05");

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
