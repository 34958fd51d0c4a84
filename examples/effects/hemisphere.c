/* Hemispheric light: this lights a mesh from the sky and the ground. See docs/hemisphere.md. */
#include "props.h"
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.9f);
    lofx_scene_add(s.scene, "hemisphere", lofx_hemisphere_kind(), NULL);
    lofx_scene_set(s.scene, "hemisphere.light.sky", "#fff0d0");
    lofx_scene_set(s.scene, "hemisphere.light.ground", "#183888");
    lofx_hemisphere *ring = lofx_scene_get_object(s.scene, "hemisphere", lofx_hemisphere_kind());
    const lofx_geometry geometry = ring_geometry();
    lofx_hemisphere_set_geometry(ring, &geometry);

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            float model[16];
            place(model, (lofx_vec3){0.5f, 1.3f, 2}, s.time);
            lofx_hemisphere_set_model(ring, model);
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
