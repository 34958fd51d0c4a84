/* Prints a hash of every bit of seeded runs, as simulated and as drawn: of each preset, of random
   particle effects, and of water, lighting and snow shadows. The output must be the same for all
   vector instructions on all platforms.

   usage: lofx-fingerprint SIMD */
#include "determinism/effects.h"
#include "determinism/random_effect.h"
#include "determinism/tally.h"
#include "exported_presets.h"

#include <string.h>

enum {
    RANDOM_EFFECTS = 300,
    CONTROLLED_EFFECTS = 60,
    STRIP_EFFECTS = 60,
    EXIT_USAGE = 2,
    EXIT_UNAVAILABLE = 77
};

static void add_particle(void *user, const lofx_particle *p) {
    const float values[] = {p->age,        p->position.x, p->position.y, p->position.z,
                            p->velocity.x, p->velocity.y, p->velocity.z, p->size,
                            p->color.r,    p->color.g,    p->color.b,    p->color.a};
    tally_add(user, values, sizeof values);
}

static void add_drawing(tally *t, lofx_context *ctx, const lofx_world *world,
                        const lofx_camera *camera, lofx_caps caps) {
    const lofx_draw_list_desc desc = lofx_draw_list_defaults(caps);
    lofx_draw_list *list = lofx_draw_list_create(ctx, &desc);
    lofx_world_draw(world, camera, list);
    tally_add_list(t, list);
    lofx_draw_list_destroy(list);
}

static void print_run(lofx_context *ctx, lofx_effect *effect, const char *name, uint32_t seed) {
    const lofx_camera camera = lofx_camera_defaults(100, 100);
    lofx_world *world = lofx_world_create(ctx, NULL);
    lofx_world_set_colliders(world, &(lofx_collider){.position = {0, -1, 0}, .normal = {0, 1, 0}},
                             1);
    const lofx_instance id = lofx_play(world, effect, (lofx_vec3){0, 0, 0});
    tally t = {0};
    for (uint32_t look = 0; look < 12; look++) {
        if (lofx_effect_get_desc(effect)->value_count > 0) {
            random_control(world, id, seed * 12 + look);
        }
        (strcmp(name, "random strips") == 0 ? random_strip_flight : random_flight)(
            world, id, seed * 12 + look, look < 4 ? 1 : 6);
        lofx_world_inspect(world, &camera, add_particle, &t);
    }
    add_drawing(&t, ctx, world, &camera, (lofx_caps){.premultiplied = seed % 2});
    add_drawing(&t, ctx, world, &camera, (lofx_caps){.shaders = true, .premultiplied = true});
    tally_print(&t, name, seed);
    lofx_world_destroy(world);
    lofx_effect_destroy(effect);
}

static int print_runs(lofx_simd simd) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.simd = simd;
    lofx_context *ctx = lofx_context_create(&desc);
    if (!ctx) {
        return EXIT_UNAVAILABLE;
    }
    for (uint32_t i = 0; exported_presets[i].name; i++) {
        print_run(ctx, exported_presets[i].create(ctx), exported_presets[i].name, i);
    }
    for (uint32_t seed = 0; seed < RANDOM_EFFECTS; seed++) {
        print_run(ctx, random_effect(ctx, seed, seed % 2), "random", seed);
    }
    for (uint32_t seed = 0; seed < CONTROLLED_EFFECTS; seed++) {
        print_run(ctx, random_controlled_effect(ctx, seed, seed % 2), "random controlled", seed);
        print_run(ctx, random_posed_effect(ctx, seed, seed % 2), "random posed", seed);
    }
    for (uint32_t seed = 0; seed < STRIP_EFFECTS; seed++) {
        print_run(ctx, random_strip_effect(ctx, seed, seed % 2), "random strips", seed);
    }
    print_effect_runs(ctx);
    lofx_context_destroy(ctx);
    return 0;
}

int main(int argc, char **argv) {
    for (lofx_simd simd = LOFX_SIMD_SCALAR; argc == 2 && lofx_simd_name(simd); simd++) {
        if (strcmp(argv[1], lofx_simd_name(simd)) == 0) {
            return print_runs(simd);
        }
    }
    return EXIT_USAGE;
}
