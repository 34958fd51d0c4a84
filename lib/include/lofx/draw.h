/* The draw list, which is lofx's command buffer. Effects append plain commands to it, and a
   renderer runs them in order. See docs/draw-list.md. */
#ifndef LOFX_DRAW_H
#define LOFX_DRAW_H

#include <lofx/camera.h>
#include <lofx/mesh.h>
#include <lofx/program.h>
#include <lofx/texture.h>

/* The most quads or sprites in one command, so that 16-bit indices reach all their corners. */
#define LOFX_MAX_COMMAND_QUADS 16384
#define LOFX_MAX_STREAMS 3       /* The most extra vertex attributes in a command. */
#define LOFX_MAX_MORE_TEXTURES 2 /* The most extra textures that a program can use. */

/* A list of draw commands, and the memory for their vertices. */
typedef struct lofx_draw_list lofx_draw_list;

/* The features that a renderer supports. Effects use no others. With every flag false, they draw
   only plain textured triangles. */
typedef struct lofx_caps {
    bool shaders; /* It runs programs and LOFX_COMMAND_SPRITES: the shader path. */
    /* It has LOFX_BLEND_PREMULTIPLIED. Otherwise, colours have straight alpha. */
    bool premultiplied;
    bool depth;           /* It has a depth buffer, and depth bias. */
    bool color_mask;      /* It supports lofx_draw_state.masked_channels. */
    bool npot;            /* It takes textures whose sides are not powers of two. */
    int max_texture_size; /* The largest width or height of a texture. */
    bool fragment_highp;  /* Its fragment shaders have highp precision. */
    bool capture;         /* It runs LOFX_COMMAND_CAPTURE. */
    bool targets;         /* It has render targets, and runs LOFX_COMMAND_CLEAR. */
    /* Its render targets overwrite the viewport's top left corner, so only the prepare and post
       stages can use them. */
    bool scratch;
    bool bottom_up;      /* Its surfaces store the bottom row first. */
    bool coarse_targets; /* Its render targets have fewer than 8 bits a channel. */
    bool alpha_targets;  /* Its render targets keep alpha if lofx_texture_info.alpha is set. */
    bool subtract;       /* It has LOFX_BLEND_SUBTRACT. */
    bool repeat;         /* It supports lofx_draw_state.repeat. */
    bool combine;        /* It supports lofx_draw_state.combine. */
    bool grey_capture;   /* It supports lofx_capture.grey. */
} lofx_caps;

/* The point in your frame at which a command should be drawn. The values are bits, which you can
   combine. */
typedef enum lofx_stage {
    LOFX_STAGE_PREPARE = 1,     /* Off-screen work. Render it before you clear the screen. */
    LOFX_STAGE_GROUND = 2,      /* Decals, shadows and lights, after your opaque geometry. */
    LOFX_STAGE_WATER = 4,       /* Water, after submerged objects and before those above it. */
    LOFX_STAGE_TRANSPARENT = 8, /* Particles. */
    LOFX_STAGE_POST = 16,       /* Post-effects, last but before your HUD. */
    LOFX_STAGE_ALL = 31,        /* Every stage. */
} lofx_stage;

/* The stages that are drawn in the world, for a mirror or for one layer of a 2D game. */
#define LOFX_WORLD_STAGES (LOFX_STAGE_GROUND | LOFX_STAGE_WATER | LOFX_STAGE_TRANSPARENT)

/* A blend mode. s is the texel times the vertex colour, and d is the pixel already there. */
typedef enum lofx_blend {
    LOFX_BLEND_NONE,          /* s */
    LOFX_BLEND_PREMULTIPLIED, /* s + d (1 - s.a) */
    LOFX_BLEND_MULTIPLY,      /* s d + d (1 - s.a); s is premultiplied on every renderer */
    LOFX_BLEND_ALPHA,         /* s s.a + d (1 - s.a) */
    LOFX_BLEND_ADDITIVE,      /* s s.a + d */
    LOFX_BLEND_SUBTRACT,      /* d - s, clamped at 0. Give s an alpha of 0. */
} lofx_blend;

/* How the texel t and the vertex colour c are combined before blending. All but the first need
   triangles with a texture and no program, and take their alpha from c. */
typedef enum lofx_combine {
    LOFX_COMBINE_MODULATE,     /* t times c. */
    LOFX_COMBINE_FOURTH_POWER, /* t to the fourth power. */
    LOFX_COMBINE_DOT,          /* A grey: the sum of t (2 c - 1) over red, green and blue. */
} lofx_combine;

/* A depth test mode. */
typedef enum lofx_depth {
    LOFX_DEPTH_OFF,   /* No depth test or depth write. */
    LOFX_DEPTH_TEST,  /* Passes if nearer or equal, and does not write depth. */
    LOFX_DEPTH_WRITE, /* Passes if nearer or equal, and writes depth. */
    LOFX_DEPTH_ONCE, /* Passes only if nearer, and writes, so a second layer at that depth fails. */
} lofx_depth;

/* Which faces to cull. Front faces wind counter-clockwise on the screen. */
typedef enum lofx_cull {
    LOFX_CULL_NONE,  /* Draws both sides. */
    LOFX_CULL_BACK,  /* Draws only front faces. */
    LOFX_CULL_FRONT, /* Draws only back faces. */
} lofx_cull;

/* The bits of a colour mask, for lofx_draw_state.masked_channels. */
typedef enum lofx_channel {
    LOFX_CHANNEL_RED = 1,   /* Leaves red unchanged. */
    LOFX_CHANNEL_GREEN = 2, /* Leaves green unchanged. */
    LOFX_CHANNEL_BLUE = 4,  /* Leaves blue unchanged. */
} lofx_channel;

/* A shader program and its inputs, for triangles only. Without one, a pixel is the texel times the
   vertex colour. */
typedef struct lofx_shading {
    lofx_program *program; /* The program, or NULL. */
    /* The uniforms' values, packed in the order that the program lists them. */
    const float *uniforms;
    const lofx_texture *more_textures[LOFX_MAX_MORE_TEXTURES]; /* u_texture1 and u_texture2. */
} lofx_shading;

/* The render state of a command. Zero is a sensible default for every field except `transform`. */
typedef struct lofx_draw_state {
    float transform[16]; /* Converts positions to GL clip space. */
    /* Filtered linearly, unless its info has `nearest` set. NULL is plain white. */
    const lofx_texture *texture;
    lofx_blend blend;         /* How the result is blended with the pixel already there. */
    lofx_depth depth;         /* The depth test, and whether depth is written. */
    float depth_bias;         /* Moves depth toward the camera. 1 is enough for a decal. */
    lofx_cull cull;           /* Which faces are not drawn. */
    unsigned masked_channels; /* The lofx_channel bits that are not written. */
    lofx_rect scissor;        /* In viewport pixels. A width of 0 means no scissor. */
    /* An optional render target to draw into instead of the viewport. It has no depth buffer, and
       has alpha only if its info asks for that. Its contents are undefined at the start of each run
       of commands in a stage that use it. */
    const lofx_texture *target;
    lofx_shading shading; /* An optional shader program, with its inputs. */
    /* A hint that this command and the next few cover the viewport, so its old contents can be
       discarded. */
    bool discard;
    /* The transform's range of depth. Effects copy it from the camera. */
    lofx_clip_depth clip_depth;
    bool reversed_depth; /* Nearer is greater, and the far plane has the smallest depth. */
    /* Tiles the texture outside 0..1. A texture with a `handle` uses the wrap mode that you set,
       and a surface cannot repeat. */
    bool repeat;
    lofx_combine combine; /* How the texel and the vertex colour are combined. */
} lofx_draw_state;

/* A colour with one byte for each channel. */
typedef struct lofx_rgba8 {
    uint8_t r, g, b, a; /* Red, green, blue and alpha, from 0 to 255. */
} lofx_rgba8;

/* A vertex's position and colour. */
typedef struct lofx_vertex {
    lofx_vec3 position; /* The command's `transform` converts it to clip space. */
    lofx_rgba8 color;   /* It is premultiplied, or not, as the command's blend expects. */
} lofx_vertex;

/* A vertex's texture coordinates. They are in a separate array from the vertices, because they
   rarely change between frames. */
typedef struct lofx_uv {
    float u, v; /* From (0, 0) at the top left of an image to (1, 1) at its bottom right. */
} lofx_uv;

/* An extra vertex attribute, for a shader program. */
typedef struct lofx_stream {
    const float *values; /* The first vertex's floats. */
    int components;      /* The floats for each vertex, from 1 to 4. */
    int stride;          /* In bytes: a multiple of 4 below 256, or 0 if tightly packed. */
} lofx_stream;

/* The indexed triangles that LOFX_COMMAND_TRIANGLES draws. */
typedef struct lofx_triangles {
    const lofx_vertex *vertices; /* The position and colour of each vertex. */
    /* Within 0..1 unless the texture repeats. It may be NULL with no texture. */
    const lofx_uv *uvs;
    const uint16_t *indices;       /* Three vertex numbers for each triangle. */
    int vertex_count, index_count; /* The lengths of the arrays. There are up to 65,536 vertices. */
    lofx_stream streams[LOFX_MAX_STREAMS]; /* A program's a_stream0, a_stream1 and a_stream2. */
    const lofx_mesh *mesh; /* A hint that some of the arrays above point into this mesh. */
} lofx_triangles;

/* One billboard, in compact form. A lofx_sprite_form gives its axes and its texture region. */
typedef struct lofx_sprite {
    lofx_vec3 center; /* The command's `transform` converts it to clip space. */
    float radius;     /* Multiplies the axes of its form. */
    lofx_rgba8 color; /* Multiplies the texture, as a vertex's colour does. */
} lofx_sprite;

/* A sprite's axes and texture region. Its corners are center + radius * (+-right +-up) / 32767. */
typedef struct lofx_sprite_form {
    int16_t right[3], up[3]; /* From its centre to its right and top edges. 32767 is one radius. */
    uint16_t region[4];      /* The left, top, right and bottom texture coordinates, times 65535. */
} lofx_sprite_form;

/* The billboards that LOFX_COMMAND_SPRITES draws. */
typedef struct lofx_sprites {
    const lofx_sprite *sprites;    /* The centre, radius and colour of each. */
    const lofx_sprite_form *forms; /* Their axes and texture regions. */
    int count;                     /* The number of sprites, up to LOFX_MAX_COMMAND_QUADS. */
    bool one_form; /* If set, all sprites use forms[0]. Otherwise, each has its own form. */
} lofx_sprites;

/* What LOFX_COMMAND_CLEAR clears. It covers the viewport or the state's render target, within any
   scissor rectangle. */
typedef struct lofx_clearing {
    bool color, depth; /* Which buffers to clear. Depth is cleared to the far plane. */
    lofx_color value;  /* The colour to clear to. */
} lofx_clearing;

/* What LOFX_COMMAND_CAPTURE copies: a rectangle of the viewport, as RGB, of the size of the
   surface's `picture`. The command's state is not used. */
typedef struct lofx_capture {
    const lofx_texture *surface; /* The texture to copy into. */
    int x, y;                    /* The top left pixel to copy. */
    /* A hint that only this part of the copy will be read. A width of 0 means all of it. */
    lofx_area needed;
    /* Writes 0.299 red + 0.587 green + 0.114 blue to every channel, and does not fill the
       padding. */
    bool grey;
} lofx_capture;

/* What a command does, and so which member of its `as` union is valid. */
typedef enum lofx_command_type {
    LOFX_COMMAND_TRIANGLES, /* Draws `as.triangles`. */
    LOFX_COMMAND_SPRITES,   /* Draws `as.sprites`. It needs lofx_caps.shaders. */
    LOFX_COMMAND_CLEAR,     /* Clears the buffers that `as.clear` names. */
    LOFX_COMMAND_CAPTURE,   /* Copies the screen to the texture in `as.capture`. */
} lofx_command_type;

/* One draw call, clear or screen capture. */
typedef struct lofx_command {
    lofx_command_type type; /* What it does. */
    lofx_stage stage;       /* The one stage in which it runs. */
    lofx_draw_state state;  /* Its transform, texture, blend and other render state. */
    union {
        lofx_triangles triangles;
        lofx_sprites sprites;
        lofx_clearing clear;
        lofx_capture capture;
    } as; /* Its data. `type` says which member to read. */
} lofx_command;

/* The settings of a draw list. */
typedef struct lofx_draw_list_desc {
    lofx_caps caps;        /* The features of the renderer that will run it. */
    int max_quads;         /* The most particles that can be drawn between resets. */
    int max_commands;      /* The most commands between resets. */
    size_t geometry_bytes; /* The memory for all other vertices and indices. */
    /* How many large sprites can be trimmed, or drawn at low resolution, between resets. Any more
       are drawn as whole quads at full resolution, so 0 turns both optimisations off. */
    int max_large_sprites;
    /* Set this if you always render the prepare stage before you clear the screen. Soft particles
       are then drawn at low resolution wherever that saves pixels, even on a renderer without
       `alpha_targets`. */
    bool prepares_first;
} lofx_draw_list_desc;

/* The cost of a draw list. */
typedef struct lofx_draw_list_stats {
    int draw_calls, vertices; /* The totals for the list. A sprite counts as four vertices. */
    int dropped;              /* The quads and commands that did not fit. */
    size_t bytes;             /* The size of its vertices, indices and sprites. */
    float fill;   /* Overdraw in screens, before any depth test, scissor or vertex shader. */
    float copied; /* The pixels captured, or copied out of scratch targets, in screens. */
} lofx_draw_list_stats;

/* Returns settings with enough room for a default particle world, on a renderer with these
   capabilities. */
LOFX_API lofx_draw_list_desc lofx_draw_list_defaults(lofx_caps caps);

/* Creates a draw list and allocates all its memory, or returns NULL. */
LOFX_API lofx_draw_list *lofx_draw_list_create(lofx_context *ctx, const lofx_draw_list_desc *desc);

/* Frees a draw list. */
LOFX_API void lofx_draw_list_destroy(lofx_draw_list *list);

/* Empties the list. Call it before each frame, and before drawing for another camera. */
LOFX_API void lofx_draw_list_reset(lofx_draw_list *list);

/* Returns the commands in the order that they were appended, and writes their number to `count`.
   They are valid until the list is reset, or until what they draw is updated or destroyed. */
LOFX_API const lofx_command *lofx_draw_list_get_commands(const lofx_draw_list *list, int *count);

/* Returns the capabilities that the list was created with. */
LOFX_API lofx_caps lofx_draw_list_get_caps(const lofx_draw_list *list);

/* Returns how many quads and commands have not fitted since the last reset. */
LOFX_API int lofx_draw_list_get_dropped(const lofx_draw_list *list);

/* Measures the list's cost in a viewport of this size. It clips every triangle, which takes longer
   than drawing, so use it only in tools and debug overlays. */
LOFX_API lofx_draw_list_stats lofx_draw_list_get_stats(const lofx_draw_list *list, int width,
                                                       int height);

/* Appends a command, but does not copy the data that it points to. Returns false if the list is
   full. */
LOFX_API bool lofx_draw_list_add(lofx_draw_list *list, const lofx_command *command);

/* Appends triangles whose texture tiles outside 0..1. If the renderer lacks `repeat`, they are cut
   along the tiles' edges into the list's memory, and cannot have a program. */
LOFX_API bool lofx_draw_list_add_repeating(lofx_draw_list *list, const lofx_command *command);

/* Returns memory for a command's data, valid until the next reset, or NULL if the list is full. */
LOFX_API void *lofx_draw_list_reserve(lofx_draw_list *list, size_t bytes);

/* Turns commands into a render-to-texture pass, for example for a reflection. The commands from
   index `first` on must start with a clear, and draw a view of the size of `surface`. They are
   changed to fill `surface` in the prepare stage, by drawing in the corner of a viewport of `width`
   by `height`. Post-effects, and commands that use another surface, are dropped. */
LOFX_API bool lofx_draw_list_redirect(lofx_draw_list *list, int first, const lofx_texture *surface,
                                      int width, int height);

/* Converts sprites to quads. It writes four vertices for each: bottom left, bottom right, top right
   and top left. */
LOFX_API void lofx_sprites_expand(const lofx_sprites *sprites, lofx_vertex *vertices, lofx_uv *uvs);

/* Writes six indices for each quad from lofx_sprites_expand(), for up to LOFX_MAX_COMMAND_QUADS
   quads. */
LOFX_API void lofx_quad_indices(int quad_count, uint16_t *indices);

#endif
