/* A shadow on a level. For each patch that the light reaches past the mesh, the CPU cuts the mesh's
   triangles to that patch's beam and flattens them onto it. That takes no pass and no stencil. */
#include "planar_shadow/model.h"

#include "draw/list.h"

/* ---- Where it falls ---- */

static lofx_vec3 placed_corner(const float model[16], lofx_box box, int corner) {
    const lofx_vec3 own = {corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                           corner & 4 ? box.max.z : box.min.z};
    lofx_vec3 point = v3_add_scaled(matrix_column(model, 3), matrix_column(model, 0), own.x);
    point = v3_add_scaled(point, matrix_column(model, 1), own.y);
    return v3_add_scaled(point, matrix_column(model, 2), own.z);
}

bool lofx_planar_shadow_aim(const lofx_planar_shadow *shadow, const float model[16],
                            const lofx_vec3 *center, lofx_projector *projector) {
    const lofx_planar_shadow_desc *desc = &shadow->desc;
    const bool from_point = desc->source == LOFX_PLANAR_SHADOW_POINT;
    const lofx_vec3 up = v3_unit_or(desc->plane_normal, v3(0, 1, 0));
    const lofx_vec3 toward = from_point ? v3_sub(desc->light, *center) : desc->light;
    const lofx_vec3 normal = v3_unit_or(toward, up);
    const lofx_vec3 right = v3_unit_or(v3_cross(up, normal), v3_perpendicular(normal));
    const lofx_vec3 ahead = v3_cross(normal, right);

    /* The mesh's box as the light sees it. What is very near a lamp is left out. */
    const float distance = v3_length(toward);
    const float nearest = from_point ? 0.9f * distance : LOFX_FAR;
    lofx_box seen = box_empty();
    for (int i = 0; i < 8; i++) {
        const lofx_vec3 offset = v3_sub(placed_corner(model, shadow->bounds, i), *center);
        const float height = f_min(v3_dot(offset, normal), nearest);
        const float spread = from_point ? distance / (distance - height) : 1;
        const lofx_vec3 point = {v3_dot(offset, right) * spread, v3_dot(offset, ahead) * spread,
                                 height};
        seen = box_union(seen, (lofx_box){point, point});
    }
    *projector = (lofx_projector){
        .onto = {shadow->level, shadow->has_solid_floor, plane_through(desc->plane_point, up)},
        .normal = normal,
        .above = f_min(1.1f * seen.max.z, nearest),
        .below = desc->reach - seen.min.z,
        .from_point = from_point,
        .source = desc->light,
        .caster = center,
    };
    for (int i = 0; i < 4; i++) {
        const lofx_vec3 corner =
            v3_add_scaled(v3_add_scaled(*center, right, i == 1 || i == 2 ? seen.max.x : seen.min.x),
                          ahead, i < 2 ? seen.min.y : seen.max.y);
        projector->corners[i] = corner;
        projector->rays[i] = from_point ? v3_sub(desc->light, corner) : normal;
    }
    return lofx_projector_aim(projector);
}

/* ---- Clipping ---- */

void lofx_planar_shadow_draw_clipped(lofx_shadow_clipping *clipping, lofx_draw_list *list) {
    const int count = clipping->vertex_count;
    if (count == 0) {
        return;
    }
    clipping->vertex_count = 0;
    lofx_draw_list_reserve(list, (size_t)count * sizeof(lofx_vertex));
    uint16_t *indices = lofx_draw_list_reserve(list, (size_t)count * sizeof *indices);
    if (!indices) {
        return;
    }
    for (int i = 0; i < count; i++) {
        indices[i] = (uint16_t)i;
    }
    lofx_command command = clipping->drawing.command;
    command.state.depth = clipping->outline ? LOFX_DEPTH_OFF : LOFX_DEPTH_ONCE;
    command.as.triangles = (lofx_triangles){.vertices = clipping->vertices,
                                            .indices = indices,
                                            .vertex_count = count,
                                            .index_count = count};
    lofx_draw_list_add(list, &command);
}

/* As the kernel does. */
static lofx_vec3 flatten(const lofx_flattening *f, lofx_vec3 point) {
    const lofx_vec3 foot = {linear_at(f->u, point), linear_at(f->v, point), 0};
    const float height = f_clamp(linear_at(f->height, point), 0, f->ceiling);
    return v3_add_scaled(foot, v3_sub(v3_scale(foot, f->nearness), f->light),
                         height / (f->light.z - f->nearness * height));
}

/* Writes the colour copy of a triangle, and then its depth copy. */
static void write_triangle(lofx_shadow_clipping *clipping, const lofx_vec3 corners[3],
                           lofx_draw_list *list) {
    if (clipping->vertex_count > UINT16_MAX - 6) {
        lofx_planar_shadow_draw_clipped(clipping, list);
    }
    if (clipping->vertex_count == 0) {
        clipping->vertices = lofx_draw_list_reserve(list, 0);
    }
    const size_t needed = ((size_t)clipping->vertex_count / 6 + 2) * CLIPPED_TRIANGLE_BYTES;
    if (!clipping->vertices || needed > list->desc.geometry_bytes - list->geometry_used) {
        lofx_draw_list_drop(list, 1);
        return;
    }
    lofx_vertex *to = clipping->vertices + clipping->vertex_count;
    for (int i = 0; i < 3; i++) {
        const lofx_vec3 at = corners[i];
        to[i] = (lofx_vertex){{at.x, at.y, LOFX_COLOR_LAYER}, clipping->drawing.color};
        to[i + 3] = (lofx_vertex){{at.x, at.y, LOFX_DEPTH_LAYER}, {0}};
    }
    clipping->vertex_count += 6;
}

static lofx_plane in_model(lofx_plane plane, const float model[16]) {
    const lofx_linear f = linear_before((lofx_linear){plane.normal, plane.offset}, model);
    return (lofx_plane){f.slope, f.offset};
}

/* The planes round the light that reaches a patch, in the mesh's own space. Depth stops a second
   darkening, so neighbours can overlap by a hair, and leave no crack. */
static int find_beam(const lofx_projector *projector, const lofx_patch *patch,
                     const float model[16], bool overlaps, lofx_plane *planes) {
    const float size = v3_length(v3_sub(projector->corners[2], projector->corners[0]));
    const float hair = 2e-4f * size + box_rounding(projector->bounds);
    int count = 0;
    for (int i = 0; i < patch->count; i++) {
        const lofx_vec3 from = patch->corners[i];
        const lofx_vec3 to = patch->corners[(i + 1) % patch->count];
        if (v3_length(v3_sub(to, from)) > hair) { /* a shorter edge has no direction to trust */
            lofx_plane side = edge_plane(from, to, projector_ray(projector, from));
            side.offset += overlaps ? hair : 0;
            planes[count++] = in_model(side, model);
        }
    }
    planes[count] = in_model(plane_through(patch->corners[0], patch->normal), model);
    return count >= 3 ? count + 1 : 0;
}

/* Most triangles lie wholly outside one plane or inside all, which is quick to see. */
static bool cut_triangle(lofx_patch *triangle, const lofx_plane *planes, int count) {
    bool is_cut = false;
    for (int i = 0; i < count; i++) {
        const int outside = (plane_height(planes[i], triangle->corners[0]) < 0) +
                            (plane_height(planes[i], triangle->corners[1]) < 0) +
                            (plane_height(planes[i], triangle->corners[2]) < 0);
        if (outside == 3) {
            return false;
        }
        is_cut |= outside > 0;
    }
    return !is_cut || lofx_patch_clip(triangle, planes, count);
}

void lofx_planar_shadow_clip(const lofx_planar_shadow *shadow, const float model[16],
                             const lofx_projector *projector, const lofx_patch *patch,
                             lofx_shadow_clipping *clipping, lofx_draw_list *list) {
    lofx_plane planes[PATCH_CORNERS + 1];
    const int plane_count = find_beam(projector, patch, model, !clipping->outline, planes);
    const lofx_mesh_info *mesh = lofx_mesh_get_info(shadow->mesh);
    const lofx_vertex *vertices = mesh->data;
    const uint16_t *indices = clipping->outline ? clipping->outline : mesh->indices;
    const int end = clipping->outline ? FAN_INDICES : shadow->index_count;
    const lofx_flattening *f = &clipping->drawing.flattening;
    lofx_patch piece = {0};
    for (int first = 0; first < end && plane_count; first += clipping->outline ? 3 : 6) {
        piece.count = 3;
        for (int i = 0; i < 3; i++) {
            piece.corners[i] = vertices[indices[first + i]].position;
        }
        if (cut_triangle(&piece, planes, plane_count)) {
            lofx_vec3 fan[3];
            fan[0] = flatten(f, piece.corners[0]);
            fan[2] = flatten(f, piece.corners[1]);
            for (int i = 2; i < piece.count; i++) {
                fan[1] = fan[2];
                fan[2] = flatten(f, piece.corners[i]);
                write_triangle(clipping, fan, list);
            }
        }
    }
}
