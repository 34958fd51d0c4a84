/* Particles in a level, beside the same particles over a plane; and making that level. */
#include "bench/bench.h"
#include "support/castle.h"

#include <lofx/lofx.h>

enum { ROOMS = 5, PARTICLES = 10000, TRIANGLES = 50000, WARM_UP_FRAMES = 240 };

typedef struct level_setting {
    int triangles;
    bool draws;
} level_setting;

typedef struct level_bench {
    lofx_context *ctx;
    lofx_level_desc desc;
    lofx_level *level;
    lofx_world *world;
    lofx_draw_list *list; /* or NULL */
} level_bench;

static void destroy(void *state) {
    level_bench *b = state;
    lofx_context_destroy(b->ctx);
    free((void *)b->desc.mesh.positions.first);
    free(b);
}

static double load(void *state) {
    level_bench *b = state;
    lofx_world_set_level(b->world, NULL);
    lofx_level_destroy(b->level);
    b->level = lofx_level_create(b->ctx, &b->desc);
    return b->level && lofx_world_set_level(b->world, b->level) == LOFX_OK;
}

static double frame(void *state) {
    level_bench *b = state;
    lofx_world_update(b->world, 1.0f / 60);
    if (b->list) {
        const lofx_look_at look = {.eye = {20, 60, 60}, .target = {20, 0, 20}};
        const lofx_camera camera = lofx_camera_perspective(1280, 720, &look);
        lofx_draw_list_reset(b->list);
        lofx_world_draw(b->world, &camera, b->list);
    }
    return lofx_world_get_stats(b->world).particles;
}

/* Debris sprays from the middle of each room, hits what is there, slides and comes to rest. */
static bool play_debris(level_bench *b) {
    lofx_emitter_desc e = lofx_emitter_defaults();
    e.capacity = 2 * PARTICLES / (ROOMS * ROOMS);
    e.rate.min = e.rate.max = (float)PARTICLES / (ROOMS * ROOMS) / 3;
    e.lifetime = (lofx_range){2, 4};
    e.spread = (lofx_range){60, 60};
    e.speed.value = (lofx_range){3, 8};
    e.gravity.y = -9.81f;
    e.drag = (lofx_range){0.5f, 0.5f};
    e.size.value = (lofx_range){0.04f, 0.04f};
    e.blend = LOFX_PARTICLE_ADDITIVE;
    e.collision.response = LOFX_RESPONSE_BOUNCE;
    e.collision.radius = 0.02f;
    lofx_effect_desc desc = lofx_effect_defaults();
    desc.emitters = &e;
    desc.emitter_count = 1;
    lofx_effect *effect = lofx_effect_create(b->ctx, &desc);
    for (int i = 0; effect && i < ROOMS * ROOMS; i++) {
        const int column = i % ROOMS;
        const int row = i / ROOMS;
        lofx_play(b->world, effect,
                  (lofx_vec3){(float)(CASTLE_ROOM * column), 1, (float)(CASTLE_ROOM * row)});
    }
    for (int i = 0; i < WARM_UP_FRAMES; i++) {
        lofx_world_update(b->world, 1.0f / 60);
    }
    return effect != NULL;
}

/* With no triangles, it has a plane. */
static void *create_with(int triangles, bool draws) {
    level_bench *b = calloc(1, sizeof *b);
    if (!b) {
        return NULL;
    }
    lofx_world_desc world = lofx_world_defaults();
    lofx_draw_list_desc list = lofx_draw_list_defaults(bench_caps(false));
    world.max_particles = list.max_quads = 2 * PARTICLES;
    b->ctx = bench_context();
    b->world = b->ctx ? lofx_world_create(b->ctx, &world) : NULL;
    b->list = b->world && draws ? lofx_draw_list_create(b->ctx, &list) : NULL;
    b->desc.mesh = triangles ? castle_mesh(ROOMS, triangles) : b->desc.mesh;
    const lofx_collider plane = {.type = LOFX_COLLIDER_PLANE, .normal = {0, 1, 0}};
    if (!b->world || (draws && !b->list) ||
        (triangles ? load(b) == 0 : lofx_world_set_colliders(b->world, &plane, 1) != LOFX_OK) ||
        !play_debris(b)) {
        destroy(b);
        return NULL;
    }
    return b;
}

static void *create_level(const void *setting) {
    const level_setting *s = setting;
    return create_with(s->triangles, s->draws);
}

static void *create_tenth(const void *setting) {
    const level_setting *s = setting;
    return create_with(s->triangles / 10, s->draws);
}

static void *create_plane(const void *setting) {
    return create_with(0, ((const level_setting *)setting)->draws);
}

static const contender in_level = {create_level, frame, destroy};
static const contender in_tenth = {create_tenth, frame, destroy};
static const contender over_plane = {create_plane, frame, destroy};
static const contender loading = {create_level, load, destroy};
static const contender loading_tenth = {create_tenth, load, destroy};

#define SETTING(...) (&(const level_setting){__VA_ARGS__})

const bench_case level_cases[] = {
    {"level_update_50k",
     "particle",
     SETTING(TRIANGLES, false),
     &in_level,
     "a plane",
     {&over_plane},
     0},
    {"level_quads_50k",
     "particle",
     SETTING(TRIANGLES, true),
     &in_level,
     "a plane",
     {&over_plane},
     0},
    {"level_update_500k",
     "particle",
     SETTING(10 * TRIANGLES, false),
     &in_level,
     "a tenth of the triangles",
     {&in_tenth},
     0},
    {"level_ready_50k",
     "level",
     SETTING(TRIANGLES, false),
     &loading,
     "a tenth of the triangles",
     {&loading_tenth},
     0},
    {0},
};
