/* Where GL keeps a setting for each draw buffer or viewport, glGet reads the first one's, but the
   plain setter writes them all. So these are written by index, and the others are never touched. */
#include "gl/setting.h"

#include <math.h>

/* With viewport arrays, a viewport is floats. What whole pixels leave over follows them. */
static void read_viewport(const lofx_gl_api *api, lofx_gl_value *value) {
    GLfloat box[4] = {0};
    api->GetFloatv(GL_VIEWPORT, box);
    for (int i = 0; i < 4; i++) {
        value->i[i] = (GLint)lroundf(box[i]);
        value->f[4 + i] = box[i] - (float)value->i[i];
    }
}

static void read_each(const lofx_gl_api *api, const GLenum *names, int count, GLint *values) {
    for (int i = 0; i < count; i++) {
        api->GetIntegerv(names[i], &values[i]);
    }
}

static void read_integers(const lofx_gl_api *api, GLenum name, GLint values[4]) {
    static const GLenum factors[] = {GL_BLEND_SRC, GL_BLEND_DST};
    static const GLenum separate_factors[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB,
                                              GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA};
    static const GLenum equations[] = {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    static const GLenum clip_control[] = {GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE};
    static const GLenum stencil_masks[] = {GL_STENCIL_WRITEMASK, GL_STENCIL_BACK_WRITEMASK};
    switch (name) {
    case GL_STENCIL_WRITEMASK:
        read_each(api, stencil_masks, api->StencilMaskSeparate ? 2 : 1, values);
        break;
    case GL_CLIP_ORIGIN: read_each(api, clip_control, 2, values); break;
    case GL_BLEND_SRC: read_each(api, factors, 2, values); break;
    case GL_BLEND_SRC_RGB: read_each(api, separate_factors, 4, values); break;
    case GL_BLEND_EQUATION:
        read_each(api, equations, api->BlendEquationSeparate ? 2 : 1, values);
        break;
    default: api->GetIntegerv(name, values);
    }
}

static void read_floats(const lofx_gl_api *api, GLenum name, GLfloat values[16]) {
    if (name == GL_TEXTURE_LOD_BIAS || name == GL_TEXTURE_ENV_COLOR) {
        api->GetTexEnvfv(name == GL_TEXTURE_ENV_COLOR ? GL_TEXTURE_ENV : GL_TEXTURE_FILTER_CONTROL,
                         name, values);
        return;
    }
    api->GetFloatv(name, values);
    if (name == GL_POLYGON_OFFSET_FACTOR) {
        api->GetFloatv(GL_POLYGON_OFFSET_UNITS, &values[1]);
        if (api->PolygonOffsetClamp) {
            api->GetFloatv(GL_POLYGON_OFFSET_CLAMP, &values[2]);
        }
    }
}

static void read_client_array(const lofx_gl_api *api, GLenum name, lofx_gl_array *array) {
    static const GLenum queries[][5] = {
        {GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE, GL_VERTEX_ARRAY_STRIDE,
         GL_VERTEX_ARRAY_BUFFER_BINDING, GL_VERTEX_ARRAY_POINTER},
        {GL_COLOR_ARRAY_SIZE, GL_COLOR_ARRAY_TYPE, GL_COLOR_ARRAY_STRIDE,
         GL_COLOR_ARRAY_BUFFER_BINDING, GL_COLOR_ARRAY_POINTER},
        {GL_TEXTURE_COORD_ARRAY_SIZE, GL_TEXTURE_COORD_ARRAY_TYPE, GL_TEXTURE_COORD_ARRAY_STRIDE,
         GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING, GL_TEXTURE_COORD_ARRAY_POINTER}};
    const GLenum *query = queries[(name == GL_COLOR_ARRAY) + 2 * (name == GL_TEXTURE_COORD_ARRAY)];
    GLint values[4] = {0};
    void *pointer = NULL;
    read_each(api, query, api->BindBuffer ? 4 : 3, values);
    api->GetPointerv(query[4], &pointer);
    array->size = values[0];
    array->type = values[1];
    array->stride = values[2];
    array->buffer = values[3];
    array->address = (uintptr_t)pointer;
}

static void read_attribute(const lofx_gl_api *api, lofx_gl_key key, lofx_gl_value *value) {
    const GLuint index = (GLuint)key.index;
    if (key.name != GL_VERTEX_ATTRIB_ARRAY_POINTER) {
        api->GetVertexAttribiv(index, key.name, value->i);
        return;
    }
    lofx_gl_array *array = &value->array;
    void *pointer = NULL;
    api->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_SIZE, &array->size);
    api->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_TYPE, &array->type);
    api->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, &array->normalized);
    api->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_STRIDE, &array->stride);
    api->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &array->buffer);
    api->GetVertexAttribPointerv(index, key.name, &pointer);
    array->address = (uintptr_t)pointer;
}

lofx_gl_value lofx_gl_setting_read(const lofx_gl_driver *driver, lofx_gl_key key) {
    const lofx_gl_api *api = &driver->api;
    lofx_gl_value value = {{0}};
    if (key.name == GL_VIEWPORT && api->ViewportIndexedf) {
        read_viewport(api, &value);
        return value;
    }
    switch (key.kind) {
    case LOFX_GL_SWITCH:
    case LOFX_GL_CLIENT_SWITCH: value.i[0] = api->IsEnabled(key.name); break;
    case LOFX_GL_CLIENT_ARRAY: read_client_array(api, key.name, &value.array); break;
    case LOFX_GL_ATTRIBUTE: read_attribute(api, key, &value); break;
    case LOFX_GL_TEXTURE_ENV: api->GetTexEnviv(GL_TEXTURE_ENV, key.name, value.i); break;
    case LOFX_GL_INTEGERS: read_integers(api, key.name, value.i); break;
    case LOFX_GL_FLOATS: read_floats(api, key.name, value.f); break;
    }
    return value;
}

static void write_polygon_mode(const lofx_gl_driver *driver, GLenum front, GLenum back) {
    driver->api.PolygonMode(GL_FRONT_AND_BACK, front);
    if (driver->fixed_function && back != front) {
        driver->api.PolygonMode(GL_BACK, back);
    }
}

static void write_stencil_masks(const lofx_gl_api *api, GLuint front, GLuint back) {
    api->StencilMask(front);
    if (api->StencilMaskSeparate && back != front) {
        api->StencilMaskSeparate(GL_BACK, back);
    }
}

static void write_switch(const lofx_gl_api *api, GLenum name, bool on) {
    if (api->Enablei && (name == GL_BLEND || (name == GL_SCISSOR_TEST && api->ScissorIndexed))) {
        (on ? api->Enablei : api->Disablei)(name, 0);
    } else {
        (on ? api->Enable : api->Disable)(name);
    }
}

/* An advanced equation, such as GL_SCREEN, can only be set for colour and alpha together. */
static void write_blend_equation(const lofx_gl_api *api, GLenum color, GLenum alpha) {
    const bool separate = api->BlendEquationSeparate && color != alpha;
    if (api->BlendEquationi) {
        separate ? api->BlendEquationSeparatei(0, color, alpha) : api->BlendEquationi(0, color);
    } else {
        separate ? api->BlendEquationSeparate(color, alpha) : api->BlendEquation(color);
    }
}

/* False if the setting is not indexed on this driver. */
static bool write_first(const lofx_gl_api *api, GLenum name, const lofx_gl_value *value) {
    const GLint *i = value->i;
    const uint32_t *u = value->words;
    const GLfloat *rest = value->f + 4;
    if (name == GL_BLEND_SRC_RGB && api->BlendFuncSeparatei) {
        api->BlendFuncSeparatei(0, u[0], u[1], u[2], u[3]);
    } else if (name == GL_COLOR_WRITEMASK && api->ColorMaski) {
        api->ColorMaski(0, u[0] != 0, u[1] != 0, u[2] != 0, u[3] != 0);
    } else if (name == GL_SCISSOR_BOX && api->ScissorIndexed) {
        api->ScissorIndexed(0, i[0], i[1], i[2], i[3]);
    } else if (name == GL_VIEWPORT && api->ViewportIndexedf) {
        api->ViewportIndexedf(0, (float)i[0] + rest[0], (float)i[1] + rest[1],
                              (float)i[2] + rest[2], (float)i[3] + rest[3]);
    } else {
        return false;
    }
    return true;
}

static void write_integers(const lofx_gl_driver *driver, lofx_gl_key key,
                           const lofx_gl_value *value) {
    const lofx_gl_api *api = &driver->api;
    const GLint *i = value->i;
    const uint32_t *u = value->words;
    if (write_first(api, key.name, value)) {
        return;
    }
    switch (key.name) {
    case GL_ACTIVE_TEXTURE: api->ActiveTexture(u[0]); break;
    case GL_ARRAY_BUFFER_BINDING: api->BindBuffer(GL_ARRAY_BUFFER, u[0]); break;
    case GL_BLEND_EQUATION: write_blend_equation(api, u[0], u[1]); break;
    case GL_BLEND_SRC: api->BlendFunc(u[0], u[1]); break;
    case GL_BLEND_SRC_RGB: api->BlendFuncSeparate(u[0], u[1], u[2], u[3]); break;
    case GL_CLAMP_FRAGMENT_COLOR: api->ClampColor(key.name, u[0]); break;
    case GL_CLIENT_ACTIVE_TEXTURE: api->ClientActiveTexture(u[0]); break;
    case GL_CLIP_ORIGIN: api->ClipControl(u[0], u[1]); break;
    case GL_COLOR_WRITEMASK: api->ColorMask(u[0] != 0, u[1] != 0, u[2] != 0, u[3] != 0); break;
    case GL_CULL_FACE_MODE: api->CullFace(u[0]); break;
    case GL_CURRENT_PROGRAM: api->UseProgram(u[0]); break;
    case GL_DEPTH_FUNC: api->DepthFunc(u[0]); break;
    case GL_DEPTH_WRITEMASK: api->DepthMask(u[0] != 0); break;
    case GL_DRAW_FRAMEBUFFER_BINDING:
        api->BindFramebuffer(driver->blit ? GL_DRAW_FRAMEBUFFER : GL_FRAMEBUFFER, u[0]);
        break;
    case GL_ELEMENT_ARRAY_BUFFER_BINDING: api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, u[0]); break;
    case GL_FRONT_FACE: api->FrontFace(u[0]); break;
    case GL_MATRIX_MODE: api->MatrixMode(u[0]); break;
    case GL_PIXEL_PACK_BUFFER_BINDING: api->BindBuffer(GL_PIXEL_PACK_BUFFER, u[0]); break;
    case GL_PIXEL_UNPACK_BUFFER_BINDING: api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, u[0]); break;
    case GL_POLYGON_MODE: write_polygon_mode(driver, u[0], u[1]); break;
    case GL_PROGRAM_PIPELINE_BINDING: api->BindProgramPipeline(u[0]); break;
    case GL_READ_FRAMEBUFFER_BINDING: api->BindFramebuffer(GL_READ_FRAMEBUFFER, u[0]); break;
    case GL_RENDERBUFFER_BINDING: api->BindRenderbuffer(GL_RENDERBUFFER, u[0]); break;
    case GL_SAMPLER_BINDING: api->BindSampler((GLuint)key.index, u[0]); break;
    case GL_SCISSOR_BOX: api->Scissor(i[0], i[1], i[2], i[3]); break;
    case GL_SHADE_MODEL: api->ShadeModel(u[0]); break;
    case GL_STENCIL_WRITEMASK: write_stencil_masks(api, u[0], u[1]); break;
    case GL_TEXTURE_BINDING_2D: api->BindTexture(GL_TEXTURE_2D, u[0]); break;
    case GL_VERTEX_ARRAY_BINDING: api->BindVertexArray(u[0]); break;
    case GL_VIEWPORT: api->Viewport(i[0], i[1], i[2], i[3]); break;
    default: api->PixelStorei(key.name, i[0]);
    }
}

static void write_floats(const lofx_gl_driver *driver, GLenum name, const GLfloat *f) {
    const lofx_gl_api *api = &driver->api;
    switch (name) {
    case GL_COLOR_CLEAR_VALUE: api->ClearColor(f[0], f[1], f[2], f[3]); break;
    case GL_CURRENT_COLOR: api->Color4f(f[0], f[1], f[2], f[3]); break;
    case GL_DEPTH_CLEAR_VALUE: driver->es ? api->ClearDepthf(f[0]) : api->ClearDepth(f[0]); break;
    case GL_MODELVIEW_MATRIX:
    case GL_PROJECTION_MATRIX:
    case GL_TEXTURE_MATRIX: api->LoadMatrixf(f); break;
    case GL_POLYGON_OFFSET_FACTOR:
        f[2] != 0 ? api->PolygonOffsetClamp(f[0], f[1], f[2]) : api->PolygonOffset(f[0], f[1]);
        break;
    case GL_TEXTURE_ENV_COLOR: api->TexEnvfv(GL_TEXTURE_ENV, name, f); break;
    case GL_TEXTURE_LOD_BIAS: api->TexEnvf(GL_TEXTURE_FILTER_CONTROL, name, f[0]); break;
    default: api->PixelTransferf(name, f[0]);
    }
}

static void write_array(const lofx_gl_api *api, lofx_gl_key key, const lofx_gl_array *array) {
    const GLenum type = (GLenum)array->type;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset in a buffer as a pointer */
    const void *pointer = (const void *)array->address;
    switch (key.name) {
    case GL_VERTEX_ARRAY: api->VertexPointer(array->size, type, array->stride, pointer); break;
    case GL_COLOR_ARRAY: api->ColorPointer(array->size, type, array->stride, pointer); break;
    case GL_TEXTURE_COORD_ARRAY:
        api->TexCoordPointer(array->size, type, array->stride, pointer);
        break;
    default:
        api->VertexAttribPointer((GLuint)key.index, array->size, type, array->normalized != 0,
                                 array->stride, pointer);
    }
}

static void write_attribute(const lofx_gl_api *api, lofx_gl_key key, const lofx_gl_value *value) {
    const GLuint index = (GLuint)key.index;
    switch (key.name) {
    case GL_VERTEX_ATTRIB_ARRAY_ENABLED:
        (value->i[0] ? api->EnableVertexAttribArray : api->DisableVertexAttribArray)(index);
        break;
    case GL_VERTEX_ATTRIB_ARRAY_DIVISOR: api->VertexAttribDivisor(index, value->words[0]); break;
    default: write_array(api, key, &value->array);
    }
}

void lofx_gl_setting_write(const lofx_gl_driver *driver, lofx_gl_key key,
                           const lofx_gl_value *value) {
    const lofx_gl_api *api = &driver->api;
    switch (key.kind) {
    case LOFX_GL_SWITCH: write_switch(api, key.name, value->i[0] != 0); break;
    case LOFX_GL_CLIENT_SWITCH:
        (value->i[0] ? api->EnableClientState : api->DisableClientState)(key.name);
        break;
    case LOFX_GL_CLIENT_ARRAY: write_array(api, key, &value->array); break;
    case LOFX_GL_ATTRIBUTE: write_attribute(api, key, value); break;
    case LOFX_GL_TEXTURE_ENV: api->TexEnvi(GL_TEXTURE_ENV, key.name, value->i[0]); break;
    case LOFX_GL_INTEGERS: write_integers(driver, key, value); break;
    case LOFX_GL_FLOATS: write_floats(driver, key.name, value->f); break;
    }
}

static lofx_gl_value integers(GLint a, GLint b, GLint c, GLint d) {
    return (lofx_gl_value){{(uint32_t)a, (uint32_t)b, (uint32_t)c, (uint32_t)d}};
}

static GLint texture_env_default(GLenum name) {
    switch (name) {
    case GL_SRC0_RGB:
    case GL_SRC0_ALPHA: return GL_TEXTURE;
    case GL_SRC1_RGB: return GL_PREVIOUS;
    case GL_SRC2_RGB: return GL_CONSTANT;
    case GL_OPERAND0_RGB:
    case GL_OPERAND1_RGB: return GL_SRC_COLOR;
    case GL_OPERAND2_RGB:
    case GL_OPERAND0_ALPHA: return GL_SRC_ALPHA;
    case GL_RGB_SCALE:
    case GL_ALPHA_SCALE: return 1;
    default: return GL_MODULATE;
    }
}

lofx_gl_value lofx_gl_setting_default(lofx_gl_key key) {
    if (key.kind == LOFX_GL_TEXTURE_ENV) {
        return integers(texture_env_default(key.name), 0, 0, 0);
    }
    switch (key.name) {
    case GL_ACTIVE_TEXTURE:
    case GL_CLIENT_ACTIVE_TEXTURE: return integers(GL_TEXTURE0, 0, 0, 0);
    case GL_BLEND_EQUATION: return integers(GL_FUNC_ADD, GL_FUNC_ADD, 0, 0);
    case GL_BLEND_SRC_RGB: return integers(GL_ONE, GL_ZERO, GL_ONE, GL_ZERO);
    case GL_CLAMP_FRAGMENT_COLOR: return integers(GL_FIXED_ONLY, 0, 0, 0);
    case GL_COLOR_WRITEMASK: return integers(1, 1, 1, 1);
    case GL_CULL_FACE_MODE: return integers(GL_BACK, 0, 0, 0);
    case GL_DEPTH_FUNC: return integers(GL_LESS, 0, 0, 0);
    case GL_BLEND_SRC: /* GL_ONE and GL_ZERO */
    case GL_DEPTH_WRITEMASK:
    case GL_DITHER: return integers(1, 0, 0, 0);
    case GL_FRONT_FACE: return integers(GL_CCW, 0, 0, 0);
    case GL_MATRIX_MODE: return integers(GL_MODELVIEW, 0, 0, 0);
    case GL_POLYGON_MODE: return integers(GL_FILL, GL_FILL, 0, 0);
    case GL_SHADE_MODEL: return integers(GL_SMOOTH, 0, 0, 0);
    case GL_STENCIL_WRITEMASK: return integers(-1, -1, 0, 0);
    case GL_PACK_ALIGNMENT:
    case GL_UNPACK_ALIGNMENT: return integers(4, 0, 0, 0);
    case GL_CURRENT_COLOR: return (lofx_gl_value){.f = {1, 1, 1, 1}};
    case GL_DEPTH_RANGE: return (lofx_gl_value){.f = {0, 1}};
    case GL_DEPTH_CLEAR_VALUE:
    case GL_RED_SCALE:
    case GL_GREEN_SCALE:
    case GL_BLUE_SCALE:
    case GL_ALPHA_SCALE: return (lofx_gl_value){.f = {1}};
    case GL_MODELVIEW_MATRIX:
    case GL_PROJECTION_MATRIX:
    case GL_TEXTURE_MATRIX: return (lofx_gl_value){.f = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    default: return integers(0, 0, 0, 0);
    }
}
