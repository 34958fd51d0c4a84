/* Snowflake shadows: this fakes the shadows of snow under a lamp. See docs/snow-shadows.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 2);
    s.night = true;
    s.look = (lofx_look_at){.eye = {2, 4.5f, 6}, .target = {0, 0.3f, 0}, .fov = 38};
    lofx_scene_set(s.scene, "scene.light.sky", "[0.2, 0.25, 0.4, 1]"); /* as the yard is drawn */
    lofx_scene_set(s.scene, "scene.light.ground", "[0.2, 0.25, 0.4, 1]");
    lofx_environment environment = *lofx_scene_get_environment(s.scene);
    environment.lamps[0] = lofx_lamp_defaults();
    environment.lamps[0].position = (lofx_vec3){0, 3.5f, 0};
    environment.lamps[0].color = (lofx_color){1.9f, 1.5f, 0.8f, 1};
    environment.lamp_count = 1;
    lofx_scene_set_environment(s.scene, &environment);
    lofx_scene_add(s.scene, "lamps", lofx_lamps_kind(), NULL);
    lofx_scene_add(s.scene, "snow_shadows", lofx_snow_shadows_kind(), NULL);
    const lofx_particles_desc snow = {.effect = lofx_effect_load(s.ctx, PRESETS "snow.json"),
                                      .instances = 1};
    lofx_scene_add(s.scene, "snow", lofx_particles_kind(), &snow);
    lofx_scene_play(s.scene, "snow", (lofx_vec3){0, 0, 0});

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
