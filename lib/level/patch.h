/* Patches are the pieces of a level's surfaces that lie in a convex volume. Light, marks and
   shadows are drawn on them, so they fold over steps and stop at edges. */
#ifndef LOFX_LEVEL_PATCH_H
#define LOFX_LEVEL_PATCH_H

#include "level/shapes.h"

#include <lofx/camera.h>

/* Each cut can add a corner. */
enum { PATCH_CORNERS = 24 };

/* A convex polygon, whose corners run anticlockwise about its normal. It has 0 corners, or 3 or
   more. They carry only a position: work out colours and coordinates from that. */
typedef struct lofx_patch {
    lofx_vec3 normal;
    lofx_body body;
    bool two_sided; /* as its triangle is */
    int count;
    lofx_vec3 corners[PATCH_CORNERS];
} lofx_patch;

/* Returns whether to go on. It may change the patch. */
typedef bool lofx_patch_visitor(void *user, lofx_patch *patch);

static inline lofx_plane plane_through(lofx_vec3 point, lofx_vec3 normal) {
    return (lofx_plane){normal, -v3_dot(normal, point)};
}

/* Positive on the side that the normal points to, in lengths of that normal. */
static inline float plane_height(lofx_plane plane, lofx_vec3 point) {
    return v3_dot(plane.normal, point) + plane.offset;
}

/* Keeps what lies on the plane or before it, and returns whether anything does. What lies behind
   goes to `rest`, which may be NULL. Two patches cut the edge between them at the same point. */
bool lofx_patch_cut(lofx_patch *patch, lofx_plane plane, lofx_patch *rest);

/* Keeps what lies before all the planes, and returns whether anything does. */
bool lofx_patch_clip(lofx_patch *patch, const lofx_plane *planes, int count);

/* Makes it face the other way. */
void lofx_patch_flip(lofx_patch *patch);

/* Visits what lies before all the planes of each triangle that touches `bounds`. */
void lofx_patches_visit(const lofx_level *level, lofx_box bounds, const lofx_plane *planes,
                        int plane_count, lofx_patch_visitor *visit, void *user);

#endif
