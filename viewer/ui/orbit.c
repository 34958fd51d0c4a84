#include "ui/orbit.h"

#include "maths.h"

static vec3s hinted_offset(const lofx_preview *hint) {
    return glms_vec3_sub(from_lofx(hint->eye), from_lofx(hint->target));
}

static float pitch_of(vec3s offset) { return atan2f(offset.y, hypotf(offset.x, offset.z)); }

static void slide(orbit *view, const demo *shown, float right, float down) {
    const lofx_preview seen = orbit_preview(view, shown);
    const lofx_camera square = demo_camera(shown, &seen, 1, 1);
    view->pan.x -= 2 * right / square.projection[0];
    view->pan.y += 2 * down / square.projection[5];
}

void orbit_drag(orbit *view, const demo *shown, float right, float down) {
    if (demo_is_flat(shown)) {
        slide(view, shown, right, down);
        return;
    }
    const float steepest = 1.5f; /* short of the pole, where the view would flip */
    const float hinted = pitch_of(hinted_offset(&shown->hint));
    view->yaw -= right * GLM_PIf;
    view->pitch = glm_clamp(hinted + view->pitch + down * GLM_PIf, -steepest, steepest) - hinted;
}

void orbit_zoom(orbit *view, const demo *shown, float notches, float right, float down) {
    const float zoom = view->zoom + 0.12f * notches;
    if (!demo_is_flat(shown)) {
        view->zoom = glm_clamp(zoom, -2.5f, 3);
    } else if (notches != 0) {
        slide(view, shown, -right, -down);
        view->zoom = glm_clamp(zoom, -7, 5); /* a preview that was meant for metres is tiny here */
        slide(view, shown, right, down);
    }
}

static vec3s turned(const orbit *view, vec3s offset) {
    const float yaw = atan2f(offset.x, offset.z) + view->yaw;
    const float pitch = pitch_of(offset) + view->pitch;
    const vec3s away = xyz(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch));
    return glms_vec3_scale(away, glms_vec3_norm(offset));
}

lofx_preview orbit_preview(const orbit *view, const demo *shown) {
    lofx_preview seen = shown->hint;
    vec3s offset = hinted_offset(&seen);
    if (demo_is_flat(shown)) {
        seen.target = to_lofx(glms_vec3_add(from_lofx(seen.target), from_lofx(view->pan)));
    } else {
        offset = turned(view, offset);
    }
    seen.eye = to_lofx(glms_vec3_muladds(offset, expf(-view->zoom), from_lofx(seen.target)));
    return seen;
}
