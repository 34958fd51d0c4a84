#include "io/model.h"

#include "draw/model.h"
#include "io/decode.h"

#include <math.h>

lofx_model *lofx_decode_model(lofx_context *ctx, lofx_bytes file) {
    if (!ctx->model_reader) {
        lofx_fail(ctx, LOFX_ERROR_UNSUPPORTED,
                  "to read a model file, link lofx::models and call lofx_models_enable() from "
                  "<lofx/models.h>; or put the model into the effect file with `lofx inline`");
        return NULL;
    }
    const uint64_t key = lofx_hash_bytes(file);
    lofx_model *model = lofx_model_find(ctx, key);
    if (!model && (model = ((lofx_model_reader *)ctx->model_reader)(ctx, file))) {
        lofx_model_set_key(model, key);
    }
    return model;
}

void lofx_context_set_model_reader(lofx_context *ctx, lofx_model_reader *reader) {
    ctx->model_reader = (void (*)(void))reader;
}

/* ---- Arrays in an effect file ---- */

enum { POSITIONS, NORMALS, UVS, COLORS, INDICES, ARRAYS };

static const char *const names[] = {"positions", "normals", "uvs", "colors", "indices", NULL};

/* The numbers of one vertex, or of one triangle. */
static const size_t widths[ARRAYS] = {3, 3, 2, 3, 3};

static bool check_length(const lofx_reader *reader, const json_t *list, int array,
                         size_t vertices) {
    const size_t size = json_array_size(list);
    const int most = array == INDICES ? 3 * LOFX_MAX_MODEL_TRIANGLES
                                      : (int)widths[array] * LOFX_MAX_MODEL_VERTICES;
    if (!lofx_reader_check_array(reader, list, most)) {
        return false;
    }
    if (array == POSITIONS || array == INDICES) {
        return (size > 0 && size % 3 == 0) ||
               lofx_reader_refuse(reader, "it has %zu numbers, and needs 3 for each %s", size,
                                  array == INDICES ? "triangle" : "vertex");
    }
    return size == vertices * widths[array] ||
           lofx_reader_refuse(reader, "it has %zu numbers, and needs %zu for each of %zu vertices",
                              size, widths[array], vertices);
}

/* Colours are bytes, indices are 16 bits, and the rest are floats. */
static bool read_numbers(const lofx_reader *reader, const json_t *list, int array, size_t vertices,
                         void *out) {
    const double most = array == COLORS ? 255 : (double)vertices - 1;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const double number = json_number_value(item);
        const bool fits = array < COLORS ? fabs(number) <= 1e6
                                         : number >= 0 && number <= most && number == (int)number;
        if (!json_is_number(item) || !fits) {
            const lofx_reader at = lofx_reader_item(reader, i);
            return array < COLORS
                       ? lofx_reader_refuse(&at, "expected a number from -1e6 to 1e6")
                       : lofx_reader_refuse(&at, "expected a whole number from 0 to %d", (int)most);
        }
        if (array == COLORS) {
            ((uint8_t *)out)[i] = (uint8_t)number;
        } else if (array == INDICES) {
            ((uint16_t *)out)[i] = (uint16_t)number;
        } else {
            ((float *)out)[i] = (float)number;
        }
    }
    return true;
}

/* `key` gathers a hash of the arrays. */
static bool read_arrays(const lofx_reader *reader, const json_t *json, size_t vertices,
                        void *arrays[ARRAYS], uint64_t *key) {
    for (int i = 0; i < ARRAYS; i++) {
        const json_t *list = json_object_get(json, names[i]);
        const lofx_reader at = lofx_reader_member(reader, names[i]);
        const size_t bytes = json_array_size(list) * sizeof(float);
        if ((list || i == POSITIONS) && !(check_length(&at, list, i, vertices) &&
                                          (arrays[i] = lofx_alloc(reader->ctx, bytes, 1)) != NULL &&
                                          read_numbers(&at, list, i, vertices, arrays[i]))) {
            return false;
        }
        *key = *key * 31 + lofx_hash_bytes((lofx_bytes){arrays[i], bytes});
    }
    return arrays[INDICES] || vertices % 3 == 0 ||
           lofx_reader_refuse(reader, "without \"indices\", it needs 3 vertices for each triangle");
}

lofx_model *lofx_read_inline_model(const lofx_reader *reader, json_t *json) {
    const size_t vertices = json_array_size(json_object_get(json, names[POSITIONS])) / 3;
    void *arrays[ARRAYS] = {0};
    uint64_t key = 0;
    lofx_model *model = NULL;
    if (lofx_read_object(reader, json, &(lofx_param_table){0}, names, arrays) &&
        read_arrays(reader, json, vertices, arrays, &key) &&
        !(model = lofx_model_find(reader->ctx, key))) {
        const lofx_geometry geometry = {
            .positions = {arrays[POSITIONS], 0},
            .normals = {arrays[NORMALS], 0},
            .albedos = {arrays[COLORS], 3},
            .uvs = {arrays[UVS], 0},
            .vertex_count = (int)vertices,
            .indices = arrays[INDICES],
            .index_count = (int)json_array_size(json_object_get(json, names[INDICES]))};
        model = lofx_model_create_named(reader->ctx, &geometry, reader->key);
        if (model) {
            lofx_model_set_key(model, key);
        }
    }
    for (int i = 0; i < ARRAYS; i++) {
        lofx_free(reader->ctx, arrays[i]);
    }
    return model;
}
