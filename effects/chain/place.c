#include "chain/effect.h"
#include "draw/clip.h"
#include "draw/view.h"

bool lofx_chain_place(const lofx_camera *camera, lofx_anchor anchor, lofx_vec3 position,
                      lofx_vec2 *at, float *scale) {
    const float aspect = camera_aspect(camera);
    if (anchor == LOFX_ANCHOR_SCREEN) {
        *at = (lofx_vec2){(position.x - 0.5f) * aspect, position.y - 0.5f};
        *scale = 1;
        return true;
    }
    lofx_view view;
    if (!lofx_view_from_camera(&view, camera)) {
        return false;
    }
    const clip_point clip = to_clip(view.transform, position);
    const float span = view.span_at_eye + view.span_per_depth * view_depth(&view, position);
    if (clip.w < 1e-6f || span < 1e-6f) {
        return false;
    }
    *at = (lofx_vec2){clip.x / clip.w * aspect / 2, (view.flipped ? clip.y : -clip.y) / clip.w / 2};
    *scale = 1 / span;
    return true;
}
