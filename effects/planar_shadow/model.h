/* Every triangle is drawn twice in a row. The colour copy darkens the ground. The depth copy covers
   the same pixels, changes no colour, and writes a depth clearly nearer than any colour copy's, so
   later triangles fail there. Vertex 2i is the colour copy of the game's vertex i, and 2i + 1 is
   its depth copy. */
#ifndef LOFX_PLANAR_SHADOW_MODEL_H
#define LOFX_PLANAR_SHADOW_MODEL_H

#include "planar_shadow/kernel.h"

#include "draw/models.h"

#include <lofx/planar_shadow.h>

struct lofx_planar_shadow {
    lofx_context *ctx;
    lofx_planar_shadow_desc desc; /* its geometry holds only the first counts: the limits */
    lofx_models models;

    float *positions; /* for the kernel; NULL until there is geometry */
    lofx_mesh *mesh;  /* both copies, unflattened, and their indices */
    int vertex_count; /* of the game's */
    int index_count;  /* of both copies */
    lofx_box bounds;
    lofx_program *program;
};

/* One drawing of the shadow, which either path completes and appends. */
typedef struct lofx_shadow_drawing {
    lofx_command command;
    lofx_flattening flattening;
    lofx_rgba8 color; /* premultiplied */
} lofx_shadow_drawing;

typedef struct lofx_shadow_uniforms {
    lofx_flattening flattening;
    float color[4];
} lofx_shadow_uniforms;

/* With no depth buffer, the fallback draws a fan across a convex outline. */
enum { OUTLINE_SIDES = 32, FAN_INDICES = 3 * (OUTLINE_SIDES - 2) };

extern const lofx_param_table lofx_planar_shadow_table;

void lofx_planar_shadow_snapshot(lofx_planar_shadow *shadow, lofx_archive *archive);

lofx_program *lofx_planar_shadow_program(lofx_context *ctx);
void lofx_planar_shadow_draw_shader(const lofx_planar_shadow *shadow, lofx_shadow_drawing *drawing,
                                    lofx_draw_list *list);
void lofx_planar_shadow_draw_fallback(const lofx_planar_shadow *shadow,
                                      lofx_shadow_drawing *drawing, lofx_draw_list *list);

#endif
