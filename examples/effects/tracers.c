/* Tracers: this fires from one point at another. See docs/particles.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.635f);
    s.night = true;
    const lofx_particles_desc tracer = {.effect = lofx_effect_load(s.ctx, PRESETS "tracer.json"),
                                        .instances = 16};
    lofx_scene_add(s.scene, "tracer", lofx_particles_kind(), &tracer);

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 0.1f)) {
                const lofx_vec3 target = {-2.9f, 0.5f + 0.3f * sinf(9 * s.time), -2};
                lofx_scene_fire(s.scene, "tracer", (lofx_vec3){4, 1.6f, 4}, target);
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
