/* A pass records an effect's commands and triangles in memory of its own, to be replayed frame
   after frame. Positions are pixels of the frame, from the top left, whatever is drawn into. */
#ifndef LOFX_CHAIN_PASS_H
#define LOFX_CHAIN_PASS_H

#include "draw/surface.h"

#include <lofx/chain.h>

enum { LOFX_PASS_LAYERS = 16, LOFX_PASS_PROGRAMS = 4, LOFX_STEP_UNIFORMS = 24 };

/* Quality acts in steps, so that a drifting one does not have every frame recorded again. */
enum { LOFX_MOST_ECONOMY = 4 };

#define LOFX_WHITE ((lofx_rgba8){255, 255, 255, 255})

typedef struct lofx_pass_needs {
    bool capture;
    int layers, commands, vertices;
    const lofx_program_desc *programs[LOFX_PASS_PROGRAMS];
} lofx_pass_needs;

typedef struct lofx_pass_view {
    lofx_caps caps;
    int width, height;
    lofx_texture *frame;
    int economy; /* how far the quality is below the highest, in steps up to LOFX_MOST_ECONOMY */
} lofx_pass_view;

/* The picture at some scale. A smaller layer has a margin of one texel, which holds the frame's
   outermost pixels: they, and not a mean of their neighbours, are what a blur must repeat. */
typedef struct lofx_layer {
    lofx_texture *surface;     /* NULL is the screen */
    float texel;               /* its width, in pixels of the frame */
    float x, y, width, height; /* the pixels that it spans */
} lofx_layer;

/* How the triangles of one command are drawn. */
typedef struct lofx_brush {
    const lofx_layer *source, *target; /* no source is white */
    lofx_blend blend;
    lofx_rgba8 color;
    lofx_program *program;
} lofx_brush;

typedef struct lofx_step {
    lofx_command command;
    float uniforms[LOFX_STEP_UNIFORMS];
} lofx_step;

typedef struct lofx_pass {
    lofx_context *ctx;
    const lofx_pass_needs *needs;
    lofx_layer layers[LOFX_PASS_LAYERS]; /* each keeps its surface from one recording to the next */
    lofx_program *programs[LOFX_PASS_PROGRAMS];
    lofx_mesh *mesh;
    lofx_step *steps;

    /* The recording. */
    lofx_pass_view view;
    bool shaded; /* it is for the shader path */
    lofx_layer screen, frame;
    int layer_count, step_count, vertex_count, index_count;
    bool overflowed;
    int replays;
    lofx_chain_stats cost;

    /* The command being filled. */
    lofx_brush brush;
    lofx_uv_map map;
    lofx_triangles *triangles;
} lofx_pass;

/* For the chain. */

lofx_pass *lofx_pass_create(lofx_context *ctx, const lofx_pass_needs *needs);
void lofx_pass_destroy(lofx_pass *pass);

/* Whether the recording was made for this view, and for the path that it takes now. */
bool lofx_pass_suits(const lofx_pass *pass, const lofx_pass_view *view);
void lofx_pass_begin(lofx_pass *pass, const lofx_pass_view *view);

/* Appends all of the recording or none, because half of it could leave scratch on the screen. */
lofx_result lofx_pass_submit(lofx_pass *pass, const char *name, lofx_draw_list *list,
                             lofx_chain_stats *stats);

/* For effects. */

/* Copies the screen into `pass->frame`. */
void lofx_pass_capture(lofx_pass *pass);

/* A new layer, whose texels are `texel` pixels wide. */
const lofx_layer *lofx_pass_layer(lofx_pass *pass, float texel);

/* Starts a command, and gives it so that uniforms can be filled in. */
lofx_step *lofx_pass_brush(lofx_pass *pass, const lofx_brush *brush);

/* Adds a vertex that shows the source's pixel (u, v), and gives its index. z is for programs. */
int lofx_pass_vertex(lofx_pass *pass, lofx_vertex vertex, float u, float v);
void lofx_pass_triangle(lofx_pass *pass, int a, int b, int c);

/* Shaders clamp to the texture's edge, which padding would move away from the picture's. */
static inline bool caps_can_shade(lofx_caps caps, const lofx_program *program) {
    return caps.shaders && caps.npot && !lofx_program_get_info(program)->rejected;
}

/* The part of the screen that a layer is drawn in, where targets are scratch. */
static inline lofx_rect layer_scratch(const lofx_layer *layer) {
    return (lofx_rect){0, 0, layer->width / layer->texel, layer->height / layer->texel};
}

static inline lofx_rect layer_area(const lofx_layer *layer) {
    return (lofx_rect){layer->x, layer->y, layer->width, layer->height};
}

/* Drivers keep RGB in four bytes. */
static inline size_t surface_bytes(const lofx_texture *surface) {
    const lofx_texture_info *info = lofx_texture_get_info(surface);
    return (size_t)info->width * (size_t)info->height * 4;
}

#endif
