/* The OpenGL renderer, for OpenGL 1.1 to 4.6, OpenGL ES 1.1 to 3.2, and WebGL. Link lofx::gl. Your
   GL context must be current for every call. See docs/gl.md. */
#ifndef LOFX_GL_H
#define LOFX_GL_H

#include <lofx/scene.h>

/* A renderer, which draws scenes and draw lists in one GL context. */
typedef struct lofx_gl lofx_gl;

/* Limits the GL features that lofx uses, for example to test a weak device's code path. */
typedef enum lofx_gl_profile {
    LOFX_GL_AUTO,  /* Uses everything that the context has. */
    LOFX_GL_GL1,   /* OpenGL 1.1, with no shaders or vertex buffers. */
    LOFX_GL_GLES1, /* OpenGL ES 1.1, with no shaders. */
    LOFX_GL_GL2,   /* OpenGL 2. */
    LOFX_GL_GLES2, /* OpenGL ES 2, or WebGL 1. */
    LOFX_GL_GL3,   /* OpenGL 3.3. */
} lofx_gl_profile;

/* Whether effects are drawn with shaders, or as plain triangles that the CPU prepares. */
typedef enum lofx_path {
    LOFX_PATH_AUTO,     /* Uses shaders if the context has them and they compile. */
    LOFX_PATH_SHADER,   /* Uses shaders, or fails. */
    LOFX_PATH_FALLBACK, /* Uses plain triangles. */
} lofx_path;

/* A pointer to any GL function, as a loader returns it. */
typedef void (*lofx_gl_function)(void);

/* The settings of a renderer. */
typedef struct lofx_gl_desc {
    /* Your GL loader, such as glfwGetProcAddress. It is required. */
    lofx_gl_function (*get_function)(const char *name);
    lofx_gl_profile profile; /* Limits the GL features that are used. The default uses all. */
    lofx_path path;          /* Shaders or plain triangles. The default chooses for you. */
} lofx_gl_desc;

/* What the renderer found in the GL context, and what it chose to use. */
typedef struct lofx_gl_info {
    const char *version, *renderer; /* GL's version and renderer strings. */
    lofx_gl_profile profile;        /* The profile in use. It is never LOFX_GL_AUTO. */
    lofx_path path;                 /* The path in use. It is never LOFX_PATH_AUTO. */
    bool instancing, vertex_buffers, framebuffers; /* Whether each of these features is used. */
    lofx_caps caps; /* Create your draw lists with these capabilities. */
} lofx_gl_info;

/* Describes where you are drawing, so that lofx does not have to call glGet. */
typedef struct lofx_gl_frame {
    lofx_area viewport;   /* The arguments of glViewport. */
    unsigned framebuffer; /* The framebuffer object's name, or 0 for the window. */
    /* The colour format of a multisampled framebuffer object, such as GL_RGBA8. */
    unsigned multisample_format;
    /* The colour format, such as GL_RGBA16F, unless it is plain 8 bits or fewer. */
    unsigned format;
    unsigned clip_origin, clip_depth; /* The arguments of glClipControl, if you call it. */
} lofx_gl_frame;

/* Returns the default settings. You must then set `get_function`. */
LOFX_API lofx_gl_desc lofx_gl_defaults(void);

/* Creates a renderer for the current GL context, or returns NULL. */
LOFX_API lofx_gl *lofx_gl_create(lofx_context *ctx, const lofx_gl_desc *desc);

/* Frees the renderer and its GL objects. Call it while the GL context is still current. */
LOFX_API void lofx_gl_destroy(lofx_gl *gl);

/* Returns the GL version, the chosen profile and path, and the renderer's capabilities. */
LOFX_API const lofx_gl_info *lofx_gl_get_info(const lofx_gl *gl);

/* Renders every stage of a draw list, in order, to the current framebuffer and viewport. Your GL
   state is restored afterwards. If a command cannot run, it is skipped and its error is
   returned. */
LOFX_API lofx_result lofx_gl_render(lofx_gl *gl, const lofx_draw_list *list);

/* Renders only some stages of a draw list. `stages` is a mask of lofx_stage bits. */
LOFX_API lofx_result lofx_gl_render_stages(lofx_gl *gl, const lofx_draw_list *list,
                                           unsigned stages);

/* Draws a scene. Call it once with LOFX_STAGE_ALL, or call it for each group of stages in order,
   and draw your own geometry in between. The scene has its own draw list. */
LOFX_API lofx_result lofx_gl_draw_scene(lofx_gl *gl, lofx_scene *scene, const lofx_camera *camera,
                                        unsigned stages);

/* Returns a camera made from GL's current viewport, matrices and fog. It is for games that use
   fixed-function GL. */
LOFX_API lofx_camera lofx_gl_get_camera(const lofx_gl *gl);

/* Loads a camera's matrices, including any clip plane, into fixed-function GL, so that you can draw
   a reflection. It leaves the matrix mode at GL_MODELVIEW. */
LOFX_API void lofx_gl_load_camera(const lofx_gl *gl, const lofx_camera *camera);

/* Turns off the saving and restoring of GL state, which stalls on WebGL. From now on, lofx draws
   into `frame`, makes no glGet calls, and leaves any state that it uses at GL's defaults. Pass NULL
   to turn saving and restoring on again. */
LOFX_API void lofx_gl_set_frame(lofx_gl *gl, const lofx_gl_frame *frame);

/* Sets whether your stencil test also masks what lofx draws, for example inside a mirror. It is off
   by default. lofx never writes to the stencil buffer. After lofx_gl_set_frame(), lofx cannot ask
   whether the test is enabled, so it enables the test itself. */
LOFX_API void lofx_gl_follow_stencil(lofx_gl *gl, bool follows);

/* Sets whether your scissor test also clips what lofx draws. It is off by default. After
   lofx_gl_set_frame(), lofx cannot ask for the scissor rectangle, so it ignores the test. */
LOFX_API void lofx_gl_follow_scissor(lofx_gl *gl, bool follows);

/* Compiles every shader and uploads every texture and mesh in the context now, to avoid a stutter
   later. Call it at the end of loading. If something fails, it carries on and returns the error. */
LOFX_API lofx_result lofx_gl_preload(lofx_gl *gl);

/* Works like lofx_gl_preload(), and also creates the render targets and captures that the list
   needs. It draws nothing. Bind the framebuffer that you will render to first, because they take
   its format. */
LOFX_API lofx_result lofx_gl_preload_list(lofx_gl *gl, const lofx_draw_list *list);

/* Preloads everything that a scene needs for this camera, including idle post-effects and the
   scene's draw list. See lofx_gl_preload_list(). It does not change the scene. */
LOFX_API lofx_result lofx_gl_preload_scene(lofx_gl *gl, lofx_scene *scene,
                                           const lofx_camera *camera);

/* Starts rendering your frame to the canvas: a render target with depth and stencil, which saves
   post-effects a screen copy. It binds the canvas and sets the viewport. You then clear it and
   draw. It can be smaller than the window. */
LOFX_API lofx_result lofx_gl_begin_canvas(lofx_gl *gl, int width, int height);

/* Restores your framebuffer and viewport, and returns the canvas's texture, or NULL. Pass that to
   lofx_chain_set_input(). The renderer owns the texture. */
LOFX_API const lofx_texture *lofx_gl_end_canvas(lofx_gl *gl);

/* Starts rendering into a surface from lofx_water_begin_reflection(). Without framebuffer objects
   you draw in a corner of your viewport, so render reflections before you clear the screen. */
LOFX_API lofx_result lofx_gl_begin_reflection(lofx_gl *gl, const lofx_texture *surface);

/* Finishes the reflection, and restores your framebuffer and viewport. */
LOFX_API lofx_result lofx_gl_end_reflection(lofx_gl *gl);

/* Steps through the reflections that a scene needs. Call it in a loop until it returns false. Each
   time that it returns true, clear and draw your world with the camera `mirror`. Each call finishes
   the previous reflection. */
LOFX_API bool lofx_gl_next_reflection(lofx_gl *gl, lofx_scene *scene, const lofx_camera *camera,
                                      lofx_camera *mirror);

/* Call this when the GL context has been lost. It forgets every GL object without calling GL, and
   the next render creates them again. */
LOFX_API void lofx_gl_context_lost(lofx_gl *gl);

/* Returns "auto", "gl1", "gles1", "gl2", "gles2" or "gl3", or NULL for any other value. */
LOFX_API const char *lofx_gl_profile_name(lofx_gl_profile profile);

/* Returns "auto", "shader" or "fallback", or NULL for any other value. */
LOFX_API const char *lofx_path_name(lofx_path path);

#endif
