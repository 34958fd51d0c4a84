/* A context and a world for one test, with shorthand for playing emitters and reading them back. */
#ifndef TESTS_PARTICLES_RIG_H
#define TESTS_PARTICLES_RIG_H

#include "support/counted_context.h"
#include "support/vectors.h"

#include <criterion/criterion.h>
#include <lofx/lofx.h>
#include <math.h>
#include <string.h>

enum { RIG_PARTICLES = 20000 };

typedef struct test_rig {
    allocation_counts counts;
    lofx_context *ctx;
    lofx_world *world;
    lofx_camera camera; /* at (0, 0, 10), looking at the origin, until a test changes it */
    lofx_draw_list *list;
    int max_large_sprites; /* 0 at first, so that a test finds each particle as one whole quad */
    lofx_particle particles[RIG_PARTICLES];
    int count;
} test_rig;

extern test_rig rig;

void rig_open(void);
void rig_close(void);
#define RIG_SUITE(name) TestSuite(name, .init = rig_open, .fini = rig_close)

/* Replaces the world with an empty one. NULL means the defaults. */
void rig_new_world(const lofx_world_desc *desc);

/* An emitter of `count` particles at time 0, that live for 10 s. */
lofx_emitter_desc burst_of(int count);
lofx_emitter_desc stream_of(float rate, float lifetime);

lofx_effect *effect_of(const lofx_emitter_desc *emitters, int count);
lofx_instance play(const lofx_emitter_desc *emitter);
lofx_instance play_with(const lofx_emitter_desc *emitter, const lofx_play_desc *desc);

/* Updates at `hz` for `seconds`, then fills rig.particles and returns their count. */
int run(float seconds, int hz);
int snapshot(void);

/* Plays one emitter in a new world, and runs that. */
int run_anew(const lofx_emitter_desc *emitter, float seconds, int hz);

/* Draws into a new rig.list, and returns the commands. */
const lofx_command *draw_for(lofx_caps caps, int *count);

/* Draws for the fallback path, and returns the one command that it must take. */
const lofx_triangles *draw_quads(void);

static inline lofx_range only(float value) { return (lofx_range){value, value}; }
static inline lofx_color_range plain(float r, float g, float b, float a) {
    return (lofx_color_range){{r, g, b, a}, {r, g, b, a}};
}

void assert_near_at(double actual, double expected, double tolerance, int line);
void assert_place_at(lofx_vec3 actual, lofx_vec3 expected, double tolerance, int line);
#define assert_near(actual, expected, tolerance)                                                   \
    assert_near_at(actual, expected, tolerance, __LINE__)
#define assert_place(actual, expected, tolerance)                                                  \
    assert_place_at(actual, expected, tolerance, __LINE__)

#endif
