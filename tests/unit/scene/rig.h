/* A scene in a counted context, with ways to fill it and to see what it holds. */
#ifndef TESTS_SCENE_RIG_H
#define TESTS_SCENE_RIG_H

#include "support/counted_context.h"
#include "support/effects.h"

#include <lofx/lofx.h>

#define STEP (1.0f / 60)
#define ORIGIN ((lofx_vec3){0, 0, 0})

#define expect_ok(call) cr_assert_eq(call, LOFX_OK, "%s", lofx_last_error(ctx))
#define expect_refused(call, words)                                                                \
    do {                                                                                           \
        cr_expect_eq(call, LOFX_ERROR_INVALID);                                                    \
        expect_invalid(ctx, words);                                                                \
    } while (0)

/* Each test has a process, and so these, of its own. */
extern allocation_counts allocations;
extern lofx_context *ctx;
extern lofx_scene *scene;

void rig_open(void);
void rig_close(void); /* checks that destroying the scene frees all that it took */

/* One particle at once, which stays where it is for `seconds`. */
lofx_emitter_desc dot_emitter(const char *name, float seconds);
lofx_effect *effect_of(const lofx_emitter_desc *emitters, int count);

/* The scene takes the effect over. */
void add_particles(const char *name, lofx_effect *effect);
void add_dot(const char *name, float seconds);
void add_default(const lofx_kind *kind);
void add_cue(const char *name, const char *play, float start, float repeat);

/* Plays each of these, which end with a NULL, with the delay at the same index. */
void add_composite(const char *name, const char *const *parts, const float *delays);

/* One effect of this kind, named after it, with what it needs to show: a mesh, a lamp, parts. */
void add_sample(const lofx_kind *kind);

/* Plays it, if that kind can be played. */
void provoke(const lofx_kind *kind, lofx_vec3 position);

void run(int steps);
float get_float(const char *key);
int particle_count(void);
int mark_count(void);
bool is_rippled(void);
lofx_particle first_particle(void);

lofx_camera camera_at(lofx_vec3 origin, int width, int height);

/* A hash of every vertex and sprite that the two paths would draw now. */
uint64_t drawn_hash(void);

/* Of what it draws in that stage on the fallback path; NULL if nothing. */
const lofx_command *first_command(lofx_stage stage);

#endif
