/* Where the copies of a game's mesh stand: one model matrix for each. */
#ifndef LOFX_DRAW_MODELS_H
#define LOFX_DRAW_MODELS_H

#include "core/context.h"

#include <lofx/archive.h>

typedef struct lofx_models {
    float (*matrices)[16];
    int count, capacity;
} lofx_models;

/* One copy, at the origin. Free `matrices` with lofx_free(). */
bool lofx_models_create(lofx_context *ctx, lofx_models *models);

/* Takes `count` matrices, without any perspective. It allocates only for more than ever before, and
   a refusal, which names `owner`, changes nothing. */
lofx_result lofx_models_set(lofx_context *ctx, const char *owner, lofx_models *models,
                            const float *matrices, int count);

/* These two are called in every frame, so numbers that are not sane are logged once, as a mistake
   in `call`, and change nothing. */
void lofx_models_set_one(lofx_context *ctx, const char *call, lofx_models *models,
                         const float matrix[16]);
bool lofx_models_shift(lofx_context *ctx, const char *call, lofx_models *models, lofx_vec3 offset);

void lofx_models_snapshot(lofx_models *models, lofx_archive *archive);

/* A box in the world round one that is in a model's own space. */
lofx_box lofx_model_place_box(const float model[16], lofx_box box);

#endif
