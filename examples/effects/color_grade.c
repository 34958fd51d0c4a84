/* Colour grade: this turns the picture sepia. See docs/post-effects.md. */
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.1f);
    lofx_scene_add(s.scene, "color_grade", lofx_color_grade_kind(), NULL);
    lofx_scene_set(s.scene, "color_grade.saturation", "0.35");
    lofx_scene_set(s.scene, "color_grade.contrast", "1.25");
    lofx_scene_set(s.scene, "color_grade.tint", "#ffd090");

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
