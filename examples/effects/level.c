/* Collisions: this gives lofx the game's triangles, so that sparks bounce down the steps. See
 * docs/levels.md. */
#include "props.h"
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 2);
    s.night = true;
    s.look = (lofx_look_at){.eye = {3.5f, 2.4f, 1}, .target = {0, 0.7f, -3}, .fov = 38};
    lofx_scene_set_level(s.scene, &(lofx_level_desc){.mesh = yard_mesh()});
    const lofx_particles_desc sparks = {.effect = lofx_effect_load(s.ctx, PRESETS "sparks.json"),
                                        .instances = 8};
    lofx_scene_add(s.scene, "sparks", lofx_particles_kind(), &sparks);

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 0.2f)) {
                lofx_scene_play_on(s.scene, "sparks", (lofx_vec3){0, 1.5f, -3.8f},
                                   (lofx_vec3){0, -0.5f, 1});
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
