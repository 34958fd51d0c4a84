/* Blob shadow: this keeps a soft shadow under something that jumps. See docs/blob-shadow.md. */
#include "props.h"
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 0.2f);
    lofx_scene_add(s.scene, "blob_shadow", lofx_blob_shadow_kind(), NULL);
    lofx_scene_set(s.scene, "blob_shadow.size", "1.6");
    lofx_vec3 feet = {0, 0, 0};
    const lofx_instance blob = lofx_scene_play(s.scene, "blob_shadow", feet);

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            feet = (lofx_vec3){2 * sinf(s.time), fabsf(sinf(4 * s.time)), 1};
            lofx_scene_move(s.scene, blob, feet);
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        draw_cube(feet, 0.7f, 0xd8352a);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
