/* What outdoor demos share: noise, mountains, pines, and halos round lights. */
#ifndef VIEWER_DEMOS_SCENERY_H
#define VIEWER_DEMOS_SCENERY_H

#include "demos/mesh.h"

/* From 0 to 1, and unrelated from one `i` or `use` to the next. */
float scattered(int i, int use);

/* Smooth noise from 0 to 1, with features one unit wide. */
float smooth_noise(float x, float y);

/* The same in three octaves, as of clouds. */
float cloud_noise(float x, float y);

/* A ring of peaks round the origin, from `radius` out to half as far again. */
void scenery_add_mountains(mesh *model, float radius, float height, uint32_t rock, uint32_t snow);

/* A pine with snow on its boughs. */
void scenery_add_pine(mesh *model, lofx_vec3 foot, float height, uint32_t green, uint32_t snow);

typedef struct halo {
    lofx_vec3 center;
    float radius;
    lofx_color color;
} halo;

/* Adds soft discs of light that face the camera. */
void scenery_draw_halos(const halo *halos, int count, const lofx_camera *camera,
                        lofx_draw_list *list);

#endif
