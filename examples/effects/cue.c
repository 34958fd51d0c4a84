/* A cue: this repeats an effect with no code in the frame. See docs/scenes.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.35f);
    const lofx_particles_desc splash = {.effect = lofx_effect_load(s.ctx, PRESETS "splash.json"),
                                        .instances = 0};
    lofx_scene_add(s.scene, "splash", lofx_particles_kind(), &splash);
    lofx_scene_add(s.scene, "cue", lofx_cue_kind(), NULL);
    lofx_scene_set(s.scene, "cue.play", "splash");
    lofx_scene_set(s.scene, "cue.scale", "1.6");
    lofx_scene_set(s.scene, "cue.repeat", "1.2");

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
