/* Each case times lofx beside a baseline in the same run, because only their ratio repeats. */
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include <lofx/draw.h>

/* One way to do a case's work. */
typedef struct contender {
    void *(*create)(const void *setting); /* NULL if it cannot run */
    double (*frame)(void *state);         /* does a frame's work; returns the items handled, or 0 */
    void (*destroy)(void *state);
} contender;

typedef struct bench_case {
    const char *name; /* NULL ends an array of cases */
    const char *item; /* what the times are divided by */
    const void *setting;
    const contender *subject;
    const char *baseline;
    const contender *baselines[2]; /* builds of it; the faster one counts */
    /* For frames that differ: each turn has this many, so that all contenders play the same ones,
       and the middle turn counts. 0 where every frame is alike. */
    int turn;
} bench_case;

typedef struct bench_result {
    double ns, baseline_ns;
} bench_result;

/* False if a contender cannot start, or fails a frame. */
bool bench_measure(const bench_case *c, bench_result *result);

/* A context with the instructions that --simd chose. */
lofx_context *bench_context(void);

/* What lofx::gl offers on OpenGL ES 2, or on ES 1 with no framebuffer objects. */
lofx_caps bench_caps(bool shaders);

/* Files in baselines/ are built twice, with -O2 and with -O3 -march=native. Each defines
   `const contender BASELINE(name)`; cases declare it and list it with these. */
#define DECLARE_BASELINE(name) extern const contender name##_o2, name##_native
#define BOTH_BUILDS(name)                                                                          \
    { &name##_o2, &name##_native }
#ifdef BASELINE_NATIVE
#define BASELINE(name) name##_native
#elif defined(BASELINE_SCALAR) /* -O3 -march=native, but with no vectors */
#define BASELINE(name) name##_scalar
#else
#define BASELINE(name) name##_o2
#endif

#endif
