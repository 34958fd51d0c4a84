/* A composite: this plays several effects under one name. See docs/scenes.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.3f);
    const lofx_particles_desc explosion = {
        .effect = lofx_effect_load(s.ctx, PRESETS "explosion.json"), .instances = 0};
    lofx_scene_add(s.scene, "explosion", lofx_particles_kind(), &explosion);
    lofx_scene_add(s.scene, "marks", lofx_marks_kind(), NULL);
    lofx_scene_set(s.scene, "marks.size", "4");
    lofx_scene_set(s.scene, "marks.color", "#101010e0");

    const lofx_composite_desc grenade = {
        .part_count = 2,
        .instances = 2,
        .parts = {{.play = "explosion", .scale = 0.6f, .tint = {1, 1, 1, 1}},
                  {.play = "marks", .scale = 1, .tint = {1, 1, 1, 1}}}};
    lofx_scene_add(s.scene, "grenade", lofx_composite_kind(), &grenade);

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 3)) {
                lofx_scene_play(s.scene, "grenade", (lofx_vec3){0, 0, 0});
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
