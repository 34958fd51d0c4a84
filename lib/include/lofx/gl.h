/* Runs draw lists on OpenGL 1.1 to 4.6, OpenGL ES 1.1 to 3.2, and WebGL. Link lofx::gl. Every call
   needs the game's GL context to be current. */
#ifndef LOFX_GL_H
#define LOFX_GL_H

#include <lofx/scene.h>

typedef struct lofx_gl lofx_gl;

/* A limit on the features used. LOFX_GL_AUTO takes all that the context has. */
typedef enum lofx_gl_profile {
    LOFX_GL_AUTO,
    LOFX_GL_GL1,
    LOFX_GL_GLES1,
    LOFX_GL_GL2,
    LOFX_GL_GLES2,
    LOFX_GL_GL3,
} lofx_gl_profile;

typedef enum lofx_path {
    LOFX_PATH_AUTO, /* shaders if the context has them and they build */
    LOFX_PATH_SHADER,
    LOFX_PATH_FALLBACK,
} lofx_path;

typedef void (*lofx_gl_function)(void);

typedef struct lofx_gl_desc {
    lofx_gl_function (*get_function)(const char *name); /* such as glfwGetProcAddress */
    lofx_gl_profile profile;
    lofx_path path;
} lofx_gl_desc;

/* What was found, and what was chosen. */
typedef struct lofx_gl_info {
    const char *version, *renderer;
    lofx_gl_profile profile; /* never LOFX_GL_AUTO */
    lofx_path path;          /* never LOFX_PATH_AUTO */
    bool instancing, vertex_buffers, framebuffers;
    lofx_caps caps; /* make draw lists with these */
} lofx_gl_info;

/* Where the game draws: what lofx would otherwise ask GL. */
typedef struct lofx_gl_frame {
    lofx_area viewport; /* as given to glViewport */
    unsigned framebuffer;
    unsigned multisample_format; /* such as GL_RGBA8, if `framebuffer` is a multisampled FBO */
    unsigned format; /* such as GL_RGBA16F, if its colour is not plain 8 bits or fewer */
    unsigned clip_origin, clip_depth; /* as given to glClipControl, if the game calls that */
} lofx_gl_frame;

LOFX_API lofx_gl_desc lofx_gl_defaults(void);
LOFX_API lofx_gl *lofx_gl_create(lofx_context *ctx, const lofx_gl_desc *desc);
LOFX_API void lofx_gl_destroy(lofx_gl *gl);

LOFX_API const lofx_gl_info *lofx_gl_get_info(const lofx_gl *gl);

/* Draws every stage, in stage order, into the current framebuffer and viewport. GL's state is
   left as it was. A command that cannot run is skipped, and its error returned. */
LOFX_API lofx_result lofx_gl_render(lofx_gl *gl, const lofx_draw_list *list);

/* Draws only the stages whose lofx_stage bits are given. */
LOFX_API lofx_result lofx_gl_render_stages(lofx_gl *gl, const lofx_draw_list *list,
                                           unsigned stages);

/* Draws those stages of a scene, which keeps its own list. Call it once with LOFX_STAGE_ALL, or
   stage by stage, in order, between the parts of the game's own frame. */
LOFX_API lofx_result lofx_gl_draw_scene(lofx_gl *gl, lofx_scene *scene, const lofx_camera *camera,
                                        unsigned stages);

/* For a game that draws with fixed-function GL: the camera of its viewport, its two matrices and
   its fog, as they are now. */
LOFX_API lofx_camera lofx_gl_get_camera(const lofx_gl *gl);

/* Loads both matrices, with any clip plane, for such a game to draw a reflection. It leaves the
   matrix mode at GL_MODELVIEW. */
LOFX_API void lofx_gl_load_camera(const lofx_gl *gl, const lofx_camera *camera);

/* From now on, rendering draws into `frame`, makes no glGet call, and leaves the state that it uses
   at GL's defaults. NULL goes back to saving and restoring the game's state. */
LOFX_API void lofx_gl_set_frame(lofx_gl *gl, const lofx_gl_frame *frame);

/* Whether what lofx draws is limited by the game's stencil test, while that is on, as in a mirror.
   At first it is not. The stencil is never written. After lofx_gl_set_frame() lofx cannot ask, so
   it turns the test on itself. */
LOFX_API void lofx_gl_follow_stencil(lofx_gl *gl, bool follows);

/* The same for the game's scissor test. After lofx_gl_set_frame() lofx cannot ask for the scissor's
   box, and so ignores it. */
LOFX_API void lofx_gl_follow_scissor(lofx_gl *gl, bool follows);

/* Compiles every program and uploads every texture and mesh that the context holds now, so that no
   later frame has to. Call it at the end of loading. It goes on after a failure, and returns it. */
LOFX_API lofx_result lofx_gl_preload(lofx_gl *gl);

/* The same, and it makes the targets and captures that the list would fill, but draws nothing. Bind
   the framebuffer that the list is for, since they take its format. */
LOFX_API lofx_result lofx_gl_preload_list(lofx_gl *gl, const lofx_draw_list *list);

/* The same for all of a scene as this camera sees it, idle post-effects included. It also makes the
   scene's list. The scene does not change. */
LOFX_API lofx_result lofx_gl_preload_scene(lofx_gl *gl, lofx_scene *scene,
                                           const lofx_camera *camera);

/* Binds a framebuffer of lofx's own, with depth and stencil, and sets the viewport to it. The game
   clears it, and draws its frame there. It may be smaller than the window. */
LOFX_API lofx_result lofx_gl_begin_canvas(lofx_gl *gl, int width, int height);

/* Binds the game's framebuffer and viewport again, and gives the picture, or NULL. It is for
   lofx_chain_set_input(), and belongs to the renderer. */
LOFX_API const lofx_texture *lofx_gl_end_canvas(lofx_gl *gl);

/* The same two for a surface from lofx_water_begin_reflection(). Without framebuffers the game
   draws in the corner of its viewport, so take a reflection before clearing for the frame. */
LOFX_API lofx_result lofx_gl_begin_reflection(lofx_gl *gl, const lofx_texture *surface);
LOFX_API lofx_result lofx_gl_end_reflection(lofx_gl *gl);

/* Ends the reflection that is open, if any, and begins the scene's next. While it returns true, the
   game clears, and draws its level through `mirror`. Call it until it returns false. */
LOFX_API bool lofx_gl_next_reflection(lofx_gl *gl, lofx_scene *scene, const lofx_camera *camera,
                                      lofx_camera *mirror);

/* Forgets every GL object, without calling GL. The next render makes them again. */
LOFX_API void lofx_gl_context_lost(lofx_gl *gl);

/* "auto", "gl1", "gles1", "gl2", "gles2" or "gl3"; NULL for any other value. */
LOFX_API const char *lofx_gl_profile_name(lofx_gl_profile profile);

/* "auto", "shader" or "fallback"; NULL for any other value. */
LOFX_API const char *lofx_path_name(lofx_path path);

#endif
