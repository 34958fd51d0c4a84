/* Builds strips of quads through rows of joints: ribbons, trails, swept trails and beams. */
#ifndef LOFX_PARTICLES_STRIP_H
#define LOFX_PARTICLES_STRIP_H

#include "particles/draw.h"

/* A place along a strip, as one camera draws it. */
typedef struct lofx_joint {
    lofx_vec3 center;
    lofx_vec3 guide; /* the strip lies across the line through these, which are from the origin */
    lofx_vec3 side;  /* a unit vector across it; zero turns it to face the camera */
    float half_width;
    float v; /* down the texture; it passes a whole number at each repeat */
    lofx_rgba8 color;
} lofx_joint;

/* The strip's two edges at a joint, and the part of the texture that lies between them. */
typedef struct lofx_rung {
    lofx_vertex left, right;
    float left_u, right_u;
    float top, height, v;
} lofx_rung;

/* A joint's rung depends on both its neighbours, so a strip is built one joint behind. */
typedef struct lofx_strip_builder {
    const lofx_draw_item *item;
    const lofx_painter *painter;
    const lofx_outlines *outlines; /* NULL leaves it untrimmed */
    int joints;                    /* in this strip so far */
    lofx_joint before, current;
    lofx_rung previous;
    lofx_vec3 side;
    float screens; /* that it has covered, if the painter only measures */
} lofx_strip_builder;

static inline lofx_strip_builder strip_builder(const lofx_painter *painter,
                                               const lofx_draw_item *item,
                                               const lofx_outlines *outlines) {
    return (lofx_strip_builder){
        .item = item, .painter = painter, .outlines = outlines, .side = item->right};
}

/* The place, width and colour of one that the kernels have made ready to draw. */
static inline lofx_joint strip_joint(const lofx_sprite_data *details, int lane) {
    lofx_joint joint = {.center = lane_vector(details->center, lane),
                        .half_width = details->half_width[lane]};
    memcpy(&joint.color, &details->packed_color[lane], sizeof joint.color);
    return joint;
}

void lofx_strip_join(lofx_strip_builder *s, const lofx_joint *next);

/* The next joint begins another strip. */
void lofx_strip_end(lofx_strip_builder *s);

#endif
