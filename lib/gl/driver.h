/* What the game's context has, whether or not the profile lets lofx use it. */
#ifndef LOFX_GL_DRIVER_H
#define LOFX_GL_DRIVER_H

#include "gl/api.h"

typedef struct lofx_gl_driver {
    lofx_gl_api api;
    char version[128], renderer[128];
    lofx_gl_profile profile;
    bool es, fixed_function, shaders, fragment_highp;
    bool instancing, vertex_arrays;
    bool framebuffers, blit; /* with `blit`, reading and drawing have separate bindings */
    bool full_framebuffers;  /* they report their formats, and can have depth with stencil */
    bool npot;               /* even with mipmaps */
    bool edge_clamp;
    bool srgb_switch; /* sRGB colour can be written and sampled just as it is stored */
    bool webgl;
    GLint max_texture_size, fixed_texture_units, clip_planes;
    GLint red_bits; /* of the framebuffer that was bound */
} lofx_gl_driver;

lofx_result lofx_gl_driver_load(lofx_context *ctx, const lofx_gl_desc *desc,
                                lofx_gl_driver *driver);

/* What may be used of the driver, under the profile and path that `desc` asks for. */
lofx_gl_info lofx_gl_driver_choose(const lofx_gl_driver *driver, const lofx_gl_desc *desc);

#endif
