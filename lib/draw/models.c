#include "draw/models.h"

#include "core/mistakes.h"
#include "core/snapshot.h"
#include "draw/geometry.h"

static bool is_sane(const float matrix[16]) {
    for (size_t column = 0; column < 4; column++) {
        if (!v3_is_sane(matrix_column(matrix, column))) {
            return false;
        }
    }
    return true;
}

static void take(lofx_models *models, const float *matrices, int count) {
    for (int copy = 0; copy < count; copy++, matrices += 16) {
        for (int i = 0; i < 16; i++) {
            models->matrices[copy][i] = i % 4 != 3 ? f_flush(matrices[i]) : (float)(i == 15);
        }
    }
    models->count = count;
}

static bool reserve(lofx_context *ctx, lofx_models *models, int count) {
    if (count <= models->capacity) {
        return true;
    }
    void *matrices = lofx_alloc(ctx, (size_t)count, sizeof *models->matrices);
    if (matrices) {
        lofx_free(ctx, models->matrices);
        *models = (lofx_models){matrices, 0, count};
    }
    return matrices != NULL;
}

bool lofx_models_create(lofx_context *ctx, lofx_models *models) {
    float identity[16];
    matrix_identity(identity);
    return lofx_models_set(ctx, "", models, identity, 1) == LOFX_OK;
}

lofx_result lofx_models_set(lofx_context *ctx, const char *owner, lofx_models *models,
                            const float *matrices, int count) {
    if (count < 0 || count > LOFX_MAX_MESH_COPIES || (count > 0 && !matrices)) {
        return lofx_fail(ctx, LOFX_ERROR_INVALID,
                         "%s.models: there are %d; there must be an array of 0 to %d", owner, count,
                         LOFX_MAX_MESH_COPIES);
    }
    for (int i = 0; i < count; i++) {
        if (!is_sane(matrices + (size_t)i * 16)) {
            return lofx_fail(ctx, LOFX_ERROR_INVALID,
                             "%s.models[%d]: a number is not finite, or is beyond 1e9", owner, i);
        }
    }
    if (!reserve(ctx, models, count)) {
        return LOFX_ERROR_MEMORY;
    }
    take(models, matrices, count);
    return LOFX_OK;
}

void lofx_models_set_one(lofx_context *ctx, const char *call, lofx_models *models,
                         const float matrix[16]) {
    if (is_sane(matrix)) {
        take(models, matrix, 1);
    } else {
        lofx_mistake(ctx, call, "a number of the matrix is not finite, or is beyond 1e9");
    }
}

bool lofx_models_shift(lofx_context *ctx, const char *call, lofx_models *models, lofx_vec3 offset) {
    for (int i = 0; i < models->count; i++) {
        if (!check_shift(ctx, call, matrix_column(models->matrices[i], 3), offset)) {
            return false;
        }
    }
    for (int i = 0; i < models->count; i++) {
        models->matrices[i][12] += offset.x;
        models->matrices[i][13] += offset.y;
        models->matrices[i][14] += offset.z;
    }
    return true;
}

/* The capacity never shrinks, so whatever was saved still fits. */
void lofx_models_snapshot(lofx_models *models, lofx_archive *archive) {
    ARCHIVE_VALUE(archive, models->count);
    lofx_archive_copy(archive, models->matrices, (size_t)models->count * sizeof *models->matrices);
}

lofx_box lofx_model_place_box(const float model[16], lofx_box box) {
    const float least[] = {box.min.x, box.min.y, box.min.z};
    const float most[] = {box.max.x, box.max.y, box.max.z};
    lofx_vec3 center = matrix_column(model, 3);
    lofx_vec3 half = {0, 0, 0};
    for (size_t i = 0; i < 3; i++) {
        const lofx_vec3 axis = matrix_column(model, i);
        center = v3_add_scaled(center, axis, (least[i] + most[i]) / 2);
        half = v3_add_scaled(half, v3_abs(axis), (most[i] - least[i]) / 2);
    }
    return (lofx_box){v3_sub(center, half), v3_add(center, half)};
}
