/* One resampling for any number of warps: the captured frame is drawn again on a grid, and each
   vertex looks through all their maps. The CPU does that on the fallback, and a vertex shader on
   the shader path, so neither needs precise arithmetic for each pixel. */
#ifndef LOFX_WARP_WARP_H
#define LOFX_WARP_WARP_H

#include "chain/effect.h"
#include "draw/grid.h"

/* Cells along the picture's longer and shorter sides. */
enum {
    LOFX_SMOOTH_LONG = 64,
    LOFX_SMOOTH_SHORT = 40,
    LOFX_FINE_LONG = 96,
    LOFX_FINE_SHORT = 60,
    LOFX_WARP_VERTICES = (LOFX_FINE_LONG + 1) * (LOFX_FINE_SHORT + 1),
};

/* The warps that share a pass, each at its place in the chain. Other places hold zeros. */
typedef struct lofx_warp_run {
    const lofx_warp_type *types[LOFX_MAX_POST_EFFECTS];
    float looks[LOFX_MAX_POST_EFFECTS][LOFX_WARP_FLOATS];
} lofx_warp_run;

/* Two programs serve all of a chain's runs, so no change of parameters compiles another. */
typedef struct lofx_warp_programs {
    char *source;
    lofx_program *together, *by_channel;
} lofx_warp_programs;

typedef struct lofx_warp_plan {
    lofx_grid grid;
    bool by_channel;
    lofx_rect bounds; /* whole pixels, round all that moves */
} lofx_warp_plan;

typedef struct lofx_warp {
    lofx_pass *pass;
    lofx_warp_run run;
    bool shaded;

    lofx_point *samples; /* the fallback's: the pixel that each vertex shows */

    lofx_mesh *mesh; /* the shader path's flat grid */
    lofx_grid mesh_grid;
    struct {
        float map[4], half_size[2];
        float looks[LOFX_MAX_POST_EFFECTS][LOFX_WARP_FLOATS];
    } uniforms;
} lofx_warp;

lofx_warp *lofx_warp_create(lofx_context *ctx);
void lofx_warp_destroy(lofx_warp *warp);

/* Brings the warp's pass up to date. */
void lofx_warp_record(lofx_warp *warp, const lofx_warp_run *run, const lofx_warp_programs *programs,
                      const lofx_pass_view *view);

void lofx_warp_record_fallback(lofx_warp *warp, const lofx_warp_plan *plan);
void lofx_warp_record_shader(lofx_warp *warp, const lofx_warp_plan *plan, lofx_program *program);

/* Makes the programs for a chain of these effects. On failure the old ones stay. */
bool lofx_warp_programs_replace(lofx_context *ctx, lofx_warp_programs *programs,
                                const lofx_post_type *const *types, int count);
void lofx_warp_programs_destroy(lofx_context *ctx, lofx_warp_programs *programs);

#endif
