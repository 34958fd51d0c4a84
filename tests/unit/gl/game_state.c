/* This names state without asking which profile has it: the driver refuses what it lacks. */
#include "game_state.h"

#include "rig.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define TRY(function, ...) (rig.api.function ? (void)rig.api.function(__VA_ARGS__) : (void)0)

enum { UNITS = 4, ATTRIBUTES = 8, INDICES = 3 };

/* clang-format off */
static const GLenum switches[] = {
    GL_ALPHA_TEST, GL_BLEND, GL_CLIP_PLANE0, GL_CLIP_PLANE5, GL_COLOR_LOGIC_OP, GL_COLOR_MATERIAL,
    GL_COLOR_SUM, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_FOG, GL_FRAMEBUFFER_SRGB, GL_LIGHTING,
    GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH, GL_POLYGON_STIPPLE, GL_PRIMITIVE_RESTART,
    GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST,
    GL_STENCIL_TEST, GL_DEPTH_CLAMP, GL_PRIMITIVE_RESTART_FIXED_INDEX, GL_SAMPLE_MASK,
    GL_SAMPLE_SHADING};
static const GLenum unit_switches[] = {
    GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_GEN_S,
    GL_TEXTURE_GEN_T, GL_TEXTURE_GEN_Q, GL_TEXTURE_GEN_STR_OES};
static const GLenum values[] = {
    GL_ACTIVE_TEXTURE, GL_ALPHA_SCALE, GL_ARRAY_BUFFER_BINDING, GL_BLEND_DST, GL_BLEND_DST_ALPHA,
    GL_BLEND_DST_RGB, GL_BLEND_EQUATION_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_SRC,
    GL_BLEND_SRC_ALPHA, GL_BLEND_SRC_RGB, GL_CLIENT_ACTIVE_TEXTURE, GL_COLOR_ARRAY,
    GL_COLOR_ARRAY_BUFFER_BINDING, GL_COLOR_ARRAY_STRIDE, GL_COLOR_ARRAY_TYPE, GL_COLOR_CLEAR_VALUE,
    GL_COLOR_WRITEMASK, GL_CULL_FACE_MODE, GL_CURRENT_COLOR, GL_CURRENT_PROGRAM,
    GL_DEPTH_CLEAR_VALUE, GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK, GL_DRAW_FRAMEBUFFER_BINDING,
    GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_FRONT_FACE, GL_GREEN_BIAS, GL_MAP_COLOR, GL_MATRIX_MODE,
    GL_MODELVIEW_MATRIX, GL_NORMAL_ARRAY, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_POLYGON_MODE,
    GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_UNITS, GL_PROJECTION_MATRIX,
    GL_READ_FRAMEBUFFER_BINDING, GL_RED_SCALE, GL_RENDERBUFFER_BINDING, GL_SCISSOR_BOX,
    GL_SHADE_MODEL, GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_ROWS, GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_BINDING, GL_VERTEX_ARRAY_BUFFER_BINDING,
    GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_STRIDE, GL_VERTEX_ARRAY_TYPE, GL_VIEWPORT,
    GL_CLAMP_FRAGMENT_COLOR, GL_CLIP_DEPTH_MODE, GL_CLIP_ORIGIN, GL_POLYGON_OFFSET_CLAMP,
    GL_PROGRAM_PIPELINE_BINDING};
static const GLenum indexed_values[] = {
    GL_BLEND, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_SRC_RGB, GL_COLOR_WRITEMASK,
    GL_SCISSOR_BOX, GL_SCISSOR_TEST, GL_VIEWPORT};
static const GLenum unit_values[] = {
    GL_SAMPLER_BINDING, GL_TEXTURE_BINDING_2D, GL_TEXTURE_COORD_ARRAY,
    GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING, GL_TEXTURE_COORD_ARRAY_SIZE,
    GL_TEXTURE_COORD_ARRAY_STRIDE, GL_TEXTURE_MATRIX};
static const GLenum attribute_values[] = {
    GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, GL_VERTEX_ATTRIB_ARRAY_DIVISOR,
    GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, GL_VERTEX_ATTRIB_ARRAY_SIZE,
    GL_VERTEX_ATTRIB_ARRAY_STRIDE, GL_VERTEX_ATTRIB_ARRAY_TYPE};
/* clang-format on */

static const GLfloat skew[16] = {2, 1, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 0.3f, 0.2f, 0.1f, 1};
static const GLubyte zeros[256];

static void forget_errors(void) {
    while (rig.api.GetError() != GL_NO_ERROR) {
    }
}

static int unit_count(void) { return rig.api.ActiveTexture ? UNITS : 1; }

/* Each with a value that is neither GL's default nor lofx's. */
static const GLenum combiner_values[][2] = {
    {GL_COMBINE_RGB, GL_ADD},     {GL_SRC0_RGB, GL_CONSTANT}, {GL_OPERAND1_RGB, GL_SRC_ALPHA},
    {GL_SRC0_ALPHA, GL_CONSTANT}, {GL_RGB_SCALE, 2},          {GL_ALPHA_SCALE, 4}};

static void select_units(GLenum texture_unit, GLenum client_unit) {
    TRY(ActiveTexture, texture_unit);
    TRY(ClientActiveTexture, client_unit);
}

static void upset_unit(int unit) {
    GLuint names[2] = {0};
    select_units(GL_TEXTURE0 + unit, GL_TEXTURE0 + unit);
    TRY(GenTextures, 1, names);
    TRY(BindTexture, GL_TEXTURE_2D, names[0]);
    TRY(TexParameteri, GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    TRY(TexImage2D, GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, zeros);
    TRY(TexParameteri, GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    TRY(TexImage3D, GL_TEXTURE_3D, 0, GL_RGBA, 1, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, zeros);
    TRY(GenSamplers, 1, names + 1);
    TRY(BindSampler, unit, names[1]);
    TRY(TexEnvi, GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    for (int i = 0; i < COUNT(combiner_values); i++) {
        TRY(TexEnvi, GL_TEXTURE_ENV, combiner_values[i][0], (GLint)combiner_values[i][1]);
    }
    TRY(TexEnvf, GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, 9);
    TRY(MatrixMode, GL_TEXTURE);
    TRY(LoadMatrixf, skew);
    TRY(TexCoordPointer, 3, GL_SHORT, 12, zeros + 4);
    TRY(EnableClientState, GL_TEXTURE_COORD_ARRAY);
    for (int i = 0; i < COUNT(unit_switches); i++) {
        TRY(Enable, unit_switches[i]);
    }
}

static void bind_new_buffer(GLenum target) {
    GLuint buffer = 0;
    TRY(GenBuffers, 1, &buffer);
    TRY(BindBuffer, target, buffer);
    TRY(BufferData, target, sizeof zeros, zeros, GL_STATIC_DRAW);
}

static void upset_arrays(void) {
    TRY(VertexPointer, 2, GL_SHORT, 8, zeros);
    TRY(NormalPointer, GL_FLOAT, 0, NULL); /* a crash, if it is read */
    bind_new_buffer(GL_ARRAY_BUFFER);
    TRY(ColorPointer, 4, GL_FLOAT, 32, NULL);
    TRY(EnableClientState, GL_NORMAL_ARRAY);
    TRY(EnableClientState, GL_COLOR_ARRAY);
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        TRY(VertexAttribPointer, i, 1, GL_SHORT, GL_TRUE, 4 + 4 * i, NULL);
        TRY(VertexAttribDivisor, i, 3);
        if (i % 2 == 0) {
            TRY(EnableVertexAttribArray, i);
        }
    }
    bind_new_buffer(GL_ARRAY_BUFFER);
    bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER);
}

static void upset_program(void) {
    const char *source = rig.setup.profile == LOFX_GL_GL3
                             ? "#version 330\nvoid main() {}"
                             : "void main() { gl_FragColor = vec4(1.0); }";
    const char *vertex =
        rig.setup.profile == LOFX_GL_GL3 ? source : "void main() { gl_Position = vec4(1.0); }";
    const GLuint program = rig.api.CreateProgram();
    for (int fragment = 0; fragment < 2; fragment++) {
        const GLuint shader =
            rig.api.CreateShader(fragment ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        rig.api.ShaderSource(shader, 1, fragment ? &source : &vertex, NULL);
        rig.api.CompileShader(shader);
        rig.api.AttachShader(program, shader);
    }
    rig.api.LinkProgram(program);
    forget_errors();
    rig.api.UseProgram(program);
    cr_assert_eq(rig.api.GetError(), GL_NO_ERROR);
}

static void upset_drawing(void) {
    TRY(AlphaFunc, GL_NEVER, 0);
    TRY(BlendEquation, GL_FUNC_SUBTRACT);
    TRY(BlendEquationOES, GL_FUNC_SUBTRACT);
    TRY(BlendEquationSeparate, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT);
    TRY(BlendFunc, GL_ZERO, GL_SRC_COLOR);
    TRY(BlendFuncSeparate, GL_ZERO, GL_SRC_COLOR, GL_DST_ALPHA, GL_ONE);
    TRY(BlendFuncSeparateOES, GL_ZERO, GL_SRC_COLOR, GL_DST_ALPHA, GL_ONE);
    TRY(ClearColor, 0.1f, 0.2f, 0.3f, 0.4f);
    TRY(ClearDepth, 0.25);
    TRY(ClearDepthf, 0.25f);
    TRY(ClipPlane, GL_CLIP_PLANE0, (const GLdouble[]){0, 0, 0, -1});
    TRY(ClipPlanef, GL_CLIP_PLANE0, (const GLfloat[]){0, 0, 0, -1});
    TRY(Color4f, 0.5f, 0.25f, 0, 0.75f);
    TRY(ColorMask, 0, 1, 0, 0);
    TRY(CullFace, GL_FRONT_AND_BACK);
    TRY(DepthFunc, GL_NEVER);
    TRY(DepthMask, GL_FALSE);
    TRY(Fogf, GL_FOG_DENSITY, 100);
    TRY(FrontFace, GL_CW);
    TRY(LogicOp, GL_XOR);
    TRY(PolygonMode, GL_FRONT_AND_BACK, GL_LINE);
    TRY(PolygonMode, GL_BACK, GL_POINT);
    TRY(PolygonOffset, 9, 1e6f);
    TRY(PolygonStipple, zeros);
    TRY(Scissor, 1, 2, 3, 4);
    TRY(SecondaryColor3f, 1, 0, 1);
    TRY(ShadeModel, GL_FLAT);
    TRY(StencilFunc, GL_NEVER, 0, 0);
    TRY(MatrixMode, GL_MODELVIEW);
    TRY(LoadMatrixf, skew);
    TRY(MatrixMode, GL_PROJECTION);
    TRY(LoadMatrixf, skew);
    for (int i = 0; i < COUNT(switches); i++) {
        TRY(Enable, switches[i]);
    }
}

/* Its shader would stand in for fixed-function GL. */
static void upset_pipeline(void) {
    const char *source = "#version 130\nvoid main() { gl_FragColor = vec4(1.0); }";
    GLuint pipeline = 0;
    rig.api.GenProgramPipelines(1, &pipeline);
    rig.api.BindProgramPipeline(pipeline);
    rig.api.UseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT,
                             rig.api.CreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &source));
}

/* Each draw buffer and viewport differs from the first. */
static void upset_later_versions(void) {
    TRY(ClampColor, GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
    TRY(PolygonOffsetClamp, 9, 1e6f, 0.5f);
    TRY(SampleMaski, 0, 0);
    TRY(Disablei, GL_BLEND, 1);
    TRY(Disablei, GL_SCISSOR_TEST, 1);
    TRY(ColorMaski, 1, 1, 0, 1, 0);
    TRY(BlendFunci, 1, GL_DST_ALPHA, GL_SRC_ALPHA);
    TRY(BlendEquationi, 1, GL_MAX);
    TRY(BlendEquationi, 0, GL_SCREEN);
    TRY(ScissorIndexed, 1, 5, 6, 7, 8);
    TRY(ViewportIndexedf, 1, 1.5f, 2, 30, 40);
    if (rig.api.VERSION_4_5) {
        rig.api.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        upset_pipeline();
    }
}

void game_state_upset(void) {
    if (rig.setup.profile == LOFX_GL_GL3) {
        GLuint vertex_array = 0;
        rig.api.GenVertexArrays(1, &vertex_array);
        rig.api.BindVertexArray(vertex_array);
    }
    if (rig.api.VERSION_2_0 || rig.api.ES_VERSION_2_0) {
        upset_program();
    }
    for (int unit = 0; unit < unit_count(); unit++) {
        upset_unit(unit);
    }
    select_units(GL_TEXTURE3, GL_TEXTURE1);
    upset_arrays();
    upset_drawing();
    upset_later_versions();
    TRY(PixelStorei, GL_UNPACK_ALIGNMENT, 8);
    TRY(PixelStorei, GL_UNPACK_ROW_LENGTH, 5);
    TRY(PixelStorei, GL_UNPACK_SKIP_ROWS, 2);
    TRY(PixelStorei, GL_UNPACK_SKIP_PIXELS, 1);
    TRY(PixelTransferf, GL_RED_SCALE, 0.5f);
    TRY(PixelTransferf, GL_GREEN_BIAS, 0.5f);
    TRY(PixelTransferf, GL_ALPHA_SCALE, 0.5f);
    TRY(PixelTransferf, GL_MAP_COLOR, 1);
    if (rig.setup.profile != LOFX_GL_GLES1) { /* which has none, though Mesa would bind one */
        bind_new_buffer(GL_PIXEL_UNPACK_BUFFER);
    }
    forget_errors();
}

static double *new_setting(game_state *state, GLenum name, int index) {
    state->settings[state->count] = (struct game_setting){name, index, {0}};
    return state->settings[state->count++].values;
}

static void read_each(game_state *state, const GLenum *names, int count, int unit) {
    for (int i = 0; i < count; i++) {
        GLfloat floats[16] = {0};
        double *found = new_setting(state, names[i], unit);
        rig.api.GetFloatv(names[i], floats);
        for (int j = 0; j < 16; j++) {
            found[j] = floats[j];
        }
        found[14] += rig.api.IsEnabled(names[i]);
    }
}

static void read_pointer(game_state *state, GLenum name, int index) {
    void *pointer = NULL;
    if (name == GL_VERTEX_ATTRIB_ARRAY_POINTER) {
        TRY(GetVertexAttribPointerv, index, name, &pointer);
    } else {
        TRY(GetPointerv, name, &pointer);
    }
    *new_setting(state, name, index) = (double)(uintptr_t)pointer;
}

static void read_indexed(game_state *state, GLenum name, GLuint index) {
    GLint integers[4] = {0};
    double *found = new_setting(state, name, (int)index);
    TRY(GetIntegeri_v, name, index, integers);
    for (int i = 0; i < 4; i++) {
        found[i] = integers[i];
    }
    found[4] = rig.api.IsEnabledi && rig.api.IsEnabledi(name, index);
}

void game_state_read(game_state *state) {
    GLint units[2] = {GL_TEXTURE0, GL_TEXTURE0};
    state->count = 0;
    read_each(state, switches, COUNT(switches), 0);
    read_each(state, values, COUNT(values), 0);
    for (int i = 0; i < COUNT(indexed_values) * INDICES; i++) {
        read_indexed(state, indexed_values[i / INDICES], (GLuint)(i % INDICES));
    }
    read_pointer(state, GL_VERTEX_ARRAY_POINTER, 0);
    read_pointer(state, GL_COLOR_ARRAY_POINTER, 0);
    rig.api.GetIntegerv(GL_ACTIVE_TEXTURE, &units[0]);
    rig.api.GetIntegerv(GL_CLIENT_ACTIVE_TEXTURE, &units[1]);
    for (int unit = 0; unit < unit_count(); unit++) {
        GLint mode = 0;
        select_units(GL_TEXTURE0 + unit, GL_TEXTURE0 + unit);
        read_each(state, unit_switches, COUNT(unit_switches), unit);
        read_each(state, unit_values, COUNT(unit_values), unit);
        read_pointer(state, GL_TEXTURE_COORD_ARRAY_POINTER, unit);
        TRY(GetTexEnviv, GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, &mode);
        *new_setting(state, GL_TEXTURE_ENV_MODE, unit) = mode;
        for (int i = 0; i < COUNT(combiner_values); i++) {
            TRY(GetTexEnviv, GL_TEXTURE_ENV, combiner_values[i][0], &mode);
            *new_setting(state, combiner_values[i][0], unit) = mode;
        }
    }
    select_units(units[0], units[1]);
    for (int index = 0; index < ATTRIBUTES; index++) {
        for (int i = 0; i < COUNT(attribute_values); i++) {
            GLint value = 0;
            TRY(GetVertexAttribiv, index, attribute_values[i], &value);
            *new_setting(state, attribute_values[i], index) = value;
        }
        read_pointer(state, GL_VERTEX_ATTRIB_ARRAY_POINTER, index);
    }
    forget_errors();
}

void game_state_expect(const game_state *expected) {
    static game_state found;
    cr_assert_eq(rig.api.GetError(), GL_NO_ERROR, "%s", lofx_gl_profile_name(rig.setup.profile));
    game_state_read(&found);
    for (int i = 0; i < found.count * 16; i++) {
        const struct game_setting *setting = &found.settings[i / 16];
        const double value = expected->settings[i / 16].values[i % 16];
        if (setting->values[i % 16] != value) {
            cr_assert_fail("%s: setting 0x%04x of unit %d is %g, not %g",
                           lofx_gl_profile_name(rig.setup.profile), setting->name, setting->index,
                           setting->values[i % 16], value);
        }
    }
}
