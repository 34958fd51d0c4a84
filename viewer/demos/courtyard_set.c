/* The courtyard's buildings. The bulbs here are at the lamps of courtyard.json. */
#include "demos/courtyard.h"

#include "maths.h"

#define SNOW 0xf4f6ff
#define SETTLED_SNOW 0xccd4f0 /* with no texture to darken it */
#define STONE 0xd8c8b0
#define TRIM 0xd0c4b4
#define RED_BRICK 0xd0a488
#define IRON 0x30343c
#define TIMBER 0xa0744c
#define WOOD 0xa06c44

#define WEST (-9.6f)
#define EAST 9.6f
#define NORTH (-7.6f)
#define SOUTH 16.0f
#define ARCADE (-4.4f) /* its front */
#define BAY 2.3f
#define SPRING 2.15f /* where its arches begin */
#define CORNICE 3.55f
#define EAVES 7.2f
#define TERRACE_WEST (WEST + BAYS * BAY)

enum { BAYS = 5, STEPS = 8 };

static const lofx_vec3 fountain = {-2.1f, 0, 1.5f};

static lofx_vec3 at(float x, float y, float z) { return (lofx_vec3){x, y, z}; }

static void add_box(model *yard, material made_of, lofx_vec3 base, lofx_vec3 size, uint32_t color) {
    model_add(yard, made_of, mesh_add_box, (shape){base, size, .color = color});
}

static void add_round(model *yard, shape_adder *add, lofx_vec3 base, float width, float height,
                      uint32_t color) {
    const int sides = width < 0.2f ? 6 : 10;
    model_add(yard, PLAIN, add, (shape){base, {width, height, width}, .color = color, sides});
}

/* A pillow of snow: a box whose top is rounded off. */
static lofx_vec3 on_pillow(float u, float v) {
    static const float spread[] = {-0.5f, -0.44f, 0.44f, 0.5f};
    const float places[2] = {3 * u, 3 * v};
    float along[2];
    float height = 1;
    for (int i = 0; i < 2; i++) {
        const int piece = (int)glm_clamp(places[i], 0, 2);
        along[i] = glm_lerp(spread[piece], spread[piece + 1], places[i] - (float)piece);
        height = fminf(height, fminf(places[i], 3 - places[i]));
    }
    return at(along[0], height, -along[1]);
}

static void add_snow(model *yard, lofx_vec3 base, lofx_vec3 size, float turn) {
    model_add_surface(yard, PLAIN, (shape){base, size, {0, turn, 0}, SETTLED_SNOW, 3}, 3,
                      on_pillow);
}

/* A slab with snow on it. */
static void add_coping(model *yard, lofx_vec3 base, float width, float depth) {
    add_box(yard, PLAIN, base, at(width, 0.1f, depth), TRIM);
    add_snow(yard, beside(base, 0, 0.1f, 0), at(width, 0.09f, depth), 0);
}

/* ---- The ground and the walls ---- */

static lofx_vec3 on_ground(float u, float v) {
    const float x = glm_lerp(WEST, EAST, u);
    const float z = glm_lerp(SOUTH, ARCADE, v * (3 - v) / 2);
    const float drifts = 0.5f + 0.5f * sinf(1.3f * x + 1.7f * sinf(0.9f * z)) * cosf(1.1f * z);
    const float bank = 0.3f * (1 - glm_smoothstep(WEST, WEST + 2.5f, x));
    const float swept = glm_smoothstep(2.2f, 3.6f, hypotf(x - fountain.x, z - fountain.z)) *
                        glm_smoothstep(2.5f, 4.5f, hypotf(x - 5, z - 0.5f));
    return at(x, (0.12f * drifts + bank) * swept, z);
}

/* `sill` is the middle of its foot, and it faces +z when `turn` is 0. */
static void add_window(model *yard, lofx_vec3 sill, float turn, bool awake) {
    const float x = cosf(glm_rad(turn));
    const float z = -sinf(glm_rad(turn));
    const lofx_vec3 turned = {0, turn, 0};
    model_add(yard, PLAIN, mesh_add_box, (shape){sill, {0.96f, 1.36f, 0.1f}, turned, 0x403434, 1});
    model_add(yard, PLAIN, mesh_add_box,
              (shape){beside(sill, 0, 1.36f, 0), {1.2f, 0.18f, 0.2f}, turned, TRIM, 1});
    model_add(yard, PLAIN, mesh_add_box,
              (shape){beside(sill, 0, -0.1f, 0), {1.16f, 0.1f, 0.4f}, turned, TRIM, 1});
    add_snow(yard, sill, at(1.16f, 0.08f, 0.4f), turn);
    static const uint32_t glows[] = {0xffb458, 0xec9840, 0xd07c30};
    for (int pane = 0; pane < 6; pane++) {
        const int row = pane / 2;
        const float aside = pane % 2 ? 0.205f : -0.205f;
        const lofx_vec3 base = beside(sill, aside * x, 0.1f + 0.41f * (float)row, aside * z);
        mesh_add_box(
            &yard->parts[UNLIT],
            (shape){base, {0.35f, 0.36f, 0.12f}, turned, awake ? glows[row] : 0x141e38, 1});
    }
}

/* Its eaves begin at `edge` and run along x, and it rises toward -z, all turned by `turn`. */
static void add_roof(model *yard, lofx_vec3 edge, float width, float run, float pitch, float turn) {
    const lofx_vec3 turned = {pitch - 90, turn, 0};
    model_add(yard, PLAIN, mesh_add_box, (shape){edge, {width, run, 0.14f}, turned, 0x584440, 1});
    model_add(yard, PLAIN, mesh_add_box,
              (shape){beside(edge, 0, 0.16f, 0), {width + 0.05f, run, 0.18f}, turned, SNOW, 1});
}

static void add_tower(model *yard, lofx_vec3 foot) {
    const float top = 8.6f;
    model_add_block(yard, ASHLAR, beside(foot, -1.9f, 0, -3.4f), beside(foot, 1.9f, top, 0), STONE);
    add_coping(yard, beside(foot, 0, 4.7f, -1.7f), 4.05f, 3.65f);
    model_add(yard, PLAIN, mesh_add_cone,
              (shape){beside(foot, 0, top, -1.7f), {6.2f, 2.6f, 6.2f}, {0, 45, 0}, SNOW, 4});
    add_window(yard, beside(foot, 0, 5.5f, 0), 0, true);
}

static void add_door(model *yard, lofx_vec3 sill) {
    add_box(yard, PLANKS, sill, at(1.3f, 2.1f, 0.12f), 0x905434);
    add_box(yard, PLAIN, beside(sill, 0, 2.1f, 0), at(1.9f, 0.26f, 0.3f), TRIM);
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side;
        add_box(yard, PLAIN, beside(sill, 0.75f * x, 0, 0), at(0.22f, 2.1f, 0.24f), TRIM);
        add_box(yard, PLAIN, beside(sill, 0, 1 + 0.55f * x, 0), at(1.25f, 0.07f, 0.16f), IRON);
    }
}

static void add_houses(model *yard) {
    model_add_block(yard, BRICK, at(WEST, 0, NORTH - 0.5f), at(EAST, EAVES, NORTH), RED_BRICK);
    add_roof(yard, at(0, EAVES - 0.2f, NORTH + 0.5f), 2 * EAST + 1, 3, 30, 0);
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side * EAST;
        const float turn = -90 * (float)side;
        model_add_block(yard, ASHLAR, at(x - 0.3f, 0, NORTH), at(x + 0.3f, 5.6f, 8), STONE);
        add_roof(yard, at(0.92f * x, 5.35f, 0.2f), 15.8f, 3.5f, 32, turn);
        for (int i = 0; i < 3; i++) {
            add_window(yard, at(x - 0.3f * (float)side, 3.3f, 3.2f * (float)i - 2), turn, i == 1);
        }
    }
    for (int i = 0; i < BAYS; i++) {
        add_window(yard, at(WEST + BAY * ((float)i + 0.5f), 5.25f, NORTH), 0, i % 3 != 2);
    }
    for (int i = 0; i < 2; i++) {
        const lofx_vec3 stack = {-7.2f + 5.4f * (float)i, EAVES, NORTH - 1.2f};
        add_box(yard, BRICK, stack, at(0.9f, 2.3f, 0.7f), RED_BRICK);
        add_coping(yard, beside(stack, 0, 2.3f, 0), 1.1f, 0.9f);
    }
    add_window(yard, at(7.6f, 4.6f, NORTH), 0, false);
    add_tower(yard, at(3.9f, 0, NORTH + 1.2f));
    add_door(yard, at(3.9f, TERRACE_HEIGHT, NORTH + 1.2f));
}

/* ---- The arcade ---- */

#define ARCH_RADIUS 0.93f

static lofx_vec3 on_spandrel(float u, float v) {
    const float x = -ARCH_RADIUS * cosf(GLM_PIf * u);
    return at(x, glm_lerp(ARCH_RADIUS * sinf(GLM_PIf * u), CORNICE - SPRING, v), 0);
}

static void add_arch(model *yard, lofx_vec3 middle) {
    enum { STONES = 9 };
    for (int side = -1; side <= 1; side += 2) {
        const shape face = {beside(middle, 0, 0, 0.2f * (float)side),
                            {1, 1, 1},
                            {0, side < 0 ? 180 : 0, 0},
                            STONE,
                            STONES};
        model_add_surface(yard, ASHLAR, face, 1, on_spandrel);
    }
    for (int i = 0; i < STONES; i++) {
        const float angle = GLM_PIf * ((float)i + 0.5f) / STONES;
        const float inner = ARCH_RADIUS - 0.05f;
        const shape stone = {beside(middle, inner * cosf(angle), inner * sinf(angle), 0),
                             {0.33f, i == STONES / 2 ? 0.4f : 0.28f, i % 2 ? 0.47f : 0.5f},
                             {0, 0, glm_deg(angle) - 90},
                             i % 2 ? 0xb08068 : TRIM,
                             1};
        model_add(yard, PLAIN, mesh_add_box, stone);
    }
}

static void add_column(model *yard, lofx_vec3 foot) {
    const float pier = BAY - 2 * ARCH_RADIUS;
    add_box(yard, PLAIN, foot, at(0.54f, 0.42f, 0.54f), TRIM);
    add_round(yard, mesh_add_cylinder, beside(foot, 0, 0.42f, 0), 0.36f, SPRING - 0.6f, TRIM);
    add_box(yard, PLAIN, beside(foot, 0, SPRING - 0.18f, 0), at(0.6f, 0.18f, 0.58f), TRIM);
    add_box(yard, ASHLAR, beside(foot, 0, SPRING, 0), at(pier, CORNICE - SPRING, 0.4f), STONE);
}

static void add_barrel(model *yard, lofx_vec3 foot) {
    add_round(yard, mesh_add_cylinder, foot, 0.62f, 0.85f, 0x905c38);
    add_round(yard, mesh_add_cylinder, beside(foot, 0, 0.16f, 0), 0.65f, 0.05f, IRON);
    add_round(yard, mesh_add_cylinder, beside(foot, 0, 0.64f, 0), 0.65f, 0.05f, IRON);
}

static void add_arcade(model *yard) {
    const float line = ARCADE - 0.3f;
    const float middle = (WEST + TERRACE_WEST) / 2;
    model_add_block(yard, ASHLAR, at(WEST, 0, NORTH), at(TERRACE_WEST, 0.16f, ARCADE + 0.25f),
                    0xa89c90);
    for (int i = 0; i <= BAYS; i++) {
        add_column(yard, at(WEST + BAY * (float)i, 0, line));
    }
    for (int i = 0; i < BAYS; i++) {
        add_arch(yard, at(WEST + BAY * ((float)i + 0.5f), SPRING, line));
    }
    model_add_block(yard, PLANKS, at(WEST, CORNICE, NORTH),
                    at(TERRACE_WEST + 0.3f, CORNICE + 0.14f, ARCADE + 0.05f), WOOD);
    add_roof(yard, at(middle + 0.2f, CORNICE + 0.08f, ARCADE + 0.35f), BAYS * BAY + 0.5f, 3.9f, 17,
             0);
    for (int i = 0; i < 46; i++) {
        const float length = 0.1f + 0.36f * fabsf(sinf((float)(i * i)) * sinf(0.4f * (float)i));
        const lofx_vec3 root = {WEST + 0.26f * (float)i, CORNICE + 0.1f, ARCADE + 0.36f};
        mesh_add_cone(&yard->parts[UNLIT],
                      (shape){root, {0.06f, length, 0.06f}, {180, 0, 0}, 0x6878a8, 4});
    }
    add_door(yard, at(WEST + 2.5f * BAY, 0.16f, NORTH));
    add_barrel(yard, at(-6.5f, 0.16f, NORTH + 0.5f));
    add_barrel(yard, at(-5.8f, 0.16f, NORTH + 0.7f));
    add_box(yard, PLANKS, at(0.2f, 0.16f, NORTH + 0.6f), at(0.9f, 0.8f, 0.9f), WOOD);
}

/* ---- The terrace, its stairs and its lift ---- */

static void add_stairs(model *yard) {
    const float tread = (STAIRS_FOOT - TERRACE_FRONT) / STEPS;
    const float riser = TERRACE_HEIGHT / (STEPS + 1);
    for (int i = 0; i < STEPS; i++) {
        const float top = riser * (float)(i + 1);
        const float nose = STAIRS_FOOT - tread * (float)i;
        model_add_block(yard, ASHLAR, at(STAIRS_X - 1.3f, top - riser, nose - tread),
                        at(STAIRS_X + 1.3f, top - 0.03f, nose), 0x9c948c);
        add_snow(yard, at(STAIRS_X, top - 0.03f, nose - tread / 2 - 0.03f), at(2.7f, 0.04f, tread),
                 0);
    }
    for (int i = 0; i < 6; i++) {
        const int flight = i / 2;
        const float x = STAIRS_X + (i % 2 ? 1.45f : -1.45f);
        const float z = STAIRS_FOOT + 0.1f - 1.1f * (float)flight;
        const float top = 0.5f + 0.5f * (float)flight;
        model_add_block(yard, ASHLAR, at(x - 0.18f, 0, z - 1.1f), at(x + 0.18f, top, z), STONE);
        add_coping(yard, at(x, top, z - 0.52f), 0.46f, 1.14f);
    }
}

static void add_brazier(model *yard, lofx_vec3 foot) {
    add_round(yard, mesh_add_cone, foot, 0.5f, 0.3f, IRON);
    add_round(yard, mesh_add_cylinder, foot, 0.1f, 0.6f, IRON);
    model_add(yard, PLAIN, mesh_add_cone,
              (shape){beside(foot, 0, 0.8f, 0), {0.7f, 0.32f, 0.7f}, {180, 0, 0}, IRON, 10});
    mesh_add_sphere(
        &yard->parts[UNLIT],
        (shape){beside(foot, 0, 0.73f, 0), {0.56f, 0.16f, 0.56f}, .color = 0xff7020, 10});
}

static void add_terrace(model *yard) {
    const lofx_vec3 far = {TERRACE_WEST, 0, NORTH};
    model_add_block(yard, ASHLAR, far, at(EAST, TERRACE_HEIGHT - 0.1f, TERRACE_FRONT), STONE);
    model_add_block(yard, SNOWFIELD, beside(far, -0.05f, TERRACE_HEIGHT - 0.1f, 0),
                    at(EAST, TERRACE_HEIGHT, TERRACE_FRONT + 0.04f), SNOW);
    add_stairs(yard);
    add_brazier(yard, at(2.75f, TERRACE_HEIGHT, -3.05f));
    const lofx_vec3 mast = {LIFT_X + 1.45f, 0, LIFT_Z};
    add_box(yard, PLAIN, mast, at(0.26f, HOIST_HEIGHT, 0.26f), TIMBER);
    add_box(yard, PLAIN, at(LIFT_X + 0.1f, HOIST_HEIGHT, LIFT_Z), at(3.5f, 0.24f, 0.24f), TIMBER);
    add_snow(yard, at(LIFT_X + 0.1f, HOIST_HEIGHT + 0.24f, LIFT_Z), at(3.5f, 0.08f, 0.26f), 0);
    model_add(
        yard, PLAIN, mesh_add_box,
        (shape){
            beside(mast, 0, HOIST_HEIGHT - 0.9f, 0), {0.15f, 1.35f, 0.15f}, {0, 0, 45}, TIMBER, 1});
    add_barrel(yard, at(8.4f, 0, 0.6f));
    add_round(yard, mesh_add_sphere, at(8.4f, 0.77f, 0.6f), 0.6f, 0.18f, SETTLED_SNOW);
}

void courtyard_build_lift(model *lift) {
    add_box(lift, PLANKS, at(0, -0.2f, 0), at(2.1f, 0.16f, 2.1f), WOOD);
    add_snow(lift, at(0, -0.04f, 0), at(2.05f, 0.04f, 2.05f), 0);
    for (int side = -1; side <= 1; side += 2) {
        const float x = 0.98f * (float)side;
        add_box(lift, PLAIN, at(x, 0.72f, 0), at(0.08f, 0.08f, 2.05f), TIMBER);
        for (int post = -1; post <= 1; post++) {
            add_box(lift, PLAIN, at(x, -0.04f, 0.95f * (float)post), at(0.07f, 0.76f, 0.07f),
                    TIMBER);
        }
    }
}

/* ---- The fountain, the lamps and the firs ---- */

static void add_fountain(model *yard) {
    enum { SIDES = 8 };
    const float apothem = 2.35f;
    for (int i = 0; i < SIDES; i++) {
        const float degrees = 360.0f * (float)i / SIDES;
        const float hair = 0.004f * (float)(i % 2); /* so that no two tops share a plane */
        const lofx_vec3 turn = {0, degrees, 0};
        const lofx_vec3 foot =
            beside(fountain, apothem * sinf(glm_rad(degrees)), 0, apothem * cosf(glm_rad(degrees)));
        model_add(yard, ASHLAR, mesh_add_box, (shape){foot, {2.06f, 0.42f, 0.28f}, turn, STONE, 1});
        model_add(yard, PLAIN, mesh_add_box,
                  (shape){beside(foot, 0, 0.42f, 0), {2.11f, 0.08f + hair, 0.4f}, turn, TRIM, 1});
        add_snow(yard, beside(foot, 0, 0.5f, 0), at(2.2f, 0.06f + hair, 0.34f), degrees);
    }
    model_add(yard, BRICK, mesh_add_cylinder,
              (shape){fountain, {5, 0.06f, 5}, {0, 22.5f, 0}, 0x407080, SIDES});
    add_round(yard, mesh_add_cylinder, fountain, 0.66f, 0.56f, TRIM);
    add_round(yard, mesh_add_cylinder, fountain, 0.24f, 1.75f, TRIM);
    add_round(yard, mesh_add_sphere, beside(fountain, 0, 0.5f, 0), 0.46f, 0.5f, TRIM);
    model_add(yard, PLAIN, mesh_add_cone,
              (shape){beside(fountain, 0, 1.32f, 0), {1.4f, 0.34f, 1.4f}, {180, 0, 0}, TRIM, 10});
    add_round(yard, mesh_add_cylinder, beside(fountain, 0, 1.32f, 0), 1.46f, 0.06f, TRIM);
    add_round(yard, mesh_add_sphere, beside(fountain, 0, 1.68f, 0), 0.34f, 0.3f, TRIM);
}

/* It hangs by `chain`, and is no part of the level. */
static void add_lantern(model *yard, lofx_vec3 bulb, float chain) {
    mesh *lantern = &yard->parts[UNLIT];
    const uint32_t iron = 0x14121a;
    mesh_add_cylinder(
        lantern, (shape){beside(bulb, 0, -0.14f, 0), {0.24f, 0.28f, 0.24f}, .color = 0xfff0c0, 6});
    mesh_add_cylinder(lantern,
                      (shape){beside(bulb, 0, -0.18f, 0), {0.28f, 0.04f, 0.28f}, .color = iron, 6});
    for (int i = 0; i < 6; i++) {
        const float turn = GLM_PIf * (float)i / 3;
        const lofx_vec3 bar = beside(bulb, 0.12f * sinf(turn), -0.14f, 0.12f * cosf(turn));
        mesh_add_box(lantern, (shape){bar, {0.02f, 0.28f, 0.02f}, .color = 0x604020});
    }
    mesh_add_cone(lantern,
                  (shape){beside(bulb, 0, 0.13f, 0), {0.48f, 0.2f, 0.48f}, .color = iron, 6});
    mesh_add_box(lantern,
                 (shape){beside(bulb, 0, 0.2f, 0), {0.03f, chain, 0.03f}, .color = iron, 1});
}

static void add_lamps(model *yard) {
    add_lantern(yard, at(WEST + 1.5f * BAY, 2.3f, -5.6f), 1);
    add_lantern(yard, at(WEST + 3.5f * BAY, 2.3f, -5.6f), 1);
    add_lantern(yard, at(LIFT_X - 1.45f, 4.6f, LIFT_Z), 0.3f);
    const lofx_vec3 foot = {-5.8f, 0, 3};
    add_round(yard, mesh_add_cylinder, foot, 0.22f, 0.9f, IRON);
    add_round(yard, mesh_add_cylinder, foot, 0.1f, 4.5f, IRON);
    add_box(yard, PLAIN, beside(foot, 0.4f, 4.3f, 0), at(1.1f, 0.06f, 0.06f), IRON);
    add_lantern(yard, beside(foot, 0.8f, 3.9f, 0), 0.2f);
}

static void add_fir(model *yard, lofx_vec3 foot, float height) {
    enum { TIERS = 4 };
    add_round(yard, mesh_add_cylinder, foot, 0.16f, 0.3f * height, 0x604030);
    for (int i = 0; i < TIERS; i++) {
        const float width = height * (0.56f - 0.115f * (float)i);
        const lofx_vec3 base = beside(foot, 0, height * (0.14f + 0.19f * (float)i), 0);
        const lofx_vec3 turn = {0, 25 * (float)i, 0};
        model_add(yard, PLAIN, mesh_add_cone,
                  (shape){base, {width, 0.3f * height, width}, turn, 0x306050, 7});
        model_add(yard, PLAIN, mesh_add_cone,
                  (shape){beside(base, 0, 0.06f * height, 0),
                          {0.86f * width, 0.26f * height, 0.86f * width},
                          turn,
                          SNOW,
                          7});
    }
}

void courtyard_build(model *yard) {
    model_add_surface(yard, SNOWFIELD, (shape){.size = {1, 1, 1}, .color = SNOW, .detail = 28}, 28,
                      on_ground);
    add_houses(yard);
    add_arcade(yard);
    add_terrace(yard);
    add_fountain(yard);
    add_lamps(yard);
    add_fir(yard, at(-8.1f, 0, 2.2f), 4.2f);
    add_fir(yard, at(8.1f, TERRACE_HEIGHT, -5.6f), 3.2f);
}
