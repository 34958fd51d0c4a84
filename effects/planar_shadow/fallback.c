/* The fallback: the CPU flattens the vertices. */
#include "planar_shadow/model.h"

/* Directions that go once round a square. */
static lofx_vec3 direction_at(int side) {
    const float across = (float)(side % (OUTLINE_SIDES / 4)) * 8 / OUTLINE_SIDES - 1;
    lofx_vec3 direction = {1, across, 0};
    for (int quarter = 0; quarter < side / (OUTLINE_SIDES / 4); quarter++) {
        direction = v3(-direction.y, direction.x, 0);
    }
    return direction;
}

static uint16_t farthest_vertex(const lofx_triangles *shadow, lofx_vec3 direction) {
    uint16_t farthest = shadow->indices[0];
    float best = v3_dot(shadow->vertices[farthest].position, direction);
    for (int i = 0; i < shadow->index_count; i += i % 6 == 2 ? 4 : 1) {
        const float distance = v3_dot(shadow->vertices[shadow->indices[i]].position, direction);
        if (distance > best) {
            best = distance;
            farthest = shadow->indices[i];
        }
    }
    return farthest;
}

/* With no depth buffer nothing stops a second darkening. The farthest vertices in each direction
   make a convex outline, and a fan across that has no overlap. */
static bool reduce_to_outline(lofx_command *command, lofx_draw_list *list) {
    uint16_t *fan = lofx_draw_list_reserve(list, FAN_INDICES * sizeof *fan);
    if (!fan) {
        return false;
    }
    lofx_triangles *triangles = &command->as.triangles;
    uint16_t outline[OUTLINE_SIDES];
    for (int side = 0; side < OUTLINE_SIDES; side++) {
        outline[side] = farthest_vertex(triangles, direction_at(side));
    }
    for (int i = 0; i < FAN_INDICES; i++) {
        fan[i] = outline[i % 3 == 0 ? 0 : i / 3 + i % 3];
    }
    triangles->indices = fan;
    triangles->index_count = FAN_INDICES;
    command->state.depth = LOFX_DEPTH_OFF;
    return true;
}

static bool flatten(const lofx_planar_shadow *shadow, lofx_shadow_drawing *drawing,
                    lofx_draw_list *list) {
    const size_t count = padded_count(shadow->vertex_count);
    lofx_vertex *vertices = lofx_draw_list_reserve(list, 2 * count * sizeof *vertices);
    if (!vertices) {
        return false;
    }
    const lofx_flattening_kernel *kernel =
        LOFX_WIDE_PICK(lofx_context_get_simd(shadow->ctx), lofx_planar_shadow_kernel);
    kernel->run(&drawing->flattening, shadow->positions, count, drawing->color, vertices);
    drawing->command.as.triangles.vertices = vertices;
    return true;
}

void lofx_planar_shadow_draw_fallback(const lofx_planar_shadow *shadow,
                                      lofx_shadow_drawing *drawing, lofx_draw_list *list) {
    if (flatten(shadow, drawing, list) &&
        (lofx_draw_list_get_caps(list).depth || reduce_to_outline(&drawing->command, list))) {
        lofx_draw_list_add(list, &drawing->command);
    }
}

const uint16_t *lofx_planar_shadow_outline(const lofx_planar_shadow *shadow,
                                           const lofx_flattening *flattening,
                                           lofx_draw_list *list) {
    lofx_shadow_drawing drawing = {
        .command.as.triangles = {.indices = lofx_mesh_get_info(shadow->mesh)->indices,
                                 .index_count = shadow->index_count},
        .flattening = *flattening};
    return flatten(shadow, &drawing, list) && reduce_to_outline(&drawing.command, list)
               ? drawing.command.as.triangles.indices
               : NULL;
}
