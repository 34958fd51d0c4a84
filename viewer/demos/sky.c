#include "demos/sky.h"

#include "demos/demo.h"
#include "maths.h"

/* A grid over the picture, each vertex coloured by how far up it looks. */
enum { COLUMNS = 8, ROWS = 32, QUADS = COLUMNS * ROWS };

void sky_draw(lofx_color horizon, lofx_color zenith, const lofx_camera *camera,
              lofx_draw_list *list) {
    lofx_vertex *vertices = lofx_draw_list_reserve(list, sizeof(lofx_vertex[QUADS][4]));
    uint16_t *indices = lofx_draw_list_reserve(list, sizeof(uint16_t[QUADS][6]));
    if (!vertices || !indices) {
        return;
    }
    static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < QUADS * 4; i++) {
        const int column = i / 4 % COLUMNS + corners[i % 4][0];
        const int row = i / 4 / COLUMNS + corners[i % 4][1];
        const float x = 2 * (float)column / COLUMNS - 1;
        const float y = 2 * (float)row / ROWS - 1;
        const float up = fmaxf(camera_ray(camera, x, y).y, 0);
        const float share = 1 - expf(-5 * up * up / (up + 0.05f));
        const vec3s color = glms_vec3_lerp(rgb_of(horizon), rgb_of(zenith), share);
        vertices[i] = (lofx_vertex){{x, y, 0}, to_rgba8(color, 1)};
    }
    lofx_quad_indices(QUADS, indices);
    lofx_command command = {
        .stage = DEMO_OPAQUE,
        .as.triangles = {.vertices = vertices,
                         .indices = indices,
                         .vertex_count = QUADS * 4,
                         .index_count = QUADS * 6},
    };
    const lofx_camera identity = lofx_camera_defaults(camera->width, camera->height);
    lofx_camera_transform(&identity, command.state.transform);
    lofx_draw_list_add(list, &command);
}
