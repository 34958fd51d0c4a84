/* Smoke: this leans a plume with the scene's wind. See docs/particles.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 5);
    s.look = (lofx_look_at){.eye = {3, 3, 10}, .target = {0, 2, 0}, .fov = 38};
    const lofx_particles_desc smoke = {.effect = lofx_effect_load(s.ctx, PRESETS "smoke.json"),
                                       .instances = 1};
    lofx_scene_add(s.scene, "smoke", lofx_particles_kind(), &smoke);
    lofx_scene_set(s.scene, "scene.wind", "[0.6, 0, 0]");
    lofx_scene_set(s.scene, "smoke.color", "#40404880");
    lofx_scene_play(s.scene, "smoke", (lofx_vec3){-1.5f, 0, 0});

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
