#include "ui/orbit.h"

#include "maths.h"

static vec3s hinted_offset(const lofx_preview *hint) {
    return glms_vec3_sub(from_lofx(hint->eye), from_lofx(hint->target));
}

static float pitch_of(vec3s offset) { return atan2f(offset.y, hypotf(offset.x, offset.z)); }

void orbit_drag(orbit *view, const lofx_preview *hint, float right, float down) {
    const float steepest = 1.5f; /* short of the pole, where the view would flip */
    const float hinted = pitch_of(hinted_offset(hint));
    view->yaw -= right * GLM_PIf;
    view->pitch = glm_clamp(hinted + view->pitch + down * GLM_PIf, -steepest, steepest) - hinted;
}

void orbit_zoom(orbit *view, float notches) {
    view->zoom = glm_clamp(view->zoom + 0.12f * notches, -2.5f, 3);
}

lofx_vec3 orbit_eye(const orbit *view, const lofx_preview *hint) {
    const vec3s offset = hinted_offset(hint);
    const float yaw = atan2f(offset.x, offset.z) + view->yaw;
    const float pitch = pitch_of(offset) + view->pitch;
    const float distance = glms_vec3_norm(offset) * expf(-view->zoom);
    const vec3s away = xyz(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch));
    return to_lofx(glms_vec3_add(from_lofx(hint->target), glms_vec3_scale(away, distance)));
}
