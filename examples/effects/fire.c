/* A moving fire: this keeps the id of an effect that plays on, and moves it. See docs/particles.md.
 */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 2.4f);
    s.night = true;
    const lofx_particles_desc fire = {.effect = lofx_effect_load(s.ctx, PRESETS "fire.json"),
                                      .instances = 1};
    lofx_scene_add(s.scene, "fire", lofx_particles_kind(), &fire);
    const lofx_instance torch = lofx_scene_play(s.scene, "fire", (lofx_vec3){0, 0, 0});

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_move(s.scene, torch, (lofx_vec3){1.2f * sinf(s.time), 0, 1.5f});
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
