/* Heat haze: this makes the air shimmer over a fire. See docs/post-effects.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 2);
    const lofx_particles_desc fire = {.effect = lofx_effect_load(s.ctx, PRESETS "fire.json"),
                                      .instances = 1};
    lofx_scene_add(s.scene, "fire", lofx_particles_kind(), &fire);
    lofx_scene_add(s.scene, "heat_haze", lofx_heat_haze_kind(), NULL);
    lofx_scene_set(s.scene, "heat_haze.width", "2");
    lofx_scene_set(s.scene, "heat_haze.height", "3.5");
    lofx_scene_set(s.scene, "heat_haze.strength", "0.05");
    lofx_scene_play(s.scene, "fire", (lofx_vec3){0.7f, 0, 2});
    lofx_scene_play(s.scene, "heat_haze", (lofx_vec3){0.7f, 0, 2});

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
