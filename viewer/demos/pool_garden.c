/* The terrace round the pool, its island, and the toys that float in it. */
#include "demos/pool_set.h"

#include "demos/light.h"
#include "maths.h"

#define DECK_TOP 0.12f
#define STONE 0xfaf3e6
#define SNUG (127.0f / 128) /* exact in binary, so that no cracks open between slabs */

static const lighting daylight = {
    .sky = {0.60f, 0.63f, 0.70f, 1},
    .ground = {0.56f, 0.58f, 0.56f, 1},
    .toward_sun = {0.25f, 0.8f, -0.4f},
    .sun = {0.36f, 0.31f, 0.21f, 1},
    .lamps = {{{-6, 5, 9}, {0.3f, 0.28f, 0.24f, 1}, 12}},
};

static void add_slab(mesh *model, float x, float z, float width, float length, uint32_t color) {
    mesh_add_box(model, (shape){{x, -0.12f, z}, {width, DECK_TOP + 0.12f, length}, .color = color});
}

/* Half-metre slabs: pale ones edge the pool, and terracotta ones lie beyond. */
static void add_terrace(mesh *model) {
    static const uint32_t clay[] = {0xe8b890, 0xe2ae86, 0xecc09a, 0xe5b48a, 0xdfab84};
    for (int row = -10; row < 10; row++) {
        for (int column = -14; column < 14; column++) {
            const float x = 0.5f * (float)column + 0.25f;
            const float z = 0.5f * (float)row + 0.25f;
            const float out = fmaxf(fabsf(x) - POOL_WIDTH / 2, fabsf(z) - POOL_LENGTH / 2);
            const int pick = (column * column * 7 + row * row * 3 + column * row + row + 50) % 5;
            const uint32_t pale = (column + row) % 2 ? STONE : 0xf2e9d8;
            if (out > 0) {
                /* The edge overhangs the walls. */
                add_slab(model, x * SNUG, z * SNUG, SNUG / 2, SNUG / 2,
                         out < 0.5f ? pale : clay[pick]);
            }
        }
    }
    for (int side = -1; side <= 1; side += 2) {
        add_slab(model, 0, 54.96f * (float)side, 210, 100, 0x74a850);
        add_slab(model, 55.94f * (float)side, 0, 98, 9.92f, 0x74a850);
    }
}

static void add_hedge(mesh *model) {
    static const uint32_t greens[] = {0x3f7d3a, 0x4c8c40, 0x377040};
    for (int i = 0; i < 26; i++) {
        const float size = 1.15f + 0.25f * sinf(5.1f * (float)i);
        const lofx_vec3 at = {fminf(-7 + 0.8f * (float)i, 7.4f), -0.1f,
                              -5.3f + fmaxf(0.8f * (float)(i - 18), 0)};
        mesh_add_sphere(model, (shape){at, {size, size, size}, .color = greens[i % 3]});
    }
}

static void add_lounger(mesh *model, float x, uint32_t cushion) {
    for (int i = 0; i < 2; i++) {
        mesh_add_box(model, (shape){{x, DECK_TOP, -3.3f - 0.9f * (float)i},
                                    {0.62f, 0.2f, 0.07f},
                                    .color = 0x8a6040});
    }
    for (int stripe = 0; stripe < 5; stripe++) {
        const float across = x + 0.13f * (float)(stripe - 2);
        const uint32_t color = stripe % 2 ? 0xffffff : cushion;
        mesh_add_box(model, (shape){{across, 0.32f, -3.65f}, {0.13f, 0.08f, 1}, .color = color});
        mesh_add_box(model,
                     (shape){{across, 0.52f, -4.42f}, {0.13f, 0.08f, 0.7f}, {36, 0, 0}, color, 1});
    }
}

/* A frond is a chain of flattened leaves that droops as it goes. */
static void add_frond(mesh *model, lofx_vec3 root, float heading, float rise, uint32_t color) {
    for (int i = 0; i < 4; i++) {
        const float pitch = rise - 24 * (float)i;
        const float width = 0.2f - 0.035f * (float)i;
        mesh_add_sphere(model,
                        (shape){root, {width, 0.42f, 0.03f}, {90 - pitch, heading, 0}, color, 8});
        const float out = 0.22f * cosf(glm_rad(pitch));
        root = (lofx_vec3){root.x + out * sinf(glm_rad(heading)),
                           root.y + 0.22f * sinf(glm_rad(pitch)),
                           root.z + out * cosf(glm_rad(heading))};
    }
}

static void add_island(mesh *above, mesh *below) {
    const float side = 2 * ISLAND_RADIUS;
    const lofx_vec3 foot = {ISLAND_X, -POOL_DEPTH, ISLAND_Z};
    mesh_add_cylinder(below,
                      (shape){foot, {side, POOL_DEPTH, side}, .color = 0x9cc8dc, .detail = 32});
    lofx_vec3 at = {ISLAND_X, -0.12f, ISLAND_Z};
    mesh_add_cylinder(above, (shape){at, {side, 0.32f, side}, .color = STONE, .detail = 32});
    mesh_add_cylinder(
        above, (shape){at, {side - 0.2f, 0.33f, side - 0.2f}, .color = 0x6ea04a, .detail = 32});
    for (int i = 0; i < 9; i++) {
        at = (lofx_vec3){ISLAND_X + 0.004f * (float)(i * i), 0.2f + 0.14f * (float)i, ISLAND_Z};
        const float girth = 0.19f - 0.008f * (float)i;
        mesh_add_sphere(above,
                        (shape){at, {girth, 0.26f, girth}, .color = i % 2 ? 0x9a7048 : 0xa87e54});
    }
    at.y += 0.2f;
    for (int i = 0; i < 13; i++) {
        add_frond(above, at, 137.5f * (float)i, 20 + 3.5f * (float)i, i % 2 ? 0x3f9440 : 0x58ac48);
    }
}

void pool_build_garden(mesh *above, mesh *below) {
    add_terrace(above);
    add_hedge(above);
    add_lounger(above, -2.2f, 0xf06a50);
    add_lounger(above, -1.1f, 0x2f9fc0);
    add_lounger(above, 3.2f, 0xf4b840);
    add_island(above, below);
    mesh_light(above, &daylight);
    mesh_light(below, &daylight);
}

void pool_build_duck(mesh *model) {
    const uint32_t yellow = 0xffd428;
    mesh_add_sphere(model,
                    (shape){{0, -0.12f, 0}, {0.66f, 0.4f, 0.5f}, .color = yellow, .detail = 24});
    mesh_add_sphere(model,
                    (shape){{-0.12f, 0.05f, 0}, {0.2f, 0.38f, 0.26f}, {0, 0, 50}, yellow, 16});
    mesh_add_sphere(
        model, (shape){{0.17f, 0.2f, 0}, {0.32f, 0.31f, 0.31f}, .color = yellow, .detail = 24});
    mesh_add_sphere(model, (shape){{0.35f, 0.29f, 0}, {0.2f, 0.07f, 0.17f}, .color = 0xff6a1a});
    for (int side = -1; side <= 1; side += 2) {
        const float sign = (float)side;
        mesh_add_sphere(
            model, (shape){{0.27f, 0.38f, 0.1f * sign}, {0.05f, 0.06f, 0.05f}, .color = 0x202020});
        mesh_add_sphere(
            model,
            (shape){{-0.04f, 0.04f, 0.21f * sign}, {0.36f, 0.18f, 0.12f}, .color = 0xf6bc14});
    }
    mesh_light(model, &daylight);
}

void pool_build_ring(mesh *model) {
    enum { BEADS = 64 };
    for (int i = 0; i < BEADS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / BEADS;
        mesh_add_sphere(model, (shape){{0.33f * cosf(angle), -0.05f, 0.33f * sinf(angle)},
                                       {0.21f, 0.19f, 0.21f},
                                       .color = i / 8 % 2 ? 0xffffff : 0xf44a3c,
                                       .detail = 12});
    }
    mesh_light(model, &daylight);
}
