#include "chain/effect.h"
#include "draw/view.h"

bool lofx_chain_place(const lofx_camera *camera, lofx_anchor anchor, lofx_vec3 position,
                      lofx_point *at, float *scale) {
    const float aspect = camera_aspect(camera);
    if (anchor == LOFX_ANCHOR_SCREEN) {
        *at = (lofx_point){(position.x - 0.5f) * aspect, position.y - 0.5f};
        *scale = 1;
        return true;
    }
    lofx_view view;
    if (!lofx_view_from_camera(&view, camera)) {
        return false;
    }
    float clip[4];
    for (int i = 0; i < 4; i++) {
        const float *row = view.transform + i;
        clip[i] = row[0] * position.x + row[4] * position.y + row[8] * position.z + row[12];
    }
    const float depth = v3_dot(v3_sub(position, view.eye), view.forward);
    const float span = view.span_at_eye + view.span_per_depth * depth;
    if (clip[3] < 1e-6f || span < 1e-6f) {
        return false;
    }
    *at = (lofx_point){clip[0] / clip[3] * aspect / 2, -clip[1] / clip[3] / 2};
    *scale = 1 / span;
    return true;
}
