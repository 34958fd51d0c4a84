#include "particles/mesh_shape.h"

#include "core/random.h"
#include "particles/path.h"

static const lofx_model_face *face_at(const lofx_model *model, float fraction) {
    float within = 0;
    return &model->faces[lofx_pick_part(model->areas, model->face_count, fraction, &within)];
}

/* Stretching gives some faces more area than others. So a face is kept by a chance in proportion to
   its gain, and otherwise another is drawn. */
static const lofx_model_face *pick_face(const lofx_model *model, lofx_vec3 gains, float fraction,
                                        uint32_t seed) {
    enum { MOST_TRIES = 32 };
    const lofx_model_face *face = face_at(model, fraction);
    for (uint32_t i = 0; i < MOST_TRIES; i++) {
        if (0.9999f * random_unit(seed, 2 * i) < v3_length(v3_mul(face->normal, gains))) {
            break;
        }
        face = face_at(model, random_unit(seed, 2 * i + 1));
    }
    return face;
}

static lofx_vec3 blend(const lofx_vec3 *values, const uint16_t corners[3], float s, float t) {
    return v3_mix(values[corners[0]], v3_mix(values[corners[1]], values[corners[2]], t), s);
}

lofx_surface_point lofx_point_on_model(const lofx_model *model, lofx_vec3 size, lofx_vec3 numbers,
                                       uint32_t seed) {
    /* What scaling multiplies areas, and normals, by along each axis, over the greatest of those.
     */
    lofx_vec3 gains = v3_abs(v3(size.y * size.z, size.x * size.z, size.x * size.y));
    gains = v3_scale(gains, 1 / f_max(f_max(gains.x, gains.y), f_max(gains.z, 1e-30f)));
    gains = v3(copysignf(gains.x, size.x), copysignf(gains.y, size.y), copysignf(gains.z, size.z));
    const lofx_model_face *face = pick_face(model, gains, numbers.x, seed);
    const float share = face->first_share;
    const bool is_first = numbers.y < share;
    const uint16_t *quad = face->corners;
    const uint16_t corners[3] = {quad[0], quad[is_first ? 1 : 2], quad[is_first ? 2 : 3]};
    const float t = is_first ? numbers.y / share : (numbers.y - share) / f_max(1 - share, 1e-6f);
    const float s = sqrtf(numbers.z);
    const lofx_vec3 normal = model->normals
                                 ? v3_unit_or(blend(model->normals, corners, s, t), face->normal)
                                 : face->normal;
    return (lofx_surface_point){v3_flush(v3_mul(blend(model->positions, corners, s, t), size)),
                                v3_flush(v3_unit_or(v3_mul(normal, gains), v3(0, 0, 0)))};
}
