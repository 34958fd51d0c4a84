/* Vignette: this closes in from the corners, as when the player is hurt. See docs/post-effects.md.
 */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.3f);
    lofx_scene_add(s.scene, "vignette", lofx_vignette_kind(), NULL);
    lofx_scene_set(s.scene, "vignette.color", "#700000");

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_set_float(s.scene, "vignette.strength", 0.7f + 0.25f * sinf(5 * s.time));
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
