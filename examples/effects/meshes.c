/* Mesh particles: this throws coins that tumble, shine and come to rest. See
 * docs/mesh-particles.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 2.5f);
    s.look = (lofx_look_at){.eye = {0.5f, 2, 4.6f}, .target = {0, 0.9f, 0}, .fov = 38};
    const lofx_particles_desc coins = {.effect = lofx_effect_load(s.ctx, PRESETS "coins.json"),
                                       .instances = 3};
    lofx_scene_add(s.scene, "coins", lofx_particles_kind(), &coins);

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 2)) {
                lofx_scene_play(s.scene, "coins", (lofx_vec3){0, 0, 0});
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
