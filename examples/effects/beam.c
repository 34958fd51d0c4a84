/* A beam: this moves the far end of a laser. See docs/trails-and-beams.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 1.2f);
    s.night = true;
    const lofx_particles_desc laser = {.effect = lofx_effect_load(s.ctx, PRESETS "laser.json"),
                                       .instances = 1};
    lofx_scene_add(s.scene, "laser", lofx_particles_kind(), &laser);
    const lofx_vec3 gun = {-3, 2, 1};
    const lofx_instance beam = lofx_scene_fire(s.scene, "laser", gun, (lofx_vec3){2, 0, 2});

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_set_target(s.scene, beam, (lofx_vec3){2, 0, 2 * cosf(s.time)});
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
