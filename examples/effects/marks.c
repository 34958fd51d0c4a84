/* Decals: this throws paint that clings to the steps. See docs/marks.md. */
#include "props.h"
#include "stage.h"

int main(int argc, char **argv) {
    stage s = stage_open(argc, argv, 3);
    s.look = (lofx_look_at){.eye = {2.5f, 4, 2.5f}, .target = {0, 0.2f, -2.2f}, .fov = 38};
    lofx_scene_set_level(s.scene, &(lofx_level_desc){.mesh = yard_mesh()});
    lofx_scene_add(s.scene, "marks", lofx_marks_kind(), NULL);
    lofx_scene_set(s.scene, "marks.blend", "paint");
    lofx_scene_set(s.scene, "marks.color", "#ffffff");
    lofx_scene_set(s.scene, "marks.size", "[1.2, 1.8]");
    lofx_scene_set(s.scene, "marks.shape", "2"); /* LOFX_MARK_SPLAT */

    while (stage_is_open(&s)) {
        while (stage_tick(&s)) {
            if (stage_every(&s, 0.25f)) {
                const lofx_vec3 above = {2 * sinf(7 * s.time), 2, -2 + 1.8f * cosf(11 * s.time)};
                const lofx_ray down = {above, {above.x, -1, above.z}};
                lofx_ray_hit hit;
                lofx_level_cast(lofx_scene_get_level(s.scene), &down, &hit, 1);

                lofx_play_desc splat = lofx_play_defaults();
                splat.position = (lofx_vec3){above.x, 2 - 3 * hit.fraction, above.z};
                splat.tint = (lofx_color){0.9f, 0.5f + 0.4f * sinf(5 * s.time), 0.2f, 1};
                lofx_scene_play_with(s.scene, "marks", &splat);
            }
            lofx_scene_update(s.scene, STEP);
        }
        stage_draw(&s);
        lofx_gl_draw_scene(s.gl, s.scene, &s.camera, LOFX_STAGE_ALL);
    }
    return stage_close(&s);
}
