/* Planar shadow: this flattens a mesh onto the floor. See docs/planar-shadow.md. */
#include "props.h"
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.4f);
    const lofx_geometry geometry = ring_geometry();
    lofx_hemisphere_desc lit = lofx_hemisphere_defaults();
    lit.geometry = geometry;
    lofx_scene_add(s.scene, "ring", lofx_hemisphere_kind(), &lit);
    lofx_planar_shadow_desc flat = lofx_planar_shadow_defaults();
    flat.geometry = geometry;
    flat.light = (lofx_vec3){-0.6f, 1, -0.9f};
    lofx_scene_add(s.scene, "shadow", lofx_planar_shadow_kind(), &flat);
    lofx_hemisphere *ring = lofx_scene_get_object(s.scene, "ring", lofx_hemisphere_kind());
    lofx_planar_shadow *shadow =
        lofx_scene_get_object(s.scene, "shadow", lofx_planar_shadow_kind());

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            float model[16];
            place(model, (lofx_vec3){-0.8f, 1.1f, 0}, s.time);
            lofx_hemisphere_set_model(ring, model);
            lofx_planar_shadow_set_model(shadow, model);
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
