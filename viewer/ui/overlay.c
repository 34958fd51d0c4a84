#include "ui/overlay.h"

#include "maths.h"

enum { LINES_IN_BATCH = 512 };

static bool draws_to_viewport(const lofx_command *command) {
    return command->type == LOFX_COMMAND_TRIANGLES && !command->state.target;
}

static void add_layer(lofx_draw_list *list, const lofx_command *source) {
    const lofx_triangles *from = &source->as.triangles;
    lofx_vertex *vertices =
        lofx_draw_list_reserve(list, (size_t)from->vertex_count * sizeof *vertices);
    if (!vertices) {
        return;
    }
    for (int i = 0; i < from->vertex_count; i++) {
        vertices[i] = (lofx_vertex){from->vertices[i].position,
                                    {OVERDRAW_RED, OVERDRAW_GREEN, OVERDRAW_BLUE, 255}};
    }
    lofx_command layer = {
        .stage = LOFX_STAGE_POST,
        .state = {.blend = LOFX_BLEND_ADDITIVE,
                  .cull = source->state.cull,
                  .scissor = source->state.scissor},
        .as.triangles = {.vertices = vertices,
                         .indices = from->indices,
                         .vertex_count = from->vertex_count,
                         .index_count = from->index_count},
    };
    memcpy(layer.state.transform, source->state.transform, sizeof layer.state.transform);
    lofx_draw_list_add(list, &layer);
}

void overlay_overdraw(lofx_draw_list *list, const lofx_draw_list *source) {
    lofx_draw_list_add(list, &(lofx_command){.type = LOFX_COMMAND_CLEAR,
                                             .stage = LOFX_STAGE_POST,
                                             .as.clear = {.color = true, .value.a = 1}});
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(source, &count);
    for (int i = 0; i < count; i++) {
        if (draws_to_viewport(&commands[i])) {
            add_layer(list, &commands[i]);
        }
    }
}

/* Lines are quads a pixel wide, as a draw list has nothing else. */
typedef struct pen {
    lofx_draw_list *list;
    vec2s half_size; /* of the picture, in pixels */
    mat4s transform;
    lofx_rgba8 color;
    lofx_vertex *vertices;
    int count;
} pen;

static pen pen_take(lofx_draw_list *list, const lofx_camera *camera, const float transform[16],
                    lofx_rgba8 color) {
    return (pen){.list = list,
                 .half_size = {{(float)camera->width / 2, (float)camera->height / 2}},
                 .transform = from_floats(transform),
                 .color = color};
}

static void pen_lift(pen *tool) {
    uint16_t *indices =
        lofx_draw_list_reserve(tool->list, (size_t)tool->count * 6 * sizeof *indices);
    if (indices && tool->count > 0) {
        lofx_quad_indices(tool->count, indices);
        const lofx_command command = {
            .stage = LOFX_STAGE_POST,
            .state =
                {.transform = {[0] = 1 / tool->half_size.x, [5] = 1 / tool->half_size.y, [15] = 1},
                 .blend = LOFX_BLEND_ALPHA},
            .as.triangles = {.vertices = tool->vertices,
                             .indices = indices,
                             .vertex_count = tool->count * 4,
                             .index_count = tool->count * 6}};
        lofx_draw_list_add(tool->list, &command);
    }
    tool->vertices = NULL;
    tool->count = 0;
}

/* False behind the eye. */
static bool project(const pen *tool, lofx_vec3 point, vec2s *pixel) {
    const vec4s clip = glms_mat4_mulv(tool->transform, (vec4s){{point.x, point.y, point.z, 1}});
    *pixel = (vec2s){{clip.x / clip.w * tool->half_size.x, clip.y / clip.w * tool->half_size.y}};
    return clip.w > 1e-4f;
}

static void pen_line(pen *tool, lofx_vec3 from, lofx_vec3 to) {
    vec2s a;
    vec2s b;
    if (!project(tool, from, &a) || !project(tool, to, &b)) {
        return;
    }
    if (!tool->vertices) {
        tool->vertices = lofx_draw_list_reserve(tool->list, sizeof(lofx_vertex[LINES_IN_BATCH][4]));
    }
    if (!tool->vertices) {
        return;
    }
    const vec2s side = glms_vec2_scale_as((vec2s){{a.y - b.y, b.x - a.x}}, 0.5f);
    lofx_vertex *quad = tool->vertices + (size_t)tool->count * 4;
    quad[0] = (lofx_vertex){{a.x - side.x, a.y - side.y, 0}, tool->color};
    quad[1] = (lofx_vertex){{b.x - side.x, b.y - side.y, 0}, tool->color};
    quad[2] = (lofx_vertex){{b.x + side.x, b.y + side.y, 0}, tool->color};
    quad[3] = (lofx_vertex){{a.x + side.x, a.y + side.y, 0}, tool->color};
    if (++tool->count == LINES_IN_BATCH) {
        pen_lift(tool);
    }
}

/* Two triangles run along the edge that they share in opposite ways, so one of them draws it. */
static void outline(lofx_draw_list *list, const lofx_command *command, const lofx_camera *camera) {
    const lofx_triangles *mesh = &command->as.triangles;
    pen tool = pen_take(list, camera, command->state.transform, (lofx_rgba8){255, 40, 200, 130});
    for (int i = 0; i < mesh->index_count; i++) {
        const uint16_t from = mesh->indices[i];
        const uint16_t to = mesh->indices[i % 3 == 2 ? i - 2 : i + 1];
        if (from < to) {
            pen_line(&tool, mesh->vertices[from].position, mesh->vertices[to].position);
        }
    }
    pen_lift(&tool);
}

void overlay_grids(lofx_draw_list *list, const lofx_draw_list *source, const lofx_camera *camera) {
    int count = 0;
    const lofx_command *commands = lofx_draw_list_get_commands(source, &count);
    for (const lofx_command *command = commands; command < commands + count; command++) {
        if (draws_to_viewport(command) && (command->stage & (LOFX_STAGE_WATER | LOFX_STAGE_POST))) {
            outline(list, command, camera);
        }
    }
}

void overlay_path(lofx_draw_list *list, const lofx_camera *camera, const lofx_vec3 *points,
                  int count, lofx_rgba8 color) {
    float transform[16];
    lofx_camera_transform(camera, transform);
    pen tool = pen_take(list, camera, transform, color);
    for (int i = 1; i < count; i++) {
        pen_line(&tool, points[i - 1], points[i]);
    }
    pen_lift(&tool);
}
