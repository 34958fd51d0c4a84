/* Flash: this flashes the screen, and lets that fade. See docs/post-effects.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.15f);
    lofx_scene_add(s.scene, "flash", lofx_flash_kind(), NULL);
    lofx_scene_set(s.scene, "flash.strength", "0");
    lofx_scene_set(s.scene, "flash.color", "#fff0c0");

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 2)) {
                lofx_scene_play(s.scene, "flash", (lofx_vec3){0, 0, 0});
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
