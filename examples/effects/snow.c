/* Snow: this plays weather once, and it follows the camera. See docs/particles.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 3);
    s.night = true;
    const lofx_particles_desc snow = {.effect = lofx_effect_load(s.ctx, PRESETS "snow.json"),
                                      .instances = 1};
    lofx_scene_add(s.scene, "snow", lofx_particles_kind(), &snow);
    lofx_scene_play(s.scene, "snow", (lofx_vec3){0, 0, 0});

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            s.look.eye.x = 3 * sinf(0.3f * s.time);
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
