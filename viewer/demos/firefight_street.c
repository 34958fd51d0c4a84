#include "demos/firefight_street.h"

#include "demos/scenery.h"
#include "maths.h"

static float ruts(float x, float z) {
    return 0.05f * (sinf(x * 2.1f + 2 * sinf(z * 0.6f)) * cosf(z * 1.3f + x) - 1);
}

/* By `chance`, it has a fire behind it, a shutter that hangs by one hinge, or neither. */
static void add_window(mesh *lit, mesh *glowing, lofx_vec3 sill, float chance) {
    mesh_add_box(lit,
                 (shape){beside(sill, 0, -0.08f, 0.1f), {0.95f, 0.09f, 0.45f}, .color = 0xf8f0e0});
    if (chance < 0.22f) {
        const int first = glowing->vertex_count;
        mesh_add_box(glowing,
                     (shape){beside(sill, 0, 0, -0.15f), {0.75f, 1, 0.05f}, .color = 0xffb040});
        for (lofx_vertex *v = glowing->vertices + first;
             v < glowing->vertices + glowing->vertex_count; v++) {
            v->color = v->position.y > sill.y + 0.5f ? (lofx_rgba8){150, 36, 12, 255} : v->color;
        }
        mesh_add_rod(lit, sill, beside(sill, 0, 1, 0), 0.07f, 0x201810);
        mesh_add_rod(lit, beside(sill, -0.4f, 0.6f, 0), beside(sill, 0.4f, 0.6f, 0), 0.07f,
                     0x201810);
    } else if (chance > 0.55f) {
        const lofx_vec3 hang = {0, 0, 90 * (chance - 0.75f)};
        mesh_add_box(lit, (shape){beside(sill, chance > 0.75f ? 0.42f : -0.42f, 0, 0.26f),
                                  {0.36f, 0.95f, 0.05f},
                                  hang,
                                  0x389888,
                                  1});
    }
}

/* A front of piers and lintels with a broken top, and rooms behind it, some of them burning. */
static void add_ruin(mesh *lit, mesh *glowing, lofx_vec3 at, int floors, int seed) {
    static const uint32_t plaster[] = {0xe89878, 0x98a0a0, 0xe0d0a8};
    const uint32_t wall = plaster[seed % 3];
    const float storey = 1.9f;
    for (int bay = 0; bay < 4; bay++) {
        const float x = at.x + 1.5f * ((float)bay - 1.5f);
        const int standing = floors - (int)(2.2f * scattered(seed, bay) * scattered(seed, bay + 4));
        const float height = storey * (float)standing;
        for (int side = -1; side <= 1; side += 2) {
            const float jagged = height + 0.9f * scattered(seed, bay + 9 + side);
            mesh_add_box(lit, (shape){{x + 0.56f * (float)side, 0, at.z},
                                      {0.4f, jagged, 0.4f},
                                      .color = wall,
                                      .detail = 2});
        }
        for (int level = 0; level < standing; level++) {
            const float y = storey * (float)level;
            mesh_add_box(lit, (shape){{x, y + 1.45f, at.z}, {1.5f, 0.5f, 0.46f}, .color = wall});
            mesh_add_box(lit, (shape){{x, y, at.z}, {1.5f, 0.45f, 0.36f}, .color = wall});
            add_window(lit, glowing, (lofx_vec3){x, y + 0.45f, at.z},
                       scattered(seed, 20 + bay * 7 + level));
        }
        mesh_add_box(lit,
                     (shape){{x, 0, at.z - 2.2f}, {1.5f, height - 0.2f, 4}, .color = 0x484040});
        mesh_add_rod(lit, (lofx_vec3){x, height - 0.3f, at.z},
                     (lofx_vec3){x + scattered(seed, bay + 50) - 0.5f, height + 1.5f, at.z - 2},
                     0.12f, 0x403028);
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
                                       {0, heading + 20 * scattered(i, 1) - 10, 0},
                                       scattered(i, 2) < 0.5f ? 0xb8a478 : 0xa08c64,
                                       8});
    }
}

/* A truck whose canvas has burnt away from its hoops. */
static void add_wreck(mesh *model) {
    const lofx_vec3 at = STREET_WRECK;
    const lofx_vec3 turn = {0, 0, 3};
    const shape parts[] = {
        {{0, 0.42f, 0}, {3.7f, 0.2f, 1.2f}, turn, 0x303030, 1},
        {{0.8f, 0.66f, 0}, {2.2f, 0.42f, 1.5f}, turn, 0x78884c, 3},
        {{-0.85f, 0.5f, 0}, {0.95f, 1.15f, 1.4f}, turn, 0x708048, 3},
        {{-0.89f, 1.1f, 0}, {0.62f, 0.4f, 1.44f}, turn, 0x141820, 1},
        {{-0.91f, 1.63f, 0}, {1.08f, 0.07f, 1.5f}, turn, 0x607040, 1},
        {{-1.65f, 0.5f, 0}, {0.8f, 0.52f, 1.05f}, turn, 0x708048, 2},
        {{-1.45f, 0.8f, 0}, {0.95f, 0.06f, 1.65f}, {0, 0, 8}, 0x586838, 1},
        {{-2.1f, 0.36f, 0}, {0.12f, 0.16f, 1.6f}, turn, 0x808080, 1},
    };
    for (int i = 0; i < COUNT_OF(parts); i++) {
        shape part = parts[i];
        part.at = beside(at, part.at.x, part.at.y, part.at.z);
        mesh_add_box(model, part);
    }
    for (int i = 0; i < 6; i++) {
        const float along[] = {-1.45f, 0.5f, 1.35f};
        const lofx_vec3 wheel = beside(at, along[i % 3], 0.34f, i < 3 ? 0.58f : -0.83f);
        mesh_add_cylinder(model, (shape){wheel, {0.78f, 0.25f, 0.78f}, {90, 0, 0}, 0x28282c, 14});
        mesh_add_cylinder(model, (shape){wheel, {0.38f, 0.28f, 0.38f}, {90, 0, 0}, 0x909878, 8});
        const float x = -0.15f + 0.95f * (float)(i % 3);
        const float side = i < 3 ? 0.72f : -0.72f;
        const lofx_vec3 shoulder = beside(at, x - 0.05f, 1.7f, side);
        mesh_add_rod(model, beside(at, x, 1, side), shoulder, 0.06f, 0x383030);
        mesh_add_rod(model, shoulder, beside(at, x - 0.07f, 1.95f, 0), 0.06f, 0x383030);
    }
}

/* Leaning poles, with a wire that sags from each to the next. */
static void add_telegraph(mesh *model) {
    static const lofx_vec3 tops[] = {{7.4f, 5.2f, -1.5f}, {4.6f, 5, -10}, {3.9f, 5, -18}};
    for (int i = 0; i < COUNT_OF(tops); i++) {
        mesh_add_rod(model, beside(tops[i], i ? 0.2f : -0.7f, -tops[i].y, 0), tops[i], 0.17f,
                     0x785840);
        mesh_add_rod(model, beside(tops[i], -0.7f, -0.3f, 0), beside(tops[i], 0.65f, -0.45f, 0),
                     0.1f, 0x785840);
        lofx_vec3 before = beside(tops[i], -0.6f, -0.3f, 0);
        for (int k = 1; k <= 8 && i + 1 < COUNT_OF(tops); k++) {
            const float t = (float)k / 8;
            const lofx_vec3 along =
                to_lofx(glms_vec3_lerp(from_lofx(tops[i]), from_lofx(tops[i + 1]), t));
            const lofx_vec3 at = beside(along, -0.6f, -0.3f - 3 * t * (1 - t), 0);
            mesh_add_rod(model, before, at, 0.04f, 0x181818);
            before = at;
        }
    }
}

/* Roofs and a bell tower, far enough off to be silhouettes. */
static void add_skyline(mesh *model) {
    for (int i = 0; i < 44; i++) {
        const float heading = 360 * (float)i / 44;
        const float away = 33 + 7 * scattered(i, 11);
        const float height = 2.5f + 3.5f * scattered(i, 12);
        const lofx_vec3 at = {away * sinf(glm_rad(heading)), -0.2f, away * cosf(glm_rad(heading))};
        mesh_add_box(model, (shape){at, {5.8f, height, 4}, {0, heading, 0}, 0x606878, 1});
        mesh_add_cone(
            model,
            (shape){
                beside(at, 0, height, 0), {7.6f, 1.4f, 7.6f}, {0, heading + 45, 0}, 0x604848, 4});
    }
    const lofx_vec3 tower = {-1.6f, 0, -27};
    mesh_add_box(model, (shape){tower, {2.2f, 8, 2.2f}, .color = 0x787878});
    for (int side = -1; side <= 1; side++) {
        mesh_add_box(
            model,
            (shape){beside(tower, 0.85f * (float)side, 8, 0), {0.4f, 1.3f, 2}, .color = 0x787878});
    }
    mesh_add_cone(model,
                  (shape){beside(tower, 0, 9.3f, 0), {3.6f, 3.2f, 3.6f}, {0, 45, 0}, 0x486860, 4});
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
    for (int i = 0; i < 120; i++) {
        const float size = 0.08f + 0.4f * scattered(i, 3) * scattered(i, 4);
        const lofx_vec3 at = {22 * scattered(i, 5) - 11, -0.08f, 14 * scattered(i, 6) - 10};
        mesh_add_box(model, (shape){at,
                                    {1.6f * size, size, size},
                                    {30 * scattered(i, 7), 360 * scattered(i, 8), 0},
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

/* Setts, each a slab of its own shade, with gaps where shells have torn them up. */
static void add_paving(mesh *model) {
    const lofx_vec3 crater = STREET_CRATER;
    for (int i = 0; i < 30 * 36; i++) {
        const int row = i / 30;
        const float x = 0.66f * ((float)(i % 30) + (row % 2 ? 0.5f : 0)) - 9.9f;
        const float z = 6.5f - 0.46f * (float)row;
        const float from_crater = hypotf(x - crater.x, z - crater.z);
        if (from_crater > 1.6f && smooth_noise(0.5f * x + 9, 0.6f * z) > 0.22f) {
            const uint32_t shade = 0x010101 * (uint32_t)(48 * scattered(i, 13));
            const lofx_vec3 tilt = {5 * scattered(i, 14), 6 * scattered(i, 15) - 3, 0};
            mesh_add_grid(model, (shape){{x, 0, z}, {0.6f, 0, 0.39f}, tilt, 0x908c88 + shade, 1},
                          NULL);
        }
    }
}

/* Near things come first, so that the depth test spares what they hide. */
void firefight_street_build(ruins *street) {
    static const lofx_vec3 fronts[] = {{-12.2f, 4, -8}, {-6.2f, 3, -9}, {8.4f, 4, -9.5f},
                                       {14.4f, 3, -8},  {-7, 3, -20},   {7.5f, 3, -21}};
    mesh *lit = &street->lit;
    add_sandbags(lit, (lofx_vec3){3.2f, 0, 4.6f}, -14, 6);
    add_sandbags(lit, (lofx_vec3){-3.3f, 0, 4.6f}, 20, 5);
    add_wreck(lit);
    add_clutter(lit);
    add_sandbags(lit, (lofx_vec3){6.5f, 0, -6.5f}, 0, 6);
    add_telegraph(lit);
    add_paving(lit);
    for (int i = 0; i < COUNT_OF(fronts); i++) {
        add_ruin(lit, &street->glowing, (lofx_vec3){fronts[i].x, 0, fronts[i].z}, (int)fronts[i].y,
                 i);
    }
    add_skyline(lit);
    mesh_add_grid(lit, (shape){{0, -0.03f, -4}, {44, 0, 32}, .color = 0x706458, .detail = 48},
                  ruts);
    mesh_add_grid(lit, (shape){{0, -0.16f, 0}, {120, 0, 120}, .color = 0x706458, .detail = 12},
                  NULL);
}
