/* Particle trails: this launches fireworks whose stars leave trails. See docs/trails-and-beams.md.
 */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 2.2f);
    s.night = true;
    s.look = (lofx_look_at){.eye = {0, 3, 24}, .target = {0, 8, 0}, .fov = 45};
    const lofx_particles_desc fireworks = {
        .effect = lofx_effect_load(s.ctx, PRESETS "fireworks.json"), .instances = 3};
    lofx_scene_add(s.scene, "fireworks", lofx_particles_kind(), &fireworks);

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 1.5f)) {
                lofx_scene_play(s.scene, "fireworks", (lofx_vec3){4 * sinf(3 * s.time), 0, 0});
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
