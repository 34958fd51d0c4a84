/* A trefoil knot on a plinth, on a mosaic floor, in a ring of fluted columns. Occlusion is baked
   from spheres that stand in for them. */
#include "demos/statue.h"

#include "demos/scenery.h"
#include "maths.h"
#include "report.h"

#include <stdlib.h>

#define TURN (2 * GLM_PIf)
#define MARBLE 0xffffff
#define STONE 0xf8f0f0
#define GILT 0xffc040
#define LAPIS 0x2050c8
#define SLATE 0x4880e8
#define SNOW 0x88acff
#define KNOT_RADIUS 0.27f
#define RING_RADIUS 8.5f

enum { COLUMNS = 18, MAX_BLOCKERS = 128 };

static const lofx_vec3 unscaled = {1, 1, 1};

typedef struct blockers {
    vec4s spheres[MAX_BLOCKERS]; /* centre and radius */
    int count;
} blockers;

static void add_blocker(blockers *all, vec3s center, float radius) {
    if (all->count < MAX_BLOCKERS) {
        all->spheres[all->count++] = glms_vec4(center, radius);
    }
}

/* A sphere hides its solid angle of the light, weighed by how squarely the surface faces it. */
static float occlusion_at(const blockers *all, vec3s point, vec3s normal) {
    float open = 1;
    for (int i = 0; i < all->count; i++) {
        const vec3s toward = glms_vec3_sub(glms_vec3(all->spheres[i]), point);
        const float size = all->spheres[i].w * all->spheres[i].w;
        const float square = fmaxf(glms_vec3_norm2(toward), size);
        open *= 1 - 0.7f * fmaxf(glms_vec3_dot(normal, toward), 0) / sqrtf(square) * size / square;
    }
    return 1 - open;
}

static bool bake(occluded_mesh *baked, const blockers *all) {
    const mesh *model = &baked->model;
    if (model->failed) {
        return false;
    }
    baked->occlusion = malloc((size_t)model->vertex_count * sizeof *baked->occlusion);
    if (!baked->occlusion) {
        report("out of memory for the statue");
        return false;
    }
    for (int i = 0; i < model->vertex_count; i++) {
        baked->occlusion[i] =
            occlusion_at(all, from_lofx(model->vertices[i].position), from_lofx(model->normals[i]));
    }
    return true;
}

static vec3s trefoil(float along) {
    const float t = TURN * along;
    return glms_vec3_scale(
        xyz(sinf(t) + 2 * sinf(2 * t), cosf(t) - 2 * cosf(2 * t), -1.25f * sinf(3 * t)), 0.42f);
}

static lofx_vec3 knot_point(float u, float v) {
    const vec3s ahead =
        glms_vec3_normalize(glms_vec3_sub(trefoil(v + 0.005f), trefoil(v - 0.005f)));
    const vec3s out = glms_vec3_normalize(glms_vec3_cross(ahead, xyz(0, 0, 1)));
    const vec3s point = glms_vec3_muladds(out, KNOT_RADIUS * cosf(TURN * u), trefoil(v));
    return to_lofx(
        glms_vec3_muladds(glms_vec3_cross(ahead, out), KNOT_RADIUS * sinf(TURN * u), point));
}

static bool build_knot(occluded_mesh *knot) {
    blockers all = {0};
    mesh_add_surface(&knot->model, (shape){.size = unscaled, .color = MARBLE, .detail = 24}, 360,
                     knot_point);
    for (int i = 0; i < 48; i++) {
        add_blocker(&all, trefoil((float)i / 48), 0.6f * KNOT_RADIUS);
    }
    return bake(knot, &all);
}

static lofx_vec3 turned(float u, float radius, float y) {
    return (lofx_vec3){radius * sinf(TURN * u), y, radius * cosf(TURN * u)};
}

static lofx_vec3 fluted_point(float u, float v) {
    return turned(u, (0.5f - 0.08f * v * v) * (1 + 0.045f * cosf(10 * TURN * u)), v);
}

static lofx_vec3 cushion_point(float u, float v) {
    return turned(u, 0.42f + 0.08f * sinf(GLM_PIf * v), 0.5f - 0.5f * cosf(GLM_PIf * v));
}

static lofx_vec3 waist_point(float u, float v) {
    return turned(u, 0.5f - 0.17f * sinf(GLM_PIf * powf(fabsf(v), 0.8f)), v);
}

static lofx_vec3 bowl_point(float u, float v) {
    return turned(u, 0.08f + 0.42f * sinf(v * GLM_PIf / 2), 1 - cosf(v * GLM_PIf / 2));
}

/* The snow outside the temple. */
static lofx_vec3 snow_point(float u, float v) {
    const float radius = 9.2f + 14 * (1 - v) + 36 * powf(1 - v, 4);
    const lofx_vec3 flat = turned(u, radius, 0);
    const float drifts = sinf(flat.x * 1.1f + 2 * sinf(flat.z * 0.6f)) * cosf(flat.z * 1.3f);
    const float hills = 1.2f + sinf(flat.x * 0.13f + 2) * cosf(flat.z * 0.09f);
    return turned(u, radius, 0.12f * drifts - 0.3f + 0.7f * glm_smoothstep(12, 45, radius) * hills);
}

static lofx_vec3 above(vec3s foot, float y) { return (lofx_vec3){foot.x, y, foot.z}; }

/* A drum with a rounded edge. */
static void add_cushion(mesh *model, lofx_vec3 at, float width, float height, int sides,
                        uint32_t color) {
    mesh_add_surface(model, (shape){at, {width, height, width}, .color = color, .detail = sides}, 6,
                     cushion_point);
    mesh_add_cylinder(
        model,
        (shape){at, {width * 0.84f, height, width * 0.84f}, .color = color, .detail = sides});
}

static void add_column(mesh *model, blockers *all, float turns) {
    const vec3s foot = from_lofx(turned(turns, RING_RADIUS, 0));
    const lofx_vec3 facing = {0, 360 * turns, 0};
    mesh_add_box(model, (shape){above(foot, -0.2f), {1.1f, 0.55f, 1.1f}, facing, STONE, 2});
    add_cushion(model, above(foot, 0.35f), 1, 0.2f, 16, GILT);
    mesh_add_surface(model, (shape){above(foot, 0.55f), {0.74f, 3.9f, 0.74f}, facing, STONE, 60}, 4,
                     fluted_point);
    add_cushion(model, above(foot, 4.45f), 0.9f, 0.2f, 16, GILT);
    mesh_add_box(model, (shape){above(foot, 4.65f), {0.96f, 0.16f, 0.96f}, facing, STONE, 1});
    add_blocker(all, from_lofx(above(foot, 0.5f)), 0.65f);
    add_blocker(all, from_lofx(above(foot, 5)), 0.55f);
}

static void add_lintel(mesh *model, float turns) {
    const vec3s middle = from_lofx(turned(turns, RING_RADIUS * cosf(GLM_PIf / COLUMNS), 0));
    const lofx_vec3 facing = {0, 360 * turns, 0};
    mesh_add_box(model, (shape){above(middle, 4.81f), {3.05f, 0.5f, 0.7f}, facing, STONE, 2});
    mesh_add_box(model, (shape){above(middle, 4.8f), {3.08f, 0.1f, 0.76f}, facing, GILT, 1});
    mesh_add_box(model, (shape){above(middle, 5.31f), {3.14f, 0.16f, 1.05f}, facing, STONE, 1});
}

static void add_brazier(mesh *model, blockers *all, float side) {
    const vec3s rim = xyz(side * STATUE_BRAZIER.x, STATUE_BRAZIER.y, STATUE_BRAZIER.z);
    const uint32_t bronze = 0xe8a040;
    add_cushion(model, above(rim, -0.05f), 0.9f, 0.25f, 24, STONE);
    mesh_add_surface(
        model, (shape){above(rim, 0.2f), {0.4f, rim.y - 0.5f, 0.4f}, .color = bronze, .detail = 16},
        8, waist_point);
    mesh_add_surface(
        model,
        (shape){above(rim, rim.y - 0.32f), {0.9f, 0.32f, 0.9f}, .color = bronze, .detail = 24}, 6,
        bowl_point);
    mesh_add_cone(model,
                  (shape){to_lofx(rim), {0.9f, 0.06f, 0.9f}, .color = 0x30201c, .detail = 24});
    add_blocker(all, from_lofx(above(rim, 0.45f)), 0.5f);
}

enum { TILES = 36, TILE_RINGS = 11 };

/* The floor's rings grow in proportion, so its diamonds make spirals. */
static lofx_vec3 floor_point(int ring, int half_tile) {
    return turned(0.5f * (float)half_tile / TILES, 1.9f * powf(5.1f, (float)ring / TILE_RINGS), 0);
}

static void add_floor(mesh *model) {
    for (int ring = 0; ring < TILE_RINGS; ring++) {
        for (int at = 0; at < 2 * TILES; at++) {
            const bool outward = (at + ring) % 2;
            const int base = outward ? ring : ring + 1;
            const int way = outward ? 1 : -1;
            const lofx_vec3 corners[3] = {floor_point(base, at - way), floor_point(base + way, at),
                                          floor_point(base, at + way)};
            mesh_add_facet(model, corners, base == 3 ? GILT : base % 2 ? SLATE : LAPIS);
        }
    }
}

/* A plain ball shows the light at its simplest. */
static void add_orb(mesh *model, blockers *all, float x, float z) {
    mesh_add_surface(model, (shape){{x, 0, z}, {0.5f, 0.22f, 0.5f}, .color = GILT, .detail = 20}, 4,
                     waist_point);
    mesh_add_sphere(model,
                    (shape){{x, 0.14f, z}, {0.62f, 0.62f, 0.62f}, .color = MARBLE, .detail = 28});
    add_blocker(all, xyz(x, 0.42f, z), 0.28f);
}

static void add_landscape(mesh *model) {
    for (int i = 0; i < 22; i++) {
        const lofx_vec3 foot = turned(0.2f + 0.6f * ((float)i + scattered(i, 0)) / 22,
                                      14 + 9 * scattered(i, 1), -0.4f);
        scenery_add_pine(model, foot, 2.2f + 0.2f * fabsf(foot.x) + scattered(i, 2), 0x104858,
                         0xc8d8ff);
    }
    mesh_add_surface(model, (shape){.size = unscaled, .color = SNOW, .detail = 96}, 16, snow_point);
    scenery_add_mountains(model, 48, 17, 0x5060a8, 0xffe8f0);
}

static bool build_court(occluded_mesh *court) {
    mesh *model = &court->model;
    blockers all = {0};
    add_cushion(model, (lofx_vec3){0, -0.05f, 0}, 4.2f, 0.26f, 64, STONE);
    add_cushion(model, (lofx_vec3){0, 0.2f, 0}, 2.9f, 0.22f, 48, GILT);
    mesh_add_surface(model,
                     (shape){{0, 0.42f, 0}, {1.72f, 0.6f, 1.72f}, .color = STONE, .detail = 48}, 12,
                     waist_point);
    add_cushion(model, (lofx_vec3){0, 1.02f, 0}, 2.1f, 0.16f, 48, GILT);
    add_blocker(&all, xyz(0, 0.75f, 0), 0.9f);
    add_blocker(&all, xyz(0, STATUE_KNOT_HEIGHT - 0.5f, 0), 1.1f);
    for (int i = 0; i < 12; i++) {
        add_blocker(&all, from_lofx(turned((float)i / 12, 1.7f, 0.2f)), 0.42f);
    }
    add_brazier(model, &all, -1);
    add_brazier(model, &all, 1);
    add_orb(model, &all, -3.5f, 2.3f);
    add_orb(model, &all, 3.6f, 2.3f);
    /* The ring is open toward the camera, and behind the knot, which stands against the sky. */
    for (int i = 3; i < COLUMNS - 3; i++) {
        if (i == 8 || i == 9) {
            continue;
        }
        add_column(model, &all, ((float)i + 0.5f) / COLUMNS);
        if (i != 3 && i != 10) {
            add_lintel(model, (float)i / COLUMNS);
        }
    }
    add_floor(model);
    add_landscape(model);
    return bake(court, &all);
}

bool statue_build(occluded_mesh *knot, occluded_mesh *court) {
    return build_knot(knot) && build_court(court);
}

void occluded_mesh_destroy(occluded_mesh *baked) {
    mesh_destroy(&baked->model);
    free(baked->occlusion);
}
