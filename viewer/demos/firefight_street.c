#include "demos/firefight_street.h"

#include "maths.h"

/* From 0 to 1, and unrelated from one `i` to the next. */
static float scatter(int i, int use) {
    const uint32_t bits = (uint32_t)(i * 97 + use + 1) * 2654435761U;
    return (float)(((bits ^ (bits >> 15)) * 2246822519U) >> 8) / 0x1p24f;
}

static float ruts(float x, float z) {
    return 0.05f * (sinf(x * 2.1f + 2 * sinf(z * 0.6f)) * cosf(z * 1.3f + x) - 1);
}

/* A front of piers and lintels with a broken top, and rooms behind it, some of them burning. */
static void add_ruin(mesh *lit, mesh *glowing, lofx_vec3 at, int floors, int seed) {
    static const uint32_t plaster[] = {0xc8b090, 0xb08870, 0xa8a8a0};
    const uint32_t wall = plaster[seed % 3];
    const float storey = 1.9f;
    for (int bay = 0; bay < 4; bay++) {
        const float x = at.x + 1.5f * ((float)bay - 1.5f);
        const int standing = floors - (int)(2.2f * scatter(seed, bay) * scatter(seed, bay + 4));
        const float height = storey * (float)standing;
        mesh_add_box(lit,
                     (shape){{x, 0, at.z - 2.2f}, {1.5f, height - 0.2f, 4}, .color = 0x484040});
        for (int side = -1; side <= 1; side += 2) {
            const float jagged = height + 0.9f * scatter(seed, bay + 9 + side);
            mesh_add_box(lit, (shape){{x + 0.56f * (float)side, 0, at.z},
                                      {0.4f, jagged, 0.4f},
                                      .color = wall,
                                      .detail = 2});
        }
        for (int level = 0; level < standing; level++) {
            const float y = storey * (float)level;
            mesh_add_box(lit, (shape){{x, y + 1.45f, at.z}, {1.5f, 0.5f, 0.46f}, .color = wall});
            mesh_add_box(lit, (shape){{x, y, at.z}, {1.5f, 0.45f, 0.36f}, .color = wall});
            if (scatter(seed, 20 + bay * 7 + level) < 0.16f) {
                mesh_add_box(
                    glowing,
                    (shape){{x, y + 0.45f, at.z - 0.15f}, {0.75f, 1, 0.05f}, .color = 0xe88c38});
            }
        }
    }
}

static void add_sandbags(mesh *model, lofx_vec3 at, float heading, int length) {
    for (int i = 0; i < 4 * length; i++) {
        const int row = i / length;
        const float along =
            0.55f * ((float)(i % length) + (row % 2 ? 0.5f : 0) - (float)length / 2);
        const lofx_vec3 bag = {at.x + along * cosf(glm_rad(heading)), 0.19f * (float)row - 0.06f,
                               at.z - along * sinf(glm_rad(heading))};
        mesh_add_sphere(model, (shape){bag,
                                       {0.68f, 0.29f, 0.46f},
                                       {0, heading + 20 * scatter(i, 1) - 10, 0},
                                       scatter(i, 2) < 0.5f ? 0xb8a478 : 0xa08c64,
                                       8});
    }
}

static void add_wreck(mesh *model) {
    const lofx_vec3 at = STREET_WRECK;
    const lofx_vec3 turn = {0, 0, 4};
    mesh_add_box(model, (shape){{at.x, 0.35f, at.z}, {3.4f, 0.5f, 1.5f}, turn, 0x606848, 3});
    mesh_add_box(model, (shape){{at.x - 0.95f, 0.75f, at.z}, {1, 0.75f, 1.4f}, turn, 0x586044, 2});
    mesh_add_box(model, (shape){{at.x - 0.97f, 1, at.z}, {0.7f, 0.38f, 1.44f}, turn, 0x141418, 1});
    for (int i = 0; i < 4; i++) {
        const lofx_vec3 wheel = {at.x + (i % 2 ? 1.05f : -1.1f), 0.38f,
                                 at.z + (i < 2 ? 0.6f : -0.85f)};
        mesh_add_cylinder(model, (shape){wheel, {0.8f, 0.25f, 0.8f}, {90, 0, 0}, 0x28282c, 12});
        mesh_add_cylinder(model, (shape){wheel, {0.4f, 0.28f, 0.4f}, {90, 0, 0}, 0x787868, 8});
    }
}

static void add_tank_trap(mesh *model, float x, float z) {
    for (int i = 0; i < 3; i++) {
        const float heading = 120 * (float)i + 50 * x;
        const lofx_vec3 foot = {x + 0.55f * cosf(glm_rad(heading)), -0.05f,
                                z - 0.55f * sinf(glm_rad(heading))};
        mesh_add_box(model, (shape){foot, {0.11f, 1.6f, 0.11f}, {0, heading, 48}, 0x80584c, 1});
    }
}

static void add_clutter(mesh *model) {
    for (int i = 0; i < 170; i++) {
        const float size = 0.08f + 0.4f * scatter(i, 3) * scatter(i, 4);
        const lofx_vec3 at = {22 * scatter(i, 5) - 11, -0.08f, 16 * scatter(i, 6) - 10};
        mesh_add_box(model, (shape){at,
                                    {1.6f * size, size, size},
                                    {30 * scatter(i, 7), 360 * scatter(i, 8), 0},
                                    i % 3 ? 0xa09488 : 0xa86850,
                                    1});
    }
    for (int i = 0; i < 3; i++) {
        const lofx_vec3 at = {4.6f + 0.75f * (float)i, -0.05f, 1.4f - 0.5f * (float)(i % 2)};
        mesh_add_cylinder(model, (shape){at,
                                         {0.65f, 0.95f, 0.65f},
                                         .color = i == 1 ? 0x487090 : 0xb84030,
                                         .detail = 12});
        mesh_add_cylinder(
            model,
            (shape){{at.x, 0.4f, at.z}, {0.68f, 0.06f, 0.68f}, .color = 0x403838, .detail = 12});
    }
    add_tank_trap(model, -0.6f, 1.2f);
    add_tank_trap(model, 1.2f, -6);
    add_tank_trap(model, -2.5f, -5.5f);
}

void firefight_street_build(mesh *lit, mesh *glowing) {
    static const lofx_vec3 ruins[] = {{-12, 4, -8},   {-6.2f, 3, -9},  {8.4f, 4, -9.5f},
                                      {14.4f, 3, -8}, {-2.5f, 3, -22}, {6, 2, -26}};
    mesh_add_grid(lit, (shape){{0, 0, -4}, {44, 0, 32}, .color = 0x988878, .detail = 72}, ruts);
    mesh_add_grid(lit, (shape){{0, -0.12f, 0}, {120, 0, 120}, .color = 0x988878, .detail = 12},
                  NULL);
    for (int i = 0; i < COUNT_OF(ruins); i++) {
        add_ruin(lit, glowing, (lofx_vec3){ruins[i].x, 0, ruins[i].z}, (int)ruins[i].y, i);
    }
    add_sandbags(lit, (lofx_vec3){2.6f, 0, 4.6f}, -14, 7);
    add_sandbags(lit, (lofx_vec3){-3.3f, 0, 4.6f}, 20, 5);
    add_sandbags(lit, (lofx_vec3){6.5f, 0, -6.5f}, 0, 6);
    add_wreck(lit);
    add_clutter(lit);
}
