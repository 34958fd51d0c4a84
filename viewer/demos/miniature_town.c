#include "demos/miniature_town.h"

#include "maths.h"

#define GRASS 0x86b850
#define PAVING 0xd9d0bc
#define GLASS 0x35506c
#define TOWN_SIZE (2 * TOWN_BLOCKS * TOWN_BLOCK)

static const uint32_t walls[] = {0xfff3dc, 0xffd98a, 0xf7b5a0, 0xbfe0f0, 0xffffff, 0xf2c9a0};
static const uint32_t roofs[] = {0xd8502f, 0xe8743a, 0xb8402f, 0x4d6c8c, 0xd05a3c, 0x3d8c84};
static const uint32_t leaves[] = {0x4c9c3c, 0x6cb43c, 0x35853f, 0x8cc040, 0x58a848, 0xf0a838};
static const uint32_t paints[] = {0xe83830, 0xffcc20, 0x2878e0, 0xf8f8f8, 0x20b0a0, 0xf07820};

/* The same town on every machine. From 0 to 1. */
static float roll(uint32_t *dice) {
    *dice = *dice * 1664525 + 1013904223;
    return (float)(*dice >> 8) / 0x1p24f;
}

static uint32_t pick(uint32_t *dice, const uint32_t colors[6]) {
    return colors[(int)(roll(dice) * 6)];
}

static void paint(town *place, float x, float z, float width, float depth, uint32_t color) {
    const shape patch = {{x, 0, z}, {width, 0, depth}, .color = color};
    mesh_add_grid(&place->ground, patch, NULL);
    mesh_add_grid(&place->shaded_ground, patch, NULL);
}

/* A point given in the axes of something that stands at `origin`, turned by `heading`. */
static lofx_vec3 local(lofx_vec3 origin, float heading, float x, float y, float z) {
    const float c = cosf(glm_rad(heading));
    const float s = sinf(glm_rad(heading));
    return (lofx_vec3){origin.x + c * x + s * z, origin.y + y, origin.z - s * x + c * z};
}

static void add_tree(town *place, float x, float z, uint32_t *dice) {
    const float size = 1.1f + 0.7f * roll(dice);
    mesh_add_cone(&place->trees,
                  (shape){{x, 0, z}, {0.25f, 1.4f, 0.25f}, .color = 0x7a5230, .detail = 3});
    mesh_add_sphere(&place->trees, (shape){{x, 0.55f, z},
                                           {size, size * 1.1f, size},
                                           .color = pick(dice, leaves),
                                           .detail = 7});
}

static void add_windows(town *place, lofx_vec3 at, float side, int floors) {
    for (int i = 0; i < 4 * 3 * floors; i++) {
        const float heading = 90 * (float)(i % 4);
        const int column = i / 4 % 3 - 1;
        const int storey = i / 12;
        const lofx_vec3 pane = local(at, heading, (float)column * side * 0.29f,
                                     0.6f + (float)storey, side / 2 + 0.03f);
        mesh_add_grid(&place->windows, (shape){pane, {0.38f, 0, 0.52f}, {90, heading, 0}, GLASS, 1},
                      NULL);
    }
}

static void add_house(town *place, lofx_vec3 at, uint32_t *dice) {
    const float side = 2.3f + 0.5f * roll(dice);
    const int floors = 1 + (int)(roll(dice) * 2.4f);
    const float height = (float)floors + 0.25f;
    const float heading = roll(dice) < 0.5f ? 0 : 90;
    const uint32_t wall = pick(dice, walls);
    const uint32_t roof = pick(dice, roofs);
    mesh *model = &place->houses;
    mesh_add_box(model, (shape){at, {side, height, side}, .color = wall});
    /* The gable is a box on its edge, half sunk into the walls. */
    const float slope = side * 0.707f;
    mesh_add_box(model, (shape){local(at, heading, side / 4, height - side / 4, 0),
                                {slope, slope, side},
                                {0, heading, 45},
                                wall,
                                1});
    for (int half = -1; half <= 1; half += 2) {
        const float out = (float)half * (side / 4 + 0.06f);
        mesh_add_box(model, (shape){local(at, heading, out, height + side / 4 - 0.06f, 0),
                                    {slope + 0.3f, 0.1f, side + 0.3f},
                                    {0, heading, -45 * (float)half},
                                    roof,
                                    1});
    }
    mesh_add_box(
        model,
        (shape){local(at, heading, 0.5f, height + 0.5f, 0.5f), {0.3f, 1, 0.3f}, .color = 0xe8dcc8});
    add_windows(place, at, side, floors);
}

static void add_block(town *place, float x, float z, uint32_t *dice) {
    paint(place, x, z, 9.2f, 9.2f, PAVING);
    paint(place, x, z, 8, 8, GRASS);
    for (int i = 0; i < 4; i++) {
        const lofx_vec3 lot = {x + (i % 2 ? 2.2f : -2.2f), 0, z + (i < 2 ? 2.2f : -2.2f)};
        if (roll(dice) < 0.78f) {
            add_house(place, lot, dice);
        } else {
            add_tree(place, lot.x - 0.8f, lot.z + 0.6f, dice);
            add_tree(place, lot.x + 0.9f, lot.z - 0.5f, dice);
        }
    }
    add_tree(place, x, z + 3.4f, dice);
    add_tree(place, x + 3.5f, z, dice);
    const uint32_t color = pick(dice, paints);
    town_add_car(&place->houses, (lofx_vec3){x + 5.1f, 0, z + 5 * roll(dice) - 2.5f}, 90, color);
}

/* A clock tower, a fountain and market stalls. */
static void add_square(town *place, float x, float z, uint32_t *dice) {
    mesh *model = &place->houses;
    const lofx_vec3 tower = {x - 2.8f, 0, z - 2.8f};
    paint(place, x, z, 9.2f, 9.2f, 0xecdcb8);
    mesh_add_box(model, (shape){tower, {2, 5.4f, 2}, .color = 0xfff0d4});
    mesh_add_cone(model,
                  (shape){{tower.x, 5.4f, tower.z}, {3.2f, 2.2f, 3.2f}, {0, 45, 0}, 0x38a090, 4});
    add_windows(place, tower, 2, 3);
    for (int i = 0; i < 4; i++) {
        const float heading = 90 * (float)i;
        mesh_add_cylinder(model, (shape){local(tower, heading, 0, 4.4f, 1),
                                         {1.2f, 0.04f, 1.2f},
                                         {90, heading, 0},
                                         0x2c4058,
                                         12});
    }
    const lofx_vec3 fountain = {x + 0.5f, 0, z + 0.5f};
    mesh_add_cylinder(model, (shape){fountain, {2.6f, 0.3f, 2.6f}, .color = 0xf4f0e8});
    mesh_add_cylinder(model, (shape){fountain, {2.1f, 0.34f, 2.1f}, .color = 0x50c0e8});
    mesh_add_cone(model, (shape){fountain, {0.6f, 1.4f, 0.6f}, .color = 0xffffff, .detail = 8});
    for (int i = 0; i < 6; i++) {
        const lofx_vec3 stall = local(fountain, 42 * (float)i - 60, 0, 0, 3.1f);
        mesh_add_box(model, (shape){stall, {0.7f, 0.5f, 0.7f}, .color = 0xa87848});
        mesh_add_cone(model, (shape){{stall.x, 0.85f, stall.z},
                                     {1.5f, 0.4f, 1.5f},
                                     .color = paints[i],
                                     .detail = 8});
    }
    for (int i = 0; i < 22; i++) {
        const float heading = 360 * roll(dice);
        const lofx_vec3 person = local(fountain, heading, 0, 0, 1.6f + 0.8f * roll(dice));
        mesh_add_box(model, (shape){person, {0.17f, 0.5f, 0.17f}, .color = pick(dice, paints)});
    }
}

static void add_street(town *place, float z) {
    for (int i = 0; i < 2 * TOWN_BLOCKS; i++) {
        const float x = TOWN_BLOCK * (float)(i - TOWN_BLOCKS);
        for (int k = 0; k < 4; k++) {
            paint(place, x + 3.6f + 1.6f * (float)k, z, 0.8f, 0.1f, 0xf4f0dc);
            paint(place, x + 1.9f, z - 0.9f + 0.6f * (float)k, 0.8f, 0.3f, 0xf4f0dc);
        }
    }
}

static void add_waterfront(town *place, uint32_t *dice) {
    paint(place, 0, 6, TOWN_SIZE, 9.2f, GRASS);
    paint(place, 0, TOWN_CANAL_Z - 0.3f, TOWN_SIZE, 5.8f, PAVING);
    paint(place, 0, TOWN_CANAL_Z, TOWN_SIZE, 4.2f, 0x2f7ca0);
    paint(place, 0, TOWN_CANAL_Z + 0.2f, TOWN_SIZE, 3.8f, 0x40b0dc);
    paint(place, 0, TOWN_RAILWAY_Z, TOWN_SIZE, 1.7f, 0xb0a08c);
    for (int i = 0; i < 190; i++) {
        const float x = 0.5f * (float)(i - 95);
        paint(place, x, TOWN_RAILWAY_Z, 0.18f, 1.2f, 0x74563c);
        paint(place, x, TOWN_CANAL_Z - 1.4f + 3.2f * roll(dice), 0.6f, 0.07f, 0x90dcf4);
        if (i % 7 == 0) {
            add_tree(place, x, 1.95f, dice);
        }
    }
    paint(place, 0, TOWN_RAILWAY_Z - 0.35f, TOWN_SIZE, 0.09f, 0x50545c);
    paint(place, 0, TOWN_RAILWAY_Z + 0.35f, TOWN_SIZE, 0.09f, 0x50545c);
    for (int i = 0; i < 21; i++) {
        const int bridge = i / 7 - 1;
        const float along = (float)(i % 7 - 3);
        const lofx_vec3 plank = {24 * (float)bridge + 12, 1.25f - 0.12f * along * along,
                                 TOWN_CANAL_Z + 0.75f * along};
        mesh_add_box(
            &place->houses,
            (shape){
                plank, {1.6f, 0.16f, 0.9f}, {17 * along, 0, 0}, i % 2 ? 0xe04830 : 0xf06848, 1});
    }
}

void town_build(town *place) {
    uint32_t dice = 12;
    paint(place, 0, 0, 20 * TOWN_SIZE, 20 * TOWN_SIZE, GRASS);
    paint(place, 0, 0, TOWN_SIZE, TOWN_SIZE, 0x74787f);
    for (int row = -TOWN_BLOCKS; row < TOWN_BLOCKS - 1; row++) {
        const float z = TOWN_BLOCK * ((float)row + 0.5f);
        add_street(place, z - TOWN_BLOCK / 2);
        for (int column = -TOWN_BLOCKS; row != 0 && column < TOWN_BLOCKS - 1; column++) {
            const bool square = row == -1 && column == 0;
            (square ? add_square : add_block)(place, TOWN_BLOCK * ((float)column + 0.5f), z, &dice);
        }
    }
    add_waterfront(place, &dice);
}

void town_add_car(mesh *model, lofx_vec3 at, float heading, uint32_t color) {
    const lofx_vec3 turn = {0, heading, 0};
    mesh_add_box(model, (shape){at, {1.15f, 0.2f, 0.74f}, turn, 0x282830, 1});
    mesh_add_box(model,
                 (shape){local(at, heading, 0, 0.14f, 0), {1.5f, 0.3f, 0.7f}, turn, color, 1});
    mesh_add_box(
        model, (shape){local(at, heading, -0.1f, 0.44f, 0), {0.8f, 0.22f, 0.62f}, turn, GLASS, 1});
    mesh_add_box(
        model, (shape){local(at, heading, -0.1f, 0.66f, 0), {0.74f, 0.05f, 0.62f}, turn, color, 1});
}

void town_add_boat(mesh *model) {
    mesh_add_cylinder(model, (shape){{0}, {3, 0.35f, 1.15f}, .color = 0xfafafa, .detail = 12});
    mesh_add_cylinder(model, (shape){{0}, {2.6f, 0.38f, 0.9f}, .color = 0xd09858, .detail = 12});
    mesh_add_box(model, (shape){{-0.2f, 0.38f, 0}, {1, 0.3f, 0.6f}, .color = GLASS});
    mesh_add_box(model, (shape){{-0.2f, 0.68f, 0}, {1.2f, 0.08f, 0.7f}, .color = 0xffcc20});
}

void town_add_train(mesh *model) {
    for (int i = 0; i < 4; i++) {
        const float x = -3.5f * (float)i;
        mesh_add_box(model, (shape){{x, 0, 0}, {3.5f, 0.3f, 0.7f}, .color = 0x282830});
        mesh_add_box(model,
                     (shape){{x, 0.25f, 0}, {3.25f, 0.9f, 1}, .color = i ? 0xe83830 : 0xffcc20});
        mesh_add_box(model, (shape){{x, 1.15f, 0}, {3.2f, 0.12f, 0.85f}, .color = 0xf4f0e8});
        for (int pane = -2; pane <= 2; pane++) {
            mesh_add_box(
                model,
                (shape){{x + 0.6f * (float)pane, 0.68f, 0}, {0.42f, 0.32f, 1.04f}, .color = GLASS});
        }
    }
}
