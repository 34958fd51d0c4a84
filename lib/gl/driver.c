#include "gl/driver.h"

#include "core/context.h"

#include <stdio.h>
#include <string.h>

static bool has_fixed_function(const lofx_gl_api *api) {
    GLint bits = 0;
    if (api->desktop >= 32) {
        api->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &bits);
        return !(bits & GL_CONTEXT_CORE_PROFILE_BIT);
    }
    if (api->desktop >= 30) {
        api->GetIntegerv(GL_CONTEXT_FLAGS, &bits);
        return !(bits & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) &&
               (api->desktop < 31 || api->ARB_compatibility);
    }
    return api->es < 20;
}

static bool has_fragment_highp(const lofx_gl_api *api) {
    GLint range[2];
    GLint bits = api->desktop >= 20;
    if (api->es >= 20) {
        api->GetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_HIGH_FLOAT, range, &bits);
    }
    return bits > 0;
}

static lofx_gl_profile profile_of(const lofx_gl_driver *driver) {
    if (driver->es) {
        return driver->shaders ? LOFX_GL_GLES2 : LOFX_GL_GLES1;
    }
    if (driver->api.desktop >= 33) {
        return LOFX_GL_GL3;
    }
    return driver->shaders ? LOFX_GL_GL2 : LOFX_GL_GL1;
}

static void find_features(lofx_gl_driver *driver) {
    const lofx_gl_api *api = &driver->api;
    driver->es = api->es > 0;
    driver->fixed_function = has_fixed_function(api);
    driver->shaders = api->desktop >= 20 || api->es >= 20;
    driver->fragment_highp = has_fragment_highp(api);
    driver->instancing = driver->shaders && api->VertexAttribDivisor && api->DrawElementsInstanced;
    /* Mesa offers them on ES 1 too, but refuses the calls. */
    driver->vertex_arrays = api->BindVertexArray && (!driver->es || driver->shaders);
    driver->framebuffers = api->BindFramebuffer != NULL;
    driver->blit = driver->framebuffers && api->BlitFramebuffer;
    driver->full_framebuffers = api->desktop >= 30 || api->es >= 30 || api->ARB_framebuffer_object;
    driver->npot = api->desktop >= 30 || api->es >= 30 || api->ARB_texture_non_power_of_two ||
                   api->OES_texture_npot;
    driver->edge_clamp = driver->es || api->desktop >= 12 || api->SGIS_texture_edge_clamp;
    driver->srgb_switch = api->desktop >= 30 || api->ARB_framebuffer_sRGB ||
                          api->EXT_framebuffer_sRGB ||
                          (api->EXT_sRGB_write_control && api->EXT_texture_sRGB_decode);
    driver->webgl = strstr(driver->version, "WebGL") != NULL;
    driver->profile = profile_of(driver);
}

static void find_limits(lofx_gl_driver *driver) {
    const lofx_gl_api *api = &driver->api;
    api->GetIntegerv(GL_MAX_TEXTURE_SIZE, &driver->max_texture_size);
    driver->red_bits = 8; /* a core context cannot be asked this way */
    if (driver->fixed_function || driver->es) {
        api->GetIntegerv(GL_RED_BITS, &driver->red_bits);
    }
    driver->fixed_texture_units = 1;
    if (driver->fixed_function && api->ActiveTexture) {
        api->GetIntegerv(GL_MAX_TEXTURE_UNITS, &driver->fixed_texture_units);
    }
    if (api->es < 20 || api->EXT_clip_cull_distance) {
        api->GetIntegerv(GL_MAX_CLIP_PLANES, &driver->clip_planes);
    }
}

lofx_result lofx_gl_driver_load(lofx_context *ctx, const lofx_gl_desc *desc,
                                lofx_gl_driver *driver) {
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)desc->get_function("glGetString");
    const GLubyte *version = get_string ? get_string(GL_VERSION) : NULL;
    if (!version) {
        return lofx_fail(ctx, LOFX_ERROR_UNSUPPORTED,
                         "no GL context is current, or `get_function` cannot find glGetString");
    }
    *driver = (lofx_gl_driver){0};
    const GLubyte *renderer = get_string(GL_RENDERER);
    snprintf(driver->version, sizeof driver->version, "%s", (const char *)version);
    snprintf(driver->renderer, sizeof driver->renderer, "%s",
             renderer ? (const char *)renderer : "");
    if (!lofx_gl_api_load(&driver->api, desc, driver->version)) {
        return lofx_fail(ctx, LOFX_ERROR_UNSUPPORTED,
                         "lofx needs OpenGL 1.1 or OpenGL ES 1.1, and this is \"%s\"",
                         driver->version);
    }
    find_features(driver);
    find_limits(driver);
    return LOFX_OK;
}

static int generation(lofx_gl_profile profile) {
    static const int generations[] = {[LOFX_GL_AUTO] = 4, [LOFX_GL_GL1] = 1,   [LOFX_GL_GLES1] = 1,
                                      [LOFX_GL_GL2] = 2,  [LOFX_GL_GLES2] = 2, [LOFX_GL_GL3] = 3};
    return generations[profile];
}

static bool has_combiners(const lofx_gl_driver *driver) {
    const lofx_gl_api *api = &driver->api;
    return driver->fixed_texture_units >= 2 &&
           (driver->es || api->desktop >= 13 ||
            (api->ARB_texture_env_combine && api->ARB_texture_env_dot3));
}

lofx_gl_info lofx_gl_driver_choose(const lofx_gl_driver *driver, const lofx_gl_desc *desc) {
    const lofx_gl_profile profile =
        generation(desc->profile) <= generation(driver->profile) ? desc->profile : driver->profile;
    const bool modern = generation(profile) > 1;
    const bool shaders = modern && desc->path != LOFX_PATH_FALLBACK;
    const bool npot = modern && (driver->npot || driver->es); /* ES 2 has it without mipmaps */
    /* A padded target could not be given clean edges: GL cannot copy a texture to itself. */
    const bool framebuffers = npot && driver->framebuffers;
    const bool combine = !shaders && (!driver->fixed_function || has_combiners(driver));
    return (lofx_gl_info){
        .version = driver->version,
        .renderer = driver->renderer,
        .profile = profile,
        .path = shaders ? LOFX_PATH_SHADER : LOFX_PATH_FALLBACK,
        .instancing = shaders && driver->instancing,
        .vertex_buffers =
            driver->api.BindBuffer && (profile != LOFX_GL_GL1 || !driver->fixed_function),
        .framebuffers = framebuffers,
        .caps = {.shaders = shaders,
                 .premultiplied = true,
                 .depth = true,
                 .color_mask = true,
                 .npot = npot,
                 .max_texture_size = driver->max_texture_size,
                 .fragment_highp = shaders && driver->fragment_highp,
                 .capture = true,
                 .targets = true,
                 .scratch = !framebuffers,
                 .bottom_up = true,
                 .coarse_targets = !framebuffers && driver->red_bits < 8,
                 .alpha_targets = framebuffers,
                 .repeat = true,
                 .subtract = driver->api.BlendEquation != NULL,
                 .combine = combine,
                 .grey_capture = !combine && !driver->es && !driver->shaders},
    };
}
