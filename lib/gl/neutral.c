/* The state that lofx has no use for, but that would change its picture if the game left it on.
   Each setting is named only to a driver that has it: any other would raise an error. */
#include "core/vector.h"
#include "gl/renderer.h"

typedef struct neutral_setting {
    lofx_gl_kind kind;
    GLenum name;
    bool exists;
} neutral_setting;

static void set_defaults(lofx_gl *gl, const neutral_setting *settings, int count, int unit) {
    for (int i = 0; i < count; i++) {
        if (settings[i].exists) {
            lofx_gl_set_default(&gl->cache,
                                (lofx_gl_key){settings[i].kind, settings[i].name, unit});
        }
    }
}

static bool is_compatibility(const lofx_gl_driver *driver) {
    return driver->fixed_function && !driver->es;
}

static int fixed_units(const lofx_gl *gl) {
    return i_min(gl->driver.fixed_texture_units, LOFX_GL_MOST_UNITS);
}

static void neutral_texture_units(lofx_gl *gl) {
    const lofx_gl_api *api = &gl->driver.api;
    const bool desktop = !gl->driver.es;
    for (int unit = fixed_units(gl) - 1; unit >= 0; unit--) {
        const bool first = unit == 0;
        const neutral_setting settings[] = {
            {LOFX_GL_SWITCH, GL_TEXTURE_1D, desktop},
            {LOFX_GL_SWITCH, GL_TEXTURE_2D, !first},
            {LOFX_GL_SWITCH, GL_TEXTURE_3D, api->desktop >= 12 || api->EXT_texture3D},
            {LOFX_GL_SWITCH, GL_TEXTURE_RECTANGLE, api->ARB_texture_rectangle},
            {LOFX_GL_SWITCH, GL_TEXTURE_CUBE_MAP,
             api->desktop >= 13 || api->ARB_texture_cube_map || api->OES_texture_cube_map},
            {LOFX_GL_SWITCH, GL_TEXTURE_GEN_S, first && desktop},
            {LOFX_GL_SWITCH, GL_TEXTURE_GEN_T, first && desktop},
            {LOFX_GL_SWITCH, GL_TEXTURE_GEN_Q, first && desktop},
            {LOFX_GL_SWITCH, GL_TEXTURE_GEN_STR_OES, first && api->OES_texture_cube_map},
            {LOFX_GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, first},
            {LOFX_GL_FLOATS, GL_TEXTURE_MATRIX, first},
        };
        set_defaults(gl, settings, LOFX_COUNT(settings), unit);
    }
}

static void neutral_fixed_function(lofx_gl *gl) {
    const lofx_gl_api *api = &gl->driver.api;
    const neutral_setting settings[] = {
        {LOFX_GL_INTEGERS, GL_CURRENT_PROGRAM, gl->driver.shaders},
        {LOFX_GL_INTEGERS, GL_PROGRAM_PIPELINE_BINDING, api->BindProgramPipeline != NULL},
        {LOFX_GL_SWITCH, GL_VERTEX_PROGRAM_ARB, api->ARB_vertex_program},
        {LOFX_GL_SWITCH, GL_FRAGMENT_PROGRAM_ARB, api->ARB_fragment_program},
        {LOFX_GL_SWITCH, GL_COLOR_SUM, api->desktop >= 14},
        {LOFX_GL_SWITCH, GL_FOG, true},
        {LOFX_GL_SWITCH, GL_LIGHTING, true},
        {LOFX_GL_SWITCH, GL_COLOR_MATERIAL, true}, /* or vertex colours would reach the material */
        {LOFX_GL_INTEGERS, GL_SHADE_MODEL, true},
        {LOFX_GL_FLOATS, GL_MODELVIEW_MATRIX, true},
    };
    /* Drawing from a colour array leaves the current colour undefined. */
    lofx_gl_spoil(&gl->cache, gl_key(LOFX_GL_FLOATS, GL_CURRENT_COLOR));
    set_defaults(gl, settings, LOFX_COUNT(settings), LOFX_GL_NO_UNIT);
    neutral_texture_units(gl);
}

/* What came after GL 1.3. */
static void neutral_later_versions(lofx_gl *gl) {
    const lofx_gl_driver *driver = &gl->driver;
    const lofx_gl_api *api = &driver->api;
    const neutral_setting settings[] = {
        {LOFX_GL_SWITCH, GL_RASTERIZER_DISCARD, api->desktop >= 30 || api->es >= 30},
        {LOFX_GL_SWITCH, GL_PRIMITIVE_RESTART, api->desktop >= 31},
        {LOFX_GL_SWITCH, GL_PRIMITIVE_RESTART_FIXED_INDEX,
         api->desktop >= 43 || api->ARB_ES3_compatibility || (api->es >= 30 && !driver->webgl)},
        {LOFX_GL_SWITCH, GL_DEPTH_CLAMP,
         api->desktop >= 32 || api->ARB_depth_clamp || api->EXT_depth_clamp},
        {LOFX_GL_SWITCH, GL_SAMPLE_MASK,
         api->desktop >= 32 || api->es >= 31 || api->ARB_texture_multisample},
        {LOFX_GL_SWITCH, GL_SAMPLE_SHADING,
         api->desktop >= 40 || api->es >= 32 || api->ARB_sample_shading || api->OES_sample_shading},
        {LOFX_GL_INTEGERS, GL_CLAMP_FRAGMENT_COLOR, is_compatibility(driver) && api->ClampColor},
    };
    set_defaults(gl, settings, LOFX_COUNT(settings), LOFX_GL_NO_UNIT);
    if (driver->srgb_switch) {
        gl_switch(&gl->cache, GL_FRAMEBUFFER_SRGB, false);
    }
}

void lofx_gl_neutral_drawing(lofx_gl *gl) {
    const lofx_gl_driver *driver = &gl->driver;
    const lofx_gl_api *api = &driver->api;
    const bool multisample = driver->es || api->desktop >= 13;
    const neutral_setting settings[] = {
        {LOFX_GL_SWITCH, GL_ALPHA_TEST, driver->fixed_function},
        {LOFX_GL_SWITCH, GL_COLOR_LOGIC_OP, api->es < 20},
        {LOFX_GL_SWITCH, GL_SAMPLE_ALPHA_TO_COVERAGE, multisample},
        {LOFX_GL_SWITCH, GL_SAMPLE_ALPHA_TO_ONE, multisample && api->es < 20},
        {LOFX_GL_SWITCH, GL_SAMPLE_COVERAGE, multisample},
        {LOFX_GL_SWITCH, GL_POLYGON_SMOOTH, !driver->es},
        {LOFX_GL_SWITCH, GL_POLYGON_STIPPLE, is_compatibility(driver)},
        {LOFX_GL_INTEGERS, GL_POLYGON_MODE, !driver->es},
        {LOFX_GL_INTEGERS, GL_FRONT_FACE, true},
        {LOFX_GL_INTEGERS, GL_BLEND_EQUATION, api->BlendEquation != NULL},
    };
    set_defaults(gl, settings, LOFX_COUNT(settings), LOFX_GL_NO_UNIT);
    neutral_later_versions(gl);
    gl_switch(&gl->cache, GL_DITHER, false);
    for (int i = 0; i < i_min(driver->clip_planes, LOFX_GL_MOST_CLIP_PLANES); i++) {
        gl_switch(&gl->cache, GL_CLIP_PLANE0 + (GLenum)i, false);
    }
    if (!gl_uses_programs(gl)) {
        neutral_fixed_function(gl);
    }
}

/* An array left enabled would be read past its end. */
void lofx_gl_neutral_arrays(lofx_gl *gl) {
    const lofx_gl_driver *driver = &gl->driver;
    if (gl->objects.vertex_array) {
        gl_integer(&gl->cache, GL_VERTEX_ARRAY_BINDING, gl->objects.vertex_array);
        gl->cache.own_vertex_array = true;
        return;
    }
    if (driver->vertex_arrays) {
        gl_integer(&gl->cache, GL_VERTEX_ARRAY_BINDING, 0); /* the one that takes pointers */
    }
    if (gl_uses_programs(gl)) {
        return;
    }
    const neutral_setting settings[] = {
        {LOFX_GL_CLIENT_SWITCH, GL_NORMAL_ARRAY, true},
        {LOFX_GL_CLIENT_SWITCH, GL_INDEX_ARRAY, !driver->es},
        {LOFX_GL_CLIENT_SWITCH, GL_EDGE_FLAG_ARRAY, !driver->es},
        {LOFX_GL_CLIENT_SWITCH, GL_SECONDARY_COLOR_ARRAY, driver->api.desktop >= 14},
        {LOFX_GL_CLIENT_SWITCH, GL_FOG_COORD_ARRAY, driver->api.desktop >= 14},
    };
    set_defaults(gl, settings, LOFX_COUNT(settings), LOFX_GL_NO_UNIT);
    for (int unit = fixed_units(gl) - 1; unit > 0; unit--) {
        lofx_gl_set_default(&gl->cache,
                            (lofx_gl_key){LOFX_GL_CLIENT_SWITCH, GL_TEXTURE_COORD_ARRAY, unit});
    }
    if (driver->shaders) { /* attribute 0 would stand in for the positions */
        lofx_gl_set_default(&gl->cache,
                            (lofx_gl_key){LOFX_GL_ATTRIBUTE, GL_VERTEX_ATTRIB_ARRAY_ENABLED, 0});
    }
}

/* These act on copies from the picture, as well as on uploads. */
void lofx_gl_neutral_transfer(lofx_gl *gl) {
    static const GLenum names[] = {GL_RED_SCALE,   GL_GREEN_SCALE, GL_BLUE_SCALE,
                                   GL_ALPHA_SCALE, GL_RED_BIAS,    GL_GREEN_BIAS,
                                   GL_BLUE_BIAS,   GL_ALPHA_BIAS,  GL_MAP_COLOR};
    for (int i = 0; is_compatibility(&gl->driver) && i < LOFX_COUNT(names); i++) {
        lofx_gl_set_default(&gl->cache, gl_key(LOFX_GL_FLOATS, names[i]));
    }
}

void lofx_gl_neutral_unpacking(lofx_gl *gl) {
    const lofx_gl_api *api = &gl->driver.api;
    const bool subimage = !gl->driver.es || api->es >= 30 || api->EXT_unpack_subimage;
    const neutral_setting settings[] = {
        {LOFX_GL_INTEGERS, GL_UNPACK_ALIGNMENT, true},
        {LOFX_GL_INTEGERS, GL_UNPACK_ROW_LENGTH, subimage},
        {LOFX_GL_INTEGERS, GL_UNPACK_SKIP_ROWS, subimage},
        {LOFX_GL_INTEGERS, GL_UNPACK_SKIP_PIXELS, subimage},
        {LOFX_GL_INTEGERS, GL_PIXEL_UNPACK_BUFFER_BINDING,
         api->desktop >= 21 || api->es >= 30 || api->ARB_pixel_buffer_object ||
             api->NV_pixel_buffer_object},
    };
    set_defaults(gl, settings, LOFX_COUNT(settings), LOFX_GL_NO_UNIT);
    lofx_gl_neutral_transfer(gl);
}
