/* Shockwave: this sends a ring of distortion out from a point. See docs/post-effects.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.25f);
    lofx_scene_add(s.scene, "shockwave", lofx_shockwave_kind(), NULL);
    lofx_scene_set(s.scene, "shockwave.radius", "4");
    lofx_scene_set(s.scene, "shockwave.strength", "0.9");

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 1.5f)) {
                lofx_scene_play(s.scene, "shockwave", (lofx_vec3){0, 0.5f, 0});
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
