/* Which functions lofx asks of drivers that Mesa cannot play. This loader finds any name at all. */
#include <criterion/criterion.h>
#include <glad/gl.h>
#include <lofx/gl.h>
#include <stdio.h>
#include <string.h>

static const char *version;
static const char *extensions;
static char asked[1 << 13];

static const char *get_string(GLenum name) { return name == GL_EXTENSIONS ? extensions : version; }

static int nothing(void) { return 0; }

static lofx_gl_function get_function(const char *name) {
    const size_t used = strlen(asked);
    snprintf(asked + used, sizeof asked - used, "%s ", name);
    return strcmp(name, "glGetString") == 0 ? (lofx_gl_function)get_string
                                            : (lofx_gl_function)nothing;
}

/* Shaders never compile here, so on ES 2 only the asking succeeds. */
static bool start(const char *driver_version, const char *driver_extensions) {
    version = driver_version;
    extensions = driver_extensions;
    asked[0] = 0;
    lofx_context *ctx = lofx_context_create(NULL);
    const bool started = lofx_gl_create(ctx, &(lofx_gl_desc){.get_function = get_function});
    lofx_context_destroy(ctx);
    return started;
}

Test(loading, an_old_desktop_driver_gives_functions_by_their_extension_names) {
    cr_assert(start("1.2.1 Vendor 9.9", "GL_ARB_multitexture  GL_ARB_vertex_buffer_object"));
    cr_assert(strstr(asked, "glActiveTextureARB ") && strstr(asked, "glBindBufferARB "));
    cr_assert_not(strstr(asked, "glActiveTexture ") || strstr(asked, "glBindBuffer "));
    cr_assert_not(strstr(asked, "Shader") || strstr(asked, "Framebuffer"));
}

Test(loading, a_core_function_comes_before_an_extensions) {
    cr_assert(start("1.5", "GL_ARB_vertex_buffer_object"));
    cr_assert(strstr(asked, "glBindBuffer "));
    cr_assert_not(strstr(asked, "glBindBufferARB "));
}

Test(loading, an_extension_counts_only_by_its_whole_name_and_on_its_kind_of_gl) {
    cr_assert(start("1.1", "GL_ARB_multi GL_ARB_multitexture2 GL_ x GL_OES_vertex_array_object"));
    cr_assert_not(strstr(asked, "ActiveTexture") || strstr(asked, "VertexArray"));
}

Test(loading, es_takes_blending_and_instancing_from_extensions) {
    cr_assert(start("OpenGL ES-CM 1.1", "GL_OES_blend_subtract GL_EXT_blend_minmax"));
    cr_assert(strstr(asked, "glBlendEquationOES ") && strstr(asked, "glClearDepthf "));
    cr_assert_not(strstr(asked, "glBlendEquationEXT ") || strstr(asked, "glPolygonMode "));
    start("OpenGL ES 2.0 (WebGL 1.0)", "ANGLE_instanced_arrays GL_ANGLE_instanced_arrays");
    cr_assert(strstr(asked, "glDrawElementsInstancedANGLE "));
    cr_assert(strstr(asked, "glVertexAttribDivisorANGLE "));
    cr_assert_not(strstr(asked, "glMatrixMode "));
}

Test(loading, versions_that_cannot_work_are_refused) {
    cr_assert_not(start("1.0", ""));
    cr_assert_not(start("OpenGL ES-CL 1.1", "")); /* it has no floating point */
    cr_assert_not(start("", ""));
    cr_assert_not(start("2.", ""));
    cr_assert(start("1.1", NULL));
}
