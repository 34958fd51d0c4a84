/* A pass records an effect's commands and triangles in memory of its own, to be replayed frame
   after frame. Positions are pixels of the frame, from the top left, whatever is drawn into. */
#ifndef LOFX_CHAIN_PASS_H
#define LOFX_CHAIN_PASS_H

#include "draw/surface.h"

#include <lofx/chain.h>

enum { LOFX_PASS_IMAGES = 16, LOFX_PASS_PROGRAMS = 6, LOFX_STEP_UNIFORMS = 24 };

/* Quality acts in steps, so that a drifting one does not have every frame recorded again. */
enum { LOFX_QUALITY_STEPS = 4 };

#define LOFX_WHITE ((lofx_rgba8){255, 255, 255, 255})

typedef struct lofx_pass_needs {
    bool capture;
    bool reads_half_size; /* it shows the picture so small that half its size would do */
    int images, commands, vertices;
    const lofx_program_desc *programs[LOFX_PASS_PROGRAMS];
} lofx_pass_needs;

typedef struct lofx_pass_view {
    lofx_caps caps;
    int width, height;
    int quality_drop; /* how far the quality is below the highest, in steps up to LOFX_QUALITY_STEPS
                       */
    lofx_texture *frame;         /* to capture into */
    const lofx_texture *picture; /* one that holds the picture already, or NULL */
    bool on_screen;              /* the screen holds it */
    bool flipped;                /* the camera has turned it upside down */
} lofx_pass_view;

/* The picture at some scale. A smaller image has a margin of one texel, which holds the frame's
   outermost pixels: they, and not a mean of their neighbours, are what a blur must repeat. */
typedef struct lofx_pass_image {
    const lofx_texture *surface; /* NULL is the screen */
    float texel;                 /* its width, in pixels of the frame */
    float x, y, width, height;   /* the pixels that it spans */
    bool flipped; /* it holds them upside down, as the screen of a flipped camera does */
} lofx_pass_image;

/* How the triangles of one command are drawn. */
typedef struct lofx_draw_call {
    const lofx_pass_image *source, *target; /* no source is white */
    lofx_blend blend;
    lofx_rgba8 color;
    lofx_program *program;
    lofx_combine combine;
} lofx_draw_call;

typedef struct lofx_step {
    lofx_command command;
    float uniforms[LOFX_STEP_UNIFORMS];
} lofx_step;

typedef struct lofx_pass {
    lofx_context *ctx;
    const lofx_pass_needs *needs;
    lofx_texture *surfaces[LOFX_PASS_IMAGES];
    lofx_program *programs[LOFX_PASS_PROGRAMS];
    lofx_mesh *mesh;
    lofx_step *steps;

    /* The recording. */
    lofx_pass_view view;
    bool shaded; /* it is for the shader path */
    lofx_pass_image screen, frame, images[LOFX_PASS_IMAGES];
    lofx_uv_map picture_map; /* of the view's picture */
    bool captured;           /* `frame` holds what the screen does */
    const char *missing_cap; /* what the renderer would have to do, and cannot */
    int image_count, step_count, vertex_count, index_count;
    bool overflowed;
    int replays;
    lofx_chain_stats cost;

    /* The command being filled. */
    lofx_draw_call call;
    lofx_uv_map map;
    lofx_triangles *triangles;
} lofx_pass;

/* For the chain. */

lofx_pass *lofx_pass_create(lofx_context *ctx, const lofx_pass_needs *needs);
void lofx_pass_destroy(lofx_pass *pass);

/* Whether the recording was made for this view, and for the path that it takes now. */
bool lofx_pass_is_current(const lofx_pass *pass, const lofx_pass_view *view);
void lofx_pass_begin(lofx_pass *pass, const lofx_pass_view *view);

/* Has it recorded again, whatever the next view is. */
static inline void lofx_pass_forget(lofx_pass *pass) { pass->view.width = 0; }

/* Whether the recording can run, and if not, why. */
lofx_result lofx_pass_check(const lofx_pass *pass, const char *name);

/* Appends all of these recordings or none, because half could leave scratch on the screen. */
lofx_result lofx_passes_submit(lofx_pass *const *passes, int count, const char *name,
                               lofx_draw_list *list, lofx_chain_stats *stats);

/* Of a surface, or of a texture that the game has drawn into. */
lofx_uv_map lofx_picture_map(const lofx_texture *picture, lofx_caps caps);

/* For effects. */

/* Has `pass->frame` hold the picture, or at least a part of it. It is copied only if need be. */
void lofx_pass_capture(lofx_pass *pass);
void lofx_pass_capture_part(lofx_pass *pass, lofx_rect part);

/* Has `pass->frame` hold the screen in grey. It needs caps.grey_capture. */
void lofx_pass_capture_grey(lofx_pass *pass);

/* Copies from the screen into a patch of whole pixels. */
void lofx_pass_capture_patch(lofx_pass *pass, const lofx_pass_image *patch);

/* A new image of just this area, with no margin. Its texels are about `texel` pixels wide. */
const lofx_pass_image *lofx_pass_add_patch(lofx_pass *pass, lofx_rect area, float texel);

/* A new image, whose texels are `texel` pixels wide: of the whole picture, or of a part. */
const lofx_pass_image *lofx_pass_add_image(lofx_pass *pass, float texel);
const lofx_pass_image *lofx_pass_add_image_over(lofx_pass *pass, lofx_rect part, float texel);

lofx_uv_map lofx_pass_image_map(const lofx_pass *pass, const lofx_pass_image *image);

/* Starts a command, and gives it so that uniforms can be filled in. */
lofx_step *lofx_pass_draw_call(lofx_pass *pass, const lofx_draw_call *call);

/* Adds a vertex that shows the source's pixel (u, v), and gives its index. z is for programs. */
int lofx_pass_vertex(lofx_pass *pass, lofx_vertex vertex, float u, float v);
void lofx_pass_triangle(lofx_pass *pass, int a, int b, int c);

/* In the lower part of the range of quality, methods change as well as numbers. */
static inline bool view_is_low_quality(const lofx_pass_view *view) {
    return view->quality_drop > LOFX_QUALITY_STEPS / 2;
}

/* Shaders clamp to the texture's edge, which padding would move away from the picture's. */
static inline bool caps_can_shade(lofx_caps caps, const lofx_program *program) {
    return caps.shaders && caps.npot && !lofx_program_get_info(program)->rejected;
}

/* Between the picture's pixels and the viewport's, either way. */
static inline lofx_rect pass_flip(const lofx_pass *pass, lofx_rect rect) {
    rect.y = pass->view.flipped ? pass->screen.height - rect.y - rect.height : rect.y;
    return rect;
}

/* The part of the screen that an image is drawn in, where targets are scratch. */
static inline lofx_rect image_scratch(const lofx_pass *pass, const lofx_pass_image *image) {
    return pass_flip(pass,
                     (lofx_rect){0, 0, image->width / image->texel, image->height / image->texel});
}

static inline lofx_rect image_area(const lofx_pass_image *image) {
    return (lofx_rect){image->x, image->y, image->width, image->height};
}

static inline lofx_rect rect_grown(lofx_rect rect, float by) {
    return (lofx_rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/* The pixels of the screen that a rectangle touches. */
lofx_rect lofx_pass_pixels(const lofx_pass *pass, lofx_rect rect);

/* Drivers keep RGB in four bytes. */
static inline size_t surface_bytes(const lofx_texture *surface) {
    const lofx_texture_info *info = lofx_texture_get_info(surface);
    return (size_t)info->width * (size_t)info->height * 4;
}

#endif
