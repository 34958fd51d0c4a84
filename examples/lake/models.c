#include "models.h"

#include <math.h>

enum { SIDES = 10, RINGS = 6, LAND_COLUMNS = 129, LAND_ROWS = 81, TREE_TRIES = 190 };

typedef struct part {
    lofx_vec3 at, size; /* a ball's centre and radii, or a drum's foot, radii and height */
    lofx_rgba8 color;
    float taper; /* how much narrower a drum's top is: 1 makes a cone */
    bool ball;
} part;

static const lofx_vec3 island = {3.4f, 0, -1.9f};

float land_height(float x, float z) {
    const float bays = 0.07f * sinf(x * 0.9f + 1) * cosf(z * 1.1f) + 0.03f * sinf(x * 2 + z * 1.7f);
    const float shore = 1.1f * tanhf(2.6f * (hypotf(x / 7.6f, (z + 0.5f) / 4.5f) + bays - 1));
    return fmaxf(shore, 0.45f - 0.42f * powf(hypotf(x - island.x, z - island.z), 2));
}

/* Joins the latest rows of vertices with triangles. */
static void stitch(model *m, int columns, int rows) {
    const int offsets[6] = {0, columns, 1, 1, columns, columns + 1};
    const int first = m->vertex_count - columns * rows;
    for (int i = 0; i < columns * (rows - 1); i++) {
        for (int k = 0; k < 6 && i % columns < columns - 1; k++) {
            m->indices[m->index_count++] = (uint16_t)(first + i + offsets[k]);
        }
    }
}

/* One ring of a part, from the top down: its radius and height, and those of its normal. */
typedef struct ring {
    float radius, y, out, up;
} ring;

static ring ring_of(const part *p, int index) {
    if (p->ball) {
        const float angle = PI * (float)index / (RINGS - 1);
        return (ring){sinf(angle), cosf(angle), sinf(angle), cosf(angle)};
    }
    const float top = 1 - p->taper;
    return (ring[]){
        {0, 1, 0, 1}, {top, 1, 0, 1}, {top, 1, 1, p->taper}, {1, 0, 1, p->taper}}[index];
}

static void add_part(model *m, part p) {
    const int rings = p.ball ? RINGS : 4;
    for (int i = 0; i < rings * (SIDES + 1); i++) {
        const ring r = ring_of(&p, i / (SIDES + 1));
        const float angle = -2 * PI * (float)(i % (SIDES + 1)) / SIDES;
        const float x = cosf(angle);
        const float z = sinf(angle);
        m->vertices[m->vertex_count++] =
            (vertex){{p.at.x + x * r.radius * p.size.x, p.at.y + r.y * p.size.y,
                      p.at.z + z * r.radius * p.size.z},
                     {x * r.out / p.size.x, r.up / p.size.y, z * r.out / p.size.z},
                     p.color};
    }
    stitch(m, SIDES + 1, rings);
}

static uint8_t shade(float deep, float sand, float grass, float y, float grain) {
    const float depth = fminf(fmaxf(-y, 0), 1);
    const float lawn = fminf(fmaxf(y * 5 - 1.3f, 0), 1);
    return (uint8_t)((sand + (deep - sand) * depth + (grass - sand) * lawn) * (1 - grain));
}

static void build_land(model *m) {
    for (int i = 0; i < LAND_COLUMNS * LAND_ROWS; i++) {
        const int row = i / LAND_COLUMNS;
        const float x = (float)(i % LAND_COLUMNS) / 4 - 16;
        const float z = (float)row / 4 - 13;
        const float y = land_height(x, z);
        const float grain = scatter(i) * (y < -0.2f ? 0.22f : 0.08f);
        m->vertices[m->vertex_count++] =
            (vertex){{x, y, z},
                     {y - land_height(x + 0.1f, z), 0.1f, y - land_height(x, z + 0.1f)},
                     {shade(50, 245, 115, y, grain), shade(160, 222, 175, y, grain),
                      shade(190, 165, 80, y, grain), 255}};
    }
    stitch(m, LAND_COLUMNS, LAND_ROWS);
}

static void add_pine(model *m, lofx_vec3 at, float size) {
    const lofx_rgba8 green = {(uint8_t)(110 * size - 25), (uint8_t)(85 + 70 * size), 75, 255};
    for (int tier = 0; tier < 3; tier++) {
        const float radius = size * (0.75f - 0.17f * (float)tier);
        add_part(m, (part){at, {radius, 1.1f * size, radius}, green, .taper = 1});
        at.y += 0.5f * size;
    }
}

static const lofx_rgba8 red = {225, 55, 45, 255};
static const lofx_rgba8 white = {255, 250, 240, 255};
static const lofx_rgba8 yellow = {255, 205, 70, 255};
static const lofx_rgba8 iron = {62, 66, 80, 255};

static void build_scenery(model *m) {
    for (int i = 0; i < TREE_TRIES; i++) {
        lofx_vec3 at = {scatter(3 * i) * 24 - 12, 0, scatter(3 * i + 1) * 11 - 9.5f};
        at.y = land_height(at.x, at.z);
        if (at.y > 0.6f) {
            add_pine(m, at, 0.5f + 0.4f * scatter(3 * i + 2));
        }
    }
    lofx_vec3 at = {island.x, 0.3f, island.z};
    for (int band = 0; band < 5; band++) {
        const float radius = 0.45f * powf(0.9f, (float)band);
        add_part(m, (part){at, {radius, 0.38f, radius}, band % 2 ? white : red, .taper = 0.1f});
        at.y += 0.38f;
    }
    add_part(m, (part){at, {0.19f, 0.32f, 0.19f}, .color = yellow});
    at.y += 0.32f;
    add_part(m, (part){at, {0.32f, 0.3f, 0.32f}, iron, .taper = 1});
}

static void build_boat(model *m) {
    add_part(m, (part){{0, -0.1f, 0}, {0.68f, 0.34f, 0.3f}, red, .taper = -0.25f});
    add_part(m, (part){{0, 0.24f, 0}, {0.76f, 0.02f, 0.3f}, .color = {215, 165, 105, 255}});
    add_part(m, (part){{-0.08f, 0.26f, 0}, {0.36f, 0.26f, 0.22f}, white, .taper = 0.1f});
    add_part(m, (part){{-0.2f, 0.52f, 0}, {0.1f, 0.28f, 0.1f}, .color = yellow});
    add_part(m, (part){{0.45f, 0.3f, 0}, {0.13f, 0.13f, 0.13f}, iron, .ball = true});
    add_part(m, (part){{0.65f, 0.37f, 0}, {0.25f, 0.045f, 0.045f}, iron, .ball = true});
}

static void build_mine(model *m) {
    add_part(m, (part){{0, 0.08f, 0}, {0.3f, 0.3f, 0.3f}, iron, .ball = true});
    for (int i = 0; i < 6; i++) {
        const float out = i == 0 ? 0 : 0.28f;
        const float angle = 2 * PI * (float)i / 5;
        const lofx_vec3 at = {out * cosf(angle), 0.4f - 0.6f * out, out * sinf(angle)};
        add_part(m, (part){at, {0.07f, 0.07f, 0.07f}, red, .ball = true});
    }
}

void build_models(models *art) {
    build_land(&art->land);
    build_scenery(&art->scenery);
    build_boat(&art->boat);
    build_mine(&art->mine);
}
