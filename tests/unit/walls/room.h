/* Walls to hide and fade effects with, and a way to draw them as a game would. */
#ifndef TESTS_WALLS_ROOM_H
#define TESTS_WALLS_ROOM_H

#include "core/vector.h"

#include <lofx/lofx.h>

enum { MOST_CORNERS = 60000 };

typedef struct room {
    int count;
    lofx_vec3 corners[MOST_CORNERS];
} room;

/* In `parts` by `parts` squares. It faces along u x v. */
static inline void add_panel(room *r, lofx_vec3 start, lofx_vec3 u, lofx_vec3 v, int parts) {
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < 6 * parts * parts; i++) {
        const int column = i / 6 % parts + steps[i % 6][0];
        const int row = i / 6 / parts + steps[i % 6][1];
        r->corners[r->count++] = v3_add_scaled(
            v3_add_scaled(start, u, (float)column / (float)parts), v, (float)row / (float)parts);
    }
}

static inline void add_floor(room *r, int parts) {
    add_panel(r, v3(-12, 0, 12), v3(24, 0, 0), v3(0, 0, -24), parts);
}

/* At z = 0, from x = -8 to 8 and 4 high. Its three panels share no whole edge. */
static inline void add_wall_with_door(room *r, float door_width, int parts) {
    const float side = 8 - door_width / 2;
    add_panel(r, v3(-8, 0, 0), v3(side, 0, 0), v3(0, 4, 0), parts);
    add_panel(r, v3(door_width / 2, 0, 0), v3(side, 0, 0), v3(0, 4, 0), parts);
    add_panel(r, v3(-door_width / 2, 2.25f, 0), v3(door_width, 0, 0), v3(0, 1.75f, 0), parts);
}

/* With no bottom. */
static inline void add_block(room *r, lofx_vec3 low, lofx_vec3 size) {
    const lofx_vec3 x = v3(size.x, 0, 0);
    const lofx_vec3 y = v3(0, size.y, 0);
    const lofx_vec3 z = v3(0, 0, size.z);
    add_panel(r, low, y, x, 1);
    add_panel(r, low, z, y, 1);
    add_panel(r, v3_add(low, z), x, y, 1);
    add_panel(r, v3_add(low, x), y, z, 1);
    add_panel(r, v3_add(low, y), z, x, 1);
}

static inline void add_hills(room *r) {
    const int first = r->count;
    add_panel(r, v3(-6, 0, 8), v3(12, 0, 0), v3(0, 0, -12), 64);
    for (lofx_vec3 *p = r->corners + first; p < r->corners + r->count; p++) {
        p->y = 0.25f * sinf(0.6f * p->x + 0.3f) * cosf(0.5f * p->z);
    }
}

static inline lofx_level_desc room_desc(const room *r) {
    lofx_level_desc desc = lofx_level_defaults();
    desc.mesh = (lofx_level_mesh){.positions = {r->corners, 0}, .vertex_count = r->count};
    return desc;
}

static inline lofx_level *room_level(lofx_context *ctx, const room *r) {
    const lofx_level_desc desc = room_desc(r);
    return lofx_level_create(ctx, &desc);
}

static inline lofx_camera looking(lofx_vec3 eye, lofx_vec3 target, int width, int height) {
    return lofx_camera_perspective(width, height, &(lofx_look_at){.eye = eye, .target = target});
}

/* It spans 12 units up the picture, and 60 in depth from the eye. */
static inline lofx_camera made_parallel(lofx_camera camera) {
    const float across = (float)camera.height / (float)camera.width / 6;
    const float flat[16] = {[0] = across, [5] = 1.0f / 6, [10] = -1.0f / 30, [14] = -1, [15] = 1};
    for (int i = 0; i < 16; i++) {
        camera.projection[i] = flat[i];
    }
    return camera;
}

/* Clears, and draws it in `color`, or if that is clear, in greys by its normals. */
static inline void draw_room(const room *r, const lofx_camera *camera, bool is_reversed,
                             lofx_rgba8 color, lofx_draw_list *list) {
    lofx_vertex *vertices = lofx_draw_list_reserve(list, (size_t)r->count * sizeof *vertices);
    uint16_t *indices = lofx_draw_list_reserve(list, (size_t)r->count * sizeof *indices);
    for (int i = 0; i < r->count; i++) {
        const lofx_vec3 *t = &r->corners[i - i % 3];
        const lofx_vec3 normal = v3_cross(v3_sub(t[1], t[0]), v3_sub(t[2], t[0]));
        const uint8_t grey =
            (uint8_t)(45 + 35 * v3_dot(v3_unit_or(normal, normal), v3(0.3f, 0.9f, 0.2f)));
        vertices[i] =
            (lofx_vertex){r->corners[i], color.a ? color : (lofx_rgba8){grey, grey, grey, 255}};
        indices[i] = (uint16_t)i;
    }
    lofx_command command = {.type = LOFX_COMMAND_CLEAR,
                            .stage = LOFX_STAGE_GROUND,
                            .state.reversed_depth = is_reversed,
                            .as.clear = {true, true, {0, 0, 0, 1}}};
    lofx_draw_list_add(list, &command);
    command.type = LOFX_COMMAND_TRIANGLES;
    command.state.depth = LOFX_DEPTH_WRITE;
    command.as.triangles = (lofx_triangles){.vertices = vertices,
                                            .indices = indices,
                                            .vertex_count = r->count,
                                            .index_count = r->count};
    lofx_camera_transform(camera, command.state.transform);
    lofx_draw_list_add(list, &command);
}

/* Puffs that rise slowly from round the effect's place. */
static inline lofx_emitter_desc puffs(float soft_distance) {
    lofx_emitter_desc e = lofx_emitter_defaults();
    e.rate = (lofx_range){12, 12};
    e.lifetime = (lofx_range){1.5f, 1.5f};
    e.speed.value = (lofx_range){0.2f, 0.4f};
    e.spread = (lofx_range){80, 80};
    e.size.value = (lofx_range){1.2f, 1.5f};
    e.soft_distance = soft_distance;
    return e;
}

static inline lofx_effect *effect_of(lofx_context *ctx, lofx_emitter_desc emitter) {
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &emitter;
    desc.emitter_count = 1;
    return lofx_effect_create(ctx, &desc);
}

static inline void run_for(lofx_world *world, float seconds) {
    for (int i = 0; i < (int)(seconds * 30); i++) {
        lofx_world_update(world, 1.0f / 30);
    }
}

#endif
