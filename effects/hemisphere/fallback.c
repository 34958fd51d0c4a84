/* The fallback: the CPU ripples and lights the vertices, and keeps them until something changes. */
#include "hemisphere/model.h"

static bool same_lighting(const lofx_lighting *a, const lofx_lighting *b) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits give an equal result */
    return memcmp(a, b, sizeof *a) == 0;
}

static void relight(const lofx_hemisphere *lit, const lofx_lighting *lighting) {
    lofx_lit_copy *copy = lit->for_fallback;
    if (copy->current && same_lighting(&copy->lighting, lighting)) {
        return;
    }
    const lofx_lighting_kernel *kernel =
        LOFX_WIDE_PICK(lofx_context_get_simd(lit->ctx), lofx_hemisphere_kernel);
    kernel->run(lighting, lit->blocks, padded_count(lit->vertex_count) / LOFX_LIT_BLOCK,
                lofx_mesh_get_info(copy->mesh)->data);
    lofx_mesh_changed(copy->mesh);
    copy->lighting = *lighting;
    copy->current = true;
}

/* Fog is a second pass, because it differs for each camera and must cover the texture too. */
static void draw_fog(lofx_lit_drawing *drawing, lofx_draw_list *list) {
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
        lofx_draw_list_add(list, command);
    }
}

void lofx_hemisphere_draw_fallback(const lofx_hemisphere *lit, lofx_lit_drawing *drawing,
                                   lofx_draw_list *list) {
    relight(lit, &drawing->lighting);
    if (lofx_draw_list_add(list, &drawing->command) && drawing->foggy) {
        draw_fog(drawing, list);
    }
}
