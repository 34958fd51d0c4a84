#include "demos/scenery.h"

#include "demos/demo.h"
#include "maths.h"

#define TURN (2 * GLM_PIf)

float scattered(int i, int use) {
    const uint32_t bits = (uint32_t)(i * 97 + use + 1) * 2654435761U;
    return (float)(((bits ^ (bits >> 15)) * 2246822519U) >> 8) / 0x1p24f;
}

float smooth_noise(float x, float y) {
    const int column = (int)floorf(x);
    const int row = (int)floorf(y);
    const float across = glm_smooth(x - (float)column);
    return glm_lerp(glm_lerp(scattered(row, column), scattered(row, column + 1), across),
                    glm_lerp(scattered(row + 1, column), scattered(row + 1, column + 1), across),
                    glm_smooth(y - (float)row));
}

float cloud_noise(float x, float y) {
    return 0.55f * smooth_noise(x, y) + 0.3f * smooth_noise(2.1f * x + 0.5f * y + 7, 2.1f * y) +
           0.15f * smooth_noise(4.7f * x, 4.7f * y - x + 3);
}

/* ---- Mountains ---- */

enum { RANGE_COLUMNS = 110, RANGE_ROWS = 4 };

/* On a ring of radius 1, whose highest peaks are 1 high. The last row is the skyline. */
static vec3s range_point(int column, int row) {
    const int at = column % RANGE_COLUMNS;
    const float up = (float)row / RANGE_ROWS;
    const float angle = TURN * ((float)at + 0.7f * scattered(at, row)) / RANGE_COLUMNS;
    const float ridge = fabsf(sinf(8 * angle + 0.9f * sinf(5 * angle) + 0.6f * up));
    const float peak = (1 - 0.62f * ridge) * (0.8f + 0.2f * sinf(3 * angle + 1));
    const float out = 1 + 0.5f * up + 0.07f * scattered(at, row + 10) + 0.1f * ridge;
    return xyz(out * sinf(angle), up * (peak + 0.1f * scattered(at, row + 20)) - 0.04f,
               out * cosf(angle));
}

void scenery_add_mountains(mesh *model, float radius, float height, uint32_t rock, uint32_t snow) {
    static const int steps[2][3][2] = {{{1, 0}, {0, 0}, {0, 1}}, {{1, 0}, {0, 1}, {1, 1}}};
    for (int i = 0; i < 2 * RANGE_COLUMNS * RANGE_ROWS; i++) {
        lofx_vec3 corners[3];
        float altitude = 0;
        for (int k = 0; k < 3; k++) {
            const int *step = steps[i % 2][k];
            const vec3s point =
                range_point(i / 2 % RANGE_COLUMNS + step[0], i / 2 / RANGE_COLUMNS + step[1]);
            corners[k] = (lofx_vec3){point.x * radius, point.y * height, point.z * radius};
            altitude += point.y / 3;
        }
        mesh_add_facet(model, corners, altitude > 0.2f + 0.25f * scattered(i, 30) ? snow : rock);
    }
}

/* ---- Pines ---- */

enum { BOUGHS = 6, TIERS = 5 };

/* A cone whose hem hangs down in points. */
static lofx_vec3 tier_point(float u, float v) {
    const float out = 1 - 0.98f * v;
    const float bough = cosf(BOUGHS * TURN * u);
    const float radius = out * (0.45f + 0.06f * bough);
    return (lofx_vec3){radius * sinf(TURN * u), v - 0.1f * out * bough, radius * cosf(TURN * u)};
}

void scenery_add_pine(mesh *model, lofx_vec3 foot, float height, uint32_t green, uint32_t snow) {
    mesh_add_rod(model, foot, beside(foot, 0, height / 4, 0), height / 16, 0x4a3428);
    for (int i = 0; i < TIERS; i++) {
        const float width = height * (0.54f - 0.088f * (float)i);
        const float tall = height * (0.32f - 0.025f * (float)i);
        const lofx_vec3 hem = beside(foot, 0, height * (0.13f + 0.16f * (float)i), 0);
        const lofx_vec3 turn = {0, 40 * foot.x + 25 * (float)i, 0};
        mesh_add_surface(model, (shape){hem, {width, tall, width}, turn, green, 2 * BOUGHS}, 1,
                         tier_point);
        const lofx_vec3 cap = {0.84f * width, 0.8f * tall, 0.84f * width};
        mesh_add_surface(model,
                         (shape){beside(hem, 0, 0.24f * tall, 0), cap, turn, snow, 2 * BOUGHS}, 1,
                         tier_point);
    }
}

/* ---- Halos ---- */

enum { HALO_SIDES = 12, HALO_RINGS = 4, HALO_VERTICES = HALO_SIDES * HALO_RINGS };
enum { HALO_INDICES = 6 * HALO_SIDES * (HALO_RINGS - 1) };

static void write_halo(const halo *light, mat4s from_view, int first, lofx_vertex *vertices,
                       uint16_t *indices) {
    static const float radii[HALO_RINGS] = {0, 0.25f, 0.55f, 1};
    static const float strengths[HALO_RINGS] = {1, 0.45f, 0.14f, 0};
    for (int i = 0; i < HALO_VERTICES; i++) {
        const float angle = TURN * (float)(i % HALO_SIDES) / HALO_SIDES;
        const float out = light->radius * radii[i / HALO_SIDES];
        /* It stands toward the eye, clear of the wall that its light is on. */
        const vec3s offset = xyz(out * cosf(angle), out * sinf(angle), 0.6f * light->radius);
        const vec3s point =
            glms_vec3_add(from_lofx(light->center), glms_mat4_mulv3(from_view, offset, 0));
        const vec3s color = glms_vec3_scale(rgb_of(light->color), strengths[i / HALO_SIDES]);
        vertices[i] = (lofx_vertex){to_lofx(point), to_rgba8(color, 1)};
    }
    static const int corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (int i = 0; i < HALO_INDICES; i++) {
        const int side = (i / 6 + corners[i % 6][0]) % HALO_SIDES;
        const int ring = i / 6 / HALO_SIDES + corners[i % 6][1];
        indices[i] = (uint16_t)(first + ring * HALO_SIDES + side);
    }
}

void scenery_draw_halos(const halo *halos, int count, const lofx_camera *camera,
                        lofx_draw_list *list) {
    lofx_vertex(*vertices)[HALO_VERTICES] =
        lofx_draw_list_reserve(list, (size_t)count * sizeof *vertices);
    uint16_t(*indices)[HALO_INDICES] =
        lofx_draw_list_reserve(list, (size_t)count * sizeof *indices);
    if (!vertices || !indices) {
        return;
    }
    const mat4s from_view = glms_mat4_transpose(from_floats(camera->view));
    for (int i = 0; i < count; i++) {
        write_halo(&halos[i], from_view, i * HALO_VERTICES, vertices[i], indices[i]);
    }
    lofx_command command = {
        .stage = DEMO_ABOVE_WATER,
        .state = {.depth = LOFX_DEPTH_TEST, .blend = LOFX_BLEND_ADDITIVE},
        .as.triangles = {.vertices = vertices[0],
                         .indices = indices[0],
                         .vertex_count = count * HALO_VERTICES,
                         .index_count = count * HALO_INDICES},
    };
    lofx_camera_transform(camera, command.state.transform);
    lofx_draw_list_add(list, &command);
}
