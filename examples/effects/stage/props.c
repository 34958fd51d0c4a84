#include "props.h"

#include "common.h"

#include <GLFW/glfw3.h>
#include <math.h>

enum { BOX_VERTICES = 30, TILES = 16, BLOCKS = 11, ROUND = 48, TUBE = 20 };

typedef struct vertex {
    lofx_vec3 position;
    float color[3];
} vertex;

static vertex yard[(TILES * TILES + 2 * BLOCKS * BLOCKS + 8) * BOX_VERTICES];
static int yard_count;

/* Each face has its own shade, and the bottom is left open. */
static void write_box(vertex *out, lofx_vec3 at, lofx_vec3 size, unsigned rgb) {
    static const int faces[5][4] = {
        {2, 6, 7, 3}, {4, 5, 7, 6}, {1, 3, 7, 5}, {0, 4, 6, 2}, {0, 2, 3, 1}};
    static const float shades[5] = {1, 0.84f, 0.62f, 0.72f, 0.66f};
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < BOX_VERTICES; i++) {
        const int corner = faces[i / 6][order[i % 6]];
        out[i].position = (lofx_vec3){at.x + size.x * (corner & 1 ? 0.5f : -0.5f),
                                      at.y + (corner & 2 ? size.y : 0),
                                      at.z + size.z * (corner & 4 ? 0.5f : -0.5f)};
        for (int channel = 0; channel < 3; channel++) {
            out[i].color[channel] = (float)(rgb >> (16 - 8 * channel) & 255) / 255 * shades[i / 6];
        }
    }
}

static void add_box(lofx_vec3 at, lofx_vec3 size, unsigned rgb) {
    write_box(yard + yard_count, at, size, rgb);
    yard_count += BOX_VERTICES;
}

static void add_houses(void) {
    static const unsigned walls[] = {0xf2e3c6, 0xf0b45c, 0xe8836b, 0x9cc5d9, 0xf7f4ec};
    for (int i = 0; i < BLOCKS * BLOCKS; i++) {
        const int row = i / BLOCKS;
        const lofx_vec3 at = {(float)(i % BLOCKS) * 4 - 20, -0.1f, (float)row * 4 - 26};
        const float height = 1.4f + 1.8f * scatter(i);
        if (fabsf(at.x) > 9 || at.z < -9) {
            add_box(at, (lofx_vec3){2.6f, height, 2.6f}, walls[(int)(5 * scatter(i + 1000))]);
            add_box((lofx_vec3){at.x, at.y + height, at.z}, (lofx_vec3){3, 0.25f, 3}, 0xb5523b);
        }
    }
}

static void build_yard(void) {
    if (yard_count > 0) {
        return;
    }
    for (int i = 0; i < TILES * TILES; i++) {
        const int row = i / TILES;
        const lofx_vec3 at = {(float)(i % TILES) - 7.5f, -0.1f, (float)row - 7.5f};
        add_box(at, (lofx_vec3){1, 0.1f, 1}, (i + row) % 2 ? 0x8c929c : 0x7c828e);
    }
    for (int i = 0; i < 3; i++) {
        const float rise = 0.3f * (float)(i + 1);
        add_box((lofx_vec3){0, 0, -2.8f - 0.6f * (float)i}, (lofx_vec3){4, rise, 0.6f}, 0xcfc2a8);
    }
    add_box((lofx_vec3){-3.4f, 0, -2}, (lofx_vec3){1, 1, 1}, 0xc08848);
    add_box((lofx_vec3){3.2f, 0, -3}, (lofx_vec3){1.2f, 1.2f, 1.2f}, 0x5888b0);
    add_box((lofx_vec3){0, -0.2f, 0}, (lofx_vec3){120, 0.1f, 120}, 0x82ac5e);
    add_houses();
}

static void draw_vertices(const vertex *vertices, int count, const float light[3]) {
    glEnable(GL_DEPTH_TEST);
    glBegin(GL_TRIANGLES);
    for (const vertex *v = vertices; v < vertices + count; v++) {
        glColor3f(v->color[0] * light[0], v->color[1] * light[1], v->color[2] * light[2]);
        glVertex3f(v->position.x, v->position.y, v->position.z);
    }
    glEnd();
}

static const float daylight[3] = {1, 1, 1};
static const float moonlight[3] = {0.2f, 0.25f, 0.4f};

void draw_yard(bool night) {
    const float *light = night ? moonlight : daylight;
    build_yard();
    glClearColor(0.6f * light[0], 0.78f * light[1], 0.92f * light[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_vertices(yard, yard_count, light);
}

lofx_level_mesh yard_mesh(void) {
    build_yard();
    return (lofx_level_mesh){.positions = {yard, sizeof *yard}, .vertex_count = yard_count};
}

lofx_geometry ring_geometry(void) {
    enum { COUNT = ROUND * TUBE };
    static lofx_vec3 positions[COUNT];
    static lofx_vec3 normals[COUNT];
    static uint16_t indices[COUNT][6];
    for (int i = 0; i < COUNT; i++) {
        const int segment = i / TUBE;
        const float along = 2 * PI * (float)segment / ROUND;
        const float across = 2 * PI * (float)(i % TUBE) / TUBE;
        const float radius = 0.72f + 0.28f * cosf(across);
        normals[i] =
            (lofx_vec3){cosf(across) * cosf(along), cosf(across) * sinf(along), sinf(across)};
        positions[i] =
            (lofx_vec3){radius * cosf(along), radius * sinf(along), 0.28f * sinf(across)};
        const int next = segment * TUBE + (i + 1) % TUBE;
        const int quad[6] = {i, i + TUBE, next + TUBE, i, next + TUBE, next};
        for (int corner = 0; corner < 6; corner++) {
            indices[i][corner] = (uint16_t)(quad[corner] % COUNT);
        }
    }
    return (lofx_geometry){.positions = {positions, 0},
                           .normals = {normals, 0},
                           .vertex_count = COUNT,
                           .indices = indices[0],
                           .index_count = 6 * COUNT};
}

void place(float model[16], lofx_vec3 position, float angle) {
    const float columns[4][4] = {{cosf(angle), 0, -sinf(angle), 0},
                                 {0, 1, 0, 0},
                                 {sinf(angle), 0, cosf(angle), 0},
                                 {position.x, position.y, position.z, 1}};
    for (int i = 0; i < 16; i++) {
        model[i] = columns[i / 4][i % 4];
    }
}

void draw_cube(lofx_vec3 at, float side, unsigned rgb) {
    vertex cube[BOX_VERTICES];
    write_box(cube, at, (lofx_vec3){side, side, side}, rgb);
    draw_vertices(cube, BOX_VERTICES, daylight);
}
