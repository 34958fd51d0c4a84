/* The functions and extensions of GL that lofx uses. GLAD supplies only their declarations: its
   loader, which knows every function, would be several times the size of this library. */
#ifndef LOFX_GL_API_H
#define LOFX_GL_API_H

#include <glad/gl.h>
#include <lofx/gl.h>

/* Each function's name, its type, and its group: those that a driver has all or none of. */
#define LOFX_GL_FUNCTIONS(X)                                                                       \
    X(BindTexture, PFNGLBINDTEXTUREPROC, EVERYWHERE)                                               \
    X(BlendFunc, PFNGLBLENDFUNCPROC, EVERYWHERE)                                                   \
    X(Clear, PFNGLCLEARPROC, EVERYWHERE)                                                           \
    X(ClearColor, PFNGLCLEARCOLORPROC, EVERYWHERE)                                                 \
    X(ColorMask, PFNGLCOLORMASKPROC, EVERYWHERE)                                                   \
    X(CopyTexSubImage2D, PFNGLCOPYTEXSUBIMAGE2DPROC, EVERYWHERE)                                   \
    X(CullFace, PFNGLCULLFACEPROC, EVERYWHERE)                                                     \
    X(DeleteTextures, PFNGLDELETETEXTURESPROC, EVERYWHERE)                                         \
    X(DepthFunc, PFNGLDEPTHFUNCPROC, EVERYWHERE)                                                   \
    X(StencilMask, PFNGLSTENCILMASKPROC, EVERYWHERE)                                               \
    X(DepthMask, PFNGLDEPTHMASKPROC, EVERYWHERE)                                                   \
    X(Disable, PFNGLDISABLEPROC, EVERYWHERE)                                                       \
    X(DrawElements, PFNGLDRAWELEMENTSPROC, EVERYWHERE)                                             \
    X(Enable, PFNGLENABLEPROC, EVERYWHERE)                                                         \
    X(FrontFace, PFNGLFRONTFACEPROC, EVERYWHERE)                                                   \
    X(GenTextures, PFNGLGENTEXTURESPROC, EVERYWHERE)                                               \
    X(GetFloatv, PFNGLGETFLOATVPROC, EVERYWHERE)                                                   \
    X(GetIntegerv, PFNGLGETINTEGERVPROC, EVERYWHERE)                                               \
    X(GetString, PFNGLGETSTRINGPROC, EVERYWHERE)                                                   \
    X(IsEnabled, PFNGLISENABLEDPROC, EVERYWHERE)                                                   \
    X(PixelStorei, PFNGLPIXELSTOREIPROC, EVERYWHERE)                                               \
    X(PolygonOffset, PFNGLPOLYGONOFFSETPROC, EVERYWHERE)                                           \
    X(Scissor, PFNGLSCISSORPROC, EVERYWHERE)                                                       \
    X(TexImage2D, PFNGLTEXIMAGE2DPROC, EVERYWHERE)                                                 \
    X(TexParameteri, PFNGLTEXPARAMETERIPROC, EVERYWHERE)                                           \
    X(TexSubImage2D, PFNGLTEXSUBIMAGE2DPROC, EVERYWHERE)                                           \
    X(Viewport, PFNGLVIEWPORTPROC, EVERYWHERE)                                                     \
    X(ClearDepth, PFNGLCLEARDEPTHPROC, DESKTOP)                                                    \
    X(GetTexEnvfv, PFNGLGETTEXENVFVPROC, FIXED_FUNCTION)                                           \
    X(TexEnvf, PFNGLTEXENVFPROC, DESKTOP)                                                          \
    X(PixelTransferf, PFNGLPIXELTRANSFERFPROC, DESKTOP)                                            \
    X(PolygonMode, PFNGLPOLYGONMODEPROC, DESKTOP)                                                  \
    X(ReadPixels, PFNGLREADPIXELSPROC, DESKTOP)                                                    \
    X(ClearDepthf, PFNGLCLEARDEPTHFPROC, ES)                                                       \
    X(GetShaderPrecisionFormat, PFNGLGETSHADERPRECISIONFORMATPROC, ES2)                            \
    X(GetStringi, PFNGLGETSTRINGIPROC, GENERATION_3)                                               \
    X(Color4f, PFNGLCOLOR4FPROC, FIXED_FUNCTION)                                                   \
    X(ColorPointer, PFNGLCOLORPOINTERPROC, FIXED_FUNCTION)                                         \
    X(DisableClientState, PFNGLDISABLECLIENTSTATEPROC, FIXED_FUNCTION)                             \
    X(EnableClientState, PFNGLENABLECLIENTSTATEPROC, FIXED_FUNCTION)                               \
    X(GetPointerv, PFNGLGETPOINTERVPROC, FIXED_FUNCTION)                                           \
    X(GetTexEnviv, PFNGLGETTEXENVIVPROC, FIXED_FUNCTION)                                           \
    X(LoadMatrixf, PFNGLLOADMATRIXFPROC, FIXED_FUNCTION)                                           \
    X(MatrixMode, PFNGLMATRIXMODEPROC, FIXED_FUNCTION)                                             \
    X(ShadeModel, PFNGLSHADEMODELPROC, FIXED_FUNCTION)                                             \
    X(TexCoordPointer, PFNGLTEXCOORDPOINTERPROC, FIXED_FUNCTION)                                   \
    X(TexEnvi, PFNGLTEXENVIPROC, FIXED_FUNCTION)                                                   \
    X(TexEnvfv, PFNGLTEXENVFVPROC, FIXED_FUNCTION)                                                 \
    X(VertexPointer, PFNGLVERTEXPOINTERPROC, FIXED_FUNCTION)                                       \
    X(ActiveTexture, PFNGLACTIVETEXTUREPROC, UNITS)                                                \
    X(ClientActiveTexture, PFNGLCLIENTACTIVETEXTUREPROC, CLIENT_UNITS)                             \
    X(BindBuffer, PFNGLBINDBUFFERPROC, BUFFERS)                                                    \
    X(BufferData, PFNGLBUFFERDATAPROC, BUFFERS)                                                    \
    X(DeleteBuffers, PFNGLDELETEBUFFERSPROC, BUFFERS)                                              \
    X(GenBuffers, PFNGLGENBUFFERSPROC, BUFFERS)                                                    \
    X(AttachShader, PFNGLATTACHSHADERPROC, SHADERS)                                                \
    X(BindAttribLocation, PFNGLBINDATTRIBLOCATIONPROC, SHADERS)                                    \
    X(CompileShader, PFNGLCOMPILESHADERPROC, SHADERS)                                              \
    X(CreateProgram, PFNGLCREATEPROGRAMPROC, SHADERS)                                              \
    X(CreateShader, PFNGLCREATESHADERPROC, SHADERS)                                                \
    X(DeleteProgram, PFNGLDELETEPROGRAMPROC, SHADERS)                                              \
    X(DeleteShader, PFNGLDELETESHADERPROC, SHADERS)                                                \
    X(DisableVertexAttribArray, PFNGLDISABLEVERTEXATTRIBARRAYPROC, SHADERS)                        \
    X(EnableVertexAttribArray, PFNGLENABLEVERTEXATTRIBARRAYPROC, SHADERS)                          \
    X(GetProgramInfoLog, PFNGLGETPROGRAMINFOLOGPROC, SHADERS)                                      \
    X(GetProgramiv, PFNGLGETPROGRAMIVPROC, SHADERS)                                                \
    X(GetShaderInfoLog, PFNGLGETSHADERINFOLOGPROC, SHADERS)                                        \
    X(GetShaderiv, PFNGLGETSHADERIVPROC, SHADERS)                                                  \
    X(GetUniformLocation, PFNGLGETUNIFORMLOCATIONPROC, SHADERS)                                    \
    X(GetVertexAttribPointerv, PFNGLGETVERTEXATTRIBPOINTERVPROC, SHADERS)                          \
    X(GetVertexAttribiv, PFNGLGETVERTEXATTRIBIVPROC, SHADERS)                                      \
    X(LinkProgram, PFNGLLINKPROGRAMPROC, SHADERS)                                                  \
    X(ShaderSource, PFNGLSHADERSOURCEPROC, SHADERS)                                                \
    X(Uniform1fv, PFNGLUNIFORM1FVPROC, SHADERS)                                                    \
    X(Uniform1i, PFNGLUNIFORM1IPROC, SHADERS)                                                      \
    X(Uniform2fv, PFNGLUNIFORM2FVPROC, SHADERS)                                                    \
    X(Uniform3fv, PFNGLUNIFORM3FVPROC, SHADERS)                                                    \
    X(Uniform4fv, PFNGLUNIFORM4FVPROC, SHADERS)                                                    \
    X(UniformMatrix3fv, PFNGLUNIFORMMATRIX3FVPROC, SHADERS)                                        \
    X(UniformMatrix4fv, PFNGLUNIFORMMATRIX4FVPROC, SHADERS)                                        \
    X(StencilMaskSeparate, PFNGLSTENCILMASKSEPARATEPROC, SHADERS)                                  \
    X(UseProgram, PFNGLUSEPROGRAMPROC, SHADERS)                                                    \
    X(VertexAttribPointer, PFNGLVERTEXATTRIBPOINTERPROC, SHADERS)                                  \
    X(BindFramebuffer, PFNGLBINDFRAMEBUFFERPROC, FRAMEBUFFERS)                                     \
    X(BindRenderbuffer, PFNGLBINDRENDERBUFFERPROC, FRAMEBUFFERS)                                   \
    X(CheckFramebufferStatus, PFNGLCHECKFRAMEBUFFERSTATUSPROC, FRAMEBUFFERS)                       \
    X(DeleteFramebuffers, PFNGLDELETEFRAMEBUFFERSPROC, FRAMEBUFFERS)                               \
    X(DeleteRenderbuffers, PFNGLDELETERENDERBUFFERSPROC, FRAMEBUFFERS)                             \
    X(FramebufferRenderbuffer, PFNGLFRAMEBUFFERRENDERBUFFERPROC, FRAMEBUFFERS)                     \
    X(FramebufferTexture2D, PFNGLFRAMEBUFFERTEXTURE2DPROC, FRAMEBUFFERS)                           \
    X(GenFramebuffers, PFNGLGENFRAMEBUFFERSPROC, FRAMEBUFFERS)                                     \
    X(GenRenderbuffers, PFNGLGENRENDERBUFFERSPROC, FRAMEBUFFERS)                                   \
    X(GetFramebufferAttachmentParameteriv, PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC,           \
      FRAMEBUFFERS)                                                                                \
    X(RenderbufferStorage, PFNGLRENDERBUFFERSTORAGEPROC, FRAMEBUFFERS)                             \
    X(BlitFramebuffer, PFNGLBLITFRAMEBUFFERPROC, BLIT)                                             \
    X(BindSampler, PFNGLBINDSAMPLERPROC, SAMPLERS)                                                 \
    X(BindVertexArray, PFNGLBINDVERTEXARRAYPROC, VERTEX_ARRAYS)                                    \
    X(DeleteVertexArrays, PFNGLDELETEVERTEXARRAYSPROC, VERTEX_ARRAYS)                              \
    X(GenVertexArrays, PFNGLGENVERTEXARRAYSPROC, VERTEX_ARRAYS)                                    \
    X(BlendEquation, PFNGLBLENDEQUATIONPROC, EQUATION)                                             \
    X(BlendEquationSeparate, PFNGLBLENDEQUATIONSEPARATEPROC, SEPARATE_EQUATIONS)                   \
    X(BlendFuncSeparate, PFNGLBLENDFUNCSEPARATEPROC, SEPARATE_FACTORS)                             \
    X(ColorMaski, PFNGLCOLORMASKIPROC, INDEXED_SWITCHES)                                           \
    X(Disablei, PFNGLDISABLEIPROC, INDEXED_SWITCHES)                                               \
    X(Enablei, PFNGLENABLEIPROC, INDEXED_SWITCHES)                                                 \
    X(BlendEquationi, PFNGLBLENDEQUATIONIPROC, INDEXED_BLENDS)                                     \
    X(BlendEquationSeparatei, PFNGLBLENDEQUATIONSEPARATEIPROC, INDEXED_BLENDS)                     \
    X(BlendFuncSeparatei, PFNGLBLENDFUNCSEPARATEIPROC, INDEXED_BLENDS)                             \
    X(ScissorIndexed, PFNGLSCISSORINDEXEDPROC, VIEWPORT_ARRAYS)                                    \
    X(ViewportIndexedf, PFNGLVIEWPORTINDEXEDFPROC, VIEWPORT_ARRAYS)                                \
    X(BindProgramPipeline, PFNGLBINDPROGRAMPIPELINEPROC, PIPELINES)                                \
    X(ClampColor, PFNGLCLAMPCOLORPROC, COLOR_CLAMP)                                                \
    X(ClipControl, PFNGLCLIPCONTROLPROC, CLIP_CONTROL)                                             \
    X(PolygonOffsetClamp, PFNGLPOLYGONOFFSETCLAMPPROC, OFFSET_CLAMP)                               \
    X(DrawElementsInstanced, PFNGLDRAWELEMENTSINSTANCEDPROC, INSTANCES)                            \
    X(VertexAttribDivisor, PFNGLVERTEXATTRIBDIVISORPROC, DIVISORS)

/* Each extension, and the kinds of GL on which it counts. */
#define LOFX_GL_EXTENSIONS(X)                                                                      \
    X(ARB_ES3_compatibility, ON_DESKTOP)                                                           \
    X(ARB_clip_control, ON_DESKTOP)                                                                \
    X(ARB_color_buffer_float, ON_DESKTOP)                                                          \
    X(ARB_compatibility, ON_DESKTOP)                                                               \
    X(ARB_depth_clamp, ON_DESKTOP)                                                                 \
    X(ARB_draw_buffers_blend, ON_DESKTOP)                                                          \
    X(ARB_draw_instanced, ON_DESKTOP)                                                              \
    X(ARB_fragment_program, ON_DESKTOP)                                                            \
    X(ARB_framebuffer_object, ON_DESKTOP)                                                          \
    X(ARB_framebuffer_sRGB, ON_DESKTOP)                                                            \
    X(ARB_imaging, ON_DESKTOP)                                                                     \
    X(ARB_instanced_arrays, ON_DESKTOP)                                                            \
    X(ARB_multitexture, ON_DESKTOP)                                                                \
    X(ARB_pixel_buffer_object, ON_DESKTOP)                                                         \
    X(ARB_polygon_offset_clamp, ON_DESKTOP)                                                        \
    X(ARB_sample_shading, ON_DESKTOP)                                                              \
    X(ARB_sampler_objects, ON_DESKTOP)                                                             \
    X(ARB_separate_shader_objects, ON_DESKTOP)                                                     \
    X(ARB_texture_cube_map, ON_DESKTOP)                                                            \
    X(ARB_texture_env_combine, ON_DESKTOP)                                                         \
    X(ARB_texture_env_dot3, ON_DESKTOP)                                                            \
    X(ARB_texture_float, ON_DESKTOP)                                                               \
    X(ARB_texture_multisample, ON_DESKTOP)                                                         \
    X(ARB_texture_non_power_of_two, ON_DESKTOP)                                                    \
    X(ARB_texture_rectangle, ON_DESKTOP)                                                           \
    X(ARB_vertex_array_object, ON_DESKTOP)                                                         \
    X(ARB_vertex_buffer_object, ON_DESKTOP)                                                        \
    X(ARB_vertex_program, ON_DESKTOP)                                                              \
    X(ARB_viewport_array, ON_DESKTOP)                                                              \
    X(EXT_blend_equation_separate, ON_DESKTOP)                                                     \
    X(EXT_blend_func_separate, ON_DESKTOP)                                                         \
    X(EXT_blend_subtract, ON_DESKTOP)                                                              \
    X(EXT_draw_buffers2, ON_DESKTOP)                                                               \
    X(EXT_framebuffer_blit, ON_DESKTOP)                                                            \
    X(EXT_framebuffer_object, ON_DESKTOP)                                                          \
    X(EXT_framebuffer_sRGB, ON_DESKTOP)                                                            \
    X(EXT_packed_depth_stencil, ON_DESKTOP)                                                        \
    X(EXT_texture3D, ON_DESKTOP)                                                                   \
    X(INGR_blend_func_separate, ON_DESKTOP)                                                        \
    X(SGIS_texture_edge_clamp, ON_DESKTOP)                                                         \
    X(EXT_blend_minmax, ON_DESKTOP | ON_ES2)                                                       \
    X(EXT_draw_instanced, ON_DESKTOP | ON_ES2)                                                     \
    X(EXT_polygon_offset_clamp, ON_DESKTOP | ON_ES2)                                               \
    X(OES_blend_equation_separate, ON_ES1)                                                         \
    X(OES_blend_func_separate, ON_ES1)                                                             \
    X(OES_blend_subtract, ON_ES1)                                                                  \
    X(OES_texture_cube_map, ON_ES1)                                                                \
    X(OES_packed_depth_stencil, ON_ES2)                                                            \
    X(OES_texture_npot, ON_ES1 | ON_ES2)                                                           \
    X(OES_vertex_array_object, ON_ES1 | ON_ES2)                                                    \
    X(ANGLE_instanced_arrays, ON_ES2)                                                              \
    X(EXT_clip_control, ON_ES2)                                                                    \
    X(EXT_clip_cull_distance, ON_ES2)                                                              \
    X(EXT_color_buffer_half_float, ON_ES2)                                                         \
    X(EXT_depth_clamp, ON_ES2)                                                                     \
    X(EXT_draw_buffers_indexed, ON_ES2)                                                            \
    X(EXT_float_blend, ON_ES2)                                                                     \
    X(EXT_instanced_arrays, ON_ES2)                                                                \
    X(EXT_sRGB_write_control, ON_ES2)                                                              \
    X(EXT_texture_sRGB_decode, ON_ES2)                                                             \
    X(EXT_unpack_subimage, ON_ES2)                                                                 \
    X(NV_draw_instanced, ON_ES2)                                                                   \
    X(NV_instanced_arrays, ON_ES2)                                                                 \
    X(NV_pixel_buffer_object, ON_ES2)                                                              \
    X(OES_draw_buffers_indexed, ON_ES2)                                                            \
    X(OES_sample_shading, ON_ES2)                                                                  \
    X(OES_texture_float_linear, ON_ES2)                                                            \
    X(OES_texture_half_float_linear, ON_ES2)                                                       \
    X(OES_viewport_array, ON_ES2)

#define LOFX_GL_FUNCTION_FIELD(name, type, group) type name;
#define LOFX_GL_EXTENSION_FIELD(name, kinds) bool name;

/* A function is NULL unless the version or an extension promises it. */
typedef struct lofx_gl_api {
    LOFX_GL_FUNCTIONS(LOFX_GL_FUNCTION_FIELD)
    LOFX_GL_EXTENSIONS(LOFX_GL_EXTENSION_FIELD)
    int desktop, es; /* the version as two digits, 21 for 2.1; the other of the two is 0 */
} lofx_gl_api;

/* `version` is GL_VERSION's text. False if that is too old, or a basic function is missing. */
bool lofx_gl_api_load(lofx_gl_api *api, const lofx_gl_desc *desc, const char *version);

#endif
