/* The draw list: effects append plain commands to it, and a renderer runs them in order. */
#ifndef LOFX_DRAW_H
#define LOFX_DRAW_H

#include <lofx/camera.h>
#include <lofx/mesh.h>
#include <lofx/program.h>
#include <lofx/texture.h>

/* The most quads or sprites in one command: their corners fit 16-bit indices. */
#define LOFX_MAX_COMMAND_QUADS 16384
#define LOFX_MAX_STREAMS 3
#define LOFX_MAX_MORE_TEXTURES 2

typedef struct lofx_draw_list lofx_draw_list;

/* What a renderer can run. Effects write nothing else. All false is plain textured triangles. */
typedef struct lofx_caps {
    bool shaders;       /* the shader path, with programs and LOFX_COMMAND_SPRITES */
    bool premultiplied; /* LOFX_BLEND_PREMULTIPLIED; without it, colours have straight alpha */
    bool depth;
    bool color_mask;
    bool npot; /* textures whose sides are not powers of two */
    int max_texture_size;
    bool fragment_highp;
    bool capture;   /* LOFX_COMMAND_CAPTURE */
    bool targets;   /* lofx_draw_state.target, and LOFX_COMMAND_CLEAR */
    bool scratch;   /* targets overwrite the viewport's top left corner: prepare and post only */
    bool bottom_up; /* a surface holds its picture's bottom row first */
    bool coarse_targets; /* they keep under 8 bits a channel, so each blend shows */
    bool alpha_targets;  /* a target keeps alpha if its surface's info asks for that */
    bool subtract;       /* LOFX_BLEND_SUBTRACT */
    bool repeat;         /* lofx_draw_state.repeat */
    bool combine;        /* lofx_draw_state.combine */
    bool grey_capture;   /* lofx_capture.grey */
} lofx_caps;

/* Where in the game's frame a command belongs. The values are bits, to be combined. */
typedef enum lofx_stage {
    LOFX_STAGE_PREPARE = 1,     /* before the game clears */
    LOFX_STAGE_GROUND = 2,      /* after its opaque geometry */
    LOFX_STAGE_WATER = 4,       /* after what is submerged, before what is above */
    LOFX_STAGE_TRANSPARENT = 8, /* particles */
    LOFX_STAGE_POST = 16,
    LOFX_STAGE_ALL = 31,
} lofx_stage;

/* All that is in the world, for a mirror or for one of a 2D game's layers. */
#define LOFX_WORLD_STAGES (LOFX_STAGE_GROUND | LOFX_STAGE_WATER | LOFX_STAGE_TRANSPARENT)

/* s is the texel times the vertex colour, and d is what the picture holds. */
typedef enum lofx_blend {
    LOFX_BLEND_NONE,          /* s */
    LOFX_BLEND_PREMULTIPLIED, /* s + d (1 - s.a) */
    LOFX_BLEND_MULTIPLY,      /* s d + d (1 - s.a); s is premultiplied on every renderer */
    LOFX_BLEND_ALPHA,         /* s s.a + d (1 - s.a) */
    LOFX_BLEND_ADDITIVE,      /* s s.a + d */
    LOFX_BLEND_SUBTRACT,      /* d - s, and not below 0; give s an alpha of 0 */
} lofx_blend;

/* How a texel t and the vertex colour c make s, which is then blended. All but the first are for
   triangles with a texture and no program, and give c's alpha. */
typedef enum lofx_combine {
    LOFX_COMBINE_MODULATE,     /* t c */
    LOFX_COMBINE_FOURTH_POWER, /* t t t t */
    LOFX_COMBINE_DOT,          /* a grey: the sum over red, green and blue of t (2 c - 1) */
} lofx_combine;

typedef enum lofx_depth {
    LOFX_DEPTH_OFF,
    LOFX_DEPTH_TEST,  /* passes when nearer or equal */
    LOFX_DEPTH_WRITE, /* tests and writes */
    LOFX_DEPTH_ONCE,  /* passes only when nearer, and writes: a second coat fails */
} lofx_depth;

/* Front faces wind counter-clockwise on screen. */
typedef enum lofx_cull { LOFX_CULL_NONE, LOFX_CULL_BACK, LOFX_CULL_FRONT } lofx_cull;

typedef enum lofx_channel {
    LOFX_CHANNEL_RED = 1,
    LOFX_CHANNEL_GREEN = 2,
    LOFX_CHANNEL_BLUE = 4
} lofx_channel;

/* Replaces the texel times the vertex colour. For triangles only. */
typedef struct lofx_shading {
    lofx_program *program;
    const float *uniforms; /* packed, in the order that the program lists them */
    const lofx_texture *more_textures[LOFX_MAX_MORE_TEXTURES]; /* u_texture1 and u_texture2 */
} lofx_shading;

/* Zero is the plainest value of every field but `transform`. */
typedef struct lofx_draw_state {
    float transform[16];         /* positions to GL clip space */
    const lofx_texture *texture; /* linear, unless its info says `nearest`; NULL is white */
    lofx_blend blend;
    lofx_depth depth;
    float depth_bias; /* pulls toward the eye; 1 is enough for a decal */
    lofx_cull cull;
    unsigned masked_channels; /* lofx_channel bits that are left unwritten */
    lofx_rect scissor;        /* in pixels of the viewport; no width means none */
    /* A surface that stands in for the viewport, with no depth, and alpha only if it asks. It
       begins undefined for each run of commands in a stage that name it. */
    const lofx_texture *target;
    lofx_shading shading;
    /* A hint: this command and the next few cover the viewport, so what it holds may be lost. */
    bool discard;
    /* How to read the transform's z. Effects take both from their camera. */
    lofx_clip_depth clip_depth;
    bool reversed_depth; /* nearer is greater, and the far plane is the least depth */
    /* The texture repeats beyond 0..1. A handle wraps as the game has set it, and a surface cannot.
     */
    bool repeat;
    lofx_combine combine;
} lofx_draw_state;

typedef struct lofx_rgba8 {
    uint8_t r, g, b, a;
} lofx_rgba8;

typedef struct lofx_vertex {
    lofx_vec3 position;
    lofx_rgba8 color;
} lofx_vertex;

/* Kept apart from the vertices, because they seldom change from frame to frame. */
typedef struct lofx_uv {
    float u, v;
} lofx_uv;

/* More numbers for each vertex, for a program. */
typedef struct lofx_stream {
    const float *values;
    int components; /* 1 to 4 */
    int stride;     /* in bytes, a multiple of 4 below 256; zero means packed */
} lofx_stream;

typedef struct lofx_triangles {
    const lofx_vertex *vertices;
    const lofx_uv *uvs; /* within 0..1 unless they repeat; may be NULL with no texture */
    const uint16_t *indices;
    int vertex_count, index_count;
    lofx_stream streams[LOFX_MAX_STREAMS];
    const lofx_mesh *mesh; /* a hint: any of the arrays above may lie in this mesh */
} lofx_triangles;

typedef struct lofx_sprite {
    lofx_vec3 center;
    float radius;
    lofx_rgba8 color;
} lofx_sprite;

/* A sprite's corners are center + radius (+-right +-up) / 32767. */
typedef struct lofx_sprite_form {
    int16_t right[3], up[3];
    uint16_t region[4]; /* left, top, right and bottom texture coordinates, times 65535 */
} lofx_sprite_form;

typedef struct lofx_sprites {
    const lofx_sprite *sprites;
    const lofx_sprite_form *forms;
    int count;
    bool one_form; /* all share forms[0]; otherwise each has its own */
} lofx_sprites;

/* Fills the viewport, or the state's scissor within it. It may have a target. */
typedef struct lofx_clearing {
    bool color, depth; /* which to clear; depth goes to the far plane */
    lofx_color value;
} lofx_clearing;

/* Copies from the viewport, as RGB, all that the surface's picture holds. It has no state. */
typedef struct lofx_capture {
    const lofx_texture *surface;
    int x, y; /* the top left pixel copied */
    /* A hint: only this part of the picture will be read. No width means all of it. */
    lofx_area needed;
    bool grey; /* every channel gets 0.299 red + 0.587 green + 0.114 blue; no padding is filled */
} lofx_capture;

typedef enum lofx_command_type {
    LOFX_COMMAND_TRIANGLES,
    LOFX_COMMAND_SPRITES,
    LOFX_COMMAND_CLEAR,
    LOFX_COMMAND_CAPTURE,
} lofx_command_type;

typedef struct lofx_command {
    lofx_command_type type;
    lofx_stage stage;
    lofx_draw_state state;
    union {
        lofx_triangles triangles;
        lofx_sprites sprites;
        lofx_clearing clear;
        lofx_capture capture;
    } as;
} lofx_command;

typedef struct lofx_draw_list_desc {
    lofx_caps caps;
    int max_quads; /* particles drawn between resets */
    int max_commands;
    size_t geometry_bytes; /* for all other vertices and indices */
    /* How many large sprites can be trimmed, or drawn small, between resets. The rest, or all of
       them if this is 0, are whole quads at full size. */
    int max_large_sprites;
    /* The game promises to render the prepare stage before it clears. Soft particles are then drawn
       small wherever that saves pixels, even on a renderer without `alpha_targets`. */
    bool prepares_first;
} lofx_draw_list_desc;

typedef struct lofx_draw_list_stats {
    int draw_calls, vertices;
    int dropped;
    size_t bytes; /* of vertices, indices and sprites */
    float fill;   /* pixels drawn, in screens, before any depth test, scissor or vertex shader */
    float copied; /* pixels captured, or copied out of scratch targets, in screens */
} lofx_draw_list_stats;

/* Room for a default world, on a renderer with these capabilities. */
LOFX_API lofx_draw_list_desc lofx_draw_list_defaults(lofx_caps caps);
LOFX_API lofx_draw_list *lofx_draw_list_create(lofx_context *ctx, const lofx_draw_list_desc *desc);
LOFX_API void lofx_draw_list_destroy(lofx_draw_list *list);

/* Empties the list, for a new frame or another camera. */
LOFX_API void lofx_draw_list_reset(lofx_draw_list *list);

/* The commands, in the order appended. They hold until the list is reset, or what they draw is
   updated or destroyed. */
LOFX_API const lofx_command *lofx_draw_list_get_commands(const lofx_draw_list *list, int *count);

LOFX_API lofx_caps lofx_draw_list_get_caps(const lofx_draw_list *list);

/* How many quads and commands did not fit since the reset. */
LOFX_API int lofx_draw_list_get_dropped(const lofx_draw_list *list);

/* What the list costs in a viewport of this size. It clips every triangle, which takes longer
   than drawing does: it is for tools and overlays. */
LOFX_API lofx_draw_list_stats lofx_draw_list_get_stats(const lofx_draw_list *list, int width,
                                                       int height);

/* Appends a command. What it points to is not copied. False if the list is full. */
LOFX_API bool lofx_draw_list_add(lofx_draw_list *list, const lofx_command *command);

/* The same for triangles whose texture repeats beyond 0..1. For a renderer without `repeat`, they
   are cut along the tiles' edges into the list's memory, and can have no program. */
LOFX_API bool lofx_draw_list_add_repeating(lofx_draw_list *list, const lofx_command *command);

/* Memory for a command's data that lasts until the reset, or NULL if the list is full. */
LOFX_API void *lofx_draw_list_reserve(lofx_draw_list *list, size_t bytes);

/* Turns the commands from `first` on, which drew a view of `surface`'s size, into ones that fill
   `surface` in the prepare stage, by way of the corner of a viewport of this size. They must begin
   with a clear. Post-effects, and all that uses another surface, are left out. */
LOFX_API bool lofx_draw_list_redirect(lofx_draw_list *list, int first, const lofx_texture *surface,
                                      int width, int height);

/* Writes four corners a sprite: bottom left, bottom right, top right, top left. */
LOFX_API void lofx_sprites_expand(const lofx_sprites *sprites, lofx_vertex *vertices, lofx_uv *uvs);

/* Writes six indices for each of up to LOFX_MAX_COMMAND_QUADS such quads. */
LOFX_API void lofx_quad_indices(int quad_count, uint16_t *indices);

#endif
