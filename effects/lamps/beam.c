/* A beam's cells, and the mesh that is built along them. */
#include "lamps/beam.h"

#include "core/random.h"

#include <string.h>

/* ---- Meshes ---- */

bool lofx_beam_mesh_create(lofx_context *ctx, lofx_beam_mesh *mesh, int max_vertices) {
    const size_t count = (size_t)max_vertices;
    mesh->max_vertices = max_vertices;
    mesh->positions = lofx_alloc(ctx, count, sizeof(lofx_vec3));
    mesh->normals = lofx_alloc(ctx, count, sizeof(lofx_vec3));
    mesh->indices = lofx_alloc(ctx, count, sizeof(uint16_t[INDICES_A_VERTEX]));
    return mesh->positions && mesh->normals && mesh->indices;
}

void lofx_beam_mesh_free(lofx_context *ctx, lofx_beam_mesh *mesh) {
    lofx_free(ctx, mesh->positions);
    lofx_free(ctx, mesh->normals);
    lofx_free(ctx, mesh->indices);
}

bool lofx_welder_create(lofx_context *ctx, lofx_welder *welder, int max_vertices) {
    welder->slot_count = 2 * max_vertices;
    welder->slots = lofx_alloc(ctx, (size_t)max_vertices, sizeof(uint16_t[2]));
    return welder->slots != NULL;
}

void lofx_welder_begin(lofx_welder *welder, lofx_beam_mesh *mesh, const lofx_beam *beam) {
    memset(welder->slots, 0, (size_t)welder->slot_count * sizeof(uint16_t));
    welder->per_length = 40009 / beam->span.max;
    welder->mesh = mesh;
    mesh->vertex_count = mesh->index_count = 0;
    mesh->is_full = false;
    mesh->bounds = box_empty();
    mesh->watched = (lofx_box){0};
}

static uint32_t hash_place(lofx_vec3 steps) {
    const float places[3] = {steps.x, steps.y, steps.z};
    uint32_t hash = 0;
    for (int i = 0; i < 3; i++) {
        hash = hash * LOFX_GOLDEN + (uint32_t)f_clamp(places[i] + 1e6f, 0, 2e6f);
    }
    return hash_bits(hash);
}

static uint16_t weld(lofx_welder *welder, lofx_vec3 position, lofx_vec3 normal) {
    lofx_beam_mesh *mesh = welder->mesh;
    const uint32_t slots = (uint32_t)welder->slot_count;
    uint32_t slot = hash_place(v3_scale(position, welder->per_length)) % slots;
    for (; welder->slots[slot]; slot = (slot + 1) % slots) {
        const int old = welder->slots[slot] - 1;
        if (v3_largest(v3_sub(mesh->positions[old], position)) * welder->per_length < 1 &&
            v3_dot(mesh->normals[old], normal) > 0.999f) {
            return (uint16_t)old;
        }
    }
    mesh->positions[mesh->vertex_count] = position;
    mesh->normals[mesh->vertex_count] = normal;
    mesh->bounds = box_union(mesh->bounds, (lofx_box){position, position});
    mesh->watched = box_union(mesh->watched, (lofx_box){position, position});
    welder->slots[slot] = (uint16_t)(mesh->vertex_count + 1);
    return (uint16_t)mesh->vertex_count++;
}

void lofx_welder_add(lofx_welder *welder, const lofx_vec3 *corners, const lofx_vec3 *normals,
                     int count) {
    lofx_beam_mesh *mesh = welder->mesh;
    if (mesh->vertex_count + count > mesh->max_vertices ||
        mesh->index_count + 3 * count > INDICES_A_VERTEX * mesh->max_vertices) {
        mesh->is_full = true;
        return;
    }
    uint16_t fan[3] = {0};
    for (int i = 0; i < count; i++) {
        fan[1] = fan[2];
        fan[2] = weld(welder, corners[i], normals[i]);
        fan[0] = i == 0 ? fan[2] : fan[0];
        if (i >= 2 && fan[0] != fan[1] && fan[1] != fan[2] && fan[2] != fan[0]) {
            memcpy(mesh->indices + mesh->index_count, fan, sizeof fan);
            mesh->index_count += 3;
        }
    }
}

uint64_t lofx_beam_version(const lofx_level *level, lofx_box watched, lofx_vec3 bulb) {
    watched = box_moved(watched, bulb);
    watched = box_grown(watched, 16 * box_rounding(watched));
    return lofx_level_get_version(level, &watched);
}

/* ---- Cells ---- */

void lofx_beam_find_sides(lofx_beam *beam) {
    for (int column = 0; column <= beam->columns; column++) {
        beam->sides[column] = v3_cross(beam->rays[column][0], beam->rays[column][beam->rows / 2]);
    }
}

bool lofx_beam_face(const lofx_beam *beam, const lofx_level_triangle *found, lofx_triangle *face) {
    const lofx_vec3 first = v3_sub(found->corners[0], beam->bulb);
    const float height = -v3_dot(found->normal, first);
    const bool is_behind = height < 0;
    *face = (lofx_triangle){first, v3_sub(found->corners[is_behind ? 2 : 1], beam->bulb),
                            v3_sub(found->corners[is_behind ? 1 : 2], beam->bulb),
                            v3_scale(found->normal, is_behind ? -1 : 1)};
    return (!is_behind || found->two_sided) && fabsf(height) > HAIR * beam->span.max;
}

uint32_t lofx_beam_columns_crossed(const lofx_beam *beam, const lofx_vec3 *corners, int count) {
    uint32_t columns = 0;
    bool has_begun = false;
    for (int i = 0; i <= beam->columns; i++) {
        const lofx_range heights = heights_over((lofx_plane){beam->sides[i], 0}, corners, count);
        columns |= has_begun && heights.min < 0 ? 1U << (i - 1) : 0;
        has_begun = heights.max > 0;
    }
    return columns;
}

bool lofx_beam_clip_to_column(const lofx_beam *beam, int column, lofx_patch *patch) {
    const lofx_vec3 *left = beam->rays[column];
    const lofx_vec3 *right = beam->rays[column + 1];
    const lofx_plane planes[] = {{v3_cross(left[beam->rows], right[beam->rows]), 0},
                                 {v3_cross(right[0], left[0]), 0},
                                 {beam->sides[column], 0},
                                 {v3_scale(beam->sides[column + 1], -1), 0}};
    return lofx_patch_clip(patch, planes, LOFX_COUNT(planes));
}

bool lofx_beam_is_blocked(const lofx_beam *beam, const lofx_beam_mesh *mesh, lofx_vec3 ray) {
    int column = 0;
    int row = 0;
    while (column + 1 < beam->columns &&
           !(v3_dot(beam->sides[column], ray) >= 0 && v3_dot(beam->sides[column + 1], ray) <= 0)) {
        column++;
    }
    while (row + 1 < beam->rows && plane_height(beam_row_end(beam, column, row), ray) < 0) {
        row++;
    }
    const int *starts = &mesh->cell_starts[column * beam->rows + row];
    for (int at = starts[0]; at < starts[1]; at += 3) {
        const lofx_vec3 a = mesh->positions[mesh->indices[at]];
        const lofx_vec3 ab = v3_sub(mesh->positions[mesh->indices[at + 1]], a);
        const lofx_vec3 ac = v3_sub(mesh->positions[mesh->indices[at + 2]], a);
        const lofx_vec3 inward = v3_cross(ac, ab);
        const float reach = v3_dot(inward, ray);
        if (v3_dot(inward, a) < 0.98f * reach) {
            const lofx_vec3 turn = v3_cross(ray, a);
            const float u = v3_dot(turn, ac);
            const float v = -v3_dot(turn, ab);
            if (f_min(u, v) >= -0.01f * reach && u + v <= 1.01f * reach) {
                return true;
            }
        }
    }
    return false;
}

lofx_vec3 lofx_beam_cell_depth(const lofx_beam *beam, int column, int row) {
    const lofx_vec3 *left = &beam->rays[column][row];
    const lofx_vec3 *right = &beam->rays[column + 1][row];
    const lofx_vec3 normal =
        v3_unit_or(v3_cross(v3_sub(right[1], left[0]), v3_sub(left[1], right[0])), left[0]);
    /* Rounding decides the normal of a very narrow cell, where any near its rays will do. */
    const float height = v3_dot(normal, left[0]);
    return fabsf(height) > 0.1f ? v3_scale(normal, 1 / height)
                                : v3_scale(left[0], 1 / v3_dot(left[0], left[0]));
}

bool lofx_beam_peel(const lofx_beam *beam, lofx_vec3 depth, lofx_patch *patch, lofx_patch *part) {
    enum { SHELLS = 9 };
    if (patch->count == 0) {
        return false;
    }
    float farthest = 0;
    for (int i = 0; i < patch->count; i++) {
        farthest = f_max(farthest, v3_dot(patch->corners[i], depth));
    }
    float shell = beam->span.max;
    for (int i = 0; i < SHELLS; i++) {
        shell *= 0.72f;
        if (shell < 0.9999f * farthest) {
            *part = *patch;
            lofx_patch_cut(part, (lofx_plane){depth, -shell}, patch);
            return true;
        }
    }
    *part = *patch;
    patch->count = 0;
    return true;
}

void lofx_beam_leave_open(const lofx_beam *beam, int column, int row, lofx_beam_mesh *mesh) {
    for (int i = 0; i < 4; i++) {
        const lofx_vec3 end = v3_scale(beam->rays[column + i % 2][row + i / 2], beam->span.max);
        mesh->watched = box_union(mesh->watched, (lofx_box){end, end});
    }
}
