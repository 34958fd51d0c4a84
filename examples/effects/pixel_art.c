/* Pixel art: this plays an explosion with hard pixels and stepped time. See docs/pixel-art.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.25f);
    const lofx_particles_desc pixel_explosion = {
        .effect = lofx_effect_load(s.ctx, PRESETS "pixel_explosion.json"), .instances = 1};
    lofx_scene_add(s.scene, "pixel_explosion", lofx_particles_kind(), &pixel_explosion);

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 2)) {
                lofx_scene_play(s.scene, "pixel_explosion", (lofx_vec3){0, 0, 0});
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
