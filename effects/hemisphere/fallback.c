/* The fallback: the CPU ripples and lights the vertices, and keeps them until something changes. */
#include "hemisphere/model.h"

static bool same_lighting(const lofx_lighting *a, const lofx_lighting *b) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits give an equal result */
    return memcmp(a, b, sizeof *a) == 0;
}

/* What a copy's light depends on: how it stretches normals, and where up is in its own axes. */
static void describe_pose(const lofx_lighting *lighting, lofx_vec3 pose[4]) {
    const lofx_vec3 *m = lighting->normal_matrix;
    const float size = f_max(v3_dot(m[0], m[0]) + v3_dot(m[1], m[1]) + v3_dot(m[2], m[2]), 1e-18f);
    for (int i = 0; i < 4; i++) {
        const lofx_vec3 along =
            i < 3 ? v3_scale(m[i], 1 / size) : v3_scale(lighting->up, 1 / sqrtf(size));
        pose[i] = v3(v3_dot(m[0], along), v3_dot(m[1], along), v3_dot(m[2], along));
    }
}

/* Copies that differ only by place, size and a turn about up take the same light. */
static bool are_lit_alike(const lofx_lighting *a, const lofx_lighting *b) {
    lofx_vec3 poses[2][4];
    describe_pose(a, poses[0]);
    describe_pose(b, poses[1]);
    float difference = 0;
    for (int i = 0; i < 4; i++) {
        difference += v3_length(v3_sub(poses[0][i], poses[1][i]));
    }
    return difference < 1e-4f;
}

static void light(const lofx_hemisphere *lit, const lofx_lighting *lighting,
                  lofx_vertex *vertices) {
    const lofx_lighting_kernel *kernel =
        LOFX_WIDE_PICK(lofx_context_get_simd(lit->ctx), lofx_hemisphere_kernel);
    kernel->run(lighting, lit->blocks, padded_count(lit->vertex_count) / LOFX_LIT_BLOCK, vertices);
}

static void refresh_cache(const lofx_hemisphere *lit, const lofx_lighting *lighting) {
    lofx_lit_cache *cache = lit->for_fallback;
    if (!cache->current || !same_lighting(&cache->lighting, lighting)) {
        light(lit, lighting, lofx_mesh_get_info(cache->mesh)->data);
        lofx_mesh_changed(cache->mesh);
        cache->lighting = *lighting;
        cache->current = true;
    }
}

/* The cache holds the first copy's light. One that differs is lit into the list. */
static bool light_copy(const lofx_hemisphere *lit, lofx_lit_drawing *drawing,
                       lofx_draw_list *list) {
    refresh_cache(lit, drawing->first_lighting);
    if (are_lit_alike(&drawing->lighting, drawing->first_lighting)) {
        return true;
    }
    lofx_vertex *own = lofx_draw_list_reserve(list, padded_count(lit->vertex_count) * sizeof *own);
    if (own) {
        light(lit, &drawing->lighting, own);
        drawing->command.as.triangles.vertices = own;
    }
    return own != NULL;
}

void lofx_hemisphere_draw_fallback(const lofx_hemisphere *lit, lofx_lit_drawing *drawing,
                                   lofx_draw_list *list) {
    if (light_copy(lit, drawing, list) && lit_add(lit, &drawing->command, list) && drawing->foggy) {
        lofx_hemisphere_draw_fog(lit, drawing, list);
    }
}
