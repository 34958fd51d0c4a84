#include "scene/flat.h"

#include "draw/list.h"
#include "draw/view.h"

static const float meters_deep = 1000; /* each way from z = 0 */

static bool faces_xy_plane(const lofx_camera *camera) {
    const float *view = camera->view;
    return camera->projection[11] == 0 && view[2] == 0 && view[6] == 0 && view[8] == 0 &&
           view[9] == 0;
}

/* A shear, as in the usual three-quarter view: what rises moves up the picture. */
static void slant(lofx_camera *camera, float per_z) {
    lofx_view seen;
    if (lofx_view_from_camera(&seen, camera)) {
        float *view = camera->view;
        view[8] = per_z * (view[0] * seen.up.x + view[4] * seen.up.y);
        view[9] = per_z * (view[1] * seen.up.x + view[5] * seen.up.y);
    }
}

bool lofx_flatten_camera(const lofx_environment *environment, lofx_camera *camera) {
    const lofx_flat_world *flat = &environment->flat;
    if (flat->view == LOFX_FLAT_NONE || !faces_xy_plane(camera)) {
        return false;
    }
    /* The eye is above, or on the side from which x runs to the right. */
    const bool is_top = flat->view == LOFX_FLAT_TOP;
    const float ahead = (is_top ? environment->up.z : environment->up.y) > 0 ? -1 : 1;
    float *projection = camera->projection;
    projection[2] = projection[6] = projection[8] = projection[9] = projection[14] = 0;
    projection[10] = ahead * projection[15] / (meters_deep * flat->pixels_per_meter);
    camera->view[10] = 1;
    camera->view[14] = 0;
    camera->reversed_depth = false;
    camera->clip_depth = LOFX_CLIP_DEPTH_MINUS_ONE_TO_ONE;
    camera->fog.mode = LOFX_FOG_NONE;
    if (is_top) {
        slant(camera, -ahead * flat->slant);
    }
    return true;
}

void lofx_flatten_commands(lofx_draw_list *list, int first) {
    for (int i = first; i < list->command_count; i++) {
        lofx_draw_state *state = &list->commands[i].state;
        if (state->depth == LOFX_DEPTH_TEST) {
            state->depth = LOFX_DEPTH_OFF;
            state->depth_bias = 0;
        }
    }
}
