/* Lens splash: this puts rain and mud on the camera. See docs/post-effects.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 2.3f);
    lofx_scene_add(s.scene, "lens_splash", lofx_lens_splash_kind(), NULL);
    lofx_scene_set(s.scene, "lens_splash.drops", "24");

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 2)) {
                const lofx_color mud = {0.3f, 0.2f, 0.1f, 0.9f};
                lofx_lens_splash_hit(lofx_scene_get_chain(s.scene), 0.7f, 0.4f, 0.14f, mud);
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
