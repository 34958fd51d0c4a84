/* A program is a pair of GLSL ES 1.00 shaders, for the shader path. They may declare
     attribute  a_position, a_color, a_uv, a_stream0, a_stream1, a_stream2
     uniform    mat4 u_transform; sampler2D u_texture0, u_texture1, u_texture2
   which the command supplies, and uniforms of their own. */
#ifndef LOFX_PROGRAM_H
#define LOFX_PROGRAM_H

#include <lofx/context.h>

#define LOFX_MAX_UNIFORMS 16

typedef struct lofx_program lofx_program;

typedef struct lofx_uniform {
    const char *name;
    int components; /* 1 to 4 for float to vec4, 9 for mat3, 16 for mat4 */
    int count;      /* the length of an array; zero means 1 */
} lofx_uniform;

/* The strings are not copied. The sources have no #version line. */
typedef struct lofx_program_desc {
    const char *name;   /* for messages */
    const char *common; /* optional: goes before both shaders */
    const char *vertex, *fragment;
    lofx_uniform uniforms[LOFX_MAX_UNIFORMS]; /* up to the first with no name */
} lofx_program_desc;

typedef struct lofx_program_info {
    uint32_t id; /* never 0, and never reused by this context */
    lofx_program_desc desc;
    bool rejected; /* a renderer could not build it, so its effect takes the fallback */
} lofx_program_info;

LOFX_API lofx_program *lofx_program_create(lofx_context *ctx, const lofx_program_desc *desc);
LOFX_API void lofx_program_destroy(lofx_program *program);

LOFX_API const lofx_program_info *lofx_program_get_info(const lofx_program *program);

/* For a renderer that cannot build it. */
LOFX_API void lofx_program_reject(lofx_program *program);

#endif
