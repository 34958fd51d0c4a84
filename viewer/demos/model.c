#include "demos/model.h"

#include "demos/demo.h"
#include "maths.h"
#include "report.h"

#include <stdlib.h>

#define CELL 0.6f
#define CREVICE 1.1f /* surfaces that are nearer than this shade one another */

void model_add(model *self, material made_of, shape_adder *add, shape form) {
    add(&self->parts[made_of], form);
    add(&self->solid, form);
}

void model_add_surface(model *self, material made_of, shape form, int rows,
                       lofx_vec3 (*point_at)(float u, float v)) {
    mesh_add_surface(&self->parts[made_of], form, rows, point_at);
    mesh_add_surface(&self->solid, form, rows, point_at);
}

static lofx_vec3 on_sheet(float u, float v) { return (lofx_vec3){u - 0.5f, v, 0}; }

void model_add_block(model *self, material made_of, lofx_vec3 min, lofx_vec3 max, uint32_t color) {
    const lofx_vec3 size = {max.x - min.x, max.y - min.y, max.z - min.z};
    const lofx_vec3 base = beside(min, size.x / 2, 0, size.z / 2);
    const shape faces[] = {
        {{base.x, min.y, max.z}, {size.x, size.y, 1}, .turn.y = 0},
        {{max.x, min.y, base.z}, {size.z, size.y, 1}, .turn.y = 90},
        {{base.x, min.y, min.z}, {size.x, size.y, 1}, .turn.y = 180},
        {{min.x, min.y, base.z}, {size.z, size.y, 1}, .turn.y = 270},
        {{base.x, max.y, max.z}, {size.x, size.z, 1}, .turn.x = -90},
        {{base.x, min.y, min.z}, {size.x, size.z, 1}, .turn.x = 90},
    };
    for (int i = 0; i < COUNT_OF(faces) - (min.y <= 0); i++) {
        shape face = faces[i];
        face.color = color;
        face.detail = 1 + (int)(face.size.x / CELL);
        mesh_add_surface(&self->parts[made_of], face, 1 + (int)(face.size.y / CELL), on_sheet);
    }
    mesh_add_box(&self->solid, (shape){base, size, .color = color});
}

/* Floors take their texture from above, and walls from the front. */
static lofx_uv project(lofx_vec3 point, lofx_vec3 normal, float tile) {
    const float level = hypotf(normal.x, normal.z);
    if (level < 0.5f) {
        return (lofx_uv){point.x / tile, point.z / tile};
    }
    return (lofx_uv){(point.x * normal.z - point.z * normal.x) / level / tile, -point.y / tile};
}

/* The share of the sky that nothing nearby hides. */
static float openness(const lofx_level *level, lofx_vec3 point, lofx_vec3 facing) {
    enum { RAYS = 10 };
    const vec3s normal = from_lofx(facing);
    const vec3s right = glms_vec3_normalize(glms_vec3_ortho(normal));
    const vec3s up = glms_vec3_cross(normal, right);
    const vec3s start = glms_vec3_muladds(normal, 0.03f, from_lofx(point));
    lofx_ray rays[RAYS];
    lofx_ray_hit hits[RAYS];
    for (int i = 0; i < RAYS; i++) {
        const float out = sqrtf(((float)i + 0.5f) / RAYS);
        const float turn = 2.4f * (float)i;
        vec3s end = glms_vec3_muladds(normal, CREVICE * sqrtf(1 - out * out), start);
        end = glms_vec3_muladds(right, CREVICE * out * cosf(turn), end);
        end = glms_vec3_muladds(up, CREVICE * out * sinf(turn), end);
        rays[i] = (lofx_ray){to_lofx(start), to_lofx(end)};
    }
    lofx_level_cast(level, rays, hits, RAYS);
    float open = 0;
    for (int i = 0; i < RAYS; i++) {
        open += hits[i].fraction / RAYS;
    }
    return open;
}

static void shade(mesh *part, const lofx_level *level, const lighting *light) {
    mesh_light(part, light);
    for (int i = 0; i < part->vertex_count; i++) {
        lofx_vertex *vertex = &part->vertices[i];
        const float share = fmaxf(openness(level, vertex->position, part->normals[i]), 0.55f);
        const vec3s color = xyz(vertex->color.r, vertex->color.g, vertex->color.b);
        vertex->color = to_rgba8(glms_vec3_scale(color, share / 255), 1);
    }
}

static bool lay_texture(model *self, material made_of) {
    const mesh *part = &self->parts[made_of];
    lofx_uv *uvs = self->uvs[made_of] = calloc((size_t)part->vertex_count + 1, sizeof *uvs);
    if (!uvs) {
        report("out of memory for a model's texture coordinates");
        return false;
    }
    for (int i = 0; i < part->vertex_count; i++) {
        uvs[i] = project(part->vertices[i].position, part->normals[i], material_tile(made_of));
    }
    return true;
}

bool model_finish(model *self, lofx_context *ctx, const lighting *light) {
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = mesh_for_level(&self->solid);
    lofx_level *level = self->solid.failed ? NULL : lofx_level_create(ctx, &desc);
    bool made = level != NULL;
    for (int i = 0; made && i < MATERIALS; i++) {
        made = !self->parts[i].failed && lay_texture(self, (material)i);
        if (i != UNLIT) {
            shade(&self->parts[i], level, light);
        }
    }
    lofx_level_destroy(level);
    return made;
}

void model_destroy(model *self) {
    for (int i = 0; i < MATERIALS; i++) {
        mesh_destroy(&self->parts[i]);
        free(self->uvs[i]);
    }
    mesh_destroy(&self->solid);
}

void model_draw(const model *self, lofx_texture *const textures[MATERIALS], lofx_vec3 offset,
                const lofx_camera *camera, lofx_draw_list *list) {
    for (int i = 0; i < MATERIALS; i++) {
        lofx_command command = mesh_command(&self->parts[i], camera, DEMO_OPAQUE);
        const mat4s placed =
            glms_translate(from_floats(command.state.transform), from_lofx(offset));
        memcpy(command.state.transform, placed.raw, sizeof placed.raw);
        command.state.texture = textures[i];
        command.as.triangles.uvs = textures[i] ? self->uvs[i] : NULL;
        if (self->parts[i].index_count > 0) {
            (textures[i] ? lofx_draw_list_add_repeating : lofx_draw_list_add)(list, &command);
        }
    }
}
