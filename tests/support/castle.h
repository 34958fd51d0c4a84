/* A level like a game's: a square of rooms with thick walls, doorways, stairs, crates and barrels.
   Every other room has a roof. It is closed at the sides, and the floor is at y = 0. */
#ifndef TESTS_SUPPORT_CASTLE_H
#define TESTS_SUPPORT_CASTLE_H

#include <lofx/level.h>
#include <math.h>
#include <stdlib.h>

enum { CASTLE_ROOM = 10, CASTLE_HEIGHT = 4 };

typedef struct castle {
    lofx_vec3 *corners; /* NULL only counts them */
    int count;
    float detail; /* its surfaces' vertices to the metre, roughly */
    lofx_vec3 place;
    float turn; /* of what is being added */
} castle;

static inline void castle_quad(castle *c, const lofx_vec3 quad[4]) {
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    const float cosine = cosf(c->turn);
    const float sine = sinf(c->turn);
    for (int i = 0; c->corners && i < 6; i++) {
        const lofx_vec3 p = quad[order[i]];
        c->corners[c->count + i] =
            (lofx_vec3){c->place.x + cosine * p.x + sine * p.z, c->place.y + p.y,
                        c->place.z + cosine * p.z - sine * p.x};
    }
    c->count += 6;
}

static inline void castle_box(castle *c, lofx_vec3 min, lofx_vec3 max) {
    const float low[3] = {min.x, min.y, min.z};
    const float high[3] = {max.x, max.y, max.z};
    for (int face = 0; face < 6; face++) {
        const int u = (face + (face < 3 ? 1 : 2)) % 3;
        const int v = (face + (face < 3 ? 2 : 1)) % 3;
        const int columns = (int)ceilf((high[u] - low[u]) * c->detail);
        const int rows = (int)ceilf((high[v] - low[v]) * c->detail);
        for (int i = 0; i < columns * rows; i++) {
            lofx_vec3 quad[4];
            for (int k = 0; k < 4; k++) {
                const int column = i % columns + (k == 1 || k == 2);
                const int row = i / columns + k / 2;
                float p[3];
                p[face % 3] = (face < 3 ? high : low)[face % 3];
                p[u] = column == columns
                           ? high[u]
                           : low[u] + (high[u] - low[u]) * (float)column / (float)columns;
                p[v] =
                    row == rows ? high[v] : low[v] + (high[v] - low[v]) * (float)row / (float)rows;
                quad[k] = (lofx_vec3){p[0], p[1], p[2]};
            }
            castle_quad(c, quad);
        }
    }
}

static inline void castle_barrel(castle *c) {
    const int sides = (int)(14 * c->detail) + 3;
    const int rings = (int)(7 * c->detail) + 2;
    for (int i = 0; i < sides * rings; i++) {
        lofx_vec3 quad[4];
        for (int k = 0; k < 4; k++) {
            const int side = (i % sides + k / 2) % sides;
            const int ring = i / sides + (k == 1 || k == 2);
            const float angle = 6.2831853f * (float)side / (float)sides;
            const float y = fminf((float)ring / (float)(rings - 1), 1);
            const float radius = ring == rings ? 0 : 0.3f + 0.4f * y * (1 - y);
            quad[k] = (lofx_vec3){radius * cosf(angle), y, radius * sinf(angle)};
        }
        castle_quad(c, quad);
    }
}

static inline void castle_wall(castle *c, bool has_door) {
    const float door = has_door ? 0.8f : 0;
    castle_box(c, (lofx_vec3){-5, 0, 4.85f}, (lofx_vec3){-door, CASTLE_HEIGHT, 5.15f});
    castle_box(c, (lofx_vec3){door, 0, 4.85f}, (lofx_vec3){5, CASTLE_HEIGHT, 5.15f});
    if (has_door) {
        castle_box(c, (lofx_vec3){-door, 2.4f, 4.85f}, (lofx_vec3){door, CASTLE_HEIGHT, 5.15f});
    }
}

static inline void castle_room(castle *c, int column, int row, int rooms) {
    const lofx_vec3 middle = {(float)(CASTLE_ROOM * column), 0, (float)(CASTLE_ROOM * row)};
    c->place = middle;
    c->turn = 0;
    castle_box(c, (lofx_vec3){-5, -0.3f, -5}, (lofx_vec3){5, 0, 5});
    if ((column + row) % 2 == 0) {
        castle_box(c, (lofx_vec3){-5, CASTLE_HEIGHT, -5}, (lofx_vec3){5, CASTLE_HEIGHT + 0.3f, 5});
    }
    for (int i = 0; i < 8; i++) {
        const float x = 1 + 0.3f * (float)i;
        castle_box(c, (lofx_vec3){x, 0, -4.85f},
                   (lofx_vec3){i < 7 ? x + 0.3f : 4.85f, 0.2f * (float)(i + 1), -3});
    }
    const bool is_outer[4] = {row == rooms - 1, column == rooms - 1, row == 0, column == 0};
    for (int side = 0; side < 4; side++) {
        c->turn = 1.5707963f * (float)side;
        if (side < 2 || is_outer[side]) {
            castle_wall(c, !is_outer[side]);
        }
    }
    for (int i = 0; i < 6; i++) {
        c->turn = 0.7f * (float)i + 0.13f * (float)(column + 3 * row) + 0.4f;
        const float away = 2.4f + 0.3f * (float)(i * 2 % 5);
        c->place = (lofx_vec3){middle.x + away * cosf(c->turn), 0, middle.z + away * sinf(c->turn)};
        if (i % 2) {
            castle_barrel(c);
        } else {
            castle_box(c, (lofx_vec3){-0.45f, 0, -0.45f}, (lofx_vec3){0.45f, 0.9f, 0.45f});
        }
    }
}

/* `rooms` by `rooms`, the first round the origin, with at least that many triangles. Free its
   positions afterwards. */
static inline lofx_level_mesh castle_mesh(int rooms, int triangles) {
    castle c = {.detail = 0.25f};
    for (bool is_done = false; !is_done;) {
        is_done = c.count > 0 && c.count >= 3 * triangles;
        c.corners = is_done ? malloc((size_t)c.count * sizeof *c.corners) : NULL;
        c.detail *= is_done ? 1 : 1.02f;
        c.count = 0;
        for (int i = 0; i < rooms * rooms; i++) {
            castle_room(&c, i % rooms, i / rooms, rooms);
        }
    }
    return (lofx_level_mesh){.positions = {c.corners, 0}, .vertex_count = c.count};
}

#endif
