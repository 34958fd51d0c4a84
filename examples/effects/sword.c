/* A sword trail: this sweeps a trail between a hilt and a tip. See docs/trails-and-beams.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.28f);
    s.night = true;
    s.look = (lofx_look_at){.eye = {0.5f, 2, 4.6f}, .target = {0, 0.9f, 0}, .fov = 38};
    const lofx_particles_desc slash = {.effect = lofx_effect_load(s.ctx, PRESETS "slash.json"),
                                       .instances = 2};
    lofx_scene_add(s.scene, "slash", lofx_particles_kind(), &slash);
    lofx_instance swing = {0, 0};
    float angle = 0;

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            angle = stage_every(&s, 1) ? 3.6f : angle - 13 * STEP;
            const lofx_vec3 hilt = {0.3f * cosf(angle), 1 + 0.2f * sinf(angle), 0};
            const lofx_vec3 tip = {1.5f * cosf(angle), 1 + sinf(angle), -0.6f * sinf(angle)};
            if (stage_every(&s, 1)) {
                swing = lofx_scene_fire(s.scene, "slash", hilt, tip);
            }
            lofx_scene_move(s.scene, swing, hilt);
            lofx_scene_set_target(s.scene, swing, tip);
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
