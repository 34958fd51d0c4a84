#include "draw/model.h"

#include "draw/geometry.h"

static const float largest_number = 1e6f;

static bool check_numbers(lofx_context *ctx, lofx_array array, int count, size_t floats,
                          const char *owner, const char *name) {
    for (int i = 0; array.first && i < count; i++) {
        float numbers[3];
        memcpy(numbers, array_item(array, i, floats * sizeof(float)), floats * sizeof(float));
        for (size_t k = 0; k < floats; k++) {
            if (!(fabsf(numbers[k]) <= largest_number)) {
                lofx_fail(ctx, LOFX_ERROR_INVALID,
                          "%s.%s: vertex %d has a number that is not finite, or is beyond 1e6",
                          owner, name, i);
                return false;
            }
        }
    }
    return true;
}

static bool check(lofx_context *ctx, const lofx_geometry *g, const char *name) {
    return lofx_geometry_check(ctx, g, name, LOFX_MAX_MODEL_VERTICES,
                               3 * LOFX_MAX_MODEL_TRIANGLES) == LOFX_OK &&
           check_numbers(ctx, g->positions, g->vertex_count, 3, name, "positions") &&
           check_numbers(ctx, g->normals, g->vertex_count, 3, name, "normals") &&
           check_numbers(ctx, g->uvs, g->vertex_count, 2, name, "uvs");
}

/* Packs an array at `*room`, and moves that on. Only `used` bytes of each item are read. */
static const void *pack(char **room, lofx_array array, int count, size_t size, size_t used) {
    if (!array.first) {
        return NULL;
    }
    const char *first = *room;
    for (int i = 0; i < count; i++, *room += size) {
        memset(*room, 255, size);
        memcpy(*room, array_item(array, i, size), used);
    }
    return first;
}

/* Zero if it has no area. Scaling the sides first keeps tiny and huge triangles within range. */
static lofx_vec3 triangle_normal(const lofx_vec3 *positions, const uint16_t corners[3]) {
    const lofx_vec3 none = {0};
    const lofx_vec3 a = v3_unit_or(v3_sub(positions[corners[1]], positions[corners[0]]), none);
    const lofx_vec3 b = v3_unit_or(v3_sub(positions[corners[2]], positions[corners[0]]), none);
    return v3_flush(v3_unit_or(v3_cross(a, b), none));
}

/* Makes a quad of a triangular face and the next triangle, if they lie in one plane and share an
   edge. That edge becomes the quad's diagonal. */
static bool join(lofx_model_face *face, const uint16_t next[3], lofx_vec3 normal) {
    const uint16_t *own = face->corners;
    const bool can_join = own[2] == own[3] && v3_dot(face->normal, normal) > 0.99999f;
    for (int pair = 0; can_join && pair < 9; pair++) {
        const int i = pair / 3;
        const int k = pair % 3;
        if (own[i] == next[k] && own[(i + 2) % 3] == next[(k + 1) % 3]) {
            const uint16_t quad[] = {own[i], own[(i + 1) % 3], own[(i + 2) % 3], next[(k + 2) % 3]};
            memcpy(face->corners, quad, sizeof quad);
            return true;
        }
    }
    return false;
}

static void find_faces(lofx_model *model, lofx_model_face *faces) {
    const lofx_geometry *g = &model->geometry;
    int count = 0;
    model->box = (lofx_box){v3(LOFX_FAR, LOFX_FAR, LOFX_FAR), v3(-LOFX_FAR, -LOFX_FAR, -LOFX_FAR)};
    for (const uint16_t *t = g->indices; t < g->indices + g->index_count; t += 3) {
        const lofx_vec3 normal = triangle_normal(model->positions, t);
        if (v3_is_zero(normal)) {
            continue;
        }
        if (count == 0 || !join(&faces[count - 1], t, normal)) {
            faces[count++] =
                (lofx_model_face){.corners = {t[0], t[1], t[2], t[2]}, .normal = normal};
        }
        for (int i = 0; i < 3; i++) {
            model->box.min = v3_min(model->box.min, model->positions[t[i]]);
            model->box.max = v3_max(model->box.max, model->positions[t[i]]);
        }
    }
    model->faces = faces;
    model->face_count = count;
}

/* Twice the area of one of a face's two triangles, once the model is fitted. */
static float fitted_area(const lofx_model *model, const lofx_model_face *face, int half) {
    const lofx_vec3 origin = model->positions[face->corners[0]];
    const lofx_vec3 a = v3_sub(model->positions[face->corners[1 + half]], origin);
    const lofx_vec3 b = v3_sub(model->positions[face->corners[2 + half]], origin);
    return v3_length(v3_cross(v3_scale(a, model_fit(model)), v3_scale(b, model_fit(model))));
}

static void measure_areas(lofx_model *model, lofx_model_face *faces) {
    float *areas = (void *)(faces + model->face_count);
    double sum = 0;
    for (int i = 0; i < model->face_count; i++) {
        const float first = fitted_area(model, &faces[i], 0);
        const float both = f_max(first + fitted_area(model, &faces[i], 1), 1e-20f);
        faces[i].first_share = first / both;
        sum += (double)both;
        areas[i] = (float)sum;
    }
    model->areas = areas;
}

static void copy_arrays(lofx_model *model, const lofx_geometry *g, char *room) {
    const int count = g->vertex_count;
    model->positions = pack(&room, g->positions, count, sizeof(lofx_vec3), sizeof(lofx_vec3));
    model->normals = pack(&room, g->normals, count, sizeof(lofx_vec3), sizeof(lofx_vec3));
    model->uvs = pack(&room, g->uvs, count, sizeof(lofx_uv), sizeof(lofx_uv));
    model->colors = pack(&room, g->albedos, count, sizeof(lofx_rgba8), 3);
    uint16_t *indices = (void *)room;
    model->geometry = (lofx_geometry){.positions = {model->positions, 0},
                                      .normals = {model->normals, 0},
                                      .albedos = {model->colors, 0},
                                      .uvs = {model->uvs, 0},
                                      .vertex_count = count,
                                      .indices = indices,
                                      .index_count = lofx_geometry_sane_triangles(g, indices)};
}

lofx_model *lofx_model_create_named(lofx_context *ctx, const lofx_geometry *geometry,
                                    const char *name) {
    if (!check(ctx, geometry, name)) {
        return NULL;
    }
    const size_t indices = (size_t)geometry_index_count(geometry);
    const size_t face_bytes = indices / 3 * (sizeof(lofx_model_face) + sizeof(float));
    const size_t vertex = (geometry->normals.first ? 2 : 1) * sizeof(lofx_vec3) +
                          (geometry->uvs.first ? sizeof(lofx_uv) : 0) +
                          (geometry->albedos.first ? sizeof(lofx_rgba8) : 0);
    lofx_model *model = lofx_resource_create(ctx, sizeof *model + face_bytes +
                                                      (size_t)geometry->vertex_count * vertex +
                                                      indices * sizeof(uint16_t));
    if (!model) {
        return NULL;
    }
    copy_arrays(model, geometry, (char *)(model + 1) + face_bytes);
    find_faces(model, (void *)(model + 1));
    if (model->face_count == 0) {
        lofx_model_destroy(model);
        lofx_fail(ctx, LOFX_ERROR_INVALID, "%s: it has no triangle with any area", name);
        return NULL;
    }
    measure_areas(model, (void *)(model + 1));
    return model;
}

lofx_model *lofx_model_create(lofx_context *ctx, const lofx_geometry *geometry) {
    return lofx_model_create_named(ctx, geometry, "model");
}

lofx_model *lofx_model_find(lofx_context *ctx, uint64_t key) {
    return lofx_resource_find(ctx, LOFX_MODEL_KEY, key);
}

void lofx_model_destroy(lofx_model *model) { lofx_resource_release(model); }

static uint8_t alpha_at(const lofx_texture_info *texture, lofx_rect region, lofx_vec3 uv) {
    const int x = (int)((region.x + f_min(uv.x, 0.9999f) * region.width) * (float)texture->width);
    const int y = (int)((region.y + f_min(uv.y, 0.9999f) * region.height) * (float)texture->height);
    const size_t row = (size_t)i_min(y, texture->height - 1) * (size_t)texture->width;
    return texture->pixels[4 * (row + (size_t)i_min(x, texture->width - 1)) + 3];
}

bool lofx_model_is_opaque_in(const lofx_model *model, const lofx_texture_info *texture,
                             lofx_rect region) {
    enum { NEARLY_OPAQUE = 250, POINTS = 1 << 16 };
    const int side = (int)f_clamp(sqrtf((float)POINTS / (float)model->face_count), 2, 32);
    bool is_opaque = texture->pixels != NULL;
    for (int i = 0; is_opaque && i < model->face_count; i++) {
        lofx_vec3 uvs[4];
        for (int k = 0; k < 4; k++) {
            const lofx_uv uv = model_uv(model, model->faces[i].corners[k]);
            uvs[k] = v3(uv.u, uv.v, 0);
        }
        for (int point = 0; is_opaque && point < side * side; point++) {
            const int row = point / side;
            const float s = ((float)(point % side) + 0.5f) / (float)side;
            const lofx_vec3 uv = v3_mix(v3_mix(uvs[0], uvs[1], s), v3_mix(uvs[3], uvs[2], s),
                                        ((float)row + 0.5f) / (float)side);
            is_opaque = alpha_at(texture, region, uv) >= NEARLY_OPAQUE;
        }
    }
    return is_opaque;
}

const lofx_geometry *lofx_model_get_geometry(const lofx_model *model) { return &model->geometry; }
