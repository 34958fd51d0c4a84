/* Shader programs, for effects that draw on the shader path. They are written in GLSL ES 1.00. Each
   draw command supplies the attributes a_position, a_color, a_uv, a_stream0, a_stream1 and
   a_stream2, the mat4 uniform u_transform, and the sampler2D uniforms u_texture0, u_texture1 and
   u_texture2. A program declares those that it uses, and can add uniforms of its own. */
#ifndef LOFX_PROGRAM_H
#define LOFX_PROGRAM_H

#include <lofx/context.h>

#define LOFX_MAX_UNIFORMS 16 /* The most uniforms that a program can add. */

/* A vertex shader and a fragment shader. A renderer compiles them when they are first used. */
typedef struct lofx_program lofx_program;

/* Describes one of a program's own uniforms. */
typedef struct lofx_uniform {
    const char *name; /* Its name in the GLSL source. */
    int components;   /* 1 to 4 for float to vec4, 9 for mat3, or 16 for mat4. */
    int count;        /* The length of an array. 0 means 1. */
} lofx_uniform;

/* A program's source, which must have no #version line. The strings are not copied. */
typedef struct lofx_program_desc {
    const char *name;                         /* Its name in error messages. */
    const char *common;                       /* Optional source that goes before both shaders. */
    const char *vertex, *fragment;            /* The GLSL source of each shader. */
    lofx_uniform uniforms[LOFX_MAX_UNIFORMS]; /* The list ends at the first with no name. */
} lofx_program_desc;

/* What a renderer needs to compile and cache a program. */
typedef struct lofx_program_info {
    uint32_t id;            /* Never 0, and never reused in this context. */
    lofx_program_desc desc; /* The source and uniforms that it was created with. */
    bool rejected; /* A renderer could not compile it, so its effect uses the fallback path. */
} lofx_program_info;

/* Creates a program, or returns NULL. It is not compiled yet. */
LOFX_API lofx_program *lofx_program_create(lofx_context *ctx, const lofx_program_desc *desc);

/* Frees a program. */
LOFX_API void lofx_program_destroy(lofx_program *program);

/* Returns a program's id and source, and whether it has been rejected. */
LOFX_API const lofx_program_info *lofx_program_get_info(const lofx_program *program);

/* A custom renderer calls this if it cannot compile the program, so that the effect uses its
   fallback path. */
LOFX_API void lofx_program_reject(lofx_program *program);

#endif
