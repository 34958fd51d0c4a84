/* Finds places by their distance along a path, or round an ellipse's edge. */
#ifndef LOFX_PARTICLES_PATH_H
#define LOFX_PARTICLES_PATH_H

#include <lofx/effect.h>

enum { LOFX_PATH_PIECES = 8 * LOFX_MAX_PATH_POINTS };

typedef struct lofx_path {
    int piece_count;
    bool is_closed;
    float ends[LOFX_PATH_PIECES]; /* the distance from the start to the end of each piece */
} lofx_path;

void lofx_path_measure(lofx_path *path, const lofx_emitter_desc *desc);

/* The place at this fraction of its length. */
lofx_vec3 lofx_path_place(const lofx_path *path, const lofx_emitter_desc *desc, float fraction);

/* No place on a path is farther than this from the shape's centre. */
float lofx_path_radius(const lofx_shape *shape);

/* Picks one of `count` parts, each as likely as it is large, given the running `totals` of their
   sizes and a `fraction` from 0 to 1. `within` says how far into that part the fraction falls. */
int lofx_pick_part(const float *totals, int count, float fraction, float *within);

static inline bool shape_has_arc(const lofx_shape *shape) {
    return shape->arc.min < shape->arc.max;
}

/* The turns from x at this fraction of an ellipse's arc. */
static inline float turns_on_arc(const lofx_shape *shape, float fraction) {
    const lofx_range arc = shape->arc;
    return shape_has_arc(shape) ? (arc.min + (arc.max - arc.min) * fraction) / 360 : fraction;
}

#endif
