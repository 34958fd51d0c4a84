/* Runs frames of a given size for an instruction counter, and prints the bytes that lofx holds.

   usage: lofx-scaling particles|sorted|effects|water COUNT */
#include <lofx/lofx.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BURST = 50, WARM_UP_FRAMES = 40, MEASURED_FRAMES = 32, EXIT_USAGE = 2 };

static const float life = 0.5f;

typedef struct game {
    lofx_context *ctx;
    lofx_draw_list *list;
    lofx_world *world;
    lofx_effect *effect;
    int effects; /* to keep playing */
    lofx_water *water;
} game;

static void *allocate(void *user, size_t bytes) {
    *(size_t *)user += bytes;
    return malloc(bytes);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

static bool make_particles(game *g, int particles, int effects, bool sorted) {
    lofx_emitter_desc e = lofx_emitter_defaults();
    const float rate = effects > 1 ? 0 : (float)particles / life;
    e.capacity = particles;
    e.rate = (lofx_range){rate, rate};
    e.burst_count = effects > 1;
    e.bursts[0].count = (lofx_range){BURST, BURST};
    e.lifetime = (lofx_range){life / 2, life};
    e.spread = (lofx_range){30, 30};
    e.sort = sorted;
    lofx_effect_desc effect = lofx_effect_defaults();
    effect.emitters = &e;
    effect.emitter_count = 1;
    lofx_world_desc world = lofx_world_defaults();
    world.max_particles = particles;
    world.max_instances = world.max_emitters = g->effects = effects;
    lofx_draw_list_desc list = lofx_draw_list_defaults((lofx_caps){0});
    list.max_quads = particles;
    list.geometry_bytes = 0;
    g->effect = lofx_effect_create(g->ctx, &effect);
    g->world = lofx_world_create(g->ctx, &world);
    g->list = lofx_draw_list_create(g->ctx, &list);
    return g->effect && g->world && g->list;
}

static bool make_water(game *g, int points) {
    lofx_water_desc desc = lofx_water_defaults();
    desc.resolution = (int)sqrt(points);
    g->water = lofx_water_create(g->ctx, &desc);
    if (g->water) {
        lofx_draw_list_desc list = lofx_draw_list_defaults((lofx_caps){0});
        list.max_quads = 0;
        list.geometry_bytes = lofx_water_get_stats(g->water).list_bytes;
        g->list = lofx_draw_list_create(g->ctx, &list);
        lofx_water_drop(g->water, (lofx_vec3){0, 0, 0}, 1, 0.1f);
    }
    return g->list != NULL;
}

static void run_frames(const game *g, int frames) {
    const lofx_camera camera = lofx_camera_perspective(640, 360, &(lofx_look_at){.eye = {0, 4, 8}});
    for (int frame = 0; frame < frames; frame++) {
        lofx_draw_list_reset(g->list);
        if (g->water) {
            lofx_water_update(g->water, lofx_water_get_stats(g->water).step);
            lofx_water_draw(g->water, &camera, g->list);
            continue;
        }
        for (int i = lofx_world_get_stats(g->world).instances; i < g->effects; i++) {
            lofx_play(g->world, g->effect, (lofx_vec3){0, 0, (float)(-i % 97)});
        }
        lofx_world_update(g->world, 1.0f / 60);
        lofx_world_draw(g->world, &camera, g->list);
    }
}

/* The counter finds it by name. */
__attribute__((noinline)) static int measured_frames(const game *g) {
    run_frames(g, MEASURED_FRAMES);
    return lofx_draw_list_get_dropped(g->list);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return EXIT_USAGE;
    }
    const int count = (int)strtol(argv[2], NULL, 10);
    const int effects = strcmp(argv[1], "effects") == 0 ? count : 1;
    size_t bytes = 0;
    lofx_context_desc desc = lofx_context_defaults();
    desc.allocate = allocate;
    desc.release = release;
    desc.user = &bytes;
    game g = {.ctx = lofx_context_create(&desc)};
    bool ok = g.ctx && (strcmp(argv[1], "water") == 0
                            ? make_water(&g, count)
                            : make_particles(&g, effects > 1 ? effects * BURST : count, effects,
                                             strcmp(argv[1], "sorted") == 0));
    if (ok) {
        run_frames(&g, WARM_UP_FRAMES);
        ok = measured_frames(&g) == 0;
        printf("%zu\n", bytes);
    }
    lofx_context_destroy(g.ctx);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
