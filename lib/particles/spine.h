/* The line down the middle of a trail or a beam, or along the tip of a swept trail. Drawing one
   gives it a width, a colour and a texture along its length. */
#ifndef LOFX_PARTICLES_SPINE_H
#define LOFX_PARTICLES_SPINE_H

#include "particles/strip.h"

enum { LOFX_MOST_SPINE_POINTS = 192 };

/* Places are from the instance's origin. */
typedef struct lofx_spine_point {
    lofx_vec3 position;
    lofx_vec3 guide; /* the same, but for a beam's jitter; lengths are measured along these */
    lofx_vec3 blade; /* of a swept trail: from its other edge to here */
    float progress;  /* through the emitter's curves over life */
    float inherited; /* the progress, when it passed here, of the particle that a trail follows */
    float width;     /* multiplies the size */
} lofx_spine_point;

/* The head comes first. */
typedef struct lofx_spine {
    uint32_t seed;
    bool is_core;  /* of a beam, so it takes the core's colour */
    float seconds; /* that a whole life takes to lay down; 0 for a beam, which has no speed */
    int count;
    lofx_spine_point points[LOFX_MOST_SPINE_POINTS];
} lofx_spine;

/* Appends a point of a trail, in place of the last if that is at the same place. One whose life is
   over is pulled in to where life ends. False once there is no need, or no room, for more. */
bool lofx_spine_extend(lofx_spine *spine, lofx_spine_point point);

void lofx_spine_draw(lofx_strip_builder *builder, const lofx_spine *spine);

/* From the instance's origin: the far end of a beam or a blade that begins at `start`. */
lofx_vec3 lofx_strip_far_end(const lofx_effect_instance *instance, const lofx_emitter *emitter,
                             lofx_vec3 start);

/* The quads that one instance of an emitter may draw as strips, beyond one for each particle. */
int lofx_strip_quads(const lofx_emitter *emitter);

/* A size that none of its particles passes, before any scale. */
float lofx_largest_size(const lofx_emitter *emitter);

/* The most that a strip can reach from its spine, for each unit of scale; or in blades. */
float lofx_strip_half_width(const lofx_emitter *emitter);

#endif
