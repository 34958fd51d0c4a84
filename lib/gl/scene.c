/* Apart from the renderer, so that a game without scenes does not link them. */
#include "scene/scene.h"
#include "gl/renderer.h"

#include <lofx/gl.h>

lofx_result lofx_gl_draw_scene(lofx_gl *gl, lofx_scene *scene, const lofx_camera *camera,
                               unsigned stages) {
    const lofx_draw_list *list = NULL;
    const lofx_result recorded =
        lofx_scene_record(scene, lofx_gl_get_info(gl)->caps, camera, stages, &list);
    const lofx_result rendered = list ? lofx_gl_render_stages(gl, list, stages) : LOFX_OK;
    return rendered != LOFX_OK ? rendered : recorded;
}

/* An idle effect can change the size of its neighbour's targets, so the present state comes last.
 */
lofx_result lofx_gl_preload_scene(lofx_gl *gl, lofx_scene *scene, const lofx_camera *camera) {
    lofx_result result = LOFX_OK;
    for (int round = 0; round < 2; round++) {
        const lofx_draw_list *list = NULL;
        const lofx_result recorded =
            lofx_scene_rehearse(scene, lofx_gl_get_info(gl)->caps, camera, round == 0, &list);
        const lofx_result loaded = list ? lofx_gl_preload_list(gl, list) : lofx_gl_preload(gl);
        result = loaded != LOFX_OK ? loaded : result;
        result = round == 1 && recorded != LOFX_OK ? recorded : result;
    }
    return result;
}

bool lofx_gl_next_reflection(lofx_gl *gl, lofx_scene *scene, const lofx_camera *camera,
                             lofx_camera *mirror) {
    if (gl->reflection.open) {
        lofx_gl_end_reflection(gl);
    } else {
        gl->next_reflector = 0;
    }
    const lofx_texture *surface =
        lofx_scene_next_reflection(scene, &gl->next_reflector, gl->info.caps, camera, mirror);
    return surface && lofx_gl_begin_reflection(gl, surface) == LOFX_OK;
}
