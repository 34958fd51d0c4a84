/* Cameras, to and from the matrices of fixed-function GL. */
#include "core/mistakes.h"
#include "gl/renderer.h"

static bool has_matrices(const lofx_gl *gl, const char *call) {
    if (!gl->driver.fixed_function) {
        lofx_mistake(gl->ctx, call, "this context has no fixed-function matrices");
    }
    return gl->driver.fixed_function;
}

static lofx_fog read_fog(const lofx_gl_api *api) {
    lofx_fog fog = {0};
    if (api->IsEnabled(GL_FOG)) {
        GLint mode = 0;
        float color[4] = {0};
        api->GetIntegerv(GL_FOG_MODE, &mode);
        api->GetFloatv(GL_FOG_COLOR, color);
        api->GetFloatv(GL_FOG_START, &fog.start);
        api->GetFloatv(GL_FOG_END, &fog.end);
        api->GetFloatv(GL_FOG_DENSITY, &fog.density);
        fog.mode = mode == GL_LINEAR ? LOFX_FOG_LINEAR : LOFX_FOG_EXPONENTIAL;
        fog.color = (lofx_color){color[0], color[1], color[2], 1};
    }
    return fog;
}

lofx_camera lofx_gl_get_camera(const lofx_gl *gl) {
    const lofx_gl_api *api = &gl->driver.api;
    GLint viewport[4] = {0};
    api->GetIntegerv(GL_VIEWPORT, viewport);
    lofx_camera camera = lofx_camera_defaults(viewport[2], viewport[3]);
    if (has_matrices(gl, __func__)) {
        api->GetFloatv(GL_MODELVIEW_MATRIX, camera.view);
        api->GetFloatv(GL_PROJECTION_MATRIX, camera.projection);
        camera.fog = read_fog(api);
    }
    return camera;
}

void lofx_gl_load_camera(const lofx_gl *gl, const lofx_camera *camera) {
    const lofx_gl_api *api = &gl->driver.api;
    if (has_matrices(gl, __func__)) {
        float projection[16];
        lofx_camera_projection(camera, projection);
        api->MatrixMode(GL_PROJECTION);
        api->LoadMatrixf(projection);
        api->MatrixMode(GL_MODELVIEW);
        api->LoadMatrixf(camera->view);
    }
}
