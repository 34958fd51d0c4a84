#include "demos/showcase_yard.h"

#include "maths.h"

#define SNOW 0xf0f4ff
#define TIMBER 0x8a6040
#define TRIM 0xe8dcc8
#define LAMPLIGHT 0xffd680

static const lofx_vec3 cabin = YARD_CABIN;
static const lofx_vec3 campfire = YARD_CAMPFIRE;
static const lofx_vec3 fuse_box = YARD_FUSE_BOX;
static const lofx_vec3 target = YARD_TARGET;

static void add_box(mesh *model, lofx_vec3 at, lofx_vec3 size, uint32_t color) {
    mesh_add_box(model, (shape){at, size, .color = color});
}

static void add_ball(mesh *model, lofx_vec3 at, float width, float height, uint32_t color) {
    mesh_add_sphere(model, (shape){at,
                                   {width, height, width},
                                   .color = color,
                                   width < 0.2f   ? 6
                                   : width < 0.4f ? 10
                                                  : 18});
}

static void add_halo(yard *place, lofx_vec3 at, float radius, lofx_color color) {
    if (place->halo_count < YARD_MAX_HALOS) {
        place->halos[place->halo_count++] = (halo){at, radius, color};
    }
}

/* ---- The land ---- */

/* Nearly level in the yard, where particles bounce at y = 0, and rolling beyond it. */
static float drifts(float x, float z) {
    const float rolling = sinf(x * 0.21f + 1) * cosf(z * 0.17f) + 0.4f * sinf(x * 0.5f + z * 0.4f);
    const float ripples = smooth_noise(0.7f * x + 0.4f * z + 50, 1.1f * z);
    return 0.6f * glm_smoothstep(7, 22, hypotf(x, z)) * (rolling + 1) - 0.14f * ripples;
}

/* The grid is finest in the yard, where shadows fall. */
static lofx_vec3 ground_point(float u, float v) {
    const float x = 2.6f * sinhf(8 * u - 4);
    const float z = 2.6f * sinhf(4 - 8 * v) + 0.5f;
    return (lofx_vec3){x, drifts(x, z), z};
}

static void add_pine(mesh *model, float x, float z, float height) {
    scenery_add_pine(model, (lofx_vec3){x, drifts(x, z) - 0.1f, z}, height, 0x1c6450, 0xdce8f8);
}

/* A spiral at the golden angle spreads the trees evenly. Those in the middle of the view are low,
   so that the mountains show. */
static void add_forest(mesh *model) {
    for (int i = 0; i < 84; i++) {
        const float radius = 11 + 0.24f * (float)i;
        const float x = radius * sinf(2.39996f * (float)i);
        const float z = radius * cosf(2.39996f * (float)i);
        if (z < 0 || (radius > 19 && i % 2)) {
            const float aside = glm_smoothstep(2, 10, fabsf(x + 0.2f * radius - 2));
            add_pine(model, x, z, (2.4f + 2.6f * aside) * (0.8f + 0.5f * scattered(i, 0)));
        }
    }
    add_pine(model, -8, -1.8f, 7);
    add_pine(model, -7.5f, -6.5f, 6.4f);
    add_pine(model, 7.6f, -4.8f, 6.6f);
    add_pine(model, -5.2f, 2, 1.9f);
}

/* ---- The cabin ---- */

static lofx_vec3 log_point(float u, float v) {
    return (lofx_vec3){0.5f * sinf(2 * GLM_PIf * u), v, 0.5f * cosf(2 * GLM_PIf * u)};
}

/* It lies along z, or along x with a `heading` of 90, and has pale sawn ends. */
static void add_log(mesh *model, lofx_vec3 from, float width, float length, float heading,
                    uint32_t bark) {
    const lofx_vec3 turn = {90, heading, 0};
    mesh_add_surface(model, (shape){from, {width, length, width}, turn, bark, 8}, 1 + (int)length,
                     log_point);
    mesh_add_cylinder(
        model, (shape){from, {0.85f * width, length + 0.01f, 0.85f * width}, turn, 0xf0c890, 8});
}

static void add_log_walls(mesh *model) {
    for (int i = 0; i < 13; i++) {
        const float y = 0.26f * (float)i - 0.02f;
        const float gable = fminf(4.4f, (3.35f - y) * 3);
        const uint32_t wood = i % 2 ? 0xc47840 : 0xac6434;
        for (int side = -1; side <= 1; side += 2) {
            add_log(model, beside(cabin, -gable / 2, y, 1.6f * (float)side), 0.3f, gable, 90, wood);
            if (i < 8) {
                add_log(model, beside(cabin, 1.9f * (float)side, y + 0.13f, -1.9f), 0.3f, 3.8f, 0,
                        wood);
            }
        }
    }
}

/* A slab with rounded shoulders, as snow lies on a roof. */
static lofx_vec3 blanket_point(float u, float v) {
    const float x = -0.5f * cosf(GLM_PIf * u);
    const float z = 0.5f * cosf(GLM_PIf * v);
    const float rim = fminf(fminf(u, 1 - u), fminf(v, 1 - v));
    return (lofx_vec3){x,
                       glm_clamp_zo(1.6f * sinf(GLM_PIf * fminf(1.6f * rim, 0.5f))) *
                           (0.8f + 0.3f * smooth_noise(5 * x + 9, 5 * z)),
                       z};
}

static void add_roof(mesh *model) {
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1 : -1;
        const lofx_vec3 slope = {0, 0, -33.7f * side};
        mesh_add_box(
            model,
            (shape){beside(cabin, 1.2f * side, 2.5f, 0), {3, 0.14f, 4.3f}, slope, 0xb83428, 2});
        mesh_add_surface(
            model,
            (shape){beside(cabin, 1.17f * side, 2.68f, 0), {3.3f, 0.3f, 4.45f}, slope, SNOW, 12},
            12, blanket_point);
    }
    for (int i = 0; i < 16; i++) {
        const lofx_vec3 eave = beside(cabin, 2.5f, 1.8f, 0.27f * (float)i - 2);
        mesh_add_cone(
            model,
            (shape){
                eave, {0.08f, 0.15f + 0.35f * scattered(i, 1), 0.08f}, {180, 0, 0}, 0xc0e8ff, 4});
    }
    for (int i = 0; i < 6; i++) {
        const float width = i == 5 ? 0.72f : 0.54f + 0.06f * scattered(i, 2);
        add_box(model, beside(cabin, 1.1f, 2.6f + 0.22f * (float)i, -0.3f),
                (lofx_vec3){width, 0.21f, width}, i % 2 ? 0xb0a098 : 0x988884);
    }
}

/* It faces z, or x with a `heading` of 90. */
static void add_window(yard *place, lofx_vec3 sill, float size, float heading) {
    const lofx_vec3 turn = {0, heading, 0};
    mesh_add_box(
        &place->lit,
        (shape){beside(sill, 0, -0.07f, 0), {size + 0.14f, size + 0.14f, 0.1f}, turn, TRIM, 1});
    mesh_add_box(&place->lit, (shape){sill, {1.9f * size, size, 0.06f}, turn, 0x1c8070, 1});
    mesh_add_box(&place->glowing, (shape){sill, {size, size, 0.12f}, turn, LAMPLIGHT, 1});
    mesh_add_box(&place->lit, (shape){sill, {0.05f, size, 0.15f}, turn, 0x603018, 1});
    mesh_add_box(&place->lit,
                 (shape){beside(sill, 0, size / 2, 0), {size, 0.05f, 0.15f}, turn, 0x603018, 1});
    add_halo(place, beside(sill, 0, size / 2, 0), 1.3f * size, (lofx_color){0.55f, 0.3f, 0.08f, 1});
}

static void add_cabin(yard *place) {
    mesh *model = &place->lit;
    add_log_walls(model);
    add_roof(model);
    add_window(place, beside(cabin, 0.75f, 0.8f, 1.76f), 0.8f, 0);
    add_window(place, beside(cabin, 0, 2.15f, 1.76f), 0.45f, 0);
    add_window(place, beside(cabin, 2.06f, 0.8f, 0), 0.7f, 90);
    add_box(model, beside(cabin, -0.95f, 0, 1.74f), (lofx_vec3){1, 1.8f, 0.1f}, TRIM);
    add_box(model, beside(cabin, -0.95f, 0, 1.76f), (lofx_vec3){0.82f, 1.71f, 0.1f}, 0xc02c24);
    add_box(model, beside(cabin, -0.95f, -0.15f, 2.1f), (lofx_vec3){1.4f, 0.25f, 0.7f}, TIMBER);
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 4 - row; i++) {
            const float x = 2.5f + 0.27f * ((float)i + 0.5f * (float)row);
            add_log(model, beside(cabin, x, 0.05f + 0.23f * (float)row, 0.7f), 0.27f, 0.9f, 0,
                    TIMBER);
        }
    }
}

/* ---- The yard ---- */

static void add_string_of_lights(yard *place, lofx_vec3 from, lofx_vec3 to, int bulbs, float sag) {
    static const lofx_color colors[] = {
        {1, 0.7f, 0.2f, 1}, {1, 0.22f, 0.2f, 1}, {0.25f, 0.9f, 0.4f, 1}, {1, 0.45f, 0.8f, 1}};
    static const uint32_t glass[] = {0xfff0b0, 0xff9080, 0xb0ffc0, 0xffc0f0};
    lofx_vec3 before = from;
    for (int i = 1; i <= bulbs; i++) {
        const float t = (float)i / (float)bulbs;
        const lofx_vec3 at = beside(to_lofx(glms_vec3_lerp(from_lofx(from), from_lofx(to), t)), 0,
                                    -4 * sag * t * (1 - t), 0);
        mesh_add_rod(&place->lit, before, at, 0.025f, 0x202428);
        add_ball(&place->glowing, beside(at, 0, -0.12f, 0), 0.1f, 0.12f, glass[i % 4]);
        add_halo(place, beside(at, 0, -0.06f, 0), 0.27f, colors[i % 4]);
        before = at;
    }
}

static void add_pole(yard *place) {
    mesh *model = &place->lit;
    const lofx_vec3 pole = {fuse_box.x - 0.2f, -0.2f, fuse_box.z - 0.1f};
    mesh_add_surface(model, (shape){pole, {0.19f, 4.1f, 0.19f}, .color = TIMBER, 8}, 6, log_point);
    add_box(model, beside(pole, 0, 3.65f, 0.1f), (lofx_vec3){1.2f, 0.1f, 0.1f}, TIMBER);
    add_box(model, beside(pole, 0, 3.75f, 0.1f), (lofx_vec3){1.2f, 0.06f, 0.12f}, SNOW);
    add_box(model, beside(pole, 0.05f, 2.5f, 0), (lofx_vec3){0.28f, 0.42f, 0.28f}, 0x90989c);
    const lofx_vec3 ridge = beside(cabin, 0, 3.28f, 2.25f);
    const lofx_vec3 eave = beside(cabin, 2.45f, 1.68f, 2.25f);
    add_string_of_lights(place, beside(cabin, -2.45f, 1.68f, 2.25f), ridge, 7, 0.05f);
    add_string_of_lights(place, ridge, eave, 7, 0.05f);
    add_string_of_lights(place, eave, beside(pole, -0.55f, 3.65f, 0.1f), 9, 0.4f);
}

static void add_target(mesh *model) {
    const lofx_vec3 hub = beside(target, 0.08f, 0, -0.08f);
    for (int i = 0; i < 4; i++) {
        const float width = 1.2f - 0.3f * (float)i;
        mesh_add_cylinder(model, (shape){hub,
                                         {width, 0.04f + 0.01f * (float)i, width},
                                         {90, -35, 0},
                                         i % 2 ? 0xe03428 : 0xf0f0f0,
                                         20});
    }
    mesh_add_rod(model, beside(hub, -0.35f, -1.3f, -0.35f), beside(hub, 0.05f, 0, -0.08f), 0.1f,
                 TIMBER);
    mesh_add_rod(model, beside(hub, 0.5f, -1.3f, 0.25f), beside(hub, 0.05f, 0, -0.08f), 0.1f,
                 TIMBER);
}

static void add_fence(mesh *model) {
    for (int i = 0; i < 7; i++) {
        const lofx_vec3 post = {-0.4f + 1.3f * (float)i, -0.15f, -6 + 0.1f * (float)i};
        add_box(model, post, (lofx_vec3){0.13f, 1.1f, 0.13f}, TIMBER);
        add_ball(model, beside(post, 0, 1.05f, 0), 0.19f, 0.14f, SNOW);
        add_box(model, beside(post, -0.65f, 0.8f, 0), (lofx_vec3){1.4f, 0.1f, 0.05f}, TIMBER);
        add_box(model, beside(post, -0.65f, 0.9f, 0), (lofx_vec3){1.4f, 0.04f, 0.07f}, SNOW);
        add_box(model, beside(post, -0.65f, 0.45f, 0), (lofx_vec3){1.4f, 0.1f, 0.05f}, TIMBER);
    }
}

static void add_camp(mesh *model) {
    for (int i = 0; i < 11; i++) {
        const float x = sinf(2 * GLM_PIf * (float)i / 11);
        const float z = cosf(2 * GLM_PIf * (float)i / 11);
        const float width = 0.26f + 0.12f * scattered(i, 3);
        add_ball(model, beside(campfire, 0.6f * x, -0.13f, 0.6f * z), width, 0.75f * width,
                 0x787078);
        if (i % 2 == 0) {
            mesh_add_rod(model, beside(campfire, 0.45f * x, -0.1f, 0.45f * z),
                         beside(campfire, 0, 0.35f, 0), 0.12f, 0x402418);
        }
    }
    add_log(model, beside(campfire, -1.9f, 0.08f, 0.5f), 0.38f, 1.6f, 160, TIMBER);
    add_log(model, beside(campfire, 0.5f, 0.08f, -1.5f), 0.38f, 1.5f, 65, TIMBER);
}

static void add_snowman(mesh *model, lofx_vec3 at) {
    add_ball(model, beside(at, 0, -0.2f, 0), 0.8f, 0.75f, SNOW);
    add_ball(model, beside(at, 0, 0.4f, 0), 0.58f, 0.54f, SNOW);
    add_ball(model, beside(at, 0, 0.86f, 0), 0.42f, 0.4f, SNOW);
    add_ball(model, beside(at, 0, 0.8f, 0), 0.46f, 0.16f, 0xe03028);
    mesh_add_cone(model,
                  (shape){beside(at, 0, 1.17f, 0), {0.4f, 0.36f, 0.4f}, {0, 0, 12}, 0xe03028, 10});
    mesh_add_cone(
        model,
        (shape){beside(at, 0.1f, 1.05f, 0.15f), {0.08f, 0.26f, 0.08f}, {90, 55, 0}, 0xff8020, 6});
    add_ball(model, beside(at, 0.06f, 1.09f, 0.19f), 0.05f, 0.05f, 0x101010);
    add_ball(model, beside(at, 0.18f, 1.09f, 0.08f), 0.05f, 0.05f, 0x101010);
    mesh_add_rod(model, beside(at, 0, 0.65f, 0), beside(at, -0.55f, 0.95f, 0.3f), 0.035f, 0x402818);
    mesh_add_rod(model, beside(at, 0, 0.65f, 0), beside(at, 0.55f, 1, -0.3f), 0.035f, 0x402818);
}

void showcase_yard_build(yard *place) {
    mesh *model = &place->lit;
    add_snowman(model, (lofx_vec3){-2.7f, 0, 2.7f});
    add_camp(model);
    add_target(model);
    add_pole(place);
    add_cabin(place);
    add_fence(model);
    add_forest(model);
    mesh_add_surface(model, (shape){.size = {1, 1, 1}, .color = SNOW, .detail = 110}, 110,
                     ground_point);
    scenery_add_mountains(&place->mountains, 48, 21, 0x7088b8, SNOW);
}
