/* Glow: this adds bloom round what is bright. See docs/post-effects.md. */
#include "props.h"
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 2);
    s.night = true;
    const lofx_particles_desc fire = {.effect = lofx_effect_load(s.ctx, PRESETS "fire.json"),
                                      .instances = 1};
    lofx_scene_add(s.scene, "fire", lofx_particles_kind(), &fire);
    lofx_scene_play(s.scene, "fire", (lofx_vec3){1, 0, 2});
    lofx_scene_add(s.scene, "glow", lofx_glow_kind(), NULL);
    lofx_scene_set(s.scene, "glow.strength", "1");

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        draw_cube((lofx_vec3){-1.5f, 0, 1}, 0.7f, 0x40e0ff);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
