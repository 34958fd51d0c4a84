/* The watchman and the lift, which are functions of the time. */
#include "demos/courtyard.h"

#include "demos/demo.h"
#include "maths.h"

#define ROUND_SECONDS 28.0
#define HEAD_START 8.0
#define HEIGHT 1.6f
#define LIFT_LOWEST 0.2f

typedef struct waypoint {
    float time;
    lofx_vec3 position;
} waypoint;

/* He stands on the lift from 8 s to 14 s. */
static const waypoint route[] = {
    {0, {STAIRS_X + 0.2f, 0, 1.4f}},
    {1.8f, {STAIRS_X + 0.5f, 0, 3}},
    {3.4f, {LIFT_X - 1, 0, 3.1f}},
    {4.8f, {LIFT_X, 0, 1.8f}},
    {6.4f, {LIFT_X, 0, -0.1f}},
    {6.8f, {LIFT_X, LIFT_LOWEST, -0.5f}},
    {8, {LIFT_X, LIFT_LOWEST, -1.9f}},
    {14, {LIFT_X, TERRACE_HEIGHT, -1.9f}},
    {16.5f, {LIFT_X - 0.2f, TERRACE_HEIGHT, -4.3f}},
    {19.5f, {STAIRS_X + 0.6f, TERRACE_HEIGHT, -4.5f}},
    {22, {STAIRS_X + 0.5f, TERRACE_HEIGHT, TERRACE_FRONT + 0.2f}},
    {27.2f, {STAIRS_X + 0.2f, 0, STAIRS_FOOT + 0.2f}},
    {ROUND_SECONDS, {STAIRS_X + 0.2f, 0, 1.4f}},
};

static float phase_of(double time) {
    const double rounds = (time + HEAD_START) / ROUND_SECONDS;
    return (float)((rounds - floor(rounds)) * ROUND_SECONDS);
}

lofx_vec3 lift_position(double time) {
    const float phase = phase_of(time);
    const float raised = glm_smoothstep(8, 14, phase) - glm_smoothstep(16, 22, phase);
    return (lofx_vec3){LIFT_X, glm_lerp(LIFT_LOWEST, TERRACE_HEIGHT, raised), LIFT_Z};
}

static vec3s on_route(double time) {
    const float phase = phase_of(time);
    int next = 1;
    while (next + 1 < COUNT_OF(route) && route[next].time < phase) {
        next++;
    }
    const waypoint *from = &route[next - 1];
    vec3s point = glms_vec3_lerp(from_lofx(from->position), from_lofx(route[next].position),
                                 glm_percent(from->time, route[next].time, phase));
    point.y = phase > 8 && phase < 14 ? lift_position(time).y : point.y;
    return point;
}

/* Averaging rounds the corners. */
lofx_vec3 walker_position(double time) {
    const vec3s middle = glms_vec3_center(on_route(time - 0.3), on_route(time + 0.3));
    return (lofx_vec3){middle.x, on_route(time).y, middle.z};
}

lofx_vec3 walker_heading(double time) {
    const vec3s step = glms_vec3_sub(on_route(time + 0.5), on_route(time - 0.5));
    return to_lofx(glms_vec3_normalize(xyz(step.x, 0, step.z - 1e-3f)));
}

static lofx_vec3 on_cloak(float u, float v) {
    const float turn = 2 * GLM_PIf * u;
    const float folds = 0.05f * (1 - v) * sinf(7 * turn);
    const float shoulders = 1 - 0.7f * glm_smoothstep(0.78f, 1, v);
    const float radius = (0.5f - 0.19f * v + folds) * shoulders;
    return (lofx_vec3){radius * sinf(turn), v, radius * cosf(turn)};
}

/* He faces +z. */
void walker_build(mesh *figure) {
    const uint32_t red = 0xd8342c;
    mesh_add_surface(figure, (shape){{0, 0.04f, 0}, {0.68f, 1.25f, 0.58f}, .color = red, 28}, 9,
                     on_cloak);
    mesh_add_cone(figure, (shape){{0, 0.92f, 0}, {0.62f, 0.55f, 0.52f}, .color = red, 12});
    mesh_add_sphere(figure, (shape){{0, 1.22f, 0.01f}, {0.3f, 0.34f, 0.33f}, .color = red, 12});
    mesh_add_cone(figure, (shape){{0, 1.42f, -0.05f}, {0.22f, 0.28f, 0.22f}, {-62, 0, 0}, red, 8});
    mesh_add_sphere(figure, (shape){{0, 1.28f, 0.1f}, {0.19f, 0.21f, 0.18f}, .color = 0x38201c, 8});
}

/* The lamps that shine on him, as they are at his feet and at his head. */
typedef struct lit_by {
    int count;
    vec3s toward[LOFX_MAX_WORLD_LAMPS], low[LOFX_MAX_WORLD_LAMPS], high[LOFX_MAX_WORLD_LAMPS];
} lit_by;

/* He is no part of the level, so no pool lights him. */
static lit_by find_lamps(const lofx_environment *environment, lofx_vec3 feet) {
    lit_by by = {0};
    for (int i = 0; i < environment->lamp_count; i++) {
        const lofx_lamp *bulb = &environment->lamps[i];
        by.toward[by.count] = glms_vec3_normalize(
            glms_vec3_sub(from_lofx(bulb->position), from_lofx(beside(feet, 0, HEIGHT / 2, 0))));
        by.low[by.count] = rgb_of(lofx_lamp_light(bulb, feet));
        by.high[by.count] = rgb_of(lofx_lamp_light(bulb, beside(feet, 0, HEIGHT, 0)));
        by.count += glms_vec3_max(by.low[by.count]) + glms_vec3_max(by.high[by.count]) > 0;
    }
    return by;
}

static vec3s light_on(const lofx_sky_light *sky, const lit_by *by, float height, vec3s normal) {
    vec3s sum = glms_vec3_lerp(rgb_of(sky->ground), rgb_of(sky->sky), (1 + normal.y) / 2);
    for (int i = 0; i < by->count; i++) {
        const float wrapped = glm_max(0.3f + 0.7f * glms_vec3_dot(normal, by->toward[i]), 0);
        sum = glms_vec3_muladds(glms_vec3_lerp(by->low[i], by->high[i], height / HEIGHT), wrapped,
                                sum);
    }
    return sum;
}

void walker_draw(const mesh *figure, double time, const lofx_environment *environment,
                 const lofx_camera *camera, lofx_draw_list *list) {
    lofx_vertex *vertices =
        lofx_draw_list_reserve(list, (size_t)figure->vertex_count * sizeof *vertices);
    if (!vertices) {
        return;
    }
    const lofx_vec3 heading = walker_heading(time);
    const vec3s stride = glms_vec3_sub(on_route(time + 0.3), on_route(time - 0.3));
    const float sway = 0.07f * hypotf(stride.x, stride.z) * sinf(2.5f * GLM_PIf * phase_of(time));
    mat4s place = glms_translate_make(from_lofx(walker_position(time)));
    place = glms_rotate_z(glms_rotate_y(place, atan2f(heading.x, heading.z)), sway);
    const lit_by by = find_lamps(environment, walker_position(time));
    for (int i = 0; i < figure->vertex_count; i++) {
        const vec3s point = glms_mat4_mulv3(place, from_lofx(figure->vertices[i].position), 1);
        const vec3s normal = glms_mat4_mulv3(place, from_lofx(figure->normals[i]), 0);
        const lofx_rgba8 albedo = figure->albedos[i];
        const vec3s color = glms_vec3_mul(
            glms_vec3_divs(xyz(albedo.r, albedo.g, albedo.b), 255),
            light_on(&environment->light, &by, figure->vertices[i].position.y, normal));
        vertices[i] = (lofx_vertex){to_lofx(point), to_rgba8(color, 1)};
    }
    lofx_command command = mesh_command(figure, camera, DEMO_OPAQUE);
    command.as.triangles.vertices = vertices;
    lofx_draw_list_add(list, &command);
}
