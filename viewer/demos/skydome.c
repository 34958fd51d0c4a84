#include "demos/skydome.h"

#include "demos/demo.h"
#include "report.h"

#include <stdlib.h>

enum { WIDTH = 512, HEIGHT = 128 };

/* Maps -1..1 to itself, and crowds it toward 0. */
static float crowd(float at) { return at / (3 - 2 * fabsf(at)); }

static lofx_vec3 direction_at(float u, float v) {
    const float azimuth = GLM_PIf * crowd(2 * u - 1);
    const float elevation = GLM_PI_2f * (1.02f * crowd(v) - 0.02f);
    return (lofx_vec3){sinf(azimuth) * cosf(elevation), sinf(elevation),
                       -cosf(azimuth) * cosf(elevation)};
}

static lofx_texture *paint(lofx_context *ctx, vec3s (*color_at)(vec3s toward)) {
    lofx_rgba8 *texels = calloc((size_t)WIDTH * HEIGHT, sizeof *texels);
    if (!texels) {
        report("out of memory for the sky");
        return NULL;
    }
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const lofx_vec3 toward =
                direction_at(((float)x + 0.5f) / WIDTH, ((float)y + 0.5f) / HEIGHT);
            texels[y * WIDTH + x] = to_rgba8(color_at(from_lofx(toward)), 1);
        }
    }
    lofx_texture_desc desc = lofx_texture_defaults();
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.pixels = &texels->r;
    lofx_texture *painted = lofx_texture_create(ctx, &desc);
    free(texels);
    return painted;
}

bool skydome_create(skydome *sky, lofx_context *ctx, vec3s (*color_at)(vec3s toward)) {
    const shape form = {.size = {1, 1, 1}, .color = 0xffffff, .detail = SKYDOME_COLUMNS};
    mesh_add_surface(&sky->dome, form, SKYDOME_ROWS, direction_at);
    for (int i = 0; i < COUNT_OF(sky->uvs); i++) {
        const int row = i / (SKYDOME_COLUMNS + 1);
        sky->uvs[i] = (lofx_uv){(float)(i % (SKYDOME_COLUMNS + 1)) / SKYDOME_COLUMNS,
                                (float)row / SKYDOME_ROWS};
    }
    sky->texture = paint(ctx, color_at);
    return sky->texture && !sky->dome.failed;
}

void skydome_destroy(skydome *sky) {
    mesh_destroy(&sky->dome);
    lofx_texture_destroy(sky->texture);
}

void skydome_draw(const skydome *sky, const lofx_camera *camera, lofx_draw_list *list) {
    lofx_command command = mesh_command(&sky->dome, camera, DEMO_ABOVE_WATER);
    /* Its vertices are directions: the eye's place is left out, and depth is all but the farthest.
     */
    mat4s transform = from_floats(command.state.transform);
    transform.col[3] = glms_vec4(xyz(0, 0, -0.0002f), 0);
    for (int i = 0; i < 3; i++) {
        transform.col[i].z = transform.col[i].w;
    }
    memcpy(command.state.transform, transform.raw, sizeof transform.raw);
    command.state.depth = LOFX_DEPTH_TEST;
    command.state.texture = sky->texture;
    command.as.triangles.uvs = sky->uvs;
    lofx_draw_list_add(list, &command);
}

static vec3s unpack(uint32_t rgb) {
    return glms_vec3_divs(xyz((float)(rgb >> 16), (float)(rgb >> 8 & 255), (float)(rgb & 255)),
                          255);
}

vec3s skydome_gradient(const uint32_t *colors, int count, float at) {
    const float place = glm_clamp(at, 0, 0.9999f) * (float)(count - 1);
    const int below = (int)place;
    return glms_vec3_lerp(unpack(colors[below]), unpack(colors[below + 1]), place - (float)below);
}
