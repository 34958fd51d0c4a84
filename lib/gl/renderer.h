/* The renderer's own data, and the functions that its files share. */
#ifndef LOFX_GL_RENDERER_H
#define LOFX_GL_RENDERER_H

#include "core/context.h"
#include "core/vector.h"
#include "gl/format.h"
#include "gl/state_cache.h"

#include <string.h>

/* Attribute locations. Fixed-function GL has the first three. */
enum { A_POSITION, A_COLOR, A_UV, A_STREAM0, A_COUNT = A_STREAM0 + LOFX_MAX_STREAMS };

/* The arrays that a command may have. Each is streamed through a buffer of its own. */
typedef enum lofx_gl_source {
    SOURCE_INDICES,
    SOURCE_VERTICES,
    SOURCE_UVS,
    SOURCE_SPRITES,
    SOURCE_FORMS,
    SOURCE_STREAM0,
    SOURCE_COUNT = SOURCE_STREAM0 + LOFX_MAX_STREAMS,
} lofx_gl_source;

/* Where GL finds an array: an offset in a buffer or, with no buffer, a pointer. */
typedef struct lofx_gl_place {
    GLuint buffer;
    uintptr_t address;
} lofx_gl_place;

typedef struct lofx_gl_span {
    const void *start;
    size_t bytes;
} lofx_gl_span;

typedef struct lofx_gl_program {
    GLuint name;
    GLint transform, uniforms[LOFX_MAX_UNIFORMS];
    uint32_t held_transform[16]; /* the bits of u_transform, which starts as zeros */
} lofx_gl_program;

/* What a surface held at another size. Views of several sizes take turns with one surface. */
typedef struct lofx_gl_spare {
    GLuint texture, framebuffer;
    int width, height;
    GLenum format;
} lofx_gl_spare;

enum { LOFX_GL_SPARES = LOFX_MAX_VIEWERS - 1 };

/* GL's copy of a texture, a mesh or a program. */
typedef struct lofx_gl_copy {
    struct lofx_gl_copy *next;
    uint32_t id, version;
    uint32_t drawing; /* the surface's, when it was last drawn into */
    GLuint texture, framebuffer;
    GLuint depth;              /* a canvas's renderbuffer */
    uint32_t attached_version; /* a canvas's, when its framebuffer was last checked */
    bool complete;             /* what that check found */
    int width, height;         /* of the texture as last uploaded */
    GLenum format;             /* a surface's */
    bool opaque;               /* every texel's alpha is 1 */
    bool repeats;              /* its wrap mode now */
    bool has_repeated;         /* so it is stored in a size that can repeat */
    GLuint buffers[2];         /* a mesh's data and indices */
    lofx_gl_program program;
    lofx_gl_spare spares[LOFX_GL_SPARES]; /* the latest first */
    int uses;                             /* of a surface, since its size last changed */
} lofx_gl_copy;

/* A multisampled picture, with one sample a pixel. */
typedef struct lofx_gl_resolved {
    GLuint framebuffer, renderbuffer;
    GLenum format;
    int width, height;
} lofx_gl_resolved;

/* The GL objects that do not belong to a resource. All zeros until they are made. */
typedef struct lofx_gl_objects {
    bool made;
    GLuint white, vertex_array;
    GLuint streams[SOURCE_COUNT], quad_indices, quad_corners;
    lofx_gl_program plain[LOFX_COMBINE_DOT + 1]; /* for each lofx_combine */
    lofx_gl_program sprite, one_form_sprite;
    lofx_sprite_form held_form; /* in that program's uniforms, which start as zeros */
    lofx_gl_resolved resolved;
} lofx_gl_objects;

/* One array for each attribute. Those of size 0 are off. */
typedef struct lofx_gl_layout {
    lofx_gl_array arrays[A_COUNT];
    bool instanced; /* all but the first advance once a quad */
} lofx_gl_layout;

/* What lasts for one call of lofx_gl_render_stages(). */
typedef struct lofx_gl_pass {
    const lofx_draw_list *list;
    const lofx_command *end;
    const lofx_texture *target;
    bool target_spares_alpha;
    bool has_stencil, has_scissor; /* the game's own tests, if they are on and followed */
    bool confined;                 /* they limit what is drawn in its picture now */
    bool is_late; /* the prepare stage is running after the game has begun to draw */
    unsigned stage;
    bool capture_failed;                 /* in this stage */
    lofx_gl_format format;               /* the game's; all zeros until it is needed */
    lofx_area frame, viewport;           /* the game's and the present one, from the bottom left */
    lofx_gl_span streamed[SOURCE_COUNT]; /* what was last uploaded */
    /* Those of the last draw, which spare the next most of its visits to the state cache. */
    const lofx_draw_state *state; /* NULL if something else has come since */
    lofx_gl_layout layout;        /* empty before the first */
    lofx_combine combine;
} lofx_gl_pass;

typedef struct lofx_gl_canvas {
    lofx_texture *surface;      /* it holds a reference */
    lofx_gl_frame inner, outer; /* where the game draws while it is open, and otherwise */
    bool copied, open;
} lofx_gl_canvas;

struct lofx_gl {
    lofx_context *ctx;
    lofx_gl_desc desc;
    lofx_gl_driver driver;
    lofx_gl_info info;
    lofx_gl_frame frame;
    bool follows_stencil, follows_scissor;
    lofx_texture *borrowed, *finished; /* borrow.c's copies of the picture, or NULL */
    lofx_gl_objects objects;
    lofx_gl_copy *copies;
    uint32_t swept_at; /* the context's count of destroyed resources */
    void *scratch;
    size_t scratch_bytes;
    lofx_gl_pass pass;
    lofx_gl_state_cache cache;
    lofx_gl_canvas canvas, reflection;
    lofx_draw_list *copying; /* one capture, for either of those */
    int next_reflector;      /* among the effects of the scene that is being reflected */
};

static inline lofx_area gl_intersect(lofx_area a, lofx_area b) {
    const int x = i_max(a.x, b.x);
    const int y = i_max(a.y, b.y);
    return (lofx_area){x, y, i_max(i_min(a.x + a.width, b.x + b.width) - x, 0),
                       i_max(i_min(a.y + a.height, b.y + b.height) - y, 0)};
}

static inline bool gl_uses_programs(const lofx_gl *gl) {
    return gl->info.caps.shaders || !gl->driver.fixed_function;
}

/* Updates a note of what GL holds, and says whether that changed it. */
static inline bool gl_replace(void *held, const void *wanted, size_t bytes) {
    if (memcmp(held, wanted, bytes) == 0) {
        return false;
    }
    memcpy(held, wanted, bytes);
    return true;
}

/* objects.c */
lofx_result lofx_gl_objects_make(lofx_gl *gl);
void lofx_gl_objects_delete(lofx_gl *gl);

/* neutral.c: turns off whatever of the game's state would change the result. */
void lofx_gl_neutral_drawing(lofx_gl *gl);
void lofx_gl_neutral_arrays(lofx_gl *gl);
void lofx_gl_neutral_transfer(lofx_gl *gl);
void lofx_gl_neutral_unpacking(lofx_gl *gl);

/* copies.c */
lofx_gl_copy *lofx_gl_copy_of(lofx_gl *gl, uint32_t id); /* empty at first; may be NULL */
/* Sets a surface's texture aside, and takes the spare of that size or else the oldest. */
void lofx_gl_copy_swap(lofx_gl_copy *copy, int width, int height);
void lofx_gl_copy_delete_spares(lofx_gl *gl, lofx_gl_copy *copy);
void lofx_gl_copies_sweep(lofx_gl *gl);
void lofx_gl_copies_empty(lofx_gl *gl, bool delete_objects);

/* texture.c: the first three upload what is stale, and give 0 or NULL on failure. */
GLuint lofx_gl_texture_name(lofx_gl *gl, const lofx_texture *texture, bool repeats);
lofx_gl_copy *lofx_gl_texture_copy(lofx_gl *gl, const lofx_texture *texture);
lofx_gl_copy *lofx_gl_surface_copy(lofx_gl *gl, const lofx_texture *surface, GLenum format);
/* The texture coordinates at which its picture ends: 1 unless it is stored padded. */
lofx_uv lofx_gl_texture_extent(lofx_gl *gl, const lofx_texture *texture);
bool lofx_gl_texture_is_opaque(lofx_gl *gl, const lofx_texture *texture);
GLuint lofx_gl_white_texture(lofx_gl *gl);

/* program.c */
bool lofx_gl_program_build(lofx_gl *gl, const lofx_program_desc *desc, lofx_gl_program *program,
                           char message[LOFX_MESSAGE_SIZE]);
lofx_result lofx_gl_program_find(lofx_gl *gl, lofx_program *program, lofx_gl_program **built);
lofx_result lofx_gl_program_shade(lofx_gl *gl, const lofx_draw_state *state, bool *usable);
void lofx_gl_program_use(lofx_gl *gl, lofx_gl_program *program, const float transform[16]);

/* buffer.c */
void *lofx_gl_scratch(lofx_gl *gl, size_t bytes); /* lasts until the next call; may be NULL */
void lofx_gl_fill_buffer(lofx_gl *gl, GLenum target, GLuint buffer, lofx_gl_span span,
                         GLenum usage);
lofx_result lofx_gl_upload_mesh(lofx_gl *gl, const lofx_mesh *mesh);
lofx_gl_place lofx_gl_place_of(lofx_gl *gl, const lofx_command *command, lofx_gl_source source);

/* raster.c */
lofx_result lofx_gl_apply_state(lofx_gl *gl, const lofx_command *command);
void lofx_gl_clear(lofx_gl *gl, const lofx_command *command);

/* combine.c */
void lofx_gl_set_combine(lofx_gl *gl, lofx_combine combine);

/* borrow.c */
/* lofx_gl_set_target(), with care for the game's stencil, scissor and picture. */
lofx_result lofx_gl_change_target(lofx_gl *gl, const lofx_texture *target);
/* What is drawn between these ignores those two, and in the end only what is inside them stays. */
lofx_result lofx_gl_lift_limits(lofx_gl *gl);
lofx_result lofx_gl_apply_limits(lofx_gl *gl);

/* discard.c */
void lofx_gl_discard(lofx_gl *gl, const lofx_draw_state *state);

/* render.c: starts again after a lost context. */
lofx_result lofx_gl_recover(lofx_gl *gl);

/* check.c: why a command cannot run, or NULL. */
const char *lofx_gl_fault(const lofx_gl *gl, const lofx_command *command);

/* geometry.c */
lofx_result lofx_gl_draw_triangles(lofx_gl *gl, const lofx_command *command);
void lofx_gl_draw_sprites(lofx_gl *gl, const lofx_command *command);

/* surface.c */
bool lofx_gl_can_draw_into(lofx_gl *gl, GLuint texture);
lofx_result lofx_gl_set_target(lofx_gl *gl, const lofx_texture *target);
lofx_result lofx_gl_capture(lofx_gl *gl, const lofx_capture *capture);
lofx_result lofx_gl_make_surface(lofx_gl *gl, const lofx_command *command); /* that it fills */

#endif
