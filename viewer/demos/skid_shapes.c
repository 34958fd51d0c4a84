/* A car, a marshal, and the skid pan round them. */
#include "demos/skid.h"

#include "maths.h"

#define RUBBER 0x2a2a30
#define WHITE 0xfaf6ee
#define RED 0xf03c28
#define ORANGE 0xff8418
#define SKIN 0xf0b890
#define PAN_RADIUS 8.6f

/* A box whose top is smaller than its base, by these shares of its width and length. */
static void add_tapered(mesh *model, shape form, float top_width, float top_length) {
    const int first = model->vertex_count;
    mesh_add_box(model, form);
    const float lean_x = (1 - top_width) * form.size.x / (2 * form.size.y);
    const float lean_z = (1 - top_length) * form.size.z / (2 * form.size.y);
    for (int i = first; i < model->vertex_count; i++) {
        lofx_vec3 *point = &model->vertices[i].position;
        lofx_vec3 *normal = &model->normals[i];
        const float height = (point->y - form.at.y) / form.size.y;
        point->x = glm_lerp(point->x, form.at.x, height * (1 - top_width));
        point->z = glm_lerp(point->z, form.at.z, height * (1 - top_length));
        normal->y += fabsf(normal->x) * lean_x + fabsf(normal->z) * lean_z;
    }
}

static void add_car_side(mesh *model, float side) {
    const lofx_vec3 outward = {0, 0, -90 * side};
    for (int axle = -1; axle <= 1; axle += 2) {
        const lofx_vec3 hub = {side * (SKID_HALF_TRACK - 0.15f), 0.34f,
                               (float)axle * SKID_HALF_WHEELBASE};
        mesh_add_cylinder(model, (shape){hub, {0.68f, 0.3f, 0.68f}, outward, RUBBER, 16});
        mesh_add_cylinder(model, (shape){hub, {0.38f, 0.32f, 0.38f}, outward, 0xf0d890, 10});
    }
    mesh_add_box(model, (shape){{side * 0.55f, 0.45f, 1.8f},
                                {0.36f, 0.13f, 0.12f},
                                .color = 0xfffad0,
                                .detail = 1});
    mesh_add_box(model, (shape){{side * 0.52f, 0.45f, -1.8f},
                                {0.44f, 0.12f, 0.12f},
                                .color = 0x701010,
                                .detail = 1});
    mesh_add_box(model, (shape){{side * 0.55f, 0.75f, -1.58f},
                                {0.06f, 0.32f, 0.18f},
                                .color = RUBBER,
                                .detail = 1});
    mesh_add_box(
        model,
        (shape){{side * 0.14f, 0.78f, 0}, {0.17f, 0.015f, 3.2f}, .color = WHITE, .detail = 1});
    mesh_add_box(model, (shape){{side * 0.14f, 1.27f, -0.25f},
                                {0.17f, 0.015f, 1.04f},
                                .color = WHITE,
                                .detail = 1});
}

static void add_car(mesh *model) {
    mesh_add_box(model, (shape){{0, 0.18f, 0}, {1.6f, 0.14f, 3.8f}, .color = RUBBER, .detail = 1});
    mesh_add_box(model, (shape){{0, 0.32f, 0}, {1.68f, 0.3f, 3.68f}, .color = RED, .detail = 1});
    add_tapered(model, (shape){{0, 0.62f, 0}, {1.68f, 0.16f, 3.68f}, .color = RED, .detail = 1},
                0.9f, 0.87f);
    add_tapered(model,
                (shape){{0, 0.78f, -0.25f}, {1.46f, 0.44f, 2.1f}, .color = 0x284058, .detail = 1},
                0.8f, 0.52f);
    add_tapered(model, (shape){{0, 1.22f, -0.25f}, {1.2f, 0.05f, 1.14f}, .color = RED, .detail = 1},
                0.92f, 0.92f);
    mesh_add_box(model, (shape){{0, 1.05f, -1.64f}, {1.7f, 0.05f, 0.36f}, {8, 0, 0}, RUBBER, 1});
    add_car_side(model, -1);
    add_car_side(model, 1);
}

static void add_body(mesh *model) {
    mesh_add_sphere(model,
                    (shape){{0, 0.72f, 0}, {0.46f, 0.8f, 0.32f}, .color = 0xe8f030, .detail = 12});
    mesh_add_sphere(model,
                    (shape){{0, 1.48f, 0.02f}, {0.24f, 0.27f, 0.25f}, .color = SKIN, .detail = 10});
    mesh_add_sphere(model,
                    (shape){{0, 1.62f, 0.02f}, {0.3f, 0.18f, 0.33f}, .color = WHITE, .detail = 10});
}

static void add_leg(mesh *model) {
    mesh_add_cylinder(
        model, (shape){{0, -0.8f, 0}, {0.16f, 0.84f, 0.17f}, .color = 0x34508c, .detail = 8});
    mesh_add_box(model,
                 (shape){{0, -0.87f, 0.05f}, {0.14f, 0.1f, 0.3f}, .color = RUBBER, .detail = 1});
}

static void add_arm(mesh *model) {
    mesh_add_sphere(model,
                    (shape){{0, -0.54f, 0}, {0.14f, 0.62f, 0.15f}, .color = 0x34508c, .detail = 8});
    mesh_add_sphere(model,
                    (shape){{0, -0.62f, 0}, {0.1f, 0.13f, 0.1f}, .color = SKIN, .detail = 6});
}

static lofx_vec3 round_pan(float degrees, float radius, float y) {
    return (lofx_vec3){radius * sinf(glm_rad(degrees)), y, radius * cosf(glm_rad(degrees))};
}

static void add_traffic_cone(mesh *model, lofx_vec3 at) {
    mesh_add_box(model, (shape){at, {0.44f, 0.04f, 0.44f}, {0, at.x * 50, 0}, ORANGE, 1});
    mesh_add_cone(model, (shape){at, {0.36f, 0.75f, 0.36f}, .color = ORANGE, .detail = 12});
    mesh_add_cylinder(
        model, (shape){{at.x, 0.3f, at.z}, {0.21f, 0.12f, 0.21f}, .color = WHITE, .detail = 12});
}

static void add_tree(mesh *model, lofx_vec3 at, float height) {
    mesh_add_cylinder(model,
                      (shape){at, {0.26f, height / 2, 0.26f}, .color = 0x7a563c, .detail = 6});
    for (int i = 0; i < 4; i++) {
        const lofx_vec3 off = round_pan(120 * (float)i + at.x * 40, i ? height / 6 : 0, 0);
        const float size = height * (i ? 0.42f : 0.55f);
        const lofx_vec3 base = {at.x + off.x, height * (i ? 0.32f : 0.45f), at.z + off.z};
        mesh_add_sphere(
            model,
            (shape){base, {size, size, size}, .color = i % 2 ? 0x5c9c44 : 0x74ac48, .detail = 10});
    }
}

static void add_props(mesh *model) {
    add_traffic_cone(model, (lofx_vec3){0, 0, 0});
    for (int i = 0; i < 14; i++) {
        add_traffic_cone(model, round_pan(360 * (float)i / 14 + 13, PAN_RADIUS - 0.7f, 0));
    }
    for (int i = 0; i < 27; i++) {
        const int stack = i / 3;
        const lofx_vec3 at =
            round_pan(152 + 5 * (float)stack, PAN_RADIUS + 1.3f, 0.26f * (float)(i % 3));
        const uint32_t color = i % 3 != 1 ? RUBBER : (stack % 2 ? RED : WHITE);
        mesh_add_sphere(model, (shape){at, {0.84f, 0.34f, 0.84f}, .color = color, .detail = 10});
    }
    for (int i = 0; i < 11; i++) {
        const float wobble = sinf(5.1f * (float)i);
        add_tree(model, round_pan(84 + 19.5f * (float)i, PAN_RADIUS + 4 + wobble, 0),
                 3.6f + 0.6f * wobble);
    }
}

static lofx_vec3 slab_point(float u, float v) { return round_pan(15 * u, 1 - v / 2, 0); }
static lofx_vec3 wedge_point(float u, float v) { return round_pan(15 * u, 1 - v * 0.999f, 0); }
static lofx_vec3 kerb_point(float u, float v) { return round_pan(7.5f * u, 1.06f - 0.06f * v, 0); }
static lofx_vec3 lawn_point(float u, float v) { return round_pan(360 * u, 1.1f - 0.1f * v, 0); }

/* Slabs, a kerb and mown rings of grass: side by side in one plane, and none over another. */
static void add_ground(mesh *model) {
    const lofx_vec3 pan = {PAN_RADIUS, 1, PAN_RADIUS};
    const lofx_vec3 middle = {PAN_RADIUS / 2, 1, PAN_RADIUS / 2};
    for (uint32_t i = 0; i < 48; i++) {
        const lofx_vec3 turn = {0, 7.5f * (float)i, 0};
        mesh_add_surface(model, (shape){.size = pan, turn, i % 2 ? RED : WHITE, 1}, 1, kerb_point);
        if (i % 2 == 0) {
            const uint32_t concrete = 0xe4ded6 - 0x020202 * (i * i / 4 % 5);
            mesh_add_surface(model, (shape){.size = pan, turn, concrete, 2}, 1, slab_point);
            mesh_add_surface(model, (shape){.size = middle, turn, 0xd8d4ce, 2}, 1, wedge_point);
        }
    }
    for (int ring = 0; ring < 26; ring++) {
        const float radius = PAN_RADIUS * 1.06f * powf(1.1f, (float)ring);
        mesh_add_surface(model,
                         (shape){.size = {radius, 1, radius},
                                 .color = ring % 2 ? 0x8cb858 : 0x80ac50,
                                 .detail = 48},
                         1, lawn_point);
    }
}

void skid_build(mesh *model, skid_piece piece) {
    switch (piece) {
    case SKID_CAR: add_car(model); break;
    case SKID_BODY: add_body(model); break;
    case SKID_LEFT_LEG:
    case SKID_RIGHT_LEG: add_leg(model); break;
    case SKID_LEFT_ARM:
    case SKID_RIGHT_ARM: add_arm(model); break;
    case SKID_BALL:
        mesh_add_sphere(model,
                        (shape){.size = {0.3f, 0.3f, 0.3f}, .color = 0xffffff, .detail = 12});
        break;
    case SKID_PROPS: add_props(model); break;
    default: add_ground(model);
    }
}
