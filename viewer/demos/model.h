/* Textured geometry for demos, with a coarser copy of the same surfaces for a level. */
#ifndef VIEWER_DEMOS_MODEL_H
#define VIEWER_DEMOS_MODEL_H

#include "demos/light.h"
#include "demos/materials.h"

/* All zeros is an empty model. */
typedef struct model {
    mesh parts[MATERIALS];
    lofx_uv *uvs[MATERIALS];
    mesh solid;
} model;

typedef void shape_adder(mesh *model, shape form);

void model_add(model *self, material made_of, shape_adder *add, shape form);
void model_add_surface(model *self, material made_of, shape form, int rows,
                       lofx_vec3 (*point_at)(float u, float v));

/* A box between two corners. It is drawn in cells, which baked light needs. */
void model_add_block(model *self, material made_of, lofx_vec3 min, lofx_vec3 max, uint32_t color);

/* Lays the textures, bakes the light, and darkens the crevices. False if anything has failed. */
bool model_finish(model *self, lofx_context *ctx, const lighting *light);

void model_destroy(model *self);

void model_draw(const model *self, lofx_texture *const textures[MATERIALS], lofx_vec3 offset,
                const lofx_camera *camera, lofx_draw_list *list);

#endif
