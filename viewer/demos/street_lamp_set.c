/* The street itself: its snow, houses, lamp posts and furniture. */
#include "demos/street_lamp.h"

#include "demos/light.h"
#include "maths.h"

#define SNOW 0xf4f6ff
#define IRON 0x2a3038
#define WOOD 0x8a5634
#define BULB 0xfff4d8
#define HOUSE_FRONTS (-6.0f)

static const lofx_vec3 hook = {5.6f, 3.5f, HOUSE_FRONTS + 1.8f};

/* A bank along the houses, a gentle swell, and a mound under the snowman. */
static float street_height(float x, float z) {
    const float bank = 0.3f * glm_smoothstep(3.5f, 6.5f, -z);
    const float swell = 0.06f * sinf(0.8f * x + 1.5f * sinf(0.6f * z)) * cosf(0.9f * z + 0.5f);
    const float mound = 0.2f * (1 - glm_smoothstep(0, 1.8f, hypotf(x - 1.9f, z + 1.3f)));
    return bank + swell + mound;
}

static lofx_vec3 street_normal(lofx_vec3 on_ground) {
    const float step = 0.01f;
    const float fall_x = on_ground.y - street_height(on_ground.x + step, on_ground.z);
    const float fall_z = on_ground.y - street_height(on_ground.x, on_ground.z + step);
    return to_lofx(glms_vec3_normalize(xyz(fall_x, step, fall_z)));
}

void street_lamps(double time, lofx_lamp lamps[STREET_LAMPS]) {
    static const float post_x[POST_LAMPS] = {0, -11, -22, 13};
    const lofx_color sodium = {1.78f, 1.44f, 0.78f, 1};
    for (int i = 0; i < POST_LAMPS; i++) {
        lamps[i] =
            (lofx_lamp){{post_x[i], 4.3f, -0.6f}, {0, -1, 0.1f}, sodium, 41, 0.26f, .reach = 4};
    }
    lamps[DOOR_LAMP] = (lofx_lamp){{-5.6f, 2.9f, HOUSE_FRONTS + 0.3f},
                                   {0, -1, 0.62f},
                                   {1.45f, 1.4f, 1.1f, 1},
                                   29,
                                   0.45f,
                                   .reach = 3};
    const float swing = (float)(0.2 * sin(2.1 * time) + 0.06 * sin(0.9 * time));
    const vec3s down = xyz(sinf(swing), -cosf(swing), 0);
    lamps[LANTERN] = (lofx_lamp){to_lofx(glms_vec3_muladds(down, LANTERN_CHAIN, from_lofx(hook))),
                                 to_lofx(down),
                                 {1.7f, 1.15f, 0.32f, 1},
                                 33,
                                 0.45f,
                                 .reach = 2.6f};
}

static lofx_vec3 on_snow(float x, float z) {
    return (lofx_vec3){x, street_height(x, z) - 0.05f, z};
}

static void add_box(mesh *model, lofx_vec3 at, float x, float y, float z, uint32_t color) {
    mesh_add_box(model, (shape){at, {x, y, z}, .color = color, .detail = 1 + (int)fmaxf(x, y)});
}

static void add_round(void (*add)(mesh *, shape), mesh *model, lofx_vec3 at, float width,
                      float height, uint32_t color) {
    add(model,
        (shape){at, {width, height, width}, .color = color, .detail = width < 0.12f ? 6 : 14});
}

/* A shade with snow on it, over a bulb. */
static void add_head(mesh *model, mesh *glowing, lofx_vec3 bulb, float width) {
    add_round(mesh_add_cone, model, beside(bulb, 0, 0.03f, 0), width, 0.36f * width, IRON);
    add_round(mesh_add_sphere, model, beside(bulb, 0, 0.17f * width, 0), 0.66f * width,
              0.3f * width, SNOW);
    add_round(mesh_add_sphere, glowing, beside(bulb, 0, -0.16f * width, 0), 0.42f * width,
              0.36f * width, BULB);
}

void street_build_lantern(mesh *model) {
    add_box(model, (lofx_vec3){0, 0.1f, 0}, 0.025f, LANTERN_CHAIN - 0.1f, 0.025f, 0x0c1018);
    add_round(mesh_add_cone, model, (lofx_vec3){0, 0.02f, 0}, 0.46f, 0.2f, 0x0c1018);
    add_round(mesh_add_sphere, model, (lofx_vec3){0, -0.09f, 0}, 0.2f, 0.18f, 0xffdca0);
}

/* The post rises beside the bulb and bends over to it like a crook. */
static void add_post(street *place, lofx_vec3 bulb) {
    enum { LINKS = 10 };
    const float bend = 0.5f;
    const lofx_vec3 foot = on_snow(bulb.x - 2 * bend, bulb.z);
    const float neck = bulb.y + 0.25f;
    add_round(mesh_add_cylinder, &place->things, foot, 0.3f, 0.22f, IRON);
    add_round(mesh_add_cylinder, &place->things, foot, 0.19f, 0.95f, IRON);
    add_round(mesh_add_sphere, &place->things, beside(foot, 0, 0.88f, 0), 0.25f, 0.14f, SNOW);
    add_round(mesh_add_cylinder, &place->things, foot, 0.1f, neck - foot.y, IRON);
    for (int i = 0; i < LINKS; i++) {
        const float angle = GLM_PIf * (float)i / LINKS;
        const lofx_vec3 link = {foot.x + bend * (1 - cosf(angle)), neck + bend * sinf(angle),
                                foot.z};
        const lofx_vec3 turn = {0, 0, -180 * ((float)i + 0.5f) / LINKS};
        mesh_add_cylinder(&place->things, (shape){link, {0.075f, 0.17f, 0.075f}, turn, IRON, 6});
    }
    add_head(&place->things, &place->glowing, bulb, 0.75f);
}

static void add_bench(mesh *model, lofx_vec3 at) {
    for (int side = -1; side <= 1; side += 2) {
        const float x = 0.7f * (float)side;
        add_box(model, beside(at, x, -0.1f, 0.2f), 0.06f, 0.55f, 0.06f, IRON);
        add_box(model, beside(at, x, -0.1f, -0.26f), 0.06f, 1.05f, 0.06f, IRON);
    }
    add_box(model, beside(at, 0, 0.42f, 0), 1.7f, 0.06f, 0.52f, WOOD);
    add_box(model, beside(at, 0, 0.48f, -0.01f), 1.64f, 0.05f, 0.46f, SNOW);
    add_box(model, beside(at, 0, 0.63f, -0.21f), 1.7f, 0.12f, 0.04f, WOOD);
    add_box(model, beside(at, 0, 0.81f, -0.21f), 1.7f, 0.12f, 0.04f, WOOD);
    add_box(model, beside(at, 0, 0.93f, -0.22f), 1.68f, 0.04f, 0.08f, SNOW);
}

static void add_snowman(mesh *model, lofx_vec3 at) {
    add_round(mesh_add_sphere, model, beside(at, 0, -0.1f, 0), 0.85f, 0.76f, SNOW);
    add_round(mesh_add_sphere, model, beside(at, 0, 0.5f, 0), 0.62f, 0.56f, SNOW);
    add_round(mesh_add_sphere, model, beside(at, 0, 0.97f, 0), 0.43f, 0.41f, SNOW);
    add_round(mesh_add_sphere, model, beside(at, 0, 0.94f, 0), 0.46f, 0.14f, 0xe03830);
    add_round(mesh_add_cylinder, model, beside(at, 0, 1.32f, 0), 0.44f, 0.025f, IRON);
    add_round(mesh_add_cylinder, model, beside(at, 0, 1.32f, 0), 0.27f, 0.24f, IRON);
    mesh_add_cone(
        model,
        (shape){
            beside(at, -0.05f, 1.17f, 0.18f), {0.07f, 0.24f, 0.07f}, {90, -25, 0}, 0xff8020, 8});
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side;
        add_round(mesh_add_sphere, model, beside(at, 0.075f * x - 0.03f, 1.22f, 0.185f), 0.05f,
                  0.05f, IRON);
        mesh_add_cylinder(
            model,
            (shape){
                beside(at, 0.26f * x, 0.82f, 0), {0.03f, 0.5f, 0.03f}, {0, 0, -58 * x}, WOOD, 5});
    }
}

static void add_pillar_box(mesh *model, lofx_vec3 at) {
    add_round(mesh_add_cylinder, model, at, 0.48f, 0.2f, IRON);
    add_round(mesh_add_cylinder, model, at, 0.42f, 1.05f, 0xf03c30);
    add_round(mesh_add_cylinder, model, beside(at, 0, 1.02f, 0), 0.5f, 0.07f, 0xf03c30);
    add_round(mesh_add_sphere, model, beside(at, 0, 0.99f, 0), 0.49f, 0.24f, SNOW);
    add_box(model, beside(at, 0.05f, 0.84f, 0.19f), 0.2f, 0.045f, 0.05f, IRON);
}

static void add_window(street *place, lofx_vec3 sill, bool awake) {
    add_box(&place->things, sill, 0.94f, 1.24f, 0.08f, 0x30282c);
    add_box(&place->things, beside(sill, 0, -0.06f, 0.06f), 1.08f, 0.1f, 0.2f, SNOW);
    for (int pane = 0; pane < 4; pane++) {
        const lofx_vec3 at =
            beside(sill, pane % 2 ? 0.21f : -0.21f, pane < 2 ? 0.08f : 0.65f, 0.02f);
        const uint32_t warm = pane < 2 ? 0xe8a04c : 0xc88038;
        add_box(&place->glowing, at, 0.36f, 0.51f, 0.08f, awake ? warm : 0x18243c);
    }
}

/* A gable end to the street, with three bays. The middle one has the door. */
static void add_house(street *place, int index) {
    static const uint32_t paints[] = {0xb07060, 0x7890a0, 0xc0a070, 0x9c6c74, 0x80907c};
    const lofx_vec3 front = {5.6f * (float)(index - 5), 0, HOUSE_FRONTS};
    const float eaves = 4.6f + 0.45f * (float)(index * 2 % 3);
    const uint32_t paint = paints[index % COUNT_OF(paints)];
    mesh *model = &place->things;
    add_box(model, beside(front, 0, 0, -3), 5.2f, eaves, 6, paint);
    mesh_add_box(
        model,
        (shape){
            beside(front, 1.3f, eaves - 1.3f, -3.02f), {3.68f, 3.68f, 6}, {0, 0, 45}, paint, 1});
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side;
        const lofx_vec3 roof = beside(front, 1.42f * x, eaves + 1.16f, -2.9f);
        mesh_add_box(model, (shape){roof, {4.3f, 0.26f, 6.5f}, {0, 0, -45 * x}, SNOW, 1});
        add_window(place, beside(front, 1.6f * x, 1.2f, 0), (index + side) % 3 == 0);
        add_window(place, beside(front, 1.6f * x, 3.2f, 0), (index * 3 + side) % 5 == 1);
    }
    add_window(place, beside(front, 0, eaves - 0.2f, 0), index % 4 == 1);
    add_box(model, front, 1.1f, 2.45f, 0.12f, 0x50382c);
    add_box(model, beside(front, 0, 2.45f, 0.1f), 1.4f, 0.1f, 0.3f, SNOW);
}

/* The grid is drawn in toward the middle, where the drifts are lit. */
static void add_ground(mesh *model) {
    mesh_add_grid(model, (shape){.size = {2, 0, 2}, .color = SNOW, .detail = 48}, NULL);
    for (int i = 0; i < model->vertex_count; i++) {
        const lofx_vec3 even = model->vertices[i].position;
        const float x = even.x * (10 + 40 * powf(even.x, 4));
        const float z = even.z * (8 + 42 * powf(even.z, 8));
        model->vertices[i].position = (lofx_vec3){x, street_height(x, z), z};
        model->normals[i] = street_normal(model->vertices[i].position);
    }
}

void street_build(street *place, const lofx_lamp lamps[STREET_LAMPS]) {
    add_ground(&place->ground);
    for (int i = 0; i < 10; i++) {
        add_house(place, i);
    }
    for (int i = 0; i < POST_LAMPS; i++) {
        add_post(place, lamps[i].position);
    }
    add_head(&place->things, &place->glowing, lamps[DOOR_LAMP].position, 0.42f);
    add_box(&place->things, beside(hook, 0, 0, -0.85f), 0.06f, 0.06f, 1.9f, IRON);
    add_bench(&place->things, on_snow(-2.5f, -1.7f));
    add_snowman(&place->things, on_snow(1.9f, -1.3f));
    add_pillar_box(&place->things, on_snow(-1.9f, 1.3f));
}

void street_shade(street *place, const lofx_sky_light *night, const lofx_lamp lamps[STREET_LAMPS]) {
    lighting ambient = {.sky = night->sky,
                        .ground = night->ground,
                        .toward_sun = {0, 1, 0},
                        .haze = STREET_HORIZON,
                        .haze_start = 4,
                        .haze_end = 34};
    mesh_light(&place->ground, &ambient);
    for (int i = 0; i < STREET_LAMPS; i++) {
        const lofx_lamp *bulb = &lamps[i];
        const vec3s glow = glms_vec3_scale(rgb_of(bulb->color), 0.42f);
        ambient.lamps[i] = (lamp){{bulb->position.x, 0.6f, bulb->position.z + 1.3f},
                                  {glow.r, glow.g, glow.b, 1},
                                  0.6f * bulb->reach};
    }
    mesh_light(&place->things, &ambient);
}
