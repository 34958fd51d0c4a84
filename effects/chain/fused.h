/* One pass that does the work of a blur, a glow, any warps and, with shaders, some colours. The
   sharp picture and the small ones are drawn again on a grid, and each vertex looks through all the
   warps' maps. The CPU does that on the fallback, and a vertex shader on the shader path, so
   neither needs precise arithmetic for each pixel. */
#ifndef LOFX_CHAIN_FUSED_H
#define LOFX_CHAIN_FUSED_H

#include "chain/effect.h"
#include "draw/grid.h"

#include <string.h>

/* Cells along the picture's longer and shorter sides. */
enum {
    LOFX_SMOOTH_LONG = 64,
    LOFX_SMOOTH_SHORT = 40,
    LOFX_FINE_LONG = 96,
    LOFX_FINE_SHORT = 60,
    LOFX_GRID_VERTICES = (LOFX_FINE_LONG + 1) * (LOFX_FINE_SHORT + 1),
    LOFX_CUT_VERTICES = 2 * LOFX_GRID_VERTICES, /* for cells that are cut at the picture's edge */
};

/* A colour run is a run of colour effects that one fragment shader holds. The GMA 950 and the
   Radeon 9600 run 64 instructions, of which mixing the pictures takes some. ES 2 promises 16
   vectors. */
enum { LOFX_COLOR_RUN_INSTRUCTIONS = 40, LOFX_COLOR_RUN_SIZE = 6 };

/* A vertex shader holds warps in slots. The Radeon 9600 runs 256 instructions. */
enum { LOFX_SLOT_INSTRUCTIONS = 200, LOFX_MOST_SLOTS = 8 };

/* The most that one writes. */
enum { LOFX_FUSED_COMMANDS = 9 };

enum { LOFX_WITH_CHANNELS = 1, LOFX_WITH_BLUR = 2, LOFX_WITH_GLOW = 4, LOFX_VARIANTS = 8 };

typedef struct lofx_warp {
    const lofx_post_type *type;
    const void *uniforms;
    float numbers[LOFX_UNIFORM_FLOATS]; /* a copy of the uniforms, which tells when they have
                                           changed */
} lofx_warp;

/* What a fused pass draws in one frame. */
typedef struct lofx_fused_inputs {
    lofx_overlay blur, glow;
    lofx_warp warps[LOFX_MAX_POST_EFFECTS];
    int warp_count;
    int color_run; /* counted from 1; 0 is none */
    float colors[LOFX_COLOR_RUN_SIZE][LOFX_UNIFORM_FLOATS];
    bool half_size_copy; /* the next effect would make do with the result at half size */
} lofx_fused_inputs;

typedef struct lofx_slots {
    const lofx_post_type *types[LOFX_MOST_SLOTS];
    int count;
} lofx_slots;

/* All that a chain can come to need, made when an effect is added so that a game can preload. */
typedef struct lofx_fused_programs {
    char *sources;
    lofx_slots slots[2]; /* with the channels together, and apart */
    int color_run_of[LOFX_MAX_POST_EFFECTS];
    lofx_program *variants[1 + LOFX_MAX_POST_EFFECTS][LOFX_VARIANTS];
} lofx_fused_programs;

typedef struct lofx_fused {
    lofx_pass *pass;
    bool with_blur; /* it has room to draw one */
    lofx_fused_inputs inputs;
    bool shaded;
    const lofx_texture *half_size_copy;

    /* What each vertex shows in red, green and blue, in fractions of the picture. */
    lofx_vec2 (*samples)[LOFX_GRID_VERTICES];
    float *blurred; /* the fallback's: the fraction of the blur at each vertex, */
    int *indices;   /* and its index in the present command */

    lofx_mesh *mesh; /* the shader path's flat grid */
    lofx_grid mesh_grid;
    struct {
        float maps[3][4], focus[2][4], half_size[2], glow;
        float colors[LOFX_COLOR_RUN_SIZE][LOFX_UNIFORM_FLOATS];
        float warps[LOFX_MOST_SLOTS][LOFX_UNIFORM_FLOATS];
    } uniforms;
} lofx_fused;

/* fused.c */

lofx_fused *lofx_fused_create(lofx_context *ctx, bool with_blur);
void lofx_fused_destroy(lofx_fused *fused);

/* Brings the fused pass's pass up to date. */
void lofx_fused_record(lofx_fused *fused, const lofx_fused_inputs *inputs,
                       const lofx_fused_programs *programs, const lofx_pass_view *view);

/* fused_shaders.c */

/* Whether an effect is a colour that follows others, but has no room in their colour run. */
bool lofx_overflows_color_run(const lofx_post_type *const *types, int index);

/* Makes the programs for a chain of these effects. On failure the old ones stay. */
bool lofx_fused_programs_replace(lofx_context *ctx, lofx_fused_programs *programs,
                                 const lofx_post_type *const *types, int count);
void lofx_fused_programs_destroy(lofx_context *ctx, lofx_fused_programs *programs);

/* NULL if the pass must take the fallback. */
lofx_program *lofx_fused_program(const lofx_fused_programs *programs,
                                 const lofx_fused_inputs *inputs, lofx_caps caps);

static inline bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

#endif
