/* Every triangle is drawn twice in a row. The colour copy darkens the ground. The depth copy covers
   the same pixels, changes no colour, and writes a depth clearly nearer than any colour copy's, so
   later triangles fail there. Vertex 2i is the colour copy of the game's vertex i, and 2i + 1 is
   its depth copy. */
#ifndef LOFX_PLANAR_SHADOW_MODEL_H
#define LOFX_PLANAR_SHADOW_MODEL_H

#include "planar_shadow/kernel.h"

#include "draw/models.h"
#include "level/projector.h"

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

    const lofx_level *level;
    bool has_solid_floor; /* it falls on its plane even with a level */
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

/* Triangles that are clipped to a level do not share vertices. */
enum { CLIPPED_TRIANGLE_BYTES = sizeof(lofx_vertex[6]) + sizeof(uint16_t[6]) };

/* The game's triangles, or an outline of them, as they are clipped to the patches of one plane. */
typedef struct lofx_shadow_clipping {
    lofx_shadow_drawing drawing;
    const uint16_t *outline; /* FAN_INDICES, for a renderer with no depth; or NULL */
    lofx_vertex *vertices;   /* at the end of the list's memory, and not yet reserved */
    int vertex_count;
} lofx_shadow_clipping;

static inline bool shadow_falls_on_level(const lofx_planar_shadow *shadow) {
    return shadow->level && shadow->desc.reach > 0;
}

extern const lofx_param_table lofx_planar_shadow_table;

void lofx_planar_shadow_snapshot(lofx_planar_shadow *shadow, lofx_archive *archive);

lofx_program *lofx_planar_shadow_program(lofx_context *ctx);
void lofx_planar_shadow_draw_shader(const lofx_planar_shadow *shadow, lofx_shadow_drawing *drawing,
                                    lofx_draw_list *list);
void lofx_planar_shadow_draw_fallback(const lofx_planar_shadow *shadow,
                                      lofx_shadow_drawing *drawing, lofx_draw_list *list);

/* The fan of FAN_INDICES across the flattened mesh's outline, or NULL if the list is full. */
const uint16_t *lofx_planar_shadow_outline(const lofx_planar_shadow *shadow,
                                           const lofx_flattening *flattening, lofx_draw_list *list);

/* Aims a projector along the light, round the mesh whose middle is `center`. False if it cannot. */
bool lofx_planar_shadow_aim(const lofx_planar_shadow *shadow, const float model[16],
                            const lofx_vec3 *center, lofx_projector *projector);

/* Adds what falls on a patch in the drawing's plane. Nothing else may be written to the list until
   the second function has appended that. */
void lofx_planar_shadow_clip(const lofx_planar_shadow *shadow, const float model[16],
                             const lofx_projector *projector, const lofx_patch *patch,
                             lofx_shadow_clipping *clipping, lofx_draw_list *list);
void lofx_planar_shadow_draw_clipped(lofx_shadow_clipping *clipping, lofx_draw_list *list);

#endif
