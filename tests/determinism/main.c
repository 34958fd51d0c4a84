/* Prints a hash of every bit of seeded runs: of each preset, and of random effects. The output
   must be the same for all vector instructions on all processors.

   usage: lofx-fingerprint SIMD PRESETS.bin
          lofx-fingerprint --pack PRESETS.bin EFFECT.json...

   Builds for other processors have no JSON reader, so a native build packs the presets first. */
#include "determinism/pack.h"
#include "determinism/random_effect.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { RANDOM_EFFECTS = 300, EXIT_UNAVAILABLE = 77 };

typedef struct tally {
    uint64_t hash;
    long particles;
} tally;

static void add_particle(void *user, const lofx_particle *p) {
    tally *t = user;
    const float values[] = {p->age,        p->position.x, p->position.y, p->position.z,
                            p->velocity.x, p->velocity.y, p->velocity.z, p->size,
                            p->color.r,    p->color.g,    p->color.b,    p->color.a};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        t->hash = (t->hash ^ bits) * 0x100000001b3 + (t->hash >> 29);
    }
    t->particles++;
}

static void print_run(lofx_context *ctx, lofx_effect *effect, const char *name, uint32_t seed) {
    const lofx_camera camera = lofx_camera_defaults(100, 100);
    lofx_world *world = lofx_world_create(ctx, NULL);
    lofx_world_set_colliders(world, &(lofx_collider){.position = {0, -1, 0}, .normal = {0, 1, 0}},
                             1);
    const lofx_instance id = lofx_play(world, effect, (lofx_vec3){0, 0, 0});
    tally t = {0};
    for (uint32_t look = 0; look < 12; look++) {
        random_flight(world, id, seed * 12 + look, look < 4 ? 1 : 6);
        lofx_world_inspect(world, &camera, add_particle, &t);
    }
    printf("%s %" PRIu32 ": %ld particles, %016" PRIx64 "\n", name, seed, t.particles, t.hash);
    lofx_world_destroy(world);
    lofx_effect_destroy(effect);
}

static int print_runs(lofx_simd simd, FILE *presets) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.simd = simd;
    lofx_context *ctx = lofx_context_create(&desc);
    if (!ctx) {
        return EXIT_UNAVAILABLE;
    }
    uint32_t count = 0;
    for (lofx_effect *effect; (effect = unpack_effect(ctx, presets));) {
        print_run(ctx, effect, "preset", count++);
    }
    for (uint32_t seed = 0; seed < RANDOM_EFFECTS; seed++) {
        print_run(ctx, random_effect(ctx, seed, seed % 2), "random", seed);
    }
    lofx_context_destroy(ctx);
    return count > 0 && feof(presets) ? 0 : 1;
}

int main(int argc, char **argv) {
    const bool packing = argc > 3 && strcmp(argv[1], "--pack") == 0;
    FILE *presets = argc >= 3 ? fopen(argv[2], packing ? "wb" : "rb") : NULL;
    if (!presets) {
        return 2;
    }
    int status = packing ? !pack_files(presets, argv + 3, argc - 3) : 2;
    for (lofx_simd simd = LOFX_SIMD_SCALAR; lofx_simd_name(simd); simd++) {
        if (strcmp(argv[1], lofx_simd_name(simd)) == 0) {
            status = print_runs(simd, presets);
        }
    }
    return fclose(presets) == 0 ? status : 1;
}
