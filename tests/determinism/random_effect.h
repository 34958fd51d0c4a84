/* Seeded effects that mix every feature, for tests of what must hold for any effect. */
#ifndef TESTS_RANDOM_EFFECT_H
#define TESTS_RANDOM_EFFECT_H

#include <lofx/lofx.h>

/* Every parameter is drawn from its table, so a new one is covered without a change here. With
   `extreme`, values go to the ends of their ranges and down to denormal numbers. */
lofx_effect *random_effect(lofx_context *ctx, uint32_t seed, bool extreme);

/* The same, but it may also take the world's gravity, and map a named value called "level". */
lofx_effect *random_controlled_effect(lofx_context *ctx, uint32_t seed, bool extreme);

/* The same, with meshes and tumbling, and few particles in each emitter. */
enum { POSED_CAPACITY = 12 };
lofx_effect *random_posed_effect(lofx_context *ctx, uint32_t seed, bool extreme);

/* An emitter of sprites, and then a trail behind those, a swept trail or beams, by the seed. */
lofx_effect *random_strip_effect(lofx_context *ctx, uint32_t seed, bool extreme);

/* Moves an instance's target too, between flights. */
void random_strip_flight(lofx_world *world, lofx_instance id, uint32_t seed, int frames);

/* Changes the gravity, and the instance's colour, named value and time scale. */
void random_control(lofx_world *world, lofx_instance id, uint32_t seed);

/* Steers an instance about, and updates the world by uneven steps. */
void random_flight(lofx_world *world, lofx_instance id, uint32_t seed, int frames);

#endif
