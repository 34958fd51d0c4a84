/* Sparks: this plays a particle effect whenever something happens. See docs/particles.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 1.2f);
    s.night = true;
    s.look = (lofx_look_at){.eye = {1, 1.2f, 3}, .target = {0, 0.5f, 0}, .fov = 38};
    const lofx_particles_desc sparks = {.effect = lofx_effect_load(s.ctx, PRESETS "sparks.json"),
                                        .instances = 4};
    lofx_scene_add(s.scene, "sparks", lofx_particles_kind(), &sparks);

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 0.5f)) {
                lofx_scene_play(s.scene, "sparks", (lofx_vec3){0.5f * sinf(3 * s.time), 0.3f, 0});
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
