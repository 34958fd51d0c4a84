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

/* Fog must be cut into tiles as the texture was, or its depths would differ. */
static bool add(const lofx_hemisphere *lit, const lofx_command *command, lofx_draw_list *list) {
    return lit_repeats(lit) ? lofx_draw_list_add_repeating(list, command)
                            : lofx_draw_list_add(list, command);
}

/* Fog is a second pass, because it differs for each camera and must cover the texture too. */
static void draw_fog(const lofx_hemisphere *lit, lofx_lit_drawing *drawing, lofx_draw_list *list) {
    lofx_command *command = &drawing->command;
    lofx_triangles *triangles = &command->as.triangles;
    lofx_vertex *fogged =
        lofx_draw_list_reserve(list, (size_t)triangles->vertex_count * sizeof *fogged);
    if (!fogged) {
        return;
    }
    const lofx_vec3 fog = drawing->fog_color;
    lofx_rgba8 color = {unit_to_byte(fog.x), unit_to_byte(fog.y), unit_to_byte(fog.z), 0};
    bool shows = false;
    for (int i = 0; i < triangles->vertex_count; i++) {
        const lofx_vec3 position = triangles->vertices[i].position;
        color.a = unit_to_byte(1 - fog_clearness(&drawing->fog, position));
        fogged[i] = (lofx_vertex){position, color};
        shows = shows || color.a > 0;
    }
    triangles->vertices = fogged;
    command->state.texture = NULL;
    command->state.blend = LOFX_BLEND_ALPHA;
    if (shows) {
        add(lit, command, list);
    }
}

void lofx_hemisphere_draw_fallback(const lofx_hemisphere *lit, lofx_lit_drawing *drawing,
                                   lofx_draw_list *list) {
    if (light_copy(lit, drawing, list) && add(lit, &drawing->command, list) && drawing->foggy) {
        draw_fog(lit, drawing, list);
    }
}
