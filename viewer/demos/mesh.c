#include "demos/mesh.h"

#include "maths.h"
#include "report.h"

#include <stdlib.h>

/* Shapes are made to fill a unit box that stands on the origin, and then placed. */
typedef struct placement {
    mat4s points, normals;
    lofx_rgba8 color;
} placement;

/* A point of a round shape's outline, and the normal there. */
typedef struct outline_point {
    float radius, y, normal_out, normal_up;
} outline_point;

static placement place(const shape *form) {
    mat4s turned = glms_translate_make(from_lofx(form->at));
    turned = glms_rotate_y(turned, glm_rad(form->turn.y));
    turned = glms_rotate_z(turned, glm_rad(form->turn.z));
    turned = glms_rotate_x(turned, glm_rad(form->turn.x));
    /* Normals scale by the cofactors, which also serves a shape with no height. */
    const lofx_vec3 size = form->size;
    const uint32_t rgb = form->color;
    return (placement){
        glms_scale(turned, from_lofx(size)),
        glms_scale(turned, xyz(size.y * size.z, size.x * size.z, size.x * size.y)),
        {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255},
    };
}

static void *grow(mesh *model, void *array, int count, size_t size) {
    void *grown = realloc(array, (size_t)count * size);
    model->failed = model->failed || !grown;
    return grown ? grown : array;
}

/* Joins up the (columns + 1) by (rows + 1) vertices that the caller adds next, row by row. Seen
   from the front, a row runs to the right and the next lies above it. */
static bool begin_sheet(mesh *model, int columns, int rows) {
    if (model->failed) {
        return false;
    }
    const int vertices = model->vertex_count + (columns + 1) * (rows + 1);
    const int indices = model->index_count + columns * rows * 6;
    model->vertices = grow(model, model->vertices, vertices, sizeof *model->vertices);
    model->normals = grow(model, model->normals, vertices, sizeof *model->normals);
    model->albedos = grow(model, model->albedos, vertices, sizeof *model->albedos);
    model->indices = grow(model, model->indices, indices, sizeof *model->indices);
    if (model->failed || vertices > MESH_MAX_VERTICES) {
        report("no room for a mesh of %d vertices; the most is %d", vertices, MESH_MAX_VERTICES);
        model->failed = true;
        return false;
    }
    const int corners[6] = {0, 1, columns + 2, 0, columns + 2, columns + 1};
    for (int i = 0; i < columns * rows * 6; i++) {
        const int cell = i / 6;
        const int first = model->vertex_count + cell + cell / columns;
        model->indices[model->index_count++] = (uint16_t)(first + corners[i % 6]);
    }
    return true;
}

static void add_vertex(mesh *model, const placement *where, vec3s point, vec3s normal) {
    const int at = model->vertex_count++;
    model->vertices[at] =
        (lofx_vertex){to_lofx(glms_mat4_mulv3(where->points, point, 1)), where->color};
    model->normals[at] = to_lofx(glms_vec3_normalize(glms_mat4_mulv3(where->normals, normal, 0)));
    model->albedos[at] = where->color;
}

static void add_face(mesh *model, const shape *form, vec3s corner, vec3s right, vec3s up) {
    const int cells = form->detail > 0 ? form->detail : 1;
    if (!begin_sheet(model, cells, cells)) {
        return;
    }
    const placement where = place(form);
    for (int row = 0; row <= cells; row++) {
        const vec3s start = glms_vec3_muladds(up, (float)row / (float)cells, corner);
        for (int column = 0; column <= cells; column++) {
            add_vertex(model, &where, glms_vec3_muladds(right, (float)column / (float)cells, start),
                       glms_vec3_cross(right, up));
        }
    }
}

void mesh_add_box(mesh *model, shape form) {
    const vec3s up = xyz(0, 1, 0);
    add_face(model, &form, xyz(-0.5f, 0, 0.5f), xyz(1, 0, 0), up);
    add_face(model, &form, xyz(0.5f, 0, 0.5f), xyz(0, 0, -1), up);
    add_face(model, &form, xyz(0.5f, 0, -0.5f), xyz(-1, 0, 0), up);
    add_face(model, &form, xyz(-0.5f, 0, -0.5f), xyz(0, 0, 1), up);
    add_face(model, &form, xyz(-0.5f, 1, 0.5f), xyz(1, 0, 0), xyz(0, 0, -1));
    add_face(model, &form, xyz(-0.5f, 0, -0.5f), xyz(1, 0, 0), xyz(0, 0, 1));
}

void mesh_add_grid(mesh *model, shape form, float (*height)(float x, float z)) {
    const int first = model->vertex_count;
    add_face(model, &form, xyz(-0.5f, 0, 0.5f), xyz(1, 0, 0), xyz(0, 0, -1));
    const float step = form.size.x / 1000;
    for (int i = first; height && i < model->vertex_count; i++) {
        lofx_vec3 *point = &model->vertices[i].position;
        const float here = height(point->x, point->z);
        const vec3s normal = xyz(here - height(point->x + step, point->z), step,
                                 here - height(point->x, point->z + step));
        point->y += here;
        model->normals[i] = to_lofx(glms_vec3_normalize(normal));
    }
}

static int sides_of(const shape *form) { return form->detail > 0 ? form->detail : 16; }

static void add_ring(mesh *model, const shape *form, outline_point ring) {
    const placement where = place(form);
    const int sides = sides_of(form);
    for (int side = 0; side <= sides; side++) {
        const float angle = 2 * GLM_PIf * (float)(side % sides) / (float)sides;
        const float x = sinf(angle);
        const float z = cosf(angle);
        add_vertex(model, &where, xyz(x * ring.radius, ring.y, z * ring.radius),
                   xyz(x * ring.normal_out, ring.normal_up, z * ring.normal_out));
    }
}

/* Turns a straight piece of outline about the y axis. The outline runs from bottom to top. */
static void add_band(mesh *model, const shape *form, float radius, float y, float next_radius,
                     float next_y) {
    if (begin_sheet(model, sides_of(form), 1)) {
        const float out = next_y - y;
        const float up = radius - next_radius;
        add_ring(model, form, (outline_point){radius, y, out, up});
        add_ring(model, form, (outline_point){next_radius, next_y, out, up});
    }
}

void mesh_add_cylinder(mesh *model, shape form) {
    add_band(model, &form, 0, 0, 0.5f, 0);
    add_band(model, &form, 0.5f, 0, 0.5f, 1);
    add_band(model, &form, 0.5f, 1, 0, 1);
}

void mesh_add_cone(mesh *model, shape form) {
    add_band(model, &form, 0, 0, 0.5f, 0);
    add_band(model, &form, 0.5f, 0, 0, 1);
}

void mesh_add_sphere(mesh *model, shape form) {
    const int rows = (sides_of(&form) + 1) / 2;
    if (!begin_sheet(model, sides_of(&form), rows)) {
        return;
    }
    for (int row = 0; row <= rows; row++) {
        const float angle = GLM_PIf * (float)row / (float)rows;
        const float out = sinf(angle);
        const float up = -cosf(angle);
        add_ring(model, &form, (outline_point){out / 2, (1 + up) / 2, out, up});
    }
}

static vec3s heading(lofx_vec3 from, lofx_vec3 to) {
    return glms_vec3_normalize(glms_vec3_sub(from_lofx(to), from_lofx(from)));
}

void mesh_add_facet(mesh *model, const lofx_vec3 corners[3], uint32_t color) {
    if (!begin_sheet(model, 1, 1)) {
        return;
    }
    const placement where = place(&(shape){.size = {1, 1, 1}, .color = color});
    const vec3s normal =
        glms_vec3_cross(heading(corners[0], corners[1]), heading(corners[0], corners[2]));
    for (int i = 0; i < 4; i++) {
        add_vertex(model, &where, from_lofx(corners[i < 2 ? i : 2]), normal);
    }
    model->index_count -= 3; /* the sheet's second triangle has no area */
}

void mesh_add_rod(mesh *model, lofx_vec3 from, lofx_vec3 to, float width, uint32_t color) {
    const vec3s along = glms_vec3_sub(from_lofx(to), from_lofx(from));
    const lofx_vec3 turn = {glm_deg(atan2f(hypotf(along.x, along.z), along.y)),
                            glm_deg(atan2f(along.x, along.z)), 0};
    const shape form = {from, {width, glms_vec3_norm(along), width}, turn, color, 5};
    add_band(model, &form, 0.5f, 0, 0.5f, 1);
}

void mesh_add_surface(mesh *model, shape form, int rows, lofx_vec3 (*point_at)(float u, float v)) {
    const int columns = sides_of(&form);
    if (!begin_sheet(model, columns, rows)) {
        return;
    }
    const placement where = place(&form);
    const float step = 0.001f;
    for (int row = 0; row <= rows; row++) {
        const float v = (float)row / (float)rows;
        for (int column = 0; column <= columns; column++) {
            const float u = (float)column / (float)columns;
            const vec3s right = heading(point_at(u - step, v), point_at(u + step, v));
            const vec3s up = heading(point_at(u, v - step), point_at(u, v + step));
            add_vertex(model, &where, from_lofx(point_at(u, v)), glms_vec3_cross(right, up));
        }
    }
}

void mesh_destroy(mesh *model) {
    free(model->vertices);
    free(model->normals);
    free(model->albedos);
    free(model->indices);
    *model = (mesh){0};
}

lofx_geometry mesh_geometry(const mesh *model) {
    return (lofx_geometry){.positions = {model->vertices, sizeof *model->vertices},
                           .normals.first = model->normals,
                           .albedos.first = model->albedos,
                           .vertex_count = model->vertex_count,
                           .indices = model->indices,
                           .index_count = model->index_count};
}

lofx_level_mesh mesh_for_level(const mesh *model) {
    return (lofx_level_mesh){.positions = mesh_geometry(model).positions,
                             .vertex_count = model->vertex_count,
                             .indices = model->indices,
                             .index_count = model->index_count};
}

lofx_command mesh_command(const mesh *model, const lofx_camera *camera, lofx_stage stage) {
    lofx_command command = {
        .stage = stage,
        .state = {.depth = LOFX_DEPTH_WRITE, .cull = LOFX_CULL_BACK},
        .as.triangles = {.vertices = model->vertices,
                         .indices = model->indices,
                         .vertex_count = model->vertex_count,
                         .index_count = model->index_count},
    };
    lofx_camera_transform(camera, command.state.transform);
    return command;
}

void mesh_draw(const mesh *model, const lofx_camera *camera, lofx_stage stage,
               lofx_draw_list *list) {
    const lofx_command command = mesh_command(model, camera, stage);
    lofx_draw_list_add(list, &command);
}
