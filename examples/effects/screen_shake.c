/* Screen shake: this jolts the picture on a hit. See docs/post-effects.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.1f);
    lofx_scene_add(s.scene, "screen_shake", lofx_screen_shake_kind(), NULL);
    lofx_scene_set(s.scene, "screen_shake.strength", "0");
    lofx_scene_set(s.scene, "screen_shake.jolt", "1");
    lofx_scene_set(s.scene, "screen_shake.angle", "6");

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 1.5f)) {
                lofx_scene_play(s.scene, "screen_shake", (lofx_vec3){0, 0, 0});
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
