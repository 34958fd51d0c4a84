/* A cabin on a winter night: snow falls, the chimney smokes, a fuse box spits sparks, and
   tracers cross the yard to a steel target. */
#include "demos/demo.h"
#include "demos/light.h"
#include "demos/sky.h"
#include "maths.h"

#define SNOW 0xf0f4ff

static const lofx_color zenith = {0.015f, 0.03f, 0.08f, 1};
static const lofx_vec3 cabin = {-3.4f, 0, -4};
static const lofx_vec3 chimney_top = {-2.3f, 3.9f, -4};
static const lofx_vec3 fuse_box = {2.2f, 2.5f, -0.5f};
static const lofx_vec3 target = {6, 1.1f, 0.2f};

typedef struct showcase {
    mesh lit, glowing;
} showcase;

/* Level in the yard, where particles bounce at y = 0, and rolling beyond it. */
static float drifts(float x, float z) {
    const float rolling = sinf(x * 0.21f + 1) * cosf(z * 0.17f) + 0.4f * sinf(x * 0.5f + z * 0.4f);
    const float ripples = sinf(x * 1.3f + 2 * sinf(z * 0.7f)) * cosf(z * 1.1f);
    return glm_smoothstep(7, 22, hypotf(x, z)) * (rolling + 1) + 0.04f * (ripples - 1);
}

static void add_pine(mesh *model, float x, float z, float height) {
    const float ground = drifts(x, z) - 0.1f;
    mesh_add_cylinder(
        model, (shape){{x, ground, z}, {0.3f, height / 4, 0.3f}, .color = 0x3a2a22, .detail = 6});
    for (int i = 0; i < 4; i++) {
        const float width = height * (0.5f - 0.1f * (float)i);
        const float base = ground + height * (0.14f + 0.19f * (float)i);
        const float tall = height * (0.36f - 0.025f * (float)i);
        const lofx_vec3 turn = {0, x * 40, 0};
        mesh_add_cone(model, (shape){{x, base, z}, {width, tall, width}, turn, 0x24483f, 9});
        const lofx_vec3 cap = {width * 0.8f, tall * 0.76f, width * 0.8f};
        mesh_add_cone(model, (shape){{x, base + tall / 4, z}, cap, turn, 0xb4c4dc, 9});
    }
}

/* A spiral at the golden angle spreads the trees evenly, and leaves the camera's side open. */
static void add_forest(mesh *model) {
    for (int i = 0; i < 110; i++) {
        const float radius = 10 + 0.2f * (float)i;
        const float x = radius * sinf(2.39996f * (float)i);
        const float z = radius * cosf(2.39996f * (float)i);
        if (z < 0 || radius > 19) {
            add_pine(model, x, z, 4.6f + 1.3f * sinf(7.3f * (float)i));
        }
    }
}

static void add_log_walls(mesh *model) {
    for (int i = 0; i < 13; i++) {
        const float y = 0.26f * (float)i - 0.02f;
        const float gable = fminf(4.4f, (3.35f - y) * 3);
        const uint32_t wood = i % 2 ? 0x8a5c3c : 0x7a5034;
        for (int side = -1; side <= 1; side += 2) {
            const lofx_vec3 across = beside(cabin, gable / 2, y, 1.6f * (float)side);
            mesh_add_cylinder(model, (shape){across, {0.3f, gable, 0.3f}, {0, 0, 90}, wood, 8});
            const lofx_vec3 along = beside(cabin, 1.9f * (float)side, y + 0.13f, -1.9f);
            if (i < 8) {
                mesh_add_cylinder(model, (shape){along, {0.3f, 3.8f, 0.3f}, {90, 0, 0}, wood, 8});
            }
        }
    }
}

static void add_cabin(showcase *state) {
    mesh *model = &state->lit;
    add_log_walls(model);
    for (int side = -1; side <= 1; side += 2) {
        const lofx_vec3 slope = {0, 0, -33.7f * (float)side};
        const lofx_vec3 boards = beside(cabin, 1.2f * (float)side, 2.55f, 0);
        const lofx_vec3 blanket = beside(cabin, 1.18f * (float)side, 2.68f, 0);
        mesh_add_box(model, (shape){boards, {3, 0.1f, 4.2f}, slope, 0x46301f, 1});
        mesh_add_box(model, (shape){blanket, {3.08f, 0.2f, 4.3f}, slope, SNOW, 3});
    }
    mesh_add_box(model,
                 (shape){beside(chimney_top, 0, -1.6f, 0), {0.5f, 1.5f, 0.5f}, .color = 0x8a8088});
    mesh_add_box(
        model, (shape){beside(chimney_top, 0, -0.1f, 0), {0.62f, 0.1f, 0.62f}, .color = 0x605860});
    mesh_add_box(model, (shape){beside(cabin, -0.9f, 0, 1.72f),
                                {0.85f, 1.7f, 0.1f},
                                .color = 0x3c2618,
                                .detail = 2});
    mesh_add_box(
        model,
        (shape){beside(cabin, 0.75f, 0.75f, 1.72f), {1.06f, 0.92f, 0.1f}, .color = 0x2c1c12});
    for (int pane = 0; pane < 4; pane++) {
        const lofx_vec3 at =
            beside(cabin, pane % 2 ? 0.99f : 0.51f, pane < 2 ? 0.82f : 1.24f, 1.74f);
        mesh_add_box(&state->glowing, (shape){at, {0.42f, 0.36f, 0.1f}, .color = 0xffc66e});
    }
}

static void add_yard(mesh *model) {
    const lofx_vec3 pole = {fuse_box.x - 0.2f, -0.1f, fuse_box.z - 0.1f};
    mesh_add_cylinder(model, (shape){pole, {0.17f, 4, 0.17f}, .color = 0x6a4c38, .detail = 10});
    mesh_add_box(
        model,
        (shape){beside(pole, 0, 3.55f, 0.1f), {1.2f, 0.1f, 0.1f}, .color = 0x6a4c38, .detail = 2});
    mesh_add_box(model, (shape){beside(pole, 0.05f, 2.4f, 0),
                                {0.26f, 0.42f, 0.26f},
                                .color = 0x70787c,
                                .detail = 2});
    mesh_add_box(model, (shape){{target.x + 0.14f, -0.1f, target.z - 0.06f},
                                {0.1f, 1.3f, 0.1f},
                                .color = 0x40444c});
    const lofx_vec3 facing = {90, -45, 0};
    mesh_add_cylinder(
        model,
        (shape){beside(target, 0.08f, 0, -0.08f), {1.1f, 0.04f, 1.1f}, facing, 0xd8d8d8, 24});
    mesh_add_cylinder(
        model,
        (shape){beside(target, 0.08f, 0, -0.08f), {0.5f, 0.06f, 0.5f}, facing, 0xd03828, 24});
    for (int i = 0; i < 7; i++) {
        const lofx_vec3 post = {0.2f + 1.3f * (float)i, -0.1f, -6 + 0.1f * (float)i};
        mesh_add_box(model, (shape){post, {0.12f, 1.2f, 0.12f}, .color = 0x6a4c38});
        mesh_add_sphere(
            model,
            (shape){beside(post, 0, 1.15f, 0), {0.2f, 0.14f, 0.2f}, .color = SNOW, .detail = 8});
        mesh_add_box(
            model, (shape){beside(post, -0.65f, 0.8f, 0), {1.4f, 0.1f, 0.05f}, .color = 0x7a5840});
        mesh_add_box(
            model, (shape){beside(post, -0.65f, 0.45f, 0), {1.4f, 0.1f, 0.05f}, .color = 0x7a5840});
    }
}

static bool create(demo *self) {
    showcase *state = self->state;
    mesh_add_grid(&state->lit, (shape){.size = {80, 0, 80}, .color = SNOW, .detail = 110}, drifts);
    add_forest(&state->lit);
    add_cabin(state);
    add_yard(&state->lit);
    const lighting night = {
        .sky = {0.13f, 0.18f, 0.31f, 1},
        .ground = {0.12f, 0.15f, 0.24f, 1},
        .toward_sun = {0.8f, 0.55f, 0.15f},
        .sun = {0.16f, 0.20f, 0.27f, 1},
        .lamps = {{beside(cabin, 0.75f, 1.2f, 3), {1.0f, 0.55f, 0.15f, 1}, 1.3f},
                  {beside(fuse_box, 0.3f, -0.9f, 0.5f), {0.8f, 0.45f, 0.15f, 1}, 1.5f},
                  {beside(target, -0.8f, 0, 0.8f), {0.7f, 0.4f, 0.15f, 1}, 1.2f}},
        .haze = self->hint.background,
        .haze_start = 6,
        .haze_end = 38,
    };
    mesh_light(&state->lit, &night);
    return !state->lit.failed && !state->glowing.failed;
}

static void destroy(demo *self) {
    showcase *state = self->state;
    mesh_destroy(&state->lit);
    mesh_destroy(&state->glowing);
}

static void draw(const demo *self, const lofx_camera *camera, lofx_draw_list *list) {
    const showcase *state = self->state;
    sky_draw(self->hint.background, zenith, camera, list);
    mesh_draw(&state->lit, camera, DEMO_OPAQUE, list);
    mesh_draw(&state->glowing, camera, DEMO_OPAQUE, list);
}

const demo_type showcase_demo = {
    .name = "showcase",
    .summary = "snow, smoke, sparks and tracers round a cabin at night",
    .state_size = sizeof(showcase),
    .create = create,
    .destroy = destroy,
    .draw = draw,
};
