/* A sky that is painted once into a texture, in most detail toward -z and near the horizon. */
#ifndef VIEWER_DEMOS_SKYDOME_H
#define VIEWER_DEMOS_SKYDOME_H

#include "demos/mesh.h"
#include "maths.h"

enum { SKYDOME_COLUMNS = 48, SKYDOME_ROWS = 12 };

typedef struct skydome {
    mesh dome;
    lofx_uv uvs[(SKYDOME_COLUMNS + 1) * (SKYDOME_ROWS + 1)];
    lofx_texture *texture;
} skydome;

/* `color_at` takes a unit direction. Destroy it whether or not this succeeds. */
bool skydome_create(skydome *sky, lofx_context *ctx, vec3s (*color_at)(vec3s toward));
void skydome_destroy(skydome *sky);

/* It is drawn after all that is opaque and behind it, so that no pixel is shaded twice. Below the
   horizon, the clear colour shows. */
void skydome_draw(const skydome *sky, const lofx_camera *camera, lofx_draw_list *list);

/* Blends evenly spaced colours, given as 0xRRGGBB, for `at` from 0 to 1. */
vec3s skydome_gradient(const uint32_t *colors, int count, float at);

#endif
