/* The colour of a surface that has a normal: a mesh particle's, or a tumbling sprite's. */
#ifndef LOFX_PARTICLES_FACE_LIGHT_H
#define LOFX_PARTICLES_FACE_LIGHT_H

#include "particles/kernels.h"

/* What is the same for all of one emitter's particles. */
typedef struct lofx_face_light {
    const lofx_draw_item *item;
    lofx_vec3 key;     /* toward the built-in light */
    lofx_vec3 halfway; /* between that and the eye */
    float shading, shine;
    lofx_vec3 back;                         /* `back_color`, tinted */
    float brightness[LOFX_MAX_WORLD_LAMPS]; /* as each lamp flickers */
} lofx_face_light;

lofx_face_light lofx_face_light_of(const lofx_draw_item *item);

/* `normal` is of unit length, on the side that is seen. */
lofx_vec3 lofx_light_face(const lofx_face_light *light, lofx_vec3 color, lofx_vec3 point,
                          lofx_vec3 normal);

static inline lofx_vec3 color_of_back(const lofx_face_light *light, lofx_vec3 front) {
    return v3_mix(front, light->back, light->item->emitter->desc->back_color.a);
}

/* Gives each tumbling sprite the colour of the side that shows, in the light. */
void lofx_light_sprites(const lofx_draw_item *item, int count, lofx_sprite_data *d,
                        lofx_lanes *right, lofx_lanes *up);

#endif
