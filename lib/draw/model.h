/* A model, with all that drawing it and spawning on it need. */
#ifndef LOFX_DRAW_MODEL_H
#define LOFX_DRAW_MODEL_H

#include "core/resource.h"
#include "core/vector.h"

#include <lofx/draw.h>
#include <lofx/model.h>

/* Two triangles in one plane that share an edge, or one triangle, which repeats its last corner. */
typedef struct lofx_model_face {
    uint16_t corners[4];
    lofx_vec3 normal;  /* of unit length */
    float first_share; /* the fraction of its area that the first triangle has */
} lofx_model_face;

struct lofx_model {
    lofx_resource resource;
    lofx_geometry geometry;
    const lofx_vec3 *positions, *normals; /* the same arrays, by their types */
    const lofx_uv *uvs;
    const lofx_rgba8 *colors;
    const lofx_model_face *faces; /* without the triangles that have no area */
    const float *areas;           /* running totals, on any scale */
    int face_count;
    lofx_box box;
};

/* Creates it with `name` in place of "model" in a refusal. */
LOFX_API lofx_model *lofx_model_create_named(lofx_context *ctx, const lofx_geometry *geometry,
                                             const char *name);

/* A new reference to the model that was given this key by lofx_model_set_key(), or NULL. */
LOFX_API lofx_model *lofx_model_find(lofx_context *ctx, uint64_t key);

static inline void lofx_model_set_key(lofx_model *model, uint64_t key) {
    model->resource.key_kind = LOFX_MODEL_KEY;
    model->resource.key = key;
}

/* What scales its longest side to 1. */
static inline float model_fit(const lofx_model *model) {
    const lofx_vec3 sides = v3_sub(model->box.max, model->box.min);
    return 1 / f_max(f_max(sides.x, sides.y), sides.z);
}

static inline lofx_vec3 model_fitted_sides(const lofx_model *model) {
    return v3_scale(v3_sub(model->box.max, model->box.min), model_fit(model));
}

static inline lofx_uv model_uv(const lofx_model *model, int index) {
    const lofx_uv uv = model->uvs ? model->uvs[index] : (lofx_uv){0.5f, 0.5f};
    return (lofx_uv){f_clamp(uv.u, 0, 1), f_clamp(uv.v, 0, 1)};
}

/* Whether a texture's region is opaque wherever the model shows it, going by points all over each
   face. False for the game's own textures, whose pixels are unknown. */
bool lofx_model_is_opaque_in(const lofx_model *model, const lofx_texture_info *texture,
                             lofx_rect region);

#endif
