/* Water: this floods the yard, and drops ripples into it. See docs/water.md. */
#include "props.h"
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 3.2f);
    lofx_scene_set_level(s.scene, &(lofx_level_desc){.mesh = yard_mesh()});
    lofx_scene_add(s.scene, "water", lofx_water_kind(), NULL);
    lofx_scene_set(s.scene, "water.center", "[0, 0.4, 0]");
    lofx_scene_set(s.scene, "water.width", "16");
    lofx_scene_set(s.scene, "water.length", "16");
    lofx_scene_set(s.scene, "water.murk", "#1078a070");
    lofx_scene_set(s.scene, "water.foam", "0.8");
    lofx_scene_remake(s.scene, "water.resolution", "256"); /* this one sizes its memory */
    lofx_water *water = lofx_scene_get_object(s.scene, "water", lofx_water_kind());

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 0.7f)) {
                const lofx_vec3 drop = {2 * sinf(5 * s.time), 0.4f, 1 + 1.5f * cosf(3 * s.time)};
                lofx_water_drop(water, drop, 0.3f, 0.15f);
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
