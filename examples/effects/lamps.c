/* Lamps: this lights the level with a pool, a cone and a halo. See docs/lamps.md. */
#include "props.h"
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 1);
    s.night = true;
    lofx_scene_set(s.scene, "scene.light.sky", "[0.2, 0.25, 0.4, 1]"); /* as the yard is drawn */
    lofx_scene_set(s.scene, "scene.light.ground", "[0.2, 0.25, 0.4, 1]");
    lofx_environment environment = *lofx_scene_get_environment(s.scene);
    environment.lamps[0] = lofx_lamp_defaults();
    environment.lamps[0].position = (lofx_vec3){-0.5f, 2.7f, -2};
    environment.lamps[0].color = (lofx_color){1.9f, 1.5f, 0.8f, 1};
    environment.lamp_count = 1;
    lofx_scene_set_environment(s.scene, &environment);
    lofx_scene_set_level(s.scene, &(lofx_level_desc){.mesh = yard_mesh()});
    lofx_scene_add(s.scene, "lamps", lofx_lamps_kind(), NULL);

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
